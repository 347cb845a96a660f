//! Identifying, counting objects and measuring growth.

use hashlife::analysis::{Census, Identity, Part};
use hashlife::{BigInt, Budget, Control, Inquiry, Pattern, Rule, Sample};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyTuple};

use crate::error::{Raise, reserve};
use crate::values::{Int, invalid, rect_to_python, result_type};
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

pub fn identity(py: Python<'_>, found: Identity) -> PyResult<Bound<'_, PyAny>> {
    let growth = found.growth.map(|growth| {
        let fields = (
            growth.kind.to_string(),
            growth.period,
            growth.displacement,
            growth.emits,
            growth.exponent,
        );
        result_type(py, "Grower")?.call1(fields)
    });
    let stats = found.stats.map(|stats| {
        let text = |rule: Option<Rule>| rule.map(|rule| rule.to_string());
        result_type(py, "Stats")?.call1((
            stats.min_population,
            stats.max_population,
            stats.heat,
            stats.rotor,
            stats.stator,
            stats.volatility,
            text(stats.min_rule),
            text(stats.max_rule),
            text(stats.min_isotropic_rule),
            text(stats.max_isotropic_rule),
        ))
    });
    result_type(py, "Identity")?.call1((
        found.kind.to_string(),
        found.period,
        found.displacement,
        found.onset,
        found.apgcode,
        found.searched,
        growth.transpose()?,
        stats.transpose()?,
    ))
}

pub fn census(py: Python<'_>, found: Census) -> PyResult<Bound<'_, PyAny>> {
    let objects = found.commonest_first().into_py_dict(py)?;
    let part = |part: Part| {
        let bounds = rect_to_python(py, &part.bounding_box)?;
        let fields = (
            part.apgcode,
            part.name,
            bounds,
            part.period,
            part.displacement,
            part.lane,
            part.timing,
        );
        result_type(py, "Part")?.call1(fields)
    };
    let parts = found.parts.map(|parts| {
        PyTuple::new(
            py,
            parts.into_iter().map(part).collect::<PyResult<Vec<_>>>()?,
        )
    });
    result_type(py, "Census")?.call1((
        found.fate.to_string(),
        found.settled_at,
        objects,
        found.generation,
        found.population,
        parts.transpose()?,
    ))
}

/// The well-known patterns that `Pattern.named` makes, as a list of NamedPattern.
///
/// >>> names()[0].credit
/// 'Richard Guy, 1970'
#[pyfunction]
pub fn names(py: Python<'_>) -> PyResult<Vec<Bound<'_, PyAny>>> {
    let class = result_type(py, "NamedPattern")?;
    let known = hashlife::format::names().iter();
    known
        .map(|known| {
            class.call1((
                known.name,
                known.title,
                known.about,
                known.credit,
                known.apgcode,
            ))
        })
        .collect()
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
    let class = result_type(py, "Sample")?;
    let convert = |sample: Sample| {
        let bounds = sample.bounding_box.map(|rect| rect_to_python(py, &rect));
        let (generation, population) = (Int::from(sample.generation), Int::from(sample.population));
        class.call1((generation, population, bounds.transpose()?))
    };
    samples.into_iter().map(convert).collect()
}
