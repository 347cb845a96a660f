//! What one thread works with, and the moves that RESULT is made of.

use std::ops::Range;

use super::list::List;
use super::slice::WORK_PER_CHECK;
use crate::leaf::{Leaf, Square};
use crate::store::{Cursor, Full, Id, Nodes, Quad, Scratch, Store, Tag};

/// The size of the filter that keeps a square from being listed twice.
const FILTER: usize = 2048;

pub(super) struct Worker<'a> {
    pub nodes: Cursor<'a, Quad>,
    pub leaves: Cursor<'a, Leaf>,
    /// The squares that the calls in progress work on. A halt leaves them here, so that a
    /// collection can keep them and their results.
    pub stack: List<Id>,
    /// Squares whose ids are wanted next.
    pub keys: List<Quad>,
    /// What goes into the kernel.
    pub squares: Vec<Square<'a>>,
    /// What comes out of it.
    pub cells: List<Leaf>,
    pub scratch: Scratch,
    /// Where in the list of missing squares an id with these low bits was last put.
    listed: Box<[u16; FILTER]>,
    pub effort: Effort,
    /// The number of results at which the clock is next read.
    pub next_check: usize,
}

impl<'a> Worker<'a> {
    pub fn new(store: &'a Store) -> Self {
        let (nodes, leaves) = store.cursors();
        Self {
            nodes,
            leaves,
            stack: List::default(),
            keys: List::default(),
            squares: Vec::new(),
            cells: List::default(),
            scratch: Scratch::default(),
            listed: bytemuck::zeroed_box(),
            effort: Effort {
                results: 0,
                per_square: [u16::MAX; 64],
            },
            next_check: WORK_PER_CHECK,
        }
    }

    /// Says whether other workers may be at work from now on, and tells whether they were.
    pub fn set_shared(&mut self, shared: bool) -> bool {
        self.leaves.shared = shared;
        std::mem::replace(&mut self.nodes.shared, shared)
    }

    #[inline(always)]
    pub fn is_shared(&self) -> bool {
        self.nodes.shared
    }

    /// Claims what it can of `squares`, moves those to the front, and tells how many they are.
    pub fn claim(&mut self, nodes: Nodes<'_>, squares: Range<usize>, tag: Tag) -> usize {
        let (squares, mut own) = (&mut self.stack[squares], 0);
        for next in 0..squares.len() {
            if nodes.claim(squares[next], tag) {
                squares.swap(own, next);
                own += 1;
            }
        }
        own
    }

    /// Pushes the quarters of `squares`, and starts to fetch them.
    #[inline(always)]
    pub fn push_children(&mut self, nodes: Nodes<'_>, squares: Range<usize>) -> Range<usize> {
        let pushed = self.stack.grow(4 * squares.len());
        let (below, quarters) = self.stack.split_at_mut(pushed.start);
        for (&square, children) in below[squares].iter().zip(quarters.as_chunks_mut().0) {
            *children = nodes.children(square);
            children.iter().for_each(|&child| nodes.prefetch(child));
        }
        pushed
    }

    /// Pushes the id of each key.
    #[inline(always)]
    pub fn intern_keys(&mut self) -> Result<Range<usize>, Full> {
        let pushed = self.stack.grow(self.keys.len());
        self.nodes
            .intern_all(
                &self.keys,
                &mut self.stack[pushed.clone()],
                &mut self.scratch,
            )
            .inspect_err(|Full| self.stack.truncate(pushed.start))?;
        Ok(pushed)
    }

    /// Pushes those of `wanted` that lack a result with `tag`, nearly always once each, and also
    /// tells how many there were with repeats.
    #[inline(never)]
    pub fn push_missing(
        &mut self,
        nodes: Nodes<'_>,
        wanted: Range<usize>,
        tag: Tag,
    ) -> (Range<usize>, usize) {
        let start = self.stack.grow(wanted.len()).start;
        let (below, missing) = self.stack.split_at_mut(start);
        let mut count = 0;
        for &id in &below[wanted] {
            missing[count] = id;
            count += usize::from(!nodes.has_result(id, tag));
        }
        // Neighbours want the same squares. A repeat that slips through only costs time.
        let mut distinct = 0;
        for next in 0..count {
            let id = missing[next];
            missing[distinct] = id;
            let listed = &mut self.listed[id.slot() % FILTER];
            let earlier = usize::from(*listed).min(distinct);
            let is_new = (earlier == distinct) | (missing[earlier] != id);
            *listed = std::hint::select_unpredictable(is_new, distinct, earlier) as u16;
            distinct += usize::from(is_new);
        }
        self.stack.truncate(start + distinct);
        (start..start + distinct, count)
    }
}

/// How much work squares have turned out to be, which varies a thousandfold between patterns.
pub(super) struct Effort {
    /// The results computed so far.
    pub results: usize,
    /// By level, how many results one square took in the last batch.
    per_square: [u16; 64],
}

impl Effort {
    /// Counts a finished batch that began when the count was `before`.
    #[inline(always)]
    pub fn record(&mut self, level: u32, count: usize, before: usize) {
        self.results += count;
        self.per_square[level as usize % 64] = ((self.results - before) / count)
            .try_into()
            .unwrap_or(u16::MAX);
    }

    /// The results that `count` squares of `level` will probably take.
    #[inline(always)]
    pub fn expect(&self, level: u32, count: usize) -> usize {
        count * usize::from(self.per_square[level as usize % 64])
    }
}
