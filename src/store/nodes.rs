//! Reading nodes, and reading and writing their results.

use super::slot::NodeSlot;
use super::{Id, Quad, Tag};
use crate::sys::prefetch;

/// A view of a store's nodes that is small enough to stay in registers through a loop.
#[derive(Clone, Copy)]
pub(crate) struct Nodes<'a>(pub(super) &'a [NodeSlot]);

impl Nodes<'_> {
    #[inline(always)]
    pub fn prefetch(self, node: Id) {
        prefetch(self.0, node.0 as usize);
    }

    #[inline(always)]
    pub fn children(self, node: Id) -> Quad {
        self.0[node.0 as usize].children()
    }

    /// The four quarters of the middle of four nodes.
    #[inline(always)]
    pub fn middle(self, [nw, ne, sw, se]: Quad) -> Quad {
        [
            self.children(nw)[3],
            self.children(ne)[2],
            self.children(sw)[1],
            self.children(se)[0],
        ]
    }

    /// Whether the node remembers a result with this tag. The empty square always does.
    #[inline(always)]
    pub fn has_result(self, node: Id, tag: Tag) -> bool {
        self.0[node.0 as usize].memo.has(tag) | node.is_empty()
    }

    /// The result that the node remembers, whatever its tag, or the empty square.
    #[inline(always)]
    pub fn result(self, node: Id) -> Id {
        self.0[node.0 as usize].memo.result()
    }

    /// See [`Memo::claim`](super::memo::Memo::claim).
    #[inline(always)]
    pub fn claim(self, node: Id, tag: Tag) -> bool {
        self.0[node.0 as usize].memo.claim(tag)
    }

    #[inline(always)]
    pub fn set_result(self, node: Id, tag: Tag, result: Id) {
        self.0[node.0 as usize].memo.set(tag, result);
    }
}
