//! `Pattern`: each method's signature and docstring. Longer bodies are in the other modules.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;

use hashlife::{Chart, Notes, Picture, Rule};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes, PyDict, PySet, PyString, PyTuple, PyType};

use crate::cells::{self, CellList};
use crate::engine::Engine;
use crate::error::{InvalidInputError, LimitError, Raise};
use crate::iterators::{Cells, Components};
use crate::values::{self, Int};
use crate::work::{self, Hook};
use crate::{analysis, files, pictures};

type Inner = hashlife::Pattern;
type Object<'py> = Bound<'py, PyAny>;

/// Live cells, with the rule that they follow and the generation that they are at.
///
/// `source` is text or bytes in any format that `load` reads, or an iterable of (x, y), or an
/// array of shape (n, 2); without one the pattern is empty. `rule` replaces the text's rule, or
/// Life. x grows right and y grows down.
///
/// A pattern never changes: each operation gives a new one. It acts as a frozen set of (x, y), and
/// the result of `|`, `&`, `^` or `-` has the rule, generation, notes and engine of the left side.
/// Two patterns are equal when they have the same cells and the same rule. Any call that leaves
/// cells outside the rule's bounded grid drops them, with a FormatWarning.
///
/// >>> glider = Pattern("bo$2bo$3o!")
/// >>> glider.advance(4 * 10**30) == glider.translate(10**30, 10**30)
/// True
#[pyclass(frozen, module = "hashlife")]
pub struct Pattern(pub Inner);

pub fn advance(py: Python<'_>, start: &Inner, count: Int, progress: Hook<'_>) -> PyResult<Inner> {
    let (own, count) = (start.clone(), count.big());
    let step = move |control: &mut hashlife::Control<'_>| own.advance_with(&count, control);
    work::step(py, progress, || start.is_small(), step)
}

impl Pattern {
    /// Runs work whose cost follows the size of this pattern's tree.
    fn ask<T: Send + 'static>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&Inner) -> T + Send + 'static,
    ) -> PyResult<T> {
        let own = self.0.clone();
        work::sized(py, || self.0.is_small(), move |_| work(&own))
    }

    /// Runs work whose cost follows the sizes of both patterns' trees.
    fn ask_both<T: Send + 'static>(
        &self,
        py: Python<'_>,
        other: &Self,
        work: fn(&Inner, &Inner) -> T,
    ) -> PyResult<T> {
        let (left, right) = (self.0.clone(), other.0.clone());
        let are_small = || self.0.is_small() && other.0.is_small();
        work::sized(py, are_small, move |_| work(&left, &right))
    }

    /// Runs work that follows at most one path down the tree.
    fn glance<T: Send + 'static>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&Inner) -> T + Send + 'static,
    ) -> PyResult<T> {
        let own = self.0.clone();
        work::sized(py, || true, move |_| work(&own))
    }

    fn derive(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&Inner) -> hashlife::Result<Inner> + Send + 'static,
    ) -> PyResult<Self> {
        self.ask(py, work)?.raise().map(Self)
    }

    fn under(self, py: Python<'_>, rule: Option<Rule>) -> PyResult<Self> {
        match rule {
            Some(rule) => {
                files::warn(py, self.ask(py, |own| own.clip_to(rule))?.raise()?).map(Self)
            }
            None => Ok(self),
        }
    }

    /// Runs work that may put cells outside the grid, and warns of those that are dropped.
    fn clipping(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&Self) -> PyResult<Self>,
    ) -> PyResult<Self> {
        let rule = self.0.rule();
        if rule.grid().is_none() {
            return work(self);
        }
        // Nothing is stepped, so any rule without a grid will do.
        let unbounded = Self(self.0.with_rule(Rule::LIFE).raise()?);
        work(&unbounded)?.under(py, Some(rule.clone()))
    }
}

#[pymethods]
impl Pattern {
    #[new]
    #[pyo3(signature = (source=None, *, rule=None, engine=None))]
    pub fn new(
        py: Python<'_>,
        source: Option<&Object<'_>>,
        rule: Option<&str>,
        engine: Option<&Engine>,
    ) -> PyResult<Self> {
        let (rule, home) = (values::rule(rule)?, Engine::or_new(engine));
        let Some(source) = source else {
            return Self(CellList::default().build(py, home)?).under(py, rule);
        };
        if let Ok(text) = source.cast::<PyString>() {
            files::parse(py, text.to_str()?.into(), rule, home).map(Self)
        } else if source.is_instance_of::<PyBytes>() || source.is_instance_of::<PyByteArray>() {
            files::parse(py, source.extract()?, rule, home).map(Self)
        } else if let Ok(other) = source.cast::<Self>() {
            let home = engine.map_or_else(|| other.get().0.engine().clone(), |_| home);
            let moved = other.get().derive(py, move |own| own.with_engine(&home))?;
            moved.under(py, rule)
        } else if source.hasattr(pyo3::intern!(py, "__fspath__"))? {
            Err(PyTypeError::new_err("use Pattern.load to read a file"))
        } else {
            Self(CellList::read(source)?.build(py, home)?).under(py, rule)
        }
    }

