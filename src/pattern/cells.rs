//! Listing a pattern's cells, lazily.

use std::iter::FusedIterator;

use num_bigint::BigInt;

use super::Pattern;
use crate::leaf::LeafCells;
use crate::tree::{Leaves, Rect};

/// How many leaves are fetched each time the engine is locked.
const LEAVES_AT_ONCE: usize = 64;

/// The live cells of a pattern as (x, y), found as they are asked for.
///
/// The order is the same for equal patterns, and otherwise unspecified.
///
/// ```
/// let gun: hashlife::Pattern = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$\
///     2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!".parse()?;
/// let far_too_many = gun.advance(10_u128.pow(30))?;
/// assert_eq!(far_too_many.cells().take(1000).count(), 1000);
/// # Ok::<(), hashlife::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Cells {
    pattern: Pattern,
    walk: Leaves,
    /// Leaves with their corners, the next one last.
    fetched: Vec<(BigInt, BigInt, LeafCells)>,
}

impl Pattern {
    /// The live cells.
    ///
    /// ```
    /// let domino: hashlife::Pattern = "2o!".parse()?;
    /// let cells: Vec<_> = domino.cells().collect();
    /// assert_eq!(cells, [(0.into(), 0.into()), (1.into(), 0.into())]);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn cells(&self) -> Cells {
        Cells::new(self, None)
    }

    /// The live cells inside `rect`.
    ///
    /// ```
    /// use hashlife::{Pattern, Rect};
    ///
    /// let glider: Pattern = "bo$2bo$3o!".parse()?;
    /// assert_eq!(glider.cells_in(&Rect::new(0, 2, 3, 1)).count(), 3);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn cells_in(&self, rect: &Rect) -> Cells {
        Cells::new(self, Some(rect))
    }
}

impl Cells {
    fn new(pattern: &Pattern, rect: Option<&Rect>) -> Self {
        Self {
            pattern: pattern.clone(),
            walk: pattern.read(|_, tree| Leaves::new(tree, rect)),
            fetched: Vec::new(),
        }
    }
}

impl Iterator for Cells {
    type Item = (BigInt, BigInt);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if self.fetched.is_empty() {
                self.pattern.read(|store, tree| {
                    let fetch = |x: &BigInt, y: &BigInt, leaf: &_| {
                        self.fetched
                            .push((x.clone(), y.clone(), tree.layout.cells(leaf)));
                    };
                    self.walk.visit(store, tree, LEAVES_AT_ONCE, fetch);
                });
                self.fetched.reverse();
            }
            let (left, top, cells) = self.fetched.last_mut()?;
            if let Some((x, y)) = cells.next() {
                return Some((&*left + x, &*top + y));
            }
            self.fetched.pop();
        }
    }
}

impl FusedIterator for Cells {}

impl IntoIterator for &Pattern {
    type Item = (BigInt, BigInt);
    type IntoIter = Cells;

    fn into_iter(self) -> Cells {
        self.cells()
    }
}
