//! Golly's macrocell format: the quadtree itself, a node to a line.
//!
//! The file's leaves are 8×8 and ours are 32×32, so the two levels between exist only here, as
//! bitmaps.

mod read;
mod write;

pub(super) use read::read;
pub(super) use write::write;

use crate::leaf::Leaf;

/// 8×8 cells: byte y, bit x.
type Square8 = u64;
/// 16×16 cells: row y, bit x.
type Square16 = [u16; 16];

fn join_16([nw, ne, sw, se]: [Square8; 4]) -> Square16 {
    let mut rows = [0; 16];
    for (half, (west, east)) in rows.chunks_exact_mut(8).zip([(nw, ne), (sw, se)]) {
        let (west, east) = (west.to_le_bytes(), east.to_le_bytes());
        for y in 0..8 {
            half[y] = u16::from_le_bytes([west[y], east[y]]);
        }
    }
    rows
}

fn split_16(square: &Square16) -> [Square8; 4] {
    let part = |top: usize, left: u32| {
        u64::from_le_bytes(std::array::from_fn(|y| (square[top + y] >> left) as u8))
    };
    [part(0, 0), part(0, 8), part(8, 0), part(8, 8)]
}

fn join_32([nw, ne, sw, se]: [&Square16; 4]) -> Leaf {
    let mut leaf = Leaf::EMPTY;
    for y in 0..16 {
        leaf.0[y] = u32::from(nw[y]) | (u32::from(ne[y]) << 16);
        leaf.0[y + 16] = u32::from(sw[y]) | (u32::from(se[y]) << 16);
    }
    leaf
}

fn split_32(leaf: &Leaf) -> [Square16; 4] {
    let part = |top: usize, left: u32| std::array::from_fn(|y| (leaf.0[top + y] >> left) as u16);
    [part(0, 0), part(0, 16), part(16, 0), part(16, 16)]
}
