//! What can be asked about a square and remembered in its node, and how lists of squares are asked.

use std::ops::Range;

use super::share::CLAIM_BATCH;
use super::slice::Halted;
use super::worker::Worker;

/// Something that is worked out for a square from smaller ones. RESULT is one for each
/// [kind of square](super::kind). [`Worker::solve`] gives all of them the memo, batches, threads
/// and slices.
///
/// A node remembers one answer, so within a step each node is asked only one question.
pub(super) trait Question {
    const TOPIC: Topic;

    /// Has the worker remember the answers for a batch of `squares`, which it may reorder.
    fn answer(worker: &mut Worker<'_>, level: u32, squares: Range<usize>) -> Result<(), Halted>;
}

/// What a question is about. The effort of each is recorded apart.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Topic {
    Result,
    LayeredResult,
    Drift,
    Sifting,
    Combination,
    Retiling,
}

impl Topic {
    pub const COUNT: usize = 6;
}

/// The most squares that are evaluated together.
pub(super) const MAX_BATCH: usize = 256;

impl Worker<'_> {
    /// Makes sure that the `wanted` squares of `level` have their results.
    ///
    /// Among other threads, it first passes over the squares that they have claimed. Otherwise a
    /// thread that follows another through like parts of a pattern would catch up with it, and
    /// from then on repeat all its work.
    #[inline(always)]
    pub fn solve<Q: Question>(&mut self, level: u32, wanted: Range<usize>) -> Result<(), Halted> {
        let mut yielding = self.access.is_shared();
        loop {
            let (missing, with_repeats) =
                self.push_missing(wanted.clone(), self.slice.tag(Q::TOPIC, level));
            let passed_over = !missing.is_empty()
                && (self.compute::<Q>(level, missing.clone(), yielding)).map_err(|halted| {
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

    /// Pushes the answers of the nodes that the keys make.
    #[inline(always)]
    pub fn ask<Q: Question>(&mut self, level: u32) -> Result<Range<usize>, Halted> {
        let (nodes, asked) = (self.access.nodes(), self.intern_keys()?);
        self.solve::<Q>(level, asked.clone())?;
        Ok(self.space.stack.map(asked, |node| nodes.result(node)))
    }

    /// Computes the results of `squares`, in batches, with the help of any idle thread.
    ///
    /// If `yielding`, it passes over those that are claimed, and tells whether there were any.
    pub fn compute<Q: Question>(
        &mut self,
        level: u32,
        squares: Range<usize>,
        yielding: bool,
    ) -> Result<bool, Halted> {
        // A loop, since a deep tree has no stack to spare for halving by recursion.
        let (mut next, mut passed_over) = (squares.start, false);
        while next < squares.end {
            let mut count = squares.end - next;
            let shares = self.shares::<Q>(level, count);
            while !shares && !self.is_batch::<Q>(level, count, yielding) {
                count = half(count);
            }
            let (middle, end) = (next + half(count), next + count);
            let outcome = if shares {
                self.fork::<Q>(level, [next..middle, middle..end], yielding)
            } else {
                self.compute_unclaimed::<Q>(level, next..end, yielding)
            };
            passed_over |= outcome
                .map_err(|halted| halted.as_part(next - squares.start, count, squares.len()))?;
            next = end;
        }
        Ok(passed_over)
    }

    /// Whether to evaluate `count` squares of `level` together.
    #[inline(always)]
    fn is_batch<Q: Question>(&self, level: u32, count: usize, claiming: bool) -> bool {
        count == 1
            || count <= self.slice.batch.squares
                && (count <= CLAIM_BATCH || !claiming)
                && self.space.effort.expect(Q::TOPIC, level, count) <= self.slice.batch.work
    }

    /// As [`Self::compute`], for one batch.
    #[inline(always)]
    fn compute_unclaimed<Q: Question>(
        &mut self,
        level: u32,
        squares: Range<usize>,
        yielding: bool,
    ) -> Result<bool, Halted> {
        let own = if yielding {
            self.claim(squares.clone(), self.slice.tag(Q::TOPIC, level))
        } else {
            squares.len()
        };
        if own > 0 {
            self.slice.check(self.space)?;
            let (start, before) = (self.space.stack.len(), self.space.effort.results);
            Q::answer(self, level, squares.start..squares.start + own)?;
            self.space.effort.record(Q::TOPIC, level, own, before);
            self.space.stack.truncate(start);
        }
        Ok(own < squares.len())
    }

    /// The one place that writes results, and only whole ones. So a halt anywhere leaves the memo
    /// right.
    #[inline(always)]
    pub fn remember<Q: Question>(&self, level: u32, squares: Range<usize>, results: Range<usize>) {
        let (nodes, stack, tag) = (
            self.access.nodes(),
            &self.space.stack,
            self.slice.tag(Q::TOPIC, level),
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
