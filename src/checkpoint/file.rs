//! The checkpoint file: a macrocell file whose first comments say which run it belongs to.
//!
//! ```text
//! #C hashlife checkpoint 1
//! #C start DIGEST GENERATION
//! #C state DIGEST GENERATION
//! ```
//!
//! Macrocell has no end mark, so `state` repeats what the file should hold.

use std::fs;
use std::io;
use std::path::Path;

use crate::{Error, ErrorKind, Format, Notes, Pattern, Result};

const MARK: &str = "hashlife checkpoint ";
const VERSION: &str = "1";

/// The cells and the generation, in one line.
pub(super) fn identity(pattern: &Pattern) -> String {
    format!("{} {}", pattern.digest(), pattern.generation())
}

/// Saves `pattern` as a state of the run whose start has the identity `origin`.
pub(super) fn write(path: &Path, origin: &str, pattern: &Pattern) -> Result<()> {
    let comments = vec![
        format!("{MARK}{VERSION}"),
        format!("start {origin}"),
        format!("state {}", identity(pattern)),
    ];
    let notes = Notes {
        comments,
        ..pattern.notes().clone()
    };
    pattern.with_notes(notes).save_as(path, Format::Macrocell)
}

/// The state saved for the run from `start`, or `None` if the file is missing or empty.
pub(super) fn read(path: &Path, origin: &str, start: &Pattern) -> Result<Option<Pattern>> {
    match fs::metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        Err(error) => return Err(Error::from(error).context(path.display())),
        Ok(file) if !file.is_file() => return Err(refuse(path, "is not a regular file")),
        Ok(file) if file.len() == 0 => return Ok(None),
        Ok(_) => {}
    }
    let saved = start
        .engine()
        .load(path)
        .map_err(|error| match error.kind() {
            ErrorKind::InvalidInput => refuse(path, "is damaged or is not a checkpoint"),
            _ => error,
        })?;
    match objection(&saved, origin, start) {
        Some(reason) => Err(refuse(path, &reason)),
        None => Ok(Some(saved.with_notes(start.notes().clone()))),
    }
}

fn objection(saved: &Pattern, origin: &str, start: &Pattern) -> Option<String> {
    let field = |label| (saved.notes().comments.iter()).find_map(|line| line.strip_prefix(label));
    let Some(version) = field(MARK) else {
        return Some("is not a checkpoint".into());
    };
    let ours = origin.split_once(' ')?;
    Some(
        match field("start ").and_then(|start| start.split_once(' ')) {
            _ if version != VERSION => {
                format!("is a checkpoint of version {version}, which needs a newer hashlife")
            }
            _ if saved.rule() != start.rule() => format!(
                "is a checkpoint of another rule, {} and not {}",
                saved.rule(),
                start.rule()
            ),
            Some((cells, _)) if cells != ours.0 => match &saved.notes().name {
                Some(name) => format!("is a checkpoint of another pattern ({name})"),
                None => "is a checkpoint of another pattern".into(),
            },
            Some((_, generation)) if generation != ours.1 => format!(
                "is a checkpoint of a run from generation {generation} and not {}",
                ours.1
            ),
            Some(_) if field("state ") == Some(&identity(saved)) => return None,
            _ => "is a checkpoint that has been cut short or changed".into(),
        },
    )
}

pub(super) fn refuse(path: &Path, reason: &str) -> Error {
    let path = path.display();
    Error::invalid(format!("{path} {reason}; remove it or name another file"))
}
