//! The live cells in reading order, as horizontal runs.
//!
//! A *strip* is the list of non-empty nodes of one level that lie side by side. Each strip splits
//! into an upper and a lower one until it consists of leaves. Empty space is never visited, so the
//! time is linear in the non-empty squares, however far apart they are.

use num_bigint::BigInt;

use super::{Int, Tree};
use crate::Result;
use crate::leaf::Layout;
use crate::store::{Id, Store};

/// `length` live cells of one state from (`x`, `y`) rightwards, with another at either end.
pub(crate) struct Run<'a> {
    pub x: &'a Int,
    pub y: &'a Int,
    pub length: i64,
    pub state: u8,
}

struct Strip {
    level: u32,
    top: Int,
    /// Where its nodes begin in the shared stack of nodes. They reach to the next strip's.
    start: usize,
}

impl Tree {
    /// Visits every run, top row first and left to right, in coordinates relative to `origin`.
    pub(crate) fn for_each_run(
        self,
        store: &Store,
        origin: (&BigInt, &BigInt),
        mut visit: impl FnMut(Run<'_>) -> Result<()>,
    ) -> Result<()> {
        if self.id == Id::EMPTY {
            return Ok(());
        }
        let (mut allowance, mut paid_numbers) = (store.allowance(), 0);
        let (left, top) = self.corner();
        let mut nodes = vec![(Int::from(left - origin.0), self.id)];
        let mut strips = vec![Strip {
            level: self.level,
            top: (top - origin.1).into(),
            start: 0,
        }];
        while let Some(Strip { level, top, start }) = strips.pop() {
            let end = nodes.len();
            if level == self.layout.level() {
                visit_leaves(store, self.layout, &nodes[start..], &top, &mut visit)?;
            } else {
                let half = Int::power_of_two(level - 1);
                // The lower half goes on the stack first, to come off last.
                for (west, top) in [(2, &top + &half), (0, top)] {
                    let first = nodes.len();
                    for parent in start..end {
                        let children = store.children(nodes[parent].1);
                        for (child, dx) in
                            [(children[west], &Int::ZERO), (children[west + 1], &half)]
                        {
                            if child != Id::EMPTY {
                                let left = &nodes[parent].0 + dx;
                                // A large number has its digits elsewhere, and so has a strip's.
                                if matches!((&left, &top), (Int::Big(_), _) | (_, Int::Big(_)))
                                    && nodes.len() >= paid_numbers
                                {
                                    allowance.take(2 * (self.level as usize / 8 + 64))?;
                                    paid_numbers += 1;
                                }
                                allowance.push(&mut nodes, (left, child))?;
                            }
                        }
                    }
                    if nodes.len() > first {
                        strips.push(Strip {
                            level: level - 1,
                            top,
                            start: first - (end - start),
                        });
                    }
                }
            }
            nodes.drain(start..end);
        }
        Ok(())
    }
}

fn visit_leaves(
    store: &Store,
    layout: Layout,
    leaves: &[(Int, Id)],
    top: &Int,
    visit: &mut impl FnMut(Run<'_>) -> Result<()>,
) -> Result<()> {
    for row in 0..layout.side() {
        let y = &(top + row as i64);
        // A run is held back until the next is known not to continue it in the next leaf.
        let (mut x, mut length, mut state) = (Int::ZERO, 0, 0);
        for (left, id) in leaves {
            let leaf = store.leaf(*id);
            let mut bits = u64::from(layout.row(leaf, row));
            while bits != 0 {
                let column = bits.trailing_zeros();
                let (own, count) = match layout {
                    Layout::Bits => (1, (bits >> column).trailing_ones()),
                    Layout::Bytes => (layout.state(leaf, column as usize, row), 1),
                };
                bits &= u64::MAX << (column + count);
                let start = left + i64::from(column);
                if own != state || &x + length != start {
                    if length > 0 {
                        visit(Run {
                            x: &x,
                            y,
                            length,
                            state,
                        })?;
                    }
                    (x, length, state) = (start, 0, own);
                }
                length += i64::from(count);
            }
        }
        if length > 0 {
            visit(Run {
                x: &x,
                y,
                length,
                state,
            })?;
        }
    }
    Ok(())
}
