//! Trees to and from a byte for each cell of a window, row by row.

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::{Builder, Leaves, Rect, Tree};
use crate::error::Result;
use crate::leaf::{Layout, MAX_SIDE};
use crate::store::Store;

/// The rows that a leaf at (`x`, `y`) shares with an array of this size at (0, 0): where each
/// starts in the array and among the leaf's unpacked cells, and its length.
fn shared_rows(
    [x, y]: [i64; 2],
    side: i64,
    [width, height]: [i64; 2],
) -> impl Iterator<Item = [usize; 3]> {
    let (left, right) = (x.max(0), width.min(x + side));
    (y.max(0)..height.min(y + side)).map(move |row| {
        [
            row * width + left,
            (row - y) * side + left - x,
            right - left,
        ]
        .map(|at| at as usize)
    })
}

/// That of a window which has cells, and no more than memory has bytes.
fn size_of_window(window: &Rect) -> [i64; 2] {
    [window.width(), window.height()].map(|side| side.to_i64().unwrap_or_default())
}

impl Tree {
    /// The cells in the `state` of each byte, which the layout has.
    pub fn of_states(
        store: &mut Store,
        layout: Layout,
        window: &Rect,
        bytes: &[u8],
        state: impl Fn(u8) -> u8,
    ) -> Result<Self> {
        if bytes.is_empty() {
            return Ok(Self::empty(layout));
        }
        let (size, side) = (size_of_window(window), layout.side());
        // Built near the origin but in step with the leaves, so that moving it makes no new ones.
        let phase = |value: &BigInt| {
            (value & BigInt::from(side - 1))
                .to_i64()
                .unwrap_or_default()
        };
        let (left, top) = (phase(window.x()), phase(&(window.y() - 1)));
        let mut builder = Builder::new(store, layout);
        for y in (-top..size[1]).step_by(side) {
            for x in (-left..size[0]).step_by(side) {
                let cells = &mut [0; MAX_SIDE * MAX_SIDE][..side * side];
                for [from, to, length] in shared_rows([x, y], side as i64, size) {
                    let row = cells[to..][..length].iter_mut().zip(&bytes[from..]);
                    row.for_each(|(cell, &byte)| *cell = state(byte));
                }
                let leaf = layout.pack(cells, side);
                if !leaf.is_blank() {
                    builder.add_leaf(x + left, y + top + 1, &leaf)?;
                }
            }
        }
        let tree = builder.finish(store)?;
        tree.translate(store, &(window.x() - left), &(window.y() - top - 1))
    }

    /// Writes the states of a window over zeros.
    pub fn draw(self, store: &Store, window: &Rect, bytes: &mut [u8]) {
        let (size, side) = (size_of_window(window), self.layout.side());
        let mut cells = [0; MAX_SIDE * MAX_SIDE];
        Leaves::new(self, Some(window)).visit(store, self, usize::MAX, |left, top, leaf| {
            let corner =
                [left - window.x(), top - window.y()].map(|at| at.to_i64().unwrap_or_default());
            self.layout.unpack(leaf, &mut cells, side);
            for [to, from, length] in shared_rows(corner, side as i64, size) {
                bytes[to..][..length].copy_from_slice(&cells[from..][..length]);
            }
        });
    }
}
