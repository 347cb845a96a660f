//! 32×32 cells of two states. Bit `x` of word `y` is the cell in column `x` of row `y`.

use std::array;

use super::bytes::{eight, gather_ones};
use super::layout::{Packing, Row};
use super::{Leaf, Square};
use crate::rule::Symmetry;

pub(super) struct Bits;

impl Packing for Bits {
    const LEVEL: u32 = 5;

    #[inline(always)]
    fn row(leaf: &Leaf, y: usize) -> Row {
        leaf.0[y]
    }

    #[inline(always)]
    fn state(leaf: &Leaf, x: usize, y: usize) -> u8 {
        (leaf.0[y] >> x & 1) as u8
    }

    #[inline(always)]
    fn add_row(leaf: &mut Leaf, y: usize, cells: Row, state: u8) {
        debug_assert_eq!(state, 1);
        leaf.0[y] |= cells;
    }

    #[inline(always)]
    fn masked(leaf: &Leaf, kept: impl Fn(usize) -> Row) -> Leaf {
        Leaf(array::from_fn(|y| leaf.0[y] & kept(y)))
    }

    fn window([nw, ne, sw, se]: Square<'_>, x: usize, y: usize) -> Leaf {
        let cut = |west: u32, east: u32| ((u64::from(east) << 32 | u64::from(west)) >> x) as u32;
        let mut leaf = Leaf::EMPTY;
        for row in y..32 {
            leaf.0[row - y] = cut(nw.0[row], ne.0[row]);
        }
        for row in 0..y {
            leaf.0[row + 32 - y] = cut(sw.0[row], se.0[row]);
        }
        leaf
    }

    #[inline]
    fn centre([nw, ne, sw, se]: Square<'_>) -> Leaf {
        let mut leaf = Leaf::EMPTY;
        for row in 0..16 {
            leaf.0[row] = nw.0[row + 16] >> 16 | ne.0[row + 16] << 16;
            leaf.0[row + 16] = sw.0[row] >> 16 | se.0[row] << 16;
        }
        leaf
    }

    fn transformed(leaf: &Leaf, symmetry: Symmetry) -> Leaf {
        let ((swap, flip_x, flip_y), mut rows) = (symmetry.parts(), leaf.0);
        if swap {
            transpose(&mut rows);
        }
        if flip_x {
            rows = rows.map(u32::reverse_bits);
        }
        if flip_y {
            rows.reverse();
        }
        Leaf(rows)
    }

    #[inline(always)]
    fn population(leaf: &Leaf) -> u32 {
        let words: &[u64; 16] = bytemuck::cast_ref(leaf);
        words.iter().map(|word| word.count_ones()).sum()
    }

    #[inline(always)]
    fn unpack(leaf: &Leaf, cells: &mut [u8], stride: usize) {
        for (y, row) in leaf.0.iter().enumerate() {
            let (cells, bytes) = (&mut cells[y * stride..][..32], row.to_le_bytes());
            for x in 0..32 {
                cells[x] = (bytes[x / 8] & 1 << (x % 8) != 0).into();
            }
        }
    }

    #[inline(always)]
    fn pack(cells: &[u8], stride: usize) -> Leaf {
        let mut leaf = Leaf::EMPTY;
        for (y, row) in leaf.0.iter_mut().enumerate() {
            let cells = &cells[y * stride..][..32];
            for x in [0, 8, 16, 24] {
                *row |= Row::from(gather_ones(eight(&cells[x..]))) << x;
            }
        }
        leaf
    }
}

/// Swaps x and y, by swapping ever smaller blocks across the diagonal.
fn transpose(rows: &mut [u32; 32]) {
    let masks = [
        0x0000_ffff,
        0x00ff_00ff,
        0x0f0f_0f0f,
        0x3333_3333,
        0x5555_5555,
    ];
    for (side, mask) in [16, 8, 4, 2, 1].into_iter().zip(masks) {
        for y in (0..32).filter(|y| y & side == 0) {
            let differing = (rows[y] >> side ^ rows[y + side]) & mask;
            rows[y] ^= differing << side;
            rows[y + side] ^= differing;
        }
    }
}
