//! A small group of cells of a bitmap, as bits.

use crate::analysis::objects::shape::{Cell, Dot};
use crate::direct::field::{Bitmap, COLUMNS, Place, ROWS};
use crate::integer::ones;
use crate::leaf::strips::STRIP_WIDTH;

/// A patch lies within so many rows, and within a [window](Bitmap::window).
const MAX_HEIGHT: usize = 128;

pub(super) fn cell((x, y): Place) -> Cell {
    Cell {
        y: y as i64,
        x: x as i64,
    }
}

/// The reverse of [`cell`], if a field has room for it.
pub(super) fn place(Cell { y, x }: Cell) -> Option<Place> {
    let (x, y) = (x as usize, y as usize);
    (COLUMNS.contains(&x) && ROWS.contains(&y)).then_some((x, y))
}

/// Cells that are linked by short steps.
pub(crate) struct Patch {
    /// The north-west corner of their box.
    corner: Place,
    /// Only those from `top` to `end` count, and all others are 0.
    rows: [u64; MAX_HEIGHT],
    top: usize,
    end: usize,
}

impl Patch {
    pub fn new() -> Self {
        Self {
            corner: (0, 0),
            rows: [0; MAX_HEIGHT],
            top: 0,
            end: 0,
        }
    }

    /// Becomes the cells that a live one leads to, by steps of up to `STEP` across and down. Fails
    /// if they go further from it than `limit`, or than a patch can.
    pub fn flood<const STEP: usize>(&mut self, cells: &Bitmap, seed: Place, limit: usize) -> bool {
        self.flood_from::<STEP>(cells, seed, STRIP_WIDTH / 2, limit)
    }

    /// The seed is in the column `centre` of the window.
    #[inline]
    fn flood_from<const STEP: usize>(
        &mut self,
        cells: &Bitmap,
        seed: Place,
        centre: usize,
        limit: usize,
    ) -> bool {
        let middle = MAX_HEIGHT / 2;
        let down = limit.min(middle - 2 * STEP - 1);
        let (west, east) = (
            centre.saturating_sub(limit).max(STEP),
            (centre + limit + 1).min(STRIP_WIDTH - STEP),
        );
        let allowed = (1 << east) - (1 << west);
        let row_of = |index: usize| seed.1 + index - middle;
        self.rows[self.top..self.end].fill(0);
        (self.top, self.end, self.rows[middle]) = (middle, middle + 1, 1 << centre);
        // Only rows within a step of those that have grown are looked at again.
        let (mut columns, mut first, mut last) = (1 << centre, middle, middle + STEP);
        while first <= last {
            let (mut y, mut end) = (first - STEP, last);
            (first, last) = (MAX_HEIGHT, 0);
            while y <= end {
                let near = (self.rows[y - STEP..=y + STEP].iter()).fold(0, |all, row| all | row);
                let near = (1..=STEP).fold(near, |all, step| all | near << step | near >> step);
                let row = near & cells.window((seed.0 - centre, row_of(y)));
                if row != self.rows[y] {
                    if row & !allowed != 0
                        || y.abs_diff(middle) > down
                        || !ROWS.contains(&row_of(y))
                    {
                        return false;
                    }
                    (self.rows[y], columns) = (row, columns | row);
                    (first, last, end) = (first.min(y), y, end.max(y + STEP));
                    (self.top, self.end) = (self.top.min(y), self.end.max(y + 1));
                }
                y += 1;
            }
        }
        let west = columns.trailing_zeros() as usize;
        self.rows[self.top..self.end]
            .iter_mut()
            .for_each(|row| *row >>= west);
        self.corner = (seed.0 - centre + west, row_of(self.top));
        true
    }

    /// From the corner down, each with the westmost cell in the lowest bit.
    pub fn rows(&self) -> &[u64] {
        &self.rows[self.top..self.end]
    }

    /// Becomes the `cells` under the next cluster of a `trail`, and takes that out of the trail. Gives
    /// `None` at the end, and `false` for a cluster that is too large.
    pub fn take_cluster(&mut self, cells: &Bitmap, trail: &mut Bitmap) -> Option<bool> {
        let seed = trail.first()?;
        // Cells that are more than two apart have no neighbour in common.
        let centres = [STRIP_WIDTH / 2, STRIP_WIDTH / 6, STRIP_WIDTH * 5 / 6];
        if !(centres.into_iter())
            .any(|centre| self.flood_from::<2>(trail, seed, centre, MAX_HEIGHT))
        {
            return Some(false);
        }
        trail.flip(self.corner, self.rows());
        for (y, row) in (self.corner.1..).zip(&mut self.rows[self.top..self.end]) {
            *row &= cells.window((self.corner.0, y));
        }
        Some(true)
    }

    /// In order, and counted from the first.
    pub fn cells(&self) -> Vec<Dot> {
        let first = self.first();
        let rows = (0..).zip(self.rows());
        Vec::from_iter(rows.flat_map(|(y, &row)| {
            ones(row).map(move |x| (Cell { y, x: x as i64 } - first).in_state(1))
        }))
    }

    /// Where the first cell is.
    pub fn place(&self) -> Cell {
        cell(self.corner) + self.first()
    }

    /// The first cell, counted from the corner.
    fn first(&self) -> Cell {
        let (y, row) = (0..)
            .zip(self.rows())
            .find(|(_, row)| **row != 0)
            .unwrap_or((0, &1));
        Cell {
            y,
            x: row.trailing_zeros().into(),
        }
    }
}
