//! The part of a pattern that makes it grow in a straight line.
//!
//! Seen from the engine, a period leaves everything in its place but for the old end of the output.
//! So whatever is not in its place again is cut away, and what remains is run alone, until it gives
//! back all its own cells. What it gives besides is one period's output.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::ToPrimitive;

use crate::analysis::budget::WorkAccount;
use crate::analysis::objects::ash::Ash;
use crate::analysis::objects::coordinate_map::CoordinateMap;
use crate::analysis::objects::cycle::{MAX_CELLS, divide};
use crate::analysis::objects::shape::{Dot, from_first};
use crate::analysis::objects::sites::clusters;
use crate::analysis::objects::species::Catalogue;
use crate::error::Result;
use crate::pattern::Pattern;
use crate::store::Map;
use crate::tree::SetOperation;

/// Cells within so many ranges of a lost one are cut away with it. The second suits a trail with no wide gaps.
const REACHES: [u32; 2] = [2, 1];

/// A cut shortens an irregular trail by one period's length.
const MAX_CUTS: usize = 64;

/// The units of work that a cut takes for each distinct square.
const WORK_PER_SQUARE: u64 = 8;

/// A shape tells how the engine moves only if there are no more ways than this to pair its copies.
const MAX_PAIRINGS: usize = 64;

/// How many of the likeliest displacements are tried.
const MAX_SHIFTS: usize = 4;

/// What a cluster of cells takes in a list of shapes, for each cell.
const BYTES_PER_CELL: usize = 80;

/// Cells that, after `period`, are themselves moved by `shift` and the objects in `emits`.
pub(super) struct Source {
    cells: Pattern,
    pub period: u64,
    pub shift: (i64, i64),
    pub emits: BTreeMap<String, u64>,
    /// The cells of those objects.
    gain: BigUint,
}

impl Source {
    /// The source of all that `pattern` gains in `period`, with its shortest period. The pattern is
    /// at an even generation, and the period even, if that matters.
    pub fn find(
        pattern: &Pattern,
        period: u64,
        catalogue: &mut Catalogue,
        account: &mut WorkAccount,
    ) -> Result<Option<Self>> {
        let later = account.advance(pattern, period.into())?;
        for shift in likely_shifts([pattern, &later], period, account)? {
            for reach in REACHES.map(|ranges| ranges * catalogue.stepper.stencil.reach as u32) {
                if let Some(source) =
                    Self::cut_out(pattern, (period, shift), reach, catalogue, account)?
                    && pattern.population() + &source.gain == later.population()
                {
                    return source.shortest(reach, catalogue, account).map(Some);
                }
            }
        }
        Ok(None)
    }

    fn cut_out(
        pattern: &Pattern,
        (period, shift): (u64, (i64, i64)),
        reach: u32,
        catalogue: &mut Catalogue,
        account: &mut WorkAccount,
    ) -> Result<Option<Self>> {
        let lap = |cells: &Pattern, account: &mut WorkAccount| {
            account
                .advance(cells, period.into())?
                .translate(-shift.0, -shift.1)
        };
        let mut cells = pattern.clone();
        for _ in 0..MAX_CUTS {
            if account.is_spent() {
                break;
            }
            account.charge(cells.fingerprint()?.squares * WORK_PER_SQUARE);
            let later = lap(&cells, account)?;
            let lost = cells.unmatched_in(&later)?;
            if !lost.is_empty() {
                cells = cells.derive(|store, tree| {
                    let wide = tree.widened(store, reach)?;
                    let near = wide.flood(store, lost.tree(store))?;
                    tree.combine(store, near, SetOperation::Difference)
                })?;
                continue;
            }
            let output = (&later - &cells)?;
            let gain = output.population();
            if output.is_empty()
                || gain > MAX_CELLS.into()
                || lap(&later, account)? != (&later | lap(&output, account)?)?
            {
                break;
            }
            return Ok(match Ash::take_apart(&output, catalogue, account)? {
                Ok(ash) if ash.contacts(&BigInt::ZERO, account)?.is_empty() => Some(Self {
                    cells,
                    period,
                    shift,
                    emits: ash.objects(),
                    gain,
                }),
                _ => None,
            });
        }
        Ok(None)
    }

