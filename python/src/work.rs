//! Running the library without the GIL, and in a way that Ctrl-C can stop.
//!
//! Python handles signals only on its own thread, between calls. So work that may be long runs on
//! a thread made for it, while the caller's thread waits, checks for signals and reports progress.
//! Checking from the library's progress callback instead would miss its pauses to grow or collect,
//! and all work that takes no `Control`. A thread costs more than a small job, so work that is
//! known to be brief stays on the caller's.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use hashlife::{Cancel, Control, Pattern};
use pyo3::prelude::*;

use crate::error::Raise;
use crate::values::{Int, support};

/// The time between checks for signals, and between reports of progress.
const POLL_EVERY: Duration = Duration::from_millis(25);

/// How long an interrupted call waits for its work to stop, before it leaves it to end alone.
const GRACE: Duration = Duration::from_millis(50);

/// That of a main thread, on which the library is at home.
const STACK_BYTES: usize = 8 << 20;

/// Threads that are still at work for an interrupted call. Any of them may hold an engine's lock.
static ABANDONED: AtomicUsize = AtomicUsize::new(0);

/// The argument `progress`: a callable or a progress bar.
pub type Hook<'py> = Option<Bound<'py, PyAny>>;

/// The link between work and the call that waits for it.
#[derive(Clone, Default)]
pub struct Watch {
    pub cancel: Cancel,
    fraction: Arc<AtomicU64>,
}

impl Watch {
    pub fn control(&self) -> Control {
        let (control, watch) = (Control::new().cancel_on(&self.cancel), self.clone());
        control.on_progress(move |progress| watch.report(progress.fraction()))
    }

    pub fn fraction(&self) -> f64 {
        f64::from_bits(self.fraction.load(Relaxed))
    }

    pub fn report(&self, fraction: f64) {
        self.fraction.store(fraction.to_bits(), Relaxed);
    }
}

/// Work on a thread of its own.
pub struct Job<T> {
    shared: Arc<Shared<T>>,
}

struct Shared<T> {
    watch: Watch,
    state: Mutex<State<T>>,
    finished: Condvar,
}

enum State<T> {
    Running,
    Finished(thread::Result<T>),
    Abandoned,
}

impl<T: Send + 'static> Job<T> {
    pub fn start(work: impl FnOnce(&Watch) -> T + Send + 'static) -> PyResult<Self> {
        let shared = Arc::new(Shared {
            watch: Watch::default(),
            state: Mutex::new(State::Running),
            finished: Condvar::new(),
        });
        let job = Arc::clone(&shared);
        let builder = thread::Builder::new().name("hashlife".into());
        builder.stack_size(STACK_BYTES).spawn(move || {
            let work = std::panic::AssertUnwindSafe(|| work(&job.watch));
            let outcome = std::panic::catch_unwind(work);
            let mut state = job.state.lock().unwrap_or_else(PoisonError::into_inner);
            if matches!(*state, State::Abandoned) {
                drop(outcome);
                ABANDONED.fetch_sub(1, Relaxed);
            } else {
                *state = State::Finished(outcome);
                drop(state);
                job.finished.notify_one();
            }
        })?;
        Ok(Self { shared })
    }

    /// Waits for the outcome. An exception from a signal or from `report` cancels the work.
    pub fn wait(&self, py: Python<'_>, report: &Hook<'_>) -> PyResult<T> {
        let wait = || loop {
            if let Some(report) = report {
                report.call1((self.shared.watch.fraction(),))?;
            }
            if let Some(outcome) = py.detach(|| self.poll(POLL_EVERY)) {
                return Ok(outcome);
            }
            py.check_signals()?;
        };
        wait().inspect_err(|_| self.shared.watch.cancel.cancel())
    }

    /// Waits for cancelled work to stop, and gives its outcome. A second Ctrl-C gives up on it.
    pub fn wind_up(self, py: Python<'_>) -> Option<T> {
        self.wait(py, &None).inspect_err(|_| self.abandon(py)).ok()
    }

    /// Gives cancelled work a moment to stop.
    pub fn abandon(self, py: Python<'_>) {
        py.detach(move || {
            let mut state = self.state_within(GRACE);
            if matches!(*state, State::Running) {
                *state = State::Abandoned;
                ABANDONED.fetch_add(1, Relaxed);
            }
        });
    }

    fn poll(&self, patience: Duration) -> Option<T> {
        let mut state = self.state_within(patience);
        if matches!(*state, State::Running) {
            return None;
        }
        match std::mem::replace(&mut *state, State::Abandoned) {
            State::Finished(Err(panic)) => std::panic::resume_unwind(panic),
            State::Finished(outcome) => outcome.ok(),
            _ => None,
        }
    }

    fn state_within(&self, patience: Duration) -> std::sync::MutexGuard<'_, State<T>> {
        let Shared {
            state, finished, ..
        } = &*self.shared;
        let state = state.lock().unwrap_or_else(PoisonError::into_inner);
        let running = |state: &mut State<T>| matches!(state, State::Running);
        let waited = finished.wait_timeout_while(state, patience, running);
        waited.unwrap_or_else(PoisonError::into_inner).0
    }
}

