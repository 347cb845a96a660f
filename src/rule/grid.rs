//! Bounded grids, and how their edges are joined.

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

    /// An unshifted torus. A side is at most `MAX_SIDE`, and 0 means unbounded.
    pub(crate) fn torus(width: u64, height: u64) -> Self {
        let (shift_x, shift_y) = (0, 0);
        Self::new(Topology::Torus { shift_x, shift_y }, width, height)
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

    /// The cell that is seen at (`u`, `v`), or `None` where all is dead.
    ///
    /// Both count from the top-left cell, and lie at most one step outside the grid. A cell inside
    /// shows itself.
    pub(crate) fn beyond(&self, u: i64, v: i64) -> Option<(i64, i64)> {
        let (width, height) = (self.width as i64, self.height as i64);
        let (across, down) = (crossing(u, width), crossing(v, height));
        let (u, v) = match self.topology {
            _ if (across, down) == (0, 0) => (u, v),
            Topology::Plane => return None,
            Topology::Torus { shift_x, shift_y } => (u + down * shift_x, v + across * shift_y),
            Topology::Klein { twisted, shifted } => match twisted {
                Sides::TopAndBottom if down != 0 => (width - 1 - u - i64::from(shifted), v),
                Sides::LeftAndRight if across != 0 => (u, height - 1 - v - i64::from(shifted)),
                _ => (u, v),
            },
            Topology::CrossSurface => (
                if down == 0 { u } else { width - 1 - u },
                if across == 0 { v } else { height - 1 - v },
            ),
            Topology::Sphere if across != 0 && down != 0 => (u - across, v - down),
            Topology::Sphere => (v - down, u - across),
        };
        Some((wrap(u, width), wrap(v, height)))
    }
}

/// −1 before a side of this length, 1 after it and 0 within it.
fn crossing(position: i64, length: i64) -> i64 {
    match length {
        0 => 0,
        _ => i64::from(position >= length) - i64::from(position < 0),
    }
}

fn wrap(position: i64, length: i64) -> i64 {
    position.checked_rem_euclid(length).unwrap_or(position)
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

#[cfg(test)]
mod tests {
    use crate::Rule;

    #[test]
    fn edges_and_corners_show_the_joined_cells() {
        // Above, below, left, right, the top-left corner and the top-right one.
        let places = [(1, -1), (1, 6), (-1, 1), (6, 1), (-1, -1), (6, -1)];
        for (suffix, expected) in [
            ("T6", [(1, 5), (1, 0), (5, 1), (0, 1), (5, 5), (0, 5)]),
            ("T6+2,6", [(5, 5), (3, 0), (5, 1), (0, 1), (3, 5), (4, 5)]),
            ("T6,6-2", [(1, 5), (1, 0), (5, 3), (0, 5), (5, 1), (0, 3)]),
            ("T6,0", [(1, -1), (1, 6), (5, 1), (0, 1), (5, -1), (0, -1)]),
            ("K6*,6", [(4, 5), (4, 0), (5, 1), (0, 1), (0, 5), (5, 5)]),
            ("K6,6*+1", [(1, 5), (1, 0), (5, 3), (0, 3), (5, 5), (0, 5)]),
            ("C6", [(4, 5), (4, 0), (5, 4), (0, 4), (0, 0), (5, 0)]),
            ("S6", [(0, 1), (5, 1), (1, 0), (1, 5), (0, 0), (5, 0)]),
        ] {
            let rule: Rule = format!("Life:{suffix}").parse().unwrap();
            let seen = places.map(|(u, v)| rule.grid().unwrap().beyond(u, v));
            assert_eq!(seen, expected.map(Some), "{suffix}");
        }
        let plane = super::Grid::plane(6, 6);
        assert_eq!(places.map(|(u, v)| plane.beyond(u, v)), [None; 6]);
    }

    #[test]
    fn the_largest_grid_does_not_overflow() {
        let side = 1_i64 << 62;
        let rule: Rule = format!("Life:T{side}+{}", side - 1).parse().unwrap();
        assert_eq!(rule.grid().unwrap().beyond(side, side), Some((side - 1, 0)));
    }
}
