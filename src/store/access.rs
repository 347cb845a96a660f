//! A thread's way into a store that a step has opened.
#![allow(unsafe_code)]

use super::cursor::{Cursor, Full, Scratch};
use super::slot::{LeafSlot, NodeSlot};
use super::{Id, Nodes, Quad, Store};
use crate::leaf::Leaf;
use crate::sys::prefetch;

/// About as many huge pages as one thread fills in a slice of a step.
const PAGES_AHEAD: usize = 4;

/// The means to read and add squares, and to remember results. It can neither grow nor collect.
pub(crate) struct Access<'a> {
    nodes: Cursor<'a, NodeSlot>,
    leaves: Cursor<'a, LeafSlot>,
}

impl Store {
    pub fn open<R>(&mut self, work: impl FnOnce(Access<'_>) -> R) -> R {
        self.nodes.open(|nodes| {
            self.leaves.open(|leaves| {
                work(Access {
                    nodes: nodes.cursor(),
                    leaves: leaves.cursor(),
                })
            })
        })
    }
}

impl<'a> Access<'a> {
    /// Two accesses for two threads.
    pub fn split(&mut self) -> [Access<'_>; 2] {
        let ([nodes_0, nodes_1], [leaves_0, leaves_1]) = (self.nodes.split(), self.leaves.split());
        [(nodes_0, leaves_0), (nodes_1, leaves_1)].map(|(nodes, leaves)| Access { nodes, leaves })
    }

    /// Whether other threads may be at work.
    #[inline(always)]
    pub fn is_shared(&self) -> bool {
        self.nodes.is_shared()
    }

    #[inline(always)]
    pub fn nodes(&self) -> Nodes<'a> {
        Nodes(self.nodes.open().slots())
    }

    /// # Safety
    ///
    /// `id` must have been read from this store, or given by it, since it last collected. Another
    /// thread may be writing the slot of any other.
    #[inline(always)]
    pub unsafe fn leaf(&self, id: Id) -> &'a Leaf {
        debug_assert!(!id.is_node());
        // SAFETY: such an id names a published slot, and came to this thread in a way that orders
        // the read after the slot's last write.
        unsafe { self.leaves.open().slots()[id.slot()].leaf() }
    }

    #[inline(always)]
    pub fn prefetch_leaf(&self, id: Id) {
        prefetch(self.leaves.open().slots(), id.slot());
    }

    #[inline(always)]
    pub fn intern_nodes(
        &mut self,
        keys: &[Quad],
        ids: &mut [Id],
        scratch: &mut Scratch,
    ) -> Result<(), Full> {
        self.nodes.intern_all(keys, ids, scratch)
    }

    #[inline(always)]
    pub fn intern_leaves(
        &mut self,
        keys: &[Leaf],
        ids: &mut [Id],
        scratch: &mut Scratch,
    ) -> Result<(), Full> {
        self.leaves.intern_all(keys, ids, scratch)
    }

    /// A job for an idle thread: to have the system supply the next few pages that new squares will
    /// go to, while they are `wanted`.
    pub fn fault_in<F: Fn() -> bool + Send>(&self, wanted: F) -> impl Fn() + Send + use<'a, F> {
        let (nodes, leaves) = (self.nodes.open(), self.leaves.open());
        move || {
            for page in (1..=PAGES_AHEAD).take_while(|_| wanted()) {
                nodes.fault_in(page);
                leaves.fault_in(page);
            }
        }
    }
}
