//! A hash of a square's cells. Unlike its id, that is the same in every store and after a collection.

use std::hash::{BuildHasher, BuildHasherDefault, Hash};

use bytemuck::Pod;
use parking_lot::Mutex;

use super::{Id, Store};

/// The hashes that have been asked for since the last collection.
#[derive(Default)]
pub(super) struct ContentHashes(Mutex<Hashes<u32>>);

#[derive(Default)]
pub(super) struct Hashes<H> {
    /// Of nodes and of leaves, by slot. 0 stands for none.
    tables: [Vec<H>; 2],
    pending: Vec<Id>,
}

pub(super) fn hash_of(value: impl Hash) -> u64 {
    BuildHasherDefault::<ahash::AHasher>::default().hash_one(value)
}

impl<H: Pod + Ord + Hash + From<bool>> Hashes<H> {
    /// Makes a place for each square of the store.
    pub fn cover(&mut self, store: &Store) {
        self.tables[0].resize(store.nodes.len().max(1), H::zeroed());
        self.tables[1].resize(store.leaves.len().max(1), H::zeroed());
    }

    #[inline(always)]
    fn known(&self, id: Id) -> H {
        self.tables[usize::from(id.is_leaf())][id.slot()]
    }

    /// It visits each distinct square within `square` that has no hash yet.
    #[inline]
    pub fn of(&mut self, store: &Store, square: Id) -> H {
        let narrowed = |hash: u64| {
            H::from(true).max(bytemuck::pod_read_unaligned(
                &hash.to_ne_bytes()[..size_of::<H>()],
            ))
        };
        let mut next = Some(square).filter(|&id| self.known(id) == H::zeroed());
        while let Some(id) = next {
            let children = if id.is_node() {
                store.children(id)
            } else {
                [id; 4]
            };
            let hashes = children.map(|child| self.known(child));
            let hash = if id.is_empty() {
                0
            } else if id.is_leaf() {
                hash_of(store.leaf(id))
            } else if let Some(at) = hashes.iter().position(|&hash| hash == H::zeroed()) {
                self.pending.push(id);
                next = Some(children[at]);
                continue;
            } else {
                hash_of(hashes)
            };
            self.tables[usize::from(id.is_leaf())][id.slot()] = narrowed(hash);
            next = self.pending.pop();
        }
        self.known(square)
    }
}

impl Store {
    /// See [`Hashes::of`].
    pub fn content_hash(&self, square: Id) -> u32 {
        let mut hashes = self.hashes.0.lock();
        hashes.cover(self);
        hashes.of(self, square)
    }
}
