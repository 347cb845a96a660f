//! Patterns as files and text, well-known patterns, and numbers as people type them.
//!
//! A [`Loader`] reads any format, which it tells from the content. A [`Format`] names one to write.

// `read` has the steps from stored bytes to a format's reader, and `write` those from a format's
// writer to a file. Each format has a file or a folder here, with both directions.

mod apgcode;
mod cells;
mod count;
mod life;
mod macrocell;
mod mcell;
mod picture;
mod read;
mod rle;
mod section;
mod sheet;
pub(crate) mod soup;
mod well_known;
mod write;

use std::fmt;
use std::path::Path;
use std::str::FromStr;

pub use crate::sys::{check_writable, destination};
pub(crate) use apgcode::layers_of;
pub use count::{parse_count, parse_integer};
pub use read::batch::Batch;
pub(crate) use read::batch::Item;
pub use read::candidate::Candidate;
pub(crate) use read::facts::RUN_LABELS;
pub use read::loader::{Loaded, Loader};
pub use read::typed::is_typed_pattern;
pub use well_known::list::{NamedPattern, common_name, names};

use crate::{Error, Result, Rule};

/// A format that patterns can be written in. Reading needs none: the content decides.
///
/// Its name, for [`FromStr`] and [`Display`](fmt::Display), is its usual extension.
///
/// ```
/// use hashlife::Format;
///
/// assert_eq!("mc".parse::<Format>()?, Format::Macrocell);
/// assert_eq!(Format::Cells.to_string(), "cells");
/// # Ok::<(), hashlife::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// `rle`: run-length encoding, the usual format for sharing. It keeps everything.
    Rle,
    /// `mc`: Golly's macrocell. It keeps everything, and is the only format for huge patterns.
    Macrocell,
    /// `cells`: a picture in `.` and `O`, for two states. It keeps everything but a table.
    Cells,
    /// `lif`: Life 1.06, a line for each live cell, for two states. It keeps everything but a table.
    Life106,
    /// `csv`: the header `x,y`, or `x,y,state` for more than two states, and a row for each live
    /// cell. It keeps nothing else.
    Csv,
    /// `mcl`: the runs of Mirek's Cellebration. It keeps everything, but is refused where Golly
    /// would evolve the file differently.
    MCell,
}

impl Format {
    /// Each format's names, the usual one first.
    const NAMES: [(Self, &[&str]); 6] = [
        (Self::Rle, &["rle"]),
        (Self::Macrocell, &["mc", "macrocell"]),
        (Self::Cells, &["cells", "plaintext"]),
        (Self::Life106, &["lif", "life", "life106"]),
        (Self::Csv, &["csv"]),
        (Self::MCell, &["mcl", "mcell"]),
    ];

    /// Finds out whether the format can hold a pattern of `rule`.
    ///
    /// # Errors
    ///
    /// [`InvalidInput`](crate::ErrorKind::InvalidInput) for `cells` and `lif` if the rule has more
    /// than two states, and for `mcl` if it has triangular cells or a grid that is neither a plane
    /// nor a torus of a plain size.
    ///
    /// ```
    /// let wireworld = "WireWorld".parse()?;
    /// assert!(hashlife::Format::Cells.check(&wireworld).is_err());
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn check(self, rule: &Rule) -> Result<()> {
        match self {
            Self::Cells | Self::Life106 => rule.expect_two_states(&format!("the format .{self}")),
            Self::MCell => mcell::board_of(rule).map(drop),
            _ => Ok(()),
        }
    }

    /// The format that a path's extension names, in any letter case and before any `.gz`.
    ///
    /// # Errors
    ///
    /// [`InvalidInput`](crate::ErrorKind::InvalidInput) if the extension is missing or unknown.
    ///
    /// ```
    /// use hashlife::Format;
    ///
    /// assert_eq!(Format::from_path("gun.mc.gz")?, Format::Macrocell);
    /// assert!(Format::from_path("gun.docx").is_err());
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn from_path(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let name = if is_gzip(path) {
            path.file_stem()
        } else {
            path.file_name()
        };
        let extension = name.and_then(|name| Path::new(name).extension()?.to_str());
        extension
            .and_then(|extension| extension.parse().ok())
            .ok_or_else(|| {
                Error::invalid(
                    "the extension names no format: use .rle, .mc, .cells, .lif, .csv or .mcl, \
                     with or without .gz",
                )
                .context(path.display())
            })
    }
}

fn is_gzip(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("gz"))
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let is_named = |names: &[&str]| names.iter().any(|known| known.eq_ignore_ascii_case(name));
        match Self::NAMES.iter().find(|(_, names)| is_named(names)) {
            Some(&(format, _)) => Ok(format),
            None => Err(Error::invalid(format!(
                "unknown format {name:?}: use rle, mc, cells, lif, csv or mcl"
            ))),
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(Self::NAMES[*self as usize].1[0])
    }
}
