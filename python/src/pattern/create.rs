//! Making a pattern.

use std::path::PathBuf;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes, PyString};

use super::{Object, Pattern};
use crate::cells::{self, CellList};
use crate::engine::Engine;
use crate::error::Raise;
use crate::files;
use crate::reading::{Folders, Reading};
use crate::values::Int;

#[pymethods]
impl Pattern {
    #[new]
    #[pyo3(signature = (source=None, *, rule=None, rules=None, engine=None))]
    pub fn new(
        py: Python<'_>,
        source: Option<&Object<'_>>,
        rule: Option<&str>,
        rules: Option<Folders>,
        engine: Option<&Engine>,
    ) -> PyResult<Self> {
        let reading = Reading::new(rule, rules);
        let home = Engine::or_new(engine);
        let Some(source) = source else {
            return Self(CellList::default().build(py, home)?).under(py, reading.rule(py)?);
        };
        if let Ok(text) = source.cast::<PyString>() {
            files::parse(py, text.to_str()?.into(), reading, home).map(Self)
        } else if source.is_instance_of::<PyBytes>() || source.is_instance_of::<PyByteArray>() {
            files::parse(py, source.extract()?, reading, home).map(Self)
        } else if let Ok(other) = source.cast::<Self>() {
            let home = engine.map_or_else(|| other.get().0.engine().clone(), |_| home);
            let moved = other.get().derive(py, move |own| own.with_engine(&home))?;
            moved.under(py, reading.knowing(other.get().0.rule()).rule(py)?)
        } else if source.hasattr(pyo3::intern!(py, "__fspath__"))? {
            Err(PyTypeError::new_err("use Pattern.load to read a file"))
        } else {
            let rule = reading.rule(py)?;
            Self(CellList::read(source)?.build(py, home)?).under(py, rule)
        }
    }

    /// Reads a file, gzipped or not. The content tells the format: RLE, macrocell, a picture,
    /// Life 1.05 or 1.06, MCell, an apgcode, a grid of 0 and 1, or a list of coordinates. A
    /// rule's file is also sought beside it. The other arguments are those of `Pattern`.
    ///
    /// Raises OSError if it cannot be read, and InvalidInputError, with the line, if it is broken.
    #[staticmethod]
    #[pyo3(signature = (path, *, rule=None, rules=None, engine=None))]
    pub fn load(
        py: Python<'_>,
        path: PathBuf,
        rule: Option<&str>,
        rules: Option<Folders>,
        engine: Option<&Engine>,
    ) -> PyResult<Self> {
        let reading = Reading::new(rule, rules);
        files::load(py, path, reading, Engine::or_new(engine)).map(Self)
    }

    /// The cells of a two-dimensional array that are not 0, with `array[0, 0]` at (x, y).
    ///
    /// With neither given, that is (0, 0), but on a bounded grid the array is centred, as RLE of
    /// its size is. The first index is the row, and NaN is refused. Needs NumPy. If `rule` has
    /// more than two states, this is `from_states`. Under a B0 rule the array has true states.
    #[staticmethod]
    #[pyo3(signature = (array, x=None, y=None, *, rule=None, rules=None, engine=None))]
    fn from_dense(
        array: &Object<'_>,
        x: Option<Int>,
        y: Option<Int>,
        rule: Option<&str>,
        rules: Option<Folders>,
        engine: Option<&Engine>,
    ) -> PyResult<Self> {
        let rule = Reading::new(rule, rules).rule(array.py())?;
        let rule = rule.unwrap_or_default();
        let has_states = rule.states() > 2;
        cells::from_dense(array, [x, y], rule, has_states, Engine::or_new(engine)).map(Self)
    }

    /// The states of a two-dimensional array, placed as by `from_dense`. Needs NumPy.
    ///
    /// Raises InvalidInputError if a value is no state of the rule.
    ///
    /// >>> Pattern.from_states([[2, 1, 3, 3]], rule="WireWorld").advance(1).to_dense()
    /// array([[3, 2, 1, 3]], dtype=uint8)
    #[staticmethod]
    #[pyo3(signature = (array, x=None, y=None, *, rule, rules=None, engine=None))]
    fn from_states(
        array: &Object<'_>,
        x: Option<Int>,
        y: Option<Int>,
        rule: &str,
        rules: Option<Folders>,
        engine: Option<&Engine>,
    ) -> PyResult<Self> {
        let rule = Reading::new(Some(rule), rules).rule(array.py())?;
        let rule = rule.unwrap_or_default();
        cells::from_dense(array, [x, y], rule, true, Engine::or_new(engine)).map(Self)
    }

    /// Catagolue's soup for `seed`, of a symmetry such as "C1" (16x16 cells), "D8_1" or "1x256".
    ///
    /// It lies where it does in lifelib, but on a bounded grid it is centred.
    #[staticmethod]
    #[pyo3(signature = (seed, *, symmetry="C1", rule=None, rules=None, engine=None))]
    fn soup(
        py: Python<'_>,
        seed: String,
        symmetry: &str,
        rule: Option<&str>,
        rules: Option<Folders>,
        engine: Option<&Engine>,
    ) -> PyResult<Self> {
        let (reading, engine) = (Reading::new(rule, rules), Engine::or_new(engine));
        let symmetry = symmetry.parse().raise()?;
        files::make(py, reading, engine, move |loader| {
            loader.symmetry(symmetry).soup(&seed)
        })
        .map(Self)
    }

    /// One of the well-known patterns that `names` lists.
    ///
    /// >>> Pattern.named("gosper-gun").advance(10**9).population
    /// 166666713
    #[staticmethod]
    #[pyo3(signature = (name, *, rule=None, rules=None, engine=None))]
    fn named(
        py: Python<'_>,
        name: String,
        rule: Option<&str>,
        rules: Option<Folders>,
        engine: Option<&Engine>,
    ) -> PyResult<Self> {
        let (reading, engine) = (Reading::new(rule, rules), Engine::or_new(engine));
        files::make(py, reading, engine, move |loader| loader.named(&name)).map(Self)
    }
}
