//! What a pattern does over time.

use pyo3::prelude::*;

use super::{Object, Pattern};
use crate::analysis;
use crate::values::Int;
use crate::work::Hook;

#[pymethods]
impl Pattern {
    /// Finds the cycle that the whole pattern falls into, as an Identity.
    ///
    /// It gives up after `budget` generations: by default 2**20, or fewer if they are costly.
    ///
    /// >>> Pattern("bo$2bo$3o!").identify().apgcode
    /// 'xq4_153'
    #[pyo3(signature = (*, budget=None, progress=None))]
    fn identify<'py>(
        &self,
        py: Python<'py>,
        budget: Option<Int>,
        progress: Hook<'py>,
    ) -> PyResult<Object<'py>> {
        analysis::identify(py, self.0.clone(), budget, progress)
    }

    /// Runs the pattern until it has settled, and counts the objects, as a Census.
    ///
    /// `budget` is as for `identify`. Raises InvalidInputError on a bounded grid.
    ///
    /// >>> Pattern("7o!").census().objects
    /// {'xs6_696': 4}
    #[pyo3(signature = (*, budget=None, progress=None))]
    fn census<'py>(
        &self,
        py: Python<'py>,
        budget: Option<Int>,
        progress: Hook<'py>,
    ) -> PyResult<Object<'py>> {
        analysis::census(py, self.0.clone(), budget, progress)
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
