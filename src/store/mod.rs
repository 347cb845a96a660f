//! The hash-consed store: each distinct square of cells exists once, and is known by its id.
//!
//! A square of level 5 is a [`Leaf`]. A larger one is a node: the ids of its four quarters, and
//! one remembered result. Since equal squares share an id, comparing them is comparing ids, and a
//! result computed in one place serves everywhere and at every time that the square occurs.

mod available;
mod budget;
mod buffer;
mod collect;
mod headroom;
mod index;
mod key;
mod nodes;
mod room;
mod roots;
mod table;
mod team;

use std::sync::Arc;

use budget::Budget;
pub(crate) use budget::{Allowance, Map, Set};
use headroom::can_spare;
pub(crate) use key::{Id, Quad};
pub(crate) use nodes::{Nodes, Tag};
pub(crate) use room::Room;
pub(crate) use roots::Root;
use roots::Roots;
use table::Table;
pub(crate) use table::{Cursor, Full, Scratch};
pub(crate) use team::Team;

use crate::error::{ErrorKind, Result};
use crate::leaf::{Leaf, Square};

/// About as many huge pages as one thread fills in a slice of a step.
const PAGES_AHEAD: usize = 4;

pub(crate) struct Store {
    nodes: Table<Quad>,
    leaves: Table<Leaf>,
    roots: Roots,
    budget: Arc<Budget>,
    /// The most slots that a table can have.
    max_slots: usize,
    /// What survived the last collection.
    live_bytes: usize,
    /// What was in use shortly after it.
    warm_bytes: usize,
}

impl Store {
    /// A store that takes at most `limit` bytes, by default half of what the machine has.
    ///
    /// Its first use must be through [`Self::attempt`].
    pub fn new(limit: Option<usize>) -> Self {
        Self {
            nodes: Table::new(),
            leaves: Table::new(),
            roots: Roots::default(),
            budget: Budget::new(limit),
            max_slots: room::MAX_SLOTS,
            live_bytes: 0,
            warm_bytes: 0,
        }
    }

    /// Runs `work`, and if that runs out of memory, once more after a collection.
    ///
    /// Collections come only before `work`, so ids are valid throughout one run of it.
    pub fn attempt<T>(&mut self, mut work: impl FnMut(&mut Self) -> Result<T>) -> Result<T> {
        if self.leaves.capacity() == 0 {
            self.grow(None)?;
        }
        self.tidy()?;
        match work(self) {
            Err(error) if error.kind() == ErrorKind::OutOfMemory => {
                self.shrink().and_then(|()| work(self))
            }
            outcome => outcome,
        }
    }

    /// Makes the ids run out early, as no test could afford to do for real.
    #[cfg(test)]
    pub fn restrict_ids(&mut self, count: usize) {
        self.max_slots = count;
    }

    #[inline(always)]
    pub fn leaf(&self, id: Id) -> &Leaf {
        debug_assert!(!id.is_node());
        self.leaves.slot(id).key()
    }

    /// The cells of four leaves.
    #[inline(always)]
    pub fn square(&self, [nw, ne, sw, se]: Quad) -> Square<'_> {
        [self.leaf(nw), self.leaf(ne), self.leaf(sw), self.leaf(se)]
    }

    #[inline(always)]
    pub fn children(&self, id: Id) -> Quad {
        self.nodes().children(id)
    }

    /// The four quarters of the middle of four nodes.
    #[inline(always)]
    pub fn middle(&self, [nw, ne, sw, se]: Quad) -> Quad {
        [
            self.children(nw)[3],
            self.children(ne)[2],
            self.children(sw)[1],
            self.children(se)[0],
        ]
    }

    /// The id of a leaf with these cells. This may grow the store, but never collects.
    #[inline]
    pub fn make_leaf(&mut self, leaf: &Leaf) -> Result<Id> {
        loop {
            match self.leaves.intern(leaf) {
                Ok(id) => return Ok(id),
                Err(Full) => self.grow(None)?,
            }
        }
    }

    /// The id of the node with these quarters. This may grow the store, but never collects.
    #[inline]
    pub fn join(&mut self, children: Quad) -> Result<Id> {
        loop {
            match self.nodes.intern(&children) {
                Ok(id) => return Ok(id),
                Err(Full) => self.grow(None)?,
            }
        }
    }

    /// The means to add nodes and leaves through a shared reference, from one thread.
    pub fn cursors(&self) -> (Cursor<'_, Quad>, Cursor<'_, Leaf>) {
        (self.nodes.cursor(), self.leaves.cursor())
    }

    #[inline(always)]
    pub fn nodes(&self) -> Nodes<'_> {
        Nodes(self.nodes.slots())
    }

    #[inline(always)]
    pub fn prefetch_leaf(&self, id: Id) {
        self.leaves.prefetch(id);
    }

    /// Starts to fetch the quarters of a node, and gives them.
    #[inline]
    pub fn fetch_children(&self, id: Id) -> Quad {
        let children = self.children(id);
        for child in children {
            if child.is_node() {
                self.nodes.prefetch(child)
            } else {
                self.leaves.prefetch(child)
            }
        }
        children
    }

    /// Has the system supply the next few pages that new squares will go to, while `wanted`.
    pub fn fault_in(&self, wanted: impl Fn() -> bool) {
        for page in (1..=PAGES_AHEAD).take_while(|_| wanted()) {
            self.nodes.fault_in(page);
            self.leaves.fault_in(page);
        }
    }

    /// Forgets every result, so that tags can be given new meanings.
    pub fn forget_results(&mut self) {
        (1..self.nodes.len())
            .for_each(|slot| self.nodes().set_result(Id(slot as u32), 0, Id::EMPTY));
    }

    /// Protects squares from collection for as long as the root, or a clone of it, lives.
    pub fn root(&mut self, ids: &[Id]) -> Root {
        self.roots.add(ids)
    }

    /// A share of the memory limit for an operation's side tables.
    pub fn allowance(&self) -> Allowance {
        Allowance::new(&self.budget)
    }

    pub fn memory_limit(&self) -> usize {
        self.budget.limit()
    }

    /// The limit, unless it is the default and no work has yet been large enough to ask for it.
    pub fn known_limit(&self) -> Option<usize> {
        self.budget.limit.get().copied()
    }

    pub fn memory_used(&self) -> usize {
        self.nodes.bytes() + self.leaves.bytes()
    }
}
