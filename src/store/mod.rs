//! The hash-consed store: each distinct square of cells exists once, and is known by its id.
//!
//! The smallest square is a [`Leaf`]. A larger one is a node: the ids of its four quarters, and
//! one remembered result. Since equal squares share an id, comparing them is comparing ids, and a
//! result computed in one place serves everywhere and at every time that the square occurs.

mod access;
mod allowance;
mod chores;
mod collect;
mod content;
mod cursor;
mod index;
mod interner;
mod key;
mod limit;
mod memo;
#[cfg(all(test, target_os = "linux", target_arch = "x86_64"))]
mod model;
mod nodes;
mod rework;
mod room;
mod roots;
#[cfg(target_feature = "simd128")]
mod simd128;
mod slot;
mod sync;
#[cfg(test)]
mod tests;

use std::hash::BuildHasherDefault;
use std::sync::Arc;

pub(crate) use access::Access;
pub(crate) use allowance::Allowance;
pub(crate) use cursor::{Full, Scratch};
use interner::Interner;
pub(crate) use key::{Id, Quad};
use limit::Limit;
pub(crate) use memo::Tag;
pub(crate) use nodes::Nodes;
pub(crate) use rework::Rework;
pub(crate) use room::Room;
use roots::Roots;
pub(crate) use roots::{Root, WeakRoot};
use slot::{LeafSlot, NodeSlot};

use crate::cancel::Cancel;
use crate::error::{ErrorKind, Result};
use crate::leaf::{Leaf, Square};
pub(crate) use crate::rule::Map;

pub(crate) type Set<K> = hashbrown::HashSet<K, BuildHasherDefault<ahash::AHasher>>;

/// Every id in it, as a child, a result or a root, names a slot that is in use.
pub(crate) struct Store {
    nodes: Interner<NodeSlot>,
    leaves: Interner<LeafSlot>,
    roots: Roots,
    limit: Arc<Limit>,
    /// The most slots that an interner can have.
    max_slots: usize,
    /// What survived the last collection.
    live_bytes: usize,
    /// What was in use shortly after it.
    warm_bytes: usize,
    /// That of the operation in hand.
    cancel: Option<Cancel>,
    hashes: content::ContentHashes,
    collection: Option<Box<collect::Collection>>,
    /// How the last collection for a step ended.
    pub room: Room,
    /// How many RESULTs have been computed, and how many collections made.
    pub results: u64,
    pub collections: u64,
}

impl Store {
    /// A store that takes at most `limit` bytes, by default half of what the machine has.
    ///
    /// Its first use must be through [`Self::attempt`].
    pub fn new(limit: Option<usize>) -> Self {
        Self {
            nodes: Interner::new(),
            leaves: Interner::new(),
            roots: Roots::default(),
            limit: Limit::new(limit),
            max_slots: room::MAX_SLOTS,
            live_bytes: 0,
            warm_bytes: 0,
            cancel: None,
            hashes: Default::default(),
            collection: None,
            room: Room::Collected,
            results: 0,
            collections: 0,
        }
    }

    /// Runs `work`, and if that runs out of memory, once more after a collection.
    ///
    /// No collection comes during `work`, so ids are valid throughout one run of it.
    pub fn attempt<T>(&mut self, mut work: impl FnMut(&mut Self) -> Result<T>) -> Result<T> {
        self.finish_chores();
        if self.leaves.capacity() == 0 {
            self.grow()?;
        }
        let outcome = match work(self) {
            Err(error) if error.kind() == ErrorKind::OutOfMemory => {
                self.shrink().and_then(|()| work(self))
            }
            outcome => outcome,
        };
        self.plan_tidying();
        outcome
    }

    /// Runs `work`, whose operations on trees then fail soon after `cancel` is thrown.
    pub fn watching<T>(&mut self, cancel: Option<&Cancel>, work: impl FnOnce(&mut Self) -> T) -> T {
        self.cancel = cancel.cloned();
        let outcome = work(self);
        self.cancel = None;
        outcome
    }

    /// Makes the ids run out early, as no test could afford to do for real.
    #[cfg(test)]
    pub fn restrict_ids(&mut self, count: usize) {
        self.max_slots = count;
    }

    #[inline(always)]
    pub fn leaf(&self, id: Id) -> &Leaf {
        debug_assert!(!id.is_node());
        self.leaves.leaf(id)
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
    pub fn middle(&self, quad: Quad) -> Quad {
        self.nodes().middle(quad)
    }

    /// The id of a leaf with these cells. This may grow the store, but never collects.
    #[inline]
    pub fn make_leaf(&mut self, leaf: &Leaf) -> Result<Id> {
        loop {
            match self.leaves.intern(leaf) {
                Ok(id) => return Ok(id),
                Err(Full) => self.grow()?,
            }
        }
    }

    /// The id of the node with these quarters. This may grow the store, but never collects.
    #[inline]
    pub fn join(&mut self, children: Quad) -> Result<Id> {
        self.check(&children);
        loop {
            match self.nodes.intern(&children) {
                Ok(id) => return Ok(id),
                Err(Full) => self.grow()?,
            }
        }
    }

    #[inline(always)]
    pub fn nodes(&self) -> Nodes<'_> {
        Nodes(self.nodes.slots())
    }

    /// The id that the next new node gets. Threads that share a step leave a few ids unused.
    pub fn node_count(&self) -> usize {
        self.nodes.len()
    }

    /// How many nodes and leaves there are. The first slot of each stands for empty space.
    pub fn squares(&self) -> [usize; 2] {
        [self.nodes.len(), self.leaves.len()].map(|slots| slots.saturating_sub(1))
    }

    /// Keeps out an id that was made up, or has outlived a collection. A step would trust it.
    #[inline(always)]
    fn check(&self, ids: &[Id]) {
        let [nodes, leaves] = [self.nodes.len() as u32, self.leaves.len() as u32];
        let is_known = |id: &Id| (id.0 < nodes) | (id.0 ^ Id::MARKER.0 < leaves);
        let all_known = ids.iter().fold(true, |all, id| all & is_known(id));
        assert!(all_known, "an id of no square");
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

    /// Forgets every result, so that tags can be given new meanings.
    pub fn forget_results(&mut self) {
        let nodes = &self.nodes.slots()[..self.nodes.len()];
        nodes.iter().for_each(|node| node.memo.forget());
    }

    /// Protects squares from collection for as long as the root, or a clone of it, lives.
    pub fn root(&mut self, ids: &[Id]) -> Root {
        self.check(ids);
        assert!(
            self.collection.is_none(),
            "a root that the marks have missed"
        );
        self.roots.add(ids)
    }

    /// A share of the memory limit for what an operation keeps beside the store.
    pub fn allowance(&self) -> Allowance {
        Allowance::new(&self.limit).watching(self.cancel.as_ref())
    }

    pub fn memory_limit(&self) -> usize {
        self.limit.get()
    }

    /// The limit, unless it is the default and no work has yet been large enough to ask for it.
    pub fn known_limit(&self) -> Option<usize> {
        self.limit.bytes.get().copied()
    }

    pub fn memory_used(&self) -> usize {
        self.nodes.bytes() + self.leaves.bytes()
    }
}
