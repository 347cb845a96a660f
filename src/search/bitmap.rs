//! The quick proof that a soup has settled.
//!
//! The soup runs in a [`Field`], and its ships are lifted out. It has settled when the field comes
//! back cell for cell, and every ship is clear of all that lived in it meanwhile. What the bitmap
//! does with a soup never depends on the soups before it.

use super::cluster_counts::ClusterCounts;
use super::patch::{Patch, cell};
use super::ships::LiftedShips;
use super::{SoupCensus, SoupSearch};
use crate::analysis::{Ash, Body, Catalogue, Cell, CellStepper, WorkAccount};
use crate::direct::field::{Bitmap, COLUMNS, Field, ROWS};
use crate::error::Result;
use crate::leaf::strips::{STRIDE, StripKernel};
use crate::pattern::Pattern;

/// The generations between two looks for cycles and at the population.
const LOOK_EVERY: u64 = 64;

/// Ships are looked for less often, as one that has only just left takes much guarding.
const LIFT_EVERY: u64 = 2 * LOOK_EVERY;

/// A cycle is noticed if it comes round with the looks in so many of them.
const MAX_LAG: usize = 64;

/// What a look counts as, for the account's reports.
const CELLS_PER_LOOK: usize = 4096;

const MAX_PERIOD: u64 = 1024;

/// An older soup is better off in a tree.
const MAX_AGE: u64 = 1 << 15;

/// A generation by which the soup in the bitmap had settled, and the period of its field.
#[derive(Clone, Copy)]
pub(super) struct Proof {
    pub time: u64,
    period: u64,
}

pub(super) enum BitmapVerdict {
    Settled(Proof),
    Exploded,
    Undecided,
}

pub(super) struct SoupBitmap {
    kernel: StripKernel,
    field: Field,
    lifted: LiftedShips,
    clusters: ClusterCounts,
    /// The ships that have been counted since the last hand-over.
    ships: SoupCensus,
    /// For the proof: the field as it was, and all that has lived in it since.
    start: Bitmap,
    trail: Bitmap,
    /// A copy of the trail, to be taken apart.
    spare: Bitmap,
    patch: Patch,
    /// The field's outline at each look, and its signature if that outline was not new.
    signatures: Vec<(u64, Option<u64>)>,
    max_period: u64,
    /// The generation of the field.
    time: u64,
    /// From a cell of a soup to its place in the field.
    offset: Cell,
}

impl SoupBitmap {
    pub fn new(search: &SoupSearch, stepper: &CellStepper) -> Self {
        // A soup starts in the middle of the field, which is the middle of a strip.
        let [corner, size] = search.symmetry.frame();
        let offset = Cell {
            y: ((ROWS.start + ROWS.end) as i64 - size.1) / 2 - corner.1,
            x: ((COLUMNS.start + COLUMNS.end) as i64 - size.0) / 2 - corner.0,
        };
        Self {
            offset,
            time: 0,
            kernel: StripKernel::new(&stepper.tables),
            field: Field::new(),
            lifted: LiftedShips::default(),
            clusters: ClusterCounts::default(),
            ships: SoupCensus::default(),
            start: Bitmap::new(),
            trail: Bitmap::new(),
            spare: Bitmap::new(),
            patch: Patch::new(),
            signatures: Vec::new(),
            // No longer than a census would find within the budget.
            max_period: (search.budget.horizon() / 64).clamp(64, MAX_PERIOD),
        }
    }

    pub fn run(
        &mut self,
        search: &SoupSearch,
        number: u64,
        catalogue: &mut Catalogue,
        account: &mut WorkAccount,
    ) -> Result<BitmapVerdict> {
        self.load(search, number);
        self.run_until(
            search,
            search.budget.horizon().min(MAX_AGE),
            catalogue,
            account,
        )
    }

