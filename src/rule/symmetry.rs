//! Rotations and reflections.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, Result};

/// A rotation or reflection about the cell (0, 0). x grows right and y grows down.
///
/// ```
/// use hashlife::Symmetry;
///
/// assert_eq!(Symmetry::ALL[0], Symmetry::Identity);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Symmetry {
    /// (x, y) stays.
    Identity,
    /// A quarter turn clockwise: (x, y) goes to (−y, x).
    Rotate90,
    /// A half turn: (x, y) goes to (−x, −y).
    Rotate180,
    /// A quarter turn anticlockwise: (x, y) goes to (y, −x).
    Rotate270,
    /// Left and right change places: (x, y) goes to (−x, y).
    FlipX,
    /// Top and bottom change places: (x, y) goes to (x, −y).
    FlipY,
    /// (x, y) goes to (y, x).
    Transpose,
    /// (x, y) goes to (−y, −x).
    AntiTranspose,
}

impl Symmetry {
    /// All eight, the identity first.
    ///
    /// ```
    /// assert_eq!(hashlife::Symmetry::ALL.len(), 8);
    /// ```
    pub const ALL: [Self; 8] = [
        Self::Identity,
        Self::Rotate90,
        Self::Rotate180,
        Self::Rotate270,
        Self::FlipX,
        Self::FlipY,
        Self::Transpose,
        Self::AntiTranspose,
    ];

    /// In the order of [`ALL`](Self::ALL).
    pub(crate) const NAMES: [&str; 8] = [
        "identity",
        "rotate90",
        "rotate180",
        "rotate270",
        "flip_x",
        "flip_y",
        "transpose",
        "anti_transpose",
    ];

    pub(crate) const fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    /// The one that undoes it.
    pub(crate) const fn inverse(self) -> Self {
        match self {
            Self::Rotate90 => Self::Rotate270,
            Self::Rotate270 => Self::Rotate90,
            _ => self,
        }
    }

    /// Whether to swap x and y, then whether to negate x, and whether to negate y.
    pub(crate) const fn parts(self) -> (bool, bool, bool) {
        match self {
            Self::Identity => (false, false, false),
            Self::Rotate90 => (true, true, false),
            Self::Rotate180 => (false, true, true),
            Self::Rotate270 => (true, false, true),
            Self::FlipX => (false, true, false),
            Self::FlipY => (false, false, true),
            Self::Transpose => (true, false, false),
            Self::AntiTranspose => (true, true, true),
        }
    }
}

/// Shows the variant's name in snake case, as every binding spells it.
///
/// ```
/// use hashlife::Symmetry;
///
/// assert_eq!(Symmetry::Rotate90.to_string(), "rotate90");
/// assert_eq!(Symmetry::AntiTranspose.to_string(), "anti_transpose");
/// ```
impl fmt::Display for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Reads a name exactly as [`Display`](fmt::Display) shows it.
///
/// ```
/// use hashlife::Symmetry;
///
/// assert_eq!("flip_x".parse::<Symmetry>()?, Symmetry::FlipX);
/// assert!("mirror".parse::<Symmetry>().is_err());
/// # Ok::<(), hashlife::Error>(())
/// ```
///
/// # Errors
///
/// [`InvalidInput`](crate::ErrorKind::InvalidInput), with the eight names, for any other text.
impl FromStr for Symmetry {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let found = Self::ALL.into_iter().find(|known| known.name() == name);
        found.ok_or_else(|| {
            let names = Self::NAMES.join(", ");
            Error::invalid(format!("unknown symmetry {name:?}; use one of {names}"))
        })
    }
}

/// A rotation or reflection of the square grid or the hexagonal one, as the rows of its matrix.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Motion(pub(super) [[i64; 2]; 2]);

impl Motion {
    /// Where (x, y) goes.
    pub fn apply(self, (x, y): (i64, i64)) -> (i64, i64) {
        self.0.map(|row| row[0] * x + row[1] * y).into()
    }

    /// `first`, and then this.
    pub(super) fn after(self, first: Self) -> Self {
        Self((self.0).map(|row| [0, 1].map(|at| row[0] * first.0[0][at] + row[1] * first.0[1][at])))
    }
}

impl From<Symmetry> for Motion {
    fn from(symmetry: Symmetry) -> Self {
        let (swap, negate_x, negate_y) = symmetry.parts();
        let [x, y] = [negate_x, negate_y].map(|negate| if negate { -1 } else { 1 });
        Self(if swap {
            [[0, x], [y, 0]]
        } else {
            [[x, 0], [0, y]]
        })
    }
}
