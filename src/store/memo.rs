//! The one result that a node remembers.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use bytemuck::Zeroable;

use super::Id;
use super::sync::Atomic;

/// Says what a remembered result is the result of: which rule, and how many generations.
///
/// Never 0. A node remembers one result, so changing the rule or the step sweeps nothing.
pub(crate) type Tag = u32;

/// The memo of a claimed node: a tag that no step has, and no result.
const CLAIMED: u64 = (Tag::MAX as u64) << 32;

/// A result in the low half and its tag in the high half.
///
/// A thread that reads a result may go on to read that square, so results are released and
/// acquired.
#[derive(Default, Zeroable)]
#[repr(transparent)]
pub(super) struct Memo<A = AtomicU64>(A);

impl<A: Atomic<u64>> Memo<A> {
    #[inline(always)]
    pub fn has(&self, tag: Tag) -> bool {
        (self.0.load(Acquire) >> 32) as Tag == tag
    }

    /// The result, whatever its tag, or the empty square.
    #[inline(always)]
    pub fn result(&self) -> Id {
        Id(self.0.load(Acquire) as u32)
    }

    /// Marks the node as being worked on, unless it is marked already or has its result with `tag`.
    ///
    /// The mark is a hint that binds nobody, so one that a halt leaves behind does no harm.
    #[inline(always)]
    pub fn claim(&self, tag: Tag) -> bool {
        let seen = self.0.load(Relaxed);
        seen != CLAIMED && (seen >> 32) as Tag != tag && self.0.replace(seen, CLAIMED, Relaxed)
    }

    #[inline(always)]
    pub fn set(&self, tag: Tag, result: Id) {
        (self.0).store(u64::from(tag) << 32 | u64::from(result.0), Release);
    }

    #[inline(always)]
    pub fn forget(&self) {
        self.0.store(0, Relaxed);
    }
}

impl Memo {
    /// Follows a result that has moved, or forgets one that is gone.
    #[inline(always)]
    pub fn update(&mut self, moved: impl FnOnce(Id) -> Option<Id>) {
        let memo = self.0.get_mut();
        *memo = moved(Id(*memo as u32)).map_or(0, |id| *memo >> 32 << 32 | u64::from(id.0));
    }
}
