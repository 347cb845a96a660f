//! The kinds of square that RESULT works on.
//!
//! A square of any kind is a node, so every kind has the memo, the threads and the collector. What
//! differs is how it is taken apart and put together, and what happens at the bottom.

mod pair;
mod plain;
mod walled;

use std::ops::Range;

pub(super) use pair::{Pairing, halves, push_pairs, push_parts};
pub(super) use plain::Plain;
pub(super) use walled::Walled;

use super::question::Topic;
use super::slice::{Halted, Slice};
use super::worker::Worker;
use crate::store::Full;

/// Each function works on a batch. Its ranges are places on the worker's stack, and what it pushes
/// is in the order of what it was given.
pub(super) trait SquareKind {
    const TOPIC: Topic;

    /// The level at which the recursion ends.
    fn base_level(slice: &Slice<'_>) -> u32;

    /// Gives results to those of `squares` that have a quicker way to one, and tells where the
    /// others are. It may reorder them.
    fn shortcut(
        worker: &mut Worker<'_>,
        level: u32,
        squares: Range<usize>,
    ) -> Result<Range<usize>, Halted>;

    /// Pushes the four quarters of each square of `level`, and right after them the five squares
    /// between those: north, west, centre, east and south.
    fn nine(
        worker: &mut Worker<'_>,
        level: u32,
        squares: Range<usize>,
    ) -> Result<[Range<usize>; 2], Full>;

    /// Pushes the square that has each of the worker's keys as its quarters.
    fn join(worker: &mut Worker<'_>) -> Result<Range<usize>, Full>;

    /// Pushes the middle of the square of `level` that each key would make.
    fn middles(worker: &mut Worker<'_>, level: u32) -> Result<Range<usize>, Full>;

    /// Pushes the results of squares of the base level.
    fn base(worker: &mut Worker<'_>, squares: Range<usize>) -> Result<Range<usize>, Halted>;
}
