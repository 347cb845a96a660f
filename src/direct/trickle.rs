//! A rule table where few cells change, as under a lone turmite.
//!
//! A generation asks the rule only about the cells beside those that changed last. They are kept in
//! *patches*, each with a rim that repeats its neighbours' cells, so that a neighbour is always at a
//! fixed distance. A change in a rim wakes the cells beside it as any other does.

use super::area::{Area, Point};
use super::detour::{Errand, Trip};
use super::tiles::Tiles;
use crate::error::Result;
use crate::rule::{Lookup, Method};
use crate::store::{Allowance, Map, Set};

/// The side of a patch with its rim, and without.
const SIDE: usize = 32;
const OWN: i64 = SIDE as i64 - 2;
const PATCH: usize = SIDE * SIDE;

/// What a patch takes, with its part of the lists.
const PATCH_BYTES: usize = 6 * PATCH;

/// What it costs to read a cell for the rule, to make a generation, and to fill a patch and write it
/// back.
const READ_COST: f64 = 1.05;
const GENERATION_COST: f64 = 15.0;
const PATCH_COST: f64 = 2000.0;

/// A trickle is tried if at most one cell in so many of the tiles that are awake has changed.
const SPARSE: usize = 12;

/// How many of those tiles are looked at for that.
const SAMPLE: usize = 16;

struct Patches<'a> {
    tiles: &'a Tiles,
    /// Patch by patch. The first and the last are there only to be read.
    cells: Vec<u8>,
    /// Whether a cell is listed, or in a rim, where none may be.
    is_taken: Vec<bool>,
    /// Their columns and rows, and their numbers.
    places: Vec<Point>,
    numbers: Map<Point, usize>,
    /// Where the nine patches around and including each start, or 0 if that is not yet known.
    links: Vec<[usize; 9]>,
    memory: Allowance,
}

fn own_area(place: Point) -> Area {
    Area::new(place.map(|at| at * OWN), [OWN; 2])
}

impl<'a> Patches<'a> {
    fn new(tiles: &'a Tiles) -> Self {
        Self {
            tiles,
            cells: vec![0; 2 * PATCH],
            is_taken: vec![true; 2 * PATCH],
            places: vec![[0, 0]],
            numbers: Map::default(),
            links: vec![[0; 9]],
            memory: tiles.allowance.another(),
        }
    }

    /// Where the patch at a place starts. A new one has the cells of the tiles, which are still
    /// right: any change to them would have made it.
    fn find_or_make(&mut self, place: Point) -> Result<usize> {
        if let Some(&number) = self.numbers.get(&place) {
            return Ok(number * PATCH);
        }
        self.memory.take(PATCH_BYTES)?;
        let start = self.places.len() * PATCH;
        self.numbers.insert(place, self.places.len());
        self.places.push(place);
        self.links.push([0; 9]);
        self.cells.resize(start + 2 * PATCH, 0);
        self.is_taken.resize(start + 2 * PATCH, true);
        (self.tiles).draw(
            own_area(place).widened(1),
            &mut self.cells[start..][..PATCH],
        );
        for y in 1..SIDE - 1 {
            self.is_taken[start + y * SIDE..][1..SIDE - 1].fill(false);
        }
        Ok(start)
    }

    fn point_of(&self, at: usize) -> Point {
        let [x, y] = own_area(self.places[at / PATCH]).start;
        [
            x + (at % SIDE) as i64 - 1,
            y + (at % PATCH / SIDE) as i64 - 1,
        ]
    }

    /// Lists each copy of a cell: its own, and those in rims.
    fn list_copies(&mut self, cell: Point, list: &mut Vec<usize>) -> Result<()> {
        for place in Area::new(cell, [1, 1])
            .widened(1)
            .in_blocks([OWN; 2])
            .points()
        {
            let [x, y] = [0, 1].map(|axis| (cell[axis] + 1 - place[axis] * OWN) as usize);
            list.push(self.find_or_make(place)? + y * SIDE + x);
        }
        Ok(())
    }

