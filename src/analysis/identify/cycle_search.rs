//! Period, displacement and onset.
//!
//! The search takes giant steps of m generations, then m single steps, and goes on with m doubled.
//! Any cycle that has closed by the end of the giant steps makes two of these looks alike, so n
//! generations cost some √n looks. Fingerprints only propose a cycle: cells decide.

use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;

use super::{Identity, Kind};
use crate::analysis::budget::WorkAccount;
use crate::analysis::growth::trend::PopulationTrend;
use crate::analysis::growth::{Grower, classify::grower};
use crate::analysis::objects::apgcode;
use crate::analysis::objects::coordinate_map::CoordinateMap;
use crate::analysis::objects::cycle::{Cycle, MAX_CELLS, divide};
use crate::analysis::objects::stepper::CellStepper;
use crate::analysis::proof::workshop::Workshops;
use crate::analysis::timeline::{Timeline, bisect};
use crate::error::Result;
use crate::pattern::Pattern;
use crate::rule::Transition;
use crate::store::Map;
use crate::tree::Rect;

/// The length of the first giant steps. The kernel takes this many generations at once.
const FIRST_STRIDE: u64 = 16;

/// A small pattern that has not repeated by this time takes the quick proof.
const PROOF_AGE: u64 = 2 * FIRST_STRIDE;

/// The population is noted once the time has risen by this fraction.
const NOTE_SPACING: u64 = 32;

/// How far round one cell a patch reaches, which is run to rule a period out.
const PATCH: u32 = 64;

/// A pattern has swollen when its size is this many times as great, and this much more.
const SWELLING: u32 = 32;
const SLACK: u32 = 4096;

/// A hash of a pattern's cells, and whether its background is alive or its corner is upside down.
type Look = (u64, bool);

/// After `period` generations the cells are the same, moved by `shift`.
#[derive(Clone, Copy)]
pub(crate) struct Repeat {
    pub period: u64,
    pub shift: (i64, i64),
}

pub(crate) struct CycleSearch<'a, 'b> {
    start: &'a Pattern,
    transition: Transition,
    pub timeline: Timeline,
    pub account: WorkAccount<'a, 'b>,
    /// When each look was seen.
    looks: Map<Look, u64>,
    /// The furthest time that has been looked at.
    pub reached: u64,
    /// The populations, once the search has ended without a repeat.
    trend: Option<PopulationTrend>,
    /// It gives up on a pattern with a greater [`size`].
    max_size: Option<[BigUint; 3]>,
    workshops: Option<&'a Workshops>,
}

impl<'a, 'b> CycleSearch<'a, 'b> {
    pub fn new(start: &'a Pattern, account: WorkAccount<'a, 'b>) -> Self {
        Self {
            start,
            transition: start.rule().transition(),
            timeline: Timeline::new(start),
            account,
            looks: Map::default(),
            reached: 0,
            trend: None,
            max_size: None,
            workshops: None,
        }
    }

    /// One that gives up on a pattern that swells or flies apart, as it can hardly come back.
    pub fn unless_it_swells(self) -> Self {
        let most = size(self.start).map(|size| size * SWELLING + SLACK);
        let grid = self.start.rule().grid();
        let can_swell = grid.is_none_or(|grid| grid.sides().contains(&None));
        Self {
            max_size: can_swell.then_some(most),
            ..self
        }
    }

    /// One that spares itself the search if a small pattern is proved to fly apart.
    pub fn with_proof(self, workshops: &'a Workshops) -> Self {
        let workshops = Some(workshops);
        Self { workshops, ..self }
    }

    /// Seeks a cycle within the account's budget.
    pub fn run(&mut self) -> Result<Identity> {
        match self.cycle()? {
            Some((onset, repeat)) => self.describe(onset, repeat),
            None => Ok(self.unknown()),
        }
    }

    /// The time at which the cycle starts and its shortest period, unless the search gives up.
    pub fn cycle(&mut self) -> Result<Option<(BigUint, Repeat)>> {
        let Some((time, repeat)) = self.find_repeat()? else {
            return Ok(None);
        };
        let repeat = self.shortest(time, repeat)?;
        let onset = bisect(BigUint::ZERO, time.into(), |time| {
            Ok(self.repeat(time, repeat.period)?.is_some())
        })?;
        Ok((&onset + repeat.period <= self.account.horizon.into()).then_some((onset, repeat)))
    }

    /// Whether the pattern, as it is now, comes back after `period`.
    pub fn test(&mut self, period: u64) -> Result<Identity> {
        self.reached = period;
        self.account.expect_one_leap();
        let Some(repeat) = self.repeat(&BigUint::ZERO, period)? else {
            return Ok(self.unknown());
        };
        let repeat = self.shortest(0, repeat)?;
        self.describe(BigUint::ZERO, repeat)
    }

