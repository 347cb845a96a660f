//! A naive simulator to check the engine against. It shares no code with the crate.
//!
//! The fuzzers include this folder, so it uses nothing else of the suite.

mod grid;
mod random;
mod rule;
mod ships;

pub use grid::{Joining, NaiveGrid};
pub use random::random_cells;
pub use rule::{Cells, NaiveRule};
pub use ships::{Road, random_traffic};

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
