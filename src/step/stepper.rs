//! Takes one step a slice at a time, and keeps the threads and the stack that steps need.

use std::sync::Arc;
use std::time::Duration;

use parking_lot::RwLockWriteGuard;

use super::machine::Machine;
use super::misses::MemoWork;
use super::plan::Step;
use super::pressure::{LISTED_BYTES, MemoryPressure};
use super::question::Question;
use super::share::{MAX_SHARED_LEVEL, Sharing};
use super::slice::{Outcome, Slice};
use super::strategy::Strategy;
use crate::cancel::Cancel;
use crate::error::Result;
use crate::rule::Transition;
use crate::store::{Allowance, Id, Root, Store};
use crate::sys::{Deadline, Team};
use crate::tree::{SHALLOW, charge_stack, stack_bytes};

/// How long a step keeps the engine to itself.
pub(super) const SLICE: Duration = Duration::from_millis(30);

/// How long it spends on the store's chores at a time. Tests put them down after every piece.
const CHORES: Duration = if cfg!(test) { Duration::ZERO } else { SLICE };

/// How long a step works alone before it starts threads.
const THREADS_AFTER: Duration = Duration::from_millis(2);

/// Beyond the first two threads, the memory limit has to have this much for each, so that their
/// lists and stacks stay a small part of it.
const LIMIT_PER_THREAD: usize = 16 << 20;

/// The stack is paid for so many levels at a time, since paying may take a collection.
const STACK_STRIDE: u32 = 128;

/// What the steps of one call share.
pub(super) struct Stepper {
    pub machine: Arc<Machine>,
    pub strategy: Strategy,
    /// Ends a slice early.
    pub cancel: Option<Cancel>,
    /// So much work does too, and so many misses if they show chaos.
    pub pause_after: usize,
    pub review_after: usize,
    /// What has been done since this was last taken.
    pub work: MemoWork,
    /// The threads, and the level that their stacks allow.
    team: Option<(Team, u32)>,
    /// Whether the system has refused to start threads.
    alone: bool,
    /// The depth that is paid for. A thread keeps the stack that it has once filled.
    stack: Option<(u32, Allowance)>,
}

/// A step that has begun. The memo holds its work so far.
pub(super) struct Pending {
    step: Step,
    level: u32,
    /// The first id is the square to advance; the others are what the last slice worked on.
    working: Root,
    pressure: MemoryPressure,
    /// The threads whose memory in the kernel is paid for.
    kernels: (usize, Allowance),
    /// Whether the strategy is to learn from it.
    pub is_sampled: bool,
    /// The time of its slices so far.
    worked: Duration,
    /// `None` before the first slice.
    pause: Option<Pause>,
}

/// How a slice left a step.
struct Pause {
    /// The furthest that the step has come, from 0 to 1.
    done: f64,
    /// The length of that slice, and whether it failed to get any further.
    length: Duration,
    stalled: bool,
    /// The machine's count of slices.
    slices: u64,
}

impl Pending {
    pub fn done(&self) -> f64 {
        self.pause.as_ref().map_or(0.0, |pause| pause.done)
    }

    /// Tells whether there is room. This has a slice of its own, so that a small store is not
    /// left in the middle.
    fn make_room(&mut self, store: &mut Store, team: Option<&Team>) -> Result<bool> {
        (self.pressure).make_room(store, team, &mut self.working, &Deadline::after(CHORES))
    }

    /// Tells whether there is memory for so many `threads` in the kernel.
    fn pay_for_kernels(&mut self, threads: usize) -> bool {
        let (paid, memory) = &mut self.kernels;
        let more = threads.saturating_sub(*paid) * self.step.geometry.kernel_bytes();
        if more == 0 || memory.take_within(more, 2).is_ok() {
            *paid = threads.max(*paid);
        }
        *paid >= threads
    }
}

impl Stepper {
    pub fn new(machine: &Arc<Machine>, known: Option<&Strategy>) -> Self {
        Self {
            machine: machine.clone(),
            strategy: Strategy::new(machine.settings, known),
            cancel: None,
            pause_after: usize::MAX,
            review_after: usize::MAX,
            work: MemoWork::default(),
            team: None,
            alone: false,
            stack: None,
        }
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancel.as_ref().is_some_and(Cancel::is_cancelled)
    }

    /// Gives up the threads and the stack, until a step needs them again.
    pub fn release(&mut self) {
        (self.team, self.alone, self.stack) = (None, false, None);
    }

    /// Begins a step of the square of `level` that `square` makes.
    pub fn begin(
        &mut self,
        step: Step,
        level: u32,
        mut square: impl FnMut(&mut Store) -> Result<Id>,
    ) -> Result<Pending> {
        self.machine.write(|store| {
            pay_for_stack(&mut self.stack, store, level)?;
            let mut kernel = store.allowance();
            kernel.take(step.geometry.kernel_bytes())?;
            let square = square(store)?;
            Ok(Pending {
                step,
                level,
                working: store.root(&[square]),
                pressure: MemoryPressure::new(store, step, level),
                kernels: (1, kernel),
                is_sampled: false,
                worked: Duration::ZERO,
                pause: None,
            })
        })
    }

