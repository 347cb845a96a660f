//! Making a pattern.

use std::path::PathBuf;

use hashlife::Rule;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes, PyString};

use super::{Object, Pattern};
use crate::cells::{self, CellList};
use crate::engine::Engine;
use crate::files;
use crate::values::{self, Int};

#[pymethods]
impl Pattern {
    #[new]
    #[pyo3(signature = (source=None, *, rule=None, engine=None))]
    pub fn new(
        py: Python<'_>,
        source: Option<&Object<'_>>,
        rule: Option<&str>,
        engine: Option<&Engine>,
    ) -> PyResult<Self> {
        let (rule, home) = (values::rule(rule)?, Engine::or_new(engine));
        let Some(source) = source else {
            return Self(CellList::default().build(py, home)?).under(py, rule);
        };
        if let Ok(text) = source.cast::<PyString>() {
            files::parse(py, text.to_str()?.into(), rule, home).map(Self)
        } else if source.is_instance_of::<PyBytes>() || source.is_instance_of::<PyByteArray>() {
            files::parse(py, source.extract()?, rule, home).map(Self)
        } else if let Ok(other) = source.cast::<Self>() {
            let home = engine.map_or_else(|| other.get().0.engine().clone(), |_| home);
            let moved = other.get().derive(py, move |own| own.with_engine(&home))?;
            moved.under(py, rule)
        } else if source.hasattr(pyo3::intern!(py, "__fspath__"))? {
            Err(PyTypeError::new_err("use Pattern.load to read a file"))
        } else {
            Self(CellList::read(source)?.build(py, home)?).under(py, rule)
        }
    }

    /// Reads a file, gzipped or not. The content tells the format: RLE, macrocell, a picture,
    /// Life 1.05 or 1.06, MCell, an apgcode, a grid of 0 and 1, or a list of coordinates.
    ///
    /// Raises OSError if it cannot be read, and InvalidInputError, with the line, if it is broken.
    #[staticmethod]
    #[pyo3(signature = (path, *, rule=None, engine=None))]
    pub fn load(
        py: Python<'_>,
        path: PathBuf,
        rule: Option<&str>,
        engine: Option<&Engine>,
    ) -> PyResult<Self> {
        files::load(py, path, values::rule(rule)?, Engine::or_new(engine)).map(Self)
    }

    /// The cells of a two-dimensional array that are not 0, with `array[0, 0]` at (x, y).
    ///
    /// With neither given, that is (0, 0), but on a bounded grid the array is centred, as RLE of
    /// its size is. The first index is the row, and NaN is refused. Needs NumPy.
    #[staticmethod]
    #[pyo3(signature = (array, x=None, y=None, *, rule=None, engine=None))]
    fn from_dense(
        array: &Object<'_>,
        x: Option<Int>,
        y: Option<Int>,
        rule: Option<&str>,
        engine: Option<&Engine>,
    ) -> PyResult<Self> {
        let rule = values::rule(rule)?;
        let grid = rule.as_ref().and_then(Rule::grid);
        Self(cells::from_dense(
            array,
            [x, y],
            grid,
            Engine::or_new(engine),
        )?)
        .under(array.py(), rule)
    }

    /// Catagolue's asymmetric (C1) 16x16 soup for `seed`.
    ///
    /// Its corner is at (8, 8), as in lifelib, but on a bounded grid it is centred.
    #[staticmethod]
    #[pyo3(signature = (seed, *, rule=None, engine=None))]
    fn soup(
        py: Python<'_>,
        seed: String,
        rule: Option<&str>,
        engine: Option<&Engine>,
    ) -> PyResult<Self> {
        let (rule, engine) = (values::rule(rule)?, Engine::or_new(engine));
        files::soup(py, seed, rule, engine).map(Self)
    }
}
