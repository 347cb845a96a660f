//! Recognises a pattern that has come back at another place on a torus or a Klein bottle.

use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;

use super::tiling::Tiling;
use super::torus::Torus;
use crate::error::Result;
use crate::store::{Map, Store};
use crate::tree::{Leaves, Rect, Tree};

/// The most cells that are matched one by one.
const MAX_CELLS: usize = 1 << 15;

/// Matching gives up after this many look-ups for each cell.
const LOOK_UPS_PER_CELL: usize = 16;

type Cell = [i128; 2];

/// The offset by which a pattern moves every `period` generations, given that `before` became
/// `after` in that time. One may be missed, but none is given in error.
pub(super) fn find(
    store: &mut Store,
    tiling: &Tiling,
    [before, after]: [Tree; 2],
    period: &BigUint,
) -> Result<Option<[BigInt; 2]>> {
    let population = before.population(store);
    if population != after.population(store) {
        return Ok(None);
    }
    let (Some(old), Some(new)) = (before.bounding_box(store), after.bounding_box(store)) else {
        return Ok(None);
    };
    // The only offset that is possible if nothing has crossed an edge.
    let offset = [new.x() - old.x(), new.y() - old.y()];
    if (old.width(), old.height()) == (new.width(), new.height())
        && (tiling.is_torus() || is_in_free_flight(tiling, &old, &offset, period))
        && before.translate(store, &offset[0], &offset[1])? == after
    {
        return Ok(Some(offset));
    }
    Ok(tiling
        .is_torus()
        .then(|| by_cells(store, &tiling.torus, [before, after], &population))
        .flatten())
}

/// Whether a pattern has moved as it would on the unbounded plane.
///
/// Most translations are no symmetry of a Klein bottle. But if all that the pattern could reach in
/// a period is too small to touch its own copies, it is an ordinary spaceship wherever it goes.
fn is_in_free_flight(
    tiling: &Tiling,
    start: &Rect,
    offset: &[BigInt; 2],
    period: &BigUint,
) -> bool {
    let travel = period * tiling.range;
    (0..2).all(|axis| {
        let reach = [start.width(), start.height()][axis].magnitude() + 2_u32 * &travel;
        offset[axis].magnitude() <= &travel
            && tiling.grid.sides()[axis].is_none_or(|side| reach + 2 * tiling.range <= side.into())
    })
}

/// Tries one old cell in the place of each new one. A wrong offset soon meets a dead cell.
fn by_cells(
    store: &Store,
    torus: &Torus,
    trees: [Tree; 2],
    population: &BigUint,
) -> Option<[BigInt; 2]> {
    let count = population.to_usize().filter(|&count| count <= MAX_CELLS)?;
    let mut allowance = store.allowance();
    allowance.take(7 * count * size_of::<Cell>()).ok()?;
    let (old, new) = (
        cells(store, trees[0], count)?,
        cells(store, trees[1], count)?,
    );
    let anchor = old.keys().next()?;
    let mut look_ups = 0..LOOK_UPS_PER_CELL * count;
    new.keys()
        .map(|cell| [cell[0] - anchor[0], cell[1] - anchor[1]])
        .find(|[dx, dy]| {
            old.iter().all(|([x, y], state)| {
                look_ups.next().is_some() && new.get(&torus.wrap([x + dx, y + dy])) == Some(state)
            })
        })
        .map(|offset| offset.map(BigInt::from))
}

/// The `count` cells of a tree and their states, if their coordinates have 64 bits.
fn cells(store: &Store, tree: Tree, count: usize) -> Option<Map<Cell, u8>> {
    let mut cells = Map::with_capacity_and_hasher(count, Default::default());
    Leaves::new(tree, None).visit(store, tree, usize::MAX, |left, top, leaf| {
        if let (Some(left), Some(top)) = (left.to_i64(), top.to_i64()) {
            let place = |corner: i64, offset: u32| i128::from(corner) + i128::from(offset);
            cells.extend(
                tree.layout
                    .states(leaf)
                    .map(|(x, y, state)| ([place(left, x), place(top, y)], state)),
            );
        }
    });
    (cells.len() == count).then_some(cells)
}
