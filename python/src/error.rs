//! The library's errors as Python's exceptions.

use std::path::Path;

use hashlife::{Error, ErrorKind};
use pyo3::exceptions::PyOSError;
use pyo3::import_exception;
use pyo3::prelude::*;

import_exception!(hashlife._errors, InvalidInputError);
import_exception!(hashlife._errors, LimitError);
import_exception!(hashlife._errors, OutOfMemoryError);
import_exception!(hashlife._errors, FormatWarning);

/// Turns the library's result into Python's.
pub trait Raise<T>: Sized {
    /// `path` is the file that an `OSError` would be about.
    fn raise_about(self, path: Option<&Path>) -> PyResult<T>;

    fn raise(self) -> PyResult<T> {
        self.raise_about(None)
    }
}

impl<T> Raise<T> for Result<T, Error> {
    fn raise_about(self, path: Option<&Path>) -> PyResult<T> {
        self.map_err(|error| match (error.kind(), error.io_error()) {
            (_, Some(cause)) => os_error(&error, cause, path),
            (ErrorKind::Limit, _) => LimitError::new_err(error.to_string()),
            (ErrorKind::OutOfMemory, _) => OutOfMemoryError::new_err(error.to_string()),
            _ => InvalidInputError::new_err((error.to_string(), error.line())),
        })
    }
}

/// Python picks the subclass, such as `FileNotFoundError`, by the number.
fn os_error(error: &Error, cause: &std::io::Error, path: Option<&Path>) -> PyErr {
    match (cause.raw_os_error(), path) {
        (Some(number), Some(path)) if cfg!(unix) => {
            let text = cause.to_string();
            let text = text.trim_end_matches(&format!(" (os error {number})"));
            PyOSError::new_err((number, text.to_owned(), path.as_os_str().to_owned()))
        }
        _ => std::io::Error::new(cause.kind(), error.to_string()).into(),
    }
}

/// Makes room for `more` items, or raises `MemoryError` where `Vec` would abort.
pub fn reserve<T>(items: &mut Vec<T>, more: usize) -> PyResult<()> {
    let failure = |_| OutOfMemoryError::new_err("out of memory: the input is too long");
    items.try_reserve(more).map_err(failure)
}
