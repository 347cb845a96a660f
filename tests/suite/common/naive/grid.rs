//! Bounded grids, edge by edge.

use std::fmt;

use super::Cells;

/// A grid in Golly's coordinates. A size of 0 is unbounded.
#[derive(Clone, Copy, Debug)]
pub struct NaiveGrid {
    pub joining: Joining,
    pub width: i64,
    pub height: i64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Joining {
    /// `Pw,h`
    Plane,
    /// `Tw+x,h` or `Tw,h+y`
    Torus { shift_x: i64, shift_y: i64 },
    /// `Kw*,h` or `Kw*+1,h`
    KleinTopBottom { shifted: bool },
    /// `Kw,h*` or `Kw,h*+1`
    KleinLeftRight { shifted: bool },
    /// `Cw,h`
    CrossSurface,
    /// `Sw`
    Sphere,
}

impl NaiveGrid {
    pub fn new(joining: Joining, width: i64, height: i64) -> Self {
        Self {
            joining,
            width,
            height,
        }
    }

    pub fn plane(width: i64, height: i64) -> Self {
        Self::new(Joining::Plane, width, height)
    }

    pub fn torus(width: i64, height: i64) -> Self {
        let (shift_x, shift_y) = (0, 0);
        Self::new(Joining::Torus { shift_x, shift_y }, width, height)
    }

    pub fn left(&self) -> i64 {
        -(self.width / 2)
    }

    pub fn top(&self) -> i64 {
        -(self.height / 2)
    }

    pub fn contains(&self, (x, y): (i64, i64)) -> bool {
        self.outside((x - self.left(), y - self.top())) == (false, false)
    }

    /// The cell of the grid that is seen at a place, unless that is beyond a dead border.
    pub fn seen(&self, (x, y): (i64, i64)) -> Option<(i64, i64)> {
        let (mut u, mut v) = (x - self.left(), y - self.top());
        // Two crossings the same way undo any twist, and leave only a torus's shift.
        if self.joining != Joining::Plane {
            let laps = |at: i64, side: i64| at.checked_div(2 * side).unwrap_or(0) * 2;
            let (shift_x, shift_y) = match self.joining {
                Joining::Torus { shift_x, shift_y } => (shift_x, shift_y),
                _ => (0, 0),
            };
            for _ in 0..2 {
                let (across, down) = (laps(u, self.width), laps(v, self.height));
                u += down * shift_x - across * self.width;
                v += across * shift_y - down * self.height;
            }
        }
        let (u, v) = self.seen_at((u, v))?;
        Some((u + self.left(), v + self.top()))
    }

    fn outside(&self, (u, v): (i64, i64)) -> (bool, bool) {
        let outside = |at, size| size != 0 && !(0..size).contains(&at);
        (outside(u, self.width), outside(v, self.height))
    }

    /// The places just outside the grid at which one of `cells` is seen.
    pub(super) fn images(&self, cells: &[(i64, i64)]) -> Cells {
        // Cells are neighbours both ways, so whoever sees a cell across an edge is seen by it.
        let mut images = Cells::new();
        for &cell in cells {
            for (_, neighbour) in self.across_edges(cell) {
                let places = self.across_edges(neighbour);
                images.extend(
                    places
                        .filter(|&(_, seen)| seen == cell)
                        .map(|(place, _)| place),
                );
            }
        }
        images
    }

    /// The places outside the grid that touch a cell, each with the cell that is seen there.
    fn across_edges(&self, (x, y): (i64, i64)) -> impl Iterator<Item = ((i64, i64), (i64, i64))> {
        let inland = self.contains((x - 1, y - 1)) && self.contains((x + 1, y + 1));
        (0..if inland { 0 } else { 9 })
            .map(move |at| (x + at % 3 - 1, y + at / 3 - 1))
            .filter(|&place| !self.contains(place))
            .filter_map(|place| Some((place, self.seen(place)?)))
    }

    /// Crosses one edge at a time until the place, counted from the top left, is inside.
    pub(super) fn seen_at(&self, (u, v): (i64, i64)) -> Option<(i64, i64)> {
        use Joining::*;
        let (w, h) = (self.width, self.height);
        let (sideways, upright) = self.outside((u, v));
        if !sideways && !upright {
            return Some((u, v));
        }
        self.seen_at(match self.joining {
            Plane => return None,
            Sphere if v < 0 => (-1 - v, u),
            Sphere if v >= h => (2 * w - 1 - v, u),
            Sphere if u < 0 => (v, -1 - u),
            Sphere => (v, 2 * h - 1 - u),
            Torus { shift_x, .. } if upright && v < 0 => (u - shift_x, v + h),
            Torus { shift_x, .. } if upright => (u + shift_x, v - h),
            Torus { shift_y, .. } if u < 0 => (u + w, v - shift_y),
            Torus { shift_y, .. } => (u - w, v + shift_y),
            KleinTopBottom { shifted: true } if upright && w % 2 == 0 => {
                (w - 2 - u, v - v.signum() * h)
            }
            KleinTopBottom { .. } | CrossSurface if upright => (w - 1 - u, v - v.signum() * h),
            KleinLeftRight { .. } if upright => (u, v.rem_euclid(h)),
            KleinLeftRight { shifted: true } if h % 2 == 0 => (u - u.signum() * w, h - 2 - v),
            KleinLeftRight { .. } | CrossSurface => (u - u.signum() * w, h - 1 - v),
            KleinTopBottom { .. } => (u.rem_euclid(w), v),
        })
    }
}

impl fmt::Display for NaiveGrid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (w, h) = (self.width, self.height);
        let shift = |by: i64| {
            if by == 0 {
                String::new()
            } else {
                format!("{by:+}")
            }
        };
        match self.joining {
            Joining::Plane => write!(f, "P{w},{h}"),
            Joining::Torus { shift_x, shift_y } => {
                write!(f, "T{w}{},{h}{}", shift(shift_x), shift(shift_y))
            }
            Joining::KleinTopBottom { shifted } => write!(f, "K{w}*{},{h}", shift(shifted.into())),
            Joining::KleinLeftRight { shifted } => write!(f, "K{w},{h}*{}", shift(shifted.into())),
            Joining::CrossSurface => write!(f, "C{w},{h}"),
            Joining::Sphere => write!(f, "S{w}"),
        }
    }
}
