//! The one place that decides how a pattern is advanced.
//!
//! There are four choices, and a file for the evidence of each:
//!
//! | Choice | Made by | From |
//! |---|---|---|
//! | Skip whole periods? | [`Hunt`] | The ends of the pattern, and then a proof |
//! | In tiles, or by the memo? | [`Turns`] | What each has lately cost |
//! | On which lattice? | [`Fit`] | The periods of some patches, and a race with plain HashLife |
//! | In layers? | [`Layering`] | Samples of the nodes that steps make |
//!
//! [`Strategy::way`] asks the first three in that order before each leg of a run. On the plain
//! lattice, each step then asks the fourth. [`Strategy::errand`] says when one of them wants more
//! evidence. They go by counts of work and not by the clock, and a wrong choice costs only time.

mod fit;
mod hunt;
mod layers;
mod probation;
mod rhythm;
mod sortie;
mod survey;
mod turns;

use num_bigint::BigUint;
use num_traits::{FromPrimitive, ToPrimitive};

use super::misses::{MemoWork, Misses};
use super::period::{Finding, Query, Repeat};
use super::stepper::Stepper;
use super::{Direct, Settings};
use crate::direct::Prices;
use crate::error::Result;
use crate::leaf::Geometry;
use crate::rule::Transition;
use crate::store::WeakRoot;
use crate::tree::Held;
use fit::{FIRST_WAIT, Fit};
use hunt::Hunt;
use layers::Layering;
pub(super) use probation::Progress;
use probation::{LEAST_GENERATIONS, Probation};
pub(super) use sortie::catch_up;
use turns::Turns;
pub(super) use turns::{Outlook, Verdict};

/// [`Direct::On`] leaves longer calls and larger trees to the turns, as they might never end.
const MOST_FORCED_GENERATIONS: u64 = 1 << 24;
const MOST_FORCED_PLOTS: usize = 1 << 20;

/// A tree grows a few levels on a lattice, and must stay within what every platform allows.
const MOST_LEVELS_ON_LATTICE: u64 = 480;

/// A step that has had more misses than this is finished before the lattice changes.
const MOST_WASTE: usize = 12 * FIRST_WAIT;

/// The misses that are worth the interruption of a step.
const LEAST_SLICE: usize = 2000;

/// What has been learnt about a pattern. It passes on to the patterns that are made from it.
#[derive(Clone)]
pub(crate) struct Strategy {
    settings: Settings,
    pub(super) turns: Turns,
    pub(super) layers: Layering,
    fit: Fit,
    hunt: Hunt,
    /// A proof is good only for the very cells and rule that a call has ended with.
    repeat: Option<Repeat>,
    proved_of: Option<(WeakRoot, Transition)>,
    /// The misses since a step last landed.
    on_step: usize,
    /// Whether this call goes in tiles whatever the turn, and whether it may take a lattice.
    is_forced: bool,
    has_room_for_lattice: bool,
}

/// Where a run stands.
pub(super) struct Position<'a> {
    pub cells: &'a Held,
    pub transition: Transition,
    pub is_on_grid: bool,
    /// The generation, modulo a number that every lattice's base divides.
    pub phase: u64,
    pub left: &'a BigUint,
}

/// How to go on.
pub(super) enum Way {
    /// Leave out all whole periods.
    Skip(Repeat),
    /// Into tiles, unless the tree has more plots than this.
    Tiles(usize),
    /// By the memo, for so many generations.
    Memo(Geometry, BigUint),
}

/// Where a run stands in the middle of a leg.
pub(super) struct Standing {
    /// The generations of the whole call, and those after its last whole step.
    pub call: u64,
    pub left: f64,
    /// Whether there is a usual tree of that step. On a lattice there is none.
    pub is_recent: bool,
    /// Those of the leg.
    pub misses: usize,
}

/// Work on the side, for more evidence.
pub(super) enum Errand {
    Ask(Query),
    Survey,
    Challenge,
}

impl Strategy {
    /// What is `known` counts only if it was learnt under the same settings.
    pub(super) fn new(settings: Settings, known: Option<&Self>) -> Self {
        let known = known.filter(|known| known.settings == settings).cloned();
        known.unwrap_or_else(|| Self {
            settings,
            turns: Turns::default(),
            layers: Layering::new(settings.layers),
            fit: Fit::default(),
            hunt: Hunt::default(),
            repeat: None,
            proved_of: None,
            on_step: 0,
            is_forced: false,
            has_room_for_lattice: true,
        })
    }

