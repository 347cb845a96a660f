//! Advancing a pattern.

use std::path::PathBuf;

use pyo3::prelude::*;

use super::Pattern;
use crate::files;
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
}
