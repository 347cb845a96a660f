//! Searching soups, here or on a cluster.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

use hashlife::search::SoupCensus;
use hashlife::{Control, ErrorKind, SoupSearch};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::analysis;
use crate::error::Raise;
use crate::reading::{Folders, Reading};
use crate::records;
use crate::termination::{self, Delay};
use crate::values::{self, Int, invalid, seconds, support};
use crate::work::{self, Hook, Job};

/// Takes the census of `count` soups, on all cores.
///
/// Each is `Pattern.soup(seed + str(number), symmetry=symmetry)`, with numbers from `first`.
/// `budget` is that of each soup, as in `Pattern.census`. A soup that is seen to have more than
/// `max_population` cells, by default 50,000, is given up and listed, and so is one that does not
/// fit in `memory_limit`, which is for all the threads together. The result does not depend on the
/// number of threads.
///
/// `checkpoint` and `checkpoint_every` work as in `Pattern.advance`. With a Dask `client`, the soups
/// run on its workers, and `threads` (by default 1) and `memory_limit` are those of each task.
///
/// The exception that ends a search, such as KeyboardInterrupt or the OSError of a checkpoint that
/// cannot be written, has the attribute `partial`: the census of the soups from `first` up to
/// `first + partial.soups`, where to go on.
///
/// >>> soups("k_", 1).objects
/// {'xs4_33': 2, 'xp2_7': 1, 'xs5_253': 1, 'xs6_696': 1}
#[pyfunction]
#[pyo3(
    signature = (seed, count, *, first=Int::Small(0), symmetry="C1", rule=None, rules=None,
        budget=None, max_population=None, memory_limit=None, threads=None, layers="auto",
        direct="auto", lattice="auto", checkpoint=None, checkpoint_every=None, client=None,
        progress=None),
    text_signature = "(seed, count, *, first=0, symmetry='C1', rule=None, rules=None, \
        budget=None, max_population=None, memory_limit=None, threads=None, layers='auto', \
        direct='auto', lattice='auto', checkpoint=None, checkpoint_every=None, client=None, \
        progress=None)"
)]
#[expect(clippy::too_many_arguments, reason = "Python's keyword arguments")]
pub fn soups<'py>(
    py: Python<'py>,
    seed: &str,
    count: Int,
    first: Int,
    symmetry: &str,
    rule: Option<&str>,
    rules: Option<Folders>,
    budget: Option<Int>,
    max_population: Option<Int>,
    memory_limit: Option<Int>,
    threads: Option<Int>,
    layers: &str,
    direct: &str,
    lattice: &str,
    checkpoint: Option<PathBuf>,
    checkpoint_every: Option<f64>,
    client: Option<Bound<'py, PyAny>>,
    progress: Hook<'py>,
) -> PyResult<Bound<'py, PyAny>> {
    let numbers = SoupSearch::range(first.count("first")?, count.count("count")?).raise()?;
    let mut search = SoupSearch::new(seed)
        .symmetry(symmetry.parse().raise()?)
        .rule(
            Reading::new(rule, rules.clone())
                .rule(py)?
                .unwrap_or_default(),
        )
        .budget(analysis::budget(budget.clone())?)
        .layers(layers.parse().raise()?)
        .direct(direct.parse().raise()?)
        .lattice(lattice.parse().raise()?);
    if let Some(cells) = max_population.clone() {
        search = search.max_population(cells.count("max_population")?);
    }
    if let Some(bytes) = memory_limit.clone() {
        search = search.memory_limit(values::memory_limit(bytes)?);
    }
    if let Some(threads) = threads.clone() {
        search = search.threads(threads.count("threads")?);
    }
    search = match (&checkpoint, checkpoint_every) {
        (None, None) => search,
        (None, Some(_)) => return Err(invalid("checkpoint_every needs a checkpoint")),
        (Some(path), None) => search.checkpoint(path),
        (Some(path), Some(every)) => search
            .checkpoint(path)
            .checkpoint_every(seconds(every, "checkpoint_every")?),
    };
    let (first, report) = (numbers.start, work::reporter(py, progress)?);
    let (found, outcome) = match client {
        None => run_here(py, search, numbers, checkpoint, &report)?,
        Some(client) => {
            let options = PyDict::new(py);
            options.set_item("symmetry", symmetry)?;
            options.set_item("rule", rule)?;
            options.set_item("rules", rules.map(|folders| folders.0))?;
            options.set_item("budget", budget)?;
            options.set_item("max_population", max_population)?;
            options.set_item("memory_limit", memory_limit)?;
            options.set_item("threads", threads.unwrap_or(Int::Small(1)))?;
            options.set_item("layers", layers)?;
            options.set_item("direct", direct)?;
            options.set_item("lattice", lattice)?;
            let spread = py.import("hashlife._cluster")?.getattr("spread")?;
            let parts = |next: u64, end: u64| spread.call1((client, seed, next, end, options));
            run_on_cluster(&search, numbers, checkpoint.as_deref(), parts, &report)?
        }
    };
    let next = first + found.soups;
    let found = records::to_python(py, &found)?;
    match outcome.and_then(|()| work::report_done(&report)) {
        Ok(()) => Ok(found),
        Err(interruption) => {
            support(py, "keep_partial")?.call1((interruption.value(py), found, next))?;
            Err(interruption)
        }
    }
}

