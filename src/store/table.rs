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
use super::index::{BUCKET, Index, Place, Probe, most_slots};
use super::key::{Id, Key, random_seed};
use super::team::Team;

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
    buckets: Buffer<[AtomicU32; BUCKET]>,
    seed: K::Seed,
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
            buckets: Buffer::new(),
            seed: random_seed::<K>(),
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
        BUCKET * self.buckets.len()
    }

    pub fn bytes(&self) -> usize {
        self.capacity() * Self::SLOT_BYTES + self.index_len() * size_of::<u32>()
    }

    #[inline(always)]
    pub fn slot(&self, id: Id) -> &Slot<K> {
        &self.slots[id.slot()]
    }

    #[inline(always)]
    pub fn slots(&self) -> &[Slot<K>] {
        &self.slots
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
        let id = cursor.intern_one(key);
        *self.claimed.0.get_mut() = cursor.free.start;
        id
    }

    pub fn cursor(&self) -> Cursor<'_, K> {
        Cursor {
            table: self,
            free: 0..0,
            shared: true,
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

    /// Changes the number of slots, which stays at least `len` and within what the index serves.
    pub fn set_capacity(&mut self, capacity: usize) -> Result<(), Refused> {
        *self.claimed.0.get_mut() = self.len().max(1);
        debug_assert!(self.len() <= capacity && capacity <= most_slots(self.index_len()));
        self.slots.resize(capacity)
    }

    /// Builds the index anew with `len` entries, or at its old size if that is refused.
    pub fn reindex(&mut self, len: usize, team: Option<&Team>) -> Result<(), Refused> {
        let outcome = self.buckets.resize(len.div_ceil(BUCKET));
        let page = Buffer::<[AtomicU32; BUCKET]>::PER_PAGE;
        let team = team.filter(|_| self.buckets.len() > page);
        // Clearing also brings new pages in, which threads that wrote at random would race for.
        Team::share(team, self.buckets.chunks_mut(page), |buckets| {
            buckets.fill_with(Default::default)
        });
        let parts = (1..self.len())
            .step_by(page)
            .map(|start| start..self.len().min(start + page));
        Team::share(team, parts, |slots| self.index_slots(slots, team.is_some()));
        outcome
    }

    /// Has the system supply the `page`th page of those after the slots in use, if there is one.
    pub fn fault_in(&self, page: usize) {
        let slot = self.len() + page * Buffer::<Slot<K>>::PER_PAGE;
        if slot < self.capacity() {
            self.slots.fault_in(slot);
        }
    }

    fn index_slots(&self, range: Range<usize>, shared: bool) {
        /// How many buckets are on their way from memory.
        const AHEAD: usize = 64;
        let (slots, index) = (&*self.slots, Index::new(&self.buckets));
        let mut probes = [Probe::default(); AHEAD];
        for slot in range.start..range.end + AHEAD {
            let earlier = slot.wrapping_sub(AHEAD);
            if range.contains(&earlier) && !slots[earlier].key().is_empty() {
                index.find_or_insert(
                    probes[slot % AHEAD],
                    shared,
                    |_| false,
                    || Some(earlier as u32),
                );
            }
            if slot < range.end {
                probes[slot % AHEAD] = index.probe(slots[slot].key().hash(&self.seed));
            }
        }
    }
}

/// One thread's right to insert: a block of free slots that it has claimed.
pub(crate) struct Cursor<'a, K: Key> {
    table: &'a Table<K>,
    free: Range<usize>,
    /// Whether other cursors may be inserting at this moment. If not, plain writes will do.
    pub shared: bool,
}

/// Space for [`Cursor::intern_all`] to work in.
#[derive(Default)]
pub(crate) struct Scratch {
    probes: Vec<Probe>,
    unsure: Vec<u32>,
}

impl<K: Key> Cursor<'_, K> {
    /// Finds or adds many keys, and writes their ids to `ids`.
    ///
    /// Each pass starts the memory reads that the next one needs, so that they overlap. Only the
    /// last pass branches on the data, and it sees little but the keys that are new.
    #[inline(never)]
    pub fn intern_all(
        &mut self,
        keys: &[K],
        ids: &mut [Id],
        scratch: &mut Scratch,
    ) -> Result<(), Full> {
        let (slots, index) = (&*self.table.slots, Index::new(&self.table.buckets));
        let (count, seed) = (keys.len(), self.table.seed);
        if scratch.probes.len() < count {
            scratch
                .probes
                .resize(count.next_multiple_of(64), Probe::default());
            scratch.unsure.resize(count.next_multiple_of(64), 0);
        }
        let (probes, unsure, ids) = (
            &mut scratch.probes[..count],
            &mut scratch.unsure[..count],
            &mut ids[..count],
        );
        for at in 0..count {
            probes[at] = index.probe(keys[at].hash(&seed));
        }
        for at in 0..count {
            let slot = index.guess(probes[at]);
            prefetch(slots, slot as usize);
            ids[at] = Id(slot);
        }
        let mut doubts = 0;
        for at in 0..count {
            let slot = ids[at].0;
            ids[at] = K::id(slot);
            unsure[doubts] = at as u32;
            doubts += usize::from(!slots[slot as usize].key().equals(&keys[at]));
        }
        for &at in &unsure[..doubts] {
            let at = at as usize;
            ids[at] = self.intern(&index, &keys[at], probes[at])?;
        }
        Ok(())
    }

    /// Finds or adds one key.
    #[inline]
    pub fn intern_one(&mut self, key: &K) -> Result<Id, Full> {
        let index = Index::new(&self.table.buckets);
        self.intern(&index, key, index.probe(key.hash(&self.table.seed)))
    }

    #[inline(always)]
    fn intern(&mut self, index: &Index<'_, AtomicU32>, key: &K, probe: Probe) -> Result<Id, Full> {
        if key.is_empty() {
            return Ok(Id::EMPTY);
        }
        let slots = &*self.table.slots;
        let holds_key = |slot: u32| slots[slot as usize].key().equals(key);
        match index
            .find_or_insert(probe, self.shared, holds_key, || self.stage(key))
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
        if self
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
