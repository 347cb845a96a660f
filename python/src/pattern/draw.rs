//! Charts, pictures and animations.

use std::path::PathBuf;

use hashlife::render::Raster;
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
    /// and `grid_lines`. With `heat`, it shows how often each cell is alive in so many generations.
    #[pyo3(signature = (*, heat=None, **options))]
    fn to_png(
        &self,
        py: Python<'_>,
        heat: Option<Int>,
        options: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Vec<u8>> {
        self.draw(py, pictures::picture(options)?, heat, |raster| {
            raster.to_png().raise()
        })
    }

    /// Saves `to_png(**options)`.
    #[pyo3(signature = (path, *, heat=None, **options))]
    fn save_png(
        &self,
        py: Python<'_>,
        path: PathBuf,
        heat: Option<Int>,
        options: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<()> {
        let save = move |raster: Raster| raster.save_png(&path).raise_about(Some(&path));
        self.draw(py, pictures::picture(options)?, heat, save)
    }

    /// The text of an SVG picture, with the options of `to_png`.
    #[pyo3(signature = (*, heat=None, **options))]
    fn to_svg(
        &self,
        py: Python<'_>,
        heat: Option<Int>,
        options: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<String> {
        self.draw(py, pictures::picture(options)?, heat, |raster| {
            raster.to_svg().raise()
        })
    }

    /// Saves `to_svg(**options)`.
    #[pyo3(signature = (path, *, heat=None, **options))]
    fn save_svg(
        &self,
        py: Python<'_>,
        path: PathBuf,
        heat: Option<Int>,
        options: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<()> {
        let save = move |raster: Raster| raster.save_svg(&path).raise_about(Some(&path));
        self.draw(py, pictures::picture(options)?, heat, save)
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

    /// Saves each frame as a PNG or an SVG file, and gives their paths.
    ///
    /// The frame's number takes the place of a `%d` or a `%03d` in the name. Without one, `gun.png`
    /// gives `gun-0000.png` and so on. The options are those of `to_gif`.
    #[pyo3(signature = (path, frames, *, progress=None, **options))]
    fn save_frames(
        &self,
        py: Python<'_>,
        path: PathBuf,
        frames: Int,
        progress: Hook<'_>,
        options: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Vec<PathBuf>> {
        let (own, animation) = (self.0.clone(), pictures::animation(frames, options)?);
        work::watched(py, progress, move |watch| {
            let saved = animation.save_frames(&own.with_control(&watch.control()), &path);
            saved.raise_about(Some(&path))
        })
    }

    /// The picture that Jupyter shows.
    fn _repr_png_(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        self.draw(py, Picture::new().max_size(640, 480), None, |raster| {
            raster.to_png().raise()
        })
    }
}

impl Pattern {
    fn draw<T: Send + 'static>(
        &self,
        py: Python<'_>,
        picture: Picture,
        heat: Option<Int>,
        encode: impl FnOnce(Raster) -> PyResult<T> + Send + 'static,
    ) -> PyResult<T> {
        let own = self.0.clone();
        work::long(py, move |watch| {
            let control = &watch.control();
            let own = own.with_control(control);
            let raster = match heat {
                Some(generations) => {
                    (own.heat(generations.big())).and_then(|it| picture.draw_heat(&it))
                }
                None => picture.draw(&own),
            };
            encode(raster.raise()?.with_control(control))
        })?
    }
}
