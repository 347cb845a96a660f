//! The places that nodes and leaves are kept in.
//!
//! A slot is *published* once the index shows it. From then on its key changes only in a
//! collection, which has the store to itself.
#![allow(unsafe_code)]

use std::cell::UnsafeCell;
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};

use bytemuck::Zeroable;
use parking_lot::Mutex;

use super::Quad;
use super::cursor::Vacancies;
use super::key::Key;
use super::memo::Memo;
use super::sync::{Atomic, Lock};
use crate::leaf::Leaf;

/// A place for a key, which one thread writes through a shared reference and others then read.
pub(super) trait Slot: Sync {
    type Key: Key;
    /// An entry of the index over such slots.
    type Entry: Atomic<u32>;
    type Lock: Lock<Vacancies>;

    /// # Safety
    ///
    /// No [`fill`](Self::fill) of this slot may race with the call.
    unsafe fn read<R>(&self, look: impl FnOnce(&Self::Key) -> R) -> R;

    /// Writes a key, of which nothing is remembered yet.
    ///
    /// # Safety
    ///
    /// No other use of this slot may race with the call.
    unsafe fn fill(&self, key: &Self::Key);
}

/// A node. It is all atomics, which cost no more than plain words, so any id is safe to read.
#[derive(Zeroable)]
#[repr(C)]
pub(super) struct NodeSlot {
    children: [AtomicU64; 2],
    pub memo: Memo,
}

impl NodeSlot {
    #[inline(always)]
    pub fn children(&self) -> Quad {
        let [north, south] = &self.children;
        bytemuck::cast([north.load(Relaxed), south.load(Relaxed)])
    }

    #[inline(always)]
    pub fn set_children(&self, children: Quad) {
        let [north, south] = bytemuck::cast(children);
        self.children[0].store(north, Relaxed);
        self.children[1].store(south, Relaxed);
    }
}

impl Slot for NodeSlot {
    type Key = Quad;
    type Entry = AtomicU32;
    type Lock = Mutex<Vacancies>;

    #[inline(always)]
    unsafe fn read<R>(&self, look: impl FnOnce(&Quad) -> R) -> R {
        look(&self.children())
    }

    #[inline(always)]
    unsafe fn fill(&self, key: &Quad) {
        self.set_children(*key);
        self.memo.forget();
    }
}

/// A leaf. The kernel reads it with vector loads, so it cannot be atomics.
#[derive(Zeroable)]
#[repr(transparent)]
pub(super) struct LeafSlot(UnsafeCell<Leaf>);

// SAFETY: every access through a shared reference is an unsafe function that rules out a race.
unsafe impl Sync for LeafSlot {}

impl LeafSlot {
    /// # Safety
    ///
    /// No [`fill`](Slot::fill) of this slot may race with the call, or come while the leaf is
    /// borrowed.
    #[inline(always)]
    pub unsafe fn leaf(&self) -> &Leaf {
        // SAFETY: the caller rules out a write.
        unsafe { &*self.0.get() }
    }
}

impl Slot for LeafSlot {
    type Key = Leaf;
    type Entry = AtomicU32;
    type Lock = Mutex<Vacancies>;

    #[inline(always)]
    unsafe fn read<R>(&self, look: impl FnOnce(&Leaf) -> R) -> R {
        // SAFETY: the caller rules out a write for as long as `look` runs.
        look(unsafe { self.leaf() })
    }

    #[inline(always)]
    unsafe fn fill(&self, key: &Leaf) {
        // SAFETY: the caller rules out any other access.
        unsafe { self.0.get().write(*key) }
    }
}
