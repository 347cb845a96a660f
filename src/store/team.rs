//! The threads that work on a store together.

use parking_lot::Mutex;
use rayon_core::{ThreadPool, ThreadPoolBuilder};

/// A work-stealing pool that lasts for one long call, so that a process can fork between calls.
pub(crate) struct Team(ThreadPool);

impl Team {
    /// Starts the threads, unless the system refuses.
    pub fn new(threads: usize, stack_bytes: usize) -> Option<Self> {
        if !super::can_spare(stack_bytes.saturating_mul(threads)) {
            return None;
        }
        ThreadPoolBuilder::new()
            .num_threads(threads)
            .stack_size(stack_bytes)
            .build()
            .ok()
            .map(Self)
    }

    pub fn size(&self) -> usize {
        self.0.current_num_threads()
    }

    /// Runs `work` on the first thread, from where `rayon_core::join` reaches the others.
    ///
    /// It is always the first, so that work which nobody shares stays with one processor's caches.
    pub fn run<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        let (work, outcome) = (Mutex::new(Some(work)), Mutex::new(None));
        self.on_every_thread(|thread| {
            if thread == 0 {
                *outcome.lock() = work.lock().take().map(|work| work());
            }
        });
        outcome.into_inner().expect("a team has a first thread")
    }

    fn on_every_thread(&self, work: impl Fn(usize) + Sync) {
        let broadcast = || drop(self.0.broadcast(|thread| work(thread.index())));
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

    /// Does `work` on each part, with the team's help if there is one.
    pub fn share<P: Send>(
        team: Option<&Self>,
        parts: impl Iterator<Item = P> + Send,
        work: impl Fn(P) + Sync,
    ) {
        let Some(team) = team else {
            return parts.for_each(work);
        };
        let parts = Mutex::new(parts);
        let next = || parts.lock().next();
        team.on_every_thread(|_| std::iter::from_fn(next).for_each(&work));
    }
}
