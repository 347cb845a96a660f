//! All that can be asked of a leaf, in any layout.

use std::array;
use std::ops::Range;

use super::bits::Bits;
use super::bytes::Bytes;
use super::{Leaf, Square};
use crate::rule::Symmetry;

/// Which cells of a leaf's row are alive: bit `x` for column `x`.
pub(crate) type Row = u32;

/// No layout has more cells along a side.
pub(crate) const MAX_SIDE: usize = Row::BITS as usize;

/// Where a quarter of a square of `level` starts, among cells whose rows are [`MAX_SIDE`] apart.
pub(crate) fn quarter_start(level: u32, quarter: usize) -> usize {
    (quarter / 2 * MAX_SIDE + quarter % 2) << (level - 1)
}

/// Which of 8×8 cells are alive: bit `x` of byte `y`. No layout is smaller.
pub(crate) type Block = u64;

pub(crate) const MAX_BLOCKS: usize = (MAX_SIDE / 8).pow(2);

/// The place of each block in Z order, by its row and column.
const Z_ORDER: [[usize; 4]; 4] = [[0, 1, 4, 5], [2, 3, 6, 7], [8, 9, 12, 13], [10, 11, 14, 15]];

/// How cells lie in a leaf.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Layout {
    /// 32×32 cells of two states.
    Bits,
    /// 8×8 cells of a byte each.
    Bytes,
}

/// What a layout has to supply. See the methods of [`Layout`] with the same names.
pub(super) trait Packing {
    const LEVEL: u32;

    fn row(leaf: &Leaf, y: usize) -> Row;

    fn state(leaf: &Leaf, x: usize, y: usize) -> u8;

    fn add_row(leaf: &mut Leaf, y: usize, cells: Row, state: u8);

    fn masked(leaf: &Leaf, kept: impl Fn(usize) -> Row) -> Leaf;

