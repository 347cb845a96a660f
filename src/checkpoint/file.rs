//! The checkpoint file: a macrocell file whose first comments say which run it belongs to.
//!
//! ```text
//! #C hashlife checkpoint 1
//! #C start DIGEST GENERATION
//! #C state DIGEST GENERATION
//! ```
//!
//! Macrocell has no end mark, so `state` repeats what the file should hold.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use super::migrate::{fault_among, true_states};
use crate::format::RUN_LABELS;
use crate::pattern::Notes;
use crate::{Error, ErrorKind, Format, Loader, Pattern, Result, Rule};

/// The first is for two states and range 1. The second is for all other rules, and has any table
/// after the comments.
const VERSIONS: [&str; 2] = ["1", "3"];

/// It has the form of version 3, and is [migrated](super::migrate) as it is read.
const EARLIER: &str = "2";

/// A checkpoint has so many characters of the name and of the author. A run that resumes takes its
/// notes from its start, so these only tell people what the file is.
const CREDIT_CHARS: usize = 1000;

/// This much of a checkpoint reaches past its three comments, so it differs between any two states.
const HEAD_BYTES: u64 = 64 << 10;

const DAMAGED: &str = "is a checkpoint that has been cut short or changed";

fn version_for(pattern: &Pattern) -> &'static str {
    VERSIONS[usize::from(!pattern.rule().is_plain())]
}

/// The cells and the generation, in one line.
fn identity(pattern: &Pattern) -> String {
    format!("{} {}", pattern.digest(), pattern.generation())
}

/// Whether a file whose three comments have these `lines` has to be migrated.
pub(crate) fn is_earlier(lines: &[String]) -> bool {
    lines.first().is_some_and(|version| version == EARLIER)
}

/// The pattern that a run started from.
pub(super) struct Origin {
    identity: String,
    /// As the earlier version has it.
    earlier_identity: String,
}

impl Origin {
    pub fn of(start: &Pattern) -> Result<Self> {
        let own = identity(start);
        Ok(Self {
            earlier_identity: true_states(start)?.map_or(own.clone(), |cells| identity(&cells)),
            identity: own,
        })
    }
}

/// Saves `pattern` as a state of the run from `origin`.
pub(super) fn write(path: &Path, origin: &Origin, pattern: &Pattern) -> Result<()> {
    let values = [version_for(pattern), &origin.identity, &identity(pattern)];
    let credit = |note: &Option<String>| Some(note.as_ref()?.chars().take(CREDIT_CHARS).collect());
    let notes = Notes {
        name: credit(&pattern.notes().name),
        author: credit(&pattern.notes().author),
        comments: (RUN_LABELS.iter().zip(values))
            .map(|(label, value)| format!("{label}{value}"))
            .collect(),
    };
    pattern.with_notes(notes).save_as(path, Format::Macrocell)
}

/// The first bytes of the file, by which to tell whether it has changed. A missing one has none.
pub(crate) fn head(path: &Path) -> Result<Vec<u8>> {
    let mut head = Vec::new();
    let read = match fs::metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(head),
        Ok(file) if !file.is_file() => return Err(refuse(path, "is not a regular file")),
        _ => File::open(path).and_then(|file| file.take(HEAD_BYTES).read_to_end(&mut head)),
    };
    read.map_err(|error| Error::from(error).context(path.display()))?;
    Ok(head)
}

/// The state that the file holds of the run from `origin`, with the notes of `ours`, which is any
/// state of that run.
pub(super) fn read(path: &Path, origin: &Origin, ours: &Pattern) -> Result<Pattern> {
    let loaded = Loader::new()
        .engine(ours.engine())
        .load_with_run_lines(path);
    let (loaded, lines) = loaded.map_err(|error| match error.kind() {
        ErrorKind::InvalidInput => refuse(path, "is damaged or cut short, or is not a checkpoint"),
        _ => error,
    })?;
    let (saved, fault) = (&loaded.pattern, fault_among(&loaded.warnings));
    let Some(version) = lines.first().map(String::as_str) else {
        return Err(refuse(path, "is not a checkpoint"));
    };
    if version != EARLIER && !VERSIONS.contains(&version) {
        let reason = format!("is a checkpoint of version {version}, which needs a newer hashlife");
        return Err(refuse(path, &reason));
    }
    let (start, as_written) = match version {
        EARLIER => (&origin.earlier_identity, true_states(saved)?),
        _ => (&origin.identity, None),
    };
    let is_from = |start: &String| lines.get(1) == Some(start);
    check_rule(path, saved.rule(), ours.rule(), is_from(start))?;
    if (version == VERSIONS[0]) != ours.rule().is_plain() {
        let reason = format!("is marked as version {version}, which is not that of its rule");
        return Err(refuse(path, &reason));
    }
    let fault = match is_from(start) {
        true => fault,
        false if is_from(&origin.identity) => {
            Some("took the cells of this start to be alive, where under B0 they are the dead ones")
        }
        false => return Err(refuse(path, &other_start(saved, lines.get(1), start))),
    };
    if lines.get(2) != Some(&identity(as_written.as_ref().unwrap_or(saved))) {
        return Err(refuse(path, DAMAGED));
    }
    match fault {
        None => Ok(loaded.pattern.with_notes_of(ours)),
        Some(fault) => Err(refuse_or(
            path,
            &format!("is a checkpoint of an earlier hashlife, which {fault}"),
            "run it as the pattern to go on from its cells, or ",
        )),
    }
}

/// Fails unless a run under `ours` can go on under the `saved` rule.
fn check_rule(path: &Path, saved: &Rule, ours: &Rule, has_same_start: bool) -> Result<()> {
    let reason = match saved.to_string() == ours.to_string() {
        _ if saved == ours || saved.takes_name_of(ours) => return Ok(()),
        true => format!("is a checkpoint of another table with the name {ours}"),
        false => format!("is a checkpoint of another rule, {saved} and not {ours}"),
    };
    let remedy = match has_same_start || saved.was_read_for(ours) {
        true if saved.file_text().is_some() => {
            "run it as the pattern to go on under its own table, or ".into()
        }
        true => format!("resume it with --rule {saved}, or "),
        false => String::new(),
    };
    Err(refuse_or(path, &reason, &remedy))
}

/// How the start that a file names differs from `ours`.
fn other_start(saved: &Pattern, theirs: Option<&String>, ours: &str) -> String {
    let theirs = theirs.and_then(|start| start.split_once(' '));
    match (theirs.zip(ours.split_once(' ')), &saved.notes().name) {
        (None, _) => DAMAGED.into(),
        (Some(((cells, from), (our_cells, our_from))), _) if cells == our_cells => {
            format!("is a checkpoint of a run from generation {from} and not {our_from}")
        }
        (_, Some(name)) => format!("is a checkpoint of another pattern ({name:.100})"),
        (_, None) => "is a checkpoint of another pattern".into(),
    }
}

/// It does not advise removing the file, which may be the input or the only copy of other work.
pub(crate) fn refuse(path: &Path, reason: &str) -> Error {
    refuse_or(path, reason, "")
}

/// A `remedy` ends with "or".
fn refuse_or(path: &Path, reason: &str, remedy: &str) -> Error {
    let path = path.display();
    Error::invalid(format!(
        "{path} {reason}; {remedy}name another file for this run's checkpoint"
    ))
}
