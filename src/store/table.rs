//! A hash-consing table: an arena of slots in order of creation, and an index over it.
//!
//! Threads insert through a shared reference, each with its own [`Cursor`]. Growing and
//! compacting need an exclusive one.
#![allow(unsafe_code)]

use std::cell::UnsafeCell;
use std::ops::Range;
use std::sync::atomic::{AtomicU32, AtomicUsize, Ordering::Relaxed};

use bytemuck::Zeroable;

use super::buffer::{Buffer, Refused, prefetch};
use super::index::{Index, Place};
use super::key::{Id, Key};

/// A key and what is remembered about it.
#[repr(C)]
pub(super) struct Slot<K: Key> {
    /// Written only by the cursor that claimed the slot, and only before the index shows it.
    key: UnsafeCell<K>,
    pub memo: K::Memo,
}

// SAFETY: both fields are valid when zeroed.
unsafe impl<K: Key> Zeroable for Slot<K> {}
// SAFETY: other threads learn of a slot through the index, which orders their reads after the
// last write to its key.
unsafe impl<K: Key> Sync for Slot<K> {}

impl<K: Key> Slot<K> {
    #[inline(always)]
    pub fn key(&self) -> &K {
        // SAFETY: ids name published slots, whose keys change only under `&mut Table`.
        unsafe { &*self.key.get() }
    }

    pub fn parts_mut(&mut self) -> (&mut K, &mut K::Memo) {
        (self.key.get_mut(), &mut self.memo)
    }
}

/// The table has no free slot.
#[derive(Debug)]
pub(crate) struct Full;

pub(super) struct Table<K: Key> {
    /// Slot 0 is the empty square. Any other zeroed slot is a hole left by a cursor.
    slots: Buffer<Slot<K>>,
    entries: Buffer<AtomicU32>,
    /// The slots before this are used, or claimed by a cursor. It may overshoot the capacity.
    claimed: Isolated<AtomicUsize>,
}

/// Keeps a value that threads write off the cache lines that they read.
#[repr(align(128))]
struct Isolated<T>(T);

impl<K: Key> Table<K> {
    pub const SLOT_BYTES: usize = size_of::<Slot<K>>();

    /// A table that has to be resized before use.
    pub fn new() -> Self {
        Self {
            slots: Buffer::new(),
            entries: Buffer::new(),
            claimed: Isolated(AtomicUsize::new(1)),
        }
    }

    pub fn len(&self) -> usize {
        self.claimed.0.load(Relaxed).min(self.capacity())
    }

    pub fn capacity(&self) -> usize {
        self.slots.len()
    }

    pub fn index_len(&self) -> usize {
        self.entries.len()
    }

    pub fn bytes(&self) -> usize {
        self.capacity() * Self::SLOT_BYTES + self.index_len() * size_of::<u32>()
    }

    #[inline(always)]
    pub fn slot(&self, id: Id) -> &Slot<K> {
        &self.slots[id.slot()]
    }

    #[inline(always)]
    pub fn prefetch(&self, id: Id) {
        prefetch(&self.slots, id.slot());
    }

    /// Finds or adds `key`.
    #[inline]
    pub fn intern(&mut self, key: &K) -> Result<Id, Full> {
        let next = self.len();
        let mut cursor = std::mem::ManuallyDrop::new(Cursor {
            table: self,
            free: next..self.capacity(),
            shared: false,
        });
        let id = cursor.intern(key, key.hash());
        *self.claimed.0.get_mut() = cursor.free.start;
        id
    }

    /// `shared` tells whether other cursors may be at work at the same time.
    pub fn cursor(&self, shared: bool) -> Cursor<'_, K> {
        Cursor {
            table: self,
            free: 0..0,
            shared,
        }
    }

    /// Moves the slots to be kept to the front, in order. [`Self::reindex`] must follow.
    pub fn compact(
        &mut self,
        kept: impl Iterator<Item = usize>,
        mut update: impl FnMut(&mut Slot<K>),
    ) {
        let mut len = 0;
        for from in kept {
            let (key, memo) = self.slots[from].parts_mut();
            let mut slot = Slot {
                key: UnsafeCell::new(*key),
                memo: std::mem::take(memo),
            };
            update(&mut slot);
            self.slots[len] = slot;
            len += 1;
        }
        *self.claimed.0.get_mut() = len;
    }

    /// Changes the number of slots, which stays at least `len` and below that of index entries.
    pub fn set_capacity(&mut self, capacity: usize) -> Result<(), Refused> {
        *self.claimed.0.get_mut() = self.len().max(1);
        debug_assert!(self.len() <= capacity && capacity < self.index_len());
        self.slots.resize(capacity)
    }

    /// Builds the index anew with `len` entries, or at its old size if that is refused.
    pub fn reindex(&mut self, len: usize) -> Result<(), Refused> {
        let stale = len.min(self.index_len());
        let outcome = self.entries.resize(len);
        let stale = if outcome.is_ok() {
            stale
        } else {
            self.index_len()
        };
        self.entries[..stale].fill_with(|| AtomicU32::new(0));
        if self.len() > 1 {
            self.index_slots(1..self.len(), false);
        }
        outcome
    }

    fn index_slots(&self, slots: Range<usize>, shared: bool) {
        const AHEAD: usize = 32;
        let index = Index::new(&self.entries);
        let mut hashes = [0; AHEAD];
        for slot in slots.start..slots.end + AHEAD {
            let earlier = slot.wrapping_sub(AHEAD);
            if slots.contains(&earlier) && !self.slots[earlier].key().is_empty() {
                index.find_or_insert(
                    hashes[slot % AHEAD],
                    shared,
                    |_| false,
                    || Some(earlier as u32),
                );
            }
            if slot < slots.end {
                hashes[slot % AHEAD] = self.slots[slot].key().hash();
                index.prefetch(hashes[slot % AHEAD]);
            }
        }
    }
}

