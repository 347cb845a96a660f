//! Which lattice fits the pattern.
//!
//! Nothing is done until a run has had many misses, and promises many times more. A
//! [survey](Survey) then proposes an odd factor of the pattern's periods, whose lattice is taken up
//! on [probation](Probation).
//!
//! Without such a lattice, a run that spends most of its time in a dear kernel *halves* the plain
//! one. Smaller squares are met again more often.

use super::probation::{LEAST_GENERATIONS, Probation, Progress, Ruling, Stretch};
use super::sortie::{catch_up, sortie};
use super::survey::Survey;
use super::turns::MISS;
use crate::direct::{Prices, Terrain};
use crate::error::Result;
use crate::leaf::Geometry;
use crate::rule::Transition;
use crate::step::misses::{MemoWork, Misses};
use crate::step::stepper::Stepper;
use crate::tree::Held;

/// The misses before the first survey, and the most between two.
pub(super) const FIRST_WAIT: usize = 40_000;
const LONGEST_WAIT: usize = 1 << 23;

/// A run has to promise this many times its misses so far. They also have to rise as this power of
/// the generations, since below that plain HashLife is at its best.
const LEAST_PROMISE: f64 = 12.0;
const LEAST_POWER: f64 = 0.2;

/// What a survey may take, in nanoseconds: so much, and so much for each miss since the last.
const SURVEY: f64 = 1e6;
const SURVEY_PER_MISS: f64 = 2.0;

/// A factor is tried if it has this much [support](Survey::support).
const LEAST_SUPPORT: f64 = 0.15;

/// The misses that a race allows, as a part of the plain ones.
const ALLOWANCE: f64 = 0.9;

/// The factor 3 saves little at first, and its small leaves cost more in the chaos that a run starts
/// with. So in a period of so many beats or more, as a switch engine has, it is allowed this much.
const SLOW_PERIOD: u32 = 12;
const SLOW_ALLOWANCE: f64 = 1.6;

/// A kernel is dear if a square takes as long as so many misses. The base is halved once that has
/// computed so many squares, and has taken so many times as long as all else.
const DEAR: f64 = 5.5;
const HALVING_WAIT: usize = 10_000;
const HALVING_SHARE: f64 = 2.0;

/// Smaller squares repeat if the kernel gives a new leaf for at most one square in so many.
const SQUARES_PER_LEAF: usize = 5;

#[derive(Clone, Debug)]
pub(super) struct Fit {
    /// `None` for plain HashLife.
    pub chosen: Option<Probation>,
    /// The misses so far, and by the next survey.
    pub misses: usize,
    survey_at: usize,
    /// The run as it stood at the last survey.
    last: Option<Stretch>,
    /// The factors that have lost, a bit for each.
    losers: u32,
    pub is_halved: bool,
}

impl Default for Fit {
    fn default() -> Self {
        Self {
            chosen: None,
            misses: 0,
            survey_at: FIRST_WAIT,
            last: None,
            losers: 0,
            is_halved: false,
        }
    }
}

impl Fit {
    /// After how much more work there is something to decide, in a leg that `is_on_lattice` or not.
    pub fn work_to_decision(&self, is_on_lattice: bool) -> usize {
        match &self.chosen {
            Some(chosen) if is_on_lattice => chosen.work_to_ruling(),
            _ if self.survey_at > self.misses => self.survey_at - self.misses,
            _ => usize::MAX,
        }
    }

    /// Halves the base if the `misses` of a plain leg call for it, and tells whether they do.
    /// `price` is [`dear_square`].
    pub fn halve(&mut self, misses: Misses, price: impl FnOnce() -> Option<f64>) -> bool {
        let least = HALVING_SHARE * MISS * misses.all as f64;
        misses.base >= HALVING_WAIT.max(SQUARES_PER_LEAF * misses.leaves)
            && price().is_some_and(|price| price * misses.base as f64 > least)
            && !std::mem::replace(&mut self.is_halved, true)
    }

    /// Books a slice of a passage by the lattice, and tells whether that may go on.
    pub fn book(&mut self, work: MemoWork, passage: &Progress, transition: &Transition) -> bool {
        let book = |chosen: &mut Probation| chosen.book(work, passage, self.misses, transition);
        match self.chosen.as_mut().map_or(Ruling::GoOn, book) {
            Ruling::GoOn => return true,
            Ruling::StartAgain => {}
            Ruling::Lost => self.give_up(),
            Ruling::Hopeless => (self.chosen, self.losers) = (None, !0),
        }
        false
    }

    fn give_up(&mut self) {
        self.losers |= self.chosen.take().map_or(0, |chosen| 1 << chosen.factor);
        self.postpone();
    }

    /// Runs plain HashLife from the `start` of the passage, and tells whether that has won.
    pub fn challenge(
        &mut self,
        stepper: &mut Stepper,
        start: (&Held, &Transition),
    ) -> Result<bool> {
        let Some(mut task) = self.chosen.as_mut().and_then(Probation::take_challenge) else {
            return Ok(false);
        };
        let has_won = task.generations < u64::MAX as f64
            && sortie(stepper, start, task.generations as u64, &mut task.misses)?.is_some();
        if has_won {
            self.give_up();
        }
        Ok(has_won)
    }

    /// In a call that has so many generations `left`.
    pub fn is_survey_due(&self, left: f64) -> bool {
        self.misses >= self.survey_at && left >= LEAST_GENERATIONS
    }

