//! Larger than Life and HROT: births and survivals by a sum over a wide neighbourhood.

mod parse;
mod shape;

use std::ops::RangeInclusive;

pub(super) use parse::{is_five_numbers, parse, parse_packed};
use shape::Shape;

use super::{Motion, Symmetry};

/// Sums at which something happens, in order and apart from each other.
pub(crate) type Sums = Vec<RangeInclusive<i64>>;

#[derive(PartialEq, Eq, Hash)]
pub(crate) struct Range {
    /// The canonical spelling.
    pub(super) spelling: String,
    /// The number after `R`.
    pub(super) radius: u32,
    /// How far away a neighbour can be, along either axis.
    pub reach: u32,
    pub states: u16,
    /// Row by row, those of the cells within reach. The cell's own is in the middle.
    weights: Vec<i16>,
    /// What each state counts for, unless state 1 alone counts.
    pub values: Option<Box<[u8; 256]>>,
    /// Whether every other cell has its neighbourhood upside down.
    pub is_triangular: bool,
    pub birth: Sums,
    pub survival: Sums,
}

impl Range {
    fn new(spelling: String, states: u16, shape: Shape, [birth, survival]: [Sums; 2]) -> Self {
        Self {
            spelling,
            radius: shape.radius,
            reach: shape.reach,
            states,
            weights: shape.weights,
            values: shape.values,
            is_triangular: shape.is_triangular,
            birth,
            survival,
        }
    }

    /// The weight of the cell `x` to the right and `y` down, which is 0 beyond the reach.
    pub fn weight(&self, x: i64, y: i64) -> i64 {
        let reach = i64::from(self.reach);
        match x.abs().max(y.abs()) <= reach {
            true => self.weights[((y + reach) * (2 * reach + 1) + x + reach) as usize].into(),
            false => 0,
        }
    }

    pub fn value(&self, state: u8) -> i64 {
        let values = self.values.as_ref();
        values.map_or((state == 1).into(), |values| {
            values[usize::from(state)].into()
        })
    }

    fn sum_of_nothing(&self) -> i64 {
        match self.value(0) {
            0 => 0,
            value => value * self.weights.iter().copied().map(i64::from).sum::<i64>(),
        }
    }

    pub fn is_spontaneous(&self) -> bool {
        let sum = self.sum_of_nothing();
        self.birth.iter().any(|sums| sums.contains(&sum))
    }

    /// Whether the middle of three rows of states 0 and 1 becomes 1, when all else is 0.
    pub(super) fn lives(&self, rows: [[bool; 3]; 3]) -> bool {
        let live = (0..9).filter(|at| rows[at / 3][at % 3]);
        let weight = live.map(|at| self.weight(at as i64 % 3 - 1, at as i64 / 3 - 1));
        let sum = self.sum_of_nothing() + weight.sum::<i64>() * (self.value(1) - self.value(0));
        let sums = if rows[1][1] {
            &self.survival
        } else {
            &self.birth
        };
        sums.iter().any(|sums| sums.contains(&sum))
    }

    pub(super) fn is_invariant(&self, symmetry: Symmetry) -> bool {
        let (reach, motion) = (i64::from(self.reach), Motion::from(symmetry));
        let mut places = (-reach..=reach).flat_map(|x| (-reach..=reach).map(move |y| (x, y)));
        places.all(|(x, y)| {
            let image = motion.apply((x, y));
            self.weight(x, y) == self.weight(image.0, image.1)
        })
    }
}
