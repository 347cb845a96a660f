//! Rules that are asked about one cell at a time, and only where something has just changed.

use super::Geometry;
use super::canvas::{ByteSet, Cone, Painter};
use crate::leaf::bytes::{eight, gather};

/// A bit for each cell of a square that is at most 64 wide, row by row.
type Marks = Vec<u64>;

pub(super) struct Tracked<F> {
    /// Where the nine cells that `next` takes are, from the first.
    offsets: [u8; 9],
    next: F,
    is_spontaneous: bool,
    /// For each margin, the cells within it.
    cones: Vec<Marks>,
}

impl<F: Fn([u8; 9]) -> u8> Tracked<F> {
    pub fn new((geometry, is_spontaneous): (Geometry, bool), next: F) -> Self {
        let side = 1 << geometry.base_level;
        let cone = |margin: usize| {
            let (inside, mut marks) = (margin..side - margin, vec![0; side * side / 64]);
            for at in inside
                .clone()
                .flat_map(|y| inside.clone().map(move |x| y * side + x))
            {
                marks[at / 64] |= 1 << (at % 64);
            }
            marks
        };
        Self {
            offsets: std::array::from_fn(|at| (at / 3 * side + at % 3) as u8),
            next,
            is_spontaneous,
            cones: (0..=side / 4).map(cone).collect(),
        }
    }
}

impl<F: Fn([u8; 9]) -> u8 + Send + Sync + 'static> Painter for Tracked<F> {
    /// The cells that changed last, and then a word of none.
    type Scratch = [u64; 65];

    fn scratch(&self) -> Self::Scratch {
        [0; 65]
    }

    #[inline(always)]
    fn generation<I: ByteSet>(
        &self,
        changed: &mut [u64; 65],
        cone: &Cone,
        old: &[u8],
        new: &mut [u8],
    ) {
        let (side, inside) = (cone.side, &self.cones[cone.margin]);
        let (square, new) = (
            &old[cone.corner..][..side * side],
            &mut new[cone.corner..][..side * side],
        );
        new.copy_from_slice(square);
        if cone.generation == 0 {
            // It is as if the square had been empty before.
            for (marks, cells) in changed.iter_mut().zip(square.as_chunks::<64>().0) {
                let live = std::array::from_fn(|at| gather(eight(&cells[8 * at..])));
                *marks = if self.is_spontaneous {
                    !0
                } else {
                    u64::from_le_bytes(live)
                };
            }
        }
        let mut before = 0;
        for (word, (inside, new)) in inside.iter().zip(new.as_chunks_mut::<64>().0).enumerate() {
            let (here, after) = (changed[word], changed[word + 1]);
            let above = (u128::from(here) << 64 | u128::from(before)) << side >> 64;
            let below = (u128::from(after) << 64 | u128::from(here)) >> side;
            let column = above as u64 | here | below as u64;
            let (mut due, mut marks) = ((column << 1 | column | column >> 1) & inside, 0);
            // With a byte for each offset, no index needs a check.
            let near: &[u8; 320] = &old[cone.corner + 64 * word - side - 1..].as_chunks().0[0];
            while due != 0 {
                let at = due.trailing_zeros() as usize % 64;
                let mut cells = self.offsets;
                for cell in &mut cells {
                    *cell = near[at + usize::from(*cell)];
                }
                let state = (self.next)(cells);
                marks |= u64::from(state != new[at]) << at;
                new[at] = state;
                due &= due - 1;
            }
            (before, changed[word]) = (here, marks);
        }
    }
}