    fn window(square: Square<'_>, x: usize, y: usize) -> Leaf;

    fn centre(square: Square<'_>) -> Leaf;

    fn transformed(leaf: &Leaf, symmetry: Symmetry) -> Leaf;

    fn population(leaf: &Leaf) -> u32;

    fn unpack(leaf: &Leaf, cells: &mut [u8], stride: usize);

    fn pack(cells: &[u8], stride: usize) -> Leaf;
}

macro_rules! by_packing {
    ($layout:expr, $($item:tt)*) => {
        match $layout {
            Layout::Bits => Bits::$($item)*,
            Layout::Bytes => Bytes::$($item)*,
        }
    };
}

impl Layout {
    /// The layout of patterns whose rule has so many states.
    pub fn for_states(states: u16) -> Self {
        if states > 2 { Self::Bytes } else { Self::Bits }
    }

    /// The level of a leaf. A square of level `n` has side 2^n.
    #[inline(always)]
    pub const fn level(self) -> u32 {
        by_packing!(self, LEVEL)
    }

    #[inline(always)]
    pub fn side(self) -> usize {
        1 << self.level()
    }

    #[inline(always)]
    pub fn row(self, leaf: &Leaf, y: usize) -> Row {
        by_packing!(self, row(leaf, y))
    }

    #[inline(always)]
    pub fn state(self, leaf: &Leaf, x: usize, y: usize) -> u8 {
        by_packing!(self, state(leaf, x, y))
    }

    /// Gives `cells` of row `y` a `state` other than 0, which the layout must have.
    #[inline(always)]
    pub fn add_row(self, leaf: &mut Leaf, y: usize, cells: Row, state: u8) {
        by_packing!(self, add_row(leaf, y, cells, state))
    }

    /// Writes a byte for each cell, in rows that start `stride` apart.
    #[inline(always)]
    pub fn unpack(self, leaf: &Leaf, cells: &mut [u8], stride: usize) {
        by_packing!(self, unpack(leaf, cells, stride))
    }

    /// The reverse of [`Self::unpack`], for states that the layout has.
    #[inline(always)]
    pub fn pack(self, cells: &[u8], stride: usize) -> Leaf {
        by_packing!(self, pack(cells, stride))
    }

    /// The leaf with only the cells that are `kept` of each row.
    #[inline(always)]
    pub fn masked(self, leaf: &Leaf, kept: impl Fn(usize) -> Row) -> Leaf {
        by_packing!(self, masked(leaf, kept))
    }

    /// The leaf whose corner is at (`x`, `y`) in `square`. Both are at most the side.
    pub fn window(self, square: Square<'_>, x: usize, y: usize) -> Leaf {
        by_packing!(self, window(square, x, y))
    }

    /// The middle of `square`.
    #[inline]
    pub fn centre(self, square: Square<'_>) -> Leaf {
        by_packing!(self, centre(square))
    }

    /// The image under a symmetry of the leaf's own square.
    pub fn transformed(self, leaf: &Leaf, symmetry: Symmetry) -> Leaf {
        by_packing!(self, transformed(leaf, symmetry))
    }

    #[inline(always)]
    pub fn population(self, leaf: &Leaf) -> u32 {
        by_packing!(self, population(leaf))
    }

    /// The rows from the top down.
    #[inline(always)]
    pub fn rows(self, leaf: &Leaf) -> impl Iterator<Item = Row> {
        (0..self.side()).map(move |y| self.row(leaf, y))
    }

    /// The row whose live cells are `columns`, which lie within a leaf.
    #[inline(always)]
    pub fn run(self, columns: Range<usize>) -> Row {
        ((1_u64 << columns.end) - (1 << columns.start)) as Row
    }

    pub fn full(self) -> Leaf {
        let mut leaf = Leaf::EMPTY;
        (0..self.side()).for_each(|y| self.add_row(&mut leaf, y, self.run(0..self.side()), 1));
        leaf
    }

    /// The cells that `alive` picks, given a row of each leaf. A cell of both is taken from `a`.
    #[inline]
    pub fn combine(self, a: &Leaf, b: &Leaf, alive: impl Fn(Row, Row) -> Row) -> Leaf {
        if self == Self::Bits {
            return Leaf(array::from_fn(|y| alive(a.0[y], b.0[y])));
        }
        let alive = |y| alive(self.row(a, y), self.row(b, y));
        let (a, b) = (
            self.masked(a, alive),
            self.masked(b, |y| alive(y) & !self.row(a, y)),
        );
        Leaf(array::from_fn(|word| a.0[word] | b.0[word]))
    }

    /// Bit `x` tells whether column `x` has a live cell.
    pub fn live_columns(self, leaf: &Leaf) -> Row {
        self.rows(leaf).fold(0, |columns, row| columns | row)
    }

    /// Bit `y` tells whether row `y` has a live cell.
    pub fn live_rows(self, leaf: &Leaf) -> Row {
        (0..self.side()).fold(0, |rows, y| rows | Row::from(self.row(leaf, y) != 0) << y)
    }

    /// The live cells as (x, y), row by row.
    #[inline]
    pub fn cells(self, leaf: &Leaf) -> LeafCells {
        LeafCells {
            rest: array::from_fn(|y| {
                if y < self.side() {
                    self.row(leaf, y)
                } else {
                    0
                }
            }),
            rows: self.live_rows(leaf),
        }
    }

    /// The live cells as (x, y, state), row by row.
    #[inline]
    pub fn states(self, leaf: &Leaf) -> impl Iterator<Item = (u32, u32, u8)> {
        (self.cells(leaf)).map(move |(x, y)| (x, y, self.state(leaf, x as usize, y as usize)))
    }

    pub fn highest_state(self, leaf: &Leaf) -> u8 {
        match self {
            Self::Bits => (!leaf.is_blank()).into(),
            Self::Bytes => bytemuck::bytes_of(leaf).iter().copied().fold(0, u8::max),
        }
    }

    /// How many blocks make a leaf.
    #[inline(always)]
    pub fn block_count(self) -> usize {
        (self.side() / 8).pow(2)
    }

    /// The leaf's blocks in Z order, and then zeros.
    pub fn blocks(self, leaf: &Leaf) -> [Block; MAX_BLOCKS] {
        let mut blocks = [0; MAX_BLOCKS];
        for (band, places) in Z_ORDER[..self.side() / 8].iter().enumerate() {
            let row = |y| u64::from(self.row(leaf, 8 * band + y));
            let band_blocks = transpose_bytes(array::from_fn(|y| row(y) | row(y + 4) << 32));
            for (&place, block) in places.iter().zip(band_blocks) {
                blocks[place] = block;
            }
        }
        blocks
    }

    /// The leaf whose first blocks in Z order are these.
    #[inline]
    pub fn join_blocks(self, first: &[Block]) -> Leaf {
        let (mut leaf, mut blocks) = (Leaf::EMPTY, [0; MAX_BLOCKS]);
        blocks[..first.len()].copy_from_slice(first);
        for (band, places) in Z_ORDER[..self.side() / 8].iter().enumerate() {
            let rows = transpose_bytes(places.map(|place| blocks[place]));
            for (y, two_rows) in (8 * band..).zip(rows) {
                self.add_row(&mut leaf, y, two_rows as Row, 1);
                self.add_row(&mut leaf, y + 4, (two_rows >> 32) as Row, 1);
            }
        }
        leaf
    }
}

/// Turns four blocks that lie side by side into their rows `y` and `y + 4`, and back.
#[inline(always)]
fn transpose_bytes(mut words: [u64; 4]) -> [u64; 4] {
    for (first, second) in [(0, 1), (2, 3), (0, 2), (1, 3)] {
        let shift = 8 * (second - first);
        let mask = u64::MAX / ((1 << shift) + 1);
        let differing = (words[first] >> shift ^ words[second]) & mask;
        words[first] ^= differing << shift;
        words[second] ^= differing;
    }
    words
}

/// The live cells of a leaf.
#[derive(Clone, Debug)]
pub(crate) struct LeafCells {
    rest: [Row; MAX_SIDE],
    /// The rows of `rest` that are not empty.
    rows: Row,
}

impl Iterator for LeafCells {
    type Item = (u32, u32);

    fn next(&mut self) -> Option<(u32, u32)> {
        let y = self.rows.trailing_zeros();
        let row = self.rest.get_mut(y as usize)?;
        let x = row.trailing_zeros();
        *row &= *row - 1;
        self.rows &= !(Row::from(*row == 0) << y);
        Some((x, y))
    }
}
