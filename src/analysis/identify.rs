//! Period, displacement and onset.
//!
//! The search takes giant steps of m generations, then m single steps, and goes on with m doubled.
//! Any cycle that has closed by the end of the giant steps makes two of these looks alike, so n
//! generations cost some √n looks. Fingerprints only propose a cycle: cells decide.

use std::fmt;

use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;

use super::apgcode;
use super::atlas::Atlas;
use super::budget::{Budget, Meter};
use super::cycle::{Cycle, MAX_CELLS};
use super::shape::CellStepper;
use super::survey::Survey;
use super::timeline::{Timeline, bisect};
use crate::error::Result;
use crate::pattern::Pattern;
use crate::rule::Transition;
use crate::step::Control;
use crate::store::Map;

/// The length of the first giant steps. The kernel takes this many generations at once.
const FIRST_STRIDE: u64 = 16;

/// What a pattern turns into. It prints as `still-life`, `oscillator` and so on.
///
/// ```
/// let kind = "2o$2o!".parse::<hashlife::Pattern>()?.identify()?.kind;
/// assert_eq!(kind, hashlife::Kind::StillLife);
/// assert_eq!(kind.to_string(), "still-life");
/// # Ok::<(), hashlife::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// No cell is left.
    Empty,
    /// It no longer changes.
    StillLife,
    /// It repeats in place.
    Oscillator,
    /// It repeats somewhere else.
    Spaceship,
    /// It did not repeat within the [`Budget`]. A gun never does.
    Unknown,
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Empty => "empty",
            Self::StillLife => "still-life",
            Self::Oscillator => "oscillator",
            Self::Spaceship => "spaceship",
            Self::Unknown => "unknown",
        })
    }
}

/// The cycle that a pattern falls into. Each `Option` is `None` if the kind is [`Kind::Unknown`].
///
/// ```
/// let identity = "2o$o!".parse::<hashlife::Pattern>()?.identify()?;
/// assert_eq!(identity.apgcode.as_deref(), Some("xs4_33"));
/// assert_eq!(identity.onset, Some(1_u32.into()));
/// # Ok::<(), hashlife::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Identity {
    /// What the pattern turns into.
    pub kind: Kind,
    /// The fewest generations after which it repeats: 1 if it is empty, and otherwise even under a
    /// B0 rule whose background blinks.
    pub period: Option<u64>,
    /// How far it moves right and down in one period.
    pub displacement: Option<(i64, i64)>,
    /// The first generation that is in the cycle, and not before the pattern's own.
    pub onset: Option<BigUint>,
    /// Its apgcode, such as `xq4_153`, or `ov_q270` if it is too large to spell out. Catagolue's
    /// census has the same codes, but turns to `ov_` names at a smaller size.
    /// On a bounded grid there is none unless the same cells cycle alike on the plane. Nor is
    /// there one under a rule with more than two states or a longer range.
    pub apgcode: Option<String>,
    /// How many generations the search ran for.
    pub searched: u64,
}

impl Pattern {
    /// Finds the cycle that the whole pattern falls into, within the default [`Budget`].
    ///
    /// Along a bounded side of a grid nothing counts as moving, so a glider on a torus is an
    /// oscillator.
    ///
    /// ```
    /// let glider = "bo$2bo$3o!".parse::<hashlife::Pattern>()?.identify()?;
    /// assert_eq!((glider.period, glider.displacement), (Some(4), Some((1, 1))));
    /// assert_eq!(glider.apgcode.as_deref(), Some("xq4_153"));
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails as [`advance`](Self::advance) does. Running out of budget is not an error.
    pub fn identify(&self) -> Result<Identity> {
        self.identify_with(Budget::default(), &mut Control::new())
    }

    /// Like [`identify`](Self::identify), with a budget, progress reports and a way to cancel.
    ///
    /// With [`Budget::generations`], a cycle is found exactly if its first period ends within them.
    ///
    /// ```
    /// use hashlife::{Budget, Control, Kind, Pattern};
    ///
    /// let diehard: Pattern = "6bo$2o$bo3b3o!".parse()?;
    /// let identity = diehard.identify_with(Budget::generations(200), &mut Control::new())?;
    /// assert_eq!((identity.kind, identity.onset), (Kind::Empty, Some(130_u32.into())));
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails as [`advance_with`](Self::advance_with) does.
    pub fn identify_with(&self, budget: Budget, control: &mut Control<'_>) -> Result<Identity> {
        control.part(0.0..1.0, |control| {
            let search = Search {
                start: self,
                transition: self.rule().transition(),
                timeline: Timeline::new(self),
                meter: Meter::new(budget, &Survey::of(self)?, control),
                looks: Map::default(),
                reached: 0,
            };
            search.run()
        })
    }
}

/// A pattern's fingerprint, and whether its background is alive or its corner is upside down.
type Look = (u64, bool);

