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

use crate::format::RUN_LABELS;
use crate::{Error, ErrorKind, Format, Loader, Notes, Pattern, Result};

/// The first is for two states and range 1. The second is for all other rules, and has any table
/// after the comments.
const VERSIONS: [&str; 2] = ["1", "2"];

/// A checkpoint has so many characters of the name and of the author. A run that resumes takes its
/// notes from its start, so these only tell people what the file is.
const CREDIT_CHARS: usize = 1000;

/// This much of a checkpoint reaches past its three comments, so it differs between any two states.
const HEAD_BYTES: u64 = 64 << 10;

fn version_for(pattern: &Pattern) -> &'static str {
    VERSIONS[usize::from(!pattern.rule().is_plain())]
}

/// The cells and the generation, in one line.
pub(super) fn identity(pattern: &Pattern) -> String {
    format!("{} {}", pattern.digest(), pattern.generation())
}

/// Saves `pattern` as a state of the run whose start has the identity `origin`.
pub(super) fn write(path: &Path, origin: &str, pattern: &Pattern) -> Result<()> {
    let values = [version_for(pattern), origin, &identity(pattern)];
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
pub(super) fn read(path: &Path, origin: &str, ours: &Pattern) -> Result<Pattern> {
    let loaded = Loader::new()
        .engine(ours.engine())
        .load_with_run_lines(path);
    let (loaded, lines) = loaded.map_err(|error| match error.kind() {
        ErrorKind::InvalidInput => refuse(path, "is damaged or cut short, or is not a checkpoint"),
        _ => error,
    })?;
    match objection(&loaded.pattern, &lines, origin, ours) {
        Some(reason) => Err(refuse(path, &reason)),
        None => Ok(loaded.pattern.with_notes_of(ours)),
    }
}

/// `lines` has what follows the labels of the three comments.
fn objection(saved: &Pattern, lines: &[String], origin: &str, ours: &Pattern) -> Option<String> {
    let Some(version) = lines.first() else {
        return Some("is not a checkpoint".into());
    };
    let (our_cells, our_generation) = origin.split_once(' ')?;
    Some(match lines.get(1).and_then(|start| start.split_once(' ')) {
        _ if !VERSIONS.contains(&version.as_str()) => {
            format!("is a checkpoint of version {version}, which needs a newer hashlife")
        }
        _ if saved.rule() != ours.rule() && saved.rule().to_string() == ours.rule().to_string() => {
            format!(
                "is a checkpoint of another table with the name {}",
                ours.rule()
            )
        }
        _ if saved.rule() != ours.rule() => format!(
            "is a checkpoint of another rule, {} and not {}",
            saved.rule(),
            ours.rule()
        ),
        _ if version != version_for(ours) => {
            format!("is marked as version {version}, which is not that of its rule")
        }
        Some((cells, _)) if cells != our_cells => match &saved.notes().name {
            Some(name) => format!("is a checkpoint of another pattern ({name:.100})"),
            None => "is a checkpoint of another pattern".into(),
        },
        Some((_, generation)) if generation != our_generation => {
            format!(
                "is a checkpoint of a run from generation {generation} and not {our_generation}"
            )
        }
        Some(_) if lines.get(2) == Some(&identity(saved)) => return None,
        _ => "is a checkpoint that has been cut short or changed".into(),
    })
}

/// It does not advise removing the file, which may be the input or the only copy of other work.
pub(crate) fn refuse(path: &Path, reason: &str) -> Error {
    let path = path.display();
    Error::invalid(format!(
        "{path} {reason}; name another file for this run's checkpoint"
    ))
}
