//! When two periodic groups of cells, each left to itself, come near enough to interact.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::ToPrimitive;

use super::shape::{Cell, Dot, corners, from_first, places};
use super::species::{Catalogue, Species};
use crate::analysis::budget::WorkAccount;
use crate::error::Result;
use crate::tree::{Int, Rect};

/// A species in a place, at time 0.
#[derive(Clone)]
pub(crate) struct Body {
    pub species: Arc<Species>,
    position: [Int; 2],
}

impl Body {
    pub fn new(species: Arc<Species>, position: [BigInt; 2]) -> Self {
        let position = position.map(Int::from);
        Self { species, position }
    }

    pub fn at(species: Arc<Species>, place: Cell) -> Self {
        let position = [place.x, place.y].map(Int::Small);
        Self { species, position }
    }

    /// The position modulo 2^64, which is enough to tell that most pairs never meet.
    pub fn wrapped(&self) -> Cell {
        let [x, y] = self.position.each_ref().map(|coordinate| match coordinate {
            Int::Small(small) => *small,
            Int::Big(big) => (&**big & BigInt::from(u64::MAX)).to_u64().unwrap_or(0) as i64,
        });
        Cell { y, x }
    }

    pub fn moved(&self, [dx, dy]: &[Int; 2]) -> Self {
        Self {
            species: self.species.clone(),
            position: [&self.position[0] + dx, &self.position[1] + dy],
        }
    }

    /// The same body with a time 0 that is so many generations later or earlier, which are an even
    /// number if that matters.
    pub fn after(
        &self,
        generations: i64,
        catalogue: &mut Catalogue,
        account: &mut WorkAccount,
    ) -> Result<Self> {
        let cycle = &self.species.cycle;
        let (laps, phase) = generations.div_mod_floor(&(cycle.period() as i64));
        let way = cycle.phases[phase as usize][0].at + cycle.shift * laps;
        let mut body = self.moved(&[way.x, way.y].map(Int::Small));
        if phase > 0 {
            let mut cells = cycle.phases[phase as usize].clone();
            from_first(&mut cells);
            body.species = (catalogue.look_up(cells, cycle.period(), account)?)
                .expect("a body repeats in every phase");
        }
        Ok(body)
    }

    /// The period and the displacement.
    pub fn gait(&self) -> (u64, Cell) {
        (self.species.cycle.period(), self.species.cycle.shift)
    }

    /// The x and y of a cell of the species.
    pub fn locate(&self, cell: Cell) -> [BigInt; 2] {
        [
            self.position[0].to_big() + cell.x,
            self.position[1].to_big() + cell.y,
        ]
    }

    pub fn bounding_box(&self, time: &BigInt) -> Rect {
        let (cells, [left, top]) = self.phase(time);
        let [low, high] = corners(places(cells));
        Rect::new(
            left + low.x,
            top + low.y,
            high.x - low.x + 1,
            high.y - low.y + 1,
        )
    }

    /// The box around all its cells in the period that starts at time 0.
    pub fn sweep(&self) -> Rect {
        let [low, high] = self.species.corners;
        let [left, top] = self.locate(low);
        Rect::new(left, top, high.x - low.x + 1, high.y - low.y + 1)
    }

    /// The cells and their states at any time, past or future.
    pub fn cells(&self, time: &BigInt) -> impl Iterator<Item = (BigInt, BigInt, u8)> + use<'_> {
        let (cells, [left, top]) = self.phase(time);
        cells
            .iter()
            .map(move |dot| (&left + dot.at.x, &top + dot.at.y, dot.state))
    }

    /// The cells at a time, where that and the position are small.
    pub fn near_cells(&self, time: i64) -> impl ExactSizeIterator<Item = Cell> + Clone + use<'_> {
        let cycle = &self.species.cycle;
        let (laps, phase) = time.div_mod_floor(&(cycle.period() as i64));
        let place = self.wrapped() + cycle.shift * laps;
        (cycle.phases[phase as usize].iter()).map(move |dot| dot.at + place)
    }

    /// The species' cells at `time`, and how far to move them.
    pub fn phase(&self, time: &BigInt) -> (&[Dot], [BigInt; 2]) {
        let (period, shift) = self.gait();
        let (laps, phase) = time.div_mod_floor(&period.into());
        let left = self.position[0].to_big() + &laps * shift.x;
        let top = self.position[1].to_big() + &laps * shift.y;
        let (cells, _) = self.species.cycle.at(small(&phase) as u64);
        (cells, [left, top])
    }
}

/// How bodies of one gait move relative to those of another.
pub(crate) struct Encounter {
    /// The generations after which both are back in phase.
    pub lap: u64,
    /// How far the second gains on the first in a lap.
    pub drift: Cell,
    /// How far each has moved by the start of its last period in a lap.
    sweeps: [Cell; 2],
}

