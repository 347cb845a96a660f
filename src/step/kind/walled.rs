//! Squares with walls: cells that stay dead, such as the ring around a bounded plane.
//!
//! The wall is part of what such a square is, so time is skipped beside a wall as anywhere else.

use std::ops::Range;

use super::{Pairing, Plain, SquareKind};
use crate::step::worker::Worker;
use crate::store::{Full, Id};

/// A pair of the live cells and the wall's.
pub(in crate::step) struct Walled;

impl Pairing for Walled {
    const MARK: [Id; 2] = [Id::MARKER; 2];

    fn base(
        worker: &mut Worker<'_>,
        [cells, walls]: [Range<usize>; 2],
    ) -> Result<[Range<usize>; 2], Full> {
        let cells = worker.run_kernel(cells, Some(walls.clone()))?;
        worker.key_children(walls);
        Ok([
            cells,
            Plain::middles(worker, worker.slice.step.geometry.base_level)?,
        ])
    }
}