    /// Reads a file, gzipped or not. The content tells the format: RLE, macrocell, a picture,
    /// Life 1.05 or 1.06, MCell, an apgcode, a grid of 0 and 1, or a list of coordinates.
    ///
    /// Raises OSError if it cannot be read, and InvalidInputError, with the line, if it is broken.
    #[staticmethod]
    #[pyo3(signature = (path, *, rule=None, engine=None))]
    pub fn load(
        py: Python<'_>,
        path: PathBuf,
        rule: Option<&str>,
        engine: Option<&Engine>,
    ) -> PyResult<Self> {
        files::load(py, path, values::rule(rule)?, Engine::or_new(engine)).map(Self)
    }

    /// The cells of a two-dimensional array that are not 0, with `array[0, 0]` at (x, y).
    ///
    /// With neither given, that is (0, 0), but on a bounded grid the array is centred, as RLE of
    /// its size is. The first index is the row, and NaN is refused. Needs NumPy.
    #[staticmethod]
    #[pyo3(signature = (array, x=None, y=None, *, rule=None, engine=None))]
    fn from_dense(
        array: &Object<'_>,
        x: Option<Int>,
        y: Option<Int>,
        rule: Option<&str>,
        engine: Option<&Engine>,
    ) -> PyResult<Self> {
        let rule = values::rule(rule)?;
        let grid = rule.as_ref().and_then(Rule::grid);
        Self(cells::from_dense(
            array,
            [x, y],
            grid,
            Engine::or_new(engine),
        )?)
        .under(array.py(), rule)
    }

    /// Catagolue's asymmetric (C1) 16x16 soup for `seed`.
    ///
    /// Its corner is at (8, 8), as in lifelib, but on a bounded grid it is centred.
    #[staticmethod]
    #[pyo3(signature = (seed, *, rule=None, engine=None))]
    fn soup(
        py: Python<'_>,
        seed: String,
        rule: Option<&str>,
        engine: Option<&Engine>,
    ) -> PyResult<Self> {
        let (rule, engine) = (values::rule(rule)?, Engine::or_new(engine));
        files::soup(py, seed, rule, engine).map(Self)
    }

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

    /// The number of live cells. Under a B0 rule, of cells that differ from the background.
    #[getter]
    fn population(&self, py: Python<'_>) -> PyResult<Int> {
        self.ask(py, Inner::population).map(Int::from)
    }

    /// The generation that the pattern is at.
    #[getter]
    fn generation(&self) -> Int {
        self.0.generation().into()
    }

    /// The rule and its grid, in the canonical spelling.
    #[getter]
    fn rule(&self) -> String {
        self.0.rule().to_string()
    }

