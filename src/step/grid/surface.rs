//! How far each leap on a grid goes, and by which method.

use num_bigint::{BigInt, BigUint};
use num_traits::One;

use super::leap::{Leap, Method};
use super::tiling::Tiling;
use crate::leaf::Geometry;
use crate::rule::{Grid, Rule};
use crate::step::Transition;
use crate::store::Store;
use crate::tree::{MAX_BITS, Tree};

/// The shortest strides that are worth the fixed cost of a leap, as powers of two.
const MIN_TILED_LOG2: u32 = 5;
const MIN_WALLED_LOG2: u32 = 8;

/// A grid is thin if it is this many times as long as it is wide.
const THIN_RATIO: u64 = 64;

/// The fewest leaps in which to look for a cycle before the stride is lengthened.
const MIN_PATIENCE: u64 = 64;

/// A grid, and the stride at which it is crossed.
///
/// A stride stays near the size of the grid. Beyond that HashLife gains only where the whole grid
/// repeats, which the search for cycles finds at less cost.
pub(super) struct Surface {
    pub grid: Grid,
    /// `None` for a plane.
    pub tiling: Option<Tiling>,
    /// Whether the rule brings empty space to life, so that no part of the grid is far from an edge.
    pub is_spontaneous: bool,
    short_axis: usize,
    /// The first stride and the later one, as powers of two.
    first_log2: u32,
    last_log2: u32,
    /// The leaps to take at the first stride.
    patience: u64,
    leaps: u64,
}

impl Surface {
    pub fn new(grid: &Grid, rule: &Rule, geometry: Geometry, generations: &BigUint) -> Self {
        let tiling = Tiling::new(grid, rule, geometry.range);
        let (sides, is_spontaneous) = (grid.sides(), rule.transition().is_spontaneous());
        let short_axis = usize::from(sides[0].is_none_or(|x| sides[1].is_some_and(|y| y < x)));
        let (short, long) = (sides[short_axis].unwrap_or(1), sides[1 - short_axis]);
        let (first_log2, last_log2, patience) = if tiling.is_some() {
            // With a margin of up to a third on every side, the copies about double the work. At a
            // longer range the memo saves less, so a narrow margin is worth more leaps.
            let (parts, least) = match geometry.range {
                1 => (3, MIN_TILED_LOG2),
                range => (8, (MIN_TILED_LOG2 - 1).saturating_sub(range.ilog2())),
            };
            let stride = |side: u64| {
                let generations = side / parts / u64::from(geometry.range);
                generations.max(1).ilog2().max(least)
            };
            // A stride beyond the short side meets the grid in up to `short` alignments, and its
            // tiling costs the square of its digits. It waits until as much is spent without it.
            let (last, patience) = match long {
                Some(long) if long / THIN_RATIO < short || is_spontaneous => (stride(short), 0),
                Some(long) => (stride(long), short),
                None => (MAX_BITS, short.max((generations.bits() / 8).pow(2))),
            };
            (stride(short), last, patience.max(MIN_PATIENCE))
        } else {
            let first = long
                .unwrap_or(short)
                .next_power_of_two()
                .ilog2()
                .max(MIN_WALLED_LOG2);
            (first, long.map_or(MAX_BITS, |_| first), MIN_PATIENCE)
        };
        Self {
            grid: grid.clone(),
            tiling,
            is_spontaneous,
            short_axis,
            first_log2,
            last_log2,
            patience,
            leaps: 0,
        }
    }

    /// The tiling, if it is [smooth](Tiling::is_smooth).
    pub fn smooth(&self) -> Option<&Tiling> {
        self.tiling.as_ref().filter(|tiling| tiling.is_smooth())
    }

    /// The length of a whole leap.
    pub fn stride(&self) -> BigUint {
        let is_early = self.leaps < self.patience;
        BigUint::one()
            << if is_early {
                self.first_log2
            } else {
                self.last_log2
            }
    }

    /// Makes later leaps on a tiling shorter than one that ran out of memory, if they can be.
    pub fn shorten(&mut self, failed: &Leap) -> bool {
        let log2 = failed.generations.bits().saturating_sub(3) as u32;
        let helps = self.tiling.is_some() && failed.method != Method::Inland && log2 >= 2;
        if helps {
            self.first_log2 = self.first_log2.min(log2);
            self.last_log2 = self.first_log2;
        }
        helps
    }

    /// The longest leap from `tree` that is at most `most` generations, which is not 0.
    pub fn plan(
        &mut self,
        store: &Store,
        tree: Tree,
        most: BigUint,
        transition: Transition,
    ) -> Leap {
        self.leaps += 1;
        // For this many generations the grid is as good as unbounded.
        let clear = match self.is_spontaneous {
            true => BigUint::ZERO,
            false => self.clearance(store, tree) / Geometry::of(&transition).range,
        };
        let generations = match &self.tiling {
            // One generation at an edge. Away from it, a power of two is a single step.
            Some(tiling) if !tiling.is_lasting && most > clear => {
                BigUint::one() << clear.bits().saturating_sub(1)
            }
            _ => most,
        };
        let method = match &self.tiling {
            _ if generations <= clear => Method::Inland,
            None => Method::Wall,
            Some(_) if generations.bits() > u64::from(self.first_log2) + 1 => Method::Fill {
                thin_axis: self.short_axis,
            },
            Some(_) => Method::Margin,
        };
        Leap::new(generations, method, transition)
    }

    /// The fewest dead cells between a live one and an edge.
    fn clearance(&self, store: &Store, tree: Tree) -> BigUint {
        let Some(live) = tree.bounding_box(store) else {
            return BigUint::ZERO;
        };
        let gaps = (0..2).filter_map(|axis| {
            let (start, length) = live.span(axis);
            let before: BigInt = start - self.grid.start()[axis];
            let after = self.grid.sides()[axis]? - length - &before;
            before.min(after).try_into().ok()
        });
        gaps.min().unwrap_or_default()
    }
}
