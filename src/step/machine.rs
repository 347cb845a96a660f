//! A store behind a lock, with the rules that its results are tagged by.

use std::num::NonZeroUsize;
use std::sync::{Arc, OnceLock};

use parking_lot::{MappedRwLockReadGuard, RwLock, RwLockReadGuard, RwLockWriteGuard};

use super::Settings;
use crate::error::Result;
use crate::leaf::{Geometry, Kernel};
use crate::rule::Transition;
use crate::store::{Store, Tag};
use crate::sys::cores;
use crate::tree::{Held, Tree};

/// The most rules, each in each of its geometries, that a machine keeps. One more makes it start afresh.
const MAX_RULES: usize = 1024;

/// More threads than this to a core spend their time on waking and waiting for each other.
const THREADS_PER_CORE: usize = 4;

/// What an [`Engine`](crate::Engine) is inside.
///
/// Queries share the lock. Whatever adds to the store has it alone, a step for one slice at a time.
pub(crate) struct Machine {
    state: RwLock<State>,
    threads: OnceLock<NonZeroUsize>,
    pub settings: Settings,
}

pub(super) struct State {
    pub store: Store,
    rules: Vec<(Transition, Geometry, Arc<Kernel>)>,
    /// Counts slices, so that a step can tell whether another has run in between.
    pub slices: u64,
}

impl Machine {
    /// Asking the system for its defaults is slow beside a small job, so that is put off.
    pub fn new(
        memory_limit: Option<usize>,
        threads: Option<NonZeroUsize>,
        settings: Settings,
    ) -> Self {
        Self {
            state: RwLock::new(State {
                store: Store::new(memory_limit),
                rules: Vec::new(),
                slices: 0,
            }),
            threads: threads.map(OnceLock::from).unwrap_or_default(),
            settings,
        }
    }

    pub fn threads(&self) -> usize {
        self.threads.get_or_init(cores).get()
    }

    /// As many of the threads as the processor can keep at work.
    pub fn useful_threads(&self) -> usize {
        match self.threads() {
            few @ ..=THREADS_PER_CORE => few,
            many => many.min(THREADS_PER_CORE * cores().get()),
        }
    }

    pub fn read(&self) -> MappedRwLockReadGuard<'_, Store> {
        let store = self.peek();
        if !store.is_sliding() {
            return store;
        }
        drop(store);
        let mut state = self.lock_with_chores();
        state.store.finish_slide();
        RwLockReadGuard::map(RwLockWriteGuard::downgrade(state), |state| &state.store)
    }

    /// The store for its sizes and counts. Its squares may be on the move.
    pub fn peek(&self) -> MappedRwLockReadGuard<'_, Store> {
        RwLockReadGuard::map(self.state.read(), |state| &state.store)
    }

    pub(super) fn lock(&self) -> RwLockWriteGuard<'_, State> {
        let mut state = self.lock_with_chores();
        state.store.finish_chores();
        state
    }

    /// For a caller that does the store's chores in slices, before it adds anything.
    pub(super) fn lock_with_chores(&self) -> RwLockWriteGuard<'_, State> {
        self.state.write()
    }

    /// Runs `work` on the store. See [`Store::attempt`].
    pub fn write<T>(&self, work: impl FnMut(&mut Store) -> Result<T>) -> Result<T> {
        self.lock().store.attempt(work)
    }

    /// Runs `work`, which adds roots but no squares, and so needs no room.
    pub fn holding<T>(&self, work: impl FnOnce(&mut Store) -> T) -> T {
        work(&mut self.lock().store)
    }

    /// Makes a tree and holds it.
    pub fn make(&self, mut work: impl FnMut(&mut Store) -> Result<Tree>) -> Result<Held> {
        self.write(|store| Ok(work(store)?.hold(store)))
    }

    /// Copies a tree of another machine into this one.
    pub fn import(&self, from: &Self, held: &Held) -> Result<Held> {
        let (mut state, source) = self.lock_both(from, Self::lock, Self::read);
        state
            .store
            .attempt(|store| Ok(held.tree(&source).copy(&source, store)?.hold(store)))
    }

    /// Locks two different machines, in an order that all threads agree on.
    pub fn lock_both<'a, A, B>(
        &'a self,
        other: &'a Self,
        own: fn(&'a Self) -> A,
        others: fn(&'a Self) -> B,
    ) -> (A, B) {
        if std::ptr::from_ref(self) < std::ptr::from_ref(other) {
            (own(self), others(other))
        } else {
            let second = others(other);
            (own(self), second)
        }
    }
}

impl State {
    /// The store, the kernel for a rule, and the part of a tag that stands for that
    /// rule in that geometry.
    pub fn with_rule(
        &mut self,
        transition: &Transition,
        geometry: Geometry,
    ) -> (&mut Store, &Kernel, Tag) {
        let is_it = |(known, its, _): &(_, _, _)| *its == geometry && known == transition;
        let index = self.rules.iter().rposition(is_it).unwrap_or_else(|| {
            let compiled = self.rules.iter().find(|(known, ..)| known == transition);
            let kernel = compiled.map_or_else(|| Kernel::of(transition).into(), |it| it.2.clone());
            if self.rules.len() == MAX_RULES {
                self.rules.clear();
                self.store.forget_results();
            }
            self.rules.push((transition.clone(), geometry, kernel));
            self.rules.len() - 1
        });
        let (kernel, tag) = (&self.rules[index].2, (index as Tag) << 16);
        (&mut self.store, kernel, tag)
    }
}
