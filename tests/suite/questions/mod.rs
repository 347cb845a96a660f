//! The everyday questions about a pattern, and the patterns that have names.

mod arrival;
mod cancel;
mod copies;
mod cycles;
mod each;
mod finder;
mod growers;
mod names;
mod parts;
mod quick_proof;
mod rewind;
mod watching;

use fastrand::Rng;
use hashlife::{Pattern, Symmetry};

fn named(name: &str) -> Pattern {
    Pattern::named(name).unwrap()
}

/// One of these, in any phase and facing any way, with the corner of its box at the origin.
fn turned(names: &[&str], rng: &mut Rng) -> Pattern {
    let phase = named(rng.choice(names).unwrap()).advance(rng.u32(..30));
    let turned = phase
        .unwrap()
        .transform(rng.choice(Symmetry::ALL).unwrap())
        .unwrap();
    let corner = turned.bounding_box().unwrap();
    let moved = turned.translate(-corner.x(), -corner.y()).unwrap();
    moved.with_generation(0).unwrap()
}
