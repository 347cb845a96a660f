//! Ctrl-C, the other signals that end a job, and `--timeout`.
//!
//! While a [`Guard`] lives, a signal throws its [`Cancel`] and the work winds itself up. At any
//! other time, such as during a blocked read, and when the user insists, the process ends at once.

use std::sync::atomic::{AtomicUsize, Ordering::SeqCst, fence};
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
        // With the fence in `stop`: either that sees no guard, or `check` sees the reason.
        fence(SeqCst);
    }
}

/// Does something that may block for good, within a [`Guard`]'s work, as if there were no guard.
pub fn unguarded<T>(work: impl FnOnce() -> T) -> T {
    let guards = GUARDS.swap(0, SeqCst);
    let outcome = work();
    GUARDS.fetch_add(guards, SeqCst);
    outcome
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
        fence(SeqCst);
        if GUARDS.load(SeqCst) == 0 {
            quit(reason);
        }
    }
}

/// A long save has a guard, and on Linux no file has a name until it is whole.
fn quit(reason: &str) -> ! {
    console::note(reason);
    signal_hook::low_level::exit(INTERRUPTED.into())
}

/// Starts to handle the signals that were not inherited as ignored, as under `nohup`.
/// If the system refuses, they keep their usual effect.
#[cfg(unix)]
pub fn listen() {
    use std::sync::mpsc;
    use std::time::Instant;

    use signal_hook::consts::{
        SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGXCPU, SIGXFSZ,
    };
    use signal_hook::iterator::Signals;

    /// `timeout` and some service managers signal both a process and its group, as one request.
    const ECHO: Duration = Duration::from_millis(100);

    /// A second of these does not wait for the work to stop.
    const DEMANDS: [i32; 3] = [SIGINT, SIGTERM, SIGQUIT];

    /// These come again unasked, or just before a demand: a hang-up from the terminal and from the
    /// shell, SIGXCPU each second, and the last two as a scheduler's warning.
    const NOTICES: [i32; 4] = [SIGHUP, SIGXCPU, SIGUSR1, SIGUSR2];

    let (send, receive) = mpsc::sync_channel::<Signals>(1);
    let handle = move || {
        let Ok(mut signals) = receive.recv() else {
            return;
        };
        let mut first = None;
        // Catching SIGXFSZ turns a write beyond `ulimit -f` into an ordinary error.
        for signal in signals.forever().filter(|&signal| signal != SIGXFSZ) {
            if DEMANDS.contains(&signal) && first.get_or_insert_with(Instant::now).elapsed() > ECHO
            {
                quit("interrupted");
            }
            stop("interrupted");
        }
    };
    // The thread comes first, since a signal that is caught with nobody to handle it is lost.
    let thread = thread::Builder::new().stack_size(STACK_BYTES);
    let wanted = DEMANDS.into_iter().chain(NOTICES).chain([SIGXFSZ]);
    if thread.spawn(handle).is_ok()
        && let Ok(signals) = Signals::new(wanted.filter(|&signal| !is_ignored(signal)))
    {
        let _ = send.send(signals);
    }
}

#[cfg(unix)]
#[allow(unsafe_code)]
fn is_ignored(signal: i32) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

/// Starts to handle Ctrl-C, Ctrl-Break and the closing of the console.
#[cfg(windows)]
#[allow(unsafe_code)]
pub fn listen() {
    use windows_sys::Win32::System::Console::{
        CTRL_BREAK_EVENT, CTRL_C_EVENT, SetConsoleCtrlHandler,
    };

    /// Windows calls this on a new thread.
    extern "system" fn handle(event: u32) -> i32 {
        let is_key = matches!(event, CTRL_C_EVENT | CTRL_BREAK_EVENT);
        if is_key && REASON.get().is_some() {
            quit("interrupted");
        }
        stop("interrupted");
        // After any other event the process ends when this returns, and the work has yet to save.
        if !is_key {
            thread::sleep(Duration::MAX);
        }
        1
    }

    // SAFETY: the handler is a plain function of the documented type.
    unsafe { SetConsoleCtrlHandler(Some(handle), 1) };
}

#[cfg(not(any(unix, windows)))]
pub fn listen() {}
