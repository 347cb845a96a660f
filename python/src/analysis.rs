//! Identifying, counting objects, searching soups and measuring growth.

use std::collections::BTreeMap;

use hashlife::{BigInt, Budget, Control, Pattern, Sample, SoupCensus, SoupSearch};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyFrozenSet};

use crate::error::{Raise, reserve};
use crate::reading::{Folders, Reading};
use crate::values::{self, Int, rect_to_python, result_type, support};
use crate::work::{self, Hook, Job, Watch};

fn budget(generations: Option<Int>) -> PyResult<Budget> {
    let count = generations.map(|n| n.count("budget")).transpose()?;
    Ok(count.map(Budget::generations).unwrap_or_default())
}

pub fn identify<'py>(
    py: Python<'py>,
    pattern: Pattern,
    generations: Option<Int>,
    progress: Hook<'py>,
) -> PyResult<Bound<'py, PyAny>> {
    let budget = budget(generations)?;
    let found = work::watched(py, progress, move |watch| {
        pattern.identify_with(budget, &mut watch.control()).raise()
    })?;
    result_type(py, "Identity")?.call1((
        found.kind.to_string(),
        found.period,
        found.displacement,
        found.onset,
        found.apgcode,
        found.searched,
    ))
}

pub fn census<'py>(
    py: Python<'py>,
    pattern: Pattern,
    generations: Option<Int>,
    progress: Hook<'py>,
) -> PyResult<Bound<'py, PyAny>> {
    let budget = budget(generations)?;
    let found = work::watched(py, progress, move |watch| {
        pattern.census_with(budget, &mut watch.control()).raise()
    })?;
    let objects = found.commonest_first().into_py_dict(py)?;
    result_type(py, "Census")?.call1((
        found.fate.to_string(),
        found.settled_at,
        objects,
        found.generation,
        found.population,
    ))
}

/// Takes the census of `count` soups, on all cores.
///
/// Each is `Pattern.soup(seed + str(number))`, with numbers from `first`. `budget` is that of each
/// soup, as in `Pattern.census`, and `memory_limit` is for all the threads together. The result
/// does not depend on the number of threads. A soup that does not fit in memory is listed.
///
/// The exception that interrupts a search, such as KeyboardInterrupt, has the attribute `partial`:
/// the census of the soups from `first` up to `first + partial.soups`, where to go on.
///
/// >>> soups("k_", 1).objects
/// {'xs4_33': 2, 'xp2_7': 1, 'xs5_253': 1, 'xs6_696': 1}
#[pyfunction]
#[pyo3(
    signature = (seed, count, *, first=Int::Small(0), rule=None, rules=None, budget=None,
        memory_limit=None, threads=None, layers="auto", progress=None),
    text_signature = "(seed, count, *, first=0, rule=None, rules=None, budget=None, \
        memory_limit=None, threads=None, layers='auto', progress=None)"
)]
#[expect(clippy::too_many_arguments, reason = "Python's keyword arguments")]
pub fn soups<'py>(
    py: Python<'py>,
    seed: String,
    count: Int,
    first: Int,
    rule: Option<&str>,
    rules: Option<Folders>,
    budget: Option<Int>,
    memory_limit: Option<Int>,
    threads: Option<Int>,
    layers: &str,
    progress: Hook<'py>,
) -> PyResult<Bound<'py, PyAny>> {
    let first: u64 = first.count("first")?;
    let numbers = SoupSearch::range(first, count.count("count")?).raise()?;
    let mut search = SoupSearch::new(seed)
        .rule(Reading::new(rule, rules).rule(py)?.unwrap_or_default())
        .budget(self::budget(budget)?)
        .layers(layers.parse().raise()?);
    if let Some(bytes) = memory_limit {
        search = search.memory_limit(values::memory_limit(bytes)?);
    }
    if let Some(threads) = threads {
        search = search.threads(threads.count("threads")?);
    }
    let report = work::reporter(py, progress)?;
    let job = Job::start(move |watch| search.run_partial(numbers, &mut watch.control()))?;
    let (interruption, found) = match job.wait(py, &report) {
        Ok(found) => match (found.raise()?, work::report_done(&report)) {
            (found, Ok(())) => return soup_census(py, found),
            (found, Err(interruption)) => (interruption, Some(found)),
        },
        Err(interruption) => (interruption, job.wind_up(py).and_then(Result::ok)),
    };
    if let Some(found) = found {
        let next = first + found.soups;
        support(py, "keep_partial")?.call1((
            interruption.value(py),
            soup_census(py, found)?,
            next,
        ))?;
    }
    Err(interruption)
}

fn soup_census(py: Python<'_>, found: SoupCensus) -> PyResult<Bound<'_, PyAny>> {
    let fates = found.unsettled.iter();
    let fates = BTreeMap::from_iter(fates.map(|(number, fate)| (number, fate.to_string())));
    let objects = found.commonest_first().into_py_dict(py)?;
    let out_of_memory = PyFrozenSet::new(py, found.out_of_memory)?;
    result_type(py, "SoupCensus")?.call1((
        found.soups,
        objects,
        found.samples,
        fates,
        out_of_memory,
    ))
}

/// Any iterable of numbers of generations.
pub fn series(generations: &Bound<'_, PyAny>) -> PyResult<Vec<BigInt>> {
    let mut series = Vec::new();
    for (index, number) in generations.try_iter()?.enumerate() {
        reserve(&mut series, 1)?;
        series.push(number?.extract::<Int>()?.big());
        work::breathe(generations.py(), index)?;
    }
    Ok(series)
}

/// Progress is measured in samples.
pub fn sample(pattern: &Pattern, series: Vec<BigInt>, watch: &Watch) -> PyResult<Vec<Sample>> {
    let (count, mut samples) = (series.len(), Vec::new());
    reserve(&mut samples, count)?;
    let mut growth = pattern.growth(series);
    let mut control = Control::new().cancel_on(&watch.cancel);
    while let Some(sample) = growth.next_with(&mut control) {
        samples.push(sample.raise()?);
        watch.report(samples.len() as f64 / count as f64);
    }
    Ok(samples)
}

pub fn growth<'py>(
    pattern: Pattern,
    generations: &Bound<'py, PyAny>,
    progress: Hook<'py>,
) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let (py, series) = (generations.py(), series(generations)?);
    let samples = work::watched(py, progress, move |watch| sample(&pattern, series, watch))?;
    let class = result_type(py, "Sample")?;
    let convert = |sample: Sample| {
        let bounds = sample.bounding_box.map(|rect| rect_to_python(py, &rect));
        let (generation, population) = (Int::from(sample.generation), Int::from(sample.population));
        class.call1((generation, population, bounds.transpose()?))
    };
    samples.into_iter().map(convert).collect()
}
