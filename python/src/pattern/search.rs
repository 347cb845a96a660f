//! The parts of a pattern, copies of them, and digests to know them by.

use pyo3::prelude::*;

use super::{Inner, Pattern};
use crate::iterators::Components;
use crate::values::Int;

#[pymethods]
impl Pattern {
    /// Every (dx, dy) at which `template.translate(dx, dy)` occurs, as the cells of a pattern.
    ///
    /// Every other cell within `margin` of the template's must be dead: 0 finds it inside anything,
    /// and 1 where nothing touches it. The template is not turned or advanced.
    fn find(&self, py: Python<'_>, template: &Self, margin: Int) -> PyResult<Self> {
        let (template, margin) = (template.0.clone(), margin.count("margin")?);
        self.build(py, move |own| own.find(&template, margin))
    }

    /// The pattern with `replacement` in each place where `find` finds `template`.
    fn replace(
        &self,
        py: Python<'_>,
        template: &Self,
        replacement: &Self,
        margin: Int,
    ) -> PyResult<Self> {
        let margin = margin.count("margin")?;
        let (old, new) = (template.0.clone(), replacement.0.clone());
        self.build(py, move |own| own.replace(&old, &new, margin))
    }

    /// The union of a copy of `other` for each live cell (x, y), moved by (x, y).
    ///
    /// >>> Pattern("o3bo!").convolve(Pattern("2o!")) == Pattern("2o2b2o!")
    /// True
    fn convolve(&self, py: Python<'_>, other: &Self) -> PyResult<Self> {
        let other = other.0.clone();
        self.build(py, move |own| own.convolve(&other))
    }

    /// A tile in place of each cell: `on` for a live one, and `off` for a dead one that is in the
    /// bounding box or within `margin` cells of it.
    ///
    /// The tile for (x, y) is moved by (pitch * x, pitch * y). The result has the tiles' rule.
    ///
    /// >>> Pattern("obo!").metafy(Pattern("o!"), Pattern("2o!"), 3) == Pattern("2obo2b2o!")
    /// True
    #[pyo3(signature = (off, on, pitch, margin=Int::Small(0)))]
    #[pyo3(text_signature = "($self, off, on, pitch, margin=0)")]
    fn metafy(
        &self,
        py: Python<'_>,
        off: &Self,
        on: &Self,
        pitch: Int,
        margin: Int,
    ) -> PyResult<Self> {
        let (off, on) = (off.0.clone(), on.0.clone());
        let (pitch, margin) = (pitch.count("pitch")?, margin.count("margin")?);
        self.build(py, move |own| own.metafy(&off, &on, pitch, margin))
    }

    /// Iterates over the connected parts, each in its place.
    ///
    /// Two cells are connected when at most `reach` columns and `reach` rows apart.
    #[pyo3(signature = (reach=Int::Small(1)), text_signature = "($self, reach=1)")]
    fn components(&self, py: Python<'_>, reach: Int) -> PyResult<Components> {
        let reach = reach.count("reach")?;
        let is_small = reach <= 32 && self.glance(py, Inner::is_small)?;
        Ok(Components::new(self.0.components(reach), is_small))
    }

    /// 64 hexadecimal digits that stand for the cells, the same in every release and machine.
    fn digest(&self, py: Python<'_>) -> PyResult<String> {
        self.ask(py, |own| own.digest().to_string())
    }

    /// A digest that ignores position and orientation, but not phase.
    fn shape_digest(&self, py: Python<'_>) -> PyResult<String> {
        self.ask(py, |own| own.shape_digest().to_string())
    }
}