    /// What is to be known of the `cells` that a run has reached.
    pub(super) fn passed_to(&self, cells: &Held, transition: impl FnOnce() -> Transition) -> Self {
        Self {
            proved_of: (self.repeat.is_some()).then(|| (cells.root().downgrade(), transition())),
            ..self.clone()
        }
    }

    /// Forgets what does not hold for a run from these `cells`, as after an edit or a new rule.
    pub(super) fn start_from(
        &mut self,
        cells: &Held,
        is_on_grid: bool,
        transition: impl Fn() -> Transition,
    ) {
        self.fit.is_halved = self.fit.is_halved && fit::dear_square(&transition()).is_some();
        if let Some((root, rule)) = self.proved_of.take()
            && (is_on_grid || !root.is(cells.root()) || rule != transition())
        {
            (self.repeat, self.hunt) = (None, Hunt::default());
        }
    }

    pub(super) fn begin_call(&mut self, generations: u64) {
        self.is_forced =
            self.settings.direct == Direct::On && generations <= MOST_FORCED_GENERATIONS;
        (self.has_room_for_lattice, self.on_step) = (true, 0);
    }

    /// The way for the next leg. By the memo it goes at most `longest`.
    pub(super) fn way(&self, at: &Position<'_>, prices: Option<&Prices>, longest: &BigUint) -> Way {
        if let Some(repeat) = &self.repeat
            && *at.left >= repeat.period.into()
        {
            return Way::Skip(repeat.clone());
        }
        let forced = self.is_forced.then_some(MOST_FORCED_PLOTS);
        if let Some(plots) = prices.and_then(|it| forced.or(self.turns.plots_for_tiles(it))) {
            return Way::Tiles(plots);
        }
        let (plain, length) = (Geometry::of(&at.transition), at.left.min(longest).clone());
        let Some(lattice) = self.lattice(at).filter(|&lattice| lattice != plain) else {
            return Way::Memo(plain, length);
        };
        // A lattice is fixed in time, so that one call finds the results of another. Plain steps
        // lead up to it and away from it.
        let beat = u64::from(lattice.base_generations);
        let lead = at.phase.next_multiple_of(beat) - at.phase;
        if lead > 0 {
            return Way::Memo(plain, length.min(lead.into()));
        } else if length < beat.into() {
            return Way::Memo(plain, length);
        }
        // A race needs a step that lands just past the finishing line.
        let race = self.fit.chosen.as_ref().and_then(|chosen| chosen.race);
        let line = race.and_then(|race| BigUint::from_f64(race.generations));
        let length = line.map_or(length.clone(), |line| length.min(line + beat + 1_u8));
        Way::Memo(lattice, &length - &length % beat)
    }

    /// The lattice for the rest of the call, if it is to have one.
    fn lattice(&self, at: &Position<'_>) -> Option<Geometry> {
        let [side, generations] = match (self.settings.lattice.0, &self.fit.chosen) {
            (Some(fixed), _) => fixed,
            (None, Some(chosen)) if at.left.to_f64()? >= chosen.least_generations => {
                [chosen.lattice.side(), chosen.lattice.base_generations]
            }
            (None, None) if self.fit.is_halved && at.left.to_f64()? >= LEAST_GENERATIONS => {
                let plain = Geometry::of(&at.transition);
                [plain.side() / 2, plain.base_generations / 2]
            }
            _ => return None,
        };
        let levels = at.left.bits().max(at.cells.level().into());
        let is_possible =
            self.has_room_for_lattice && !at.is_on_grid && levels <= MOST_LEVELS_ON_LATTICE;
        Geometry::on_lattice(&at.transition, side, generations).filter(|_| is_possible)
    }

    pub(super) fn is_forced_into_tiles(&self) -> bool {
        self.is_forced
    }

    pub(super) fn do_without_tiles(&mut self) {
        self.is_forced = false;
        self.turns.do_without_tiles();
    }

    /// For the rest of the call.
    pub(super) fn do_without_lattice(&mut self) {
        self.has_room_for_lattice = false;
    }

    fn seeks_evidence(&self) -> bool {
        self.settings.lattice.0.is_none()
    }

    pub(super) fn begin_leg(&mut self) {
        self.fit.chosen.iter_mut().for_each(Probation::begin_leg);
    }

