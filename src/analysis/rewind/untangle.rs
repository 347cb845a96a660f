//! Tells objects apart by their looks, where their future is no guide because they will soon meet.
//!
//! The pattern is cut into *pieces*, whose cells touch. One that does not repeat alone gathers
//! others, the nearest first, until together they do. Those of another object may be nearer than its
//! own, so each round of the search passes over one more. An object that is found is one piece from
//! then on, since a tagalong may yet need it.

use std::hash::BuildHasher;

use crate::analysis::budget::WorkAccount;
use crate::analysis::objects::ash::SHORT_WINDOW;
use crate::analysis::objects::contact::Body;
use crate::analysis::objects::coordinate_map::CoordinateMap;
use crate::analysis::objects::disjoint_sets::DisjointSets;
use crate::analysis::objects::shape::{Cell, Dot, from_first, places};
use crate::analysis::objects::sites::clusters;
use crate::analysis::objects::species::Catalogue;
use crate::analysis::objects::stepper::MAX_CELL_STEPS;
use crate::error::Result;
use crate::pattern::Pattern;
use crate::store::{Allowance, Map};

/// A piece of an object is no further than this from the next.
const REACH: i64 = 8;

/// The most pieces in an object, and the most that are passed over.
const MAX_PIECES: usize = 64;
const MAX_SKIPS: usize = 8;

/// What a cell takes, with its share of a piece and a body.
const BYTES_PER_CELL: usize = 128;

/// The objects that were found, and whether they are the whole pattern.
pub(crate) fn untangle(
    pattern: &Pattern,
    catalogue: &mut Catalogue,
    account: &mut WorkAccount,
) -> Result<(Vec<Body>, bool)> {
    let mut memory = catalogue.allowance();
    let (coordinates, cells) = CoordinateMap::of(pattern, &mut memory, account)?;
    memory.take(cells.len() * BYTES_PER_CELL)?;
    let last_cell = account.cells + MAX_CELL_STEPS + 2 * SHORT_WINDOW * cells.len() as u64;
    let mut cut_up = Pieces {
        coordinates,
        pieces: Vec::new(),
        owners: Vec::with_capacity(cells.len()),
        joined: DisjointSets::new(cells.len()),
        failures: Map::default(),
        last_cell,
        memory,
        catalogue,
        account,
    };
    cut_up.cut(&cells)?;
    for skips in 0..=MAX_SKIPS {
        for seed in 0..cut_up.pieces.len() {
            if cut_up.pieces[seed].is_loose() {
                cut_up.gather(&mut vec![seed], &mut Vec::new(), skips)?;
            }
        }
    }
    let is_whole = !cut_up.pieces.iter().any(Piece::is_loose);
    let bodies = cut_up.pieces.into_iter().filter_map(|piece| piece.body);
    Ok((bodies.collect(), is_whole))
}

#[derive(Default)]
struct Piece {
    /// It has none once it is joined to an earlier piece.
    cells: Vec<Dot>,
    /// The object that it is.
    body: Option<Body>,
    /// The others in reach with their distances, the nearest first, once they are known.
    neighbours: Option<Vec<(i64, usize)>>,
}

impl Piece {
    fn is_loose(&self) -> bool {
        self.body.is_none() && !self.cells.is_empty()
    }
}

/// A pattern that is cut up, and the state of the search that joins its pieces into objects.
struct Pieces<'a, 'b, 'c> {
    coordinates: CoordinateMap,
    pieces: Vec<Piece>,
    /// Each cell in order, with its piece.
    owners: Vec<(Cell, usize)>,
    /// Of the pieces.
    joined: DisjointSets,
    /// The hashes of the shapes that did not repeat.
    failures: Map<u64, ()>,
    /// The search gives up when the account has counted so many cells.
    last_cell: u64,
    memory: Allowance,
    catalogue: &'a mut Catalogue,
    account: &'a mut WorkAccount<'b, 'c>,
}

