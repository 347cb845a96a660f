//! When to grow and when to collect.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use bytemuck::Zeroable;

use super::Store;
use super::collect::Keep;
use super::index::{BUCKET, MAX_LOAD_EIGHTHS, most_slots};
use super::interner::Interner;
use super::limit::refused;
use super::slot::{LeafSlot, NodeSlot, Slot};
use crate::error::{Error, Result};
use crate::sys::{Refused, Team};

/// The number of ids of each kind.
pub(super) const MAX_SLOTS: usize = (1 << 31) - 1;

/// The least that each interner has, whatever the limit.
pub(super) const MIN_SLOTS: usize = 32;

/// Bytes of index for each slot, at the highest load.
const INDEX_BYTES: usize = (4 * 8_usize).div_ceil(MAX_LOAD_EIGHTHS);

/// A store smaller than this is not worth collecting between operations.
const TIDY_FROM_BYTES: usize = 8 << 20;

/// How many patterns have to be dropped before it is.
const TIDY_AFTER_DROPS: usize = 1024;

/// How many roots are made after a collection before the store counts as warm again.
const WARM_AFTER_ROOTS: usize = 64;

/// How room was made. An error is the one to give if collecting turns out not to help.
pub(crate) enum Room {
    Collected(Error),
    /// Even the results of squares that are in use had to go.
    Tight(Error),
}

fn shortest_index(capacity: usize) -> usize {
    (capacity * 8 / MAX_LOAD_EIGHTHS + 1).next_multiple_of(BUCKET)
}

impl<S: Slot<Entry = AtomicU32> + Zeroable> Interner<S> {
    fn is_crowded(&self) -> bool {
        self.len() >= self.capacity() - self.capacity() / 32
    }

    /// A little more than is in use, but never more than now: only growing asks the limit.
    fn snug_capacity(&self) -> usize {
        (self.len() + self.len() / 16).min(self.capacity())
    }

    /// The capacity and index length to grow to. Slots are cheap to add and an index is dear to
    /// rebuild, so the index grows in larger strides.
    fn next_size(&self) -> (usize, usize) {
        let small = self.bytes() < 2 << 20;
        let wanted = (if small {
            4 * self.capacity()
        } else {
            self.capacity() * 5 / 4
        })
        .max(MIN_SLOTS);
        let fits = most_slots(self.index_len());
        if fits > self.capacity() + self.capacity() / 8 {
            (wanted.min(fits), self.index_len())
        } else {
            (
                wanted,
                shortest_index(wanted.max(self.capacity() * 5 / 2).min(MAX_SLOTS)),
            )
        }
    }

    /// Grows into at most `bytes`, and tells whether that gained anything.
    fn grow(
        &mut self,
        bytes: impl Fn(usize) -> usize,
        max_slots: usize,
        team: Option<&Team>,
    ) -> Result<bool, Refused> {
        let (mut capacity, mut index_len) = self.next_size();
        let wanted = capacity * size_of::<S>() + 4 * index_len;
        let granted = bytes(wanted);
        if granted < wanted {
            capacity = capacity
                .min(granted / (size_of::<S>() + INDEX_BYTES))
                .max(MIN_SLOTS);
            index_len = shortest_index(capacity).max(self.index_len());
            capacity = capacity
                .min(granted.saturating_sub(4 * index_len) / size_of::<S>())
                .max(MIN_SLOTS);
        }
        capacity = capacity.min(max_slots);
        if capacity <= self.capacity() + self.capacity() / 16 {
            return Ok(false);
        }
        if index_len != self.index_len() {
            self.reindex(index_len, team)?;
        }
        self.set_capacity(capacity)?;
        Ok(true)
    }

    /// Takes a new size after compaction, or as much of it as the system allows.
    fn refit(&mut self, capacity: usize, team: Option<&Team>) {
        let index_len = shortest_index(capacity);
        if capacity < self.capacity() {
            let _ = self.set_capacity(capacity);
        }
        let _ = self.reindex(index_len.max(shortest_index(self.capacity())), team);
        let _ = self.set_capacity(
            capacity
                .min(most_slots(self.index_len()))
                .max(self.capacity()),
        );
    }
}

impl Store {
    /// The bytes that the squares in the store need.
    pub(super) fn used_bytes(&self) -> usize {
        bytes_for([self.nodes.len(), self.leaves.len()])
    }

    /// The fewest nodes and leaves that the interners can be cut down to.
    fn least_capacities(&self) -> [usize; 2] {
        [self.nodes.len(), self.leaves.len()].map(|len| len.max(MIN_SLOTS))
    }

