//! The bounded plane, as the unbounded one with a wall around the grid.

use num_bigint::BigInt;
use num_traits::One;

use crate::error::Result;
use crate::rule::Grid;
use crate::store::Store;
use crate::tree::{Held, Rect, SetOperation, Tree};

/// The cells within `range` outside the grid. Where that has no end, it is taken to end beyond all
/// that can `travel` from the `cells`.
pub(super) fn wall(
    store: &mut Store,
    grid: &Grid,
    cells: &Held,
    range: u32,
    travel: &BigInt,
) -> Result<Tree> {
    let reach: BigInt = (BigInt::one() << (cells.level() - 1)) + travel + 1;
    let [(x, width), (y, height)] = [0, 1].map(|axis| match grid.sides()[axis] {
        Some(side) => (grid.start()[axis].into(), side.into()),
        None => (-&reach, 2 * &reach),
    });
    let inner = Rect::new(x, y, width, height);
    let outer = Tree::filled(store, cells.layout(), &inner.widened(range))?;
    let inner = Tree::filled(store, cells.layout(), &inner)?;
    outer.combine(store, inner, SetOperation::Difference)
}

/// The cells within `margin` of a grid that is bounded both ways, in the layout of `cells`.
pub(super) fn floor(store: &mut Store, grid: &Grid, cells: &Held, margin: &BigInt) -> Result<Tree> {
    let [x, y] = grid.start();
    let [width, height] = grid.sides().map(|side| side.unwrap_or(0));
    let floor = Rect::new(x, y, width, height).widened(margin);
    Tree::filled(store, cells.layout(), &floor)
}
