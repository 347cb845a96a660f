//! Moving a pattern in time.

use std::path::PathBuf;

use pyo3::prelude::*;

use super::{Object, Pattern};
use crate::error::Raise;
use crate::files;
use crate::simulation::Simulation;
use crate::values::{self, Int};
use crate::work::{self, Hook};

#[pymethods]
impl Pattern {
    /// The pattern `generations` later.
    ///
    /// `progress` is a tqdm bar, or a callable that takes the fraction done. With `checkpoint`, the
    /// run saves itself to that file every `checkpoint_every` seconds (600 by default), when it is
    /// interrupted, and before SIGTERM, SIGHUP, SIGQUIT or SIGXCPU acts. The same call resumes from
    /// there. Raises BlockingIOError if another run is using the file.
    #[pyo3(signature = (generations, *, progress=None, checkpoint=None, checkpoint_every=None))]
    fn advance(
        &self,
        py: Python<'_>,
        generations: Int,
        progress: Hook<'_>,
        checkpoint: Option<PathBuf>,
        checkpoint_every: Option<f64>,
    ) -> PyResult<Self> {
        match (checkpoint, checkpoint_every) {
            (None, None) => work::advance(py, &self.0, generations, progress),
            (None, Some(_)) => Err(values::invalid("checkpoint_every needs a checkpoint")),
            (Some(path), every) => {
                let start = self.0.clone();
                files::advance_with_checkpoint(py, start, generations, (path, every), progress)
            }
        }
        .map(Self)
    }

    /// A Simulation that starts from this pattern, which stays as it is.
    fn simulation(&self) -> Simulation {
        Simulation::new(self.0.simulation())
    }

    /// Advances to the first generation with a live cell in (x, y, width, height), but by `limit`
    /// at most, and gives an Arrival.
    ///
    /// >>> Pattern.named("glider").until_alive((10, 10, 1, 1), 1000).pattern.generation
    /// 32
    #[pyo3(signature = (rect, limit, *, progress=None))]
    fn until_alive<'py>(
        &self,
        rect: &Object<'py>,
        limit: Int,
        progress: Hook<'py>,
    ) -> PyResult<Object<'py>> {
        let (py, own, rect) = (rect.py(), self.0.clone(), values::rect(rect)?);
        let arrival = work::watched(py, progress, move |watch| {
            own.with_control(&watch.control())
                .until_alive(&rect, limit.big())
                .raise()
        })?;
        values::result_type(py, "Arrival")?.call1((arrival.reached, Self(arrival.pattern)))
    }

    /// The pattern `generations` earlier, with each spaceship and oscillator moved back on its own.
    ///
    /// Raises InvalidInputError, naming the object or the collision, if that does not lead here.
    ///
    /// >>> Pattern.named("glider").rewind(400).bounding_box
    /// Rect(x=-100, y=-100, width=3, height=3)
    fn rewind(&self, py: Python<'_>, generations: Int) -> PyResult<Self> {
        self.build(py, |own| own.rewind(generations.big()))
    }
}
