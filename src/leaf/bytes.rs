//! 8×8 cells of up to 256 states. Byte `x` of word `y`, from the lowest, is the cell in column `x`
//! of row `y`.

use std::array;

use super::layout::{Packing, Row};
use super::{Leaf, Square};
use crate::rule::Symmetry;

pub(super) struct Bytes;

const ONES: u64 = u64::MAX / 0xff;

/// Eight cells of state 0 or 1, from a bit for each.
#[inline(always)]
pub(super) fn spread(bits: u8) -> u64 {
    static SPREAD: [u64; 256] = {
        let (mut words, mut bits) = ([0; 256], 1);
        while bits < 256 {
            words[bits] = words[bits / 2] << 8 | (bits % 2) as u64;
            bits += 1;
        }
        words
    };
    SPREAD[usize::from(bits)]
}

/// A bit for each of eight cells, which tells whether it is alive.
#[inline(always)]
pub(crate) fn gather(cells: u64) -> u8 {
    let low = 0x7f * ONES;
    gather_ones((((cells & low) + low) | cells) >> 7 & ONES)
}

/// The same, for cells of state 0 or 1.
#[inline(always)]
pub(super) fn gather_ones(cells: u64) -> u8 {
    (cells.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
}

#[inline(always)]
fn word(leaf: &Leaf, y: usize) -> u64 {
    bytemuck::cast_ref::<_, [u64; 16]>(leaf)[y]
}

#[inline(always)]
fn leaf_of(row: impl Fn(usize) -> u64) -> Leaf {
    bytemuck::cast([array::from_fn(row), [0_u64; 8]])
}

impl Packing for Bytes {
    const LEVEL: u32 = 3;

    #[inline(always)]
    fn row(leaf: &Leaf, y: usize) -> Row {
        gather(word(leaf, y)).into()
    }

    #[inline(always)]
    fn state(leaf: &Leaf, x: usize, y: usize) -> u8 {
        (word(leaf, y) >> (8 * x)) as u8
    }

    #[inline(always)]
    fn add_row(leaf: &mut Leaf, y: usize, cells: Row, state: u8) {
        let (word, cells) = (
            &mut bytemuck::cast_mut::<_, [u64; 16]>(leaf)[y],
            spread(cells as u8),
        );
        *word = *word & !(cells * 0xff) | (cells * u64::from(state));
    }

    #[inline(always)]
    fn masked(leaf: &Leaf, kept: impl Fn(usize) -> Row) -> Leaf {
        leaf_of(|y| word(leaf, y) & (spread(kept(y) as u8) * 0xff))
    }

    #[inline(always)]
    fn window(square: Square<'_>, x: usize, top: usize) -> Leaf {
        leaf_of(|y| {
            let half = |east: usize| word(square[(top + y) / 8 * 2 + east], (top + y) % 8);
            ((u128::from(half(1)) << 64 | u128::from(half(0))) >> (8 * x)) as u64
        })
    }

    #[inline]
    fn centre(square: Square<'_>) -> Leaf {
        Self::window(square, 4, 4)
    }

    fn transformed(leaf: &Leaf, symmetry: Symmetry) -> Leaf {
        let (swap, flip_x, flip_y) = symmetry.parts();
        leaf_of(|y| {
            let y = if flip_y { 7 - y } else { y };
            let row = match swap {
                true => u64::from_le_bytes(array::from_fn(|x| Self::state(leaf, y, x))),
                false => word(leaf, y),
            };
            if flip_x { row.swap_bytes() } else { row }
        })
    }

    #[inline(always)]
    fn population(leaf: &Leaf) -> u32 {
        let cells = &bytemuck::bytes_of(leaf)[..64];
        cells
            .iter()
            .map(|&cell| u8::from(cell != 0))
            .sum::<u8>()
            .into()
    }

    #[inline(always)]
    fn unpack(leaf: &Leaf, cells: &mut [u8], stride: usize) {
        for y in 0..8 {
            cells[y * stride..][..8].copy_from_slice(&word(leaf, y).to_le_bytes());
        }
    }

    #[inline(always)]
    fn pack(cells: &[u8], stride: usize) -> Leaf {
        leaf_of(|y| eight(&cells[y * stride..]))
    }
}

/// The first eight of `cells`.
#[inline(always)]
pub(super) fn eight(cells: &[u8]) -> u64 {
    u64::from_le(bytemuck::pod_read_unaligned(&cells[..8]))
}
