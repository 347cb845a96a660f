//! A rule as it applies to lists of cells.
//!
//! Each cell in reach of a site adds something to the site's [`Sum`], which decides its next state. So
//! what some of those cells would do without the others is a matter of adding up.

use super::shape::Dot;
use super::sites::{Stencil, Sum};
use crate::analysis::budget::WorkAccount;
use crate::error::{Error, Result};
use crate::rule::{Motion, Rule, Sums, Transition, TruthTable, decay};

/// A cell is added to each site in reach, which beyond this range takes too long.
const MAX_RANGE: u32 = 16;

/// Cells are followed for as long as takes this many steps of a cell at range 1.
pub(crate) const MAX_CELL_STEPS: u64 = 1 << 24;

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
    pub stencil: Stencil,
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
        let (law, stencil) = match &transition {
            _ if transition.is_spontaneous() => return refuse("empty space comes alive in it"),
            _ if transition.is_triangular() => return refuse("its cells are triangles"),
            _ if transition.reach() > MAX_RANGE => {
                return refuse(&format!("its range is over {MAX_RANGE}"));
            }
            Transition::TwoStates(tables) => (Law::Blocks(*tables), blocks_for(&tables[0])),
            Transition::Generations(table, _) => (Law::Blocks([*table; 2]), blocks_for(table)),
            Transition::Range { rule, .. } => {
                let value = |state| rule.value(state) - rule.value(0);
                let span = -i64::from(rule.reach)..=rule.reach.into();
                let row = |y| span.clone().map(move |x| rule.weight(x, y));
                let sums = [false, true].map(|is_odd| rule.stored_sums(is_odd));
                let law = Law::Sums(sums, rule.sum_of_all(0));
                let (weights, values) = (span.clone().flat_map(row), (0..=u8::MAX).map(value));
                (
                    law,
                    Stencil::new(*span.end(), weights.collect(), values.collect()),
                )
            }
            Transition::Marked(_) | Transition::Table(_) => {
                rule.expect_two_states("a census under such a rule")?;
                return refuse("it is a table that no rule of range 1 matches");
            }
        };
        Ok(Self {
            law,
            states: rule.states(),
            stencil,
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
        MAX_CELL_STEPS / (cells.max(1) * self.stencil.effort() as u64)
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
        self.stencil.visit_sites(cells, account, |site| {
            if let state @ 1.. = self.next_state(site.sum, time) {
                next.push(site.centre.in_state(state));
            }
        })?;
        Ok(next)
    }
}

/// The totals are blocks, without the cells that the table ignores.
fn blocks_for(table: &TruthTable) -> Stencil {
    let matters = |&bit: &usize| {
        (0..=TruthTable::FULL).any(|block| table.get(block) != table.get(block ^ bit))
    };
    Stencil::of_blocks((0..9).map(|place| 1 << place).filter(matters).sum())
}
