//! Life on plain sets of cells.

use std::collections::HashSet;

use num_bigint::BigInt;

use crate::direct::{Area, Terrain, Tiles};
use crate::error::Result;
use crate::integer::{Coordinate, Integer};
use crate::leaf::{DirectKernel, Layout};
use crate::pattern::Pattern;
use crate::rule::Rule;
use crate::store::Allowance;

/// Up to so many cells may go into tiles without becoming a tree first.
const MOST_CELLS: usize = 1 << 16;

/// They do if their tiles times the generations are at most this, and this more for each cell.
const LEAST_WORK: u64 = 1024;
const WORK_PER_CELL: u64 = 4;

/// The live cells after `generations` of Conway's Life. x grows right and y grows down.
///
/// The cells come back in the type that they were given in.
///
/// ```
/// use hashlife::life;
///
/// let glider = [(0, -2), (1, -1), (-1, 0), (0, 0), (1, 0)];
/// let later = life(glider, 4_000_000_000_u64)?;
/// assert_eq!(later, glider.map(|(x, y)| (x + 1_000_000_000, y + 1_000_000_000)).into());
/// # Ok::<(), hashlife::Error>(())
/// ```
///
/// # Errors
///
/// Fails as [`Pattern::advance`] does, and also if a cell does not fit its type or the result has
/// more than 100 million cells. A [`Pattern`] has neither of those limits.
pub fn life<C: Coordinate>(
    cells: impl IntoIterator<Item = (C, C)>,
    generations: impl Integer,
) -> Result<HashSet<(C, C)>> {
    let mut cells = cells.into_iter().fuse();
    let first = Vec::from_iter(cells.by_ref().take(MOST_CELLS + 1));
    let count = generations.small().and_then(|count| count.try_into().ok());
    match count.and_then(|count| in_tiles(&first, count)) {
        Some(later) => Ok(later),
        None => (Pattern::from_cells(first.into_iter().chain(cells))?.advance(generations)?).to_set(),
    }
}

/// The short way, with no engine and no tree, unless that is not short or the result is an error.
fn in_tiles<C: Coordinate>(cells: &[(C, C)], mut generations: u64) -> Option<HashSet<(C, C)>> {
    let point = |(x, y): &(C, C)| {
        let point = [x.small()?, y.small()?];
        point.iter().all(|at| at.unsigned_abs() < 1 << 60).then_some(point)
    };
    let most_tiles = (LEAST_WORK + WORK_PER_CELL * cells.len() as u64) / generations.max(32);
    if cells.len() > MOST_CELLS || generations > LEAST_WORK {
        return None;
    }
    let (rule, near) = (Rule::LIFE, point(cells.first()?)?);
    let transition = rule.transition();
    let (kernel, terrain) = (DirectKernel::of(&transition), Terrain::new(&rule, &transition));
    let mut tiles = Tiles::new(kernel, terrain, near, Allowance::by_itself());
    for cell in cells {
        tiles.add_states(Area::new(point(cell)?, [1, 1]), &[1]).ok()?;
        if tiles.count() as u64 > most_tiles {
            return None;
        }
    }
    tiles.advance(&mut generations, f64::MAX, None).ok()?;
    tiles.measure();
    let count = tiles.extent().population as usize;
    let mut later = HashSet::with_capacity(count);
    let list = |corner: [i64; 2], leaf: &_| {
        let [left, top] = corner.map(BigInt::from);
        let place = |(x, y)| C::offset_from(&left, x).zip(C::offset_from(&top, y));
        later.extend(Layout::Bits.cells(leaf).filter_map(place));
        Ok(())
    };
    tiles.visit_leaves(Layout::Bits, list).ok()?;
    (later.len() == count).then_some(later)
}

/// Whether a cell is alive in the next generation of Life, given its live neighbours.
///
/// Only their number matters, so they may be anything: positions, names or `()`.
///
/// ```
/// use hashlife::alive_in_next_step;
///
/// assert!(alive_in_next_step(true, [(0, 1), (1, 0)]));
/// assert!(!alive_in_next_step(false, [(0, 1), (1, 0)]));
/// ```
pub fn alive_in_next_step(is_alive: bool, live_neighbours: impl IntoIterator) -> bool {
    let mut neighbours = live_neighbours.into_iter().fuse();
    let mut next = || neighbours.next().is_some();
    Rule::LIFE.next_state([
        [next(), next(), next()],
        [next(), is_alive, next()],
        [next(), next(), next()],
    ])
}
