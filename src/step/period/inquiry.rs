//! One question about a pattern's period, answered a slice at a time.

use num_bigint::{BigInt, BigUint};
use num_traits::{Signed, ToPrimitive};

use super::Repeat;
use super::ends::{Ends, Look};
use crate::error::Result;
use crate::leaf::Geometry;
use crate::rule::Transition;
use crate::step::stepper::{SLICE, Stepper};
use crate::step::walk::{Surround, Walk};
use crate::store::{Map, Store};
use crate::tree::{Held, Translation};

/// Ends that have moved fewer cells than this may just be in another phase.
const LEAST_MOVE: u32 = 4;

/// From this horizon on, the single steps of a search are dear.
const FAR: u64 = 1 << 15;

/// What a look costs however small the ends are, in misses.
const LOOK: u64 = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::step) enum Query {
    /// Where the ends are after so many generations.
    Motion(u64),
    /// Whether they repeat within so many, a power of two. Single steps up to its square root, and
    /// strides of that length from there on, meet every period.
    Period(u64),
    /// Whether the whole pattern has this period.
    Proof(u64),
}

impl Query {
    pub fn generations(self) -> u64 {
        let (Self::Motion(generations) | Self::Period(generations) | Self::Proof(generations)) =
            self;
        generations
    }
}

pub(in crate::step) enum Finding {
    Nothing,
    /// The ends are about where they were, or have gone the same way, or neither.
    Rest,
    Flight,
    Growth,
    /// The ends repeat.
    Likely {
        period: u64,
        has_moved: bool,
    },
    Proved(Repeat),
}

pub(in crate::step) struct Inquiry {
    pub query: Query,
    /// What it has cost, in misses. The caller adds those of its steps.
    pub spent: f64,
    /// The cells that are asked about, and those `time` generations later with their rule.
    start: Held,
    now: Held,
    time: u64,
    transition: Transition,
    walk: Option<Walk>,
    /// A proof passes the phase that the run will end in, and keeps the cells and their time.
    stopover: (Held, u64),
    /// How far the start is ahead of the run.
    ahead: u64,
    /// Once they are cut, with the first look at them.
    ends: Option<(Ends, Look)>,
    /// When each look was seen in the single steps, and its first corner.
    seen: Map<[u64; 2], (u64, [BigInt; 2])>,
    translation: Translation,
}

impl Inquiry {
    /// About cells that are an even number of generations `ahead` of a run with so many `left`.
    pub fn new(
        query: Query,
        (start, ahead): (Held, u64),
        transition: Transition,
        left: &BigUint,
    ) -> Self {
        let stop = match query {
            Query::Proof(period) => ((left - ahead) % period).to_u64().unwrap_or(0),
            _ => 0,
        };
        Self {
            stopover: (start.clone(), stop),
            ahead,
            query,
            spent: 0.0,
            now: start.clone(),
            start,
            time: 0,
            transition,
            walk: None,
            ends: None,
            seen: Map::default(),
            translation: Translation::default(),
        }
    }

    /// After a proof, the cells from which only whole periods are left, and how far ahead of the run
    /// they are.
    pub fn into_stopover(self) -> (Held, u64) {
        (self.stopover.0, self.ahead + self.stopover.1)
    }

    /// Does the next slice of the work, and gives the answer once that is all.
    pub fn slice(&mut self, stepper: &mut Stepper) -> Result<Option<Finding>> {
        let machine = stepper.machine.clone();
        let length = match self.query {
            Query::Motion(horizon) | Query::Period(horizon) if self.ends.is_none() => {
                return machine.write(|store| self.cut(store, horizon));
            }
            Query::Motion(horizon) => horizon,
            Query::Proof(_) if self.time < self.stopover.1 => self.stopover.1,
            Query::Proof(period) => period - self.time,
            Query::Period(horizon) if self.time < stride(horizon) => 1,
            Query::Period(horizon) => stride(horizon),
        };
        let walk = self.walk.get_or_insert_with(|| {
            let (cells, transition) = (self.now.clone(), self.transition.clone());
            let geometry = Geometry::of(&transition);
            Walk::new(
                cells,
                Surround::Nothing,
                transition,
                geometry,
                length.into(),
            )
        });
        let Some(later) = walk.slice(stepper)? else {
            return Ok(None);
        };
        (self.now, self.time, self.walk) = (later, self.time + length, None);
        self.transition = self.transition.after(length % 2 == 1);
        if self.time == self.stopover.1 {
            self.stopover.0 = self.now.clone();
            return Ok(None);
        }
        machine.write(|store| {
            let Some((ends, first)) = &self.ends else {
                return self.compare(store);
            };
            let Some(look) = ends.look(store, self.now.tree(store))? else {
                return Ok(Some(Finding::Nothing));
            };
            self.spent += (LOOK + look.squares / 2) as f64;
            Ok(match self.query {
                Query::Period(horizon) => self.note(look, horizon),
                _ => Some(motion(first, &look, length)),
            })
        })
    }

