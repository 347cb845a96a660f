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
use rayon_core::ThreadPool;

use super::control::Cancel;
use super::plan::Step;
use super::result::Worker;
use crate::error::Result;
use crate::leaf::Kernel;
use crate::store::{Full, Id, Store, Tag};
use crate::tree::with_stack;

/// How many results a worker computes between looks at the clock.
const WORK_PER_CHECK: usize = 1024;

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
    pub batch: usize,
    pub deadline: Instant,
    pub cancel: Option<&'a Cancel>,
    pub crew: Crew<'a>,
}

/// The threads of a slice.
pub(super) struct Crew<'a> {
    pool: Option<&'a ThreadPool>,
    /// For each thread, workers that are between jobs. A thread that waits for another takes on
    /// other jobs meanwhile, so it may need several.
    idle: Vec<Mutex<Vec<Box<Worker<'a>>>>>,
    halting: AtomicBool,
}

impl<'a> Crew<'a> {
    pub fn new(pool: Option<&'a ThreadPool>) -> Self {
        let threads = pool.map_or(0, ThreadPool::current_num_threads);
        Self {
            pool,
            idle: (0..threads).map(|_| Mutex::default()).collect(),
            halting: false.into(),
        }
    }
}

impl<'a> Slice<'a> {
    /// Works on the result of `square` until the slice ends.
    pub fn run(self, level: u32, square: Id) -> Result<Outcome> {
        let mut worker = Worker::new(self.store, self.crew.pool.is_some());
        worker.stack.push(square);
        let mut solve = || worker.solve(&self, level, 0);
        let solved = match self.crew.pool {
            Some(pool) => pool.install(solve),
            None => with_stack(level, || Ok(solve()))?,
        };
        let Err(halted) = solved else {
            return Ok(Outcome::Done(self.store.result(square).1));
        };
        let mut working = std::mem::take(&mut worker.stack);
        for other in self.crew.idle.into_iter().flat_map(Mutex::into_inner) {
            working.extend(&other.stack);
        }
        Ok(Outcome::Halted(halted, working))
    }

    #[inline(always)]
    pub fn tag(&self, level: u32) -> Tag {
        self.rule_tag | self.step.code(level)
    }

    /// Fails if it is time to unwind.
    #[inline(always)]
    pub fn check(&self, worker: &mut Worker<'_>) -> Result<(), Halted> {
        if worker.work >= WORK_PER_CHECK {
            worker.work = 0;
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

    #[inline(always)]
    pub fn shares(&self, level: u32) -> bool {
        self.crew.pool.is_some() && level <= MAX_SHARED_LEVEL
    }

    /// Computes two parts of the worker's stack, the second on another thread if one is idle.
    ///
    /// Two threads may come to compute the same square. They get the same id for it, and waiting
    /// for each other instead could deadlock.
    pub fn fork(
        &self,
        worker: &mut Worker<'a>,
        level: u32,
        first: Range<usize>,
        second: Range<usize>,
    ) -> Result<(), Halted> {
        let offered = worker.stack[second].to_vec();
        let halt_all = |outcome: Result<(), Halted>| {
            outcome.inspect_err(|_| self.crew.halting.store(true, Relaxed))
        };
        let outcomes = rayon_core::join(
            || halt_all(worker.compute(self, level, first)),
            || {
                let idle = &self.crew.idle[rayon_core::current_thread_index().unwrap_or(0)];
                let spare = idle.lock().pop();
                let mut helper = spare.unwrap_or_else(|| Box::new(Worker::new(self.store, true)));
                let start = helper.stack.len();
                helper.stack.extend(offered);
                let end = helper.stack.len();
                let outcome = helper
                    .compute(self, level, start..end)
                    .map(|()| helper.stack.truncate(start));
                idle.lock().push(helper);
                halt_all(outcome)
            },
        );
        let [first, second] = match outcomes {
            (Ok(()), Ok(())) => return Ok(()),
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
