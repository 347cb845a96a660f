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
use crate::leaf::Leaf;
use crate::store::{Cursor, Full, Id, Quad, Scratch, Store};
use crate::tree::{MIN_LEVEL, block};

/// The most squares that are evaluated together.
pub(super) const MAX_BATCH: usize = 64;

/// The size of the filter that keeps a square from being listed twice.
const FILTER: usize = 1024;

/// What one thread works with.
pub(super) struct Worker<'a> {
    pub nodes: Cursor<'a, Quad>,
    pub leaves: Cursor<'a, Leaf>,
    /// The squares that the calls in progress work on. A halt leaves them here, so that a
    /// collection can keep them and their results.
    pub stack: Vec<Id>,
    /// Squares whose ids are wanted next.
    pub keys: Vec<Quad>,
    pub cells: Vec<Leaf>,
    pub scratch: Scratch,
    /// Where in the list of missing squares an id with these low bits was last put.
    listed: [u16; FILTER],
    /// Results computed since the clock was last read.
    pub work: usize,
}

impl<'a> Worker<'a> {
    pub fn new(store: &'a Store, shared: bool) -> Self {
        let (nodes, leaves) = store.cursors(shared);
        Self {
            nodes,
            leaves,
            stack: Vec::with_capacity(256),
            keys: Vec::with_capacity(64),
            cells: Vec::new(),
            scratch: Scratch::default(),
            listed: [0; FILTER],
            work: 0,
        }
    }

    /// Makes sure that the squares of `level` on the stack from `start` up have their results.
    pub fn solve(&mut self, slice: &Slice<'a>, level: u32, start: usize) -> Result<(), Halted> {
        let (tag, end) = (slice.tag(level), self.stack.len());
        self.stack.extend_from_within(start..);
        let (wanted, missing) = self.stack[start..].split_at_mut(end - start);
        let mut count = 0;
        for &id in &*wanted {
            missing[count] = id;
            count += usize::from((slice.store.result(id).0 != tag) & !id.is_empty());
        }
        // Neighbours want the same squares. A duplicate that slips through only costs time.
        let mut distinct = 0;
        for next in 0..count {
            let id = missing[next];
            missing[distinct] = id;
            let listed = &mut self.listed[id.slot() % FILTER];
            let earlier = usize::from(*listed).min(distinct);
            let is_new = (earlier == distinct) | (missing[earlier] != id);
            *listed = if is_new { distinct } else { earlier } as u16;
            distinct += usize::from(is_new);
        }
        self.stack.truncate(end + distinct);
        if distinct > 0 {
            self.compute(slice, level, end..end + distinct)
                .map_err(|halted| {
                    let total = self.stack[start..end]
                        .iter()
                        .filter(|id| !id.is_empty())
                        .count();
                    halted.as_part(total - count, count, total)
                })?;
        }
        self.stack.truncate(end);
        Ok(())
    }

    /// Computes the results of `squares`, in batches, with the help of any idle thread.
    pub fn compute(
        &mut self,
        slice: &Slice<'a>,
        level: u32,
        squares: Range<usize>,
    ) -> Result<(), Halted> {
        let count = squares.len();
        if count <= slice.batch {
            return self.compute_batch(slice, level, squares);
        }
        let half = (count / 2).next_multiple_of(slice.batch.min(8));
        let (first, second) = (
            squares.start..squares.start + half,
            squares.start + half..squares.end,
        );
        if slice.shares(level) {
            return slice.fork(self, level, first, second);
        }
        self.compute(slice, level, first)
            .map_err(|halted| halted.as_part(0, half, count))?;
        self.compute(slice, level, second)
            .map_err(|halted| halted.as_part(half, count - half, count))
    }