    /// Works on a step for one slice of time, and gives the square's result if that finishes it.
    pub fn slice<Q: Question>(
        &mut self,
        transition: &Transition,
        pending: &mut Pending,
    ) -> Result<Option<Root>> {
        if pending.worked >= THREADS_AFTER {
            self.start_threads(pending.level);
        }
        let mut state = self.machine.lock_with_chores();
        let needs_room = state.store.has_chores() || pending.pressure.is_short();
        if needs_room && !pending.make_room(&mut state.store, team_for(&self.team, 0))? {
            RwLockWriteGuard::unlock_fair(state);
            return Ok(None);
        }
        let length = match &pending.pause {
            _ if self.team.is_none() && pending.worked < THREADS_AFTER => {
                THREADS_AFTER - pending.worked
            }
            // Another step may overwrite results that this one needs. Longer slices outrun that.
            Some(pause) if pause.stalled && state.slices != pause.slices => 2 * pause.length,
            _ => SLICE,
        };
        let deadline = Deadline::after(length);
        let done = loop {
            state.slices += 1;
            let (store, kernel, rule_tag) = state.with_rule(transition, pending.step.geometry);
            let batch = pending.pressure.batch();
            let team = team_for(&self.team, pending.level)
                .filter(|team| batch.squares > 1 && pending.pay_for_kernels(team.size()));
            let mut misses = self.work.misses;
            let slice = Slice {
                kernel,
                rule_tag,
                step: pending.step,
                batch,
                floor: self
                    .strategy
                    .layers
                    .floor(pending.step)
                    .unwrap_or(pending.level),
                deadline: &deadline,
                pause_after: self.pause_after.saturating_sub(misses.work())
                    / team.map_or(1, Team::size),
                review_after: self.review_after.saturating_sub(misses.all)
                    / team.map_or(1, Team::size),
                cancel: self.cancel.as_ref(),
                sharing: Sharing::new(team),
            };
            let (square, first_new) = (pending.working.id(store), store.node_count());
            let outcome = slice.run::<Q>(store, pending.level, square, &mut misses)?;
            if pending.is_sampled {
                self.strategy.layers.observe(
                    store,
                    kernel,
                    pending.step,
                    first_new..store.node_count(),
                )?;
            }
            let (halted, squares) = match outcome {
                Outcome::Halted(halted, squares) => (halted, squares),
                Outcome::Done(result) => {
                    self.work.misses = misses;
                    return Ok(Some(store.root(&[result])));
                }
            };
            pending.working = store.root(&squares);
            drop(squares);
            if halted.full {
                pending.pressure.note_full_store(store, halted.done);
            }
            let goes_on = halted.full && pending.make_room(store, team)?;
            self.work.misses = misses;
            if !goes_on || deadline.has_passed(Duration::ZERO) {
                break halted.done;
            }
        };
        pending.worked += deadline.elapsed();
        pending.pause = Some(Pause {
            done: done.max(pending.done()),
            length,
            stalled: done <= pending.done(),
            slices: state.slices,
        });
        RwLockWriteGuard::unlock_fair(state);
        Ok(None)
    }

    /// Spends up to a slice on the store's chores, and tells whether they are done.
    pub fn do_chores(&self) -> bool {
        if !self.machine.peek().has_chores() {
            return true;
        }
        let mut state = self.machine.lock_with_chores();
        let is_done = (state.store).do_chores(team_for(&self.team, 0), &Deadline::after(CHORES));
        RwLockWriteGuard::unlock_fair(state);
        is_done
    }

    /// The threads for tiles, if there are to be several.
    pub fn team_for_tiles(&mut self) -> Option<&Team> {
        self.start_threads(0);
        team_for(&self.team, 0)
    }

    fn start_threads(&mut self, level: u32) {
        if self.alone || self.machine.threads() == 1 || team_for(&self.team, level).is_some() {
            return;
        }
        let depth = 2 * level;
        // A thread that waits for another runs other jobs on top of its own.
        let stack = stack_bytes(depth + 4 * MAX_SHARED_LEVEL);
        let threads = match self.machine.useful_threads() {
            few @ ..=2 => few,
            many => many.min(2 + self.machine.peek().memory_limit() / LIMIT_PER_THREAD),
        };
        self.team = Team::new(threads, stack).map(|team| (team, depth));
        self.alone = self.team.is_none();
    }
}

/// The threads, if their stacks allow `level`.
fn team_for(team: &Option<(Team, u32)>, level: u32) -> Option<&Team> {
    team.as_ref()
        .and_then(|(team, depth)| (*depth >= level).then_some(team))
}

fn pay_for_stack(stack: &mut Option<(u32, Allowance)>, store: &Store, level: u32) -> Result<()> {
    if stack.as_ref().is_none_or(|(paid, _)| *paid < level) {
        *stack = None;
        let (depth, mut allowance) = (level.next_multiple_of(STACK_STRIDE), store.allowance());
        charge_stack(&mut allowance, depth)?;
        // However narrow the batches are, there is one at each level.
        if depth > SHALLOW {
            allowance.take(depth as usize * LISTED_BYTES)?;
        }
        *stack = Some((depth, allowance));
    }
    Ok(())
}
