//! A pattern with something changed.

use hashlife::pattern::Notes;
use pyo3::prelude::*;

use super::{Inner, Object, Pattern};
use crate::engine::Engine;
use crate::error::Raise;
use crate::reading::{Folders, Reading};
use crate::values::{self, Int};

#[pymethods]
impl Pattern {
    /// The same cells under another rule. If some are outside its grid, the pattern is centred on that.
    ///
    /// A two-state rule drops the marks of History, Super and Investigator. Raises
    /// InvalidInputError if the grid is too small, or the rule lacks the state of a cell.
    #[pyo3(signature = (rule, *, rules=None))]
    fn with_rule(&self, py: Python<'_>, rule: &str, rules: Option<Folders>) -> PyResult<Self> {
        let reading = Reading::new(Some(rule), rules).knowing(self.0.rule());
        Self(self.0.clone()).under(py, reading.rule(py)?)
    }

    /// The same cells, counted as another generation.
    fn with_generation(&self, generation: Int) -> PyResult<Self> {
        self.0.with_generation(generation.big()).raise().map(Self)
    }

    /// The same pattern with other Notes.
    fn with_notes(&self, notes: &Object<'_>) -> PyResult<Self> {
        let mut new = Notes::default();
        new.name = notes.getattr("name")?.extract()?;
        new.author = notes.getattr("author")?.extract()?;
        new.comments = notes.getattr("comments")?.extract()?;
        Ok(Self(self.0.with_notes(new)))
    }

    /// The same pattern, held by `engine`.
    fn with_engine(&self, py: Python<'_>, engine: &Engine) -> PyResult<Self> {
        let engine = Engine::or_new(Some(engine));
        self.derive(py, move |own| own.with_engine(&engine))
    }

    /// The pattern with one cell made alive or dead. For many cells, `|` and `-` are quicker.
    fn with_cell(&self, py: Python<'_>, x: Int, y: Int, alive: &Object<'_>) -> PyResult<Self> {
        let alive = values::is_alive(alive)?;
        let edit = move |own: &Inner| own.with_cell(x.big(), y.big(), alive);
        self.glance(py, edit)?.raise().map(Self)
    }

    /// The pattern with all the cells of (x, y, width, height) made alive or dead.
    fn with_rect(&self, rect: &Object<'_>, alive: &Object<'_>) -> PyResult<Self> {
        let (py, rect, alive) = (rect.py(), values::rect(rect)?, values::is_alive(alive)?);
        self.derive(py, move |own| own.with_rect(&rect, alive))
    }

    /// The pattern moved `dx` to the right and `dy` down.
    fn translate(&self, py: Python<'_>, dx: Int, dy: Int) -> PyResult<Self> {
        self.derive(py, |own| own.translate(dx.big(), dy.big()))
    }

    /// The pattern rotated (clockwise) or reflected about cell (0, 0), by one of SYMMETRIES.
    fn transform(&self, py: Python<'_>, symmetry: &str) -> PyResult<Self> {
        let symmetry = symmetry.parse().raise()?;
        self.derive(py, move |own| own.transform(symmetry))
    }

    /// The cells inside (x, y, width, height).
    fn crop(&self, rect: &Object<'_>) -> PyResult<Self> {
        let (py, rect) = (rect.py(), values::rect(rect)?);
        self.derive(py, move |own| own.crop(&rect))
    }
}
