//! Life on plain sets of cells.

use std::collections::HashSet;

use num_bigint::BigInt;

use crate::direct::{Area, Rack};
use crate::error::Result;
use crate::integer::{Coordinate, Integer};
use crate::leaf::strips::StripKernel;
use crate::pattern::Pattern;
use crate::rule::{Rule, TruthTable};

/// The cells are stepped as a board if all that they can reach is at most so many cells, and so
/// many times the generations. Making an engine would take longer.
const MOST_AREA: u64 = 1 << 14;
const MOST_WORK: u64 = 1 << 19;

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
    let first = Vec::from_iter(cells.by_ref().take(MOST_AREA as usize));
    let count = generations
        .small()
        .filter(|_| first.len() < MOST_AREA as usize);
    match count.and_then(|count| on_a_board(&first, count.try_into().ok()?)) {
        Some(later) => Ok(later),
        None => {
            (Pattern::from_cells(first.into_iter().chain(cells))?.advance(generations)?).to_set()
        }
    }
}

/// The short way, unless the work is not short or the result is an error.
fn on_a_board<C: Coordinate>(cells: &[(C, C)], generations: u8) -> Option<HashSet<(C, C)>> {
    let point = |(x, y): &(C, C)| {
        let point = [x.small()?, y.small()?];
        (point.iter().all(|at| at.unsigned_abs() < 1 << 60)).then_some(point)
    };
    let with = |bounds: Area, cell| Some(bounds.hull(Area::new(point(cell)?, [1, 1])));
    let bounds = cells
        .iter()
        .try_fold(Area::NONE, with)
        .filter(|bounds| !bounds.is_empty())?;
    let bounds = bounds.widened(generations.into());
    let ([left, top], [width, height]) = (bounds.start, bounds.size().map(|side| side as u64));
    let area = width
        .checked_mul(height)
        .filter(|&area| area <= MOST_AREA)?;
    if area * u64::from(generations) > MOST_WORK {
        return None;
    }
    let (mut board, width) = (vec![0; area as usize], width as usize);
    for [x, y] in cells.iter().filter_map(point) {
        board[(y - top) as usize * width + (x - left) as usize] = 1;
    }
    let kernel = StripKernel::new(&[TruthTable::LIFE; 2]);
    let mut rack = Rack::new(kernel, [width, height as usize], false);
    rack.load(0, &board);
    rack.advance(generations.into(), &mut |_| ());
    rack.draw(0, &mut board);
    let (mut later, [left, top]) = (
        HashSet::with_capacity(cells.len()),
        [left, top].map(BigInt::from),
    );
    for at in memchr::memchr_iter(1, &board) {
        let (x, y) = ((at % width) as u32, (at / width) as u32);
        later.insert((C::offset_from(&left, x)?, C::offset_from(&top, y)?));
    }
    Some(later)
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