impl Encounter {
    pub fn new(a: &Body, b: &Body) -> Self {
        let (a, b) = (a.gait(), b.gait());
        let lap = a.0.lcm(&b.0);
        let travel = |(period, shift): (u64, Cell)| shift * (lap / period) as i64;
        Self {
            lap,
            drift: travel(b) - travel(a),
            sweeps: [travel(a) - a.1, travel(b) - b.1],
        }
    }

    /// Adds the times from `from` on at which the two are within reach of each other. If they
    /// keep pace, it adds those of the laps that end and start at 0.
    pub fn add_contacts(
        &self,
        [a, b]: [&Body; 2],
        from: &BigInt,
        times: &mut BTreeSet<BigInt>,
        account: &mut WorkAccount,
    ) -> Result<()> {
        let swept = |body: &Body, sweep: Cell| {
            let [low, high] = body.species.corners;
            corners([low, high, low + sweep, high + sweep])
        };
        let (box_a, box_b) = (swept(a, self.sweeps[0]), swept(b, self.sweeps[1]));
        // Cells further apart than this have no neighbour in common.
        let reach = Cell { y: 2, x: 2 } * a.species.reach;
        // They can meet only in a lap that starts with the offset from a to b in this box.
        let near = [box_a[0] - box_b[1] - reach, box_a[1] - box_b[0] + reach];
        if self.surely_misses(b.wrapped().zip(a.wrapped(), i64::wrapping_sub), near) {
            return Ok(());
        }
        let offset = [0, 1].map(|axis| (&b.position[axis] - &a.position[axis]).to_big());
        let ways = [
            (near[0].x - &offset[0], near[1].x - &offset[0], self.drift.x),
            (near[0].y - &offset[1], near[1].y - &offset[1], self.drift.y),
        ];
        let Some(laps) = laps_within(ways, (-1).into()..1.into()) else {
            return Ok(());
        };
        let mut lap = laps.start.max(from.div_floor(&self.lap.into()));
        while lap < laps.end {
            let offset = Cell {
                y: small(&(&offset[1] + &lap * self.drift.y)),
                x: small(&(&offset[0] + &lap * self.drift.x)),
            };
            for time in 0..self.lap {
                let (cells_a, moved_a) = a.species.cycle.at(time);
                let (cells_b, moved_b) = b.species.cycle.at(time);
                if touch(cells_a, cells_b, offset + moved_b - moved_a, reach) {
                    times.extend(Some(&lap * self.lap + time).filter(|time| time >= from));
                }
                account.tick(cells_b.len())?;
            }
            lap += 1;
        }
        Ok(())
    }

    /// A quick test on the offset modulo 2^64: a number that is small is small modulo 2^64 too.
    fn surely_misses(&self, offset: Cell, [low, high]: [Cell; 2]) -> bool {
        let size = low.zip(high, |low, high| low.abs().max(high.abs()));
        let misses_across = |x: i64, y: i64| {
            let distance = (offset.x.wrapping_mul(x)).wrapping_add(offset.y.wrapping_mul(y));
            let most =
                (size.x.saturating_mul(x.abs())).saturating_add(size.y.saturating_mul(y.abs()));
            distance.saturating_abs() > most
        };
        match self.drift {
            Cell::ZERO => misses_across(1, 0) || misses_across(0, 1),
            Cell { y, x } => misses_across(y, -x),
        }
    }
}

/// The laps after which something has moved by an amount in a box. For each axis, `ways` has the least
/// and the most of that, and the move in one lap. What does not move is there for all laps `at_rest`.
pub(crate) fn laps_within(
    ways: [(BigInt, BigInt, i64); 2],
    at_rest: Range<BigInt>,
) -> Option<Range<BigInt>> {
    let mut laps: Option<Range<BigInt>> = None;
    for (low, high, way) in ways {
        if way == 0 {
            if low > BigInt::ZERO || high < BigInt::ZERO {
                return None;
            }
            continue;
        }
        let (entry, exit) = if way > 0 { (low, high) } else { (high, low) };
        let (start, end) = (entry.div_ceil(&way.into()), exit.div_floor(&way.into()) + 1);
        laps = Some(match laps {
            Some(known) => known.start.max(start)..known.end.min(end),
            None => start..end,
        });
    }
    Some(laps.unwrap_or(at_rest))
}

/// Whether a cell of `b`, moved by `offset`, is within `reach` of one of `a`.
fn touch(a: &[Dot], b: &[Dot], offset: Cell, reach: Cell) -> bool {
    places(b).any(|cell| {
        (0..=2 * reach.y).any(|y| {
            let start = cell + offset - reach + Cell { y, x: 0 };
            let next = a.get(a.partition_point(|other| other.at < start));
            next.is_some_and(|next| next.at.y == start.y && next.at.x <= start.x + 2 * reach.x)
        })
    })
}

fn small(number: &BigInt) -> i64 {
    number.to_i64().expect("it lies between 64-bit bounds")
}
