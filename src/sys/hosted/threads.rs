//! Threads with a job each, and how many the processor can run.

use std::io;
use std::num::NonZeroUsize;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

pub(crate) fn cores() -> NonZeroUsize {
    thread::available_parallelism().unwrap_or(NonZeroUsize::MIN)
}

/// Runs `work` on a stack of `bytes`, and waits for it.
pub(crate) fn on_large_stack<T: Send>(
    bytes: usize,
    work: impl FnOnce() -> T + Send,
) -> io::Result<T> {
    thread::scope(|scope| {
        let builder = thread::Builder::new().stack_size(bytes);
        let outcome = builder.spawn_scoped(scope, work)?.join();
        Ok(outcome.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}

/// Runs `work` on as many of `threads` as will start, and `watch` on this one every `interval`.
///
/// However the watch ends, by the first error or by a panic, `stop` is called to end the work.
/// Gives `None` if no thread starts.
pub(crate) fn supervise<E: Send>(
    threads: usize,
    work: impl Fn() -> Result<(), E> + Sync,
    interval: Duration,
    mut watch: impl FnMut() -> Result<(), E>,
    stop: impl Fn(),
) -> Option<Result<(), E>> {
    thread::scope(|scope| {
        let ((sender, receiver), work) = (mpsc::channel(), &work);
        let start = |sender: mpsc::Sender<_>| {
            thread::Builder::new()
                .spawn_scoped(scope, move || sender.send(work()).ok())
                .ok()
        };
        std::iter::repeat_n(sender, threads)
            .map_while(start)
            .last()?;
        let _stop = OnDrop(stop);
        loop {
            let outcome = match receiver.recv_timeout(interval) {
                Ok(outcome) => outcome,
                Err(RecvTimeoutError::Timeout) => Ok(()),
                Err(RecvTimeoutError::Disconnected) => return Some(Ok(())),
            };
            if let Err(error) = outcome.and_then(|()| watch()) {
                return Some(Err(error));
            }
        }
    })
}

struct OnDrop<F: Fn()>(F);

impl<F: Fn()> Drop for OnDrop<F> {
    fn drop(&mut self) {
        (self.0)();
    }
}
