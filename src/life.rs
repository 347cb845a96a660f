//! Life on plain sets of cells.

use std::collections::HashSet;

use num_traits::ToPrimitive;

use crate::error::{Error, Result};
use crate::integer::{Coordinate, Integer};
use crate::pattern::Pattern;
use crate::rule::Rule;
use crate::tree::Leaves;

/// The most cells that [`life`] lists.
const MAX_CELLS: usize = 100_000_000;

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

impl Pattern {
    /// The live cells as a set, in the coordinate type of your choice.
    ///
    /// ```
    /// let domino: hashlife::Pattern = "2o!".parse()?;
    /// assert_eq!(domino.to_set::<i32>()?, [(0, 0), (1, 0)].into());
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if a cell does not fit the type, if there are more than 100 million cells, or if the
    /// set does not fit in the engine's memory limit.
    pub fn to_set<C: Coordinate>(&self) -> Result<HashSet<(C, C)>> {
        self.read(|store, tree| {
            let too_many = |why| format!("the result has too many cells to list ({why}); use `Pattern`, which holds any number");
            let count = tree.population(store).to_usize().filter(|&count| count <= MAX_CELLS);
            let count = count.ok_or_else(|| Error::limit(too_many("over 100 million")))?;
            let digits = if size_of::<C>() > 16 { 32 + tree.level as usize / 8 } else { 0 };
            let mut cells = HashSet::new();
            let allowed = store.allowance().take(count.saturating_mul(2 * (2 * size_of::<C>() + digits))).is_ok();
            if !allowed || cells.try_reserve(count).is_err() {
                return Err(Error::out_of_memory(too_many("for the memory")));
            }
            Leaves::new(tree, None).visit(store, tree, usize::MAX, |left, top, leaf| {
                cells.extend(leaf.cells().filter_map(|(x, y)| C::offset_from(left, x).zip(C::offset_from(top, y))));
            });
            if cells.len() < count {
                let name = std::any::type_name::<C>();
                return Err(Error::limit(format!("a cell does not fit in `{name}`; use a wider type, or `Pattern`")));
            }
            Ok(cells)
        })
    }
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
