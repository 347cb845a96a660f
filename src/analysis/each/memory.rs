//! One memory limit for jobs that run side by side, and whose results are reported in order.
//!
//! Each job gets an engine with an equal share. One that finds this too little runs again with the
//! whole limit, when its turn has come and the others have made way. Results that wait for their turn
//! have a little room of their own; one that finds it full stays in its job's share.

use parking_lot::{Condvar, Mutex, MutexGuard};

use crate::engine::{Engine, EngineBuilder};

/// Fewer threads run if each would have less memory than this.
const LEAST_SHARE: usize = 32 << 20;

/// Between two jobs, an engine that has more than this starts afresh.
const KEPT_BYTES: usize = 32 << 20;

/// The results that wait may take this fraction of the limit, beside it.
const ROOM_FRACTION: usize = 32;

pub(super) struct MemoryShares {
    pub threads: usize,
    limit: usize,
    engines: EngineBuilder,
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    /// The number of the job whose result is reported next.
    turn: u64,
    /// The bytes of the results that have left their shares, and are yet to be reported.
    waiting: usize,
    /// How many shares are in use, and the engines of the others.
    busy: usize,
    idle: Vec<Engine>,
    /// Whether the job whose turn it is wants the whole limit, or has it.
    is_claimed: bool,
    /// Whether no more results will be reported.
    is_closed: bool,
}

/// Dropping it ends all waiting for a turn.
pub(super) struct Closer<'a>(&'a MemoryShares);

/// A share that is in use.
struct Lease<'a>(&'a MemoryShares);

impl MemoryShares {
    /// Of the threads and the memory limit of `whole`.
    pub fn of(whole: &Engine) -> Self {
        let limit = whole.memory_limit();
        Self {
            threads: (whole.machine.useful_threads().min(limit / LEAST_SHARE)).max(1),
            limit,
            engines: Engine::builder()
                .threads(1)
                .layers(whole.layers())
                .direct(whole.direct())
                .lattice(whole.lattice()),
            state: Mutex::default(),
            changed: Condvar::new(),
        }
    }

    /// Does a job, whose `attempt` is told whether it has the whole limit, and gives a result and its
    /// bytes. Jobs are numbered from 0 and start in order.
    pub fn run<T>(
        &self,
        number: u64,
        attempt: impl Fn(&Engine, bool) -> (T, usize),
        is_cramped: impl Fn(&T) -> bool,
    ) -> (T, usize) {
        let room = self.limit / ROOM_FRACTION;
        loop {
            let mut state = self.wait(|state| !state.is_claimed && state.waiting <= room);
            state.busy += 1;
            let (_lease, idle) = (Lease(self), state.idle.pop());
            drop(state);
            let engine = idle.unwrap_or_else(|| self.engine(self.limit / self.threads));
            let (result, bytes) = attempt(&engine, self.threads == 1);
            if self.threads > 1 && is_cramped(&result) {
                break;
            }
            let kept = (engine.memory_used() <= KEPT_BYTES).then_some(engine);
            let may_leave = |state: &State| state.waiting + bytes <= room || state.turn == number;
            let mut state = self.wait(|state| may_leave(state) || state.is_claimed);
            // Otherwise the result has to make way too, and is found again.
            if may_leave(&state) || state.is_closed {
                state.waiting += bytes;
                state.idle.extend(kept);
                return (result, bytes);
            }
        }
        self.wait(|state| state.turn == number).is_claimed = true;
        self.changed.notify_all();
        let mut state = self.wait(|state| state.busy == 0);
        state.idle.clear();
        // Nobody will see the result of a job that is left over, so it keeps to its share.
        let parts = if state.is_closed { self.threads } else { 1 };
        drop(state);
        let (result, bytes) = attempt(&self.engine(self.limit / parts), true);
        self.change(|state| state.waiting += bytes);
        (result, bytes)
    }

    /// Notes that the result whose turn it was, of so many bytes, is gone.
    pub fn reported(&self, bytes: usize) {
        self.change(|state| {
            state.turn += 1;
            state.waiting -= bytes;
            state.is_claimed = false;
        });
    }

    pub fn closer(&self) -> Closer<'_> {
        Closer(self)
    }

    fn engine(&self, bytes: usize) -> Engine {
        self.engines.clone().memory_limit(bytes).build()
    }

    fn wait(&self, is_ready: impl Fn(&State) -> bool) -> MutexGuard<'_, State> {
        let mut state = self.state.lock();
        (self.changed).wait_while(&mut state, |state| !state.is_closed && !is_ready(state));
        state
    }

    fn change(&self, change: impl FnOnce(&mut State)) {
        change(&mut self.state.lock());
        self.changed.notify_all();
    }
}

impl Drop for Closer<'_> {
    fn drop(&mut self) {
        self.0.change(|state| state.is_closed = true);
    }
}

impl Drop for Lease<'_> {
    fn drop(&mut self) {
        self.0.change(|state| state.busy -= 1);
    }
}
