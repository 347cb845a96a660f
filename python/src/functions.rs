//! The short forms, which need no `Pattern`.

use hashlife::{Board, Engine, Rect};
use pyo3::prelude::*;
use pyo3::types::PySet;

use crate::cells::{self, CellList};
use crate::error::Raise;
use crate::pattern::Pattern;
use crate::values::{self, Int};
use crate::work::{self, Hook};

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
        Err(_) => CellList::read(cells)?.build(py, Engine::new())?,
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

/// The work of `game_of_life`, on rows of bytes.
#[pyfunction]
pub fn advance_board(
    py: Python<'_>,
    rows: Vec<Vec<u8>>,
    generations: Int,
    progress: Hook<'_>,
) -> PyResult<Vec<Vec<u8>>> {
    let is_small = rows.iter().map(Vec::len).sum::<usize>() <= 1 << 16;
    let board = work::sized(py, || is_small, |_| Board::from_rows(rows))?.raise()?;
    let later = work::advance(py, board.as_pattern(), generations, progress)?;
    let to_rows = move |_: &_| {
        let (width, height) = (board.width(), board.height());
        let Some(grid) = later.rule().grid() else {
            return Ok(vec![Vec::new(); height]);
        };
        let (x, y) = grid.place(width as u64, height as u64);
        let cells = later.to_dense(&Rect::new(x, y, width, height)).raise()?;
        Ok(cells.chunks(width).map(<[u8]>::to_vec).collect())
    };
    work::sized(py, || is_small, to_rows)?
}
