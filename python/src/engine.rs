//! `Engine`.

use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::PyType;

use crate::error::Raise;
use crate::pattern::Pattern;
use crate::reading::Folders;
use crate::records;
use crate::values::{self, Int};
use crate::work;

/// Holds patterns and all that has been worked out about them.
///
/// Patterns of one engine share work. A Pattern makes an engine of its own unless it is given one,
/// so you need this class only to share work or to set limits. `memory_limit` is in bytes, by
/// default half of what the system allows; `threads` is by default one for each core. `layers`
/// and `direct` are "auto", "on" or "off": whether to keep opposing streams of spaceships apart, and
/// whether to step cells in place without the memo. `lattice` is "auto", or the cells and generations
/// at which the memo meets a pattern, such as "30,15". These three change time and memory only. An
/// engine pickles as its arguments, without its contents.
///
/// >>> engine = Engine(memory_limit=64 << 20, threads=1)
/// >>> engine.pattern("3o!").advance(10**6).population
/// 3
#[pyclass(frozen, module = "hashlife")]
pub struct Engine {
    inner: hashlife::Engine,
    /// As they were given, so that a default is that of the machine that unpickles it.
    limits: Option<Limits>,
}

type Limits = (Option<usize>, Option<usize>);

type Arguments = (Option<usize>, Option<usize>, String, String, String);

impl Engine {
    pub fn wrap(inner: hashlife::Engine) -> Self {
        Self {
            inner,
            limits: None,
        }
    }

    pub fn or_new(engine: Option<&Self>) -> hashlife::Engine {
        engine.map_or_else(hashlife::Engine::new, |engine| engine.inner.clone())
    }

    fn ask<T: Send + 'static>(
        &self,
        py: Python<'_>,
        question: fn(&hashlife::Engine) -> T,
    ) -> PyResult<T> {
        work::ask(py, &self.inner, |_| true, question)
    }
}

#[pymethods]
impl Engine {
    #[new]
    #[pyo3(signature = (memory_limit=None, threads=None, layers="auto", direct="auto", lattice="auto"))]
    fn new(
        memory_limit: Option<Int>,
        threads: Option<Int>,
        layers: &str,
        direct: &str,
        lattice: &str,
    ) -> PyResult<Self> {
        let memory_limit = memory_limit.map(values::memory_limit).transpose()?;
        let threads = threads.map(|n| n.count("threads")).transpose()?;
        let mut builder = hashlife::Engine::builder()
            .threads(threads.unwrap_or(0))
            .layers(layers.parse().raise()?)
            .direct(direct.parse().raise()?)
            .lattice(lattice.parse().raise()?);
        if let Some(bytes) = memory_limit {
            builder = builder.memory_limit(bytes);
        }
        Ok(Self {
            inner: builder.build(),
            limits: Some((memory_limit, threads)),
        })
    }

    /// Like `Pattern(source)`, on this engine.
    #[pyo3(signature = (source=None, *, rule=None, rules=None))]
    fn pattern(
        &self,
        py: Python<'_>,
        source: Option<&Bound<'_, PyAny>>,
        rule: Option<&str>,
        rules: Option<Folders>,
    ) -> PyResult<Pattern> {
        Pattern::new(py, source, rule, rules, Some(self))
    }

    /// Like `Pattern.load(path)`, on this engine.
    #[pyo3(signature = (path, *, rule=None, rules=None))]
    fn load(
        &self,
        py: Python<'_>,
        path: PathBuf,
        rule: Option<&str>,
        rules: Option<Folders>,
    ) -> PyResult<Pattern> {
        Pattern::load(py, path, rule, rules, Some(self))
    }

    /// The most bytes that the engine takes.
    #[getter]
    fn memory_limit(&self, py: Python<'_>) -> PyResult<usize> {
        self.ask(py, hashlife::Engine::memory_limit)
    }

    /// The bytes that the engine's store has now.
    #[getter]
    fn memory_used(&self, py: Python<'_>) -> PyResult<usize> {
        self.ask(py, hashlife::Engine::memory_used)
    }

    /// The most threads that one step uses.
    #[getter]
    fn threads(&self) -> usize {
        self.inner.threads()
    }

    /// When steps keep opposing streams of spaceships apart: "auto", "on" or "off".
    #[getter]
    fn layers(&self) -> String {
        self.inner.layers().to_string()
    }

    /// When cells are stepped in place, without the memo: "auto", "on" or "off".
    #[getter]
    fn direct(&self) -> String {
        self.inner.direct().to_string()
    }

    /// The lattice that steps take: "auto", or cells and generations such as "30,15".
    #[getter]
    fn lattice(&self) -> String {
        self.inner.lattice().to_string()
    }

    /// What the engine holds now, and what it has done since it was made, as Counters.
    fn counters<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        records::to_python(py, &self.ask(py, hashlife::Engine::counters)?)
    }

    /// Forgets all that no pattern needs, and gives the memory back. No result changes.
    fn collect_garbage(&self, py: Python<'_>) -> PyResult<()> {
        let engine = self.inner.clone();
        work::long(py, move |_| engine.collect_garbage())?.raise()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyType>, Arguments)> {
        let (memory_limit, threads) = match self.limits {
            Some(limits) => limits,
            None => (Some(self.memory_limit(py)?), Some(self.threads())),
        };
        Ok((
            py.get_type::<Self>(),
            (
                memory_limit,
                threads,
                self.layers(),
                self.direct(),
                self.lattice(),
            ),
        ))
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let (bytes, threads) = (self.memory_limit(py)?, self.threads());
        let settings = [
            ("layers", self.layers()),
            ("direct", self.direct()),
            ("lattice", self.lattice()),
        ]
        .into_iter();
        let chosen = settings.filter(|(_, when)| when != "auto");
        let chosen = String::from_iter(chosen.map(|(name, when)| format!(", {name}='{when}'")));
        Ok(format!(
            "Engine(memory_limit={bytes}, threads={threads}{chosen})"
        ))
    }
}
