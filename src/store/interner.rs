//! Hash-consing: an arena of slots in order of creation, and an index over it.
//!
//! Every change needs an exclusive reference, [cursors](super::cursor) included. So a shared one
//! can read any slot.
#![allow(unsafe_code)]

use std::ops::Range;
use std::sync::atomic::AtomicU32;

use bytemuck::Zeroable;

use super::chores::PIECE;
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
    renewal: Option<Renewal>,
    /// Whether the system has refused the size that was last planned.
    pub was_refused: bool,
}

/// What is next on the way to a new size, and to an index that fits the slots.
#[derive(Clone, Copy)]
enum Renewal {
    Resize { capacity: usize, index_len: usize },
    Clear { from: usize },
    Index { from: usize },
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
            renewal: None,
            was_refused: false,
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

    /// A size that is planned counts already.
    pub fn bytes(&self) -> usize {
        let (capacity, index_len) = match self.renewal {
            Some(Renewal::Resize {
                capacity,
                index_len,
            }) => (capacity, index_len),
            _ => (self.capacity(), self.index_len()),
        };
        capacity * size_of::<S>() + index_len * size_of::<u32>()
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

    /// Moves slots that are to be kept down to `to` and on, and tells where the next one goes.
    pub fn slide(
        &mut self,
        mut to: usize,
        kept: impl Iterator<Item = usize>,
        mut update: impl FnMut(&mut S),
    ) -> usize {
        self.is_indexed = false;
        let slots = &mut *self.slots;
        for from in kept {
            slots.swap(to, from);
            update(&mut slots[to]);
            to += 1;
        }
        to
    }

    /// Drops the slots that a slide has left behind. A new size must be [planned](Self::plan).
    pub fn truncate(&mut self, len: usize) {
        self.len = len.min(self.len);
    }

    /// Sets out for so many slots, and entries of the index. It gets what the system allows.
    pub fn plan(&mut self, capacity: usize, index_len: usize) {
        assert!(self.len.max(1) <= capacity);
        self.renewal = Some(Renewal::Resize {
            capacity,
            index_len,
        });
    }

    #[inline]
    pub fn is_renewing(&self) -> bool {
        self.renewal.is_some()
    }

    pub fn is_about_to_shrink(&self) -> bool {
        matches!(self.renewal, Some(Renewal::Resize { capacity, .. }) if capacity < self.capacity())
    }

    pub fn renew_piece(&mut self, team: Option<&Team>) {
        let page = Buffer::<[AtomicU32; BUCKET]>::PER_PAGE;
        let team = team.filter(|_| self.buckets.len() > page);
        let piece = team.map_or(PIECE, |team| 4 * page * team.size());
        self.renewal = match self.renewal {
            None => None,
            Some(Renewal::Resize {
                capacity,
                index_len,
            }) => {
                let buckets = index_len.div_ceil(BUCKET);
                if !(self.slots.get_ready(capacity) && self.buckets.get_ready(buckets)) {
                    return;
                }
                self.was_refused = self.resize(capacity, buckets).is_err();
                (!self.is_indexed).then_some(Renewal::Clear { from: 0 })
            }
            Some(Renewal::Clear { from }) => {
                let end = self.buckets.len().min(from + piece);
                let (part, clear) = (&mut self.buckets[from..end], bytemuck::fill_zeroes);
                match team {
                    // Clearing also brings new pages in, which threads that wrote at random would race for.
                    Some(team) => team.share(part.chunks_mut(page), clear),
                    None => clear(part),
                }
                Some(match end < self.buckets.len() {
                    true => Renewal::Clear { from: end },
                    false => Renewal::Index { from: 1 },
                })
            }
            Some(Renewal::Index { from }) => {
                let end = self.len.min(from + piece);
                match team {
                    Some(team) => team.share((from..end).step_by(page), |start| {
                        self.index_slots(start..end.min(start + page), true)
                    }),
                    None => self.index_slots(from..end, false),
                }
                self.is_indexed = end == self.len;
                (end < self.len).then_some(Renewal::Index { from: end })
            }
        };
    }

    /// The slots stay within what the index serves.
    fn resize(&mut self, capacity: usize, buckets: usize) -> Result<(), Refused> {
        if capacity < self.capacity() {
            self.slots.resize(capacity)?;
        }
        let mut outcome = Ok(());
        if buckets != self.buckets.len() {
            outcome = self.buckets.resize(buckets);
            self.is_indexed &= outcome.is_err();
        }
        let served = capacity.min(most_slots(self.index_len()));
        if served > self.capacity() {
            self.slots.resize(served)?;
            self.len = self.len.max(1);
        }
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
