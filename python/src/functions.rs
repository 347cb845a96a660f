//! The short forms, which need no `Pattern`.

use hashlife::Engine;
use pyo3::prelude::*;
use pyo3::types::PySet;

use crate::cells::{self, CellList};
use crate::pattern::Pattern;
use crate::values::{self, Int};
use crate::work::{self, Hook};

/// So many generations of a few cells are brief work.
const FEW_GENERATIONS: i64 = 256;

/// The live cells of Conway's Life `generations` after `cells`, as a set of (x, y).
///
/// `cells` is any iterable of pairs of integers, of any size. Raises LimitError if the result has
/// more than 100 million cells; a Pattern holds any number. A Pattern that is given as `cells`
/// runs in its own rule, and on its own grid.
///
/// >>> sorted(life({(0, -1), (0, 0), (0, 1)}, 10**30 + 1))
/// [(-1, 0), (0, 0), (1, 0)]
#[pyfunction]
#[pyo3(signature = (cells, generations, *, progress=None))]
pub fn life<'py>(
    cells: &Bound<'py, PyAny>,
    generations: Int,
    progress: Hook<'py>,
) -> PyResult<Bound<'py, PySet>> {
    let py = cells.py();
    let start = match cells.cast::<Pattern>() {
        Ok(pattern) => pattern.get().derive(py, |own| own.without_marks())?.0,
        Err(_) => {
            let list = CellList::read(cells)?;
            if let (None, &Int::Small(count @ ..=FEW_GENERATIONS)) = (&progress, &generations)
                && let Some(few) = list.if_few()
                && let Ok(later) = py.detach(|| hashlife::life(few.iter().copied(), count))
            {
                return PySet::new(py, later);
            }
            list.build(py, Engine::new())?
        }
    };
    cells::to_set(py, &work::advance(py, &start, generations, progress)?)
}

/// Whether a cell of Conway's Life is alive next, given the collection of its live neighbours.
///
/// >>> alive_in_next_step(True, {(0, 1), (1, 1)})
/// True
#[pyfunction]
pub fn alive_in_next_step(
    is_alive: &Bound<'_, PyAny>,
    live_neighbours: &Bound<'_, PyAny>,
) -> PyResult<bool> {
    let neighbours = live_neighbours.try_iter()?.take(8);
    let neighbours: Vec<_> = neighbours.collect::<PyResult<_>>()?;
    Ok(hashlife::alive_in_next_step(
        values::is_alive(is_alive)?,
        neighbours,
    ))
}
