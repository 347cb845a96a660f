//! RESULT: the middle of a square, some generations later.
//!
//! In Life nothing travels faster than a cell a generation, so a square of side 2^n determines its
//! middle half for 2^(n-2) generations; under a rule of longer range, for fewer. Seen as 4×4
//! grandchildren, the square holds nine overlapping squares of half its side:
//!
//! ```text
//!   a b c d        1 2 3          A B
//!   e f g h   →    4 5 6     →    C D        1 = RESULT(a b e f), 2 = RESULT(b c f g), …
//!   i j k l        7 8 9                     A = RESULT(1 2 4 5), B = RESULT(2 3 5 6), …
//!   m n o p
//! ```
//!
//! Their nine results take it half of the way, and the four results of those the other half. A
//! square too large for the step in hand has gone far enough after the first half, and just
//! takes the middles of the four.
//!
//! Much of the time goes on waiting for memory. So the recursion works on a batch of squares of
//! one level together, whose look-ups overlap, and recurses once on all that they lack.
//!
//! The recursion knows neither what a square holds, which is up to its [`SquareKind`], nor where
//! the bottom is and how far that goes, which the step's [geometry](crate::leaf::Geometry) says.

use std::ops::Range;

use super::kind::SquareKind;
use super::question::{Question, Topic};
use super::slice::Halted;
use super::worker::{Worker, Workspace};
use crate::store::{Id, Nodes, Quad};

impl<K: SquareKind> Question for K {
    const TOPIC: Topic = <K as SquareKind>::TOPIC;

    #[inline(always)]
    fn answer(worker: &mut Worker<'_>, level: u32, squares: Range<usize>) -> Result<(), Halted> {
        let (all, rest) = (squares.len(), K::shortcut(worker, level, squares)?);
        if rest.is_empty() {
            return Ok(());
        }
        (worker.advance::<K>(level, rest.clone()))
            .map_err(|halted| halted.as_part(all - rest.len(), rest.len(), all))
    }
}

impl Worker<'_> {
    fn advance<K: SquareKind>(&mut self, level: u32, squares: Range<usize>) -> Result<(), Halted> {
        let (slice, nodes) = (self.slice, self.access.nodes());
        let results = if level == K::base_level(slice) {
            K::base(self, squares.clone())?
        } else {
            let both_halves = level <= slice.step.full_level();
            let [corners, others] = K::nine(self, level, squares.clone())?;
            let halves = 1 + usize::from(both_halves);
            self.solve::<K>(level - 1, corners.start..others.end)
                .map_err(|halted| halted.as_part(0, 1, halves))?;

            let Workspace { stack, keys, .. } = &mut *self.space;
            let blocks = keys.fill(4 * squares.len());
            four_blocks(nodes, &stack[corners], &stack[others], blocks);
            let four = if both_halves {
                self.expect_keys(level - 1);
                let four = K::join(self)?;
                self.solve::<K>(level - 1, four.clone())
                    .map_err(|halted| halted.as_part(1, 1, 2))?;
                for id in &mut self.space.stack[four.clone()] {
                    *id = nodes.result(*id);
                }
                four
            } else {
                K::middles(self, level - 1)?
            };
            self.key_fours(four);
            K::join(self)?
        };
        self.remember::<K>(level, squares, results);
        Ok(())
    }
}

/// For each nine, the keys of the four blocks of its results.
#[inline(always)]
pub(super) fn four_blocks(nodes: Nodes<'_>, corners: &[Id], others: &[Id], keys: &mut [Quad]) {
    let nines = corners.as_chunks().0.iter().zip(others.as_chunks().0);
    for ((&[nw, ne, sw, se], &[n, w, c, e, s]), four) in nines.zip(keys.as_chunks_mut().0) {
        let mut nine = [nw, n, ne, w, c, e, sw, s, se];
        for id in &mut nine {
            *id = nodes.result(*id);
        }
        *four = blocks_of(nine);
    }
}

/// The four overlapping 2×2 blocks of 3×3 squares.
#[inline(always)]
pub(super) fn blocks_of([nw, n, ne, w, c, e, sw, s, se]: [Id; 9]) -> [Quad; 4] {
    [[nw, n, w, c], [n, ne, c, e], [w, c, sw, s], [c, e, s, se]]
}
