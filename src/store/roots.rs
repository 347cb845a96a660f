//! Ids that outlive a collection.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, Weak};

use super::{Id, Store};

/// Keeps squares alive, and follows them when a collection moves them.
///
/// Dropping one takes no lock: the store notices later.
#[derive(Clone, Debug)]
pub(crate) struct Root(Arc<Ids>);

/// The store's weak reference keeps this allocated, so a long list has an allocation of its own.
#[derive(Debug)]
struct Ids {
    first: AtomicU32,
    rest: Box<[AtomicU32]>,
}

impl Root {
    /// Whether one is a clone of the other.
    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    pub fn downgrade(&self) -> WeakRoot {
        WeakRoot(Arc::downgrade(&self.0))
    }

    /// The id of the first square, valid for as long as the store is borrowed.
    pub fn id(&self, _store: &Store) -> Id {
        Id(self.0.first.load(Relaxed))
    }
}

/// Knows a root again, and keeps no square alive.
#[derive(Clone, Debug)]
pub(crate) struct WeakRoot(Weak<Ids>);

impl WeakRoot {
    pub fn is(&self, root: &Root) -> bool {
        self.0.as_ptr() == Arc::as_ptr(&root.0)
    }
}

#[derive(Default)]
pub(super) struct Roots {
    all: Vec<Weak<Ids>>,
    /// How many roots were found dropped since the last collection.
    pub dropped: usize,
    /// How many were made since then.
    pub added: usize,
}

impl Roots {
    pub fn add(&mut self, ids: &[Id]) -> Root {
        if self.all.len() == self.all.capacity() {
            let before = self.all.len();
            self.all.retain(|root| root.strong_count() > 0);
            self.dropped += before - self.all.len();
            self.all.shrink_to(2 * self.all.len() + 16);
            self.all.reserve(self.all.len().max(16));
        }
        let mut ids = ids.iter().map(|id| AtomicU32::new(id.0));
        let root = Root(Arc::new(Ids {
            first: ids.next().unwrap_or_default(),
            rest: ids.collect(),
        }));
        self.added += 1;
        self.all.push(Arc::downgrade(&root.0));
        root
    }

    /// Replaces every id that is held.
    pub fn update(&mut self, mut update: impl FnMut(Id) -> Id) {
        self.all.retain(|root| {
            let Some(ids) = root.upgrade() else {
                return false;
            };
            for id in std::iter::once(&ids.first).chain(&ids.rest) {
                id.store(update(Id(id.load(Relaxed))).0, Relaxed);
            }
            true
        });
    }
}
