//! Patterns to and from text, files, pickles and checkpoints.

use std::ffi::CString;
use std::path::PathBuf;

use hashlife::format::Loaded;
use hashlife::pattern::Notes;
use hashlife::{Cancel, Checkpoint, Control, Engine, Format, Loader, Pattern};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyTuple};

use crate::error::{FormatWarning, Raise};
use crate::reading::Reading;
use crate::termination::saving_on_signals;
use crate::values::{Int, invalid, seconds};
use crate::work::{self, Hook, Job};

/// The first item of a pickle's state. Every later release must still read each earlier one.
///
/// All versions have the same items. From version 2 the text may have more states and a table, and
/// from version 3 it means what any other macrocell file does.
const PICKLE_VERSION: u32 = 3;

/// Text up to this long is brief work, unless it is gzipped or has a table to compile.
const SHORT_TEXT_BYTES: usize = 1 << 14;

pub fn loader(engine: &Engine, reading: Reading, cancel: &Cancel) -> Loader {
    reading
        .loader()
        .engine(engine)
        .with_control(&Control::new().cancel_on(cancel))
}

/// The pattern, once its warnings are issued.
pub fn warn(py: Python<'_>, loaded: Loaded) -> PyResult<Pattern> {
    for warning in loaded.warnings {
        warn_of(py, warning)?;
    }
    Ok(loaded.pattern)
}

pub fn warn_of(py: Python<'_>, text: String) -> PyResult<()> {
    PyErr::warn(py, &py.get_type::<FormatWarning>(), &CString::new(text)?, 1)
}

pub fn parse(py: Python<'_>, text: Vec<u8>, reading: Reading, engine: Engine) -> PyResult<Pattern> {
    let is_short =
        text.len() <= SHORT_TEXT_BYTES && !text.starts_with(&[0x1f, 0x8b]) && !text.contains(&b'@');
    let parse = move |cancel: &_| loader(&engine, reading, cancel).parse(text);
    warn(py, work::sized(py, || is_short, parse)?.raise()?)
}

pub fn load(py: Python<'_>, path: PathBuf, reading: Reading, engine: Engine) -> PyResult<Pattern> {
    let loaded = work::long(py, move |watch| {
        let loaded = loader(&engine, reading, &watch.cancel).load(&path);
        loaded.raise_about(Some(&path))
    });
    warn(py, loaded??)
}

/// A small pattern that comes from no text.
pub fn make(
    py: Python<'_>,
    reading: Reading,
    engine: Engine,
    make: impl FnOnce(Loader) -> hashlife::Result<Loaded> + Send + 'static,
) -> PyResult<Pattern> {
    let make = move |cancel: &_| make(loader(&engine, reading, cancel));
    warn(py, work::sized(py, || true, make)?.raise()?)
}

pub fn save(py: Python<'_>, pattern: Pattern, path: PathBuf, format: Option<&str>) -> PyResult<()> {
    let format = format.map_or_else(|| Format::from_path(&path), str::parse);
    let format = format.raise()?;
    work::long(py, move |watch| {
        let saved = pattern
            .with_control(&watch.control())
            .save_as(&path, format);
        saved.raise_about(Some(&path))
    })?
}

pub fn to_text(py: Python<'_>, pattern: &Pattern, format: Format) -> PyResult<String> {
    let own = pattern.clone();
    // A picture also spells out the space between cells.
    let is_brief = || format != Format::Cells && pattern.is_small();
    work::sized(py, is_brief, move |cancel| {
        own.with_control(&Control::new().cancel_on(cancel))
            .to_text(format)
    })?
    .raise()
}

/// The notes go beside the macrocell text, whose comment lines cannot hold every string exactly.
pub fn pickle<'py>(py: Python<'py>, pattern: &Pattern) -> PyResult<Bound<'py, PyTuple>> {
    let text = to_text(py, &pattern.with_notes(Notes::default()), Format::Macrocell)?;
    let (text, notes) = (PyBytes::new(py, text.as_bytes()), pattern.notes());
    let (name, author) = (&notes.name, &notes.author);
    (PICKLE_VERSION, text, name, author, &notes.comments).into_pyobject(py)
}

pub fn unpickle(version: u32, state: &Bound<'_, PyTuple>) -> PyResult<Pattern> {
    if !(1..=PICKLE_VERSION).contains(&version) {
        return Err(invalid(format_args!(
            "the pickle has format {version}, and this release reads up to {PICKLE_VERSION}: \
             upgrade hashlife-engine"
        )));
    }
    let (text, mut notes): (Vec<u8>, _);
    notes = Notes::default();
    (text, notes.name, notes.author, notes.comments) = state.extract()?;
    let mut reading = Reading::new(None, None);
    if version == 2 {
        reading = reading.saved_by_0_1();
    }
    Ok(parse(state.py(), text, reading, Engine::new())?.with_notes(notes))
}

pub fn advance_with_checkpoint(
    py: Python<'_>,
    start: Pattern,
    generations: Int,
    (path, every): (PathBuf, Option<f64>),
    progress: Hook<'_>,
) -> PyResult<Pattern> {
    let every = every.map(|every| seconds(every, "checkpoint_every"));
    let every = every.transpose()?;
    let target = Checkpoint::target(&start, generations.big()).raise()?;
    let report = work::reporter(py, progress)?;
    let job = Job::start(move |watch| {
        let run = Checkpoint::open(&path, &start).and_then(|run| {
            let mut run = Some(every.into_iter().fold(run, Checkpoint::every));
            saving_on_signals(watch, |control| {
                let watched = run.take().expect("it is put back").with_control(control);
                run.insert(watched).advance_to(&target)
            })
        });
        run.raise_about(Some(&path))
    })?;
    // The last save must end before the process can.
    let end = job
        .wait(py, &report)
        .inspect_err(|_| drop(job.wind_up(py)))??;
    work::report_done(&report).map(|()| end)
}
