//! The symmetries of the square.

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
