//! Advancing a pattern.

use std::path::PathBuf;

use pyo3::prelude::*;

use super::{Inner, Pattern};
use crate::files;
use crate::values::{self, Int};
use crate::work::{self, Hook};

pub fn advance(py: Python<'_>, start: &Inner, count: Int, progress: Hook<'_>) -> PyResult<Inner> {
    let (own, count) = (start.clone(), count.big());
    let step = move |control: &mut hashlife::Control<'_>| own.advance_with(&count, control);
    work::step(py, progress, || start.is_small(), step)
}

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
            (None, None) => advance(py, &self.0, generations, progress),
            (None, Some(_)) => Err(values::invalid("checkpoint_every needs a checkpoint")),
            (Some(path), every) => {
                let start = self.0.clone();
                files::advance_with_checkpoint(py, start, generations, (path, every), progress)
            }
        }
        .map(Self)
    }
}