    fn cut(&mut self, store: &mut Store, horizon: u64) -> Result<Option<Finding>> {
        let travel = horizon * u64::from(self.transition.reach());
        let (ends, cells) = Ends::cut(store, self.start.tree(store), travel)?;
        let Some(look) = ends.look(store, cells)? else {
            return Ok(Some(Finding::Nothing));
        };
        self.spent += (LOOK + 2 * look.squares) as f64;
        self.seen.insert(look.hash, (0, look.corners[0].clone()));
        (self.now, self.ends) = (cells.hold(store), Some((ends, look)));
        Ok(None)
    }

    /// Compares a look with those of the single steps. The first match gives the shortest period.
    fn note(&mut self, look: Look, horizon: u64) -> Option<Finding> {
        let [corner, _] = look.corners;
        if let Some((time, place)) = self.seen.get(&look.hash) {
            let (period, has_moved) = (self.time - time, *place != corner);
            let is_half = self.transition.alternates() && period % 2 == 1;
            let period = period << u32::from(is_half);
            return Some(Finding::Likely { period, has_moved });
        }
        if self.time < stride(horizon) {
            self.seen.insert(look.hash, (self.time, corner));
        }
        // A pattern that is not cut stays true, and more strides are cheaper than a new search.
        let is_whole = self.ends.as_ref().is_some_and(|(ends, _)| ends.are_whole());
        let times = if is_whole && horizon >= FAR { 4 } else { 1 };
        (self.time >= times * horizon).then_some(Finding::Nothing)
    }

    /// The proof: the cells, moved as far as their bounding box has, are the later ones.
    fn compare(&mut self, store: &mut Store) -> Result<Option<Finding>> {
        let [before, after] = [&self.start, &self.now].map(|held| held.tree(store));
        let (Some(old), Some(new)) = (before.bounding_box(store), after.bounding_box(store)) else {
            return Ok(Some(Finding::Nothing));
        };
        let [dx, dy] = [new.x() - old.x(), new.y() - old.y()];
        // The rule has to be the same after the period, and in the new place.
        let may_be_same = (old.width(), old.height()) == (new.width(), new.height())
            && !(self.transition.alternates() && self.time % 2 == 1)
            && !(self.transition.is_triangular() && dx.bit(0) != dy.bit(0));
        if !may_be_same {
            return Ok(Some(Finding::Nothing));
        }
        let moved = (self.translation).go_on(store, before, [&dx, &dy], Some(SLICE))?;
        let (period, shift) = (self.time, [dx, dy]);
        Ok(moved.map(|moved| match moved == after {
            true => Finding::Proved(Repeat { period, shift }),
            false => Finding::Nothing,
        }))
    }
}

/// A power of two near the square root. A single step costs nearly as much as a long one.
fn stride(horizon: u64) -> u64 {
    1 << (horizon.ilog2() / 2)
}

fn motion(first: &Look, last: &Look, generations: u64) -> Finding {
    let moves =
        [0, 1].map(|axis| [0, 1].map(|end| &last.corners[end][axis] - &first.corners[end][axis]));
    // An end that leaves something behind grows broader, though its corner flies.
    let broadening = [0, 1].map(|end| &last.breadths[end] - &first.breadths[end]);
    let spreads = moves.iter().map(|[a, b]| b - a).chain(broadening);
    let spread = spreads.max().unwrap_or_default();
    let is_flight = |[a, b]: &[BigInt; 2]| {
        let less = a.abs().min(b.abs());
        less >= LEAST_MOVE.into() && (a - b).abs() <= less && 2 * &spread <= less
    };
    if moves.iter().any(is_flight) {
        Finding::Flight
    } else if spread > (32 + generations / 64).into() {
        Finding::Growth
    } else {
        Finding::Rest
    }
}