/// After `period` generations the cells are the same, moved by `shift`.
#[derive(Clone, Copy)]
struct Repeat {
    period: u64,
    shift: (i64, i64),
}

struct Search<'a, 'b> {
    start: &'a Pattern,
    transition: Transition,
    timeline: Timeline,
    meter: Meter<'a, 'b>,
    /// When each look was seen.
    looks: Map<Look, u64>,
    reached: u64,
}

impl Search<'_, '_> {
    fn run(mut self) -> Result<Identity> {
        let found = self.find_repeat()?;
        let unknown = Identity {
            kind: Kind::Unknown,
            period: None,
            displacement: None,
            onset: None,
            apgcode: None,
            searched: self.reached.min(self.meter.horizon),
        };
        let Some((time, repeat)) = found else {
            return Ok(unknown);
        };
        let Repeat { period, shift } = self.shortest(time, repeat)?;
        let onset = bisect(BigUint::ZERO, time.into(), |time| {
            Ok(self.repeat(time, period)?.is_some())
        })?;
        if &onset + period > self.meter.horizon.into() {
            return Ok(unknown);
        }
        // An apgcode is read as generation 0, so it has to show an even one.
        let odd = self.transition.alternates() && (self.start.generation() + &onset).bit(0);
        let phase = self.timeline.at(&onset + u8::from(odd), &mut self.meter)?;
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
            ..unknown
        })
    }

    /// A time in the cycle, and some multiple of the period.
    fn find_repeat(&mut self) -> Result<Option<(u64, Repeat)>> {
        let mut allowance = self.start.read(|store, _| store.allowance());
        for time in schedule(self.meter.horizon) {
            let pattern = self.timeline.at(time, &mut self.meter)?;
            let survey = Survey::of(&pattern)?;
            self.meter.charge_step(&survey, time - self.reached, time);
            self.reached = time;
            let origin = origin(&pattern);
            if origin.is_none() && !self.transition.is_spontaneous() {
                return Ok(self.repeat(&time.into(), 1)?.map(|repeat| (time, repeat)));
            }
            let origin = origin.unwrap_or_default();
            let look = (
                survey.fingerprint(&origin),
                self.transition.alternates() && time % 2 == 1
                    || self.transition.is_triangular() && origin.0.bit(0) != origin.1.bit(0),
            );
            if let Some(&earlier) = self.looks.get(&look)
                && let Some(repeat) = self.repeat(&earlier.into(), time - earlier)?
            {
                return Ok(Some((earlier, repeat)));
            }
            let remember = |_: &mut Meter| allowance.insert(&mut self.looks, look, time);
            self.meter.with_room(pattern.engine(), remember)?;
            if self.meter.is_spent() {
                break;
            }
        }
        Ok(None)
    }

    /// Compares the cells at `time` with those `period` later.
    fn repeat(&mut self, time: &BigUint, period: u64) -> Result<Option<Repeat>> {
        let before = self.timeline.at(time.clone(), &mut self.meter)?;
        let after = self.timeline.at(time + period, &mut self.meter)?;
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
        for prime in prime_factors(repeat.period) {
            let period = repeat.period / prime;
            let divides = |distance: i64| distance.unsigned_abs().is_multiple_of(prime);
            if divides(repeat.shift.0)
                && divides(repeat.shift.1)
                && !self.looks_rule_out(time, period)
            {
                repeat = self.repeat(&time.into(), period)?.unwrap_or(repeat);
            }
        }
        Ok(repeat)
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
        let list = |meter: &mut Meter| {
            let mut allowance = phase.read(|store, _| store.allowance());
            let (_, cells) = Atlas::of(phase, &mut allowance, meter)?;
            Cycle::find(cells, repeat.period, stepper, &mut allowance, meter)
        };
        if population <= most_cells.into()
            && let Some(cycle) = self.meter.with_room(phase.engine(), list)?
            && cycle.period() == repeat.period
            && (cycle.shift.x, cycle.shift.y) == repeat.shift
        {
            return apgcode::name(&cycle, stepper, &mut self.meter).map(Some);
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

/// The corner of the bounding box, but 0 along a bounded side, where position matters.
fn origin(pattern: &Pattern) -> Option<(BigInt, BigInt)> {
    let (bounds, grid) = (pattern.bounding_box()?, pattern.rule().grid());
    let along = |side: Option<u64>, edge: &BigInt| side.map_or(edge.clone(), |_| BigInt::ZERO);
    Some((
        along(grid.and_then(|grid| grid.width()), bounds.x()),
        along(grid.and_then(|grid| grid.height()), bounds.y()),
    ))
}

/// Each as often as it divides `number`.
fn prime_factors(mut number: u64) -> Vec<u64> {
    let (mut factors, mut trial) = (Vec::new(), 2);
    while trial * trial <= number {
        if number.is_multiple_of(trial) {
            factors.push(trial);
            number /= trial;
        } else {
            trial += 1;
        }
    }
    factors.extend((number > 1).then_some(number));
    factors
}
