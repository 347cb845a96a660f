//! `Node`, and what else opens the tree.

use std::hash::{DefaultHasher, Hash, Hasher};

use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::engine::Engine;
use crate::error::Raise;
use crate::pattern::Pattern;
use crate::values::{self, Int, invalid};
use crate::work::{self, Hook};

type Inner = hashlife::Node;
type Object<'py> = Bound<'py, PyAny>;

/// Any work on a node up to this level is brief.
const BRIEF_LEVEL: u32 = 8;

/// A square of cells in the engine's quadtree. `Pattern.root()` gives the one that holds a pattern.
///
/// A node of level n has a side of 2**n cells. One of level 0 is a cell, and any other has four
/// children of the level below. A node has no position and never changes. Two nodes are equal when
/// they have the same level, cells and rule, so nodes can be keys and members of sets.
///
/// >>> root = Pattern.named("gosper-gun").advance(10**6).root()
/// >>> Node.join(root.children()) == root
/// True
#[pyclass(frozen, module = "hashlife")]
pub struct Node(Inner);

impl Node {
    /// Runs work that looks at no more than a few squares.
    fn glance<T: Send + 'static>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&Inner) -> T + Send + 'static,
    ) -> PyResult<T> {
        work::ask(py, &self.0, |_| true, work)
    }

    /// Runs work that may walk the whole square.
    fn ask<T: Send + 'static>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&Inner) -> T + Send + 'static,
    ) -> PyResult<T> {
        work::ask(py, &self.0, |own| own.level() <= BRIEF_LEVEL, work)
    }
}

#[pymethods]
impl Node {
    /// The side of the square is 2 to this power.
    #[getter]
    fn level(&self) -> u32 {
        self.0.level()
    }

    /// The number of cells that are not in state 0.
    #[getter]
    fn population(&self, py: Python<'_>) -> PyResult<Int> {
        self.ask(py, Inner::population).map(Int::from)
    }

    /// Whether every cell is in state 0.
    #[getter]
    fn is_empty(&self, py: Python<'_>) -> PyResult<bool> {
        self.glance(py, Inner::is_empty)
    }

    /// The state of a single cell, or None for any larger node.
    #[getter]
    fn state(&self) -> Option<u8> {
        self.0.state()
    }

    /// The rule of the pattern that the node comes from.
    #[getter]
    fn rule(&self) -> String {
        self.0.rule().to_string()
    }

    /// The engine that holds the square.
    #[getter]
    fn engine(&self) -> Engine {
        Engine::wrap(self.0.engine().clone())
    }

    /// The north-west, north-east, south-west and south-east quarters, or None for a single cell.
    fn children<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyTuple>>> {
        let quarters = self.glance(py, Inner::children)?;
        (quarters.map(|quarters| PyTuple::new(py, quarters.map(Self)))).transpose()
    }

    /// The node with these four quarters, in the order of `children`.
    ///
    /// Raises InvalidInputError if they differ in level or rule.
    #[staticmethod]
    fn join(quarters: &Object<'_>) -> PyResult<Self> {
        let node = |item: PyResult<Object<'_>>| Ok(item?.cast::<Self>()?.get().0.clone());
        let nodes: Vec<_> = quarters
            .try_iter()?
            .take(5)
            .map(node)
            .collect::<PyResult<_>>()?;
        let nodes = nodes
            .try_into()
            .map_err(|_| invalid("a node has four quarters"))?;
        let joined = work::sized(quarters.py(), || true, |_| Inner::join(nodes))?;
        joined.raise().map(Self)
    }

    /// A single cell in this state, with this node's rule and engine.
    fn cell(&self, state: Int) -> PyResult<Self> {
        self.0.cell(values::state(state)?).raise().map(Self)
    }

    /// The middle half of the square, as it is now.
    fn centre(&self, py: Python<'_>) -> PyResult<Self> {
        self.glance(py, Inner::centre)?.raise().map(Self)
    }

