//! All the phases of a small periodic pattern.

use super::shape::{Cell, Dot};
use super::stepper::CellStepper;
use crate::analysis::budget::WorkAccount;
use crate::error::Result;
use crate::store::Allowance;

/// The most cells in a list, and in all the phases of a cycle together.
pub(crate) const MAX_CELLS: usize = 1 << 22;

/// Cells that come back, moved by `shift`, after as many generations as there are phases.
pub(crate) struct Cycle {
    /// The first is at an even generation. None is empty.
    pub phases: Vec<Vec<Dot>>,
    pub shift: Cell,
}

impl Cycle {
    /// Runs `cells` until they first come back, within `max_period` and [`MAX_CELLS`].
    pub fn find(
        cells: Vec<Dot>,
        max_period: u64,
        stepper: &CellStepper,
        allowance: &mut Allowance,
        account: &mut WorkAccount,
    ) -> Result<Option<Self>> {
        let (mut phases, mut next, mut total) = (Vec::new(), cells, 0);
        for time in 0..max_period {
            total += next.len();
            if next.is_empty() || total > MAX_CELLS {
                break;
            }
            allowance.take(next.capacity() * size_of::<Dot>())?;
            let later = stepper.step(&next, time, account)?;
            allowance.push(&mut phases, std::mem::replace(&mut next, later))?;
            if next.len() == phases[0].len() && (time % 2 == 1 || !stepper.blinks) {
                let shift = next[0].at - phases[0][0].at;
                let moved = phases[0]
                    .iter()
                    .map(|dot| (dot.at + shift).in_state(dot.state));
                if next.iter().copied().eq(moved) {
                    return Ok(Some(Self { phases, shift }));
                }
            }
        }
        Ok(None)
    }

    pub fn period(&self) -> u64 {
        self.phases.len() as u64
    }

    /// The cells of all the phases.
    pub fn weight(&self) -> usize {
        self.phases.iter().map(Vec::len).sum()
    }

    /// The cells at `time`, and how far to move them.
    pub fn at(&self, time: u64) -> (&[Dot], Cell) {
        let (laps, phase) = (time / self.period(), time % self.period());
        (&self.phases[phase as usize], self.shift * laps as i64)
    }
}

/// A period and a displacement that are `factor` times smaller, if there are such.
pub(crate) fn divide(period: u64, shift: (i64, i64), factor: u64) -> Option<(u64, (i64, i64))> {
    let divides = [period, shift.0.unsigned_abs(), shift.1.unsigned_abs()]
        .map(|number| number.is_multiple_of(factor));
    let part = |distance: i64| distance / factor as i64;
    (divides == [true; 3]).then(|| (period / factor, (part(shift.0), part(shift.1))))
}
