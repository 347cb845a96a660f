//! Small patterns as sorted lists of cells, where a tree would cost more than it saves.

use std::ops::{Add, Mul, Sub};

use crate::rule::Motion;

/// A place or an offset. Cells sort row by row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Cell {
    pub y: i64,
    pub x: i64,
}

impl Cell {
    pub const ZERO: Self = Self { y: 0, x: 0 };

    pub fn zip(self, other: Self, combine: impl Fn(i64, i64) -> i64) -> Self {
        Self {
            y: combine(self.y, other.y),
            x: combine(self.x, other.x),
        }
    }

    pub fn transform(self, motion: Motion) -> Self {
        let (x, y) = motion.apply((self.x, self.y));
        Self { y, x }
    }

    pub fn in_state(self, state: u8) -> Dot {
        Dot { at: self, state }
    }
}

impl Add for Cell {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self.zip(other, i64::add)
    }
}

impl Sub for Cell {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.zip(other, i64::sub)
    }
}

impl Mul<i64> for Cell {
    type Output = Self;

    fn mul(self, times: i64) -> Self {
        self.zip(Self { y: times, x: times }, i64::mul)
    }
}

/// A cell of a list, with its state, which is not 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Dot {
    pub at: Cell,
    pub state: u8,
}

pub(crate) fn places(cells: &[Dot]) -> impl Iterator<Item = Cell> + Clone {
    cells.iter().map(|dot| dot.at)
}

/// The north-west and south-east corners of the box around some cells.
pub(crate) fn corners(cells: impl IntoIterator<Item = Cell>) -> [Cell; 2] {
    let boxes = cells.into_iter().map(|cell| [cell; 2]);
    boxes
        .reduce(|a, b| [a[0].zip(b[0], i64::min), a[1].zip(b[1], i64::max)])
        .unwrap_or_default()
}

/// Counts cells from the first, and tells where that was.
pub(crate) fn from_first(cells: &mut [Dot]) -> Cell {
    let first = places(cells).next().unwrap_or_default();
    cells.iter_mut().for_each(|dot| dot.at = dot.at - first);
    first
}

/// The same sorted cells, counted from the first, whichever of the `motions` they have been through.
pub(crate) fn least_image(cells: &[Dot], motions: &[Motion]) -> Vec<Dot> {
    let image = |&motion| {
        let turn = |dot: &Dot| dot.at.transform(motion).in_state(dot.state);
        let mut image = Vec::from_iter(cells.iter().map(turn));
        image.sort_unstable();
        from_first(&mut image);
        image
    };
    motions.iter().map(image).min().unwrap_or_default()
}
