//! The parts of a pattern, and digests to know them by.

use pyo3::prelude::*;

use super::{Inner, Pattern};
use crate::error::Raise;
use crate::iterators::Components;
use crate::values::Int;
use crate::work;

#[pymethods]
impl Pattern {
    /// Every (dx, dy) at which `template.translate(dx, dy)` occurs, as the cells of a pattern.
    ///
    /// Every other cell within `margin` of the template's must be dead: 0 finds it inside anything,
    /// and 1 where nothing touches it. The template is not turned or advanced.
    fn find(&self, py: Python<'_>, template: &Self, margin: Int) -> PyResult<Self> {
        let (own, template) = (self.0.clone(), template.0.clone());
        let margin = margin.count("margin")?;
        work::long(py, move |_| own.find(&template, margin).raise())?.map(Self)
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
        self.clipping(py, |this| {
            let [own, old, new] = [this, template, replacement].map(|pattern| pattern.0.clone());
            work::long(py, move |_| own.replace(&old, &new, margin).raise())?.map(Self)
        })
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
