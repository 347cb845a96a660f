//! The lock-free hash index from a key to the slot that holds it.
//!
//! An entry is 32 bits: a slot number in the low bits, and above them a label, which is bits of
//! the key's hash but never zero. Zero is vacant. Entries come in buckets of four, which fill from
//! the front and overflow into the next. They are never removed, so a hit writes nothing and an
//! insert is one compare-and-swap.
//!
//! `hashbrown::HashTable<u32>` would do the same job, but it cannot be prefetched or shared.

use std::hint::select_unpredictable;
use std::sync::atomic::Ordering::{Acquire, Release};

use super::sync::Atomic;
use crate::sys::{prefetch_line, touch};

/// Where a key was found, or put.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Place {
    Found(u32),
    Inserted(u32),
}

/// Few enough to search without a branch, and enough that few keys overflow.
pub(super) const BUCKET: usize = 4;

/// An index is never fuller than this many eighths.
pub(super) const MAX_LOAD_EIGHTHS: usize = 5;

/// The most slots that an index of `entries` can serve.
#[inline(always)]
pub(super) fn most_slots(entries: usize) -> usize {
    entries * MAX_LOAD_EIGHTHS / 8
}

/// Where the search for a key starts, and what its entry has besides the slot.
#[derive(Clone, Copy, Default)]
pub(super) struct Probe {
    bucket: u32,
    label: u32,
}

/// A view of an index that serves at most [`most_slots`].
pub(super) struct Index<'a, E> {
    buckets: &'a [[E; BUCKET]],
    /// The bits of an entry that hold the slot.
    slot_mask: u32,
}

impl<'a, E: Atomic<u32>> Index<'a, E> {
    #[inline(always)]
    pub fn new(buckets: &'a [[E; BUCKET]]) -> Self {
        let slots = most_slots(BUCKET * buckets.len()).min(i32::MAX as usize) as u32;
        Self {
            buckets,
            slot_mask: u32::MAX >> (slots | 1).leading_zeros(),
        }
    }

    /// Begins a search, and starts to fetch its bucket.
    #[inline(always)]
    pub fn probe(&self, hash: u64) -> Probe {
        let bucket = ((hash >> 32) * self.buckets.len() as u64) >> 32;
        prefetch_line(self.buckets.as_ptr().wrapping_add(bucket as usize));
        Probe {
            bucket: bucket as u32,
            label: (hash as u32 & !self.slot_mask).max(self.slot_mask + 1),
        }
    }

    /// Fetches the buckets, on a system where `probe` cannot.
    #[inline(always)]
    pub fn touch(&self, probes: &[Probe]) {
        touch(probes, |probe| {
            let bucket = self.buckets.get(probe.bucket as usize);
            bucket.map_or(0, |bucket| bucket[0].load(Acquire))
        });
    }

    /// A bucket's entries less the label: a slot where the label matches, and more where not.
    #[inline(always)]
    fn read(&self, probe: Probe) -> [u32; BUCKET] {
        let [a, b, c, d] = &self.buckets[probe.bucket as usize];
        [
            a.load(Acquire) ^ probe.label,
            b.load(Acquire) ^ probe.label,
            c.load(Acquire) ^ probe.label,
            d.load(Acquire) ^ probe.label,
        ]
    }

    /// The slot that probably holds the key, or 0, found without a branch.
    #[inline(always)]
    pub fn guess(&self, probe: Probe) -> u32 {
        let best = least(self.read(probe));
        select_unpredictable(best <= self.slot_mask, best, 0)
    }

    /// Finds the slot that `holds_key`, or publishes the one that `stage` has written the key to.
    ///
    /// `stage` gives `None` if there is no room. If another thread inserts the same key first,
    /// the staged slot stays unpublished and can be used again. Unless the index is `shared`, no
    /// other thread may be inserting, and a plain store will do.
    #[inline(always)]
    pub fn find_or_insert(
        &self,
        mut probe: Probe,
        shared: bool,
        holds_key: impl Fn(u32) -> bool,
        mut stage: impl FnMut() -> Option<u32>,
    ) -> Option<Place> {
        loop {
            let slots = self.read(probe);
            let best = least(slots);
            if best <= self.slot_mask {
                if holds_key(best) {
                    return Some(Place::Found(best));
                }
                if let Some(slot) = slots
                    .into_iter()
                    .find(|&slot| slot <= self.slot_mask && holds_key(slot))
                {
                    return Some(Place::Found(slot));
                }
            }
            // If the entry at this count is still vacant, the ones seen are all that there are.
            let taken = |at: usize| usize::from(slots[at] != probe.label);
            let filled = taken(0) + taken(1) + taken(2) + taken(3);
            let Some(entry) = self.buckets[probe.bucket as usize].get(filled) else {
                probe.bucket = if probe.bucket as usize + 1 == self.buckets.len() {
                    0
                } else {
                    probe.bucket + 1
                };
                continue;
            };
            let slot = stage()?;
            if !shared {
                entry.store(probe.label | slot, Release);
            } else if !entry.replace(0, probe.label | slot, Release) {
                continue;
            }
            return Some(Place::Inserted(slot));
        }
    }
}

#[inline(always)]
fn least([a, b, c, d]: [u32; BUCKET]) -> u32 {
    let min = |a, b| select_unpredictable(a < b, a, b);
    min(min(a, b), min(c, d))
}
