//! A naive simulator to check the engine against. It shares no code with the crate.

// Each test file uses a different part.
#![allow(dead_code, unused_imports)]

mod naive;
mod naive_grid;
mod random;

pub use naive::{Cells, NaiveRule};
pub use naive_grid::{Joining, NaiveGrid};
pub use random::random_cells;
