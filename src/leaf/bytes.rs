//! 8×8 cells of a byte each, row by row.

use super::layout::{Packing, Row};
use super::{Leaf, Square};
use crate::rule::Symmetry;

pub(super) struct Bytes;

fn cell(leaf: &Leaf, x: usize, y: usize) -> u8 {
    bytemuck::bytes_of(leaf)[8 * y + x]
}

fn leaf_of(cell: impl Fn(usize, usize) -> u8) -> Leaf {
    let mut leaf = Leaf::EMPTY;
    for (place, byte) in bytemuck::bytes_of_mut(&mut leaf)[..64]
        .iter_mut()
        .enumerate()
    {
        *byte = cell(place % 8, place / 8);
    }
    leaf
}

impl Packing for Bytes {
    const LEVEL: u32 = 3;

    fn row(leaf: &Leaf, y: usize) -> Row {
        (0..8).map(|x| Row::from(cell(leaf, x, y) != 0) << x).sum()
    }

    fn add_row(leaf: &mut Leaf, y: usize, cells: Row) {
        assert!(y < 8 && cells < 1 << 8);
        for (x, byte) in bytemuck::bytes_of_mut(leaf)[8 * y..][..8]
            .iter_mut()
            .enumerate()
        {
            *byte = (*byte).max((cells >> x & 1) as u8);
        }
    }

    fn masked(leaf: &Leaf, kept: impl Fn(usize) -> Row) -> Leaf {
        leaf_of(|x, y| cell(leaf, x, y) * (kept(y) >> x & 1) as u8)
    }

    fn window(square: Square<'_>, left: usize, top: usize) -> Leaf {
        leaf_of(|x, y| {
            let (x, y) = (left + x, top + y);
            cell(square[y / 8 * 2 + x / 8], x % 8, y % 8)
        })
    }

    fn centre(square: Square<'_>) -> Leaf {
        Self::window(square, 4, 4)
    }

    fn transformed(leaf: &Leaf, symmetry: Symmetry) -> Leaf {
        let (swap, flip_x, flip_y) = symmetry.parts();
        leaf_of(|x, y| {
            let (x, y) = (x ^ (7 * usize::from(flip_x)), y ^ (7 * usize::from(flip_y)));
            if swap {
                cell(leaf, y, x)
            } else {
                cell(leaf, x, y)
            }
        })
    }

    fn population(leaf: &Leaf) -> u32 {
        (0..8).map(|y| Self::row(leaf, y).count_ones()).sum()
    }
}
