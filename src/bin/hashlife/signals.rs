//! Ctrl-C and SIGTERM.
//!
//! While a [`Guard`] lives, a signal throws its [`Cancel`] and the work winds itself up. At any
//! other time, such as during a blocked read, and on a second signal, the process ends at once.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

use hashlife::Cancel;

static CANCEL: LazyLock<Cancel> = LazyLock::new(Cancel::new);
static GUARDS: AtomicUsize = AtomicUsize::new(0);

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

/// Starts to handle signals. If the system refuses, they keep their usual effect.
#[cfg(unix)]
pub fn listen() {
    use std::sync::mpsc;
    use std::time::{Duration, Instant};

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
            CANCEL.cancel();
            if GUARDS.load(SeqCst) == 0 || first.get_or_insert_with(Instant::now).elapsed() > ECHO {
                crate::console::note("interrupted");
                signal_hook::low_level::exit(crate::failure::INTERRUPTED.into());
            }
        }
    };
    // The thread comes first, since a signal that is caught with nobody to handle it is lost.
    let thread = std::thread::Builder::new().stack_size(128 << 10);
    if thread.spawn(handle).is_ok()
        && let Ok(signals) = Signals::new([SIGINT, SIGTERM, SIGXFSZ])
    {
        let _ = send.send(signals);
    }
}

#[cfg(not(unix))]
pub fn listen() {}
