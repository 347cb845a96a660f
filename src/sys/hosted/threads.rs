//! Single threads, and how many the processor can run.

use std::io;
use std::num::NonZeroUsize;
use std::thread;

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
