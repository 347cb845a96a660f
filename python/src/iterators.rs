//! Lazy iterators over a pattern.

use std::sync::{Arc, Mutex, PoisonError};

use hashlife::BigInt;
use pyo3::prelude::*;

use crate::error::Raise;
use crate::pattern::Pattern;
use crate::values::Int;
use crate::work;

/// How many cells are fetched each time the GIL is released.
const CELLS_AT_ONCE: usize = 4096;

/// An iterator over live cells, as (x, y).
#[pyclass(frozen, module = "hashlife")]
pub struct Cells {
    rest: Arc<Mutex<hashlife::pattern::Cells>>,
    /// The next one last. It is locked only briefly, so a thread with the GIL may wait for it.
    fetched: Arc<Mutex<Vec<(BigInt, BigInt)>>>,
}

impl Cells {
    pub fn new(cells: hashlife::pattern::Cells) -> Self {
        Self {
            rest: Arc::new(Mutex::new(cells)),
            fetched: Arc::default(),
        }
    }

    fn pop(&self) -> Option<(Int, Int)> {
        let (x, y) = lock(&self.fetched).pop()?;
        Some((x.into(), y.into()))
    }
}

#[pymethods]
impl Cells {
    fn __iter__(this: Bound<'_, Self>) -> Bound<'_, Self> {
        this
    }

    fn __next__(&self, py: Python<'_>) -> PyResult<Option<(Int, Int)>> {
        loop {
            if let Some(cell) = self.pop() {
                return Ok(Some(cell));
            }
            // `list(pattern)` runs no bytecode, so nothing else would look for signals.
            py.check_signals()?;
            let (rest, fetched) = (Arc::clone(&self.rest), Arc::clone(&self.fetched));
            let fetch = move |_: &_| {
                let mut rest = lock(&rest);
                let cells: Vec<_> = rest.by_ref().take(CELLS_AT_ONCE).collect();
                let mut fetched = lock(&fetched);
                fetched.splice(..0, cells.into_iter().rev());
                fetched.is_empty()
            };
            if work::sized(py, || true, fetch)? {
                return Ok(None);
            }
        }
    }
}

/// An iterator over the connected parts of a pattern.
#[pyclass(frozen, module = "hashlife")]
pub struct Components {
    rest: Mutex<hashlife::pattern::Components>,
    is_small: bool,
}

impl Components {
    pub fn new(components: hashlife::pattern::Components, is_small: bool) -> Self {
        Self {
            rest: Mutex::new(components),
            is_small,
        }
    }
}

#[pymethods]
impl Components {
    fn __iter__(this: Bound<'_, Self>) -> Bound<'_, Self> {
        this
    }

    fn __next__(&self, py: Python<'_>) -> PyResult<Option<Pattern>> {
        py.check_signals()?;
        // The work is on a copy, so that an interrupted call skips no part.
        let mut rest = lock(&self.rest).clone();
        let (part, rest) = work::sized(py, || self.is_small, move |_| (rest.next(), rest))?;
        *lock(&self.rest) = rest;
        Ok(part.transpose().raise()?.map(Pattern))
    }
}

fn lock<T>(mutex: &Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
