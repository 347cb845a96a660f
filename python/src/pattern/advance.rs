//! Moving a pattern in time.

use std::path::PathBuf;

use hashlife::Rect;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::{Object, Pattern};
use crate::error::Raise;
use crate::simulation::Simulation;
use crate::values::{self, Int};
use crate::work::{self, Hook};
use crate::{cells, files};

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

    /// Advances by `limit`, and gives Arrivals: each generation at which (x, y, width, height) goes
    /// from empty to alive.
    ///
    /// >>> Pattern("3o!").arrivals((0, 0, 1, 1), 5).generations
    /// (2, 4)
    #[pyo3(signature = (rect, limit, *, progress=None))]
    fn arrivals<'py>(
        &self,
        rect: &Object<'py>,
        limit: Int,
        progress: Hook<'py>,
    ) -> PyResult<Object<'py>> {
        let (py, own, rect) = (rect.py(), self.0.clone(), values::rect(rect)?);
        let found = work::watched(py, progress, move |watch| {
            (own.with_control(&watch.control())
                .arrivals(&rect, limit.big()))
            .raise()
        })?;
        let generations = PyTuple::new(py, found.generations.into_iter().map(Int::from))?;
        values::result_type(py, "Arrivals")?.call1((generations, Self(found.pattern)))
    }

    /// How often each cell is alive in so many generations from this one on, as a NumPy array of uint32.
    ///
    /// It covers the `window` (x, y, width, height), or else the box around all that ever lived. The
    /// shape is (height, width).
    ///
    /// >>> Pattern("3o!").heat(10).tolist()
    /// [[0, 5, 0], [5, 10, 5], [0, 5, 0]]
    #[pyo3(signature = (generations, window=None, *, progress=None))]
    fn heat<'py>(
        &self,
        py: Python<'py>,
        generations: Int,
        window: Option<&Object<'py>>,
        progress: Hook<'py>,
    ) -> PyResult<Object<'py>> {
        let (own, window) = (self.0.clone(), window.map(values::rect).transpose()?);
        let (window, counts) = work::watched(py, progress, move |watch| {
            let heat = own
                .with_control(&watch.control())
                .heat(generations.big())
                .raise()?;
            let window = window
                .or(heat.bounding_box())
                .unwrap_or(Rect::new(0, 0, 0, 0));
            heat.to_dense(&window)
                .raise()
                .map(|counts| (window, counts))
        })?;
        cells::counts_to_array(py, &counts, &window)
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