    /// Divides the period for as long as the output stays the same. The population may have a
    /// longer one than the source, through the phases of the output.
    fn shortest(
        mut self,
        reach: u32,
        catalogue: &mut Catalogue,
        account: &mut WorkAccount,
    ) -> Result<Self> {
        // The period is a claim that it is the least, so no lack of budget may end this early.
        let mut rest = self.period;
        for factor in 2..=self.period {
            while rest.is_multiple_of(factor) {
                rest /= factor;
                account.renew();
                if let Some(gait) = divide(self.period, self.shift, factor)
                    && self
                        .emits
                        .values()
                        .all(|count| count.is_multiple_of(&factor))
                    && gait.0.is_multiple_of(catalogue.stepper.parity() as u64)
                    && let Some(part) = Self::cut_out(&self.cells, gait, reach, catalogue, account)?
                    && (part
                        .emits
                        .iter()
                        .map(|(code, count)| (code, count * factor)))
                    .eq(self.emits.iter().map(|(code, &count)| (code, count)))
                {
                    self = part;
                }
            }
        }
        Ok(self)
    }

    /// Whether its cells are in their place in `last`, a later generation of the whole pattern, when
    /// the period next comes round.
    pub fn lasts_until(&self, last: &Pattern, account: &mut WorkAccount) -> Result<bool> {
        let time = last.generation() - self.cells.generation();
        let laps = time.div_ceil(&self.period.into());
        let then = account.advance(last, &laps * self.period - time)?;
        let laps = BigInt::from(laps);
        let moved = (self.cells).translate(&laps * self.shift.0, laps * self.shift.1)?;
        Ok(moved.unmatched_in(&then)?.is_empty())
    }
}

/// Standing still, and then the moves that most cells of rare shapes make from one pattern to the
/// other. The output is common shapes, and the engine is not.
fn likely_shifts(
    patterns: [&Pattern; 2],
    period: u64,
    account: &mut WorkAccount,
) -> Result<Vec<(i64, i64)>> {
    let mut memory = patterns[0].read(|store, _| store.allowance());
    let reach = patterns[0].rule().transition().reach();
    let mut places: Map<Vec<Dot>, [Vec<[BigInt; 2]>; 2]> = Map::default();
    for (index, pattern) in patterns.into_iter().enumerate() {
        if pattern.population() > MAX_CELLS.into() || account.is_spent() {
            break;
        }
        let (coordinates, cells) = CoordinateMap::of(pattern, &mut memory, account)?;
        memory.take(cells.len() * BYTES_PER_CELL)?;
        account.charge(cells.len() as u64);
        for mut shape in clusters(&cells, reach.into(), true, account)? {
            let first = coordinates.locate(from_first(&mut shape));
            places.entry(shape).or_default()[index].push(first);
        }
    }
    let mut votes = BTreeMap::new();
    for (shape, [before, after]) in &places {
        let pairings = before.len().saturating_mul(after.len());
        if pairings > MAX_PAIRINGS {
            continue;
        }
        for (from, to) in before
            .iter()
            .flat_map(|from| after.iter().map(move |to| (from, to)))
        {
            let along = |axis: usize| {
                (&to[axis] - &from[axis])
                    .to_i64()
                    .filter(|way| way.unsigned_abs() <= period * u64::from(reach))
            };
            if let Some(shift) = along(0).zip(along(1)).filter(|&shift| shift != (0, 0)) {
                *votes.entry(shift).or_insert(0) += shape.len() * MAX_PAIRINGS / pairings;
            }
        }
    }
    let mut shifts = Vec::from_iter(votes.keys().copied());
    shifts.sort_by_key(|shift| Reverse(votes[shift]));
    Ok([(0, 0)]
        .into_iter()
        .chain(shifts)
        .take(1 + MAX_SHIFTS)
        .collect())
}
