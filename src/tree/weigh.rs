//! Sums over a tree, such as its population or its checksum.
//!
//! The walk goes down a level at a time and holds one level's distinct squares, each with a weight
//! for all the places where it is. So it needs no stack, and no large number for each node of a
//! deep tree.
//!
//! A sum may be taken in parts. When memory is short, the squares listed so far are finished off
//! and forgotten, at the price of visiting some again. That price can grow fourfold with each
//! level, so only the lowest few are split, which is where a wide tree has most of its squares.

use std::mem::replace;

use super::Tree;
use crate::error::Result;
use crate::store::{Allowance, Id, Map, Store};

/// How many levels, from the last one up, may be taken in parts.
const SPLIT_LEVELS: u32 = 4;

/// So many squares are held whatever the memory limit.
const LEAST_PART: usize = 1024;

impl Tree {
    /// Calls `visit` with each square of level `floor` and its weight, made from its parents'.
    ///
    /// `add` gets a square's weight so far, its parent's, its level and which quarter it is.
    ///
    /// Gives the number of distinct squares from the root to the floor. An error says only that
    /// they were too many to count within the limit: `visit` has still had the whole weight of
    /// each, perhaps in several calls.
    pub fn weigh<N: Default>(
        self,
        store: &Store,
        floor: u32,
        root: N,
        add: impl Fn(&mut N, &N, u32, usize),
        visit: impl FnMut(Id, N),
    ) -> Result<u64> {
        let mut descent = Descent {
            store,
            floor,
            add,
            visit,
            squares: Ok(0),
        };
        let mut top = Tier::new(store, self.level, 1);
        top.weights.insert(self.id, root);
        descent.finish(top);
        descent.squares
    }
}

/// Distinct squares of one level.
struct Tier<N> {
    level: u32,
    weights: Map<Id, N>,
    allowance: Allowance,
}

impl<N> Tier<N> {
    /// Growing a table costs as much as filling it, so it starts large if memory allows.
    fn new(store: &Store, level: u32, expected: usize) -> Self {
        let mut allowance = store.allowance();
        let bytes = (expected / 7 * 8 + 8).next_power_of_two() * (size_of::<(Id, N)>() + 1);
        let fits = expected <= LEAST_PART || allowance.take(bytes).is_ok();
        let capacity = if fits { expected } else { LEAST_PART };
        Self {
            level,
            weights: Map::with_capacity_and_hasher(capacity, Default::default()),
            allowance,
        }
    }

    #[inline]
    fn reserve(&mut self) -> Result<()> {
        match self.weights.len() {
            ..LEAST_PART => Ok(()),
            _ => self.allowance.reserve(&mut self.weights),
        }
    }
}

struct Descent<'a, A, V> {
    store: &'a Store,
    floor: u32,
    add: A,
    visit: V,
    squares: Result<u64>,
}

impl<A, V> Descent<'_, A, V> {
    /// Takes `tier` down to the floor.
    fn finish<N: Default>(&mut self, mut tier: Tier<N>)
    where
        A: Fn(&mut N, &N, u32, usize),
        V: FnMut(Id, N),
    {
        loop {
            if let Ok(squares) = &mut self.squares {
                *squares += tier.weights.len() as u64;
            }
            if tier.level <= self.floor {
                return (tier.weights.into_iter())
                    .for_each(|(id, weight)| (self.visit)(id, weight));
            }
            let level = tier.level - 1;
            let mut below = Tier::new(self.store, level, 2 * tier.weights.len());
            for (&id, weight) in &tier.weights {
                for (quarter, child) in self.store.children(id).into_iter().enumerate() {
                    if child.is_empty() {
                        continue;
                    }
                    if let Err(shortage) = below.reserve() {
                        self.squares = Err(shortage);
                        if level < self.floor + SPLIT_LEVELS {
                            let next = Tier::new(self.store, level, LEAST_PART);
                            self.finish(replace(&mut below, next));
                        }
                    }
                    let sum = below.weights.entry(child).or_default();
                    (self.add)(sum, weight, level, quarter);
                }
            }
            tier = below;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::leaf::Layout;
    use crate::tree::Builder;

    #[test]
    fn sums_and_comparisons_are_the_same_with_no_memory_to_spare() {
        let mut rng = fastrand::Rng::with_seed(1);
        let cells: Vec<_> = (0..200 * 200)
            .map(|i| (i % 200 * 32 + rng.i64(0..32), i / 200 * 32 + rng.i64(1..33)))
            .collect();
        let build = |cells: &[(i64, i64)]| {
            let mut store = Store::new(Some(64 << 20));
            let tree = store.attempt(|store| {
                let mut builder = Builder::new(store, Layout::Bits);
                (cells.iter()).try_for_each(|&(x, y)| builder.add_run(x, y, 1, 1))?;
                builder.finish(store)
            });
            (store, tree.unwrap())
        };
        let (store, tree) = build(&cells);
        let count = || {
            let mut leaves = 0;
            let add = |sum: &mut usize, times: &usize, _, _| *sum += times;
            let squares = tree.weigh(&store, tree.layout.level(), 1, add, |_, times| {
                leaves += times
            });
            (leaves, squares.is_ok())
        };
        assert_eq!(count(), (cells.len(), true));

        let mut hog = store.allowance();
        while hog.take(4096).is_ok() {}
        assert_eq!(count(), (cells.len(), false));
        assert_eq!(tree.population(&store), cells.len().into());
        for missing in [0, 1] {
            let (other_store, other) = build(&cells[missing..]);
            assert_eq!(tree.equals(&store, other, &other_store), missing == 0);
        }
    }
}
