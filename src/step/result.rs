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
use super::share::CLAIM_BATCH;
use super::slice::Halted;
use super::worker::{Worker, Workspace};
use crate::store::{Id, Nodes, Quad};

/// The most squares that are evaluated together.
pub(super) const MAX_BATCH: usize = 256;

impl Worker<'_> {
    /// Makes sure that the `wanted` squares of `level` have their results.
    ///
    /// Among other threads, it first passes over the squares that they have claimed. Otherwise a
    /// thread that follows another through like parts of a pattern would catch up with it, and
    /// from then on repeat all its work.
    #[inline(always)]
    pub fn solve<K: SquareKind>(&mut self, level: u32, wanted: Range<usize>) -> Result<(), Halted> {
        let mut yielding = self.access.is_shared();
        loop {
            let (missing, with_repeats) = self.push_missing(wanted.clone(), self.slice.tag(level));
            let passed_over = !missing.is_empty()
                && (self.compute::<K>(level, missing.clone(), yielding)).map_err(|halted| {
                    let wanted = &self.space.stack[wanted.clone()];
                    let total = wanted.iter().filter(|id| !id.is_empty()).count();
                    halted.as_part(total - with_repeats, with_repeats, total)
                })?;
            self.space.stack.truncate(missing.start);
            if !passed_over {
                return Ok(());
            }
            yielding = false;
        }
    }

    /// Computes the results of `squares`, in batches, with the help of any idle thread.
    ///
    /// If `yielding`, it passes over those that are claimed, and tells whether there were any.
    pub fn compute<K: SquareKind>(
        &mut self,
        level: u32,
        squares: Range<usize>,
        yielding: bool,
    ) -> Result<bool, Halted> {
        // A loop, since a deep tree has no stack to spare for halving by recursion.
        let (mut next, mut passed_over) = (squares.start, false);
        while next < squares.end {
            let mut count = squares.end - next;
            let shares = self.shares(level, count);
            while !shares && !self.is_batch(level, count, yielding) {
                count = half(count);
            }
            let (middle, end) = (next + half(count), next + count);
            let outcome = if shares {
                self.fork::<K>(level, [next..middle, middle..end], yielding)
            } else {
                self.compute_unclaimed::<K>(level, next..end, yielding)
            };
            passed_over |= outcome
                .map_err(|halted| halted.as_part(next - squares.start, count, squares.len()))?;
            next = end;
        }
        Ok(passed_over)
    }

    /// Whether to evaluate `count` squares of `level` together.
    #[inline(always)]
    fn is_batch(&self, level: u32, count: usize, claiming: bool) -> bool {
        count == 1
            || count <= self.slice.batch.squares
                && (count <= CLAIM_BATCH || !claiming)
                && self.space.effort.expect(level, count) <= self.slice.batch.work
    }

    /// As [`Self::compute`], for one batch.
    #[inline(always)]
    fn compute_unclaimed<K: SquareKind>(
        &mut self,
        level: u32,
        squares: Range<usize>,
        yielding: bool,
    ) -> Result<bool, Halted> {
        let own = if yielding {
            self.claim(squares.clone(), self.slice.tag(level))
        } else {
            squares.len()
        };
        let rest = K::shortcut(self, level, squares.start..squares.start + own)?;
        if !rest.is_empty() {
            (self.compute_batch::<K>(level, rest.clone()))
                .map_err(|halted| halted.as_part(own - rest.len(), rest.len(), own))?;
        }
        Ok(own < squares.len())
    }

    fn compute_batch<K: SquareKind>(
        &mut self,
        level: u32,
        squares: Range<usize>,
    ) -> Result<(), Halted> {
        let (slice, nodes) = (self.slice, self.access.nodes());
        slice.check(self.space)?;
        let (count, start) = (squares.len(), self.space.stack.len());
        let before = self.space.effort.results;
        let results = if level == slice.step.geometry.base_level {
            K::base(self, squares.clone())?
        } else {
            let both_halves = level <= slice.step.full_level();
            let [corners, others] = K::nine(self, level, squares.clone())?;
            let halves = 1 + usize::from(both_halves);
            self.solve::<K>(level - 1, corners.start..others.end)
                .map_err(|halted| halted.as_part(0, 1, halves))?;

            let Workspace { stack, keys, .. } = &mut *self.space;
            four_blocks(nodes, &stack[corners], &stack[others], keys.fill(4 * count));
            let four = if both_halves {
                self.expect_keys(level - 1);
                let four = K::join(self)?;
                self.solve::<K>(level - 1, four.clone())
                    .map_err(|halted| halted.as_part(1, 1, 2))?;
                (self.space.stack[four.clone()].iter_mut()).for_each(|id| *id = nodes.result(*id));
                four
            } else {
                K::middles(self, level - 1)?
            };
            self.key_fours(four);
            K::join(self)?
        };
        self.remember(level, squares, results);
        self.space.effort.record(level, count, before);
        self.space.stack.truncate(start);
        Ok(())
    }

    /// The one place that writes results, and only whole ones. So a halt anywhere leaves the memo
    /// right.
    #[inline(always)]
    pub fn remember(&self, level: u32, squares: Range<usize>, results: Range<usize>) {
        let (nodes, stack, tag) = (
            self.access.nodes(),
            &self.space.stack,
            self.slice.tag(level),
        );
        for (&square, &result) in stack[squares].iter().zip(&stack[results]) {
            nodes.set_result(square, tag, result);
        }
    }
}

/// The size of the first part of a list that is split.
#[inline(always)]
fn half(count: usize) -> usize {
    if count > 16 {
        (count / 2).next_multiple_of(8)
    } else {
        count / 2
    }
}

/// For each nine, the keys of the four blocks of its results.
#[inline(always)]
fn four_blocks(nodes: Nodes<'_>, corners: &[Id], others: &[Id], keys: &mut [Quad]) {
    let nines = corners.as_chunks().0.iter().zip(others.as_chunks().0);
    for ((&[nw, ne, sw, se], &[n, w, c, e, s]), four) in nines.zip(keys.as_chunks_mut().0) {
        let mut nine = [nw, n, ne, w, c, e, sw, s, se];
        nine.iter_mut().for_each(|id| *id = nodes.result(*id));
        let [nw, n, ne, w, c, e, sw, s, se] = nine;
        *four = [[nw, n, w, c], [n, ne, c, e], [w, c, sw, s], [c, e, s, se]];
    }
}
