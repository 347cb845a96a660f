//! Four two-state leaves as one block of cells, and which way those cells move.

use std::array;

use super::{Job, Kernel, Leaf, Square};

/// The generations after which things are compared with themselves.
pub(crate) const PERIOD: usize = 4;

/// A cell counts as moving if all within this distance of it moves likewise.
const NEAR: usize = 3;

/// One of the eight ways that the common spaceships of Life fly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Heading {
    /// 0 and 1 are the diagonals, 2 is vertical and 3 horizontal.
    pub axis: usize,
    /// Of the two ways along the axis, the one that goes north, or else west.
    pub is_back: bool,
}

impl Heading {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..4).flat_map(|axis| [false, true].map(|is_back| Self { axis, is_back }))
    }

    /// The cells east and south that a [`PERIOD`] takes it.
    pub fn velocity(self) -> (i32, i32) {
        let (x, y) = [(1, 1), (-1, 1), (0, 2), (2, 0)][self.axis];
        if self.is_back { (-x, -y) } else { (x, y) }
    }
}

/// 64×64 cells. Bit `x` of word `y` is the cell in column `x` of row `y`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Window(pub(super) [u64; 64]);

impl Window {
    pub const LEVEL: u32 = 6;

    pub fn new(square: Square<'_>) -> Self {
        let mut rows = [0; 64];
        for (half, rows) in rows.as_chunks_mut::<32>().0.iter_mut().enumerate() {
            let [west, east] = [square[2 * half].0, square[2 * half + 1].0];
            *rows = array::from_fn(|y| u64::from(east[y]) << 32 | u64::from(west[y]));
        }
        Self(rows)
    }

    #[inline(always)]
    fn zip(&self, other: &Self, row: impl Fn(u64, u64) -> u64) -> Self {
        Self(array::from_fn(|y| row(self.0[y], other.0[y])))
    }

    pub fn union(&self, other: &Self) -> Self {
        self.zip(other, |a, b| a | b)
    }

    pub fn without(&self, other: &Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, row| any | row) == 0
    }

    /// The cells that are at least `margin` from the edge.
    pub fn inner(&self, margin: usize) -> Self {
        let columns = u64::MAX << margin & u64::MAX >> margin;
        let mut rows = self.0.map(|row| row & columns);
        rows[..margin].fill(0);
        rows[64 - margin..].fill(0);
        Self(rows)
    }

    /// The cells `generations` later, if all around them is dead. Whatever is around them, the
    /// [inner](Self::inner) ones with that margin are right.
    pub fn later(&self, kernel: &Kernel, generations: usize) -> Self {
        // With 16 dead cells on each side the window is 3×3 leaves, and each of its quarters is the
        // middle of four of them.
        let mut leaves = [[Leaf::EMPTY; 3]; 3];
        for (band, rows) in self.0.as_chunks::<16>().0.iter().enumerate() {
            let [west, centre, east] = &mut leaves[band.div_ceil(2)];
            for (y, row) in ((band + 1) % 2 * 16..).zip(rows) {
                (west.0[y], centre.0[y]) = ((row << 16) as u32, (row >> 16) as u32);
                east.0[y] = (row >> 48) as u32;
            }
        }
        // Streams are sparse, so most quarters have no cell within reach.
        let any = |rows: &[u64]| rows.iter().fold(0, |any, row| any | row);
        let halves = [&self.0[..32 + generations], &self.0[32 - generations..]].map(any);
        let columns = [!0 >> (32 - generations), !0 << (32 - generations)];
        let (mut places, mut squares, mut count) = ([0; 4], [[&Leaf::EMPTY; 4]; 4], 0);
        for at in (0..4).filter(|at| halves[at / 2] & columns[at % 2] != 0) {
            places[count] = at;
            squares[count] = array::from_fn(|i| &leaves[at / 2 + i / 2][at % 2 + i % 2]);
            count += 1;
        }
        let (mut results, mut quarters) = ([Leaf::EMPTY; 4], [&Leaf::EMPTY; 4]);
        kernel.advance(Job {
            rim: 0,
            generations,
            squares: &squares[..count],
            walls: None,
            results: &mut results[..count],
        });
        for (&at, result) in places[..count].iter().zip(&results) {
            quarters[at] = result;
        }
        Self::new(quarters)
    }

    /// The cells where `heading` takes them in a [`PERIOD`].
    #[inline]
    pub fn moved(&self, heading: Heading) -> Self {
        let (x, y) = heading.velocity();
        let [east, west, south, north] = [x, -x, y, -y].map(|way| way.max(0) as usize);
        let mut rows = [0; 64];
        for (moved, row) in rows[south..].iter_mut().zip(&self.0[north..]) {
            *moved = row << east >> west;
        }
        Self(rows)
    }

    /// The cells of the middle that seem to fly by `heading`, given the window a [`PERIOD`] later.
    ///
    /// It looks only near each cell, so a ship gets one verdict even where two middles share it.
    pub fn flying(&self, later: &Self, heading: Heading) -> Leaf {
        let strays = self
            .zip(
                &later.moved(Heading {
                    is_back: !heading.is_back,
                    ..heading
                }),
                |a, b| a ^ b,
            )
            .0;
        Leaf(array::from_fn(|y| {
            let near = (16 + y - NEAR..=16 + y + NEAR).fold(0, |near, y| near | strays[y]);
            let near = (0..=2 * NEAR).fold(0, |wide, x| wide | near >> (16 - NEAR + x));
            (self.0[16 + y] >> 16 & !near) as u32
        }))
    }

    /// The middle 32×32 cells.
    pub fn middle(&self) -> Leaf {
        Leaf(array::from_fn(|y| (self.0[16 + y] >> 16) as u32))
    }

    /// The middle, without what seems to fly back along an axis.
    pub fn sifted(&self, kernel: &Kernel) -> Leaf {
        let mut rest = self.middle();
        if rest != Leaf::EMPTY {
            let later = self.later(kernel, PERIOD);
            for heading in Heading::all().filter(|heading| heading.is_back) {
                let flying = self.flying(&later, heading);
                (rest.0.iter_mut().zip(flying.0)).for_each(|(row, flying)| *row &= !flying);
            }
        }
        rest
    }
}
