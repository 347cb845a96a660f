//! Stepping in place: tiles, the choice between them and the memo, simulations and boards.

mod choice;
mod evolve;
mod simulation;
mod tiles;

use fastrand::Rng;
use hashlife::{Direct, Engine, EngineBuilder, Pattern, Rect};

use crate::common::InEngine;

fn builder(direct: Direct) -> EngineBuilder {
    Engine::builder().direct(direct).threads(1)
}

/// A half-full soup that fills a grid of its size, or lies around the origin.
fn soup(engine: &Engine, rule: &str, width: i64, height: i64) -> Pattern {
    let mut rng = Rng::with_seed((width * height) as u64);
    let states = Vec::from_iter((0..width * height).map(|_| rng.u8(..2)));
    let window = Rect::new(-(width / 2), -(height / 2), width, height);
    let loader = engine.loader().rule_named(rule);
    loader.from_states(&window, &states).unwrap().pattern
}

fn misses(pattern: &Pattern) -> u64 {
    pattern.engine().counters().results
}
