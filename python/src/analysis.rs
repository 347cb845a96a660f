//! Identifying, counting objects and measuring growth.

use hashlife::{BigInt, Budget, Control, Inquiry, Pattern, Sample};
use pyo3::prelude::*;

use crate::error::{Raise, reserve};
use crate::records;
use crate::values::{Int, invalid};
use crate::work::{self, Hook, Watch};

pub fn budget(generations: Option<Int>) -> PyResult<Budget> {
    let count = generations.map(|n| n.count("budget")).transpose()?;
    Ok(count.map(Budget::generations).unwrap_or_default())
}

/// The arguments of `identify` that say what is asked.
pub fn about_cycle(
    generations: Option<Int>,
    period: Option<Int>,
    stats: bool,
) -> PyResult<Inquiry> {
    if generations.is_some() && period.is_some() {
        return Err(invalid(
            "a period is tested by one leap, which takes no budget",
        ));
    }
    let period = period.map(|n| n.count("period")).transpose()?;
    let inquiry = Inquiry::new().budget(budget(generations)?).stats(stats);
    Ok(period.into_iter().fold(inquiry, Inquiry::period))
}

/// The arguments of `census` that say what is asked.
pub fn about_objects(generations: Option<Int>, parts: bool) -> PyResult<Inquiry> {
    Ok(Inquiry::new().budget(budget(generations)?).parts(parts))
}

/// The well-known patterns that `Pattern.named` makes, as a list of NamedPattern.
///
/// >>> names()[0].credit
/// 'Richard Guy, 1970'
#[pyfunction]
pub fn names(py: Python<'_>) -> PyResult<Vec<Bound<'_, PyAny>>> {
    records::each_to_python(py, hashlife::format::names())
}

/// The everyday name of an apgcode, for the objects of Life that `names` lists, or else None.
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
    let control = Control::new().cancel_on(&watch.cancel);
    for sample in pattern.with_control(&control).growth(series) {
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
    records::each_to_python(py, &samples)
}
