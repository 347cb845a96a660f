//! Finding out that a whole pattern is a spaceship or an oscillator.
//!
//! If a pattern repeats, so do its two [ends](ends), and those are cheap to run however long it is.
//! So an [inquiry](Inquiry) looks for a period there, and only then runs the whole pattern for that
//! long and compares its cells.

mod ends;
mod inquiry;

use num_bigint::BigInt;

pub(super) use inquiry::{Finding, Inquiry, Query};

/// After `period` generations the cells are the same, moved by `shift`.
#[derive(Clone, Debug)]
pub(super) struct Repeat {
    pub period: u64,
    pub shift: [BigInt; 2],
}
