//! Many patterns in one file or stream, or from a program.

use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::candidate::Candidate;
use super::lines::Lines;
use super::source::Decoded;
use super::split::{Entry, Splitter};
use crate::control::Control;
use crate::format::{Loaded, Loader};
use crate::{Error, Result};

/// Patterns that follow each other in a file or a stream, for
/// [`Inquiry::identify_each`](crate::Inquiry::identify_each) and `census_each`. Any collection or
/// iterator of [`Candidate`]s, such as patterns, converts into one too.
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
    supply: Supply<'a>,
}

enum Supply<'a> {
    Stream(Box<dyn Read + 'a>),
    Candidates(Box<dyn Iterator<Item = Candidate> + 'a>),
}

/// One pattern of a batch, which has yet to be loaded.
pub(crate) enum Item {
    Entry(Entry),
    /// With its number, from 1.
    Candidate(u64, Candidate),
}

type Items<'a> = Box<dyn Iterator<Item = Result<Item>> + 'a>;

impl Item {
    pub fn line(&self) -> u64 {
        match self {
            Self::Entry(entry) => entry.line,
            Self::Candidate(number, _) => *number,
        }
    }

    pub fn load(&self, loader: &Loader) -> Result<Loaded> {
        match self {
            Self::Entry(entry) => entry.load(loader),
            Self::Candidate(_, candidate) => candidate.load(loader),
        }
    }

    /// Makes an error say where the pattern is, if that is in a text.
    pub fn blame(&self, error: Error) -> Error {
        match self {
            Self::Entry(entry) => error.at_line(entry.line),
            Self::Candidate(..) => error,
        }
    }
}

impl<'a, C: IntoIterator<Item: Into<Candidate>, IntoIter: 'a>> From<C> for Batch<'a> {
    fn from(candidates: C) -> Self {
        Loader::new().each(candidates)
    }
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
            supply: Supply::Stream(Box::new(stream)),
        }
    }

    /// Takes patterns that a program makes, each as it is needed, for this loader's engine and
    /// control. If the loader has a rule, that takes the place of theirs.
    ///
    /// ```
    /// use hashlife::{Inquiry, Loader, Pattern};
    ///
    /// let soups = (0..10).map(|number| Pattern::soup(&format!("k_{number}")));
    /// let batch = Loader::new().rule("B3/S2-i34q".parse()?).each(soups);
    /// Inquiry::new().census_each(batch, |answer| answer.result.map(drop))?;
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn each<'a>(
        &self,
        candidates: impl IntoIterator<Item: Into<Candidate>, IntoIter: 'a>,
    ) -> Batch<'a> {
        let mut candidates = candidates.into_iter();
        let next = move || candidates.next().map(Into::into);
        Batch {
            loader: self.clone(),
            path: None,
            supply: Supply::Candidates(Box::new(std::iter::from_fn(next))),
        }
    }
}

impl<'a> Batch<'a> {
    pub(crate) fn control(&self) -> &Control {
        &self.loader.control
    }

    /// Its patterns, and the loader for them.
    pub(crate) fn open(self) -> Result<(Loader, Items<'a>)> {
        let loader = self.loader.for_batch(self.path.as_deref())?;
        let stream = match self.supply {
            Supply::Stream(stream) => stream,
            Supply::Candidates(candidates) => {
                let numbered = |(number, it)| Ok(Item::Candidate(number, it));
                return Ok((loader, Box::new((1..).zip(candidates).map(numbered))));
            }
        };
        let blame = move |error: Error| match &self.path {
            Some(path) => error.within(path.display()),
            None => error,
        };
        let input = Decoded::new(stream, None).map_err(&blame)?;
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
        Ok((
            loader,
            Box::new(entries.map(|entry| entry.map(Item::Entry))),
        ))
    }
}
