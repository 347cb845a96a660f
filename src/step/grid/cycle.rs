//! Finds out that a pattern repeats, by Brent's method.
//!
//! One earlier state is kept, and each leap's end is compared with it. It is replaced after 1, 2,
//! 4, … leaps, so sooner or later it lies on the cycle and stays long enough to be met again.

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::Zero;

use super::drift;
use super::tiling::Tiling;
use crate::error::Result;
use crate::rule::{Grid, Topology};
use crate::step::Machine;
use crate::tree::Held;

/// A leap is cut short to land on a beat at most once in this many.
const LEAPS_PER_BEAT: u32 = 16;

/// The pattern is as it was `period` generations ago.
pub(super) struct Repeat {
    pub period: BigUint,
    /// How far it has moved meanwhile, if it has.
    pub offset: Option<[BigInt; 2]>,
}

pub(super) struct Watch {
    mark: Held,
    /// The generations and the leaps since the mark.
    elapsed: BigUint,
    leaps: u64,
    /// The mark is replaced after this many leaps.
    window: u64,
    /// Whether odd and even generations have different rules.
    alternates: bool,
    /// The distances after which a straight line closes: across the grid, down it, and any way.
    laps: Option<[BigUint; 3]>,
}

impl Watch {
    pub fn new(grid: &Grid, start: &Held, alternates: bool) -> Self {
        let [width, height] = grid.sides().map(|side| side.unwrap_or(1));
        let shift = match grid.topology() {
            Topology::Plane => None,
            Topology::Torus { shift_x, shift_y } => Some((shift_x + shift_y).unsigned_abs()),
            _ => Some(0),
        };
        let laps = shift.map(|shift| {
            let any = BigUint::from(width) * height / width.gcd(&height).gcd(&shift);
            [width.into(), height.into(), any]
        });
        Self {
            mark: start.clone(),
            elapsed: BigUint::ZERO,
            leaps: 0,
            window: 1,
            alternates,
            laps,
        }
    }

    /// How far the next leap should go, at most `stride`.
    ///
    /// A spaceship that circles the grid has a period that is a small multiple of a lap, and
    /// strides that are powers of two would take as many leaps to meet it as the lap has cells.
    /// So leaps also land on a beat, a multiple of a lap after the mark.
    pub fn next_leap(&self, stride: BigUint) -> BigUint {
        let Some([across, down, any]) = &self.laps else {
            return stride;
        };
        let lap = match self.window.ilog2() % 2 {
            _ if *any <= &stride * self.window => any,
            0 => across,
            _ => down,
        };
        let scale = (&stride * LEAPS_PER_BEAT).bits().saturating_sub(lap.bits());
        let beat = lap << scale.max(2);
        stride.min(&beat - &self.elapsed % &beat)
    }

    /// Notes a leap of `generations` that ended at `held`. On a `smooth` surface, a repeat may
    /// have moved.
    pub fn observe(
        &mut self,
        machine: &Machine,
        smooth: Option<&Tiling>,
        held: &Held,
        generations: &BigUint,
    ) -> Result<Option<Repeat>> {
        self.elapsed += generations;
        self.leaps += 1;
        let repeat = self.compare(machine, smooth, held)?;
        if repeat.is_some() || self.leaps == self.window {
            self.window = self.window.saturating_mul(2);
            self.restart(held);
        }
        Ok(repeat)
    }

    /// Makes `held` the state to compare with.
    pub fn restart(&mut self, held: &Held) {
        (self.mark, self.leaps) = (held.clone(), 0);
        self.elapsed.set_zero();
    }

    fn compare(
        &self,
        machine: &Machine,
        smooth: Option<&Tiling>,
        held: &Held,
    ) -> Result<Option<Repeat>> {
        if self.alternates && self.elapsed.is_odd() {
            return Ok(None);
        }
        let repeat = |offset| Repeat {
            period: self.elapsed.clone(),
            offset,
        };
        let is_same = {
            let store = machine.read();
            self.mark.tree(&store) == held.tree(&store)
        };
        if is_same {
            return Ok(Some(repeat(None)));
        }
        // This costs about as much as a leap, so it is done for a part of each window only.
        let Some(tiling) = smooth.filter(|_| self.leaps <= 32.max(self.window / 16)) else {
            return Ok(None);
        };
        let offset = machine.write(|store| {
            drift::find(
                store,
                tiling,
                [self.mark.tree(store), held.tree(store)],
                &self.elapsed,
            )
        })?;
        Ok(offset.map(Some).map(repeat))
    }
}
