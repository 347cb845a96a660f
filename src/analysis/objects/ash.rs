//! A pattern taken apart into periodic bodies, from which its whole future can be foretold.

use std::collections::{BTreeMap, BTreeSet};

use num_bigint::BigInt;

use super::contact::{Body, Encounter};
use super::coordinate_map::CoordinateMap;
use super::cycle::MAX_CELLS;
use super::disjoint_sets::DisjointSets;
use super::shape::{Cell, Dot, corners, from_first, places};
use super::species::Catalogue;
use super::stepper::CellStepper;
use crate::analysis::budget::WorkAccount;
use crate::analysis::growth::trend::swelling_limit;
use crate::error::Result;
use crate::pattern::Pattern;
use crate::store::Allowance;
use crate::tree::{Int, Rect};

/// Long enough for nearly all the ash of Life.
pub(crate) const FIRST_WINDOW: u64 = 4;

/// What following a cell takes, with its share of a body.
const BYTES_PER_CELL: usize = 136;

/// Cells are followed for this long at least, however many they are.
pub(crate) const SHORT_WINDOW: u64 = 64;

/// The longest period that [`Ash::take_apart`] looks for.
const LONG_WINDOW: u64 = 1 << 12;

/// A spark may be this far from what shed it.
const SPARK_REACH: i64 = 32;

/// No more distances are measured to find out what did.
const MAX_SPARK_PAIRS: usize = 1 << 20;

/// This many cells are stepped for one unit of work.
const CELLS_PER_WORK: usize = 4;

/// Follows the cells of a pattern, and groups those whose descendants come near each other.
pub(crate) struct CellGrouper {
    coordinates: CoordinateMap,
    start: Vec<Dot>,
    /// Of the cells of `start`.
    groups: DisjointSets,
    /// The generations followed so far.
    window: u64,
    cells: Vec<Dot>,
    /// For each of `cells`, an ancestor in `start`.
    ancestors: Vec<u32>,
    memory: Allowance,
    paid_cells: usize,
    /// The corners of the last group that did not repeat.
    misfit: [Cell; 2],
}

impl CellGrouper {
    /// The pattern has at most [`MAX_CELLS`], and is at an even generation if that matters.
    pub fn new(
        pattern: &Pattern,
        catalogue: &Catalogue,
        account: &mut WorkAccount,
    ) -> Result<Self> {
        let mut memory = catalogue.allowance();
        let (coordinates, start) = CoordinateMap::of(pattern, &mut memory, account)?;
        Self::of_list(coordinates, start, memory)
    }

    /// The same for sorted cells.
    pub fn of_list(
        coordinates: CoordinateMap,
        start: Vec<Dot>,
        mut memory: Allowance,
    ) -> Result<Self> {
        memory.take(start.len() * BYTES_PER_CELL)?;
        Ok(Self {
            coordinates,
            groups: DisjointSets::new(start.len()),
            window: 0,
            cells: start.clone(),
            ancestors: (0..start.len() as u32).collect(),
            memory,
            paid_cells: start.len(),
            misfit: corners(places(&start)),
            start,
        })
    }

    /// Doubles the window until every group repeats within it, or it reaches `max_window`.
    pub fn next_ash(
        &mut self,
        max_window: u64,
        catalogue: &mut Catalogue,
        account: &mut WorkAccount,
    ) -> Result<Option<Ash>> {
        while self.window < max_window {
            for _ in self.window..(2 * self.window).max(FIRST_WINDOW) {
                // Periodic cells do not swell like this, and an explosion would fill the memory.
                if self.cells.len() > swelling_limit(self.start.len()).min(MAX_CELLS) {
                    return Ok(None);
                }
                self.step(&catalogue.stepper, account)?;
            }
            if let Some(ash) = self.ash(catalogue, account)? {
                return Ok(Some(ash));
            }
        }
        Ok(None)
    }

    fn step(&mut self, stepper: &CellStepper, account: &mut WorkAccount) -> Result<()> {
        let count = self.cells.len();
        let unpaid = count.saturating_sub(self.paid_cells);
        self.memory.take(unpaid * BYTES_PER_CELL)?;
        self.paid_cells += unpaid;
        let (mut cells, mut ancestors) = (Vec::with_capacity(count), Vec::with_capacity(count));
        stepper.stencil.visit_sites(
            &self.cells,
            account,
            #[inline(always)]
            |site| {
                for (a, b) in site.links() {
                    let [a, b] = [a, b].map(|index| self.ancestors[index] as usize);
                    if a != b {
                        self.groups.join(a, b);
                    }
                }
                if let state @ 1.. = stepper.next_state(site.sum, self.window) {
                    cells.push(site.centre.in_state(state));
                    let parent = self.ancestors[site.near[0].1];
                    ancestors.push(self.groups.find(parent as usize) as u32);
                }
            },
        )?;
        account.charge(count.div_ceil(CELLS_PER_WORK) as u64);
        (self.cells, self.ancestors) = (cells, ancestors);
        self.window += 1;
        Ok(())
    }

    /// Joins each group that has died to the nearest that lives. It is no object alone, but may be
    /// what a spaceship sheds in each period.
    fn adopt_sparks(&mut self, account: &mut WorkAccount) -> Result<()> {
        let mut lives = vec![false; self.start.len()];
        for &ancestor in &self.ancestors {
            lives[self.groups.find(ancestor as usize)] = true;
        }
        let (living, sparks): (Vec<_>, Vec<_>) =
            (0..self.start.len()).partition(|&index| lives[self.groups.find(index)]);
        if sparks.len().saturating_mul(living.len()) > MAX_SPARK_PAIRS {
            return Ok(());
        }
        for spark in sparks {
            let distance = |&index: &usize| {
                let way = self.start[index].at - self.start[spark].at;
                way.x.abs().max(way.y.abs())
            };
            if let Some(nearest) = living
                .iter()
                .copied()
                .min_by_key(distance)
                .filter(|index| distance(index) <= SPARK_REACH)
            {
                self.groups.join(spark, nearest);
            }
            account.tick(living.len())?;
        }
        Ok(())
    }

