//! Squares with walls: cells that stay dead, such as the ring around a bounded plane.
//!
//! The wall is part of what such a square is, so time is skipped beside a wall as anywhere else.

use std::ops::Range;

use super::{Pairing, Plain, SquareKind, halves, push_pairs};
use crate::step::slice::Halted;
use crate::step::worker::Worker;
use crate::store::Id;

/// A pair of the live cells and the wall's.
pub(in crate::step) struct Walled;

impl Pairing for Walled {
    const MARK: [Id; 2] = [Id::MARKER; 2];

    fn base(worker: &mut Worker<'_>, parts: Range<usize>) -> Result<Range<usize>, Halted> {
        let [cells, walls] = halves(parts);
        let cells = worker.run_kernel(cells, Some(walls.clone()))?;
        worker.key_children(walls);
        let walls = Plain::middles(worker, worker.slice.step.geometry.base_level)?;
        Ok(push_pairs::<Self>(worker, [cells, walls])?)
    }
}
