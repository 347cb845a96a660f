//! Patterns to and from text, files, pickles and checkpoints.

use std::ffi::CString;
use std::io::{self, Write};
use std::path::PathBuf;

use hashlife::{Cancel, Checkpoint, Engine, Format, Loaded, Loader, Notes, Pattern};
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
    reading.loader().engine(engine).cancel_on(cancel)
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
        let saved = pattern.save_as_with(&path, format, &mut watch.control());
        saved.raise_about(Some(&path))
    })?
}

/// A growing buffer that fails, where `Vec` would carry on or abort.
struct Sink<'a>(Vec<u8>, &'a Cancel);

impl Write for Sink<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.1.is_cancelled() {
            return Err(io::Error::other("cancelled"));
        }
        self.0.try_reserve(bytes.len())?;
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub fn write(py: Python<'_>, pattern: &Pattern, format: Format) -> PyResult<Vec<u8>> {
    let own = pattern.clone();
    // A picture also spells out the space between cells.
    let is_brief = || format != Format::Cells && pattern.is_small();
    work::sized(py, is_brief, move |cancel| {
        let mut sink = Sink(Vec::new(), cancel);
        own.write(&mut sink, format).map(|()| sink.0)
    })?
    .raise()
}

/// The notes go beside the macrocell text, whose comment lines cannot hold every string exactly.
pub fn pickle<'py>(py: Python<'py>, pattern: &Pattern) -> PyResult<Bound<'py, PyTuple>> {
    let text = write(py, &pattern.with_notes(Notes::default()), Format::Macrocell)?;
    let (text, notes) = (PyBytes::new(py, &text), pattern.notes());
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
    let reading = Reading::new(None, None);
    let (py, rule) = (state.py(), rule_of(&text));
    let mut pattern = parse(py, text, reading, Engine::new())?;
    if version == 2 {
        let is_brief = pattern.is_small();
        let migrate = move |_: &_| pattern.migrated(rule.as_deref());
        let warning;
        (pattern, warning) = work::sized(py, || is_brief, migrate)?.raise()?;
        warning.map_or(Ok(()), |text| warn_of(py, text))?;
    }
    Ok(pattern.with_notes(notes))
}

/// The rule as the text of a pickle writes it.
fn rule_of(text: &[u8]) -> Option<String> {
    let mut lines = text.split(|&byte| byte == b'\n');
    let rule = lines.find_map(|line| line.strip_prefix(b"#R "))?;
    Some(String::from_utf8_lossy(rule).into())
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
            let mut run = every.into_iter().fold(run, Checkpoint::every);
            saving_on_signals(watch, |control| run.advance_to_with(&target, control))
        });
        run.raise_about(Some(&path))
    })?;
    // The last save must end before the process can.
    let end = job
        .wait(py, &report)
        .inspect_err(|_| drop(job.wind_up(py)))??;
    work::report_done(&report).map(|()| end)
}
