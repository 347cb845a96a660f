//! Rectangles of cells.

use std::fmt;

use num_bigint::BigInt;
use num_traits::{Signed, Zero};

use crate::integer::Integer;

/// A rectangle of cells, of any size and at any place. x grows right and y grows down.
///
/// ```
/// use hashlife::{Pattern, Rect};
///
/// let glider: Pattern = "bo$2bo$3o!".parse()?;
/// assert_eq!(glider.advance(4)?.bounding_box(), Some(Rect::new(1, 1, 3, 3)));
/// # Ok::<(), hashlife::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rect {
    x: BigInt,
    y: BigInt,
    width: BigInt,
    height: BigInt,
}

impl Rect {
    /// The rectangle whose top-left cell is (`x`, `y`). A negative side counts as 0.
    ///
    /// ```
    /// let rect = hashlife::Rect::new(-1, -1, 3, 2);
    /// assert_eq!(rect.to_string(), "3×2 at (-1, -1)");
    /// ```
    pub fn new(
        x: impl Integer,
        y: impl Integer,
        width: impl Integer,
        height: impl Integer,
    ) -> Self {
        Self {
            x: x.into_big(),
            y: y.into_big(),
            width: width.into_big().max(BigInt::ZERO),
            height: height.into_big().max(BigInt::ZERO),
        }
    }

    /// The leftmost column.
    ///
    /// ```
    /// assert_eq!(*hashlife::Rect::new(1, 2, 3, 4).x(), 1.into());
    /// ```
    pub fn x(&self) -> &BigInt {
        &self.x
    }

    /// The top row.
    ///
    /// ```
    /// assert_eq!(*hashlife::Rect::new(1, 2, 3, 4).y(), 2.into());
    /// ```
    pub fn y(&self) -> &BigInt {
        &self.y
    }

    /// The number of columns.
    ///
    /// ```
    /// assert_eq!(*hashlife::Rect::new(1, 2, 3, 4).width(), 3.into());
    /// ```
    pub fn width(&self) -> &BigInt {
        &self.width
    }

    /// The number of rows.
    ///
    /// ```
    /// assert_eq!(*hashlife::Rect::new(1, 2, 3, 4).height(), 4.into());
    /// ```
    pub fn height(&self) -> &BigInt {
        &self.height
    }

    /// Whether the cell (`x`, `y`) is inside.
    ///
    /// ```
    /// let rect = hashlife::Rect::new(0, 0, 3, 3);
    /// assert!(rect.contains(2, 0) && !rect.contains(3, 0));
    /// ```
    pub fn contains(&self, x: impl Integer, y: impl Integer) -> bool {
        let within = |offset: BigInt, side: &BigInt| !offset.is_negative() && offset < *side;
        within(x.into_big() - &self.x, &self.width) && within(y.into_big() - &self.y, &self.height)
    }

    /// With `margin` more cells on each side.
    pub(crate) fn widened(&self, margin: impl Integer) -> Self {
        let margin = margin.into_big();
        let both = &margin * 2_u32;
        Self::new(
            &self.x - &margin,
            &self.y - &margin,
            &self.width + &both,
            &self.height + &both,
        )
    }

    /// The first column and the width for axis 0, and otherwise the first row and the height.
    pub(crate) fn span(&self, axis: usize) -> (&BigInt, &BigInt) {
        [(&self.x, &self.width), (&self.y, &self.height)][axis]
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.width.is_zero() || self.height.is_zero()
    }
}

impl fmt::Display for Rect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}×{} at ({}, {})",
            self.width, self.height, self.x, self.y
        )
    }
}
