//! What one thread works with, and the moves that RESULT is made of.

use std::ops::Range;

use super::list::List;
use super::misses::Misses;
use super::question::Topic;
use super::slice::{Slice, WORK_PER_CHECK};
use crate::leaf::{Leaf, Square};
use crate::store::{Access, Full, Id, Quad, Scratch, Tag};
use crate::sys::touch;

/// The size of the filter that keeps a square from being listed twice.
const FILTER: usize = 2048;

/// Up to this many look-ups leave the memory system idle enough to fetch on speculation.
const FEW_KEYS: usize = 32;

pub(super) struct Worker<'a> {
    pub slice: &'a Slice<'a>,
    pub access: Access<'a>,
    pub space: &'a mut Workspace,
    /// The leaves that are being worked on, in fours.
    pub squares: Vec<Square<'a>>,
}

/// A worker's lists. They last for one slice, and hold only ids that came from its store.
pub(super) struct Workspace {
    /// The squares that the calls in progress work on. A halt leaves them here, so that a
    /// collection can keep them and their results.
    pub stack: List<Id>,
    /// The quarters of squares whose ids are wanted next.
    pub keys: List<Quad>,
    /// Leaves whose ids are wanted next.
    pub cells: List<Leaf>,
    /// The leaves that stand for offsets while a tree is cut for a lattice.
    pub offsets: Vec<Id>,
    scratch: Scratch,
    /// Where in the list of missing squares an id with these low bits was last put.
    listed: Box<[u16; FILTER]>,
    pub effort: Effort,
    /// The number of results at which the clock is next read.
    pub next_check: usize,
}

impl Workspace {
    pub fn new() -> Self {
        Self {
            stack: List::default(),
            keys: List::default(),
            cells: List::default(),
            offsets: Vec::new(),
            scratch: Scratch::default(),
            listed: bytemuck::zeroed_box(),
            effort: Effort {
                results: 0,
                misses: Misses::default(),
                per_square: [[u16::MAX; 64]; Topic::COUNT],
            },
            next_check: WORK_PER_CHECK,
        }
    }
}

impl<'a> Worker<'a> {
    pub fn new(slice: &'a Slice<'a>, access: Access<'a>, space: &'a mut Workspace) -> Self {
        Self {
            slice,
            access,
            space,
            squares: Vec::new(),
        }
    }

    /// Pushes the children of `squares`, and starts to fetch them.
    #[inline(always)]
    pub fn push_children(&mut self, squares: Range<usize>) -> Range<usize> {
        let (nodes, stack) = (self.access.nodes(), &mut self.space.stack);
        let pushed = stack.grow(4 * squares.len());
        let (below, quarters) = stack.split_at_mut(pushed.start);
        for (&square, children) in below[squares].iter().zip(quarters.as_chunks_mut().0) {
            *children = nodes.children(square);
            children.iter().for_each(|&child| nodes.prefetch(child));
        }
        pushed
    }

    /// Pushes the child at `place` of each of the nodes, and starts to fetch it.
    #[inline(always)]
    pub fn push_child(&mut self, asked: Range<usize>, place: usize) -> Range<usize> {
        let nodes = self.access.nodes();
        self.space.stack.map(asked, |node| {
            let child = nodes.children(node)[place];
            nodes.prefetch(child);
            child
        })
    }

    /// Makes the children of each of `squares` a key.
    #[inline(always)]
    pub fn key_children(&mut self, squares: Range<usize>) {
        let (nodes, Workspace { stack, keys, .. }) = (self.access.nodes(), &mut *self.space);
        for (key, &square) in keys.fill(squares.len()).iter_mut().zip(&stack[squares]) {
            *key = nodes.children(square);
        }
    }

    /// Makes each four of `quarters` a key.
    #[inline(always)]
    pub fn key_fours(&mut self, quarters: Range<usize>) {
        let Workspace { stack, keys, .. } = &mut *self.space;
        (keys.fill(quarters.len() / 4).as_flattened_mut()).copy_from_slice(&stack[quarters]);
    }

