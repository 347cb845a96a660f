//! Advances a tree on the unbounded plane, step by step and slice by slice.

use std::time::{Duration, Instant};

use num_bigint::BigUint;
use parking_lot::RwLockWriteGuard;
use rayon_core::{ThreadPool, ThreadPoolBuilder};

use super::control::Control;
use super::machine::Machine;
use super::plan::Step;
use super::result::MAX_BATCH;
use super::slice::{Crew, MAX_SHARED_LEVEL, Outcome, Slice};
use crate::error::Result;
use crate::rule::Table;
use crate::tree::{Held, Tree, stack_bytes};

/// How long a step keeps the engine to itself.
const SLICE: Duration = Duration::from_millis(30);

/// How long a step works alone before it starts threads.
const THREADS_AFTER: Duration = Duration::from_millis(2);

/// A step gives up after this many collections in a row that bring it no nearer its end.
const MAX_FUTILE_COLLECTIONS: u32 = 1000;

/// The state of one call to advance a pattern.
pub(super) struct Run<'a> {
    pub machine: &'a Machine,
    /// The rule of the next generation and that of the one after.
    tables: [Table; 2],
    /// Whether the trees may have [walls](super::walls).
    pub walled: bool,
    /// The threads, and the level that their stacks allow. They last no longer than the call, so
    /// that a process can fork between calls.
    pool: Option<(ThreadPool, u32)>,
    /// Whether the system has refused to start threads.
    alone: bool,
}

impl<'a> Run<'a> {
    pub fn new(machine: &'a Machine, tables: [Table; 2]) -> Self {
        Self {
            machine,
            tables,
            walled: false,
            pool: None,
            alone: false,
        }
    }

    /// The tree `generations` later. Another call carries on from that generation.
    pub fn advance(
        &mut self,
        held: &Held,
        generations: &BigUint,
        control: &mut Control<'_>,
    ) -> Result<Held> {
        // The result is the middle half, and has to hold all that can spread at the speed of light.
        let level = |held: &Held, step: Step| (held.level() + 2).max(step.full_level() + 1);
        self.advance_within(held, generations, level, control)
    }

    /// Advances by steps that each keep the middle half of a square, whose level `level` gives.
    pub fn advance_within(
        &mut self,
        held: &Held,
        generations: &BigUint,
        mut level: impl FnMut(&Held, Step) -> u32,
        control: &mut Control<'_>,
    ) -> Result<Held> {
        let (mut held, mut done) = (held.clone(), 0.0);
        for step in Step::plan(generations) {
            let share = step.share_of(generations);
            held = control.part(done..done + share, |control| {
                self.step(&held, level(&held, step), step, control)
            })?;
            done += share;
            if step.is_odd() {
                self.tables.reverse();
            }
        }
        Ok(held)
    }

    fn step(
        &mut self,
        held: &Held,
        level: u32,
        step: Step,
        control: &mut Control<'_>,
    ) -> Result<Held> {
        let mut state = self.machine.lock();
        // The first id is the square to advance; the others are what the last slice worked on.
        let mut working = state.store.attempt(|store| {
            let square = held.tree(store).padded(store, level)?;
            Ok(store.root(&[square]))
        })?;
        let (mut length, mut batch) = (
            if self.pool.is_some() {
                SLICE
            } else {
                THREADS_AFTER
            },
            MAX_BATCH,
        );
        let (mut deadline, mut best, mut futile) = (Instant::now() + length, 0.0, 0);
        loop {
            state.slices += 1;
            let (store, kernel, rule_tag) = state.with_rule(&self.tables);
            let pool = self
                .pool
                .as_ref()
                .filter(|&&(_, depth)| depth >= level && batch > 1);
            let (crew, cancel) = (Crew::new(pool.map(|(pool, _)| pool)), control.cancel());
            let slice = Slice {
                store,
                kernel,
                rule_tag,
                step,
                walled: self.walled,
                batch,
                deadline,
                cancel,
                crew,
            };
            let halted = match slice.run(level, working.id(store))? {
                Outcome::Done(result) => {
                    working = state.store.root(&[result]);
                    return state.store.attempt(|store| {
                        Ok(Tree::new(store, working.id(store), level - 1)?.hold(store))
                    });
                }
                Outcome::Halted(halted, squares) => {
                    working = state.store.root(&squares);
                    halted
                }
            };
            let stalled = halted.done <= best;
            best = halted.done.max(best);
            if halted.full {
                match state.store.make_room() {
                    Ok(None) => {}
                    Ok(Some(shortage)) => {
                        futile = if stalled { futile + 1 } else { 0 };
                        if futile > MAX_FUTILE_COLLECTIONS {
                            return Err(shortage);
                        }
                    }
                    // Narrow batches hold on to less.
                    Err(_) if batch > 1 => {
                        batch /= 8;
                        let square = working.id(&state.store);
                        working = state.store.root(&[square]);
                    }
                    Err(shortage) => return Err(shortage),
                }
                if Instant::now() < deadline {
                    continue;
                }
            }
            let slices = state.slices;
            RwLockWriteGuard::unlocked_fair(&mut state, || {
                self.start_threads(level);
                control.report(halted.done)
            })?;
            // Another step may overwrite results that this one needs. Longer slices outrun that.
            length = if stalled && state.slices != slices {
                2 * length
            } else {
                SLICE
            };
            deadline = Instant::now() + length;
        }
    }

    fn start_threads(&mut self, level: u32) {
        if self.alone
            || self.machine.threads() == 1
            || self.pool.as_ref().is_some_and(|&(_, depth)| depth >= level)
        {
            return;
        }
        let depth = 2 * level;
        // A thread that waits for another runs other jobs on top of its own.
        let stack = stack_bytes(depth + 4 * MAX_SHARED_LEVEL);
        if !crate::store::can_spare(stack.saturating_mul(self.machine.threads())) {
            self.alone = true;
            return;
        }
        let pool = ThreadPoolBuilder::new()
            .num_threads(self.machine.threads())
            .stack_size(stack)
            .build();
        self.pool = pool.ok().map(|pool| (pool, depth));
        self.alone = self.pool.is_none();
    }
}
