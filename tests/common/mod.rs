//! A naive simulator to check the engine against. It shares no code with the crate.

// Each test file uses a different part.
#![allow(dead_code, unused_imports)]

#[cfg(all(unix, feature = "cli"))]
pub mod shell;

mod naive;
mod naive_grid;
mod random;
pub mod sets;

pub use naive::{Cells, NaiveRule};
pub use naive_grid::{Joining, NaiveGrid};
pub use random::random_cells;

/// The Gosper glider gun (Bill Gosper, 1970).
pub const GOSPER_GUN: &str = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$\
    2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";

/// All the live cells of a pattern that lies within 64-bit coordinates.
pub fn cells_of(pattern: &hashlife::Pattern) -> Cells {
    let small = |value| i64::try_from(value).unwrap();
    pattern.cells().map(|(x, y)| (small(x), small(y))).collect()
}

/// A pattern of `engine` with these cells and the engine's reading of this rule.
pub fn pattern_of(engine: &hashlife::Engine, cells: &Cells, rule: &NaiveRule) -> hashlife::Pattern {
    let pattern = engine.pattern(cells.iter().copied()).unwrap();
    pattern.with_rule(rule.text.parse().unwrap()).unwrap()
}
