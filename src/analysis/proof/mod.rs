//! The quick proof that a small pattern has settled, under a rule of two states and range 1.
//!
//! The pattern runs in a [`Field`], and its ships are lifted out. It has settled when the field comes
//! back cell for cell, and every ship is clear of all that lived in it meanwhile. What a run does
//! with a pattern never depends on the patterns before it.

mod history;
mod patch;
mod ships;
pub(super) mod workshop;

use super::budget::WorkAccount;
use super::objects::ash::Ash;
use super::objects::contact::Body;
use super::objects::shape::Cell;
use super::objects::species::{Catalogue, Species};
use crate::direct::field::{Bitmap, COLUMNS, Field, ROWS};
use crate::error::Result;
use crate::leaf::strips::{STRIDE, StripKernel};
use crate::rule::TruthTable;
use history::History;
use patch::Patch;
use ships::LiftedShips;

/// The generations between two looks for cycles and at the population.
const LOOK_EVERY: u64 = 64;

/// Ships are looked for less often, as one that has only just left takes much guarding.
const LIFT_EVERY: u64 = 2 * LOOK_EVERY;

/// A cycle is noticed if it comes round with the looks in so many of them.
const MAX_LAG: usize = 64;

/// What a look counts as, for the account's reports.
const CELLS_PER_LOOK: usize = 4096;

const MAX_PERIOD: u64 = 1024;

/// A wider or higher pattern would soon run out of room.
const MAX_SIDE: i64 = 768;

/// An older pattern is better off in a tree.
const MAX_AGE: u64 = 1 << 15;

/// When to give up.
#[derive(Clone, Copy)]
pub(crate) struct Limits {
    pub horizon: u64,
    pub max_population: u64,
    pub max_ships: usize,
    /// Whether the run can be gone through again afterwards.
    pub keeps_history: bool,
}

/// A generation by which the pattern had settled, and the period of its field.
#[derive(Clone, Copy)]
pub(crate) struct Proof {
    pub time: u64,
    pub period: u64,
}

pub(crate) enum Verdict {
    Settled(Proof),
    Exploded,
    Undecided,
}

pub(crate) struct FieldRun {
    kernel: StripKernel,
    field: Field,
    lifted: LiftedShips,
    /// For the proof: the field as it was, and all that has lived in it since.
    start: Bitmap,
    trail: Bitmap,
    spare: Bitmap,
    patch: Patch,
    /// The field's outline at each look, and its signature if that outline was not new.
    signatures: Vec<(u64, Option<u64>)>,
    history: History,
}

impl FieldRun {
    /// About the most that one takes.
    const BYTES: usize = 4 * Bitmap::BYTES + history::MAX_BYTES;

    pub fn new(tables: &[TruthTable; 2]) -> Self {
        Self {
            kernel: StripKernel::new(tables),
            field: Field::new(),
            lifted: LiftedShips::default(),
            start: Bitmap::new(),
            trail: Bitmap::new(),
            spare: Bitmap::new(),
            patch: Patch::new(),
            signatures: Vec::new(),
            history: History::default(),
        }
    }

    /// Where a box of this size starts, to be in the middle of the field and so of a strip, unless it
    /// is too large.
    pub fn corner_for((width, height): (i64, i64)) -> Option<Cell> {
        (width.max(height) <= MAX_SIDE).then(|| Cell {
            y: ((ROWS.start + ROWS.end) as i64 - height) / 2,
            x: ((COLUMNS.start + COLUMNS.end) as i64 - width) / 2,
        })
    }

    /// Starts afresh with the cells that are drawn, at an even generation that counts as 0.
    pub fn load(&mut self, draw: impl FnOnce(&mut Bitmap)) {
        self.lifted.clear();
        self.signatures.clear();
        self.history.clear();
        self.start.clear();
        draw(&mut self.start);
        self.field.set(&self.start);
    }

