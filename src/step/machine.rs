//! A store behind a lock, with the rules that its results are tagged by.

use std::num::NonZeroUsize;
use std::sync::OnceLock;

use parking_lot::{MappedRwLockReadGuard, RwLock, RwLockReadGuard, RwLockWriteGuard};

use super::layers::Strategy;
use super::plan::Step;
use super::{Direct, Layers};
use crate::error::Result;
use crate::leaf::Kernel;
use crate::rule::Transition;
use crate::store::{Store, Tag};
use crate::sys::cores;
use crate::tree::{Held, Tree};

/// The most rules that a machine keeps compiled. One more makes it start afresh.
const MAX_RULES: usize = 1024;

/// More threads than this to a core spend their time on waking and waiting for each other.
const THREADS_PER_CORE: usize = 4;

/// What an [`Engine`](crate::Engine) is inside.
///
/// Queries share the lock. Whatever adds to the store has it alone, a step for one slice at a time.
pub(crate) struct Machine {
    state: RwLock<State>,
    threads: OnceLock<NonZeroUsize>,
    pub layers: Layers,
    pub direct: Direct,
}

pub(super) struct State {
    pub store: Store,
    pub strategy: Strategy,
    rules: Vec<(Transition, Kernel)>,
    /// Counts slices, so that a step can tell whether another has run in between.
    pub slices: u64,
}

impl Machine {
    /// Asking the system for its defaults is slow beside a small job, so that is put off.
    pub fn new(
        memory_limit: Option<usize>,
        threads: Option<NonZeroUsize>,
        layers: Layers,
        direct: Direct,
    ) -> Self {
        Self {
            state: RwLock::new(State {
                store: Store::new(memory_limit),
                strategy: Strategy::new(layers),
                rules: Vec::new(),
                slices: 0,
            }),
            threads: threads.map(OnceLock::from).unwrap_or_default(),
            layers,
            direct,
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

    /// Whether `step` had best be taken in layers, as far as is known now.
    pub(super) fn wants_layers(&self, step: Step) -> bool {
        self.state.read().strategy.floor(step).is_some()
    }

    pub fn read(&self) -> MappedRwLockReadGuard<'_, Store> {
        RwLockReadGuard::map(self.state.read(), |state| &state.store)
    }

    pub(super) fn lock(&self) -> RwLockWriteGuard<'_, State> {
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
    /// The store, the strategy, the kernel for a rule, and the part of a tag that stands for it.
    pub fn with_rule(
        &mut self,
        transition: &Transition,
    ) -> (&mut Store, &mut Strategy, &Kernel, Tag) {
        let index = self
            .rules
            .iter()
            .rposition(|(known, _)| known == transition)
            .unwrap_or_else(|| {
                if self.rules.len() == MAX_RULES {
                    self.rules.clear();
                    self.store.forget_results();
                }
                self.rules
                    .push((transition.clone(), Kernel::of(transition)));
                self.rules.len() - 1
            });
        let (kernel, tag) = (&self.rules[index].1, (index as Tag) << 16);
        (&mut self.store, &mut self.strategy, kernel, tag)
    }
}
