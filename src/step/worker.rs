//! What one thread works with, and the moves that RESULT is made of.

use std::ops::{Deref, DerefMut, Range};

use bytemuck::Zeroable;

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
    /// Results computed since the clock was last read.
    pub work: usize,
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
            work: 0,
        }
    }

    /// Says whether other workers may be at work from now on, and tells whether they were.
    pub fn set_shared(&mut self, shared: bool) -> bool {
        self.leaves.shared = shared;
        std::mem::replace(&mut self.nodes.shared, shared)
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

/// A vector that lengthens without initialising: new items have whatever was there before.
pub(super) struct List<T> {
    items: Vec<T>,
    len: usize,
}

impl<T> Default for List<T> {
    fn default() -> Self {
        Self {
            items: Vec::new(),
            len: 0,
        }
    }
}

impl<T: Zeroable> List<T> {
    /// Adds `count` items for the caller to write, and tells where they are.
    #[inline(always)]
    pub fn grow(&mut self, count: usize) -> Range<usize> {
        let added = self.len..self.len + count;
        self.len = added.end;
        if self.len > self.items.len() {
            self.allocate();
        }
        added
    }

    #[cold]
    fn allocate(&mut self) {
        self.items
            .resize_with((2 * self.len).max(512 / size_of::<T>()), T::zeroed);
    }

    /// Replaces all the items with `count` for the caller to write.
    #[inline(always)]
    pub fn fill(&mut self, count: usize) -> &mut [T] {
        self.len = 0;
        self.grow(count);
        self
    }

    #[inline(always)]
    pub fn truncate(&mut self, len: usize) {
        self.len = len;
    }

    pub fn extend(&mut self, items: &[T]) -> Range<usize>
    where
        T: Copy,
    {
        let added = self.grow(items.len());
        self[added.clone()].copy_from_slice(items);
        added
    }
}

impl<T> Deref for List<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.items[..self.len]
    }
}

impl<T> DerefMut for List<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items[..self.len]
    }
}
