//! Threads with a job each, and how many the processor can run.

use std::io;
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use parking_lot::Mutex;

/// So many results may wait behind one that is slow.
const MAX_WAITING: usize = 1 << 12;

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

/// Does `jobs` on as many of `threads` as will start, each with its own `worker()`, and reports the
/// results in order. This thread takes the jobs, and may wait for them without delaying a report.
///
/// The first error ends it. Gives `None`, with no job taken, if too few threads start.
pub(crate) fn in_order<J: Send, T: Send, E: Send, W: FnMut(J) -> T>(
    threads: usize,
    jobs: impl Iterator<Item = Result<J, E>>,
    worker: impl Fn() -> W + Sync,
    report: impl FnMut(T) -> Result<(), E> + Send,
) -> Option<Result<(), E>> {
    thread::scope(|scope| {
        let (give, take) = mpsc::sync_channel::<(J, mpsc::SyncSender<T>)>(4 * threads);
        let (promise, promised) = mpsc::sync_channel::<mpsc::Receiver<T>>(MAX_WAITING);
        let worker = &worker;
        let start = |take: Arc<Mutex<mpsc::Receiver<_>>>| {
            let serve = move || {
                let mut work = worker();
                for (job, reply) in std::iter::from_fn(|| take.lock().recv().ok()) {
                    let _ = mpsc::SyncSender::send(&reply, work(job));
                }
            };
            thread::Builder::new().spawn_scoped(scope, serve).ok()
        };
        std::iter::repeat_n(Arc::new(Mutex::new(take)), threads)
            .map_while(start)
            .last()?;
        let pass_on = move || {
            promised
                .iter()
                .map_while(|result| result.recv().ok())
                .try_for_each(report)
        };
        let reporter = thread::Builder::new().spawn_scoped(scope, pass_on).ok()?;
        let fed = (move || {
            for job in jobs {
                let (job, (reply, result)) = (job?, mpsc::sync_channel(1));
                if promise.send(result).is_err() || give.send((job, reply)).is_err() {
                    break;
                }
            }
            Ok(())
        })();
        let reported = reporter
            .join()
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        Some(reported.and(fed))
    })
}

struct OnDrop<F: Fn()>(F);

impl<F: Fn()> Drop for OnDrop<F> {
    fn drop(&mut self) {
        (self.0)();
    }
}
