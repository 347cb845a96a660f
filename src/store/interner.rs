//! Hash-consing: an arena of slots in order of creation, and an index over it.
//!
//! Every change needs an exclusive reference, [cursors](super::cursor) included. So a shared one
//! can read any slot.
#![allow(unsafe_code)]

use std::ops::Range;
use std::sync::atomic::AtomicU32;

use bytemuck::Zeroable;

use super::cursor::{Full, Open};
use super::index::{BUCKET, Index, Probe, most_slots};
use super::key::{Id, Key, random_seed};
use super::slot::{LeafSlot, Slot};
use crate::leaf::Leaf;
use crate::sys::{Buffer, Refused, Team, prefetch};

pub(super) struct Interner<S: Slot> {
    /// Slot 0 is the empty square. Any other zeroed slot is a hole left by a cursor.
    slots: Buffer<S>,
    buckets: Buffer<[AtomicU32; BUCKET]>,
    seed: <S::Key as Key>::Seed,
    /// The slots before this are in use.
    len: usize,
    /// Whether the index shows no slot from `len` on.
    is_indexed: bool,
}

impl<S: Slot<Entry = AtomicU32> + Zeroable> Interner<S> {
    /// An interner that has to be resized before use.
    pub fn new() -> Self {
        Self {
            slots: Buffer::new(),
            buckets: Buffer::new(),
            seed: random_seed::<S::Key>(),
            len: 0,
            is_indexed: true,
        }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn capacity(&self) -> usize {
        self.slots.len()
    }

    pub fn index_len(&self) -> usize {
        BUCKET * self.buckets.len()
    }

    pub fn bytes(&self) -> usize {
        self.capacity() * size_of::<S>() + self.index_len() * size_of::<u32>()
    }

    #[inline(always)]
    pub fn slots(&self) -> &[S] {
        &self.slots
    }

    #[inline(always)]
    pub fn prefetch(&self, id: Id) {
        prefetch(&self.slots, id.slot());
    }

    /// Finds or adds `key`.
    #[inline]
    pub fn intern(&mut self, key: &S::Key) -> Result<Id, Full> {
        self.open(|open| open.intern(key))
    }

    /// Lets `work` insert through cursors.
    #[inline(always)]
    pub fn open<R>(&mut self, work: impl FnOnce(&mut Open<'_, S>) -> R) -> R {
        assert!(self.is_indexed && self.len > 0);
        let (slots, pager) = (&self.slots, self.slots.pager());
        // SAFETY: the index and the length are checked above, `&mut self` keeps all others out, and
        // the value is dropped here.
        work(&mut unsafe { Open::new(slots, &self.buckets, &self.seed, &mut self.len, pager) })
    }

    /// Moves the slots to be kept, which include slot 0, to the front in order. [`Self::reindex`]
    /// must follow.
    pub fn compact(&mut self, kept: impl Iterator<Item = usize>, mut update: impl FnMut(&mut S)) {
        (self.len, self.is_indexed) = (0, false);
        let slots = &mut *self.slots;
        for from in kept {
            slots.swap(self.len, from);
            update(&mut slots[self.len]);
            self.len += 1;
        }
    }

    /// Changes the number of slots, which stays at least `len` and within what the index serves.
    pub fn set_capacity(&mut self, capacity: usize) -> Result<(), Refused> {
        assert!(self.len.max(1) <= capacity);
        debug_assert!(capacity <= most_slots(self.index_len()));
        self.slots.resize(capacity)?;
        self.len = self.len.max(1);
        Ok(())
    }

    /// Builds the index anew with `len` entries, or at its old size if that is refused.
    pub fn reindex(&mut self, len: usize, team: Option<&Team>) -> Result<(), Refused> {
        let outcome = self.buckets.resize(len.div_ceil(BUCKET));
        let page = Buffer::<[AtomicU32; BUCKET]>::PER_PAGE;
        let clear = bytemuck::fill_zeroes;
        if let Some(team) = team.filter(|_| self.buckets.len() > page) {
            // Clearing also brings new pages in, which threads that wrote at random would race for.
            team.share(self.buckets.chunks_mut(page), clear);
            let (len, starts) = (self.len, (1..self.len).step_by(page));
            team.share(starts, |start| {
                self.index_slots(start..len.min(start + page), true)
            });
        } else {
            clear(&mut self.buckets);
            self.index_slots(1..self.len, false);
        }
        self.is_indexed = true;
        outcome
    }

    fn index_slots(&self, range: Range<usize>, shared: bool) {
        /// How many buckets are on their way from memory.
        const AHEAD: usize = 64;
        let index = Index::new(&self.buckets);
        let mut probes = [Probe::default(); AHEAD];
        for slot in range.start..range.end + AHEAD {
            if slot % AHEAD == 0 {
                index.touch(&probes);
            }
            let earlier = slot.wrapping_sub(AHEAD);
            if range.contains(&earlier) && !self.read(earlier, Key::is_empty) {
                index.find_or_insert(
                    probes[slot % AHEAD],
                    shared,
                    |_| false,
                    || Some(earlier as u32),
                );
            }
            if slot < range.end {
                probes[slot % AHEAD] = index.probe(self.read(slot, |key| key.hash(&self.seed)));
            }
        }
    }

    #[inline(always)]
    fn read<R>(&self, slot: usize, look: impl FnOnce(&S::Key) -> R) -> R {
        // SAFETY: nothing fills a slot while the interner is shared.
        unsafe { self.slots[slot].read(look) }
    }
}

impl Interner<LeafSlot> {
    #[inline(always)]
    pub fn leaf(&self, id: Id) -> &Leaf {
        // SAFETY: nothing fills a slot while the interner is shared.
        unsafe { self.slots[id.slot()].leaf() }
    }
}
