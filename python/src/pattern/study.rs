//! What a pattern does over time.

use pyo3::prelude::*;

use super::{Object, Pattern};
use crate::analysis;
use crate::error::Raise;
use crate::records;
use crate::values::Int;
use crate::work::{self, Hook};

#[pymethods]
impl Pattern {
    /// Finds the cycle that the whole pattern falls into, as an Identity.
    ///
    /// It gives up after `budget` generations: by default 2**20, or fewer if they are costly. With
    /// `period`, it only tests by one leap whether the pattern comes back after so many. `stats`
    /// adds the figures of the cycle.
    ///
    /// >>> Pattern("bo$2bo$3o!").identify().apgcode
    /// 'xq4_153'
    #[pyo3(signature = (*, budget=None, period=None, stats=false, progress=None))]
    fn identify<'py>(
        &self,
        py: Python<'py>,
        budget: Option<Int>,
        period: Option<Int>,
        stats: bool,
        progress: Hook<'py>,
    ) -> PyResult<Object<'py>> {
        let (own, inquiry) = (
            self.0.clone(),
            analysis::about_cycle(budget, period, stats)?,
        );
        let found = work::watched(py, progress, move |watch| {
            inquiry
                .identify(&own.with_control(&watch.control()))
                .raise()
        })?;
        records::to_python(py, &found)
    }

    /// Runs the pattern until it has settled, and counts the objects, as a Census.
    ///
    /// `budget` is as for `identify`, and `parts` adds the place of each object. Raises
    /// InvalidInputError on a bounded grid.
    ///
    /// >>> Pattern("7o!").census().objects
    /// {'xs6_696': 4}
    #[pyo3(signature = (*, budget=None, parts=false, progress=None))]
    fn census<'py>(
        &self,
        py: Python<'py>,
        budget: Option<Int>,
        parts: bool,
        progress: Hook<'py>,
    ) -> PyResult<Object<'py>> {
        let (own, inquiry) = (self.0.clone(), analysis::about_objects(budget, parts)?);
        let found = work::watched(py, progress, move |watch| {
            inquiry.census(&own.with_control(&watch.control())).raise()
        })?;
        records::to_python(py, &found)
    }

    /// A list with a Sample after each of `generations`, which count from now and never fall.
    ///
    /// >>> [sample.population for sample in Pattern("4o!").growth(range(3))]
    /// [4, 6, 6]
    #[pyo3(signature = (generations, *, progress=None))]
    fn growth<'py>(
        &self,
        generations: &Object<'py>,
        progress: Hook<'py>,
    ) -> PyResult<Vec<Object<'py>>> {
        analysis::growth(self.0.clone(), generations, progress)
    }
}