/// The census so far, and the exception that cut it short, if one did.
type Ending = (SoupCensus, PyResult<()>);

fn run_here(
    py: Python<'_>,
    search: SoupSearch,
    numbers: Range<u64>,
    checkpoint: Option<PathBuf>,
    report: &Hook<'_>,
) -> PyResult<Ending> {
    let job = Job::start(move |watch| -> PyResult<Ending> {
        let run = |control: &Control| search.clone().with_control(control).run(numbers.clone());
        let outcome = match checkpoint {
            None => run(&watch.control()),
            Some(_) => termination::saving_on_signals(watch, run),
        };
        let error = match outcome {
            Ok(found) => return Ok((found, Ok(()))),
            Err(error) => error,
        };
        match (error.partial().cloned(), error.kind()) {
            (Some(found), ErrorKind::Cancelled) => Ok((found, Ok(()))),
            (Some(found), _) => Ok((found, Err(error).raise_about(checkpoint.as_deref()))),
            (None, _) => Err(error).raise_about(checkpoint.as_deref()),
        }
    })?;
    match job.wait(py, report) {
        Ok(ending) => ending,
        Err(interruption) => match job.wind_up(py) {
            Some(Ok((found, saved))) => Ok((found, and_saved(py, Err(interruption), saved))),
            _ => Err(interruption),
        },
    }
}

/// A last save that failed must not pass unseen behind the interruption that called for it.
fn and_saved(py: Python<'_>, outcome: PyResult<()>, saved: PyResult<()>) -> PyResult<()> {
    match saved {
        Ok(()) => outcome,
        Err(failure) => {
            failure.set_cause(py, outcome.err());
            Err(failure)
        }
    }
}

/// `parts` gives a generator of the censuses of a range in order, with None while it waits.
fn run_on_cluster<'py>(
    search: &SoupSearch,
    numbers: Range<u64>,
    checkpoint: Option<&Path>,
    parts: impl FnOnce(u64, u64) -> PyResult<Bound<'py, PyAny>>,
    report: &Hook<'_>,
) -> PyResult<Ending> {
    let mut tally = search.tally(numbers.clone()).raise_about(checkpoint)?;
    let parts = parts(numbers.start + tally.found().soups, numbers.end)?;
    let (py, count) = (parts.py(), (numbers.end - numbers.start).max(1));
    let mut delay = checkpoint.map(|_| py.detach(Delay::start));
    let outcome = parts.try_iter()?.try_for_each(|part| {
        if let Some(part) = part?.extract::<Option<Bound<'_, PyAny>>>()? {
            tally.add(from_python(&part)?);
        }
        let is_ending = delay.is_some() && termination::is_pending();
        if is_ending || tally.is_due() {
            tally.save().raise_about(checkpoint)?;
        }
        if is_ending {
            // The signal acts between the two.
            drop(delay.take());
            delay = Some(py.detach(Delay::start));
        }
        let fraction = tally.found().soups as f64 / count as f64;
        (report.iter()).try_for_each(|report| report.call1((fraction,)).map(drop))
    });
    let outcome = and_saved(py, outcome, tally.save().raise_about(checkpoint));
    let closed = parts.call_method0("close").map(drop);
    Ok((tally.into_found(), outcome.and(closed)))
}

/// For `SoupCensus.merge`.
#[pyfunction]
pub fn merge_soups<'py>(
    one: &Bound<'py, PyAny>,
    other: &Bound<'py, PyAny>,
) -> PyResult<Bound<'py, PyAny>> {
    let mut found = from_python(one)?;
    found.merge(from_python(other)?);
    records::to_python(one.py(), &found)
}

/// For `SoupCensus.save_gallery`.
#[pyfunction]
pub fn save_gallery(found: &Bound<'_, PyAny>, path: PathBuf) -> PyResult<()> {
    let (py, found) = (found.py(), from_python(found)?);
    work::long(py, move |_| {
        found.save_gallery(&path).raise_about(Some(&path))
    })?
}

fn from_python(census: &Bound<'_, PyAny>) -> PyResult<SoupCensus> {
    let mut found = SoupCensus::default();
    found.soups = census.getattr("soups")?.extract()?;
    found.objects = census.getattr("objects")?.extract()?;
    found.samples = census.getattr("samples")?.extract()?;
    for (number, name) in census
        .getattr("unsettled")?
        .extract::<BTreeMap<u64, String>>()?
    {
        found.unsettled.insert(number, name.parse().raise()?);
    }
    found.out_of_memory = census.getattr("out_of_memory")?.extract()?;
    found.exploded = census.getattr("exploded")?.extract()?;
    found.growing = census.getattr("growing")?.extract()?;
    found.longest_lived = census.getattr("longest_lived")?.extract()?;
    Ok(found)
}