    fn ash(&mut self, catalogue: &mut Catalogue, account: &mut WorkAccount) -> Result<Option<Ash>> {
        self.adopt_sparks(account)?;
        let mut bodies = Vec::with_capacity(self.groups.parts());
        for mut cells in self.groups.group(&self.start) {
            account.tick(cells.len())?;
            let bounds = corners(places(&cells));
            let first = from_first(&mut cells);
            let Some(species) = catalogue.look_up(cells, self.window, account)? else {
                self.misfit = bounds;
                return Ok(None);
            };
            bodies.push(Body::new(species, self.coordinates.locate(first)));
        }
        Ok(Some(Ash {
            window: self.window,
            ..Ash::of(bodies)
        }))
    }
}

/// Bodies that make up a pattern at time 0. For as long as none touch, they are its future too.
pub(crate) struct Ash {
    /// Those of one gait are together.
    bodies: Vec<Body>,
    /// No two bodies touch from time 0 until this.
    window: u64,
}

impl Ash {
    /// Of bodies that are known never to touch from time 0 on.
    pub fn of(mut bodies: Vec<Body>) -> Self {
        bodies.sort_by_key(Body::gait);
        let window = u64::MAX;
        Self { bodies, window }
    }

    /// The bodies of a pattern as [`CellGrouper::new`] takes it, or the box around some cells that are
    /// none. The bodies may yet collide.
    pub fn take_apart(
        pattern: &Pattern,
        catalogue: &mut Catalogue,
        account: &mut WorkAccount,
    ) -> Result<Result<Self, Rect>> {
        let mut grouper = CellGrouper::new(pattern, catalogue, account)?;
        let steps = (catalogue.stepper).affordable_steps(grouper.start.len() as u64);
        let window = steps.clamp(SHORT_WINDOW, LONG_WINDOW);
        Ok(grouper
            .next_ash(window, catalogue, account)?
            .ok_or_else(|| {
                let [[left, top], [right, bottom]] =
                    grouper.misfit.map(|cell| grouper.coordinates.locate(cell));
                Rect::new(&left, &top, right - &left + 1, bottom - &top + 1)
            }))
    }

    /// With more bodies, which may touch the others at any time.
    pub fn and(mut self, more: Vec<Body>) -> Self {
        self.bodies.extend(more);
        Self {
            window: 0,
            ..Self::of(self.bodies)
        }
    }

    pub fn moved(&self, by: &[Int; 2]) -> Self {
        let bodies = self.bodies.iter().map(|body| body.moved(by)).collect();
        Self { bodies, ..*self }
    }

    pub fn bodies(&self) -> &[Body] {
        &self.bodies
    }

    /// Whether some of its bodies have different velocities.
    pub fn scatters(&self) -> bool {
        let drifts = |pair: &[Body]| Encounter::new(&pair[0], &pair[1]).drift != Cell::ZERO;
        self.bodies.windows(2).any(drifts)
    }

    /// The times from `from` on at which two bodies, each left to itself, would touch. Of those
    /// that come round again and again, it has only those within a lap of time 0.
    pub fn contacts(&self, from: &BigInt, account: &mut WorkAccount) -> Result<BTreeSet<BigInt>> {
        let gaits: Vec<_> = self.bodies.chunk_by(|a, b| a.gait() == b.gait()).collect();
        let mut times = BTreeSet::new();
        for (index, these) in gaits.iter().enumerate() {
            for those in &gaits[..index] {
                let encounter = Encounter::new(&these[0], &those[0]);
                if encounter.drift == Cell::ZERO && encounter.lap <= self.window {
                    continue;
                }
                for a in *these {
                    for b in *those {
                        encounter.add_contacts([a, b], from, &mut times, account)?;
                    }
                    account.tick(those.len())?;
                }
                account.charge((these.len() as u64 * those.len() as u64) / 32);
            }
        }
        Ok(times)
    }

    /// Whether the bodies, each left to itself until `time`, are the cells of `pattern`.
    pub fn foretells(
        &self,
        pattern: &Pattern,
        time: &BigInt,
        account: &mut WorkAccount,
    ) -> Result<bool> {
        let cells: usize = self
            .bodies
            .iter()
            .map(|body| body.phase(time).0.len())
            .sum();
        Ok(pattern.population() <= cells.into() && self.at(time, pattern, account)? == *pattern)
    }

    /// The bodies, each left to itself until `time`, with the rule and the engine of `pattern`.
    pub fn at(
        &self,
        time: &BigInt,
        pattern: &Pattern,
        account: &mut WorkAccount,
    ) -> Result<Pattern> {
        let mut going = Ok(());
        let cells = self.bodies.iter().flat_map(|body| body.cells(time));
        let foretold = pattern.of_states(cells.take_while(|_| {
            going = account.tick(1);
            going.is_ok()
        }))?;
        going.map(|()| foretold)
    }

    /// How many there are of each object.
    pub fn objects(&self) -> BTreeMap<String, u64> {
        let mut counts = BTreeMap::new();
        for apgcode in self.bodies.iter().flat_map(|body| &body.species.apgcodes) {
            *counts.entry(apgcode).or_insert(0) += 1;
        }
        let owned = |(apgcode, count): (&String, u64)| (apgcode.clone(), count);
        counts.into_iter().map(owned).collect()
    }
}
