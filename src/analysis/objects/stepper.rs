//! A rule as it applies to lists of cells.
//!
//! Each cell in reach of a site adds something to the site's [`Sum`], which decides its next state. So
//! what some of those cells would do without the others is a matter of adding up.

use std::ops::Add;

use super::shape::{Cell, Dot};
use super::sites::{Site, effort, visit_sites};
use crate::analysis::budget::WorkAccount;
use crate::error::{Error, Result};
use crate::rule::{Motion, Rule, Sums, Transition, TruthTable, decay};

/// A cell is added to each site in reach, which beyond this range takes too long.
const MAX_RANGE: u32 = 16;

/// Cells are followed for as long as takes this many steps of a cell at range 1.
pub(crate) const MAX_CELL_STEPS: u64 = 1 << 24;

/// What some cells add up to at a site.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Sum {
    /// At range 1 it is the block, as a [`TruthTable`] reads it.
    total: i64,
    /// The state of the site itself.
    own: u8,
}

impl Add for Sum {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            total: self.total + other.total,
            own: self.own + other.own,
        }
    }
}

/// The totals at which a cell lives, from an even generation and from an odd one.
enum Law {
    Blocks([TruthTable; 2]),
    /// Those of a dead cell and of a live one, and what empty space adds to a total.
    Sums([[Sums; 2]; 2], i64),
}

/// Steps lists of cells by a rule, on the unbounded plane. Times count from an even generation.
pub(crate) struct CellStepper {
    law: Law,
    pub states: u16,
    /// How far a cell acts in a generation.
    pub reach: i64,
    /// What each cell in reach counts for, row by row, times the value of its state.
    weights: Vec<i64>,
    values: [i64; 256],
    /// Those that the rule has.
    pub symmetries: Vec<Motion>,
    /// Whether even and odd generations follow different laws.
    pub blinks: bool,
}

impl CellStepper {
    /// Fails for a rule whose objects are not told apart.
    pub fn new(rule: &Rule) -> Result<Self> {
        let refuse = |reason: &str| {
            let message = format!("there is no census under {rule:.120}: {reason}");
            Err(Error::invalid(message))
        };
        let transition = rule.transition();
        let mut values = std::array::from_fn(|state| (state == 1).into());
        let (law, weights) = match &transition {
            _ if transition.is_spontaneous() => return refuse("empty space comes alive in it"),
            _ if transition.is_triangular() => return refuse("its cells are triangles"),
            _ if transition.reach() > MAX_RANGE => {
                return refuse(&format!("its range is over {MAX_RANGE}"));
            }
            Transition::TwoStates(tables) => (Law::Blocks(*tables), bits_that_matter(&tables[0])),
            Transition::Generations(table, _) => {
                (Law::Blocks([*table; 2]), bits_that_matter(table))
            }
            Transition::Range { rule, .. } => {
                values = std::array::from_fn(|state| rule.value(state as u8) - rule.value(0));
                let span = -i64::from(rule.reach)..=rule.reach.into();
                let row = |y| span.clone().map(move |x| rule.weight(x, y));
                let sums = [false, true].map(|is_odd| rule.stored_sums(is_odd));
                let law = Law::Sums(sums, rule.sum_of_all(0));
                (law, span.clone().flat_map(row).collect())
            }
            Transition::Marked(_) | Transition::Table(_) => {
                rule.expect_two_states("a census outside Generations, Larger than Life and HROT")?;
                return refuse("it is a table that no rule of range 1 matches");
            }
        };
        Ok(Self {
            law,
            states: rule.states(),
            reach: transition.reach().into(),
            weights,
            values,
            symmetries: rule.motions(),
            blinks: transition.alternates(),
        })
    }

    /// Those of even and odd generations, if the rule has two states and range 1.
    pub fn tables(&self) -> Option<&[TruthTable; 2]> {
        match &self.law {
            Law::Blocks(tables) if self.states == 2 => Some(tables),
            _ => None,
        }
    }

    /// The generations until the background is the same again: 1 or 2.
    pub fn parity(&self) -> usize {
        1 + usize::from(self.blinks)
    }

    /// For how many generations it is affordable to follow so many cells.
    pub fn affordable_steps(&self, cells: u64) -> u64 {
        MAX_CELL_STEPS / (cells.max(1) * effort(self.reach) as u64)
    }

    /// What a cell in reach adds to a site. It is nothing if the cell makes no difference there.
    #[inline]
    pub fn share(&self, site: &Site<'_>, dot: Dot) -> Sum {
        let way = dot.at - site.centre;
        let place = (way.y + self.reach) * (2 * self.reach + 1) + way.x + self.reach;
        Sum {
            total: self.weights[place as usize] * self.values[usize::from(dot.state)],
            own: if way == Cell::ZERO { dot.state } else { 0 },
        }
    }

    #[inline]
    pub fn sum(&self, site: &Site<'_>) -> Sum {
        let shares = site.near.iter().map(|&(dot, _)| self.share(site, dot));
        shares.fold(Sum::default(), Sum::add)
    }

    /// The next state of a site that has this sum at `time`.
    #[inline]
    pub fn next_state(&self, Sum { total, own }: Sum, time: u64) -> u8 {
        let turn = (time % 2) as usize;
        let lives = match &self.law {
            Law::Blocks(tables) => tables[turn].get(total as usize),
            Law::Sums(sums, empty) => {
                let mut spans = sums[turn][usize::from(own == 1)].iter();
                spans.any(|span| span.contains(&(empty + total)))
            }
        };
        decay(own, lives, self.states as u8)
    }

    /// What the cells at `time` become.
    pub fn step(&self, cells: &[Dot], time: u64, account: &mut WorkAccount) -> Result<Vec<Dot>> {
        let mut next = Vec::with_capacity(cells.len());
        visit_sites(cells, self.reach, account, |site| {
            if let state @ 1.. = self.next_state(self.sum(site), time) {
                next.push(site.centre.in_state(state));
            }
        })?;
        Ok(next)
    }
}

/// Each cell's bit of a block, row by row, or 0 for a cell that the table ignores.
fn bits_that_matter(table: &TruthTable) -> Vec<i64> {
    let matters =
        |bit| (0..=TruthTable::FULL).any(|block| table.get(block) != table.get(block ^ bit));
    let bits = (0..9).rev().map(|place| 1 << place);
    bits.map(|bit| if matters(bit) { bit as i64 } else { 0 })
        .collect()
}