    /// How the pattern grows, after a [`run`](Self::run) that found no repeat.
    pub fn growth(&mut self, can_get_more_memory: bool) -> Result<Option<Grower>> {
        let Some(trend) = self.trend.take() else {
            return Ok(None);
        };
        let last = self.timeline.at(self.reached, &mut self.account)?;
        grower(
            self.start,
            &last,
            trend,
            can_get_more_memory,
            &mut self.account,
        )
    }

    fn unknown(&self) -> Identity {
        Identity {
            kind: Kind::Unknown,
            period: None,
            displacement: None,
            onset: None,
            apgcode: None,
            searched: self.reached.min(self.account.horizon),
            growth: None,
            stats: None,
        }
    }

    fn describe(&mut self, onset: BigUint, Repeat { period, shift }: Repeat) -> Result<Identity> {
        // An apgcode is read as generation 0, so it has to show an even one.
        let odd = self.transition.alternates() && (self.start.generation() + &onset).bit(0);
        let phase = self
            .timeline
            .at(&onset + u8::from(odd), &mut self.account)?;
        let kind = match (period, shift) {
            (1, _) if phase.is_empty() => Kind::Empty,
            (1, (0, 0)) => Kind::StillLife,
            (_, (0, 0)) => Kind::Oscillator,
            _ => Kind::Spaceship,
        };
        Ok(Identity {
            kind,
            period: Some(period),
            displacement: Some(shift),
            onset: Some(self.start.generation() + onset),
            apgcode: self.name(&phase, Repeat { period, shift })?,
            ..self.unknown()
        })
    }

    /// A time in the cycle, and some multiple of the period.
    fn find_repeat(&mut self) -> Result<Option<(u64, Repeat)>> {
        let mut allowance = self.start.read(|store, _| store.allowance());
        let (mut trend, mut next_note) = (PopulationTrend::default(), 0);
        for time in schedule(self.account.horizon) {
            let pattern = self.timeline.at(time, &mut self.account)?;
            let fingerprint = pattern.fingerprint()?;
            self.account
                .charge_step(&fingerprint, time - self.reached, time);
            self.reached = time;
            if time >= next_note {
                trend.note(time, pattern.population());
                next_note = time + time / NOTE_SPACING + 1;
            }
            let origin = origin(&pattern);
            if origin.is_none() && !self.transition.is_spontaneous() {
                return Ok(self.repeat(&time.into(), 1)?.map(|repeat| (time, repeat)));
            }
            let origin = origin.unwrap_or_default();
            let look = (
                fingerprint.relative_to(&origin),
                self.transition.alternates() && time % 2 == 1
                    || self.transition.is_triangular() && origin.0.bit(0) != origin.1.bit(0),
            );
            if let Some(&earlier) = self.looks.get(&look)
                && let Some(repeat) = self.repeat(&earlier.into(), time - earlier)?
            {
                return Ok(Some((earlier, repeat)));
            }
            let remember = |_: &mut WorkAccount| allowance.insert(&mut self.looks, look, time);
            self.account.with_room(pattern.engine(), remember)?;
            if time == PROOF_AGE
                && let Some(workshops) = self.workshops
                && workshops.scatters(self.start, &mut self.account)?
            {
                self.reached = self.account.horizon;
                return Ok(None);
            }
            let has_swollen = |most: &[BigUint; 3]| {
                (size(&pattern).iter().zip(most)).any(|(size, most)| size > most)
            };
            if self.account.is_spent() || self.max_size.as_ref().is_some_and(has_swollen) {
                break;
            }
        }
        self.trend = Some(trend);
        Ok(None)
    }

    /// Compares the cells at `time` with those `period` later.
    fn repeat(&mut self, time: &BigUint, period: u64) -> Result<Option<Repeat>> {
        let before = self.timeline.at(time.clone(), &mut self.account)?;
        let after = self.timeline.at(time + period, &mut self.account)?;
        let shift = match (origin(&before), origin(&after)) {
            (None, None) => Some((0, 0)),
            // The same cells on the other background are another pattern.
            _ if self.transition.alternates() && period % 2 == 1 => None,
            (Some(from), Some(to)) => (to.0 - from.0).to_i64().zip((to.1 - from.1).to_i64()),
            _ => None,
        };
        Ok(match shift {
            Some((dx, dy)) if self.transition.is_triangular() && (dx ^ dy) & 1 == 1 => None,
            Some(shift) if before.translate(shift.0, shift.1)? == after => {
                Some(Repeat { period, shift })
            }
            _ => None,
        })
    }

    /// Divides a multiple of the period by each prime for as long as it stays one.
    fn shortest(&mut self, time: u64, mut repeat: Repeat) -> Result<Repeat> {
        let (mut rest, mut trial) = (repeat.period, 2);
        while rest > 1 {
            // Factors too large to seek quickly can nearly always go all at once.
            if trial * trial > rest || trial == 1 << 16 {
                match self.divided(time, repeat, rest)? {
                    Some(shorter) => return Ok(shorter),
                    None if trial * trial > rest => break,
                    None => {}
                }
            }
            while rest.is_multiple_of(trial) {
                rest /= trial;
                repeat = self.divided(time, repeat, trial)?.unwrap_or(repeat);
            }
            trial += 1;
            self.account.tick(1)?;
        }
        Ok(repeat)
    }