    /// Gives the rims of other patches a change at the edge of one, and lists them as `changed`.
    #[inline(never)]
    fn repeat(&mut self, at: usize, changed: &mut Vec<usize>) -> Result<()> {
        let side = |along: usize| match along % SIDE {
            1 => -1_isize,
            last if last == SIDE - 2 => 1,
            _ => 0,
        };
        let (number, across, down) = (at / PATCH, side(at), side(at / SIDE));
        let ways = [[across, 0], [0, down], [across, down]];
        for [x, y] in ways.into_iter().take(2 + usize::from(across * down != 0)) {
            if (x, y) != (0, 0) {
                let way = (4 + 3 * y + x) as usize;
                if self.links[number][way] == 0 {
                    let [column, row] = self.places[number];
                    self.links[number][way] =
                        self.find_or_make([column + x as i64, row + y as i64])?;
                }
                let within =
                    (at % PATCH).wrapping_add_signed(-(y * SIDE as isize + x) * OWN as isize);
                let copy = self.links[number][way] + within;
                self.cells[copy] = self.cells[at];
                changed.push(copy);
            }
        }
        Ok(())
    }

    /// Runs the errand from the cells that have `changed`, under a rule with `N` places.
    fn run<const N: usize>(
        &mut self,
        lookup: &Lookup,
        changed: &mut Vec<usize>,
        errand: Errand,
    ) -> Result<Trip> {
        // From the north-west neighbour. With a byte for each, no index needs a check.
        let offsets: [u8; N] = std::array::from_fn(|at| {
            let (x, y) = lookup.places[at];
            ((y + 1) * SIDE as i8 + x + 1) as u8
        });
        let (mut due, mut states, mut trip) = (Vec::new(), Vec::new(), Trip::default());
        let mut recent = 0.0;
        while trip.generations < errand.generations && trip.cost < errand.budget {
            if due.len() <= N * changed.len() {
                due.resize(2 * N * changed.len() + 1, 0);
                states.resize(due.len(), 0);
            }
            let (is_taken, mut count) = (&mut self.is_taken[..], 0);
            for &cell in &*changed {
                for offset in offsets {
                    let at = cell + SIDE + 1 - usize::from(offset);
                    due[count] = at;
                    count += usize::from(!std::mem::replace(&mut is_taken[at], true));
                }
            }
            let lists = (&mut due[..count], &mut states[..count]);
            let changes = ask(lookup, &offsets, &self.cells, is_taken, lists);
            changed.clear();
            changed.extend_from_slice(&due[..changes]);
            for (&at, &state) in due[..changes].iter().zip(&states) {
                self.cells[at] = state;
                let is_inner = |along: usize| (2..SIDE - 2).contains(&(along % SIDE));
                if !(is_inner(at) & is_inner(at / SIDE)) {
                    self.repeat(at, changed)?;
                }
            }
            let cost = GENERATION_COST + READ_COST * (N * count) as f64;
            (trip.generations, trip.cost) = (trip.generations + 1, trip.cost + cost);
            recent += (cost - recent) / 8.0;
            // Only passes can leap when all is at rest.
            if changes == 0 || recent > 2.0 * errand.par {
                trip.has_lost = true;
                break;
            }
        }
        trip.rate = trip.cost / trip.generations as f64;
        Ok(trip)
    }
}

/// Moves the `due` cells that change to the front, with their new `states`, and tells how many they are.
#[inline(never)]
fn ask<const N: usize>(
    lookup: &Lookup,
    offsets: &[u8; N],
    cells: &[u8],
    is_taken: &mut [bool],
    (due, states): (&mut [usize], &mut [u8]),
) -> usize {
    let mut changes = 0;
    for number in 0..due.len() {
        let (at, mut seen) = (due[number], [0; N]);
        let near = &cells[at - SIDE - 1..][..256];
        for (state, &offset) in seen.iter_mut().zip(offsets) {
            *state = near[usize::from(offset)];
        }
        let state = match &lookup.method {
            Method::Diagram(diagram) => diagram.next(&seen),
            Method::Scan(scan) => scan.next(&{ seen }),
        };
        (is_taken[at], due[changes], states[changes]) = (false, at, state);
        changes += usize::from(state != near[SIDE + 1]);
    }
    changes
}

