//! When to grow and when to collect.

use std::mem::take;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use bytemuck::Zeroable;

use super::Store;
use super::collect::Keep;
use super::index::{BUCKET, MAX_LOAD_EIGHTHS, most_slots};
use super::interner::Interner;
use super::limit::refused;
use super::slot::{LeafSlot, NodeSlot, Slot};
use crate::error::{Error, Result};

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

/// How a collection for a step has ended.
#[derive(Clone, Copy)]
pub(crate) enum Room {
    Collected,
    /// Even the results of squares that are in use had to go.
    Tight,
    /// Even that has freed too little.
    Lacking,
}

/// What a collection is for. That decides the size of the store after it.
pub(super) enum Aim {
    /// To give memory back.
    Shrink,
    /// To keep the store at its size.
    Tidy,
    /// To let a step go on, which had `filled` so many nodes and leaves. If more than the share
    /// `most` survives, a second collection follows, which has no `most`.
    Room {
        filled: [usize; 2],
        most: Option<f64>,
    },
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

    /// Plans to grow into at most `bytes`, and tells whether that gains anything.
    fn plan_growth(&mut self, bytes: impl Fn(usize) -> usize, max_slots: usize) -> bool {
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
        let gains = capacity > self.capacity() + self.capacity() / 16;
        if gains {
            self.plan(capacity, index_len);
        }
        gains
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
    pub fn grow(&mut self) -> Result<()> {
        let planned = self.plan_growth();
        self.finish_chores();
        self.take_refusal().and(planned)
    }

    /// The same as a chore. If the system then refuses the memory, the next call says so.
    pub fn plan_growth(&mut self) -> Result<()> {
        self.take_refusal()?;
        let (limit, most) = (&self.limit, self.max_slots);
        let beside =
            |other: usize| move |own: usize| limit.cap_store(own + other).saturating_sub(other);
        let (nodes, leaves) = (&mut self.nodes, &mut self.leaves);
        let gains = (!nodes.is_crowded() || nodes.plan_growth(beside(leaves.bytes()), most))
            && (!leaves.is_crowded() || leaves.plan_growth(beside(nodes.bytes()), most));
        self.book_memory();
        if gains {
            Ok(())
        } else if self.nodes.len().max(self.leaves.len()) >= most / 8 * 7 {
            Err(Error::out_of_memory(format_args!(
                "the work needs more than the {most} node ids that an engine has"
            )))
        } else {
            Err(self.limit.exceeded())
        }
    }

    fn take_refusal(&mut self) -> Result<()> {
        match take(&mut self.nodes.was_refused) | take(&mut self.leaves.was_refused) {
            true => Err(refused()),
            false => Ok(()),
        }
    }

    pub(super) fn book_memory(&self) {
        self.limit.interned.store(self.memory_used(), Relaxed);
    }

    /// Plans a collection for a step that has found an interner full and unable to grow. If it
    /// `is_gentle`, it drops as little as it can. [`Self::room`] then tells how it has ended.
    pub fn plan_room(&mut self, is_gentle: bool) -> Result<()> {
        let filled = [self.nodes.len(), self.leaves.len()];
        let (keep, most) = match is_gentle {
            true => (Keep::Newest, Some(0.88)),
            false => (Keep::MadeOfKept, Some(0.6)),
        };
        self.begin_collection(keep, Aim::Room { filled, most })
    }

    /// Plans the sizes of the interners after a collection, or else another collection.
    pub(super) fn conclude(&mut self, aim: Aim) {
        let capacities = match aim {
            Aim::Shrink => [self.nodes.snug_capacity(), self.leaves.snug_capacity()],
            Aim::Tidy => [self.nodes.capacity(), self.leaves.capacity()],
            Aim::Room { filled, most } => {
                let (load, again) = (self.load(), Aim::Room { filled, most: None });
                let is_too_full = most.is_some_and(|most| load > most);
                if is_too_full && self.begin_collection(Keep::RootResults, again).is_ok() {
                    return;
                }
                self.room = match most {
                    _ if load >= 0.9 => Room::Lacking,
                    Some(_) if !is_too_full => Room::Collected,
                    _ => Room::Tight,
                };
                self.shares_after(filled)
            }
        };
        let [nodes, leaves] = capacities.map(|capacity| capacity.clamp(MIN_SLOTS, self.max_slots));
        self.nodes.plan(nodes, shortest_index(nodes));
        self.leaves.plan(leaves, shortest_index(leaves));
        self.live_bytes = self.used_bytes();
    }

    /// The share of the memory that is in use, or of the ids if that is more.
    fn load(&self) -> f64 {
        let ids = self.nodes.len().max(self.leaves.len()) as f64 / self.max_slots as f64;
        ids.max(bytes_for(self.least_capacities()) as f64 / self.memory_used() as f64)
    }

    /// Shares out what is free in the proportion in which it was last used up.
    fn shares_after(&self, filled: [usize; 2]) -> [usize; 2] {
        let (live, least) = (
            [self.nodes.len(), self.leaves.len()],
            self.least_capacities(),
        );
        let demand = [0, 1].map(|kind| filled[kind] - live[kind] + filled[kind] / 16 + 1);
        let free = self.memory_used().saturating_sub(bytes_for(least));
        let share = free as f64 / bytes_for(demand) as f64;
        [0, 1].map(|kind| least[kind] + (demand[kind] as f64 * share) as usize)
    }

    /// Drops all that no root holds, and returns the memory.
    pub fn shrink(&mut self) -> Result<()> {
        if self.nodes.capacity().min(self.leaves.capacity()) > 0 {
            self.begin_collection(Keep::Nothing, Aim::Shrink)?;
            self.finish_chores();
        }
        Ok(())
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

    /// Plans a collection if many patterns were dropped, so that a long-lived engine does not creep
    /// up to its limit.
    ///
    /// What the next few operations promptly make again was no garbage. So the store has to grow
    /// well past the size that it has then before it is tidied again.
    pub(super) fn plan_tidying(&mut self) {
        if self.roots.added <= WARM_AFTER_ROOTS {
            self.warm_bytes = self.used_bytes();
        } else if self.roots.dropped >= TIDY_AFTER_DROPS
            && self.used_bytes() > TIDY_FROM_BYTES.max(4 * self.warm_bytes)
        {
            // Where even the marks are refused, a collection comes when memory runs out.
            let _ = self.begin_collection(Keep::AllResults, Aim::Tidy);
        }
    }
}

/// The bytes that so many nodes and leaves take.
pub(super) fn bytes_for([nodes, leaves]: [usize; 2]) -> usize {
    nodes * (size_of::<NodeSlot>() + INDEX_BYTES) + leaves * (size_of::<LeafSlot>() + INDEX_BYTES)
}
