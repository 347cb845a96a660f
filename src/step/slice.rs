//! One stretch of work on a RESULT, by one thread or many.
//!
//! A slice ends when the result is known, a table is full, its time is up or it is cancelled. The
//! recursion then unwinds. Nothing is lost by that: the next slice starts from the top again, and
//! the memo takes it straight back to where this one stopped. So growing, collecting, reporting
//! and other users of the engine all happen while no thread is inside the store.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Instant;

use parking_lot::Mutex;

use super::control::Cancel;
use super::plan::Step;
use super::squeeze::Batch;
use super::worker::Worker;
use crate::error::Result;
use crate::leaf::Kernel;
use crate::store::{Full, Id, Store, Tag, Team};
use crate::tree::on_stack;

/// How many results a worker computes between looks at the clock.
pub(super) const WORK_PER_CHECK: usize = 1024;

/// A list of squares is split between threads only if it is longer than this, since neighbours
/// on different threads repeat some of each other's work.
const FORK_SQUARES: usize = 8;

/// It must also promise this many results, to be worth waking a thread and moving data to it.
const FORK_WORK: usize = 1024;

/// The most squares that a thread claims at once. More would leave none for the others.
const CLAIM_BATCH: usize = 64;

/// Work is shared only up to this level, which bounds what a thread's stack has to hold.
pub(super) const MAX_SHARED_LEVEL: u32 = 256;

/// The recursion was cut short.
#[derive(Clone, Copy, Debug)]
pub(super) struct Halted {
    /// An estimate of how much of the call was done, from 0 to 1.
    pub done: f64,
    /// Whether a table was full.
    pub full: bool,
}

impl Halted {
    /// As seen by a caller for whom the call was `size` of `total` parts, after `before` others.
    #[cold]
    pub fn as_part(self, before: usize, size: usize, total: usize) -> Self {
        Self {
            done: (before as f64 + self.done * size as f64) / total as f64,
            ..self
        }
    }
}

impl From<Full> for Halted {
    fn from(Full: Full) -> Self {
        Self {
            done: 0.0,
            full: true,
        }
    }
}

/// How a slice ended.
pub(super) enum Outcome {
    Done(Id),
    /// With the squares that the step was working on.
    Halted(Halted, Vec<Id>),
}

/// What the workers of a slice share.
pub(super) struct Slice<'a> {
    pub store: &'a Store,
    pub kernel: &'a Kernel,
    /// The part of a tag that names the rule.
    pub rule_tag: Tag,
    pub step: Step,
    /// Whether the square may have [walls](super::walls).
    pub walled: bool,
    pub batch: Batch,
    pub deadline: Instant,
    pub cancel: Option<&'a Cancel>,
    pub crew: Crew<'a>,
}

/// The threads of a slice.
pub(super) struct Crew<'a> {
    team: Option<&'a Team>,
    /// For each thread, workers that are between jobs. A thread that waits for another takes on
    /// other jobs meanwhile, so it may need several.
    idle: Vec<Mutex<Vec<Worker<'a>>>>,
    halting: AtomicBool,
}

impl<'a> Crew<'a> {
    pub fn new(team: Option<&'a Team>) -> Self {
        let threads = team.map_or(0, Team::size);
        Self {
            team,
            idle: (0..threads).map(|_| Mutex::default()).collect(),
            halting: false.into(),
        }
    }
}

impl<'a> Slice<'a> {
    /// Works on the result of `square` until the slice ends.
    pub fn run(self, level: u32, square: Id) -> Result<Outcome> {
        let mut worker = Worker::new(self.store);
        worker.set_shared(false);
        worker.stack.extend(&[square]);
        let mut solve = || worker.solve(&self, level, 0..1);
        let solved = match self.crew.team {
            Some(team) => {
                let (solve, halting) = (|| self.halt_after(solve()), &self.crew.halting);
                team.run(|| Team::join(solve, || self.store.fault_in(|| !halting.load(Relaxed))).0)
            }
            None => on_stack(level, || Ok(solve()))?,
        };
        let Err(halted) = solved else {
            return Ok(Outcome::Done(self.store.nodes().result(square)));
        };
        let mut working = std::mem::take(&mut worker.stack).into_vec();
        for other in self.crew.idle.into_iter().flat_map(Mutex::into_inner) {
            working.extend(&*other.stack);
        }
        Ok(Outcome::Halted(halted, working))
    }

