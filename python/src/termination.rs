//! Putting off the signals that end a job, until each checkpointed run has saved.
//!
//! Python's `signal` module serves only the main thread, and a run may be on any. So the handlers
//! are swapped beneath it. Whatever a signal would have done, it does once the runs have saved.
#![allow(unsafe_code)]

use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use hashlife::{Cancel, Control, ErrorKind};
use pyo3::prelude::*;

use crate::work::Watch;

/// A bit for each signal that has come and is put off.
static PENDING: AtomicU64 = AtomicU64::new(0);

static STATE: Mutex<State> = Mutex::new(State {
    delays: 0,
    earlier: Vec::new(),
});

/// Tells that the last delay has ended.
static ENDED: Condvar = Condvar::new();

struct State {
    delays: usize,
    /// What the signals did before.
    earlier: Vec<system::Action>,
}

/// While any of these lives, the signals wait. Its owner must drop it soon after one has come.
pub struct Delay(());

impl Delay {
    pub fn start() -> Self {
        let state = ENDED.wait_while(lock(), |state| state.delays > 0 && is_pending());
        let mut state = state.unwrap_or_else(PoisonError::into_inner);
        if state.delays == 0 {
            state.earlier = system::catch();
        }
        state.delays += 1;
        Self(())
    }
}

impl Drop for Delay {
    fn drop(&mut self) {
        let mut state = lock();
        state.delays -= 1;
        if state.delays == 0 {
            state.earlier.drain(..).for_each(system::restore);
            system::send(PENDING.swap(0, SeqCst));
            ENDED.notify_all();
        }
    }
}

/// Whether a signal is waiting.
pub fn is_pending() -> bool {
    PENDING.load(SeqCst) != 0
}

/// A signal that would end the job stops the run, which saves, and only then acts. If the process
/// lives through that, as with a handler that just takes note, the run goes on.
pub fn saving_on_signals<T>(
    watch: &Watch,
    mut run: impl FnMut(&Control) -> hashlife::Result<T>,
) -> hashlife::Result<T> {
    loop {
        let (_delay, stop) = (Delay::start(), Cancel::new());
        let (before, link) = (watch.fraction(), watch.clone());
        let control = Control::new()
            .cancel_on(&stop)
            .on_progress(move |progress| {
                link.report(before + progress.fraction() * (1.0 - before));
                if is_pending() || link.cancel.is_cancelled() {
                    stop.cancel();
                }
            });
        match run(&control) {
            Err(error) if error.kind() == ErrorKind::Cancelled && !watch.cancel.is_cancelled() => {}
            outcome => return outcome,
        }
    }
}

/// Called in the child of a fork, which has none of the threads that would end the delays.
#[pyfunction]
pub fn forget_delays() {
    if let Ok(mut state) = STATE.try_lock() {
        state.earlier.drain(..).for_each(system::restore);
        state.delays = 0;
        PENDING.store(0, SeqCst);
    }
}

fn lock() -> MutexGuard<'static, State> {
    STATE.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(unix)]
mod system {
    use libc::{SIG_IGN, SIGHUP, SIGQUIT, SIGTERM, SIGXCPU, c_int, sigaction};

    use super::{PENDING, SeqCst};

    const SIGNALS: [c_int; 4] = [SIGTERM, SIGHUP, SIGQUIT, SIGXCPU];

    pub type Action = (c_int, sigaction);

    extern "C" fn note(signal: c_int) {
        PENDING.fetch_or(1 << signal, SeqCst);
    }

    fn handler() -> usize {
        note as extern "C" fn(c_int) as usize
    }

    fn current(signal: c_int) -> sigaction {
        // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only fills it.
        unsafe {
            let mut action = std::mem::zeroed();
            sigaction(signal, std::ptr::null(), &mut action);
            action
        }
    }

    /// Catches the signals that are not ignored, and gives what they did.
    pub fn catch() -> Vec<Action> {
        let mut earlier = SIGNALS.map(|signal| (signal, current(signal))).to_vec();
        earlier.retain(|(_, action)| action.sa_sigaction != SIG_IGN);
        for &(signal, mut action) in &earlier {
            (action.sa_sigaction, action.sa_flags) = (handler(), libc::SA_RESTART);
            // SAFETY: the handler takes one argument, as these flags say, and only sets an atomic.
            unsafe { sigaction(signal, &action, std::ptr::null_mut()) };
        }
        earlier
    }

    /// A handler that the program has set in the meantime stays.
    pub fn restore((signal, action): Action) {
        if current(signal).sa_sigaction == handler() {
            // SAFETY: the system gave this action for this signal.
            unsafe { sigaction(signal, &action, std::ptr::null_mut()) };
        }
    }

    /// Sends this process the signals that have a bit in `signals`.
    pub fn send(signals: u64) {
        for signal in SIGNALS
            .into_iter()
            .filter(|signal| signals >> signal & 1 == 1)
        {
            // SAFETY: neither call takes a pointer.
            unsafe { libc::kill(libc::getpid(), signal) };
        }
    }
}

#[cfg(not(unix))]
mod system {
    pub type Action = ();

    pub fn catch() -> Vec<Action> {
        Vec::new()
    }

    pub fn restore((): Action) {}

    pub fn send(_: u64) {}
}
