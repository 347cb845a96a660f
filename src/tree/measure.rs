//! Population and bounding box.

use std::ops::AddAssign;

use num_bigint::{BigInt, BigUint};
use num_traits::{One, Zero};

use super::{MIN_LEVEL, Rect, Tree};
use crate::leaf::LEAF_LEVEL;
use crate::store::{Id, Store};

/// Up to this level a square is counted leaf by leaf, which is quicker than remembering it.
const COUNT_DIRECTLY: u32 = MIN_LEVEL + 1;

impl Tree {
    /// Whether it has at most about a thousand squares that are not empty, counting repeats.
    pub fn is_small(self, store: &Store) -> bool {
        let mut pending = vec![(self.id, self.level)];
        for _ in 0..1024 {
            let Some((id, level)) = pending.pop() else {
                return true;
            };
            if level > LEAF_LEVEL {
                let children = store.children(id).into_iter();
                pending.extend(
                    children
                        .filter(|id| !id.is_empty())
                        .map(|id| (id, level - 1)),
                );
            }
        }
        false
    }

    pub fn population(self, store: &Store) -> BigUint {
        match self.level {
            ..=COUNT_DIRECTLY => count_leaves(store, self.level, self.id).into(),
            level if level < 32 => self.count::<u64>(store).into(),
            level if level < 64 => self.count::<u128>(store).into(),
            _ => self.count(store),
        }
    }

    /// Finds how often each square occurs, from how often its parents do.
    fn count<N>(self, store: &Store) -> N
    where
        N: Default + Zero + One + From<u32> + for<'a> AddAssign<&'a N>,
    {
        let mut total = N::zero();
        let _ = self.weigh(
            store,
            COUNT_DIRECTLY,
            N::one(),
            |sum, times, _, _| *sum += times,
            |id, times| total += &(times * count_leaves(store, COUNT_DIRECTLY, id).into()),
        );
        total
    }

    pub fn bounding_box(self, store: &Store) -> Option<Rect> {
        if self.is_empty() {
            return None;
        }
        let [left, right, top, bottom] =
            [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(axis, end)| self.extreme(store, axis, end));
        let (x, y) = self.corner();
        Some(Rect::new(
            x + &left,
            y + &top,
            right - left + 1_u32,
            bottom - top + 1_u32,
        ))
    }

    /// The first (`end` 0) or last (1) live column (`axis` 0) or row (1), from the corner.
    fn extreme(self, store: &Store, axis: usize, end: usize) -> BigInt {
        let mut offset = BigUint::ZERO;
        let (mut frontier, mut below) = (vec![self.id], Vec::new());
        for bit in (LEAF_LEVEL..self.level).rev() {
            for half in [end, 1 - end] {
                for &id in &frontier {
                    let children = store.children(id).into_iter().enumerate();
                    below.extend(
                        children
                            .filter(|&(at, id)| at >> axis & 1 == half && !id.is_empty())
                            .map(|(_, id)| id),
                    );
                }
                if !below.is_empty() {
                    offset.set_bit(bit.into(), half == 1);
                    break;
                }
            }
            below.sort_unstable();
            below.dedup();
            frontier.clear();
            std::mem::swap(&mut frontier, &mut below);
        }
        let lines = |&id| {
            if axis == 0 {
                store.leaf(id).live_columns()
            } else {
                store.leaf(id).live_rows()
            }
        };
        let live = frontier.iter().map(lines).fold(0, |all, lines| all | lines);
        (offset
            + if end == 0 {
                live.trailing_zeros()
            } else {
                live.ilog2()
            })
        .into()
    }
}

fn count_leaves(store: &Store, level: u32, id: Id) -> u32 {
    match level {
        _ if id.is_empty() => 0,
        LEAF_LEVEL => store.leaf(id).population(),
        _ => store
            .fetch_children(id)
            .iter()
            .map(|&child| count_leaves(store, level - 1, child))
            .sum(),
    }
}