impl Pieces<'_, '_, '_> {
    /// Cells that share a neighbour stay in one piece if they repeat so.
    fn cut(&mut self, cells: &[Dot]) -> Result<()> {
        let reach = self.catalogue.stepper.stencil.reach;
        for cluster in clusters(cells, reach, true, self.account)? {
            let shapes = match self.body(cluster.clone())? {
                Some(_) => vec![cluster],
                None => clusters(&cluster, reach, false, self.account)?,
            };
            for cells in shapes {
                let (body, index) = (self.body(cells.clone())?, self.pieces.len());
                self.owners.extend(places(&cells).map(|cell| (cell, index)));
                self.pieces.push(Piece {
                    cells,
                    body,
                    neighbours: None,
                });
            }
        }
        self.owners.sort_unstable();
        Ok(())
    }

    fn is_spent(&self) -> bool {
        self.account.cells > self.last_cell
    }

    /// The object that these cells are, if they are seen to repeat alone.
    fn body(&mut self, mut cells: Vec<Dot>) -> Result<Option<Body>> {
        self.account.tick(cells.len())?;
        cells.sort_unstable();
        let first = from_first(&mut cells);
        let hash = self.failures.hasher().hash_one(&cells);
        if self.is_spent() || self.failures.contains_key(&hash) {
            return Ok(None);
        }
        let species = self.catalogue.look_up(cells, SHORT_WINDOW, self.account)?;
        if species.is_none() {
            self.memory.insert(&mut self.failures, hash, ())?;
        }
        Ok(species.map(|species| Body::new(species, self.coordinates.locate(first))))
    }

    /// Adds pieces to `members`, passing over exactly `skips` more than those in `skipped`, and tells
    /// whether that made an object.
    fn gather(
        &mut self,
        members: &mut Vec<usize>,
        skipped: &mut Vec<usize>,
        skips: usize,
    ) -> Result<bool> {
        if members.len() == MAX_PIECES || self.is_spent() {
            return Ok(false);
        }
        let Some(next) = self.nearest(members, skipped)? else {
            return Ok(false);
        };
        members.push(next);
        if skips == 0 && self.join(members)? || self.gather(members, skipped, skips)? {
            return Ok(true);
        }
        members.pop();
        skipped.push(next);
        let is_found = skips > 0 && self.gather(members, skipped, skips - 1)?;
        skipped.pop();
        Ok(is_found)
    }

    /// Makes one object of these pieces, if they repeat together.
    fn join(&mut self, members: &[usize]) -> Result<bool> {
        let cells = members.iter().flat_map(|&index| &self.pieces[index].cells);
        let cells = Vec::from_iter(cells.copied());
        let body @ Some(_) = self.body(cells.clone())? else {
            return Ok(false);
        };
        for &index in members {
            self.pieces[index] = Piece::default();
            self.joined.join(index, members[0]);
        }
        self.pieces[self.joined.find(members[0])] = Piece {
            cells,
            body,
            neighbours: None,
        };
        Ok(true)
    }

    /// The other piece that is nearest to any of `members`.
    fn nearest(&mut self, members: &[usize], skipped: &[usize]) -> Result<Option<usize>> {
        for &index in members {
            if self.pieces[index].neighbours.is_none() {
                self.pieces[index].neighbours = Some(self.neighbours(index)?);
            }
        }
        self.account.tick(members.len())?;
        let mut if_free = |&(distance, other): &(i64, usize)| {
            let other = self.joined.find(other);
            (!members.contains(&other) && !skipped.contains(&other)).then_some((distance, other))
        };
        let lists = members
            .iter()
            .flat_map(|&index| &self.pieces[index].neighbours);
        let nearest = lists.filter_map(|list| list.iter().find_map(&mut if_free));
        Ok(nearest.min().map(|(_, other)| other))
    }

    fn neighbours(&mut self, index: usize) -> Result<Vec<(i64, usize)>> {
        let mut found: Vec<(i64, usize)> = Vec::new();
        for cell in places(&self.pieces[index].cells) {
            for y in -REACH..=REACH {
                let [west, east] = [-REACH, REACH].map(|x| cell + Cell { y, x });
                let row = &self.owners[self.owners.partition_point(|other| other.0 < west)..];
                for &(other, owner) in row.iter().take_while(|other| other.0 <= east) {
                    let distance = (other.x - cell.x).pow(2) + y * y;
                    match found.iter_mut().find(|known| known.1 == owner) {
                        Some(known) => known.0 = known.0.min(distance),
                        None => self.memory.push(&mut found, (distance, owner))?,
                    }
                }
            }
            self.account.tick(found.len())?;
        }
        found.sort_unstable();
        Ok(found)
    }
}
