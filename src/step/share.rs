//! How the threads of a slice divide its work.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use parking_lot::Mutex;

use super::question::Question;
use super::slice::Halted;
use super::worker::{Worker, Workspace};
use crate::store::Tag;
use crate::sys::Team;

/// A list of squares is split between threads only if it is longer than this, since neighbours
/// on different threads repeat some of each other's work.
const FORK_SQUARES: usize = 8;

/// It must also promise this many results, to be worth waking a thread and moving data to it.
const FORK_WORK: usize = 1024;

/// The most squares that a thread claims at once. More would leave none for the others.
pub(super) const CLAIM_BATCH: usize = 64;

/// Work is shared only up to this level, which bounds what a thread's stack has to hold.
pub(super) const MAX_SHARED_LEVEL: u32 = 256;

/// The threads of a slice, if it has any.
pub(super) struct Sharing<'a> {
    pub team: Option<&'a Team>,
    /// For each thread, workspaces that are between jobs. A thread that waits for another takes on
    /// other jobs meanwhile, so it may need several.
    idle: Vec<Mutex<Vec<Workspace>>>,
    halting: AtomicBool,
}

impl<'a> Sharing<'a> {
    pub fn new(team: Option<&'a Team>) -> Self {
        let threads = team.map_or(0, Team::size);
        Self {
            team,
            idle: (0..threads).map(|_| Mutex::default()).collect(),
            halting: false.into(),
        }
    }

    /// Tells all threads to unwind.
    pub fn halt(&self) {
        self.halting.store(true, Relaxed);
    }

    #[inline(always)]
    pub fn is_halting(&self) -> bool {
        self.halting.load(Relaxed)
    }

    pub fn into_workspaces(self) -> impl Iterator<Item = Workspace> {
        self.idle.into_iter().flat_map(Mutex::into_inner)
    }
}

impl Worker<'_> {
    /// Whether to offer other threads half of `count` squares of `level`.
    #[inline(always)]
    pub fn shares<Q: Question>(&self, level: u32, count: usize) -> bool {
        count > FORK_SQUARES
            && self.slice.sharing.team.is_some()
            && level <= MAX_SHARED_LEVEL
            && self.space.effort.expect(Q::TOPIC, level, count) >= FORK_WORK
    }

    /// Claims what it can of `squares`, moves those to the front, and tells how many they are.
    pub fn claim(&mut self, squares: Range<usize>, tag: Tag) -> usize {
        let nodes = self.access.nodes();
        self.space
            .stack
            .partition(squares, |square| nodes.claim(square, tag))
    }

    /// Computes two parts of the stack, the second on another thread if one is idle.
    ///
    /// Despite claims, two threads may compute the same square. They get the same id for it, and
    /// waiting for each other instead could deadlock.
    #[inline(never)]
    pub fn fork<Q: Question>(
        &mut self,
        level: u32,
        [first, second]: [Range<usize>; 2],
        yielding: bool,
    ) -> Result<bool, Halted> {
        let (slice, before) = (self.slice, self.space.effort.results);
        let offered = self.space.stack[second].to_vec();
        let compute = |access, space: &mut Workspace, squares| {
            let outcome = Worker::new(slice, access, space).compute::<Q>(level, squares, yielding);
            outcome.inspect_err(|_| slice.sharing.halt())
        };
        let [own, others] = self.access.split();
        let outcomes = Team::join(
            || compute(own, self.space, first),
            || {
                let idle = &slice.sharing.idle[Team::member()];
                let spare = idle.lock().pop();
                let mut space = spare.unwrap_or_else(Workspace::new);
                let Range { start, end } = space.stack.extend(&offered);
                let outcome = compute(others, &mut space, start..end)
                    .inspect(|_| space.stack.truncate(start));
                idle.lock().push(space);
                outcome
            },
        );
        // The other half was probably as much work. Unbounded, nested forks would double the count
        // until it overflowed.
        let results = &mut self.space.effort.results;
        *results += (*results - before).min(u16::MAX.into());
        let [first, second] = match outcomes {
            (Ok(first), Ok(second)) => return Ok(first || second),
            (first, second) => [first, second].map(|outcome| {
                outcome.err().unwrap_or(Halted {
                    done: 1.0,
                    full: false,
                })
            }),
        };
        Err(Halted {
            done: (first.done + second.done) / 2.0,
            full: first.full || second.full,
        })
    }
}