    /// After how much work a slice should end for a decision. A `review` of the turns is due after
    /// so many misses, but without signs of chaos it is not urgent.
    pub(super) fn work_to_decision(&self, is_on_lattice: bool, review: usize) -> usize {
        let review = review.max(LEAST_SLICE).max(self.fit.misses / 2);
        match self.seeks_evidence() {
            true => self.fit.work_to_decision(is_on_lattice).min(review),
            false => review,
        }
    }

    /// Books a slice of the run by the memo.
    pub(super) fn book(&mut self, work: MemoWork) {
        let misses = work.misses.all;
        self.fit.misses = (self.fit.misses + misses).min(usize::MAX / 2);
        self.on_step = if work.landed > 0.0 {
            0
        } else {
            self.on_step.saturating_add(misses)
        };
        self.hunt.earn(misses);
        self.turns.age += work.landed;
    }

    /// Tells whether a plain leg on the plane, with these `misses` and so many generations `left`,
    /// should start again with a halved base.
    pub(super) fn halves_base(
        &mut self,
        misses: Misses,
        left: f64,
        transition: &Transition,
    ) -> bool {
        self.seeks_evidence()
            && self.fit.chosen.is_none()
            && left >= LEAST_GENERATIONS
            && self.fit.halve(misses, || fit::dear_square(transition))
    }

    pub(super) fn is_halved(&self) -> bool {
        self.fit.is_halved && self.fit.chosen.is_none()
    }

    /// Books it too as part of a passage by a lattice, and tells whether that may go on.
    pub(super) fn book_passage(
        &mut self,
        work: MemoWork,
        passage: &Progress,
        transition: &Transition,
    ) -> bool {
        self.fit.book(work, passage, transition)
    }

    /// Whether a run by the memo has been long enough for any errand.
    pub(super) fn may_have_errands(&self) -> bool {
        self.seeks_evidence()
            && self.fit.misses >= FIRST_WAIT
            && self.repeat.is_none()
            && self.turns.is_for_memo()
    }

    /// What is to be done before the next slice of a run on the plane. `squares` estimates the distinct
    /// squares of its tree.
    pub(super) fn errand(
        &mut self,
        run: &Standing,
        squares: impl FnOnce() -> usize,
    ) -> Option<Errand> {
        if let Some(query) = self
            .hunt
            .next(self.turns.to_come(run.call, run.left), squares)
        {
            return Some(Errand::Ask(query));
        }
        if self
            .fit
            .chosen
            .as_ref()
            .is_some_and(|it| it.is_challenge_due(run.misses))
        {
            return Some(Errand::Challenge);
        }
        let is_handy = run.is_recent && self.on_step <= MOST_WASTE && !self.hunt.is_hopeful();
        if !self.fit.is_survey_due(run.left) || !is_handy {
            return None;
        }
        // Layers need the plain lattice, and gain more where they gain at all.
        if self.layers.is_in_use() {
            self.fit.postpone();
            return None;
        }
        Some(Errand::Survey)
    }

    /// What a question may cost before it is put off.
    pub(super) fn limit(&self, query: Query) -> f64 {
        self.hunt.limit(query)
    }

    /// Books a question, with its answer unless it was put off. Tells whether that was a proof.
    pub(super) fn learn(&mut self, query: Query, spent: f64, finding: Option<Finding>) -> bool {
        self.hunt.book(query, spent, finding.as_ref());
        if let Some(Finding::Proved(repeat)) = finding {
            self.repeat = Some(repeat);
        }
        self.repeat.is_some()
    }

    /// Makes a survey or a challenge from `start`, and tells whether the lattice has changed.
    pub(super) fn refit(
        stepper: &mut Stepper,
        errand: &Errand,
        start: (&Held, &Transition),
        run: &Standing,
    ) -> Result<bool> {
        let (mut fit, turns) = (stepper.strategy.fit.clone(), &stepper.strategy.turns);
        let generations = [turns.age, run.left, turns.to_come(run.call, run.left)];
        let outcome = match errand {
            Errand::Challenge => fit.challenge(stepper, start),
            _ => fit.survey(stepper, start, generations),
        };
        stepper.strategy.fit = fit;
        if matches!(outcome, Ok(true)) {
            // With a new lattice the memo is empty, and looks as it does in chaos.
            stepper.strategy.turns.do_without_tiles();
        }
        outcome
    }
}
