//! One leap on any grid: how far it goes, and by which method.

use num_bigint::{BigInt, BigUint};
use num_traits::One;

use super::plane;
use super::tiling::Tiling;
use super::torus::Torus;
use crate::error::Result;
use crate::rule::{Grid, Rule};
use crate::step::{Control, Run};
use crate::store::Store;
use crate::tree::{Held, MAX_BITS, Tree};

/// The shortest strides that are worth the fixed cost of a leap, as powers of two.
const MIN_TILED_LOG2: u32 = 5;
const MIN_WALLED_LOG2: u32 = 8;

/// A grid is thin if it is this many times as long as it is wide.
const THIN_RATIO: u64 = 64;

/// A stride that may grow doubles after this many leaps.
const LEAPS_PER_DOUBLING: u64 = 4;

/// A grid, and the stride at which it is crossed.
///
/// A stride stays near the size of the grid. Beyond that HashLife gains only where the whole grid
/// repeats, which the search for cycles finds at less cost.
pub(super) struct Surface<'a> {
    grid: &'a Grid,
    /// `None` for a plane.
    tiling: Option<Tiling<'a>>,
    short_axis: usize,
    /// The first stride and the longest, as powers of two.
    first_log2: u32,
    last_log2: u32,
    /// The leaps to take before the stride starts to grow.
    patience: u64,
    leaps: u64,
}

/// The way that a leap is taken.
pub(super) struct Leap {
    pub generations: BigUint,
    /// Whether an edge may be met.
    meets_edge: bool,
}

impl<'a> Surface<'a> {
    pub fn new(grid: &'a Grid, rule: &Rule) -> Self {
        let tiling = Tiling::new(grid, rule);
        let sides = grid.sides();
        let short_axis = usize::from(sides[0].is_none_or(|x| sides[1].is_some_and(|y| y < x)));
        let (short, long) = (sides[short_axis].unwrap_or(1), sides[1 - short_axis]);
        let log2 = |side: u64| side.next_power_of_two().ilog2();
        let (first_log2, last_log2, patience) = if tiling.is_some() {
            // With a margin of a quarter on every side, the copies about double the work.
            let stride = |side| log2(side / 4).max(MIN_TILED_LOG2);
            let last = match long {
                Some(long) if long / THIN_RATIO < short => stride(short),
                _ => long.map_or(MAX_BITS, stride),
            };
            // Longer strides meet the grid in up to `short` alignments, so they wait until that
            // much has been spent without them.
            (stride(short), last, short.max(16))
        } else {
            let first = log2(long.unwrap_or(short)).max(MIN_WALLED_LOG2);
            (first, long.map_or(MAX_BITS, |_| first), 64)
        };
        Self {
            grid,
            tiling,
            short_axis,
            first_log2,
            last_log2,
            patience,
            leaps: 0,
        }
    }

    /// The torus, if the grid is one.
    pub fn torus(&self) -> Option<&Torus> {
        let tiling = self.tiling.as_ref().filter(|tiling| tiling.is_torus())?;
        Some(&tiling.torus)
    }

    /// The length of a whole leap.
    pub fn stride(&self) -> BigUint {
        let doublings = self.leaps.saturating_sub(self.patience) / LEAPS_PER_DOUBLING;
        let log2 = match self.tiling {
            // Walls cost the same for any step, so a strip that has not repeated goes all the way.
            None if doublings > 0 => self.last_log2,
            _ => (u64::from(self.first_log2) + doublings).min(self.last_log2.into()) as u32,
        };
        BigUint::one() << log2
    }

    /// Makes later leaps on a tiling shorter than one that ran out of memory, if they can be.
    pub fn shorten(&mut self, failed: &Leap) -> bool {
        let log2 = failed.generations.bits().saturating_sub(3) as u32;
        let helps = self.tiling.is_some() && failed.meets_edge && log2 >= 2;
        if helps {
            self.first_log2 = self.first_log2.min(log2);
            self.last_log2 = self.first_log2;
        }
        helps
    }

    /// The longest leap from `tree` that is at most `most` generations, which is not 0.
    pub fn plan(&self, store: &Store, tree: Tree, most: BigUint) -> Leap {
        let clearance = self.clearance(store, tree);
        let power_below = |count: &BigUint| BigUint::one() << count.bits().saturating_sub(1);
        let generations = match &self.tiling {
            _ if most <= clearance => most,
            Some(tiling) if !tiling.is_lasting => power_below(&clearance),
            Some(_) if self.is_long(&most) => power_below(&most),
            _ => most,
        };
        Leap {
            meets_edge: generations > clearance,
            generations,
        }
    }

    pub fn take(
        &mut self,
        leap: &Leap,
        run: &mut Run<'_>,
        held: &Held,
        control: &mut Control<'_>,
    ) -> Result<Held> {
        self.leaps += 1;
        let generations = &leap.generations;
        match &self.tiling {
            _ if !leap.meets_edge => run.advance(held, generations, control),
            None => plane::advance(run, self.grid, held, generations, control),
            Some(tiling) if self.is_long(generations) => {
                let log2 = generations.bits() as u32 - 1;
                tiling.advance_thin(run, held, self.short_axis, log2, control)
            }
            Some(tiling) => tiling.advance(run, held, generations, control),
        }
    }

    /// Whether a leap is too long for a margin of copies.
    fn is_long(&self, generations: &BigUint) -> bool {
        generations.bits() > u64::from(self.first_log2) + 1
    }

    /// The fewest dead cells between a live one and an edge. For that many generations the grid
    /// is as good as unbounded.
    fn clearance(&self, store: &Store, tree: Tree) -> BigUint {
        let Some(live) = tree.bounding_box(store) else {
            return BigUint::ZERO;
        };
        let spans = [(live.x(), live.width()), (live.y(), live.height())];
        let gaps = (0..2).filter_map(|axis| {
            let before: BigInt = spans[axis].0 - self.grid.start()[axis];
            let after = self.grid.sides()[axis]? - spans[axis].1 - &before;
            before.min(after).try_into().ok()
        });
        gaps.min().unwrap_or_default()
    }
}
