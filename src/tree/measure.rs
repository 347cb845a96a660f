//! Population and bounding box.

use std::collections::BTreeMap;
use std::ops::AddAssign;

use num_bigint::{BigInt, BigUint};
use num_traits::{One, Zero};

use super::{Rect, Tree, alone};
use crate::leaf::{Layout, with_vectors};
use crate::store::{Id, Store};

/// So many levels above the leaves are counted leaf by leaf, which is quicker than remembering.
const DIRECT_HEIGHT: u32 = 2;

impl Tree {
    /// Whether it has at most about a thousand squares that are not empty, counting repeats.
    pub fn is_small(self, store: &Store) -> bool {
        let mut pending = vec![(self.id, self.level)];
        for _ in 0..1024 {
            let Some((id, level)) = pending.pop() else {
                return true;
            };
            if level > self.layout.level() {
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

    /// How many of its squares of `level` are not empty, counting repeats. It gives up when that is
    /// over `most`, or takes more than a few steps for each of so many.
    pub fn count_squares(self, store: &Store, level: u32, most: usize) -> Option<usize> {
        let (mut pending, mut count) = (vec![(self.id, self.level)], 0);
        for _ in 0..most.saturating_mul(8).saturating_add(self.level as usize) {
            let Some((id, above)) = pending.pop() else {
                return Some(count);
            };
            let children = store.children(id).into_iter().filter(|id| !id.is_empty());
            match above.saturating_sub(level) {
                0 => count += 1,
                1 => count += children.count(),
                _ => pending.extend(children.map(|id| (id, above - 1))),
            }
            if count > most {
                break;
            }
        }
        None
    }

    /// How many distinct squares it has from the root down to level `floor`, or `u32::MAX` if there is no
    /// memory to count them.
    pub fn distinct_squares(self, store: &Store, floor: u32) -> u32 {
        let squares = self.weigh(store, floor, (), |(), (), _, _| (), |_, ()| ());
        squares.map_or(u32::MAX, |count| count as u32)
    }

    pub fn population(self, store: &Store) -> BigUint {
        match self.level {
            level if level <= self.layout.level() + DIRECT_HEIGHT => {
                count_leaves(store, self.layout, self.id).into()
            }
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
            self.layout.level() + DIRECT_HEIGHT,
            N::one(),
            |sum, times, _, _| *sum += times,
            |id, times| total += &(times * count_leaves(store, self.layout, id).into()),
        );
        total
    }

    /// How many cells have each state but 0, where any has.
    pub fn population_by_state(self, store: &Store) -> BTreeMap<u8, BigUint> {
        let mut totals = vec![BigUint::ZERO; 256];
        if self.layout == Layout::Bits {
            totals[1] = self.population(store);
        } else {
            let _ = self.weigh(
                store,
                self.layout.level(),
                BigUint::one(),
                |sum, times, _, _| *sum += times,
                |id, times| {
                    let cells = self.layout.states(store.leaf(id));
                    cells.for_each(|(.., state)| totals[usize::from(state)] += &times);
                },
            );
        }
        (0..=u8::MAX)
            .zip(totals)
            .filter(|(_, total)| !total.is_zero())
            .collect()
    }

    pub fn highest_state(self, store: &Store) -> u8 {
        let mut highest = 0;
        let note = |id, ()| highest = highest.max(self.layout.highest_state(store.leaf(id)));
        let _ = self.weigh(store, self.layout.level(), (), |(), (), _, _| (), note);
        highest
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
        for bit in (self.layout.level()..self.level).rev() {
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
                self.layout.live_columns(store.leaf(id))
            } else {
                self.layout.live_rows(store.leaf(id))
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

/// The cells of a square that is at most [`DIRECT_HEIGHT`] above the leaves.
fn count_leaves(store: &Store, layout: Layout, id: Id) -> u32 {
    let below = |id: Id| match id.is_node() {
        true => store.fetch_children(id),
        false => alone(0, id),
    };
    let [nw, ne, sw, se] = below(id);
    let leaves = [below(nw), below(ne), below(sw), below(se)];
    with_vectors(
        #[inline(always)]
        || {
            let mut count = 0;
            for &id in leaves.as_flattened() {
                if !id.is_empty() {
                    count += layout.population(store.leaf(id));
                }
            }
            count
        },
    )
}