/// Runs work that may be long.
pub fn long<T: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce(&Watch) -> T + Send + 'static,
) -> PyResult<T> {
    let job = Job::start(work)?;
    job.wait(py, &None).inspect_err(|_| job.abandon(py))
}

/// Runs work that may be long, and tells `progress` how far it has come.
pub fn watched<T: Send + 'static>(
    py: Python<'_>,
    progress: Hook<'_>,
    work: impl FnOnce(&Watch) -> PyResult<T> + Send + 'static,
) -> PyResult<T> {
    let report = reporter(py, progress)?;
    let job = Job::start(work)?;
    let outcome = job.wait(py, &report).inspect_err(|_| job.abandon(py))??;
    report_done(&report)?;
    Ok(outcome)
}

/// The hook as a callable that takes a fraction.
pub fn reporter<'py>(py: Python<'py>, progress: Hook<'py>) -> PyResult<Hook<'py>> {
    let adapt = |hook| support(py, "reporter")?.call1((hook,));
    progress.map(adapt).transpose()
}

pub fn report_done(report: &Hook<'_>) -> PyResult<()> {
    match report {
        Some(report) => report.call1((1.0,)).map(drop),
        None => Ok(()),
    }
}

/// Runs `work` on this thread if `is_brief`, which may wait for an engine, says that it can be.
pub fn sized<T: Send + 'static>(
    py: Python<'_>,
    is_brief: impl FnOnce() -> bool + Send,
    work: impl FnOnce(&Cancel) -> T + Send + 'static,
) -> PyResult<T> {
    let attempt = || {
        if nothing_abandoned() && is_brief() {
            Ok(work(&Cancel::new()))
        } else {
            Err(work)
        }
    };
    (py.detach(attempt)).or_else(|work| long(py, |watch| work(&watch.cancel)))
}

/// As [`sized`], for work on a clone of `value`, since a thread may outlive an interrupted call.
pub fn ask<V: Clone + Send + Sync + 'static, T: Send + 'static>(
    py: Python<'_>,
    value: &V,
    is_brief: fn(&V) -> bool,
    work: impl FnOnce(&V) -> T + Send + 'static,
) -> PyResult<T> {
    let own = value.clone();
    sized(py, || is_brief(value), move |_| work(&own))
}

/// As [`sized`] or [`watched`], for work that changes what the caller holds. So after an
/// interruption it waits until the work has stopped.
pub fn to_the_end<T: Send + 'static>(
    py: Python<'_>,
    progress: Hook<'_>,
    is_brief: impl FnOnce() -> bool + Send,
    work: impl FnOnce(&Control) -> hashlife::Result<T> + Send + 'static,
) -> PyResult<T> {
    let is_watched = progress.is_some();
    let attempt = || match !is_watched && nothing_abandoned() && is_brief() {
        true => Ok(work(&Control::new())),
        false => Err(work),
    };
    let work = match py.detach(attempt) {
        Ok(outcome) => return outcome.raise(),
        Err(work) => work,
    };
    let report = reporter(py, progress)?;
    let job = Job::start(|watch| work(&watch.control()))?;
    let outcome = job
        .wait(py, &report)
        .inspect_err(|_| drop(job.wind_up(py)))?
        .raise()?;
    report_done(&report).map(|()| outcome)
}

/// Advances a pattern, at a cost that nothing foretells.
///
/// The first slices run on this thread. What is left then goes on as [`watched`] work.
pub fn advance(
    py: Python<'_>,
    start: &Pattern,
    count: Int,
    progress: Hook<'_>,
) -> PyResult<Pattern> {
    let mut advance = start.begin_advance(count.big()).raise()?;
    let first_slices = || {
        let (is_small, began, mut later) = (start.is_small(), Instant::now(), None);
        while is_small && later.is_none() && began.elapsed() < POLL_EVERY {
            later = advance.slice()?;
        }
        Ok::<_, hashlife::Error>(later)
    };
    if progress.is_none()
        && nothing_abandoned()
        && let Some(later) = py.detach(first_slices).raise()?
    {
        return Ok(later);
    }
    watched(py, progress, |watch| {
        advance.with_control(&watch.control()).finish().raise()
    })
}

fn nothing_abandoned() -> bool {
    ABANDONED.load(Relaxed) == 0
}

/// Called before a fork, whose child would never see such a thread release its engine.
#[pyfunction]
pub fn wait_for_abandoned(py: Python<'_>) -> PyResult<()> {
    while !nothing_abandoned() {
        py.detach(|| thread::sleep(POLL_EVERY));
        py.check_signals()?;
    }
    Ok(())
}

/// Lets signals and other threads in, now and then, during a loop that needs the GIL.
pub fn breathe(py: Python<'_>, round: usize) -> PyResult<()> {
    if round % (1 << 16) == (1 << 16) - 1 {
        py.detach(|| ());
    }
    if round % (1 << 8) == (1 << 8) - 1 {
        py.check_signals()?;
    }
    Ok(())
}
