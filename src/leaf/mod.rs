//! The 32×32 squares at the bottom of the tree, and the kernel that advances them.

mod kernel;
mod lanes;
mod logic;
#[cfg(target_arch = "x86_64")]
mod shuffle;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::array;

pub(crate) use kernel::{InstructionSet, Kernel, MAX_GENERATIONS};

/// A square of level `n` has side 2^n.
pub(crate) const LEAF_LEVEL: u32 = 5;

/// 32×32 cells. Bit `x` of word `y` is the cell in column `x` of row `y`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Leaf(pub [u32; 32]);

/// 64×64 cells: the north-west, north-east, south-west and south-east leaves.
pub(crate) type Square<'a> = [&'a Leaf; 4];

impl Leaf {
    pub const EMPTY: Self = Self([0; 32]);
    pub const FULL: Self = Self([!0; 32]);

    /// The 32×32 cells of `square` whose corner is at (`x`, `y`), both at most 32.
    pub fn window(square: Square<'_>, x: usize, y: usize) -> Self {
        let [nw, ne, sw, se] = square;
        let cut = |west: u32, east: u32| ((u64::from(east) << 32 | u64::from(west)) >> x) as u32;
        let mut leaf = Self::EMPTY;
        for row in y..32 {
            leaf.0[row - y] = cut(nw.0[row], ne.0[row]);
        }
        for row in 0..y {
            leaf.0[row + 32 - y] = cut(sw.0[row], se.0[row]);
        }
        leaf
    }

    /// The middle of `square`.
    #[inline]
    pub fn centre([nw, ne, sw, se]: Square<'_>) -> Self {
        Self(array::from_fn(|row| match row {
            ..16 => nw.0[row + 16] >> 16 | ne.0[row + 16] << 16,
            _ => sw.0[row - 16] >> 16 | se.0[row - 16] << 16,
        }))
    }

    pub fn population(&self) -> u32 {
        let words: &[u64; 16] = bytemuck::cast_ref(self);
        words.iter().map(|word| word.count_ones()).sum()
    }

    /// Bit `x` tells whether column `x` has a live cell.
    pub fn live_columns(&self) -> u32 {
        self.0.iter().fold(0, |columns, row| columns | row)
    }

    /// Bit `y` tells whether row `y` has a live cell.
    pub fn live_rows(&self) -> u32 {
        (0..32).fold(0, |rows, y| rows | u32::from(self.0[y] != 0) << y)
    }

    /// The live cells as (x, y), row by row.
    pub fn cells(self) -> LeafCells {
        LeafCells {
            rest: self,
            rows: self.live_rows(),
        }
    }

    /// Combines the rows of two leaves.
    pub fn zip(&self, other: &Self, combine: impl Fn(u32, u32) -> u32) -> Self {
        Self(array::from_fn(|y| combine(self.0[y], other.0[y])))
    }

    /// Swaps x and y, by swapping ever smaller blocks across the diagonal.
    pub fn transpose(&mut self) {
        let masks = [
            0x0000_ffff,
            0x00ff_00ff,
            0x0f0f_0f0f,
            0x3333_3333,
            0x5555_5555,
        ];
        for (side, mask) in [16, 8, 4, 2, 1].into_iter().zip(masks) {
            for y in (0..32).filter(|y| y & side == 0) {
                let differing = (self.0[y] >> side ^ self.0[y + side]) & mask;
                self.0[y] ^= differing << side;
                self.0[y + side] ^= differing;
            }
        }
    }
}

/// The live cells of a leaf.
#[derive(Clone, Debug)]
pub(crate) struct LeafCells {
    rest: Leaf,
    /// The rows of `rest` that are not empty.
    rows: u32,
}

impl Iterator for LeafCells {
    type Item = (u32, u32);

    fn next(&mut self) -> Option<(u32, u32)> {
        let y = self.rows.trailing_zeros();
        let row = self.rest.0.get_mut(y as usize)?;
        let x = row.trailing_zeros();
        *row &= *row - 1;
        self.rows &= !(u32::from(*row == 0) << y);
        Some((x, y))
    }
}
