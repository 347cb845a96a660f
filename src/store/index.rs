//! The lock-free hash index from a key to the slot that holds it.
//!
//! An entry is 32 bits: a slot number in the low bits, and above them a label, which is bits of
//! the key's hash but never zero. Zero is vacant. Entries come in buckets of four, which fill from
//! the front and overflow into the next. They are never removed, so a hit writes nothing and an
//! insert is one compare-and-swap.
//!
//! `hashbrown::HashTable<u32>` would do the same job, but it cannot be prefetched or shared.

use std::hint::select_unpredictable;
use std::sync::atomic::{AtomicU32, Ordering};

use super::buffer::prefetch_line;

/// An atomic entry. This is a trait so that loom can check the very code that runs.
pub(super) trait Entry {
    fn read(&self) -> u32;

    /// Fills an entry that was seen vacant, unless it is `shared` and another thread was first.
    fn fill(&self, value: u32, shared: bool) -> bool;
}

macro_rules! impl_entry {
    ($atomic:ty) => {
        impl Entry for $atomic {
            #[inline(always)]
            fn read(&self) -> u32 {
                self.load(Ordering::Acquire)
            }

            #[inline(always)]
            fn fill(&self, value: u32, shared: bool) -> bool {
                if shared {
                    return self
                        .compare_exchange(0, value, Ordering::Release, Ordering::Relaxed)
                        .is_ok();
                }
                self.store(value, Ordering::Release);
                true
            }
        }
    };
}
impl_entry!(AtomicU32);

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

impl<'a, E: Entry> Index<'a, E> {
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

    /// A bucket's entries less the label: a slot where the label matches, and more where not.
    #[inline(always)]
    fn read(&self, probe: Probe) -> [u32; BUCKET] {
        let [a, b, c, d] = &self.buckets[probe.bucket as usize];
        [
            a.read() ^ probe.label,
            b.read() ^ probe.label,
            c.read() ^ probe.label,
            d.read() ^ probe.label,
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
    /// the staged slot stays unpublished and can be used again.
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
            let filled: usize = slots
                .iter()
                .map(|&slot| usize::from(slot != probe.label))
                .sum();
            let Some(entry) = self.buckets[probe.bucket as usize].get(filled) else {
                probe.bucket = if probe.bucket as usize + 1 == self.buckets.len() {
                    0
                } else {
                    probe.bucket + 1
                };
                continue;
            };
            let slot = stage()?;
            if entry.fill(probe.label | slot, shared) {
                return Some(Place::Inserted(slot));
            }
        }
    }
}

#[inline(always)]
fn least([a, b, c, d]: [u32; BUCKET]) -> u32 {
    let min = |a, b| select_unpredictable(a < b, a, b);
    min(min(a, b), min(c, d))
}

#[cfg(test)]
#[allow(unsafe_code)]
mod tests {
    use loom::cell::UnsafeCell;
    use loom::sync::Arc;

    use super::*;

    impl_entry!(loom::sync::atomic::AtomicU32);

    struct Shared {
        buckets: [[loom::sync::atomic::AtomicU32; BUCKET]; 2],
        keys: [UnsafeCell<char>; 8],
    }

    /// Inserts keys that all collide, into the slots from `free` on.
    fn insert(shared: &Shared, mut free: u32, keys: [char; 2]) -> [u32; 2] {
        keys.map(|key| {
            // SAFETY: loom fails the test if this read races with a write.
            let holds_key =
                |slot: u32| shared.keys[slot as usize].with(|held| unsafe { *held }) == key;
            let stage = || {
                // SAFETY: loom fails the test if this write races with anything.
                shared.keys[free as usize].with_mut(|held| unsafe { *held = key });
                Some(free)
            };
            let index = Index::new(&shared.buckets);
            match index.find_or_insert(index.probe(u64::MAX), true, holds_key, stage) {
                Some(Place::Found(slot)) => slot,
                Some(Place::Inserted(slot)) => {
                    free += 1;
                    slot
                }
                None => unreachable!(),
            }
        })
    }

    #[test]
    fn racing_threads_agree_on_one_slot_for_each_key() {
        loom::model(|| {
            let shared = Arc::new(Shared {
                buckets: Default::default(),
                keys: std::array::from_fn(|_| UnsafeCell::new(' ')),
            });
            // One entry is left in the first bucket, so the race spills over into the next.
            shared.buckets[1][..3]
                .iter()
                .for_each(|entry| assert!(entry.fill(1 << 31, false)));
            let spawn = |free, keys| {
                let shared = shared.clone();
                loom::thread::spawn(move || insert(&shared, free, keys))
            };
            let rival = spawn(3, ['b', 'a']);
            let [a, b] = insert(&shared, 1, ['a', 'b']);
            assert_eq!(rival.join().unwrap(), [b, a]);
            assert_ne!(a, b);
            let entries = shared.buckets.as_flattened().iter();
            assert_eq!(entries.filter(|entry| entry.read() != 0).count(), 3 + 2);
        });
    }
}