    /// Tells all other threads to unwind.
    fn halt_after<T>(&self, outcome: T) -> T {
        self.crew.halting.store(true, Relaxed);
        outcome
    }

    #[inline(always)]
    pub fn tag(&self, level: u32) -> Tag {
        self.rule_tag | self.step.code(level)
    }

    /// Fails if it is time to unwind.
    #[inline(always)]
    pub fn check(&self, worker: &mut Worker<'_>) -> Result<(), Halted> {
        if worker.effort.results >= worker.next_check {
            worker.next_check = worker.effort.results + WORK_PER_CHECK;
            if Instant::now() >= self.deadline || self.cancel.is_some_and(Cancel::is_cancelled) {
                self.crew.halting.store(true, Relaxed);
            }
        }
        if self.crew.halting.load(Relaxed) {
            Err(Halted {
                done: 0.0,
                full: false,
            })
        } else {
            Ok(())
        }
    }

    /// Whether to evaluate `count` squares of `level` together.
    #[inline(always)]
    pub fn is_batch(&self, worker: &Worker<'_>, level: u32, count: usize, claiming: bool) -> bool {
        count == 1
            || count <= self.batch.squares
                && (count <= CLAIM_BATCH || !claiming)
                && worker.effort.expect(level, count) <= self.batch.work
    }

    /// Whether to offer other threads half of `count` squares of `level`.
    #[inline(always)]
    pub fn shares(&self, worker: &Worker<'_>, level: u32, count: usize) -> bool {
        count > FORK_SQUARES
            && self.crew.team.is_some()
            && level <= MAX_SHARED_LEVEL
            && worker.effort.expect(level, count) >= FORK_WORK
    }

    /// Computes two parts of the worker's stack, the second on another thread if one is idle.
    ///
    /// Despite claims, two threads may compute the same square. They get the same id for it, and waiting
    /// for each other instead could deadlock.
    pub fn fork(
        &self,
        worker: &mut Worker<'a>,
        level: u32,
        [first, second]: [Range<usize>; 2],
        yielding: bool,
    ) -> Result<bool, Halted> {
        let offered = worker.stack[second].to_vec();
        let halt_all =
            |outcome: Result<bool, Halted>| outcome.map_err(|halted| self.halt_after(halted));
        let (was_shared, before) = (worker.set_shared(true), worker.effort.results);
        let outcomes = Team::join(
            || halt_all(worker.compute(self, level, first, yielding)),
            || {
                let idle = &self.crew.idle[Team::member()];
                let spare = idle.lock().pop();
                let mut helper = spare.unwrap_or_else(|| Worker::new(self.store));
                let Range { start, end } = helper.stack.extend(&offered);
                let outcome = helper
                    .compute(self, level, start..end, yielding)
                    .inspect(|_| helper.stack.truncate(start));
                idle.lock().push(helper);
                halt_all(outcome)
            },
        );
        worker.set_shared(was_shared);
        // The other half was probably as much work. Unbounded, nested forks would double the count
        // until it overflowed.
        worker.effort.results += (worker.effort.results - before).min(u16::MAX.into());
        let [first, second] = match outcomes {
            (Ok(first), Ok(second)) => return Ok(first || second),
            (first, second) => [first, second].map(|outcome| {
                outcome.err().unwrap_or(Halted {
                    done: 1.0,
                    full: false,
                })
            }),
        };
        Err(Halted {
            done: (first.done + second.done) / 2.0,
            full: first.full || second.full,
        })
    }
}
