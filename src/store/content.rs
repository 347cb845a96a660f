//! A hash of a square's cells. Unlike its id, that is the same in every store and after a collection.

use std::hash::{BuildHasher, BuildHasherDefault, Hash};

use parking_lot::Mutex;

use super::{Id, Store};

/// The hashes that have been asked for since the last collection, of nodes and of leaves by slot.
/// 0 stands for none.
#[derive(Default)]
pub(super) struct ContentHashes(Mutex<[Vec<u32>; 2]>);

fn hash_of(value: impl Hash) -> u32 {
    (BuildHasherDefault::<ahash::AHasher>::default().hash_one(value) as u32).max(1)
}

impl Store {
    /// It visits each distinct square within `square` that has no hash yet.
    pub fn content_hash(&self, square: Id) -> u32 {
        let mut tables = self.hashes.0.lock();
        tables[0].resize(self.nodes.len().max(1), 0);
        tables[1].resize(self.leaves.len().max(1), 0);
        tables[0][Id::EMPTY.slot()] = 1;
        let table = |id: Id| usize::from(id.is_leaf());
        let mut pending = vec![square];
        while let Some(&id) = pending.last() {
            let known = |id: Id| tables[table(id)][id.slot()];
            tables[table(id)][id.slot()] = if known(id) != 0 {
                known(id)
            } else if id.is_leaf() {
                hash_of(self.leaf(id))
            } else if let Some(child) = self.children(id).into_iter().find(|&id| known(id) == 0) {
                pending.push(child);
                continue;
            } else {
                hash_of(self.children(id).map(known))
            };
            pending.pop();
        }
        tables[table(square)][square.slot()]
    }
}