/// One thread's right to insert: a block of free slots that it has claimed.
pub(crate) struct Cursor<'a, K: Key> {
    table: &'a Table<K>,
    free: Range<usize>,
    shared: bool,
}

/// Space for [`Cursor::intern_all`] to work in.
#[derive(Default)]
pub(crate) struct Scratch {
    hashes: Vec<u64>,
    unsure: Vec<u32>,
}

impl<K: Key> Cursor<'_, K> {
    /// Finds or adds many keys, and pushes their ids.
    ///
    /// Each pass starts the memory reads that the next one needs, so that they overlap. Only the
    /// last pass branches on the data, and it sees little but the keys that are new.
    #[inline]
    pub fn intern_all(
        &mut self,
        keys: &[K],
        ids: &mut Vec<Id>,
        scratch: &mut Scratch,
    ) -> Result<(), Full> {
        let (slots, index) = (&*self.table.slots, Index::new(&self.table.entries));
        if scratch.hashes.len() < keys.len() {
            scratch.hashes.resize(keys.len().next_multiple_of(64), 0);
            scratch.unsure.resize(keys.len().next_multiple_of(64), 0);
        }
        let (hashes, unsure) = (
            &mut scratch.hashes[..keys.len()],
            &mut scratch.unsure[..keys.len()],
        );
        for (key, hash) in keys.iter().zip(&mut *hashes) {
            *hash = key.hash();
            index.prefetch(*hash);
        }
        let start = ids.len();
        ids.extend(hashes.iter().map(|&hash| {
            let slot = index.guess(hash);
            prefetch(slots, slot as usize);
            K::id(slot)
        }));
        let ids = &mut ids[start..];
        let mut count = 0;
        for (position, (key, id)) in keys.iter().zip(&*ids).enumerate() {
            unsure[count] = position as u32;
            count += usize::from(!slots[id.slot()].key().equals(key));
        }
        for &position in &unsure[..count] {
            let position = position as usize;
            ids[position] = self.intern(&keys[position], hashes[position])?;
        }
        Ok(())
    }

    /// Finds or adds one key.
    pub fn intern_one(&mut self, key: &K) -> Result<Id, Full> {
        self.intern(key, key.hash())
    }

    #[inline(always)]
    fn intern(&mut self, key: &K, hash: u64) -> Result<Id, Full> {
        if key.is_empty() {
            return Ok(Id::EMPTY);
        }
        let (slots, index) = (&*self.table.slots, Index::new(&self.table.entries));
        let holds_key = |slot: u32| slots[slot as usize].key().equals(key);
        match index
            .find_or_insert(hash, self.shared, holds_key, || self.stage(key))
            .ok_or(Full)?
        {
            Place::Found(slot) => Ok(K::id(slot)),
            Place::Inserted(slot) => {
                self.free.start += 1;
                Ok(K::id(slot))
            }
        }
    }

    /// Writes `key` to the first free slot.
    #[inline(always)]
    fn stage(&mut self, key: &K) -> Option<u32> {
        if self.free.is_empty() {
            self.claim()?;
        }
        self.overwrite(self.free.start, key);
        Some(self.free.start as u32)
    }

    #[inline(always)]
    fn overwrite(&self, slot: usize, key: &K) {
        debug_assert!(self.free.contains(&slot));
        let slot = &self.table.slots[slot];
        // SAFETY: the slot is in this cursor's block and unpublished, so nothing else refers to it.
        unsafe { slot.key.get().write(*key) };
        K::forget(&slot.memo);
    }

    #[cold]
    fn claim(&mut self) -> Option<()> {
        let capacity = self.table.capacity();
        let block = (capacity / 1024).clamp(8, 512);
        let start = self.table.claimed.0.fetch_add(block, Relaxed);
        self.free = start.min(capacity)..(start + block).min(capacity);
        (!self.free.is_empty()).then_some(())
    }
}

impl<K: Key> Drop for Cursor<'_, K> {
    /// Gives the rest of the block back, or leaves it as holes.
    fn drop(&mut self) {
        let Range { start, end } = self.free;
        if self.shared
            || self
                .table
                .claimed
                .0
                .compare_exchange(end, start, Relaxed, Relaxed)
                .is_err()
        {
            (start..end).for_each(|slot| self.overwrite(slot, &K::zeroed()));
        }
    }
}
