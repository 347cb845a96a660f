//! A pattern as a frozen set of cells.

use std::hash::{DefaultHasher, Hash, Hasher};

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use super::{Inner, Object, Pattern};
use crate::error::{InvalidInputError, LimitError, Raise};
use crate::iterators::Cells;
use crate::values;

#[pymethods]
impl Pattern {
    /// Whether every live cell is alive in `other` too. So is `self <= other`.
    fn is_subset(&self, py: Python<'_>, other: &Self) -> PyResult<bool> {
        self.ask_both(py, other, Inner::is_subset)?.raise()
    }

    fn __le__(&self, py: Python<'_>, other: &Self) -> PyResult<bool> {
        self.is_subset(py, other)
    }

    fn __ge__(&self, py: Python<'_>, other: &Self) -> PyResult<bool> {
        other.is_subset(py, self)
    }

    fn __or__(&self, py: Python<'_>, other: &Self) -> PyResult<Self> {
        self.ask_both(py, other, |a, b| a | b)?.raise().map(Self)
    }

    fn __and__(&self, py: Python<'_>, other: &Self) -> PyResult<Self> {
        self.ask_both(py, other, |a, b| a & b)?.raise().map(Self)
    }

    fn __xor__(&self, py: Python<'_>, other: &Self) -> PyResult<Self> {
        self.ask_both(py, other, |a, b| a ^ b)?.raise().map(Self)
    }

    fn __sub__(&self, py: Python<'_>, other: &Self) -> PyResult<Self> {
        self.ask_both(py, other, |a, b| a - b)?.raise().map(Self)
    }

    fn __eq__(&self, py: Python<'_>, other: &Self) -> PyResult<bool> {
        self.ask_both(py, other, Inner::eq)
    }

    fn __hash__(&self, py: Python<'_>) -> PyResult<u64> {
        self.ask(py, |own| {
            let mut hasher = DefaultHasher::new();
            own.hash(&mut hasher);
            hasher.finish()
        })
    }

    /// As in a set, what is not a cell at all is simply absent.
    fn __contains__(&self, py: Python<'_>, cell: &Object<'_>) -> PyResult<bool> {
        match values::cell(cell) {
            Ok([x, y]) => self.glance(py, |own| own.contains(x.big(), y.big())),
            Err(error) if error.is_instance_of::<PyTypeError>(py) => Ok(false),
            Err(error) if error.is_instance_of::<InvalidInputError>(py) => Ok(false),
            Err(error) => Err(error),
        }
    }

    fn __iter__(&self, py: Python<'_>) -> PyResult<Cells> {
        self.glance(py, Inner::cells).map(Cells::new)
    }

    fn __bool__(&self, py: Python<'_>) -> PyResult<bool> {
        self.glance(py, |own| !own.is_empty())
    }

    fn __len__(&self, py: Python<'_>) -> PyResult<usize> {
        let count = isize::try_from(self.ask(py, Inner::population)?);
        let too_many = |_| LimitError::new_err("too many cells for len(); use population");
        count.map(isize::unsigned_abs).map_err(too_many)
    }
}
