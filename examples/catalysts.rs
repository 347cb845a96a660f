//! Tries eaters and blocks round a Herschel, and lists the placements that are disturbed and then
//! recover: `cargo run --release --example catalysts`.

use std::collections::HashSet;
use std::time::Instant;

use hashlife::{Engine, Loader, Pattern, Rect, Result, Symmetry};

/// Found by John Conway's group in 1970. It settles in 128 generations.
const HERSCHEL: &str = "o$obo$3o$2bo!";
const GENERATIONS: u32 = 128;

/// A catalyst has this long to recover, and must then be left alone for this long.
const PATIENCE: u32 = 12;
const CALM: u32 = 6;

/// How many generations `catalyst` takes to recover from `reaction`, if it is disturbed and does.
fn recovery(reaction: &Pattern, catalyst: &Pattern) -> Result<Option<u32>> {
    let mut run = (reaction | catalyst)?.simulation();
    let mut last_busy = None;
    for generation in 1.. {
        run.step(1)?;
        if !run.contains(catalyst, 1)? {
            last_busy = Some(generation);
        }
        match last_busy {
            Some(PATIENCE..) => break,
            _ if generation == last_busy.unwrap_or(0) + CALM => {
                return Ok(last_busy.map(|generation| generation + 1));
            }
            _ => {}
        }
    }
    Ok(None)
}

fn main() -> Result<()> {
    let loader = Loader::new().engine(&Engine::builder().threads(1).build());
    let herschel = loader.parse(HERSCHEL)?.pattern;
    // Cells that are two apart have a neighbour in common.
    let reach = loader
        .parse("!")?
        .pattern
        .with_rect(&Rect::new(-2, -2, 5, 5), true)?;
    let (start, mut tried, mut found) = (Instant::now(), 0, Vec::new());
    for name in ["eater", "block"] {
        let mut shapes = HashSet::new();
        for symmetry in Symmetry::ALL {
            let catalyst = loader.named(name)?.pattern.transform(symmetry)?;
            let bounds = catalyst.bounding_box().expect("it has cells");
            if !shapes.insert(catalyst.translate(-bounds.x(), -bounds.y())?.digest()) {
                continue;
            }
            // The offsets at which the catalyst comes within reach of a cell at (0, 0).
            let near = catalyst.transform(Symmetry::Rotate180)?.convolve(&reach)?;
            let (mut reaction, mut met) = (herschel.clone(), herschel.convolve(&near)?);
            // Each placement is run from the generation at which the Herschel first meets it.
            for generation in 1..=GENERATIONS {
                reaction = reaction.advance(1)?;
                let fresh = (reaction.convolve(&near)? - &met)?;
                for (x, y) in fresh.to_vec::<i64>()? {
                    tried += 1;
                    // The catalyst stays put, so that `contains` is always asked the same.
                    if let Some(time) = recovery(&reaction.translate(-x, -y)?, &catalyst)? {
                        found.push((generation, time, name, symmetry, x, y));
                    }
                }
                met = (met | fresh)?;
            }
        }
    }
    let rate = f64::from(tried) / start.elapsed().as_secs_f64();
    found.sort_by_key(|&(generation, ..)| generation);
    for (generation, time, name, symmetry, x, y) in &found {
        let back = generation + time;
        println!("{name} {symmetry} at ({x}, {y}): met at {generation}, recovered at {back}");
    }
    println!(
        "{} of {tried} placements recover; {rate:.0} tried a second",
        found.len()
    );
    Ok(())
}
