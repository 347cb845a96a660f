//! Charts, pictures and animations.

use std::path::PathBuf;

use hashlife::{Chart, Picture};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::{Object, Pattern};
use crate::error::Raise;
use crate::values::Int;
use crate::work::{self, Hook};
use crate::{analysis, pictures};

#[pymethods]
impl Pattern {
    /// Charts `growth(generations)` in an SVG or a PNG file, as the extension says.
    #[pyo3(signature = (path, generations, *, logarithmic=false, title=None, progress=None))]
    fn save_chart(
        &self,
        path: PathBuf,
        generations: &Object<'_>,
        logarithmic: bool,
        title: Option<String>,
        progress: Hook<'_>,
    ) -> PyResult<()> {
        let (own, series) = (self.0.clone(), analysis::series(generations)?);
        work::watched(generations.py(), progress, move |watch| {
            let samples = analysis::sample(&own, series, watch)?;
            let chart = Chart::new(&samples).logarithmic(logarithmic);
            let chart = title.into_iter().fold(chart, Chart::title);
            chart.save(&path).raise_about(Some(&path))
        })
    }

    /// The bytes of a PNG picture, by default of the whole pattern in at most 800x800 pixels.
    ///
    /// The options are `region` (x, y, width, height), `zoom` (pixels to a cell's side: 8, 1/16),
    /// `size` or `max_size` (width, height), `colours` (live and dead, each red, green and blue)
    /// and `grid_lines`.
    #[pyo3(signature = (**options))]
    fn to_png(&self, py: Python<'_>, options: Option<&Bound<'_, PyDict>>) -> PyResult<Vec<u8>> {
        self.png(py, pictures::picture(options)?)
    }

    /// Saves `to_png(**options)`.
    #[pyo3(signature = (path, **options))]
    fn save_png(
        &self,
        py: Python<'_>,
        path: PathBuf,
        options: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<()> {
        let (own, picture) = (self.0.clone(), pictures::picture(options)?);
        work::long(py, move |watch| {
            let raster = picture.draw(&own.with_control(&watch.control())).raise()?;
            raster
                .with_control(&watch.control())
                .save_png(&path)
                .raise_about(Some(&path))
        })?
    }

    /// The bytes of a GIF animation that loops.
    ///
    /// The options are those of `to_png`, `step` (generations to a frame, 1), `delay` (seconds to a
    /// frame, 0.1) and `follow` (whether the view moves with a spaceship).
    #[pyo3(signature = (frames, *, progress=None, **options))]
    fn to_gif(
        &self,
        py: Python<'_>,
        frames: Int,
        progress: Hook<'_>,
        options: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Vec<u8>> {
        let (own, animation) = (self.0.clone(), pictures::animation(frames, options)?);
        work::watched(py, progress, move |watch| {
            animation
                .to_gif(&own.with_control(&watch.control()))
                .raise()
        })
    }

    /// Saves `to_gif(frames, **options)`.
    #[pyo3(signature = (path, frames, *, progress=None, **options))]
    fn save_gif(
        &self,
        py: Python<'_>,
        path: PathBuf,
        frames: Int,
        progress: Hook<'_>,
        options: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<()> {
        let (own, animation) = (self.0.clone(), pictures::animation(frames, options)?);
        work::watched(py, progress, move |watch| {
            let saved = animation.save_gif(&own.with_control(&watch.control()), &path);
            saved.raise_about(Some(&path))
        })
    }

    /// The picture that Jupyter shows.
    fn _repr_png_(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        self.png(py, Picture::new().max_size(640, 480))
    }
}

impl Pattern {
    fn png(&self, py: Python<'_>, picture: Picture) -> PyResult<Vec<u8>> {
        let own = self.0.clone();
        work::long(py, move |watch| {
            let control = &watch.control();
            picture
                .draw(&own.with_control(control))?
                .with_control(control)
                .to_png()
        })?
        .raise()
    }
}
