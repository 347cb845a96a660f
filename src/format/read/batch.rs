//! Many patterns in one file or stream.

use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::lines::Lines;
use super::source::Decoded;
use super::split::{Entry, Splitter};
use crate::control::Control;
use crate::format::Loader;
use crate::{Error, Result};

/// Patterns that follow each other in a file or a stream, for
/// [`Inquiry::identify_each`](crate::Inquiry::identify_each) and `census_each`.
///
/// An RLE ends at its `!`. An apgcode, a [name](crate::format::names), a `soup:` or a list in brackets takes
/// one line. A picture or a column of coordinates ends at an empty line, unless it has `!` comments
/// above it. Anything ends at the next header. Comments belong to the pattern below them.
///
/// The text is read as it is needed, so it may be endless. One pattern may take 16 MiB of it.
///
/// ```
/// let batch = hashlife::Loader::new().read_each("3o!\nxq4_153\n\nOO\nOO".as_bytes());
/// let mut lines = Vec::new();
/// hashlife::Inquiry::new().identify_each(batch, |answer| Ok(lines.push(answer.line)))?;
/// assert_eq!(lines, [1, 2, 4]);
/// # Ok::<(), hashlife::Error>(())
/// ```
pub struct Batch<'a> {
    loader: Loader,
    path: Option<PathBuf>,
    stream: Box<dyn Read + 'a>,
}

impl fmt::Debug for Batch<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Batch")
            .field("path", &self.path)
            .finish_non_exhaustive()
    }
}

impl Loader {
    /// Opens a file of many patterns.
    ///
    /// # Errors
    ///
    /// [`Io`](crate::ErrorKind::Io) if it cannot be opened.
    ///
    /// ```
    /// let batch = hashlife::Loader::new().load_each("patterns/gosper.rle")?;
    /// hashlife::Inquiry::new().identify_each(batch, |answer| answer.result.map(drop))?;
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn load_each(&self, path: impl AsRef<Path>) -> Result<Batch<'static>> {
        let path = path.as_ref();
        let file = File::open(path).map_err(|error| Error::from(error).context(path.display()))?;
        Ok(Batch {
            path: Some(path.into()),
            ..self.read_each(file)
        })
    }

    /// Takes a stream of many patterns, and reads nothing yet.
    ///
    /// ```
    /// let batch = hashlife::Loader::new().read_each("block\nglider".as_bytes());
    /// hashlife::Inquiry::new().identify_each(batch, |answer| answer.result.map(drop))?;
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn read_each<'a>(&self, stream: impl Read + 'a) -> Batch<'a> {
        Batch {
            loader: self.clone(),
            path: None,
            stream: Box::new(stream),
        }
    }
}

impl<'a> Batch<'a> {
    pub(crate) fn control(&self) -> &Control {
        &self.loader.control
    }

    /// The texts of its patterns, and the loader for them.
    pub(crate) fn open(self) -> Result<(Loader, impl Iterator<Item = Result<Entry>> + use<'a>)> {
        let loader = self.loader.for_batch(self.path.as_deref())?;
        let blame = move |error: Error| match &self.path {
            Some(path) => error.within(path.display()),
            None => error,
        };
        let input = Decoded::new(self.stream, None).map_err(&blame)?;
        let memory = loader
            .engine
            .clone()
            .unwrap_or_default()
            .machine
            .read()
            .allowance();
        let mut splitter = Splitter::new(
            Lines::new(input, memory),
            loader.control.cancel.clone().unwrap_or_default(),
        );
        let entries = std::iter::from_fn(move || splitter.next().map_err(&blame).transpose());
        Ok((loader, entries))
    }
}
