//! `Simulation`.

use std::sync::{Arc, Mutex, PoisonError};

use hashlife::Control;
use pyo3::prelude::*;

use crate::cells::CellList;
use crate::error::Raise;
use crate::memory::Items;
use crate::pattern::Pattern;
use crate::values::{self, Int};
use crate::work::{self, Hook};

type Inner = hashlife::Simulation;
type Object<'py> = Bound<'py, PyAny>;

/// A pattern that changes as it is stepped, for work that looks at every generation.
///
/// `Pattern.simulation` makes one. A short step of a small pattern takes about a microsecond, and a
/// long one leaps as far as `Pattern.advance` does. `copy.copy` gives one that goes on by itself.
///
/// >>> run = Pattern.named("r-pentomino").simulation()
/// >>> while run.population < 300:
/// ...     run.step()
/// >>> run.generation
/// 816
#[pyclass(frozen, module = "hashlife")]
pub struct Simulation(Arc<Mutex<Inner>>);

impl Simulation {
    pub fn new(inner: Inner) -> Self {
        Self(Arc::new(Mutex::new(inner)))
    }

    /// One that another thread is stepping may keep a caller waiting for long.
    fn is_brief(&self, generations: u64) -> bool {
        self.0.try_lock().is_ok_and(|run| run.is_brief(generations))
    }

    fn ask<T: Send + 'static>(
        &self,
        py: Python<'_>,
        question: impl FnOnce(&Inner) -> T + Send + 'static,
    ) -> PyResult<T> {
        let run = self.0.clone();
        let answer = move |_: &_| question(&run.lock().unwrap_or_else(PoisonError::into_inner));
        work::sized(py, || self.is_brief(0), answer)
    }
}

#[pymethods]
impl Simulation {
    /// Moves on by `generations`. `progress` is as for `Pattern.advance`.
    ///
    /// After Ctrl-C or an error it is at a whole generation on the way, which `generation` tells.
    #[pyo3(signature = (generations=Int::Small(1), *, progress=None), text_signature = "($self, generations=1, *, progress=None)")]
    fn step(&self, py: Python<'_>, generations: Int, progress: Hook<'_>) -> PyResult<()> {
        let (run, generations) = (self.0.clone(), generations.big());
        let count = u64::try_from(&generations).unwrap_or(u64::MAX);
        work::to_the_end(
            py,
            progress,
            || self.is_brief(count),
            move |control: &Control| {
                let mut run = run.lock().unwrap_or_else(PoisonError::into_inner);
                run.set_control(control);
                run.step(generations)
            },
        )
    }

    /// The generation that it is at.
    #[getter]
    fn generation(&self, py: Python<'_>) -> PyResult<Int> {
        self.ask(py, Inner::generation).map(Int::from)
    }

    /// The number of live cells.
    #[getter]
    fn population(&self, py: Python<'_>) -> PyResult<Int> {
        self.ask(py, Inner::population).map(Int::from)
    }

    /// The smallest Rect around the live cells, or None if there are none.
    #[getter]
    fn bounding_box<'py>(&self, py: Python<'py>) -> PyResult<Option<Object<'py>>> {
        let bounds = self.ask(py, Inner::bounding_box)?;
        bounds
            .map(|rect| values::rect_to_python(py, &rect))
            .transpose()
    }

    /// The rule and its grid, in the canonical spelling.
    #[getter]
    fn rule(&self, py: Python<'_>) -> PyResult<String> {
        self.ask(py, |run| run.rule().to_string())
    }

    /// The state of the cell at (x, y), which is 0 if it is dead.
    fn state(&self, py: Python<'_>, x: Int, y: Int) -> PyResult<u8> {
        self.ask(py, |run| run.state(x.big(), y.big()))
    }

    /// Whether these cells are there, and all others within `margin` columns and rows are dead.
    ///
    /// `cells` is a Pattern, or more slowly an iterable of (x, y). The place and the states must be
    /// the same. Under History, Super and Investigator only the living cells count.
    #[pyo3(signature = (cells, margin=Int::Small(1)), text_signature = "($self, cells, margin=1)")]
    fn contains(&self, cells: &Object<'_>, margin: Int) -> PyResult<bool> {
        let (py, margin) = (cells.py(), margin.count("margin")?);
        let cells = match cells.cast::<Pattern>() {
            Ok(pattern) => pattern.get().0.clone(),
            Err(_) => CellList::read(cells)?.build(py, hashlife::Engine::new())?,
        };
        self.ask(py, move |run| run.contains(&cells, margin))?
            .raise()
    }

    /// The states of (x, y, width, height), or of the bounding box, as `Pattern.to_dense` gives them.
    ///
    /// `out` is an array of the shape (height, width) to fill and to return. One of uint8 is quickest.
    #[pyo3(signature = (window=None, *, out=None))]
    fn to_dense<'py>(
        &self,
        py: Python<'py>,
        window: Option<&Object<'_>>,
        out: Option<Object<'py>>,
    ) -> PyResult<Object<'py>> {
        let window = match window {
            Some(window) => values::rect(window)?,
            None => (self.ask(py, Inner::bounding_box)?)
                .unwrap_or_else(|| hashlife::Rect::new(0, 0, 0, 0)),
        };
        let shape = [window.height(), window.width()].map(|side| Int::from(side.clone()));
        let [height, width] = shape;
        let arrays = py.import(pyo3::intern!(py, "hashlife._arrays"))?;
        let states = arrays.call_method1("room_for", ((height, width), "uint8", &out))?;
        let mut items = Items::for_writing(&states, None)?;
        self.ask(py, move |run| run.to_dense_into(&window, items.get_mut()))?
            .raise()?;
        arrays.call_method1("deliver", (states, out))
    }

    /// The cells as they are now, with the rule, the generation and the notes.
    fn to_pattern(&self, py: Python<'_>) -> PyResult<Pattern> {
        self.ask(py, Inner::to_pattern)?.raise().map(Pattern)
    }

    fn __copy__(&self, py: Python<'_>) -> PyResult<Self> {
        self.ask(py, Inner::clone).map(Self::new)
    }

    fn __deepcopy__(&self, memo: &Object<'_>) -> PyResult<Self> {
        self.__copy__(memo.py())
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        self.ask(py, |run| {
            format!(
                "<Simulation of {} at generation {}>",
                run.rule(),
                run.generation()
            )
        })
    }
}
