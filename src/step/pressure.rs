//! What a step does when memory is short: collect, then hold on to less, and at last give up.

use super::plan::Step;
use super::question::MAX_BATCH;
use crate::error::{Error, Result};
use crate::store::{Rework, Room, Root, Store};
use crate::sys::{Deadline, Team};

/// A step is thrashing if this many collections that had to drop useful results, or a hundred
/// times as many others, take it less than [`LEAST_PROGRESS`] of the way.
const MAX_COLLECTIONS: u32 = 1000;

const LEAST_PROGRESS: f64 = 1e-6;

/// It is also thrashing if it has made its squares so many times each, and is set to make them as
/// often again. That is counted after so many collections, and judged after so many squares.
const MOST_TIMES: f64 = 6.0;
const UNCOUNTED_COLLECTIONS: u32 = 4;
const LEAST_MADE: f64 = 4e6;

/// Each level that forgets its results multiplies the work. So in a step of so many generations, the
/// first few collections keep all that they can.
const LONG_STEP: f64 = (1 << 22) as f64;
const GENTLE_COLLECTIONS: u32 = 3;

/// Once a step has had to collect, the most results that a batch may promise.
///
/// Wide batches take the whole pattern through time together, so a square is collected before it
/// comes up again. Narrower ones finish one region first.
const LOCAL_WORK: usize = 600_000;

/// What a square in a batch adds to the worker's stack, with the copies that a halt makes.
pub(super) const LISTED_BYTES: usize = 256;

/// The worker's stack may take this much, and a 32nd of the memory limit.
const LEAST_LIST_BYTES: usize = 2 << 20;

/// Where the squares of the base level are large, a batch of them has about so many fours of leaves.
const MAX_BATCH_FOURS: usize = 4096;

/// The most that is evaluated together.
#[derive(Clone, Copy)]
pub(super) struct Batch {
    pub squares: usize,
    /// The results that the squares will probably take.
    pub work: usize,
}

/// The memory troubles of one step.
pub(super) struct MemoryPressure {
    /// The most squares that a batch may have at every level at once.
    widest: usize,
    is_long: bool,
    collections: u32,
    /// The most that shortages have left a batch.
    narrowed: usize,
    /// How far the step had come when it last made progress.
    milestone: f64,
    /// The collections since then, in hundredths.
    strain: u32,
    rework: Option<Box<Rework>>,
    shortage: Option<Box<Shortage>>,
}

/// A store that is full and cannot grow.
struct Shortage {
    /// What to say if collecting does not help.
    error: Error,
    /// How far the step has come.
    done: f64,
    is_collecting: bool,
}

impl MemoryPressure {
    /// For a step of a square of `level`.
    pub fn new(store: &Store, step: Step, level: u32) -> Self {
        let widest = |limit| (LEAST_LIST_BYTES + limit / 32) / (level as usize * LISTED_BYTES);
        Self {
            widest: (store.known_limit().map_or(MAX_BATCH, widest)).clamp(
                1,
                (MAX_BATCH_FOURS / step.geometry.fours()).clamp(2, MAX_BATCH),
            ),
            is_long: step.generations() >= LONG_STEP,
            collections: 0,
            narrowed: MAX_BATCH,
            milestone: 0.0,
            strain: 0,
            rework: None,
            shortage: None,
        }
    }

    /// Narrow batches are slow, but hold on to less.
    pub fn batch(&self) -> Batch {
        Batch {
            squares: self.narrowed.min(self.widest),
            work: if self.collections > 0 {
                LOCAL_WORK
            } else {
                usize::MAX
            },
        }
    }

    /// Sets out to make room for a step that has come as far as `done`, and has filled the store.
    pub fn note_full_store(&mut self, store: &mut Store, done: f64) {
        let is_collecting = false;
        self.shortage = (store.plan_growth().err()).map(|error| {
            Shortage {
                error,
                done,
                is_collecting,
            }
            .into()
        });
    }

    pub fn is_short(&self) -> bool {
        self.shortage.is_some()
    }

    /// Tells whether there is room by the `deadline`, for a step that holds the `working` squares.
    pub fn make_room(
        &mut self,
        store: &mut Store,
        team: Option<&Team>,
        working: &mut Root,
        deadline: &Deadline,
    ) -> Result<bool> {
        while store.do_chores(team, deadline) {
            let Some(mut shortage) = self.shortage.take() else {
                return Ok(true);
            };
            if shortage.is_collecting {
                return self.judge(store, working, *shortage).map(|()| true);
            }
            if self.collections >= UNCOUNTED_COLLECTIONS
                && !self.rework.get_or_insert_default().count(store, deadline)
            {
                self.shortage = Some(shortage);
                break;
            }
            store.plan_room(self.is_long && self.collections < GENTLE_COLLECTIONS)?;
            shortage.is_collecting = true;
            self.shortage = Some(shortage);
        }
        Ok(false)
    }

    /// Fails unless the step can go on after a collection.
    fn judge(&mut self, store: &mut Store, working: &mut Root, shortage: Shortage) -> Result<()> {
        let Shortage { error, done, .. } = shortage;
        let weight = match store.room {
            Room::Collected => 1,
            Room::Tight => 100,
            Room::Lacking if self.narrowed > 1 => {
                self.narrowed /= 16;
                *working = store.root(&[working.id(store)]);
                100
            }
            Room::Lacking => return Err(error),
        };
        self.collections = self.collections.saturating_add(1);
        self.rework.iter_mut().for_each(|rework| rework.skip(store));
        self.strain += weight;
        if done > self.milestone + LEAST_PROGRESS {
            (self.milestone, self.strain) = (done, 0);
        }
        let goes_in_circles = self.rework.as_ref().is_some_and(|rework| {
            let times = rework.times();
            times.min(times * (1.0 - done) / done) > MOST_TIMES && rework.made() > LEAST_MADE
        });
        if self.strain > 100 * MAX_COLLECTIONS || goes_in_circles {
            Err(error)
        } else {
            Ok(())
        }
    }
}
