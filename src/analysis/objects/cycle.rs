//! All the phases of a small periodic pattern.

use super::shape::{Cell, Dot};
use super::stepper::CellStepper;
use crate::analysis::budget::WorkAccount;
use crate::error::Result;
use crate::store::Allowance;

/// The most cells in a list, and in all the phases of a cycle together.
pub(crate) const MAX_CELLS: usize = 1 << 22;

/// Most large groups never come back. So phases beyond so many cells are not kept, but found again.
const KEPT_CELLS: usize = 1 << 14;

/// A list has room to spare.
const BYTES_PER_CELL: usize = size_of::<Dot>() * 3 / 2;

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
        let (mut phases, mut unkept, mut total) = (vec![cells], None, 0);
        // The phases that are kept, and two more at a time.
        let (mut working, mut paid) = (allowance.another(), 0);
        for time in 0..max_period {
            let now: &Vec<Dot> = unkept.as_ref().unwrap_or(&phases[phases.len() - 1]);
            total += now.len();
            if now.is_empty() || total > MAX_CELLS {
                break;
            }
            let unpaid = (total.min(KEPT_CELLS) + 2 * now.len()).saturating_sub(paid);
            working.take(unpaid * BYTES_PER_CELL)?;
            paid += unpaid;
            let next = stepper.step(now, time, account)?;
            if (time % 2 == 1 || !stepper.blinks)
                && let Some(shift) = shift_between(&phases[0], &next)
            {
                drop((working, unkept, next));
                allowance.take(total * BYTES_PER_CELL)?;
                for last in phases.len() - 1..time as usize {
                    phases.push(stepper.step(&phases[last], last as u64, account)?);
                }
                return Ok(Some(Self { phases, shift }));
            }
            match total > KEPT_CELLS {
                true => unkept = Some(next),
                false => phases.push(next),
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

/// The move that takes some cells to the `others`, if there is one.
fn shift_between(cells: &[Dot], others: &[Dot]) -> Option<Cell> {
    let shift = others.first()?.at - cells.first()?.at;
    let moved = cells.iter().map(|dot| (dot.at + shift).in_state(dot.state));
    (cells.len() == others.len() && others.iter().copied().eq(moved)).then_some(shift)
}

/// A period and a displacement that are `factor` times smaller, if there are such.
pub(crate) fn divide(period: u64, shift: (i64, i64), factor: u64) -> Option<(u64, (i64, i64))> {
    let divides = [period, shift.0.unsigned_abs(), shift.1.unsigned_abs()]
        .map(|number| number.is_multiple_of(factor));
    let part = |distance: i64| distance / factor as i64;
    (divides == [true; 3]).then(|| (period / factor, (part(shift.0), part(shift.1))))
}
