//! Spaceships that are lifted out of a field as they leave the rest behind, and put back if it
//! catches up with them.
//!
//! A ship flies on its own for as long as it is beyond all the field's cells on a side that it is
//! heading for, and touches no other that is lifted.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use super::patch::{Patch, cell, place};
use crate::analysis::budget::WorkAccount;
use crate::analysis::objects::contact::{Body, Encounter};
use crate::analysis::objects::shape::Cell;
use crate::analysis::objects::species::{Catalogue, Species};
use crate::direct::field::{Bitmap, Field, Place, signature};
use crate::error::Result;
use crate::leaf::strips::STRIDE;
use crate::store::Map;

/// The ways out of a field, in the order of its [extremes](Field::extreme).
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

/// Stands for all time.
const MAX_SAFE_STRIDES: i64 = 1 << 32;

/// What is known of shapes starts afresh when there are so many.
const MAX_SHAPES: usize = 1 << 13;

/// The ship of a class that the rows of a patch are, if any.
type Shapes = Map<Box<[u64]>, Option<Arc<Species>>>;

struct Ship {
    /// As it would be at generation 0.
    body: Body,
    /// The generations in which it is out of the field.
    flight: Range<u64>,
    /// Nothing can come near it before this generation.
    safe_until: u64,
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
    /// Those that have been put back.
    landed: Vec<Ship>,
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
    /// Each side that it is heading for, and how far out its tail is there from `time` on.
    #[inline(always)]
    fn tails(&self, time: u64) -> impl Iterator<Item = (usize, i64)> {
        let Species { cycle, corners, .. } = &*self.body.species;
        let place = self.body.wrapped() + cycle.at(time).1;
        let sides = SIDES.into_iter().enumerate();
        (sides.filter(|&(_, side)| along(side, cycle.shift) > 0)).map(move |(index, side)| {
            (
                index,
                along(side, place) + along(side, corners[0]).min(along(side, corners[1])),
            )
        })
    }

    /// For how many strides from `time` on the field cannot reach it.
    fn safe_strides(&self, field: &mut Field, time: u64) -> i64 {
        // Cells spread by one a generation at most.
        let strides = |lead: i64| (lead - APART + 1) / STRIDE as i64;
        let mut most = 0;
        for (index, tail) in self.tails(time) {
            let side = SIDES[index];
            let Some(extreme) = field.extreme(index) else {
                return MAX_SAFE_STRIDES;
            };
            let from_all = strides(tail - along(side, cell(extreme)));
            // What is at rest stays where it is, until something else reaches it.
            let from_restless = field
                .restless_until(index)
                .map(|line| strides(tail - along(side, cell((line, line)))));
            if from_all > 0 {
                most = most
                    .max(from_all)
                    .max(from_restless.unwrap_or(MAX_SAFE_STRIDES));
            }
        }
        most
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

    /// Inverts its cells at `time`, if the field has room for them all.
    fn flip(&self, field: &mut Field, time: u64) -> bool {
        let places = self.body.near_cells(time as i64).map(place);
        let fits = places.clone().all(|place| place.is_some());
        (places.flatten().filter(|_| fits)).for_each(|place| field.flip(place));
        fits
    }
}

impl LiftedShips {
    pub fn clear(&mut self) {
        self.ships.clear();
        self.landed.clear();
        self.fronts
            .iter_mut()
            .for_each(|front| front.reach = i64::MAX);
        self.safe_until = u64::MAX;
    }

    pub fn species(&self) -> impl ExactSizeIterator<Item = &Species> {
        self.ships.iter().map(|ship| &*ship.body.species)
    }

    /// Those of the ships that were out of the field at `time`.
    pub fn cells(&self, time: u64) -> impl Iterator<Item = Cell> {
        let flying = self.all().filter(move |ship| ship.flight.contains(&time));
        flying.flat_map(move |ship| ship.body.near_cells(time as i64))
    }

    /// The next generation at which a ship was lifted or put back, if there is one.
    pub fn next_flip_after(&self, time: u64) -> u64 {
        let flips = self
            .all()
            .flat_map(|ship| [ship.flight.start, ship.flight.end]);
        flips.filter(|&flip| flip > time).min().unwrap_or(u64::MAX)
    }

    /// Lifts and puts back the same ships as the first time that the field was at this generation.
    pub fn flip_again(&self, field: &mut Field, time: u64) {
        for ship in self.all() {
            if (ship.flight.start == time) != (ship.flight.end == time) {
                ship.flip(field, time);
            }
        }
    }

    fn all(&self) -> impl Iterator<Item = &Ship> {
        self.ships.iter().chain(&self.landed)
    }

    /// The ships, with `time` as their time 0.
    pub fn bodies(
        &self,
        time: u64,
        catalogue: &mut Catalogue,
        account: &mut WorkAccount,
    ) -> Result<Vec<Body>> {
        let body = |ship: &Ship| ship.body.after(time as i64, catalogue, account);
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
        for (index, side) in SIDES.into_iter().enumerate() {
            if let Some(extreme) = field.extreme(index) {
                self.fronts[index].move_to(along(side, cell(extreme)));
            }
            while let Some(extreme) = field.extreme(index)
                && field.is_restless_at(extreme)
                && let Some(species) =
                    self.find(field, extreme, index, patch, catalogue, account)?
                && along(side, species.cycle.shift) > 0
                && let body = Body::at(species, patch.place())
                && let ship = (Ship {
                    body: body.after(-(time as i64), catalogue, account)?,
                    flight: time..u64::MAX,
                    safe_until: time,
                })
                && self.has_way_for(&ship, time, account)?
                && ship.flip(field, time)
            {
                self.ships.push(ship);
                self.safe_until = time;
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
    ) -> Result<Option<Arc<Species>>> {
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
    ) -> Result<Option<Arc<Species>>> {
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
        let mut index = 0;
        while let Some(ship) = self.ships.get_mut(index) {
            if ship.safe_until <= time {
                ship.safe_until = time + ship.safe_strides(field, time) as u64 * STRIDE as u64;
            }
            if ship.safe_until > time {
                index += 1;
                continue;
            }
            if !ship.flip(field, time) {
                return false;
            }
            let mut ship = self.ships.swap_remove(index);
            ship.flight.end = time;
            self.landed
                .extend((!ship.flight.is_empty()).then_some(ship));
            // The field may now reach the others.
            self.ships
                .iter_mut()
                .for_each(|ship| ship.safe_until = time);
            index = 0;
        }
        self.safe_until = (self.ships.iter().map(|ship| ship.safe_until).min()).unwrap_or(u64::MAX);
        true
    }

    /// Whether no ship comes near the box around these cells from `time` on.
    pub fn is_clear_of(&self, cells: &Bitmap, time: u64) -> bool {
        let is_beyond = |(index, tail)| {
            (cells.extreme(index))
                .is_none_or(|extreme| tail - along(SIDES[index], cell(extreme)) >= APART)
        };
        self.ships
            .iter()
            .all(|ship| ship.tails(time).any(is_beyond))
    }
}
