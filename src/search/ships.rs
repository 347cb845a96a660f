//! Spaceships that are lifted out of a field as they leave the rest behind, and put back if it
//! catches up with them.
//!
//! A ship flies on its own for as long as it is beyond all the field's cells on a side that it is
//! heading for, and touches no other that is lifted.

use std::collections::BTreeSet;
use std::rc::Rc;

use num_integer::Integer;

use super::patch::{Patch, cell};
use crate::analysis::{Body, Catalogue, Cell, Encounter, Species, WorkAccount};
use crate::direct::field::{COLUMNS, Field, Place, ROWS, signature};
use crate::error::Result;
use crate::leaf::strips::STRIDE;
use crate::store::Map;

/// The ways out of a field, in the order of its [extremes](Field::extremes).
const SIDES: [Cell; 4] = [
    Cell { y: 0, x: -1 },
    Cell { y: 0, x: 1 },
    Cell { y: -1, x: 0 },
    Cell { y: 1, x: 0 },
];

/// Cells this far apart have no neighbour in common.
const APART: i64 = 3;

/// Finding out that a shape is no ship is slow, and chaos has no end of shapes. So a larger or
/// slower ship is sought only on a side that has moved out at each of so many looks, and only in a
/// shape that has been seen there before.
const STEADY_LOOKS: u32 = 3;

/// How far a ship reaches from its leading cell, and its longest period.
#[derive(Clone, Copy)]
struct ShipLimits {
    reach: usize,
    max_period: u64,
}

const CLASSES: [ShipLimits; 2] = [
    ShipLimits {
        reach: 3,
        max_period: 8,
    },
    ShipLimits {
        reach: 24,
        max_period: 64,
    },
];

/// What is known of shapes starts afresh when there are so many.
const MAX_SHAPES: usize = 1 << 13;

/// The ship of a class that the rows of a patch are, if any.
type Shapes = Map<Box<[u64]>, Option<Rc<Species>>>;

struct Ship {
    /// As it would be at generation 0, with its first cell at `origin`.
    body: Body,
    origin: Cell,
}

/// What the looks have shown of a side.
#[derive(Default)]
struct Front {
    /// How far out it was at the last, and at how many in a row it had moved out.
    reach: i64,
    advances: u32,
    /// The signatures of the shapes that have led it since it became steady.
    leaders: Vec<u64>,
}

impl Front {
    fn move_to(&mut self, reach: i64) {
        self.advances += 1;
        if reach <= self.reach {
            self.advances = 0;
            self.leaders.clear();
        }
        self.reach = reach;
    }
}

#[derive(Default)]
pub(super) struct LiftedShips {
    ships: Vec<Ship>,
    shapes: [Shapes; 2],
    fronts: [Front; 4],
    /// Nothing can come near a ship before this generation.
    pub safe_until: u64,
}

/// How far out a cell is on a side.
fn along(side: Cell, cell: Cell) -> i64 {
    side.x * cell.x + side.y * cell.y
}

impl Ship {
    /// The ship whose first cell is at `origin`, as it is so many generations later or earlier.
    fn after(
        species: &Rc<Species>,
        origin: Cell,
        generations: i64,
        catalogue: &mut Catalogue,
        account: &mut WorkAccount,
    ) -> Result<Self> {
        let (cycle, period) = (&species.cycle, species.cycle.period());
        let (laps, phase) = generations.div_mod_floor(&(period as i64));
        let cells = &cycle.phases[phase as usize];
        let origin = origin + cells[0] + cycle.shift * laps;
        let species = match phase {
            0 => species.clone(),
            _ => {
                let cells = cells.iter().map(|&cell| cell - cells[0]).collect();
                (catalogue.look_up(cells, period, account)?).expect("a ship repeats in every phase")
            }
        };
        let body = Body::at(species, origin);
        Ok(Self { body, origin })
    }

    /// The least distance that it will keep, from `time` on, from a box with these extremes.
    fn lead(&self, extremes: [Place; 4], time: u64) -> i64 {
        let Species { cycle, corners, .. } = &*self.body.species;
        let place = self.origin + cycle.at(time).1;
        let leads = SIDES.into_iter().zip(extremes).map(|(side, extreme)| {
            let tail = along(side, corners[0]).min(along(side, corners[1]));
            (along(side, cycle.shift) > 0).then(|| tail + along(side, place - cell(extreme)))
        });
        leads.flatten().max().unwrap_or(0)
    }

    fn will_touch(&self, other: &Self, time: u64, account: &mut WorkAccount) -> Result<bool> {
        let (encounter, mut times) = (Encounter::new(&self.body, &other.body), BTreeSet::new());
        let from = if encounter.drift == Cell::ZERO {
            0
        } else {
            time
        };
        encounter.add_contacts([&self.body, &other.body], &from.into(), &mut times, account)?;
        Ok(!times.is_empty())
    }

    fn cells(&self, time: u64) -> impl Iterator<Item = Cell> + Clone {
        let (cells, moved) = self.body.species.cycle.at(time);
        cells.iter().map(move |&cell| self.origin + moved + cell)
    }

    /// Inverts its cells at `time`, if the field has room for them all.
    fn flip(&self, field: &mut Field, time: u64) -> bool {
        let places = (self.cells(time)).map(|Cell { y, x }| (x as usize, y as usize));
        let fits = (places.clone()).all(|(x, y)| COLUMNS.contains(&x) && ROWS.contains(&y));
        places.filter(|_| fits).for_each(|place| field.flip(place));
        fits
    }
}

