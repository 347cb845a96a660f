//! The bounded plane, as the unbounded one with a wall around the grid.

use num_bigint::{BigInt, BigUint};
use num_traits::One;

use crate::error::Result;
use crate::rule::Grid;
use crate::step::{Control, Run, walls};
use crate::store::Store;
use crate::tree::{Held, Rect, SetOperation, Tree};

pub(super) fn advance(
    run: &mut Run<'_>,
    grid: &Grid,
    held: &Held,
    generations: &BigUint,
    control: &mut Control<'_>,
) -> Result<Held> {
    let machine = run.machine;
    let reach = (BigInt::one() << (held.level() - 1)) + BigInt::from(generations.clone()) + 1;
    let wall = machine.make(|store| ring(store, grid, &reach))?;
    let walled = machine.make(|store| walls::add(store, held.tree(store), wall.tree(store)))?;
    run.walled = true;
    let later = run.advance(&walled, generations, control);
    run.walled = false;
    let later = later?;
    machine.make(|store| walls::remove(store, later.tree(store), wall.tree(store)))
}

/// The cells just outside the grid, which is taken to end at `reach` where it has no end.
fn ring(store: &mut Store, grid: &Grid, reach: &BigInt) -> Result<Tree> {
    let [(x, width), (y, height)] = [0, 1].map(|axis| match grid.sides()[axis] {
        Some(side) => (grid.start()[axis].into(), side.into()),
        None => (-reach, 2 * reach),
    });
    let outer = Tree::filled(store, &Rect::new(&x - 1, &y - 1, &width + 2, &height + 2))?;
    let inner = Tree::filled(store, &Rect::new(x, y, width, height))?;
    outer.combine(store, inner, SetOperation::Difference)
}
