//! One question for each pattern of a file.

use std::path::PathBuf;

use hashlife::analysis::Answer;
use hashlife::format::Batch;
use hashlife::record::Record;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::engine::Engine;
use crate::error::Raise;
use crate::reading::{Folders, Reading};
use crate::records;
use crate::values::{Int, result_type, support};
use crate::{analysis, files, work};

type Object<'py> = Bound<'py, PyAny>;
type Report<'a, T> = &'a mut (dyn FnMut(Answer<T>) -> hashlife::Result<()> + Send);

/// Identifies each pattern of a file, on all cores, and gives a list of Answer in their order.
///
/// `source` is a path, or an iterable of texts such as an open file. A bad pattern gets an answer
/// with its `error`. The other arguments are those of `Pattern` and `Pattern.identify`.
///
/// >>> [answer.result.period for answer in identify_each(["3o!", "xq4_153", "pulsar"])]
/// [2, 4, 3]
#[pyfunction]
#[pyo3(signature = (source, *, budget=None, period=None, stats=false, rule=None, rules=None, engine=None))]
pub fn identify_each<'py>(
    source: &Object<'py>,
    budget: Option<Int>,
    period: Option<Int>,
    stats: bool,
    rule: Option<&str>,
    rules: Option<Folders>,
    engine: Option<&Engine>,
) -> PyResult<Vec<Object<'py>>> {
    let inquiry = analysis::about_cycle(budget, period, stats)?;
    let reading = Reading::new(rule, rules);
    each(source, reading, engine, move |batch, report| {
        inquiry.identify_each(batch, report)
    })
}

/// Like `identify_each`, for `Pattern.census`.
///
/// >>> census_each(["7o!"])[0].result.objects
/// {'xs6_696': 4}
#[pyfunction]
#[pyo3(signature = (source, *, budget=None, parts=false, rule=None, rules=None, engine=None))]
pub fn census_each<'py>(
    source: &Object<'py>,
    budget: Option<Int>,
    parts: bool,
    rule: Option<&str>,
    rules: Option<Folders>,
    engine: Option<&Engine>,
) -> PyResult<Vec<Object<'py>>> {
    let inquiry = analysis::about_objects(budget, parts)?;
    each(
        source,
        Reading::new(rule, rules),
        engine,
        move |batch, report| inquiry.census_each(batch, report),
    )
}

fn each<'py, T: Record + Send + 'static>(
    source: &Object<'py>,
    reading: Reading,
    engine: Option<&Engine>,
    ask: impl FnOnce(Batch<'_>, Report<'_, T>) -> hashlife::Result<()> + Send + 'static,
) -> PyResult<Vec<Object<'py>>> {
    let (py, engine) = (source.py(), Engine::or_new(engine));
    let path = source.extract::<PathBuf>().ok();
    let text = match path {
        Some(_) => Vec::new(),
        None => support(py, "joined_lines")?
            .call1((source,))?
            .cast::<PyBytes>()?
            .as_bytes()
            .into(),
    };
    let answers = work::long(py, move |watch| {
        let (loader, mut answers) = (files::loader(&engine, reading, &watch.cancel), Vec::new());
        let batch = path.as_ref().map_or_else(
            || Ok(loader.read_each(&text[..])),
            |path| loader.load_each(path),
        );
        let mut keep = |answer| {
            answers.push(answer);
            Ok(())
        };
        let asked = batch.and_then(|batch| ask(batch, &mut keep));
        asked.raise_about(path.as_deref()).map(|()| answers)
    })??;
    let class = result_type(py, "Answer")?;
    let convert = |(index, answer): (usize, Answer<T>)| {
        work::breathe(py, index)?;
        for warning in answer.warnings {
            files::warn_of(py, format!("line {}: {warning}", answer.line))?;
        }
        match answer.result.raise() {
            Ok(found) => class.call1((
                answer.line,
                answer.name,
                records::to_python(py, &found)?,
                py.None(),
            )),
            Err(error) => class.call1((answer.line, answer.name, py.None(), error.into_value(py))),
        }
    };
    answers.into_iter().enumerate().map(convert).collect()
}
