//! A pattern as cells, arrays, text, a file or a pickle.

use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::{PySet, PyTuple, PyType};

use super::{Object, Pattern};
use crate::error::Raise;
use crate::iterators::Cells;
use crate::{cells, files, values};

#[pymethods]
impl Pattern {
    /// Iterates over the live cells inside (x, y, width, height).
    fn cells_in(&self, rect: &Object<'_>) -> PyResult<Cells> {
        let (py, rect) = (rect.py(), values::rect(rect)?);
        (self.glance(py, move |own| own.cells_in(&rect))).map(Cells::new)
    }

    /// The live cells as a set of (x, y). Raises LimitError if there are over 100 million.
    fn to_set<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PySet>> {
        cells::to_set(py, &self.0)
    }

    /// The live cells as a NumPy array of int64, with a row (x, y) for each.
    ///
    /// Raises LimitError if there are over 100 million, or one does not fit.
    fn to_coordinates<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        cells::to_coordinates(py, &self.0)
    }

    /// The states of (x, y, width, height), or of the bounding box, as a NumPy array of uint8.
    ///
    /// The shape is (height, width). Under a B0 rule these are true states, background included.
    /// Raises OutOfMemoryError if it exceeds the engine's limit.
    #[pyo3(signature = (window=None))]
    fn to_dense<'py>(&self, py: Python<'py>, window: Option<&Object<'_>>) -> PyResult<Object<'py>> {
        cells::to_dense(py, &self.0, window.map(values::rect).transpose()?)
    }

    /// The text of a file in `format`: "rle", "mc", "cells", "lif", "csv" or "mcl".
    #[pyo3(signature = (format="rle"))]
    fn to_text(&self, py: Python<'_>, format: &str) -> PyResult<String> {
        files::to_text(py, &self.0, format.parse().raise()?)
    }

    /// Saves in `format`, or the one that the extension names, gzipped if the path ends in ".gz".
    ///
    /// The file is replaced in one step, so a failed or interrupted call leaves the old one.
    #[pyo3(signature = (path, format=None))]
    fn save(&self, py: Python<'_>, path: PathBuf, format: Option<&str>) -> PyResult<()> {
        files::save(py, self.0.clone(), path, format)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Object<'py>, Bound<'py, PyTuple>)> {
        let restore = py.get_type::<Self>().getattr("_unpickle")?;
        Ok((restore, files::pickle(py, &self.0)?))
    }

    /// Pickles refer to this by name, so it stays for good.
    #[classmethod]
    #[pyo3(signature = (version, *state))]
    fn _unpickle(
        _class: &Bound<'_, PyType>,
        version: u32,
        state: &Bound<'_, PyTuple>,
    ) -> PyResult<Self> {
        files::unpickle(version, state).map(Self)
    }
}