    fn compute_batch(
        &mut self,
        slice: &Slice<'a>,
        level: u32,
        squares: Range<usize>,
    ) -> Result<(), Halted> {
        slice.check(self)?;
        let (store, base) = (slice.store, self.stack.len());
        self.keys.clear();
        self.keys.extend(
            self.stack[squares.clone()]
                .iter()
                .map(|&id| store.children(id)),
        );
        if level == MIN_LEVEL {
            self.advance_leaves(slice, slice.step.kernel_generations())?;
        } else {
            let both_halves = level <= slice.step.full_level();
            let halves = 1 + usize::from(both_halves);
            self.find_nine(store)?;
            self.solve(slice, level - 1, base)
                .map_err(|halted| halted.as_part(0, 1, halves))?;

            let four = self.stack.len();
            self.group_nine_results(store, base);
            if both_halves {
                self.intern_keys()?;
                self.solve(slice, level - 1, four)
                    .map_err(|halted| halted.as_part(1, 1, 2))?;
            } else if level - 1 == MIN_LEVEL {
                self.advance_leaves(slice, 0)?;
            } else {
                self.keys
                    .as_flattened()
                    .iter()
                    .for_each(|&id| store.prefetch_node(id));
                self.keys
                    .iter_mut()
                    .for_each(|key| *key = store.middle(*key));
                self.intern_keys()?;
            }

            self.keys.clear();
            self.keys.extend(self.stack[four..].as_chunks().0);
            if both_halves {
                self.keys
                    .as_flattened_mut()
                    .iter_mut()
                    .for_each(|id| *id = store.result(*id).1);
            }
            self.intern_keys()?;
        }
        // This is the one place that writes the memo, so a halt anywhere leaves it right.
        let (tag, results) = (
            slice.tag(level),
            &self.stack[self.stack.len() - squares.len()..],
        );
        for (&square, &result) in self.stack[squares.clone()].iter().zip(results) {
            store.set_result(square, tag, result);
        }
        self.work += squares.len();
        self.stack.truncate(base);
        Ok(())
    }

    /// Pushes the nine squares of each key: first all the corners, which are the keys' own
    /// quarters, and then the five others of each.
    #[inline(always)]
    fn find_nine(&mut self, store: &Store) -> Result<(), Full> {
        let base = self.stack.len();
        self.stack.extend_from_slice(self.keys.as_flattened());
        self.stack[base..]
            .iter()
            .for_each(|&id| store.prefetch_node(id));
        self.keys.resize(5 * self.keys.len(), [Id::EMPTY; 4]);
        for (&[nw, ne, sw, se], five) in self.stack[base..]
            .as_chunks()
            .0
            .iter()
            .zip(self.keys.as_chunks_mut().0)
        {
            let all = [
                store.children(nw),
                store.children(ne),
                store.children(sw),
                store.children(se),
            ];
            *five = [
                block(&all, 1, 0),
                block(&all, 0, 1),
                block(&all, 1, 1),
                block(&all, 2, 1),
                block(&all, 1, 2),
            ];
        }
        self.intern_keys()
    }

    /// Makes the keys the four blocks of each nine results.
    #[inline(always)]
    fn group_nine_results(&mut self, store: &Store, base: usize) {
        let count = (self.stack.len() - base) / 9;
        let (corners, others) = self.stack[base..].split_at(4 * count);
        self.keys.resize(4 * count, [Id::EMPTY; 4]);
        let nines = corners
            .as_chunks::<4>()
            .0
            .iter()
            .zip(others.as_chunks::<5>().0);
        for ((corners, others), four) in nines.zip(self.keys.as_chunks_mut().0) {
            let result = |id| store.result(id).1;
            let [nw, ne, sw, se] = corners.map(result);
            let [n, w, c, e, s] = others.map(result);
            *four = [[nw, n, w, c], [n, ne, c, e], [w, c, sw, s], [c, e, s, se]];
        }
    }

    /// Pushes the id of each key.
    fn intern_keys(&mut self) -> Result<(), Full> {
        self.nodes
            .intern_all(&self.keys, &mut self.stack, &mut self.scratch)
    }
}
