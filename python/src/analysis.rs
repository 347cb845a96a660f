//! Identifying, counting objects and measuring growth.

use hashlife::{BigInt, Budget, Control, Pattern, Sample};
use pyo3::prelude::*;
use pyo3::types::IntoPyDict;

use crate::error::{Raise, reserve};
use crate::values::{Int, rect_to_python, result_type};
use crate::work::{self, Hook, Watch};

pub fn budget(generations: Option<Int>) -> PyResult<Budget> {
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

/// The everyday name of an apgcode, for some fifty well-known objects of Life, or else None.
///
/// >>> common_name("xs6_696")
/// 'beehive'
#[pyfunction]
pub fn common_name(apgcode: &str) -> Option<&'static str> {
    hashlife::common_name(apgcode)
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
