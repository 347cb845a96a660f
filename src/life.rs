//! Life on plain sets of cells.

use std::collections::HashSet;

use crate::error::Result;
use crate::integer::{Coordinate, Integer};
use crate::pattern::Pattern;
use crate::rule::Rule;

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
    Pattern::from_cells(cells)?.advance(generations)?.to_set()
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
