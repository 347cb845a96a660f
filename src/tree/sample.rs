//! A look at some of a tree's squares, which costs little however large the tree is.

use super::{Int, Tree};
use crate::store::{Id, Map, Store};

/// The most squares of one level that are looked into.
const WIDTH: usize = 1536;

pub(crate) struct Sample {
    /// Distinct squares of four leaves, each with the corner of one place where it is.
    pub squares: Map<Id, [Int; 2]>,
    /// The distinct squares that were seen on the way down. In a small tree, that is all but the
    /// leaves.
    pub seen: usize,
}

impl Tree {
    pub fn sample(self, store: &Store) -> Sample {
        let (x, y) = self.corner();
        let mut squares = Map::from_iter([(self.id, [x.into(), y.into()])]);
        let mut seen = 1;
        for level in (self.layout.level() + 1..self.level).rev() {
            let capacity = 4 * squares.len().min(WIDTH);
            let mut below = Map::with_capacity_and_hasher(capacity, Default::default());
            let steps = [Int::ZERO, Int::power_of_two(level)];
            // The order of a hash table is as good as a random one.
            for (&id, [x, y]) in squares.iter().take(WIDTH) {
                for (quarter, child) in store.children(id).into_iter().enumerate() {
                    if !child.is_empty() {
                        let corner = || [x + &steps[quarter % 2], y + &steps[quarter / 2]];
                        below.entry(child).or_insert_with(corner);
                    }
                }
            }
            (seen, squares) = (seen + below.len(), below);
        }
        Sample { squares, seen }
    }
}
