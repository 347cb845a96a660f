//! `Pattern`: the class, its attributes, and the ways in which its methods run their work.
//!
//! The methods are in a file for each job. Longer bodies are in the modules beside this one.

mod advance;
mod create;
mod draw;
mod edit;
mod export;
mod search;
mod set;
mod states;
mod study;

use hashlife::Rule;
use pyo3::prelude::*;

use crate::engine::Engine;
use crate::error::Raise;
use crate::records;
use crate::values::{self, Int};
use crate::work;

type Inner = hashlife::Pattern;
type Object<'py> = Bound<'py, PyAny>;

/// Live cells, with the rule that they follow and the generation that they are at.
///
/// `source` is text or bytes in any format that `load` reads, or an iterable of (x, y), or an
/// array of shape (n, 2); without one the pattern is empty. `rule` replaces the text's rule, or
/// Life. `rules` is a folder, or several, in which to look for a rule's file. A two-state rule
/// drops the marks of a History, Super or Investigator file. x grows right and y grows down.
///
/// A pattern never changes: each operation gives a new one. It acts as a frozen set of (x, y), and
/// the result of `|`, `&`, `^` or `-` has the rule, generation, notes and engine of the left side.
/// Two patterns are equal when they have the same cells and the same rule. On a bounded grid, edits
/// wrap round joined edges, and one that would lose a cell raises InvalidInputError.
///
/// >>> glider = Pattern("bo$2bo$3o!")
/// >>> glider.advance(4 * 10**30) == glider.translate(10**30, 10**30)
/// True
#[pyclass(frozen, module = "hashlife")]
pub struct Pattern(pub Inner);

impl Pattern {
    /// Runs work whose cost follows the size of this pattern's tree.
    fn ask<T: Send + 'static>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&Inner) -> T + Send + 'static,
    ) -> PyResult<T> {
        work::ask(py, &self.0, Inner::is_small, work)
    }

    /// Runs work whose cost follows the sizes of both patterns' trees.
    fn ask_both<T: Send + 'static>(
        &self,
        py: Python<'_>,
        other: &Self,
        work: fn(&Inner, &Inner) -> T,
    ) -> PyResult<T> {
        let (left, right) = (self.0.clone(), other.0.clone());
        let are_small = || self.0.is_small() && other.0.is_small();
        work::sized(py, are_small, move |_| work(&left, &right))
    }

    /// Runs work that follows at most one path down the tree.
    fn glance<T: Send + 'static>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&Inner) -> T + Send + 'static,
    ) -> PyResult<T> {
        work::ask(py, &self.0, |_| true, work)
    }

    pub fn derive(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&Inner) -> hashlife::Result<Inner> + Send + 'static,
    ) -> PyResult<Self> {
        self.ask(py, work)?.raise().map(Self)
    }

    /// Makes a pattern by work that may be long, and that Ctrl-C cancels.
    fn build(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&Inner) -> hashlife::Result<Inner> + Send + 'static,
    ) -> PyResult<Self> {
        let own = self.0.clone();
        work::long(py, move |watch| work(&own.with_control(&watch.control())))?
            .raise()
            .map(Self)
    }

    fn under(self, py: Python<'_>, rule: Option<Rule>) -> PyResult<Self> {
        match rule {
            Some(rule) => self.derive(py, |own| own.with_rule(rule)),
            None => Ok(self),
        }
    }
}

#[pymethods]
impl Pattern {
    /// The number of cells that are not 0. Under a B0 rule, of those unlike the background.
    #[getter]
    fn population(&self, py: Python<'_>) -> PyResult<Int> {
        self.ask(py, Inner::population).map(Int::from)
    }

    /// Whether a B0 rule has brought empty space to life, so that the pattern lists the dead cells.
    #[getter]
    fn is_background_alive(&self) -> bool {
        self.0.is_background_alive()
    }

    /// The generation that the pattern is at.
    #[getter]
    fn generation(&self) -> Int {
        self.0.generation().into()
    }

    /// The rule and its grid, in the canonical spelling.
    #[getter]
    fn rule(&self) -> String {
        self.0.rule().to_string()
    }

    /// The smallest Rect around the live cells, or None if there are none.
    #[getter]
    fn bounding_box<'py>(&self, py: Python<'py>) -> PyResult<Option<Object<'py>>> {
        let rect = self.ask(py, Inner::bounding_box)?;
        rect.map(|rect| values::rect_to_python(py, &rect))
            .transpose()
    }

    /// The pattern's name, author and comments.
    #[getter]
    fn notes<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        records::to_python(py, self.0.notes())
    }

    /// The engine that holds the pattern.
    #[getter]
    fn engine(&self) -> Engine {
        Engine::wrap(self.0.engine().clone())
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        self.ask(py, |own| {
            let (rule, generation, population) = (own.rule(), own.generation(), own.population());
            let bounds = own.bounding_box().map(|rect| format!(", {rect}"));
            let bounds = bounds.unwrap_or_default();
            format!("<Pattern {rule}, generation {generation}, population {population}{bounds}>")
        })
    }

    fn __copy__(this: Bound<'_, Self>) -> Bound<'_, Self> {
        this
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__<'py>(this: Bound<'py, Self>, _memo: &Object<'_>) -> Bound<'py, Self> {
        this
    }
}
