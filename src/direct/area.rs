//! Rectangles in machine integers. Axis 0 is x and axis 1 is y.

use std::ops::Range;

use crate::rule::Grid;

pub(crate) type Point = [i64; 2];

/// No tile reaches this far from the origin, so sums of two coordinates cannot overflow.
const ENDLESS: i64 = (1 << 62) - 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Area {
    pub start: Point,
    pub end: Point,
}

impl Area {
    /// The one that adds nothing to a [`hull`](Self::hull).
    pub const NONE: Self = Self {
        start: [ENDLESS; 2],
        end: [-ENDLESS; 2],
    };

    pub const ALL: Self = Self {
        start: [-ENDLESS; 2],
        end: [ENDLESS; 2],
    };

    #[inline]
    pub fn new(start: Point, size: Point) -> Self {
        let end = [start[0] + size[0], start[1] + size[1]];
        Self { start, end }
    }

    pub fn of_grid(grid: &Grid) -> Self {
        let mut area = Self::ALL;
        for (axis, side) in grid.sides().into_iter().enumerate() {
            if let Some(side) = side {
                area.start[axis] = grid.start()[axis];
                area.end[axis] = area.start[axis] + side as i64;
            }
        }
        area
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.start[0] >= self.end[0] || self.start[1] >= self.end[1]
    }

    #[inline]
    pub fn size(self) -> Point {
        [self.end[0] - self.start[0], self.end[1] - self.start[1]]
    }

    #[inline]
    pub fn span(self, axis: usize) -> Range<i64> {
        self.start[axis]..self.end[axis]
    }

    /// As [`span`](Self::span), for an area with no negative coordinate.
    #[inline]
    pub fn indices(self, axis: usize) -> Range<usize> {
        self.start[axis] as usize..self.end[axis] as usize
    }

    /// The same cells, counted from `corner`.
    #[inline]
    pub fn seen_from(self, corner: Point) -> Self {
        self.moved([-corner[0], -corner[1]])
    }

    #[inline]
    pub fn moved(self, [x, y]: Point) -> Self {
        Self {
            start: [self.start[0] + x, self.start[1] + y],
            end: [self.end[0] + x, self.end[1] + y],
        }
    }

    #[inline]
    pub fn widened(self, margin: i64) -> Self {
        Self {
            start: self.start.map(|start| start - margin),
            end: self.end.map(|end| end + margin),
        }
    }

    #[inline]
    pub fn overlap(self, other: Self) -> Self {
        Self {
            start: [0, 1].map(|axis| self.start[axis].max(other.start[axis])),
            end: [0, 1].map(|axis| self.end[axis].min(other.end[axis])),
        }
    }

    /// The least area that holds both.
    #[inline]
    pub fn hull(self, other: Self) -> Self {
        Self {
            start: [0, 1].map(|axis| self.start[axis].min(other.start[axis])),
            end: [0, 1].map(|axis| self.end[axis].max(other.end[axis])),
        }
    }

    /// The columns and rows of the blocks of this `size` that it meets, if one starts at (0, 0).
    #[inline]
    pub fn in_blocks(self, size: Point) -> Self {
        Self {
            start: [0, 1].map(|axis| self.start[axis].div_euclid(size[axis])),
            end: [0, 1].map(|axis| (self.end[axis] - 1).div_euclid(size[axis]) + 1),
        }
    }

    /// Row by row.
    #[inline]
    pub fn points(self) -> impl Iterator<Item = Point> {
        (self.span(1)).flat_map(move |y| self.span(0).map(move |x| [x, y]))
    }
}
