//! RESULT: the middle of a square, some generations later.
//!
//! Nothing travels faster than a cell a generation, so a square of side 2^n determines its middle
//! half for 2^(n-2) generations. Seen as 4×4 grandchildren, the square holds nine overlapping
//! squares of half its side:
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

use std::ops::Range;

use super::slice::{Halted, Slice};
use super::worker::Worker;
use crate::store::{Full, Id, Nodes, Quad};
use crate::tree::{MIN_LEVEL, block};

/// The most squares that are evaluated together.
pub(super) const MAX_BATCH: usize = 256;

/// Up to this many look-ups leave the memory system idle enough to fetch on speculation.
const FEW_KEYS: usize = 32;

impl<'a> Worker<'a> {
    /// Makes sure that the `wanted` squares of `level` have their results.
    ///
    /// Among other threads, it first passes over the squares that they have claimed. Otherwise a
    /// thread that follows another through like parts of a pattern would catch up with it, and
    /// from then on repeat all its work.
    #[inline(always)]
    pub fn solve(
        &mut self,
        slice: &Slice<'a>,
        level: u32,
        wanted: Range<usize>,
    ) -> Result<(), Halted> {
        let mut yielding = self.is_shared();
        loop {
            let (missing, with_repeats) =
                self.push_missing(slice.store.nodes(), wanted.clone(), slice.tag(level));
            let passed_over = !missing.is_empty()
                && self
                    .compute(slice, level, missing.clone(), yielding)
                    .map_err(|halted| {
                        let total = self.stack[wanted.clone()]
                            .iter()
                            .filter(|id| !id.is_empty())
                            .count();
                        halted.as_part(total - with_repeats, with_repeats, total)
                    })?;
            self.stack.truncate(missing.start);
            if !passed_over {
                return Ok(());
            }
            yielding = false;
        }
    }

    /// Computes the results of `squares`, in batches, with the help of any idle thread.
    ///
    /// If `yielding`, it passes over those that are claimed, and tells whether there were any.
    pub fn compute(
        &mut self,
        slice: &Slice<'a>,
        level: u32,
        squares: Range<usize>,
        yielding: bool,
    ) -> Result<bool, Halted> {
        // A loop, since a deep tree has no stack to spare for halving by recursion.
        let (mut next, mut passed_over) = (squares.start, false);
        while next < squares.end {
            let mut count = squares.end - next;
            let shares = slice.shares(self, level, count);
            while !shares && !slice.is_batch(self, level, count, yielding) {
                count = half(count);
            }
            let (middle, end) = (next + half(count), next + count);
            let outcome = if shares {
                slice.fork(self, level, [next..middle, middle..end], yielding)
            } else {
                self.compute_unclaimed(slice, level, next..end, yielding)
            };
            passed_over |= outcome
                .map_err(|halted| halted.as_part(next - squares.start, count, squares.len()))?;
            next = end;
        }
        Ok(passed_over)
    }

    /// As [`Self::compute`], for one batch.
    #[inline(always)]
    fn compute_unclaimed(
        &mut self,
        slice: &Slice<'a>,
        level: u32,
        squares: Range<usize>,
        yielding: bool,
    ) -> Result<bool, Halted> {
        let own = if yielding {
            self.claim(slice.store.nodes(), squares.clone(), slice.tag(level))
        } else {
            squares.len()
        };
        if own > 0 {
            self.compute_batch(slice, level, squares.start..squares.start + own)?;
        }
        Ok(own < squares.len())
    }

    fn compute_batch(
        &mut self,
        slice: &Slice<'a>,
        level: u32,
        squares: Range<usize>,
    ) -> Result<(), Halted> {
        slice.check(self)?;
        let before = self.effort.results;
        let (nodes, count, base) = (slice.store.nodes(), squares.len(), self.stack.len());
        let results = if level == MIN_LEVEL {
            for (key, &square) in self
                .keys
                .fill(count)
                .iter_mut()
                .zip(&self.stack[squares.clone()])
            {
                *key = nodes.children(square);
            }
            self.advance_leaves(slice, slice.step.kernel_generations())?
        } else {
            let both_halves = level <= slice.step.full_level();
            let corners = self.push_children(nodes, squares.clone());
            five_between(
                nodes,
                &self.stack[corners.clone()],
                self.keys.fill(5 * count),
            );
            let others = self.find_wanted(nodes, level - 1)?;
            let halves = 1 + usize::from(both_halves);
            self.solve(slice, level - 1, corners.start..others.end)
                .map_err(|halted| halted.as_part(0, 1, halves))?;

            four_blocks(
                nodes,
                &self.stack[corners],
                &self.stack[others],
                self.keys.fill(4 * count),
            );
            let four = if both_halves {
                let four = self.find_wanted(nodes, level - 1)?;
                self.solve(slice, level - 1, four.clone())
                    .map_err(|halted| halted.as_part(1, 1, 2))?;
                self.stack[four.clone()]
                    .iter_mut()
                    .for_each(|id| *id = nodes.result(*id));
                four
            } else if level - 1 == MIN_LEVEL {
                self.advance_leaves(slice, 0)?
            } else {
                self.keys
                    .as_flattened()
                    .iter()
                    .for_each(|&id| nodes.prefetch(id));
                self.keys
                    .iter_mut()
                    .for_each(|key| *key = slice.store.middle(*key));
                self.intern_keys()?
            };

            self.keys
                .fill(count)
                .as_flattened_mut()
                .copy_from_slice(&self.stack[four]);
            self.intern_keys()?
        };
        // This is the one place that writes the memo, so a halt anywhere leaves it right.
        let tag = slice.tag(level);
        for (&square, &result) in self.stack[squares].iter().zip(&self.stack[results]) {
            nodes.set_result(square, tag, result);
        }
        self.effort.record(level, count, before);
        self.stack.truncate(base);
        Ok(())
    }

    /// Pushes the ids of the keys, which are squares of `level` whose results will be wanted.
    #[inline(always)]
    fn find_wanted(&mut self, nodes: Nodes<'_>, level: u32) -> Result<Range<usize>, Full> {
        if level > MIN_LEVEL && self.keys.len() <= FEW_KEYS {
            self.keys
                .as_flattened()
                .iter()
                .for_each(|&id| nodes.prefetch(id));
        }
        self.intern_keys()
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

/// For each four corners of a nine, the keys of the other five.
#[inline(always)]
fn five_between(nodes: Nodes<'_>, corners: &[Id], keys: &mut [Quad]) {
    for (&[nw, ne, sw, se], five) in corners.as_chunks().0.iter().zip(keys.as_chunks_mut().0) {
        let all = [
            nodes.children(nw),
            nodes.children(ne),
            nodes.children(sw),
            nodes.children(se),
        ];
        *five = [
            block(&all, 1, 0),
            block(&all, 0, 1),
            block(&all, 1, 1),
            block(&all, 2, 1),
            block(&all, 1, 2),
        ];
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