    /// Runs on to the last whole stride before `end`. A pause there changes nothing that follows.
    fn run_until(
        &mut self,
        search: &SoupSearch,
        end: u64,
        catalogue: &mut Catalogue,
        account: &mut WorkAccount,
    ) -> Result<BitmapVerdict> {
        let (mut time, stride) = (self.time, STRIDE as u64);
        let end = end / stride * stride;
        while time < end {
            let until = (time + 1)
                .next_multiple_of(LOOK_EVERY)
                .min(self.lifted.safe_until)
                .min(end);
            let strides = self
                .field
                .stride(&self.kernel, ((until - time) / stride) as usize);
            time += strides as u64 * stride;
            if !self.field.has_room() {
                break;
            }
            let is_look = time % LOOK_EVERY == 0 && !self.field.is_at_rest();
            if is_look {
                account.tick(CELLS_PER_LOOK)?;
                if self.has_more_than(search.max_population) {
                    return Ok(BitmapVerdict::Exploded);
                }
                if time % LIFT_EVERY == 0 {
                    let (field, patch) = (&mut self.field, &mut self.patch);
                    self.lifted.lift(field, time, patch, catalogue, account)?;
                }
            }
            if time >= self.lifted.safe_until && !self.lifted.guard(&mut self.field, time) {
                break;
            }
            let period = match self.field.is_at_rest() {
                true => Some(stride),
                false if is_look => self.lag().map(|looks| looks * LOOK_EVERY),
                false => None,
            };
            if let Some(most) = period {
                let Some(period) = self.trace(most.min(self.max_period)) else {
                    break;
                };
                if self
                    .trail
                    .extremes()
                    .is_none_or(|ash| self.lifted.is_clear_of(ash, time))
                {
                    return Ok(match self.has_more_than(search.max_population) {
                        true => BitmapVerdict::Exploded,
                        false => BitmapVerdict::Settled(Proof { time, period }),
                    });
                }
                self.field.set(&self.start);
            }
        }
        self.time = time;
        Ok(BitmapVerdict::Undecided)
    }

    /// Runs a soup on to within a stride of `time`, which is before that of its proof, and gives its
    /// cells as they lie in the field.
    pub fn replay(
        &mut self,
        search: &SoupSearch,
        time: u64,
        catalogue: &mut Catalogue,
        account: &mut WorkAccount,
    ) -> Result<Pattern> {
        self.run_until(search, time, catalogue, account)?;
        let cells = self.field.cells().places().map(cell);
        let cells = cells.chain(self.lifted.cells(self.time));
        let pattern = catalogue
            .engine
            .pattern(cells.map(|Cell { y, x }| (x, y)))?;
        (pattern.with_rule(search.rule.clone())?).with_generation(self.time)
    }

    /// Starts afresh with this soup, at generation 0.
    pub fn load(&mut self, search: &SoupSearch, number: u64) {
        self.time = 0;
        self.field.clear();
        self.lifted.clear();
        self.signatures.clear();
        self.start.clear();
        let Cell { y: top, x: left } = self.offset;
        let set = |x, y| self.start.set(((left + x) as usize, (top + y) as usize));
        search.symmetry.draw(&search.seed(number), set);
        self.field.set(&self.start);
    }

    fn has_more_than(&self, population: u64) -> bool {
        let ships = self
            .lifted
            .species()
            .map(|ship| ship.cycle.phases[0].len() as u64);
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
            if !self.field.step(&self.kernel, time) {
                break;
            }
            // Two tables may take turns.
            if time % 2 == 1 && *self.field.cells() == self.start {
                return Some(time + 1);
            }
        }
        None
    }

    /// Counts the objects of the soup that has just settled, and tells whether it could.
    pub fn count(
        &mut self,
        number: u64,
        proof: Proof,
        catalogue: &mut Catalogue,
        account: &mut WorkAccount,
    ) -> Result<bool> {
        let ash = (&self.start, &mut self.trail);
        if !(self.clusters).sift(ash, proof.period, &mut self.patch, catalogue, account)? {
            return Ok(false);
        }
        self.clusters.count(number);
        for apgcode in self.lifted.species().flat_map(|ship| &ship.apgcodes) {
            self.ships.add_objects(apgcode, 1, number);
        }
        Ok(true)
    }

    /// Before [`Self::count`], the ash as it lies in the field at the time of the proof.
    pub fn ash(
        &mut self,
        proof: Proof,
        catalogue: &mut Catalogue,
        account: &mut WorkAccount,
    ) -> Result<Option<Ash>> {
        let mut bodies = self.lifted.bodies(proof.time, catalogue, account)?;
        self.spare.clear();
        self.spare.add(&self.trail);
        while let Some(fits) = self.patch.take_cluster(&self.start, &mut self.spare) {
            let cluster =
                fits.then(|| catalogue.look_up(self.patch.cells(), proof.period, account));
            let Some(species) = cluster.transpose()?.flatten() else {
                return Ok(None);
            };
            bodies.push(Body::at(species, self.patch.place()));
        }
        Ok(Some(Ash::of(bodies)))
    }

    /// Adds the objects that have been counted to `census`.
    pub fn hand_over(&mut self, census: &mut SoupCensus) {
        self.clusters.hand_over(census);
        census.merge(std::mem::take(&mut self.ships));
    }
}
