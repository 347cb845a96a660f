//! Advances a tree on the unbounded plane, step by step and slice by slice.

use std::time::{Duration, Instant};

use num_bigint::BigUint;
use parking_lot::RwLockWriteGuard;

use super::control::Control;
use super::machine::Machine;
use super::plan::Step;
use super::slice::{Crew, MAX_SHARED_LEVEL, Outcome, Slice};
use super::squeeze::{LISTED_BYTES, Squeeze};
use crate::error::Result;
use crate::rule::TruthTable;
use crate::store::{Allowance, Store, Team};
use crate::tree::{Held, SHALLOW, Tree, charge_stack, stack_bytes};

/// How long a step keeps the engine to itself.
const SLICE: Duration = Duration::from_millis(30);

/// How long a step works alone before it starts threads.
const THREADS_AFTER: Duration = Duration::from_millis(2);

/// A thread's lists and stack take about a twentieth of this. Beyond the first two threads, the
/// memory limit has to have this much for each.
const LIMIT_PER_THREAD: usize = 16 << 20;

/// The stack is paid for so many levels at a time, since paying may take a collection.
const STACK_STRIDE: u32 = 128;

/// The state of one call to advance a pattern.
pub(super) struct Run<'a> {
    pub machine: &'a Machine,
    /// The rule of the next generation and that of the one after.
    tables: [TruthTable; 2],
    /// Whether the trees may have [walls](super::walls).
    pub walled: bool,
    /// The threads, and the level that their stacks allow.
    team: Option<(Team, u32)>,
    /// Whether the system has refused to start threads.
    alone: bool,
    /// The depth that is paid for. A thread keeps the stack that it has once filled.
    stack: Option<(u32, Allowance)>,
}

impl<'a> Run<'a> {
    pub fn new(machine: &'a Machine, tables: [TruthTable; 2]) -> Self {
        Self {
            machine,
            tables,
            walled: false,
            team: None,
            alone: false,
            stack: None,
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
            self.pay_for_stack(store, level)?;
            let square = held.tree(store).padded(store, level)?;
            Ok(store.root(&[square]))
        })?;
        let mut length = if self.team.is_some() {
            SLICE
        } else {
            THREADS_AFTER
        };
        let mut squeeze = Squeeze::new(&state.store, level);
        let (mut deadline, mut best) = (Instant::now() + length, 0.0);
        loop {
            state.slices += 1;
            let (store, kernel, rule_tag) = state.with_rule(&self.tables);
            let (walled, batch, cancel) = (self.walled, squeeze.batch(), control.cancel());
            let team = self.team_for(level).filter(|_| batch.squares > 1);
            let crew = Crew::new(team);
            let slice = Slice {
                store,
                kernel,
                rule_tag,
                step,
                walled,
                batch,
                deadline,
                cancel,
                crew,
            };
            let (halted, squares) = match slice.run(level, working.id(store))? {
                Outcome::Halted(halted, squares) => (halted, squares),
                Outcome::Done(result) => {
                    working = state.store.root(&[result]);
                    let trim = |store: &mut Store| Tree::new(store, working.id(store), level - 1);
                    return state.store.attempt(|store| Ok(trim(store)?.hold(store)));
                }
            };
            working = state.store.root(&squares);
            drop(squares);
            if halted.full {
                squeeze.make_room(&mut state.store, team, &mut working, halted.done)?;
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
            let set_back = halted.done <= best && state.slices != slices;
            length = if set_back { 2 * length } else { SLICE };
            (deadline, best) = (Instant::now() + length, halted.done.max(best));
        }
    }

    fn pay_for_stack(&mut self, store: &Store, level: u32) -> Result<()> {
        if self.stack.as_ref().is_none_or(|(paid, _)| *paid < level) {
            self.stack = None;
            let (depth, mut allowance) = (level.next_multiple_of(STACK_STRIDE), store.allowance());
            charge_stack(&mut allowance, depth)?;
            // However narrow the batches are, there is one at each level.
            if depth > SHALLOW {
                allowance.take(depth as usize * LISTED_BYTES)?;
            }
            self.stack = Some((depth, allowance));
        }
        Ok(())
    }

    fn team_for(&self, level: u32) -> Option<&Team> {
        self.team
            .as_ref()
            .and_then(|(team, depth)| (*depth >= level).then_some(team))
    }

    fn start_threads(&mut self, level: u32) {
        if self.alone || self.machine.threads() == 1 || self.team_for(level).is_some() {
            return;
        }
        let depth = 2 * level;
        // A thread that waits for another runs other jobs on top of its own.
        let stack = stack_bytes(depth + 4 * MAX_SHARED_LEVEL);
        let threads = match self.machine.useful_threads() {
            few @ ..=2 => few,
            many => many.min(2 + self.machine.read().memory_limit() / LIMIT_PER_THREAD),
        };
        self.team = Team::new(threads, stack).map(|team| (team, depth));
        self.alone = self.team.is_none();
    }
}
