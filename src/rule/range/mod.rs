//! Larger than Life and HROT: births and survivals by a sum over a wide neighbourhood.

mod parse;
mod shape;
mod sums;

pub(super) use parse::{is_five_numbers, parse, parse_packed};
use shape::Shape;
pub(crate) use sums::Sums;

use super::two_state::background::Background;
use super::{Motion, Symmetry, TruthTable};

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Range {
    /// The canonical spelling.
    pub(super) spelling: String,
    /// How far away a neighbour can be, along either axis.
    pub reach: u32,
    pub states: u16,
    /// Row by row, those of the cells within reach. The cell's own is in the middle.
    weights: Vec<i16>,
    /// The sum of the negative weights but for the cell's own, and that of the positive ones.
    pub weights_around: [i64; 2],
    /// Whether it counts the cells of state 1 in the whole square, with or without the cell itself.
    pub is_box: bool,
    /// What each state counts for, unless state 1 alone counts.
    pub values: Option<Box<[u8; 256]>>,
    /// Whether every other cell has its neighbourhood upside down.
    pub is_triangular: bool,
    birth: Sums,
    survival: Sums,
    /// Dead if there are more than two states.
    pub(super) background: Background,
    /// What states 0 and 1 become, if it is a Life-like or Generations rule in other words.
    pub(super) table: Option<TruthTable>,
}

impl Range {
    fn new(spelling: String, states: u16, shape: Shape, [birth, survival]: [Sums; 2]) -> Self {
        let (before, rest) = shape.weights.split_at(shape.weights.len() / 2);
        let total = |part: fn(i16) -> i16| {
            let sum = |half: &[i16]| half.iter().map(|&it| i64::from(part(it))).sum::<i64>();
            sum(before) + sum(&rest[1..])
        };
        let mut rule = Self {
            weights_around: [total(|weight| weight.min(0)), total(|weight| weight.max(0))],
            is_box: shape.values.is_none() && total(|weight| (weight != 1).into()) == 0,
            spelling,
            reach: shape.reach,
            states,
            weights: shape.weights,
            values: shape.values,
            is_triangular: shape.is_triangular,
            birth,
            survival,
            background: Background::Dead,
            table: None,
        };
        if states == 2 {
            rule.background = Background::new(
                sums::has(&rule.birth, rule.sum_of_all(0)),
                sums::has(&rule.survival, rule.sum_of_all(1)),
            );
        }
        if rule.reach == 1 && rule.values.is_none() && !rule.is_triangular {
            let table = TruthTable::of_rows(|rows| rule.lives(rows));
            // Under B0 the two families treat the edge of a grid differently.
            rule.table = (!table.get(0)).then_some(table);
        }
        rule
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

    /// The sum where every cell is in this state.
    pub fn sum_of_all(&self, state: u8) -> i64 {
        self.value(state) * (self.weights_around.iter().sum::<i64>() + self.weight(0, 0))
    }

    /// Whether stored space comes alive, as it does under B0 with more than two states.
    pub fn is_spontaneous(&self) -> bool {
        self.background == Background::Dead && sums::has(&self.birth, self.sum_of_all(0))
    }

    /// The sums of stored cells at which one is born and survives, from an odd generation or from
    /// an even one. The stored cells are those that differ from the background.
    pub fn stored_sums(&self, is_odd: bool) -> [Sums; 2] {
        let mut stored = [self.birth.clone(), self.survival.clone()];
        if self.background.is_alive(is_odd) {
            let total = self.sum_of_all(0) + self.sum_of_all(1);
            stored = [&self.survival, &self.birth].map(|own| sums::taken_from(total, own));
        }
        match self.background.is_alive(!is_odd) {
            true => stored.each_ref().map(sums::others),
            false => stored,
        }
    }

    /// Whether the middle of three rows of states 0 and 1 becomes 1, when all else is 0.
    pub(super) fn lives(&self, rows: [[bool; 3]; 3]) -> bool {
        let live = (0..9).filter(|at| rows[at / 3][at % 3]);
        let weight = live.map(|at| self.weight(at as i64 % 3 - 1, at as i64 / 3 - 1));
        let sum = self.sum_of_all(0) + weight.sum::<i64>() * (self.value(1) - self.value(0));
        let sums = if rows[1][1] {
            &self.survival
        } else {
            &self.birth
        };
        sums::has(sums, sum)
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