    /// Starts to fetch the nodes in the keys.
    #[inline(always)]
    pub fn prefetch_keys(&self) {
        let nodes = self.access.nodes();
        (self.space.keys.as_flattened().iter()).for_each(|&id| nodes.prefetch(id));
    }

    /// Notes that the keys make squares of `level` whose results will be wanted.
    #[inline(always)]
    pub fn expect_keys(&self, level: u32) {
        if level > self.slice.step.geometry.base_level && self.space.keys.len() <= FEW_KEYS {
            self.prefetch_keys();
        }
    }

    /// Pushes the id of the node that each key makes.
    #[inline(always)]
    pub fn intern_keys(&mut self) -> Result<Range<usize>, Full> {
        let Workspace {
            stack,
            keys,
            scratch,
            ..
        } = &mut *self.space;
        push_ids(stack, keys.len(), |ids| {
            self.access.intern_nodes(keys, ids, scratch)
        })
    }

    /// Pushes the id of each of the cells.
    #[inline(always)]
    pub fn intern_cells(&mut self) -> Result<Range<usize>, Full> {
        let Workspace {
            stack,
            cells,
            scratch,
            ..
        } = &mut *self.space;
        push_ids(stack, cells.len(), |ids| {
            self.access.intern_leaves(cells, ids, scratch)
        })
    }

    /// Pushes those of `wanted` that lack a result with `tag`, nearly always once each, and also
    /// tells how many there were with repeats.
    #[inline(never)]
    pub fn push_missing(&mut self, wanted: Range<usize>, tag: Tag) -> (Range<usize>, usize) {
        let (nodes, Workspace { stack, listed, .. }) = (self.access.nodes(), &mut *self.space);
        let start = stack.grow(wanted.len()).start;
        let (below, missing) = stack.split_at_mut(start);
        touch(&below[wanted.clone()], |&id| nodes.result(id).0);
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
            let listed = &mut listed[id.slot() % FILTER];
            let earlier = usize::from(*listed).min(distinct);
            let is_new = (earlier == distinct) | (missing[earlier] != id);
            *listed = std::hint::select_unpredictable(is_new, distinct, earlier) as u16;
            distinct += usize::from(is_new);
        }
        stack.truncate(start + distinct);
        (start..start + distinct, count)
    }
}

/// Pushes the `count` ids that `write` gives, or none.
#[inline(always)]
fn push_ids(
    stack: &mut List<Id>,
    count: usize,
    write: impl FnOnce(&mut [Id]) -> Result<(), Full>,
) -> Result<Range<usize>, Full> {
    let pushed = stack.grow(count);
    write(&mut stack[pushed.clone()]).inspect_err(|Full| stack.truncate(pushed.start))?;
    Ok(pushed)
}

/// How much work squares have turned out to be, which varies widely between patterns.
pub(super) struct Effort {
    /// The work so far, in results. It is an estimate: it includes guesses at other threads' work.
    pub results: usize,
    /// Exactly how many RESULTs this worker has computed.
    pub misses: Misses,
    /// By topic and level, how many results one square took in the last batch.
    per_square: [[u16; 64]; Topic::COUNT],
}

impl Effort {
    /// Counts a finished batch that began when the count was `before`.
    #[inline(always)]
    pub fn record(&mut self, topic: Topic, level: u32, count: usize, before: usize) {
        self.results += count;
        match topic {
            Topic::Result | Topic::LayeredResult => self.misses.all += count,
            Topic::Retiling => self.misses.retiled += count,
            _ => {}
        }
        self.per_square[topic as usize][level as usize % 64] = ((self.results - before) / count)
            .try_into()
            .unwrap_or(u16::MAX);
    }

    /// The results that `count` squares of `level` will probably take.
    #[inline(always)]
    pub fn expect(&self, topic: Topic, level: u32, count: usize) -> usize {
        count * usize::from(self.per_square[topic as usize][level as usize % 64])
    }
}