impl LiftedShips {
    pub fn clear(&mut self) {
        self.ships.clear();
        self.fronts
            .iter_mut()
            .for_each(|front| front.reach = i64::MAX);
        self.safe_until = u64::MAX;
    }

    pub fn species(&self) -> impl Iterator<Item = &Species> {
        self.ships.iter().map(|ship| &*ship.body.species)
    }

    pub fn cells(&self, time: u64) -> impl Iterator<Item = Cell> {
        self.ships.iter().flat_map(move |ship| ship.cells(time))
    }

    /// The ships, with `time` as their time 0.
    pub fn bodies(
        &self,
        time: u64,
        catalogue: &mut Catalogue,
        account: &mut WorkAccount,
    ) -> Result<Vec<Body>> {
        let body = |ship: &Ship| {
            Ok(Ship::after(
                &ship.body.species,
                ship.origin,
                time as i64,
                catalogue,
                account,
            )?
            .body)
        };
        self.ships.iter().map(body).collect()
    }

    /// Lifts the ships that are furthest out. [`Self::guard`] has to follow, and puts back those that
    /// are not clear yet.
    pub fn lift(
        &mut self,
        field: &mut Field,
        time: u64,
        patch: &mut Patch,
        catalogue: &mut Catalogue,
        account: &mut WorkAccount,
    ) -> Result<()> {
        let Some(mut extremes) = field.extremes() else {
            return Ok(());
        };
        for (index, side) in SIDES.into_iter().enumerate() {
            self.fronts[index].move_to(along(side, cell(extremes[index])));
            while field.is_restless_at(extremes[index])
                && let Some(species) =
                    self.find(field, extremes[index], index, patch, catalogue, account)?
                && along(side, species.cycle.shift) > 0
                && let place = patch.place()
                && let ship = Ship::after(&species, place, -(time as i64), catalogue, account)?
                && self.has_way_for(&ship, time, account)?
                && ship.flip(field, time)
            {
                self.ships.push(ship);
                self.safe_until = time;
                match field.extremes() {
                    Some(others) => extremes = others,
                    None => return Ok(()),
                }
            }
        }
        Ok(())
    }

    /// Makes `patch` the ship that has this cell, which leads a side.
    fn find(
        &mut self,
        field: &Field,
        seed: Place,
        side: usize,
        patch: &mut Patch,
        catalogue: &mut Catalogue,
        account: &mut WorkAccount,
    ) -> Result<Option<Rc<Species>>> {
        if patch.flood::<3>(field.cells(), seed, CLASSES[0].reach)
            && let Some(ship) = self.recognise(patch, 0, catalogue, account)?
        {
            return Ok(Some(ship));
        }
        let front = &mut self.fronts[side];
        if front.advances >= STEADY_LOOKS && patch.flood::<3>(field.cells(), seed, CLASSES[1].reach)
        {
            let signature = signature(patch.rows());
            if front.leaders.contains(&signature) {
                return self.recognise(patch, 1, catalogue, account);
            }
            front.leaders.push(signature);
        }
        Ok(None)
    }

    fn recognise(
        &mut self,
        patch: &Patch,
        class: usize,
        catalogue: &mut Catalogue,
        account: &mut WorkAccount,
    ) -> Result<Option<Rc<Species>>> {
        let shapes = &mut self.shapes[class];
        if let Some(known) = shapes.get(patch.rows()) {
            return Ok(known.clone());
        }
        let species = catalogue.look_up(patch.cells(), CLASSES[class].max_period, account)?;
        let ship = species.filter(|species| species.cycle.shift != Cell::ZERO);
        if shapes.len() == MAX_SHAPES {
            shapes.clear();
        }
        shapes.insert(patch.rows().into(), ship.clone());
        Ok(ship)
    }

    fn has_way_for(&self, ship: &Ship, time: u64, account: &mut WorkAccount) -> Result<bool> {
        for other in &self.ships {
            if ship.will_touch(other, time, account)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Puts back the ships that the field could reach in a stride, and finds how long the others are
    /// safe. Fails if one has to go back where the field has no room.
    pub fn guard(&mut self, field: &mut Field, time: u64) -> bool {
        self.safe_until = u64::MAX;
        while !self.ships.is_empty()
            && let Some(extremes) = field.extremes()
        {
            // Cells spread by one a generation at most.
            let safe_for = |ship: &Ship| (ship.lead(extremes, time) - APART + 1) / STRIDE as i64;
            let strides = self.ships.iter().map(safe_for).enumerate();
            match strides.min_by_key(|&(_, strides)| strides) {
                Some((index, ..=0)) if self.ships.swap_remove(index).flip(field, time) => {}
                Some((_, ..=0)) => return false,
                Some((_, strides)) => {
                    self.safe_until = time + strides as u64 * STRIDE as u64;
                    break;
                }
                None => break,
            }
        }
        true
    }

    /// Whether no ship comes near a box with these extremes from `time` on.
    pub fn is_clear_of(&self, extremes: [Place; 4], time: u64) -> bool {
        self.ships
            .iter()
            .all(|ship| ship.lead(extremes, time) >= APART)
    }
}