    /// Grows whichever interner is nearly full. Ids stay valid.
    pub fn grow(&mut self, team: Option<&Team>) -> Result<()> {
        let limit = &self.limit;
        let beside =
            |other: usize| move |own: usize| limit.cap_store(own + other).saturating_sub(other);
        let mut grown = Ok(true);
        if self.nodes.is_crowded() {
            grown = self
                .nodes
                .grow(beside(self.leaves.bytes()), self.max_slots, team);
        }
        if self.leaves.is_crowded() && matches!(grown, Ok(true)) {
            grown = self
                .leaves
                .grow(beside(self.nodes.bytes()), self.max_slots, team);
        }
        self.limit.interned.store(self.memory_used(), Relaxed);
        match grown {
            Ok(true) => Ok(()),
            Ok(false) if self.nodes.len().max(self.leaves.len()) >= self.max_slots / 8 * 7 => {
                Err(Error::out_of_memory(format_args!(
                    "the work needs more than the {} node ids that an engine has",
                    self.max_slots
                )))
            }
            Ok(false) => Err(self.limit.exceeded()),
            Err(Refused) => Err(refused()),
        }
    }

    /// Collects for a step that has found an interner full, and has met this `shortage` in growing
    /// it. If it `is_gentle`, it drops as little as it can.
    pub fn make_room(
        &mut self,
        shortage: Error,
        is_gentle: bool,
        team: Option<&Team>,
    ) -> Result<Room> {
        let (total, filled) = (self.memory_used(), [self.nodes.len(), self.leaves.len()]);
        let load = |store: &Self| {
            let ids = store.nodes.len().max(store.leaves.len()) as f64 / store.max_slots as f64;
            ids.max(bytes_for(store.least_capacities()) as f64 / total as f64)
        };
        let (keep, most) = if is_gentle {
            (Keep::Newest, 0.88)
        } else {
            (Keep::MadeOfKept, 0.6)
        };
        self.compact(keep)?;
        let tight = load(self) > most;
        let outcome = if tight {
            self.compact(Keep::RootResults)
        } else {
            Ok(())
        };
        let fits = load(self) < 0.9;
        // What is free is shared out in the proportion in which it was last used up.
        let live = [self.nodes.len(), self.leaves.len()];
        let demand = [0, 1].map(|kind| filled[kind] - live[kind] + filled[kind] / 16 + 1);
        let least = self.least_capacities();
        let share = total.saturating_sub(bytes_for(least)) as f64 / bytes_for(demand) as f64;
        self.refit(
            [0, 1].map(|kind| least[kind] + (demand[kind] as f64 * share) as usize),
            team,
        );
        outcome?;
        match (fits, tight) {
            (true, false) => Ok(Room::Collected(shortage)),
            (true, true) => Ok(Room::Tight(shortage)),
            (false, _) => Err(shortage),
        }
    }

    /// Drops all that no root holds, and returns the memory.
    pub fn shrink(&mut self) -> Result<()> {
        self.collect(Keep::Nothing)
    }

    /// Shrinks if the store leaves less than half of the limit for allowances, and that may help.
    pub fn leave_room(&mut self) -> Result<()> {
        let cramped = self.limit.cap(2 * self.memory_used()) < 2 * self.memory_used();
        if cramped && self.memory_used() > 2 * self.live_bytes {
            self.shrink()
        } else {
            Ok(())
        }
    }

    /// Collects if many patterns were dropped, so that a long-lived engine does not creep up to
    /// its limit.
    ///
    /// What the next few operations promptly make again was no garbage. So the store has to grow
    /// well past the size that it has then before it is tidied again.
    pub(super) fn tidy(&mut self) -> Result<()> {
        if self.roots.added <= WARM_AFTER_ROOTS {
            self.warm_bytes = self.used_bytes();
        } else if self.roots.dropped >= TIDY_AFTER_DROPS
            && self.used_bytes() > TIDY_FROM_BYTES.max(4 * self.warm_bytes)
        {
            let capacities = [self.nodes.capacity(), self.leaves.capacity()];
            self.compact(Keep::AllResults)?;
            self.refit(capacities, None);
        }
        Ok(())
    }

    fn collect(&mut self, keep: Keep) -> Result<()> {
        if self.nodes.capacity().min(self.leaves.capacity()) > 0 {
            self.compact(keep)?;
            self.refit(
                [self.nodes.snug_capacity(), self.leaves.snug_capacity()],
                None,
            );
        }
        Ok(())
    }

    /// Resizes and reindexes both interners after compaction, the one that shrinks first.
    fn refit(&mut self, capacities: [usize; 2], team: Option<&Team>) {
        let [nodes, leaves] = capacities.map(|capacity| capacity.clamp(MIN_SLOTS, self.max_slots));
        if nodes < self.nodes.capacity() {
            self.nodes.refit(nodes, team);
            self.leaves.refit(leaves, team);
        } else {
            self.leaves.refit(leaves, team);
            self.nodes.refit(nodes, team);
        }
        self.live_bytes = self.used_bytes();
        self.limit.interned.store(self.memory_used(), Relaxed);
    }
}

/// The bytes that so many nodes and leaves take.
pub(super) fn bytes_for([nodes, leaves]: [usize; 2]) -> usize {
    nodes * (size_of::<NodeSlot>() + INDEX_BYTES) + leaves * (size_of::<LeafSlot>() + INDEX_BYTES)
}