impl Tiles {
    /// Starts from the `stirring` cells, or finds them, and leaves those of the last generation.
    pub(super) fn trickle(
        &mut self,
        lookup: &Lookup,
        stirring: &mut Option<Vec<Point>>,
        errand: Errand,
    ) -> Result<Trip> {
        let lost = |cost| Trip {
            cost,
            has_lost: true,
            ..Trip::default()
        };
        let mut search = 0.0;
        let cells = match stirring.take() {
            Some(cells)
                if errand.par * errand.generations as f64 > PATCH_COST * cells.len() as f64 =>
            {
                cells
            }
            _ => {
                let ask = READ_COST * lookup.places.len() as f64;
                search = ask * (self.count() as i64 * self.shape.size[0].pow(2)) as f64;
                if errand.par * (errand.generations as f64) < 4.0 * (search + PATCH_COST)
                    || !self.is_sparse()
                {
                    return Ok(lost(PATCH_COST));
                }
                let each = ask * lookup.places.len() as f64;
                match self.about_to_change(lookup, (errand.par / each) as usize) {
                    Some(cells) => cells,
                    None => return Ok(lost(search)),
                }
            }
        };
        let (mut patches, mut changed) = (Patches::new(self), Vec::new());
        for cell in cells {
            patches.list_copies(cell, &mut changed)?;
        }
        let mut trip = match lookup.places.len() {
            3 => patches.run::<3>(lookup, &mut changed, errand),
            5 => patches.run::<5>(lookup, &mut changed, errand),
            7 => patches.run::<7>(lookup, &mut changed, errand),
            _ => patches.run::<9>(lookup, &mut changed, errand),
        }?;
        let mut cells = Vec::from_iter(changed.iter().map(|&at| patches.point_of(at)));
        cells.sort_unstable();
        cells.dedup();
        let Patches {
            places,
            cells: states,
            ..
        } = patches;
        trip.cost += search + PATCH_COST * (places.len() - 1) as f64;
        let windows = places[1..].iter().map(|&place| own_area(place).widened(1));
        windows.clone().try_for_each(|window| self.cover(window))?;
        for (window, states) in windows.zip(states[PATCH..].chunks(PATCH)) {
            self.replace_states(window, window, states);
        }
        *stirring = Some(cells);
        Ok(trip)
    }

    /// Whether the last pass changed few of the cells that it computed.
    fn is_sparse(&self) -> bool {
        let (mut all, mut changed) = (0, 0);
        for due in self.due.iter().step_by(self.due.len() / SAMPLE + 1) {
            let [even, odd]: [&[u8]; 2] = (self.cells.each_ref())
                .map(|copy| bytemuck::cast_slice(&copy[self.chunks_of(due.tile())]));
            changed += even
                .iter()
                .zip(odd)
                .filter(|(even, odd)| even != odd)
                .count();
            all += self.shape.size[0].pow(2) as usize;
        }
        SPARSE * changed <= all
    }

    /// The cells that the next generation changes, unless they are more than `most`.
    fn about_to_change(&mut self, lookup: &Lookup, most: usize) -> Option<Vec<Point>> {
        self.measure();
        let (mut found, mut states) = (Set::default(), Vec::new());
        for (_, _, live) in self.occupied() {
            let (window, width) = (live.widened(2), live.size()[0] + 4);
            states.resize((width * window.size()[1]) as usize, 0);
            self.draw(window, &mut states);
            for cell in live.widened(1).points() {
                let at = (cell[1] - window.start[1]) * width + cell[0] - window.start[0];
                let state =
                    |x: i8, y: i8| states[(at + i64::from(y) * width + i64::from(x)) as usize];
                if lookup.next(state) != state(0, 0) {
                    found.insert(cell);
                }
            }
            if found.len() > most {
                return None;
            }
        }
        Some(Vec::from_iter(found))
    }
}
