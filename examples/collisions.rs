//! Collides two gliders in every way, and lists what comes out: `cargo run --example collisions`.

use std::collections::BTreeMap;

use hashlife::{BigUint, Engine, Symmetry};

/// How far back each glider starts, in cells.
const RUN_UP: i32 = 20;

fn main() -> hashlife::Result<()> {
    let glider = Engine::new().parse("bo$2bo$3o!")?;
    let first = glider.translate(-RUN_UP, -RUN_UP)?;
    // For each outcome: how many set-ups give it, and one of them.
    let mut outcomes = BTreeMap::new();
    for (angle, turn) in [(90, Symmetry::Rotate90), (180, Symmetry::Rotate180)] {
        // Head on, a delay only moves the collision, and at a right angle so does the lane.
        let (lanes, delays) = if angle == 90 {
            (0..=0, -40..40)
        } else {
            (-12..=12, 0..8)
        };
        for (lane, delay) in lanes.flat_map(|lane| delays.clone().map(move |delay| (lane, delay))) {
            let second = first.translate(lane - 10, -10)?.advance(40 - delay)?;
            let census = (&first | second.transform(turn)?)?.census()?;
            if census.settled_at != Some(BigUint::ZERO) {
                let example = format!("{angle}°, lane {lane}, delay {delay}");
                outcomes.entry(census.objects).or_insert((0, example)).0 += 1;
            }
        }
    }
    for (objects, (ways, example)) in outcomes {
        println!("{ways:3} such as {example:24} {objects:?}");
    }
    Ok(())
}