    /// The first few surveys come at each doubling of the misses, and the rest more seldom.
    pub fn postpone(&mut self) {
        let times = match self.chosen {
            _ if self.losers != 0 => 15,
            None if self.misses < 3 * FIRST_WAIT => 1,
            _ => 7,
        };
        self.survey_at = self.misses + LONGEST_WAIT.min(self.misses.saturating_mul(times));
    }

    /// Looks for a better lattice, and tells whether it has changed. The run has gone `age`
    /// generations up to `start`, and so many are `left` and `to_come` with later calls.
    pub fn survey(
        &mut self,
        stepper: &mut Stepper,
        start: (&Held, &Transition),
        [age, left, to_come]: [f64; 3],
    ) -> Result<bool> {
        self.postpone();
        let transition = start.1;
        if self.losers == !0 || lattice_for(transition, 3).is_none() {
            return Ok(false);
        }
        let (cells, ahead) = match self.chosen {
            Some(_) => (start.0.clone(), 0),
            None => catch_up(stepper, start, left)?,
        };
        let now = Stretch {
            generations: age + ahead as f64,
            misses: self.misses,
        };
        let last = self.last.replace(now);
        // Where more calls are to be expected, nobody knows how many.
        if to_come <= left && !promises_much(last, now, age + left) {
            return Ok(false);
        }
        let since = now.misses - last.map_or(0, |last| last.misses);
        let mut state = stepper.machine.lock();
        let (store, kernel, _) = state.with_rule(transition, Geometry::of(transition));
        let (tree, budget) = (cells.tree(store), SURVEY + SURVEY_PER_MISS * since as f64);
        let survey = Survey::of(store, kernel, Terrain::plane(transition), tree, budget)?;

        if self.chosen.is_some() {
            // The pattern may have been edited, or have changed its ways.
            let has_gone =
                |it: &mut Probation| survey.has_activity() && survey.support(it.factor) == 0.0;
            return Ok(self.chosen.take_if(has_gone).is_some());
        }
        let Some((lattice, factor)) = self.proposal(&survey, transition) else {
            return Ok(false);
        };
        let is_slow = factor == 3 && survey.longest_period(factor) >= SLOW_PERIOD;
        let allowance = if is_slow { SLOW_ALLOWANCE } else { ALLOWANCE };
        // A large pattern has not gone far enough to race against, and needs better evidence.
        let race = (now.generations >= LEAST_GENERATIONS).then_some(Stretch {
            // The step in hand is somewhere between two powers of two.
            generations: now.generations + ahead as f64 / 2.0,
            misses: (allowance * now.misses as f64) as usize,
        });
        if race.is_some() || survey.is_everywhere(factor) {
            let squares = start
                .0
                .tree(store)
                .distinct_squares(store, lattice.layout.level());
            self.chosen = Some(Probation::new(lattice, factor, squares as usize, race));
            self.postpone();
        }
        Ok(self.chosen.is_some())
    }

    /// The lattice with the most support, allowing for the cost of small leaves, and its factor.
    fn proposal(&self, survey: &Survey, transition: &Transition) -> Option<(Geometry, u32)> {
        let is_open = |&factor: &u32| {
            self.losers >> factor & 1 == 0 && survey.support(factor) >= LEAST_SUPPORT
        };
        let factors = survey.factors().into_iter().filter(is_open);
        let lattices =
            factors.filter_map(|factor| Some((lattice_for(transition, factor)?, factor)));
        let worth = |&(lattice, factor): &(Geometry, u32)| {
            survey.support(factor) * f64::from(lattice.leaf_side.pow(2))
        };
        lattices.max_by(|a, b| worth(a).total_cmp(&worth(b)))
    }
}

/// What a square of the base takes, if the kernel is dear and gains from a smaller one.
pub(super) fn dear_square(transition: &Transition) -> Option<f64> {
    let price = Prices::of(transition).base_square;
    (matches!(transition, Transition::TwoStates(_)) && price >= DEAR * MISS).then_some(price)
}

/// The lattice with an odd factor in space as well as in time, which keeps gliders in step with it.
fn lattice_for(transition: &Transition, factor: u32) -> Option<Geometry> {
    // These are halved again until they suit the kernel.
    let side = 32 * factor * transition.reach().next_power_of_two();
    Geometry::on_lattice(transition, side, 16 * factor)
}

/// Whether the misses up to generation `end` will be many times those so far, if they go on rising
/// as a power of the generations.
fn promises_much(last: Option<Stretch>, now: Stretch, end: f64) -> bool {
    let power = match last {
        // Any pattern may start slowly, but only a large one has then hardly moved.
        None if now.generations >= LEAST_GENERATIONS => 0.0,
        Some(last) if 0.0 < last.generations && last.generations < now.generations => {
            let growth = now.misses as f64 / last.misses as f64;
            growth.log(now.generations / last.generations).min(1.0)
        }
        _ => 1.0,
    };
    power >= LEAST_POWER && (end / now.generations.max(1.0)).powf(power) >= LEAST_PROMISE
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_base_is_halved_once_and_only_where_a_dear_kernel_repeats_itself() {
        let misses = |base, leaves| Misses {
            all: 40_000,
            base,
            leaves,
            retiled: 0,
        };
        let mut fit = Fit::default();
        assert!(!fit.halve(misses(30_000, 1000), || None));
        assert!(!fit.halve(misses(5000, 100), || Some(1200.0)));
        assert!(!fit.halve(misses(30_000, 20_000), || Some(1200.0)));
        assert!(fit.halve(misses(30_000, 1000), || Some(1200.0)));
        assert!(!fit.halve(misses(30_000, 1000), || Some(1200.0)) && fit.is_halved);
    }
}