    /// The square of twice the side that has this one as its centre, and nothing else.
    fn padded(&self, py: Python<'_>) -> PyResult<Self> {
        self.glance(py, Inner::padded)?.raise().map(Self)
    }

    /// RESULT: the middle half of the square, as far ahead as the square determines it.
    ///
    /// In Life that is 2**(level - 2) generations. A rule of range r divides this by r, rounded up
    /// to a power of two. Raises InvalidInputError if the square is too small for one generation.
    ///
    /// >>> square = Pattern.named("glider").root().padded().padded()
    /// >>> square.result().to_pattern() == Pattern.named("glider").advance(2 ** (square.level - 2))
    /// True
    #[pyo3(signature = (*, progress=None))]
    fn result(&self, py: Python<'_>, progress: Hook<'_>) -> PyResult<Self> {
        if progress.is_none() && self.0.level() <= BRIEF_LEVEL {
            return self.glance(py, Inner::result)?.raise().map(Self);
        }
        let own = self.0.clone();
        let result = move |watch: &work::Watch| own.with_control(&watch.control()).result().raise();
        work::watched(py, progress, result).map(Self)
    }

    /// The cells as a pattern, placed as a root of this level is.
    fn to_pattern(&self, py: Python<'_>) -> PyResult<Pattern> {
        self.glance(py, Inner::to_pattern)?.raise().map(Pattern)
    }

    /// Works out a value for this square, as `Pattern.fold` does for a root.
    fn fold<'py>(&self, cell: &Object<'py>, join: &Object<'py>) -> PyResult<Object<'py>> {
        let py = cell.py();
        self.0.try_fold(
            |state| cell.call1((state,)),
            |quarters| {
                py.check_signals()
                    .and_then(|()| join.call1((PyTuple::new(py, quarters)?,)))
            },
        )
    }

    fn __eq__(&self, py: Python<'_>, other: &Self) -> PyResult<bool> {
        let other = other.0.clone();
        self.glance(py, move |own| *own == other)
    }

    fn __hash__(&self, py: Python<'_>) -> PyResult<u64> {
        self.glance(py, |own| {
            let mut hasher = DefaultHasher::new();
            own.hash(&mut hasher);
            hasher.finish()
        })
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        self.ask(py, |own| {
            format!(
                "<Node level {}, population {}>",
                own.level(),
                own.population()
            )
        })
    }
}

#[pymethods]
impl Pattern {
    /// The smallest square around the origin that holds the pattern, and is at least 4x4, as a Node.
    ///
    /// Its south-east quarter starts at (0, 1), as that of a macrocell file does.
    fn root(&self, py: Python<'_>) -> PyResult<Node> {
        work::ask(py, &self.0, |_| true, |own| Node(own.root()))
    }

    /// Works out a value for the root from the values of its parts.
    ///
    /// `cell(state)` gives the value of a single cell. `join(quarters)` gives that of a square from
    /// a tuple of the values of its north-west, north-east, south-west and south-east quarters. Each
    /// is called once for each distinct square, so the cost follows the size of the tree.
    ///
    /// >>> Pattern.named("gosper-gun").advance(10**9).fold(int, sum)
    /// 166666713
    fn fold<'py>(&self, cell: &Object<'py>, join: &Object<'py>) -> PyResult<Object<'py>> {
        self.root(cell.py())?.fold(cell, join)
    }
}

/// For `Rule.from_fn`.
#[pyfunction]
pub fn rule_from_fn(function: &Object<'_>) -> PyResult<String> {
    let mut failure = None;
    let rule = hashlife::Rule::from_fn(|cells| {
        let rows = cells.map(<(bool, bool, bool)>::from);
        let ask = || values::is_alive(&function.call1((<(_, _, _)>::from(rows),))?);
        failure.is_none() && ask().map_err(|error| failure = Some(error)) == Ok(true)
    });
    failure.map_or_else(|| Ok(rule.to_string()), Err)
}
