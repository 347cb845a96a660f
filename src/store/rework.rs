//! How often squares are made again after collections have dropped them.
//!
//! The squares are sampled by their cells, so one that is made twice is seen twice or never.

use super::chores::{PIECE, PIECE_TIME};
use super::content::{Hashes, hash_of};
use super::{Id, Set, Store};
use crate::sys::Deadline;

/// At first one square in 2 to this power is a sample. They get rarer when there are too many.
const FIRST_RARITY: u32 = 6;
const MOST_SAMPLES: usize = 1024;

#[derive(Default)]
pub(crate) struct Rework {
    /// The distinct samples, and how much rarer they have become.
    samples: Set<u64>,
    thinned: u32,
    /// The nodes that have been made, and the store's count of nodes after the last collection.
    made: f64,
    old: usize,
    scan: Option<Scan>,
}

/// A count that has begun.
struct Scan {
    hashes: Hashes<u16>,
    next: usize,
    /// The store's count of them. Another one makes the hashes worthless.
    collections: u64,
}

impl Rework {
    /// Counts most nodes that are new since [`Self::skip`], and tells whether it has come to their
    /// end by the `deadline`. Until then it takes a fifteenth more memory than they do.
    pub fn count(&mut self, store: &Store, deadline: &Deadline) -> bool {
        let mut scan = self.scan.take().unwrap_or_else(|| Scan {
            hashes: Hashes::default(),
            next: 1,
            collections: store.collections,
        });
        scan.hashes.cover(store);
        while scan.collections == store.collections && scan.next < store.nodes.len() {
            let end = store.nodes.len().min(scan.next + PIECE);
            for slot in std::mem::replace(&mut scan.next, end)..end {
                // Old nodes are hashed in their turn, or one new node could lead to all at once.
                if slot < self.old {
                    scan.hashes.of(store, Id(slot as u32));
                } else {
                    self.count_node(store, &mut scan.hashes, Id(slot as u32));
                }
            }
            if end < store.nodes.len() && deadline.has_passed(PIECE_TIME) {
                self.scan = Some(scan);
                return false;
            }
        }
        true
    }

    #[inline]
    fn count_node(&mut self, store: &Store, hashes: &mut Hashes<u16>, node: Id) {
        let children = store.children(node);
        // The short hash of one child could not tell such nodes apart.
        let mut parts = children.into_iter().filter(|child| !child.is_empty());
        if (parts.next()).is_none_or(|first| parts.all(|part| part == first)) {
            return;
        }
        let hash = hash_of(children.map(|child| hashes.of(store, child)));
        if hash.trailing_zeros() >= FIRST_RARITY + self.thinned
            && self.samples.insert(hash)
            && self.samples.len() > MOST_SAMPLES
        {
            self.thinned += 1;
            (self.samples).retain(|hash| hash.trailing_zeros() >= FIRST_RARITY + self.thinned);
        }
        self.made += 1.0;
    }

    /// Notes that the nodes now in the store have been counted.
    pub fn skip(&mut self, store: &Store) {
        self.old = store.nodes.len();
    }

    pub fn made(&self) -> f64 {
        self.made
    }

    /// How many times each node has been made, in the mean.
    pub fn times(&self) -> f64 {
        self.made / (self.samples.len() + 1) as f64 / f64::from(FIRST_RARITY + self.thinned).exp2()
    }
}
