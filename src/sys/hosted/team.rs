//! Threads that work on one job together.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use rayon_core::{ThreadPool, ThreadPoolBuilder, Yield};

/// How long a thread with nothing to do stays awake. rayon would sleep within microseconds, and
/// in a virtual machine waking can take milliseconds.
const PATIENCE: Duration = Duration::from_millis(3);

/// How long it does not even offer its core to others. A pass over tiles may be no longer.
const EAGERNESS: Duration = Duration::from_micros(10);

/// A work-stealing pool that lasts for one long call, so that a process can fork between calls, or
/// unload the library.
pub(crate) struct Team {
    /// It is dropped first, which tells the threads to end.
    pool: ThreadPool,
    _threads: Threads,
}

/// Dropping it waits for them, which rayon does not.
struct Threads(Vec<JoinHandle<()>>);

impl Drop for Threads {
    fn drop(&mut self) {
        for thread in self.0.drain(..) {
            let _ = thread.join();
        }
        // Unlinks what rayon's queues knew of them, which a leak checker would take for lost.
        crossbeam_epoch::pin().flush();
    }
}

impl Team {
    /// Starts the threads, unless the system refuses.
    pub fn new(threads: usize, stack_bytes: usize) -> Option<Self> {
        if !super::can_spare(stack_bytes.saturating_mul(threads)) {
            return None;
        }
        let mut started = Threads(Vec::new());
        let builder = ThreadPoolBuilder::new().num_threads(threads);
        let builder = builder.spawn_handler(|member| {
            let thread = std::thread::Builder::new().stack_size(stack_bytes);
            started.0.push(thread.spawn(|| member.run())?);
            Ok(())
        });
        Some(Self {
            pool: builder.build().ok()?,
            _threads: started,
        })
    }

    pub fn size(&self) -> usize {
        self.pool.current_num_threads()
    }

    /// The number, below the size, of the team's thread that asks.
    pub fn member() -> usize {
        rayon_core::current_thread_index().unwrap_or(0)
    }

    /// Runs `work` on the first thread, from where [`Team::join`] reaches the others.
    ///
    /// It is always the first, so that work which nobody shares stays with one processor's caches.
    pub fn run<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        let (work, outcome) = (Mutex::new(Some(work)), Mutex::new(None));
        let done = AtomicBool::new(false);
        self.on_every_thread(|thread| {
            if thread == 0 {
                *outcome.lock() = work.lock().take().map(|work| work());
                done.store(true, Relaxed);
            }
            help_until(&done);
        });
        outcome.into_inner().expect("a team has a first thread")
    }

    /// Runs `first`, and offers `second` to the other threads of the team that is running this.
    pub fn join<A: Send, B: Send>(
        first: impl FnOnce() -> A + Send,
        second: impl FnOnce() -> B + Send,
    ) -> (A, B) {
        let done = AtomicBool::new(false);
        let (first, second) = rayon_core::join(
            || (first(), help_until(&done)),
            || (second(), done.store(true, Relaxed)),
        );
        (first.0, second.0)
    }

    fn on_every_thread(&self, work: impl Fn(usize) + Sync) {
        let broadcast = || drop(self.pool.broadcast(|thread| work(thread.index())));
        if rayon_core::current_thread_index().is_none() {
            return broadcast();
        }
        // The caller is in a pool of its own. Waiting in rayon's way, it would take up that pool's
        // jobs, and they might want the lock that it holds.
        std::thread::scope(|scope| {
            if std::thread::Builder::new()
                .spawn_scoped(scope, broadcast)
                .is_err()
            {
                broadcast();
            }
        });
    }

    /// Does `work` on each part.
    pub fn share<P: Send>(&self, parts: impl Iterator<Item = P> + Send, work: impl Fn(P) + Sync) {
        let parts = Mutex::new(parts);
        let next = || parts.lock().next();
        self.on_every_thread(|_| std::iter::from_fn(next).for_each(&work));
    }
}

/// Takes on other threads' jobs until `done`, or until there have been none for a while.
fn help_until(done: &AtomicBool) {
    let mut idle_since = None;
    while !done.load(Relaxed) {
        if rayon_core::yield_now() == Some(Yield::Executed) {
            idle_since = None;
            continue;
        }
        match idle_since.get_or_insert_with(Instant::now).elapsed() {
            idle if idle < EAGERNESS => std::hint::spin_loop(),
            idle if idle < PATIENCE => std::thread::yield_now(),
            _ => return,
        }
    }
}