    fn divided(&mut self, time: u64, repeat: Repeat, factor: u64) -> Result<Option<Repeat>> {
        let Some((period, shift)) = divide(repeat.period, repeat.shift, factor) else {
            return Ok(None);
        };
        if self.looks_rule_out(time, period)
            || self.patch_rules_out(time, Repeat { period, shift })?
        {
            return Ok(None);
        }
        self.repeat(&time.into(), period)
    }

    /// Whether a small part of a large pattern, run with all that can reach it, fails to repeat so.
    fn patch_rules_out(&mut self, time: u64, Repeat { period, shift }: Repeat) -> Result<bool> {
        let before = self.timeline.at(time, &mut self.account)?;
        let first = before.read(|store, tree| tree.first_cell(store));
        let Some((x, y)) = first.filter(|_| before.rule().grid().is_none() && !before.is_small())
        else {
            return Ok(false);
        };
        let patch = Rect::new(&x, &y, 1, 1).widened(PATCH);
        let moved = Rect::new(x + shift.0, y + shift.1, 1, 1).widened(PATCH);
        let causes = before.crop(&moved.widened(BigInt::from(period) * self.transition.reach()))?;
        let after = self.account.advance(&causes, period.into())?.crop(&moved)?;
        Ok(before.crop(&patch)?.translate(shift.0, shift.1)? != after)
    }

    /// Whether two looks since `time`, which all differ, are a multiple of `period` apart.
    fn looks_rule_out(&self, time: u64, period: u64) -> bool {
        let times = self.looks.values().filter(|&&seen| seen >= time);
        let mut phases: Vec<_> = times.map(|seen| seen % period).collect();
        phases.sort_unstable();
        phases.windows(2).any(|pair| pair[0] == pair[1])
    }

    fn name(&mut self, phase: &Pattern, repeat: Repeat) -> Result<Option<String>> {
        let Ok(stepper) = &CellStepper::new(phase.rule()) else {
            return Ok(None);
        };
        if phase.is_empty() {
            return Ok(Some(apgcode::EMPTY.into()));
        }
        let population = phase.population();
        // Only on a grid does it take the cells to tell that an oversized object has a name.
        let most_cells = phase
            .rule()
            .grid()
            .map_or(apgcode::MAX_POPULATION, |_| MAX_CELLS);
        let list = |account: &mut WorkAccount| {
            let mut allowance = phase.read(|store, _| store.allowance());
            let (_, cells) = CoordinateMap::of(phase, &mut allowance, account)?;
            Cycle::find(cells, repeat.period, stepper, &mut allowance, account)
        };
        if population <= most_cells.into()
            && let Some(cycle) = self.account.with_room(phase.engine(), list)?
            && cycle.period() == repeat.period
            && (cycle.shift.x, cycle.shift.y) == repeat.shift
        {
            return apgcode::name(&cycle, stepper, &mut self.account).map(Some);
        }
        let oversized = || apgcode::oversized(repeat.period, repeat.shift != (0, 0), &population);
        Ok(phase.rule().grid().is_none().then(oversized))
    }
}

/// The times to look at. The last stretch of single steps starts at `horizon` or before, and is
/// as long as any giant step.
fn schedule(horizon: u64) -> impl Iterator<Item = u64> {
    let (mut stride, mut singles) = (FIRST_STRIDE, 0..FIRST_STRIDE);
    std::iter::successors(Some(0), move |&time| {
        if time == singles.end {
            if singles.start >= horizon {
                return None;
            }
            if singles.start > 0 {
                stride *= 2;
            }
            let start = (2 * stride * stride).min(horizon).max(time);
            singles = start..start + stride;
        }
        Some(if time < singles.start {
            (time + stride).min(singles.start)
        } else {
            time + 1
        })
    })
}

/// The population, and the width and height of the bounding box, but 0 along a bounded side.
fn size(pattern: &Pattern) -> [BigUint; 3] {
    let (bounds, grid) = (pattern.bounding_box(), pattern.rule().grid());
    let [width, height] = [0, 1].map(|axis| {
        let is_open = grid.is_none_or(|grid| grid.sides()[axis].is_none());
        let bounds = bounds.as_ref().filter(|_| is_open);
        bounds.map_or(BigUint::ZERO, |bounds| {
            bounds.span(axis).1.magnitude().clone()
        })
    });
    [pattern.population(), width, height]
}

/// The corner of the bounding box, but 0 along a bounded side, where position matters.
fn origin(pattern: &Pattern) -> Option<(BigInt, BigInt)> {
    let (bounds, grid) = (pattern.bounding_box()?, pattern.rule().grid());
    let along = |side: Option<u64>, edge: &BigInt| side.map_or(edge.clone(), |_| BigInt::ZERO);
    Some((
        along(grid.and_then(|grid| grid.width()), bounds.x()),
        along(grid.and_then(|grid| grid.height()), bounds.y()),
    ))
}