    /// Runs what has been loaded.
    pub fn prove(
        &mut self,
        limits: Limits,
        catalogue: &mut Catalogue,
        account: &mut WorkAccount,
    ) -> Result<Verdict> {
        let (mut time, stride) = (0, STRIDE as u64);
        let end = limits.horizon.min(MAX_AGE) / stride * stride;
        // No longer than a census would find within the budget.
        let max_period = (limits.horizon / 64).clamp(64, MAX_PERIOD);
        if limits.keeps_history {
            self.history.note(&self.field, time);
        }
        while time < end {
            let until = (time + 1)
                .next_multiple_of(LOOK_EVERY)
                .min(self.lifted.safe_until)
                .min(end);
            let strides = self
                .field
                .stride(&self.kernel, ((until - time) / stride) as usize);
            time += strides as u64 * stride;
            if !self.field.has_room() || self.ships().len() > limits.max_ships {
                break;
            }
            let is_look = time % LOOK_EVERY == 0 && !self.field.is_at_rest();
            if is_look {
                account.tick(CELLS_PER_LOOK)?;
                if self.has_more_than(limits.max_population) {
                    return Ok(Verdict::Exploded);
                }
                if time % LIFT_EVERY == 0 {
                    let (field, patch) = (&mut self.field, &mut self.patch);
                    self.lifted.lift(field, time, patch, catalogue, account)?;
                }
            }
            if time >= self.lifted.safe_until && !self.lifted.guard(&mut self.field, time) {
                break;
            }
            if is_look && limits.keeps_history {
                self.history.note(&self.field, time);
            }
            let period = match self.field.is_at_rest() {
                true => Some(stride),
                false if is_look => self.lag().map(|looks| looks * LOOK_EVERY),
                false => None,
            };
            if let Some(most) = period {
                let Some(period) = self.trace(most.min(max_period)) else {
                    break;
                };
                if self.lifted.is_clear_of(&self.trail, time) {
                    return Ok(match self.has_more_than(limits.max_population) {
                        true => Verdict::Exploded,
                        false => Verdict::Settled(Proof { time, period }),
                    });
                }
                self.field.set(&self.start);
            }
        }
        Ok(Verdict::Undecided)
    }

    fn has_more_than(&self, population: u64) -> bool {
        let ships = self.ships().map(|ship| ship.cycle.phases[0].len() as u64);
        let (cells, room) = (self.field.cells(), population.checked_sub(ships.sum()));
        room.is_none_or(|room| cells.capacity() > room && cells.population() > room)
    }

    /// How many looks ago the field seems to have been the same.
    fn lag(&mut self) -> Option<u64> {
        let outline = self.field.outline();
        let mut earlier = self.signatures.iter().rev().take(MAX_LAG);
        let is_known = earlier.clone().any(|earlier| earlier.0 == outline);
        let look = (outline, is_known.then(|| self.field.signature()));
        let lag = (look.1).and_then(|_| earlier.position(|&earlier| earlier == look));
        self.signatures.push(look);
        lag.map(|index| index as u64 + 1)
    }

    /// Runs the field until it is as it was, and gives that period, unless it is over `most`.
    fn trace(&mut self, most: u64) -> Option<u64> {
        self.start.clear();
        self.start.add(self.field.cells());
        self.trail.clear();
        for time in 0..most {
            self.trail.add(self.field.cells());
            let first = time as usize % 2;
            if !self.field.step(&self.kernel, first..first + 1) {
                break;
            }
            // Two tables may take turns.
            if time % 2 == 1 && *self.field.cells() == self.start {
                return Some(time + 1);
            }
        }
        None
    }

    /// The ships that are out of the field.
    pub fn ships(&self) -> impl ExactSizeIterator<Item = &Species> {
        self.lifted.species()
    }

    /// Takes the next cluster of objects out of a field that has just settled. It gives `None` at
    /// the end, and `Some(None)` for a cluster that is too large.
    pub fn next_cluster(&mut self) -> Option<Option<&Patch>> {
        let fits = self.patch.take_cluster(&self.start, &mut self.trail)?;
        Some(fits.then_some(&self.patch))
    }

    /// Takes all the clusters, as they lie in the field at the time of the proof, and the ships.
    pub fn ash(
        &mut self,
        proof: Proof,
        catalogue: &mut Catalogue,
        account: &mut WorkAccount,
    ) -> Result<Option<Ash>> {
        let mut bodies = self.lifted.bodies(proof.time, catalogue, account)?;
        while let Some(patch) = self.next_cluster() {
            let species = patch.map(|it| catalogue.look_up(it.cells(), proof.period, account));
            let Some((patch, species)) = patch.zip(species.transpose()?.flatten()) else {
                return Ok(None);
            };
            bodies.push(Body::at(species, patch.place()));
        }
        Ok(Some(Ash::of(bodies)))
    }
}
