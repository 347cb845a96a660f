//! The lock-free hash index from a key to the slot that holds it.
//!
//! An entry is 32 bits: a slot number in the low bits, spare bits of the key's hash above them, and
//! a set top bit. Zero is vacant. Entries are probed linearly and never removed, so a hit writes
//! nothing and an insert is one compare-and-swap.
//!
//! `hashbrown::HashTable<u32>` would do the same job, but it cannot be prefetched or shared.

use std::hint::select_unpredictable;
use std::sync::atomic::{AtomicU32, Ordering};

use super::buffer::prefetch;

/// An atomic entry. This is a trait so that loom can check the very code that runs.
pub(super) trait Entry {
    fn read(&self) -> u32;

    /// Fills a vacant entry, or returns what another thread put there first.
    fn fill(&self, value: u32) -> Result<(), u32>;

    /// Fills a vacant entry that no other thread can be filling.
    fn fill_alone(&self, value: u32);
}

macro_rules! impl_entry {
    ($atomic:ty) => {
        impl Entry for $atomic {
            #[inline(always)]
            fn read(&self) -> u32 {
                self.load(Ordering::Acquire)
            }

            #[inline(always)]
            fn fill(&self, value: u32) -> Result<(), u32> {
                self.compare_exchange(0, value, Ordering::Release, Ordering::Acquire)
                    .map(drop)
            }

            #[inline(always)]
            fn fill_alone(&self, value: u32) {
                self.store(value, Ordering::Release);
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

/// A view of an index that has more entries than there are slots.
pub(super) struct Index<'a, E> {
    pub entries: &'a [E],
    /// The bits of an entry that hold the slot.
    slot_mask: u32,
}

impl<'a, E: Entry> Index<'a, E> {
    #[inline(always)]
    pub fn new(entries: &'a [E]) -> Self {
        let slot_mask =
            (u64::MAX >> (entries.len() as u64 - 1).leading_zeros()) as u32 & !(1 << 31);
        Self { entries, slot_mask }
    }

    #[inline(always)]
    fn home(&self, hash: u64) -> usize {
        (((hash >> 32) * self.entries.len() as u64) >> 32) as usize
    }

    #[inline(always)]
    fn after(&self, position: usize) -> usize {
        if position + 1 == self.entries.len() {
            0
        } else {
            position + 1
        }
    }

    #[inline(always)]
    fn label(&self, hash: u64) -> u32 {
        (hash as u32 | 1 << 31) & !self.slot_mask
    }

    #[inline(always)]
    pub fn prefetch(&self, hash: u64) {
        prefetch(self.entries, self.home(hash));
    }

    /// The slot that probably holds the key, or 0, found without a branch.
    #[inline(always)]
    pub fn guess(&self, hash: u64) -> u32 {
        let (home, label) = (self.home(hash), self.label(hash));
        let first = self.entries[home].read() ^ label;
        let second = self.entries.get(home + 1).map_or(0, E::read) ^ label;
        let best = first.min(second);
        select_unpredictable(best <= self.slot_mask, best, 0)
    }

    /// Finds the slot that `holds_key`, or publishes the one that `stage` has written the key to.
    ///
    /// `stage` gives `None` if there is no room. If another thread inserts the same key first,
    /// the staged slot stays unpublished and can be used again.
    #[inline(always)]
    pub fn find_or_insert(
        &self,
        hash: u64,
        shared: bool,
        holds_key: impl Fn(u32) -> bool,
        mut stage: impl FnMut() -> Option<u32>,
    ) -> Option<Place> {
        let (mut position, label) = (self.home(hash), self.label(hash));
        loop {
            let mut entry = self.entries[position].read();
            if entry == 0 {
                let slot = stage()?;
                if !shared {
                    self.entries[position].fill_alone(label | slot);
                    return Some(Place::Inserted(slot));
                }
                match self.entries[position].fill(label | slot) {
                    Ok(()) => return Some(Place::Inserted(slot)),
                    Err(rival) => entry = rival,
                }
            }
            if entry ^ label <= self.slot_mask && holds_key(entry ^ label) {
                return Some(Place::Found(entry ^ label));
            }
            position = self.after(position);
        }
    }
}

#[cfg(test)]
#[allow(unsafe_code)]
mod tests {
    use loom::cell::UnsafeCell;
    use loom::sync::Arc;

    use super::*;

    impl_entry!(loom::sync::atomic::AtomicU32);

    struct Shared {
        entries: [loom::sync::atomic::AtomicU32; 8],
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
            match Index::new(&shared.entries).find_or_insert(u64::MAX, true, holds_key, stage) {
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
                entries: Default::default(),
                keys: std::array::from_fn(|_| UnsafeCell::new(' ')),
            });
            let spawn = |free, keys| {
                let shared = shared.clone();
                loom::thread::spawn(move || insert(&shared, free, keys))
            };
            let rival = spawn(3, ['b', 'a']);
            let [a, b] = insert(&shared, 1, ['a', 'b']);
            assert_eq!(rival.join().unwrap(), [b, a]);
            assert_ne!(a, b);
            assert_eq!(
                shared
                    .entries
                    .iter()
                    .filter(|entry| entry.read() != 0)
                    .count(),
                2
            );
        });
    }
}