    /// The smallest Rect around the live cells, or None if there are none.
    #[getter]
    fn bounding_box<'py>(&self, py: Python<'py>) -> PyResult<Option<Object<'py>>> {
        let rect = self.ask(py, Inner::bounding_box)?;
        rect.map(|rect| values::rect_to_python(py, &rect))
            .transpose()
    }

    /// The pattern's name, author and comments.
    #[getter]
    fn notes<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        let notes = self.0.notes();
        let comments = PyTuple::new(py, &notes.comments)?;
        values::result_type(py, "Notes")?.call1((&notes.name, &notes.author, comments))
    }

    /// The engine that holds the pattern.
    #[getter]
    fn engine(&self) -> Engine {
        Engine::wrap(self.0.engine().clone())
    }

    /// The same cells under another rule, less any that are outside the rule's grid.
    fn with_rule(&self, py: Python<'_>, rule: &str) -> PyResult<Self> {
        Self(self.0.clone()).under(py, values::rule(Some(rule))?)
    }

    /// The same cells, counted as another generation.
    fn with_generation(&self, generation: Int) -> PyResult<Self> {
        self.0.with_generation(generation.big()).raise().map(Self)
    }

    /// The same pattern with other Notes.
    fn with_notes(&self, notes: &Object<'_>) -> PyResult<Self> {
        let mut new = Notes::default();
        new.name = notes.getattr("name")?.extract()?;
        new.author = notes.getattr("author")?.extract()?;
        new.comments = notes.getattr("comments")?.extract()?;
        Ok(Self(self.0.with_notes(new)))
    }

    /// The same pattern, held by `engine`.
    fn with_engine(&self, py: Python<'_>, engine: &Engine) -> PyResult<Self> {
        let engine = Engine::or_new(Some(engine));
        self.derive(py, move |own| own.with_engine(&engine))
    }

    /// The pattern with one cell made alive or dead. For many cells, `|` and `-` are quicker.
    fn with_cell(&self, py: Python<'_>, x: Int, y: Int, alive: &Object<'_>) -> PyResult<Self> {
        let alive = values::is_alive(alive)?;
        let edit = move |own: &Inner| own.with_cell(x.big(), y.big(), alive);
        self.clipping(py, |this| this.glance(py, edit)?.raise().map(Self))
    }

    /// The pattern with all the cells of (x, y, width, height) made alive or dead.
    fn with_rect(&self, rect: &Object<'_>, alive: &Object<'_>) -> PyResult<Self> {
        let (py, rect, alive) = (rect.py(), values::rect(rect)?, values::is_alive(alive)?);
        self.clipping(py, |this| {
            this.derive(py, move |own| own.with_rect(&rect, alive))
        })
    }

    /// The pattern moved `dx` to the right and `dy` down.
    fn translate(&self, py: Python<'_>, dx: Int, dy: Int) -> PyResult<Self> {
        self.clipping(py, |this| {
            this.derive(py, |own| own.translate(dx.big(), dy.big()))
        })
    }

    /// The pattern rotated (clockwise) or reflected about cell (0, 0), by one of SYMMETRIES.
    fn transform(&self, py: Python<'_>, symmetry: &str) -> PyResult<Self> {
        let symmetry = symmetry.parse().raise()?;
        self.clipping(py, |this| {
            this.derive(py, move |own| own.transform(symmetry))
        })
    }

    /// The cells inside (x, y, width, height).
    fn crop(&self, rect: &Object<'_>) -> PyResult<Self> {
        let (py, rect) = (rect.py(), values::rect(rect)?);
        self.derive(py, move |own| own.crop(&rect))
    }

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

    /// Iterates over the live cells inside (x, y, width, height).
    fn cells_in(&self, rect: &Object<'_>) -> PyResult<Cells> {
        let (py, rect) = (rect.py(), values::rect(rect)?);
        (self.glance(py, move |own| own.cells_in(&rect))).map(Cells::new)
    }

    /// The live cells as a set of (x, y). Raises LimitError if there are over 100 million.
    fn to_set<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PySet>> {
        cells::to_set(py, &self.0)
    }

    /// The live cells as a NumPy array of int64, with a row (x, y) for each.
    ///
    /// Raises LimitError if there are over 100 million, or one does not fit.
    fn to_coordinates<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        cells::to_coordinates(py, &self.0)
    }

    /// The cells of (x, y, width, height), or of the bounding box, as a NumPy array of uint8.
    ///
    /// The shape is (height, width). Raises OutOfMemoryError if it exceeds the engine's limit.
    #[pyo3(signature = (window=None))]
    fn to_dense<'py>(&self, py: Python<'py>, window: Option<&Object<'_>>) -> PyResult<Object<'py>> {
        cells::to_dense(py, &self.0, window.map(values::rect).transpose()?)
    }

    /// The text of a file in `format`: "rle", "mc", "cells", "lif" or "csv".
    #[pyo3(signature = (format="rle"))]
    fn to_text(&self, py: Python<'_>, format: &str) -> PyResult<String> {
        let bytes = files::write(py, &self.0, format.parse().raise()?)?;
        Ok(String::from_utf8(bytes)?)
    }

    /// Saves in `format`, or the one that the extension names, gzipped if the path ends in ".gz".
    ///
    /// The file is replaced in one step, so a failed or interrupted call leaves the old one.
    #[pyo3(signature = (path, format=None))]
    fn save(&self, py: Python<'_>, path: PathBuf, format: Option<&str>) -> PyResult<()> {
        files::save(py, self.0.clone(), path, format)
    }

    /// The bytes of a PNG picture, by default of the whole pattern in at most 800x800 pixels.
    ///
    /// The options are `region` (x, y, width, height), `zoom` (pixels to a cell's side: 8, 1/16),
    /// `size` or `max_size` (width, height), `colours` (live and dead, each red, green and blue)
    /// and `grid_lines`.
    #[pyo3(signature = (**options))]
    fn to_png(&self, py: Python<'_>, options: Option<&Bound<'_, PyDict>>) -> PyResult<Vec<u8>> {
        let (own, picture) = (self.0.clone(), pictures::picture(options)?);
        work::long(py, move |_| picture.draw(&own)?.to_png())?.raise()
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
        let raster = work::long(py, move |_| picture.draw(&own))?.raise()?;
        work::long(py, move |_| raster.save_png(&path).raise_about(Some(&path)))?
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
            animation.to_gif_with(&own, &mut watch.control()).raise()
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
            let saved = animation.save_gif_with(&own, &path, &mut watch.control());
            saved.raise_about(Some(&path))
        })
    }

    /// The picture that Jupyter shows.
    fn _repr_png_(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        let (own, picture) = (self.0.clone(), Picture::new().max_size(640, 480));
        work::long(py, move |_| picture.draw(&own)?.to_png())?.raise()
    }

    /// Whether every live cell is alive in `other` too. So is `self <= other`.
    fn is_subset(&self, py: Python<'_>, other: &Self) -> PyResult<bool> {
        self.ask_both(py, other, Inner::is_subset)?.raise()
    }

    fn __le__(&self, py: Python<'_>, other: &Self) -> PyResult<bool> {
        self.is_subset(py, other)
    }

    fn __ge__(&self, py: Python<'_>, other: &Self) -> PyResult<bool> {
        other.is_subset(py, self)
    }

    fn __or__(&self, py: Python<'_>, other: &Self) -> PyResult<Self> {
        self.clipping(py, |this| {
            this.ask_both(py, other, |a, b| a | b)?.raise().map(Self)
        })
    }

    fn __and__(&self, py: Python<'_>, other: &Self) -> PyResult<Self> {
        self.ask_both(py, other, |a, b| a & b)?.raise().map(Self)
    }

    fn __xor__(&self, py: Python<'_>, other: &Self) -> PyResult<Self> {
        self.clipping(py, |this| {
            this.ask_both(py, other, |a, b| a ^ b)?.raise().map(Self)
        })
    }

    fn __sub__(&self, py: Python<'_>, other: &Self) -> PyResult<Self> {
        self.ask_both(py, other, |a, b| a - b)?.raise().map(Self)
    }

    fn __eq__(&self, py: Python<'_>, other: &Self) -> PyResult<bool> {
        self.ask_both(py, other, Inner::eq)
    }

    fn __hash__(&self, py: Python<'_>) -> PyResult<u64> {
        self.ask(py, |own| {
            let mut hasher = DefaultHasher::new();
            own.hash(&mut hasher);
            hasher.finish()
        })
    }

    /// As in a set, what is not a cell at all is simply absent.
    fn __contains__(&self, py: Python<'_>, cell: &Object<'_>) -> PyResult<bool> {
        match values::cell(cell) {
            Ok([x, y]) => self.glance(py, |own| own.contains(x.big(), y.big())),
            Err(error) if error.is_instance_of::<PyTypeError>(py) => Ok(false),
            Err(error) if error.is_instance_of::<InvalidInputError>(py) => Ok(false),
            Err(error) => Err(error),
        }
    }

    fn __iter__(&self, py: Python<'_>) -> PyResult<Cells> {
        self.glance(py, Inner::cells).map(Cells::new)
    }

    fn __bool__(&self, py: Python<'_>) -> PyResult<bool> {
        self.glance(py, |own| !own.is_empty())
    }

    fn __len__(&self, py: Python<'_>) -> PyResult<usize> {
        let count = isize::try_from(self.ask(py, Inner::population)?);
        let too_many = |_| LimitError::new_err("too many cells for len(); use population");
        count.map(isize::unsigned_abs).map_err(too_many)
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        self.ask(py, |own| {
            let (rule, generation, population) = (own.rule(), own.generation(), own.population());
            let bounds = own.bounding_box().map(|rect| format!(", {rect}"));
            let bounds = bounds.unwrap_or_default();
            format!("<Pattern {rule}, generation {generation}, population {population}{bounds}>")
        })
    }

    fn __copy__(this: Bound<'_, Self>) -> Bound<'_, Self> {
        this
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__<'py>(this: Bound<'py, Self>, _memo: &Object<'_>) -> Bound<'py, Self> {
        this
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Object<'py>, Bound<'py, PyTuple>)> {
        let restore = py.get_type::<Self>().getattr("_unpickle")?;
        Ok((restore, files::pickle(py, &self.0)?))
    }

    /// Pickles refer to this by name, so it stays for good.
    #[classmethod]
    #[pyo3(signature = (version, *state))]
    fn _unpickle(
        _class: &Bound<'_, PyType>,
        version: u32,
        state: &Bound<'_, PyTuple>,
    ) -> PyResult<Self> {
        files::unpickle(version, state).map(Self)
    }
}
