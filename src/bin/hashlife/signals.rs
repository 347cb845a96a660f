//! Ctrl-C, SIGTERM and `--timeout`.
//!
//! While a [`Guard`] lives, a signal throws its [`Cancel`] and the work winds itself up. At any
//! other time, such as during a blocked read, and on a second signal, the process ends at once.

use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{LazyLock, OnceLock};
use std::thread;
use std::time::Duration;

use hashlife::Cancel;

use crate::console;
use crate::failure::{Failure, INTERRUPTED, Outcome};

const STACK_BYTES: usize = 128 << 10;

static CANCEL: LazyLock<Cancel> = LazyLock::new(Cancel::new);
static GUARDS: AtomicUsize = AtomicUsize::new(0);
static REASON: OnceLock<&str> = OnceLock::new();

/// A promise to watch [`Guard::cancel`] and to stop soon after it is thrown.
pub struct Guard(());

impl Guard {
    pub fn new() -> Self {
        GUARDS.fetch_add(1, SeqCst);
        Self(())
    }

    pub fn cancel(&self) -> &Cancel {
        &CANCEL
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        GUARDS.fetch_sub(1, SeqCst);
    }
}

/// Why the work was told to stop.
pub fn reason() -> &'static str {
    REASON.get().unwrap_or(&"interrupted")
}

/// Fails if a stop was asked for too late for the guarded work to notice.
pub fn check() -> Outcome {
    (REASON.get()).map_or(Ok(()), |reason| Err(Failure::interrupted(reason)))
}

/// Acts as a signal would, once `time` has passed.
pub fn stop_after(time: Duration) -> Outcome {
    let timer = thread::Builder::new()
        .stack_size(STACK_BYTES)
        .spawn(move || {
            thread::sleep(time);
            stop("timed out");
        });
    (timer.map(drop)).map_err(|cause| Failure::new(format_args!("cannot start a timer: {cause}")))
}

fn stop(reason: &'static str) {
    if REASON.set(reason).is_ok() {
        CANCEL.cancel();
        if GUARDS.load(SeqCst) == 0 {
            quit(reason);
        }
    }
}

/// A file that is being written has no name yet, so there is nothing to clear away.
fn quit(reason: &str) -> ! {
    console::note(reason);
    signal_hook::low_level::exit(INTERRUPTED.into())
}

/// Starts to handle signals. If the system refuses, they keep their usual effect.
#[cfg(unix)]
pub fn listen() {
    use std::sync::mpsc;
    use std::time::Instant;

    use signal_hook::consts::{SIGINT, SIGTERM, SIGXFSZ};
    use signal_hook::iterator::Signals;

    /// `timeout` and some service managers signal both a process and its group. That is one request.
    const ECHO: Duration = Duration::from_millis(100);

    let (send, receive) = mpsc::sync_channel::<Signals>(1);
    let handle = move || {
        let Ok(mut signals) = receive.recv() else {
            return;
        };
        let mut first = None;
        // Catching SIGXFSZ turns a write beyond `ulimit -f` into an ordinary error.
        for _ in signals.forever().filter(|&signal| signal != SIGXFSZ) {
            if first.get_or_insert_with(Instant::now).elapsed() > ECHO {
                quit("interrupted");
            }
            stop("interrupted");
        }
    };
    // The thread comes first, since a signal that is caught with nobody to handle it is lost.
    let thread = thread::Builder::new().stack_size(STACK_BYTES);
    if thread.spawn(handle).is_ok()
        && let Ok(signals) = Signals::new([SIGINT, SIGTERM, SIGXFSZ])
    {
        let _ = send.send(signals);
    }
}

#[cfg(not(unix))]
pub fn listen() {}
