//! The parts of a pattern, copies of them, and digests to know them by.

use hashlife::Finder;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use super::{Inner, Object, Pattern};
use crate::error::Raise;
use crate::iterators::Components;
use crate::values::Int;
use crate::{records, work};

impl Pattern {
    fn finder(&self, margin: Int, any_orientation: bool, any_phase: bool) -> PyResult<Finder> {
        let finder = Finder::new(&self.0).margin(margin.count("margin")?);
        Ok(finder.any_orientation(any_orientation).any_phase(any_phase))
    }
}

#[pymethods]
impl Pattern {
    /// Every (dx, dy) at which `template.translate(dx, dy)` occurs, as the cells of a pattern.
    ///
    /// Every other cell within `margin` of the template's must be dead: 0 finds it inside anything,
    /// and 1 where nothing touches it.
    ///
    /// With `any_orientation`, `any_phase` or `limit`, it gives Matches instead: their count, and
    /// the first 10,000 or `limit` of them, each with its symmetry and its phase.
    ///
    /// >>> Pattern("o$o$o!").find(Pattern("3o!"), any_orientation=True).matches
    /// (Match(x=0, y=0, symmetry='rotate90', phase=0),)
    #[pyo3(signature = (template, margin=Int::Small(1), *, any_orientation=None, any_phase=None, limit=None))]
    #[pyo3(
        text_signature = "($self, template, margin=1, *, any_orientation=None, any_phase=None, limit=None)"
    )]
    fn find<'py>(
        &self,
        py: Python<'py>,
        template: &Self,
        margin: Int,
        any_orientation: Option<bool>,
        any_phase: Option<bool>,
        limit: Option<Int>,
    ) -> PyResult<Object<'py>> {
        if any_orientation.or(any_phase).is_none() && limit.is_none() {
            let (template, margin) = (template.0.clone(), margin.count("margin")?);
            return (self.build(py, move |own| own.find(&template, margin))?).into_bound_py_any(py);
        }
        let finder = template.finder(
            margin,
            any_orientation == Some(true),
            any_phase == Some(true),
        )?;
        let limit = limit.map(|limit| limit.count("limit")).transpose()?;
        let (own, finder) = (
            self.0.clone(),
            limit.into_iter().fold(finder, Finder::limit),
        );
        let found = work::long(py, move |watch| {
            finder.find(&own.with_control(&watch.control()))
        })?;
        records::to_python(py, &found.raise()?)
    }

    /// The pattern with `replacement` in each place where `find` finds `template`, advanced, turned
    /// and moved as that was.
    #[pyo3(signature = (template, replacement, margin=Int::Small(1), *, any_orientation=false, any_phase=false))]
    #[pyo3(
        text_signature = "($self, template, replacement, margin=1, *, any_orientation=False, any_phase=False)"
    )]
    fn replace(
        &self,
        py: Python<'_>,
        template: &Self,
        replacement: &Self,
        margin: Int,
        any_orientation: bool,
        any_phase: bool,
    ) -> PyResult<Self> {
        let (finder, new) = (
            template.finder(margin, any_orientation, any_phase)?,
            replacement.0.clone(),
        );
        self.build(py, move |own| finder.replace(own, &new))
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

    /// The one of the `components` that has the cell at (x, y). It is empty if that cell is dead.
    #[pyo3(signature = (x, y, reach=Int::Small(1)), text_signature = "($self, x, y, reach=1)")]
    fn component(&self, py: Python<'_>, x: Int, y: Int, reach: Int) -> PyResult<Self> {
        let reach = reach.count("reach")?;
        self.build(py, move |own| own.component(x.big(), y.big(), reach))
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
