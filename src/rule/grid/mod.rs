//! Bounded grids, and how their edges are joined.

pub(super) mod suffix;

use std::fmt;

/// A bounded grid: a plane, torus, Klein bottle, cross-surface or sphere.
///
/// It is written after a rule and a colon, in Golly's notation. Its columns start at
/// x = −⌊width / 2⌋ and its rows at y = −⌊height / 2⌋.
///
/// ```
/// let rule: hashlife::Rule = "B3/S23:k30,20".parse()?;
/// assert_eq!(rule.grid().unwrap().to_string(), "K30,20*");
/// # Ok::<(), hashlife::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Grid {
    topology: Topology,
    /// At most `MAX_SIDE`. 0 is unbounded, which only a plane or an unshifted torus can be.
    width: u64,
    height: u64,
}

/// How the edges of a grid are joined.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Topology {
    /// Everything outside is dead.
    Plane,
    /// At most one shift is not 0, and it is smaller in magnitude than the side that it runs along.
    Torus {
        /// Below the bottom, column `u` shows column `u + shift_x` of the top row.
        shift_x: i64,
        /// Past the right, row `v` shows row `v + shift_y` of the left column.
        shift_y: i64,
    },
    /// Crossing the `twisted` sides takes position `p` along them to `length - 1 - p`, or to
    /// `length - 2 - p` if `shifted`, which only an even length can be.
    Klein { twisted: Sides, shifted: bool },
    /// Both pairs of sides are twisted.
    CrossSurface,
    /// The top is joined to the left and the bottom to the right. The grid is square.
    Sphere,
}

impl Topology {
    pub const UNSHIFTED_TORUS: Self = Self::Torus {
        shift_x: 0,
        shift_y: 0,
    };
}

/// A pair of opposite sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Sides {
    TopAndBottom,
    LeftAndRight,
}

impl Grid {
    pub(crate) const MAX_SIDE: u64 = 1 << 62;

    /// The arguments keep to the conditions written on the fields and on [`Topology`].
    pub(super) fn new(topology: Topology, width: u64, height: u64) -> Self {
        debug_assert!(width <= Self::MAX_SIDE && height <= Self::MAX_SIDE);
        Self {
            topology,
            width,
            height,
        }
    }

    /// A plane with dead borders. A side is at most `MAX_SIDE`, and 0 means unbounded.
    pub(crate) fn plane(width: u64, height: u64) -> Self {
        Self::new(Topology::Plane, width, height)
    }

    /// A torus with no shift. The sides are as for a [`plane`](Self::plane).
    pub(crate) fn torus(width: u64, height: u64) -> Self {
        Self::new(Topology::UNSHIFTED_TORUS, width, height)
    }

    /// The number of columns, or `None` if there is no end to them.
    ///
    /// ```
    /// let tube: hashlife::Rule = "B3/S23:T30,0".parse()?;
    /// assert_eq!(tube.grid().unwrap().width(), Some(30));
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn width(&self) -> Option<u64> {
        (self.width != 0).then_some(self.width)
    }

    /// The number of rows, or `None` if there is no end to them.
    ///
    /// ```
    /// let tube: hashlife::Rule = "B3/S23:T30,0".parse()?;
    /// assert_eq!(tube.grid().unwrap().height(), None);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn height(&self) -> Option<u64> {
        (self.height != 0).then_some(self.height)
    }

    /// Where the top-left cell goes of a box that has no position of its own, such as an array or
    /// RLE without `Pos`. As in Golly, a box that fits is centred, and any other starts at the
    /// grid's corner.
    ///
    /// ```
    /// let rule: hashlife::Rule = "B3/S23:T8,8".parse()?;
    /// assert_eq!(rule.grid().unwrap().place(3, 8), (-1, -4));
    /// assert_eq!(rule.grid().unwrap().place(3, 9), (-4, -4));
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn place(&self, width: u64, height: u64) -> (i64, i64) {
        if self.holds(width, height) {
            (-((width / 2) as i64), -((height / 2) as i64))
        } else {
            self.start().into()
        }
    }

    /// Whether a box of this size has cells, and fits.
    pub(crate) fn holds(&self, width: u64, height: u64) -> bool {
        let fits = |size: u64, side: Option<u64>| size > 0 && side.is_none_or(|side| size <= side);
        fits(width, self.width()) && fits(height, self.height())
    }

    pub(crate) fn topology(&self) -> Topology {
        self.topology
    }

    /// The x of the first column, or 0 if the width is unbounded.
    pub(crate) fn left(&self) -> i64 {
        -((self.width / 2) as i64)
    }

    /// The y of the first row, or 0 if the height is unbounded.
    pub(crate) fn top(&self) -> i64 {
        -((self.height / 2) as i64)
    }

    /// The first column and the first row.
    pub(crate) fn start(&self) -> [i64; 2] {
        [self.left(), self.top()]
    }

    /// The width and the height.
    pub(crate) fn sides(&self) -> [Option<u64>; 2] {
        [self.width(), self.height()]
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { width, height, .. } = self;
        let shift = |cells: i64| match cells {
            0 => String::new(),
            _ => format!("{cells:+}"),
        };
        f.pad(&match self.topology {
            Topology::Plane => format!("P{width},{height}"),
            Topology::Torus { shift_x, shift_y } => {
                format!("T{width}{},{height}{}", shift(shift_x), shift(shift_y))
            }
            Topology::Klein { twisted, shifted } => match twisted {
                Sides::TopAndBottom => format!("K{width}*{},{height}", shift(shifted.into())),
                Sides::LeftAndRight => format!("K{width},{height}*{}", shift(shifted.into())),
            },
            Topology::CrossSurface => format!("C{width},{height}"),
            Topology::Sphere => format!("S{width}"),
        })
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid({self})")
    }
}
