//! One question for each pattern of a file or a list.

use std::collections::HashMap;
use std::io::Cursor;
use std::path::PathBuf;

use hashlife::analysis::Answer;
use hashlife::format::{Batch, Candidate};
use hashlife::record::Record;
use pyo3::exceptions::PyException;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString};

use crate::engine::Engine;
use crate::error::{Raise, reserve};
use crate::pattern::Pattern;
use crate::reading::{Folders, Reading};
use crate::records;
use crate::values::{Int, result_type, support};
use crate::{analysis, files, work};

type Object<'py> = Bound<'py, PyAny>;
type Report<'a, T> = &'a mut (dyn FnMut(Answer<T>) -> hashlife::Result<()> + Send);

/// Identifies many patterns, on all cores, and gives a list of Answer in their order.
///
/// `source` is a path, or an iterable of texts that are read as the lines of a file, or one of
/// patterns, arrays and texts with a pattern each. An array has a state for each cell, as for `evolve`,
/// so one of the shape (boards, H, W) will do as the iterable. A bad pattern gets an answer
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
/// >>> census_each([Pattern("7o!")])[0].result.objects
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

enum Supply {
    File(PathBuf),
    Lines(Vec<u8>),
    Candidates(Vec<Candidate>),
}

impl Supply {
    /// What is no candidate goes into `refusals` by its index, and an empty board takes its place.
    fn of(source: &Object<'_>, refusals: &mut HashMap<usize, PyErr>) -> PyResult<Self> {
        if let Ok(path) = source.extract() {
            return Ok(Self::File(path));
        }
        let py = source.py();
        let given =
            support(py, "lines_or_candidates")?.call1((source, py.get_type::<Pattern>()))?;
        if let Ok(text) = given.cast::<PyBytes>() {
            return Ok(Self::Lines(text.as_bytes().into()));
        }
        let mut candidates = Vec::new();
        for (index, item) in given.try_iter()?.enumerate() {
            work::breathe(py, index)?;
            reserve(&mut candidates, 1)?;
            candidates.push(match candidate(&item?) {
                Err(error) if error.is_instance_of::<PyException>(py) => {
                    refusals.insert(index, error);
                    Candidate::states(0, [])
                }
                outcome => outcome?,
            });
        }
        Ok(Self::Candidates(candidates))
    }
}

fn candidate(item: &Object<'_>) -> PyResult<Candidate> {
    if let Ok(pattern) = item.cast::<Pattern>() {
        return Ok((&pattern.get().0).into());
    }
    if let Ok(text) = item.cast::<PyString>() {
        return Ok(text.to_cow()?.as_bytes().into());
    }
    if let Ok(text) = item.cast::<PyBytes>() {
        return Ok(text.as_bytes().into());
    }
    let board = item
        .py()
        .import("hashlife._arrays")?
        .call_method1("pack_board", (item,))?;
    let (states, width): (Bound<'_, PyBytes>, usize) = board.extract()?;
    Ok(Candidate::states(width, states.as_bytes()))
}

fn each<'py, T: Record + Send + 'static>(
    source: &Object<'py>,
    reading: Reading,
    engine: Option<&Engine>,
    ask: impl FnOnce(Batch<'_>, Report<'_, T>) -> hashlife::Result<()> + Send + 'static,
) -> PyResult<Vec<Object<'py>>> {
    let (py, engine) = (source.py(), Engine::or_new(engine));
    let mut refusals = HashMap::new();
    let supply = Supply::of(source, &mut refusals)?;
    let answers = work::long(py, move |watch| {
        let (loader, mut answers) = (files::loader(&engine, reading, &watch.cancel), Vec::new());
        let (batch, path) = match supply {
            Supply::File(path) => (loader.load_each(&path), Some(path)),
            Supply::Lines(text) => (Ok(loader.read_each(Cursor::new(text))), None),
            Supply::Candidates(candidates) => (Ok(loader.each(candidates)), None),
        };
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
        match refusals
            .remove(&index)
            .map_or_else(|| answer.result.raise(), Err)
        {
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
