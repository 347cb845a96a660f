//! Collides two gliders in every way, and lists what comes out: `cargo run --example collisions`.

use std::collections::BTreeMap;

use hashlife::{BigUint, Inquiry, Pattern, Symmetry};

fn main() -> hashlife::Result<()> {
    // Both gliders head for the origin. All that is made from `first` shares its engine.
    let first = "bo$2bo$3o!".parse::<Pattern>()?.translate(-30, -30)?;
    // One inquiry remembers the objects that it has met.
    let (inquiry, mut outcomes) = (Inquiry::new(), BTreeMap::new());
    for (angle, turn) in [(90, Symmetry::Rotate90), (180, Symmetry::Rotate180)] {
        for lane in -12..=12 {
            // A longer lead only gives the same collisions in other places.
            for lead in 0..8 {
                let second = first.translate(lane, 0)?.advance(lead)?.transform(turn)?;
                let census = inquiry.census(&(&first | second)?)?;
                // Gliders that miss each other are settled from the start.
                if census.settled_at != Some(BigUint::ZERO) {
                    outcomes
                        .entry(census.objects)
                        .or_insert((angle, lane, lead));
                }
            }
        }
    }
    for (objects, (angle, lane, lead)) in outcomes {
        println!("{angle:3}°, lane {lane:3}, lead {lead}: {objects:?}");
    }
    Ok(())
}
