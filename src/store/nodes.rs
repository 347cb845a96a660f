//! Reading nodes, and reading and writing their results.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use super::buffer::prefetch;
use super::table::Slot;
use super::{Id, Quad};

/// Says what a remembered result is the result of: which rule, and how many generations.
///
/// Never 0. A node remembers one result, so changing the rule or the step sweeps nothing.
pub(crate) type Tag = u32;

/// The memo of a claimed node: a tag that no step has, and no result.
const CLAIMED: u64 = (Tag::MAX as u64) << 32;

/// A view of a store's nodes that is small enough to stay in registers through a loop.
#[derive(Clone, Copy)]
pub(crate) struct Nodes<'a>(pub(super) &'a [Slot<Quad>]);

impl Nodes<'_> {
    #[inline(always)]
    pub fn prefetch(self, node: Id) {
        prefetch(self.0, node.0 as usize);
    }

    #[inline(always)]
    pub fn children(self, node: Id) -> Quad {
        *self.0[node.0 as usize].key()
    }

    /// Whether the node remembers a result with this tag. The empty square always does.
    #[inline(always)]
    pub fn has_result(self, node: Id, tag: Tag) -> bool {
        ((self.0[node.0 as usize].memo.load(Acquire) >> 32) as Tag == tag) | node.is_empty()
    }

    /// The result that the node remembers, whatever its tag, or the empty square.
    #[inline(always)]
    pub fn result(self, node: Id) -> Id {
        Id(self.0[node.0 as usize].memo.load(Acquire) as u32)
    }

    /// Marks a node as being worked on, unless it is marked already or has its result with `tag`.
    ///
    /// The mark is a hint that binds nobody, so one that a halt leaves behind does no harm.
    #[inline(always)]
    pub fn claim(self, node: Id, tag: Tag) -> bool {
        let memo = &self.0[node.0 as usize].memo;
        let seen = memo.load(Relaxed);
        seen != CLAIMED
            && (seen >> 32) as Tag != tag
            && memo
                .compare_exchange(seen, CLAIMED, Relaxed, Relaxed)
                .is_ok()
    }

    #[inline(always)]
    pub fn set_result(self, node: Id, tag: Tag, result: Id) {
        self.0[node.0 as usize]
            .memo
            .store(u64::from(tag) << 32 | u64::from(result.0), Release);
    }
}
