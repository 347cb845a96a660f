//! Replaces each cell of a pattern by one of two tiles, and saves the result as `meta.mc`:
//! `cargo run --release --example metafy -- PATTERN OFF ON PITCH`.
//!
//! With the two states of the OTCA metapixel and a pitch of 2048, the result runs Life in Life.
//! Without arguments it draws the Gosper gun in pulsars and blocks.

use std::error::Error;

use hashlife::Pattern;

fn main() -> Result<(), Box<dyn Error>> {
    let (pattern, off, on, pitch) = match &Vec::from_iter(std::env::args().skip(1))[..] {
        [pattern, off, on, pitch] => (
            Pattern::load(pattern)?,
            Pattern::load(off)?,
            Pattern::load(on)?,
            pitch.parse()?,
        ),
        [] => (
            Pattern::named("gosper-gun")?,
            Pattern::named("block")?.translate(5, 5)?,
            Pattern::named("pulsar")?,
            20,
        ),
        _ => return Err("expected three pattern files and a number: PATTERN OFF ON PITCH".into()),
    };
    // A ring of dead tiles gives the outermost live ones their neighbours.
    let tiled = pattern.metafy(&off, &on, pitch, 1)?;
    tiled.save("meta.mc")?;
    println!(
        "{} cells became {}, saved in meta.mc",
        pattern.population(),
        tiled.population()
    );

    // The tiles are never listed, so the tiles can be tiled too.
    let twice = tiled.metafy(&off, &on, pitch, 1)?;
    println!("tiled once more, they are {}", twice.population());
    Ok(())
}
