//! Cells on their way to a later generation, by whichever [way](Way) the strategy gives.

mod errands;
mod legs;
mod tiles;

use std::sync::Arc;

use num_bigint::{BigInt, BigUint};
use num_traits::{ToPrimitive, Zero};

use super::period::{Inquiry, Repeat};
use super::stepper::{SLICE, Stepper};
use super::strategy::{Outlook, Position, Strategy, Way};
use super::tiled::Tiled;
use super::{Direct, Machine, Reporter};
use crate::direct::Prices;
use crate::error::Result;
use crate::integer::ratio;
use crate::rule::{Rule, Transition};
use crate::tree::{Held, Translation};
use legs::Leg;

/// A multiple of all numbers up to 32, and so of the generations of every lattice's base.
const CYCLE: u64 = 144_403_552_893_600;

/// The most generations of a call that is brief, and the most that it costs.
const BRIEF_GENERATIONS: u64 = 64;
const BRIEF: f64 = 1e7;

#[derive(Clone)]
pub(crate) enum Cells {
    Tree(Held),
    /// A clone shares them, until one of the two is stepped and makes its own.
    Tiles(Arc<Tiled>),
}

pub(crate) struct Course {
    stepper: Stepper,
    rule: Rule,
    /// That of an even generation.
    transition: Transition,
    /// The latest whole generation, unless a leg has one.
    cells: Cells,
    /// The generations from there to the end, and those of the whole call.
    left: BigUint,
    whole: BigUint,
    /// The generation at the end, modulo [`CYCLE`].
    end_phase: u64,
    /// The memo's work in hand, and the most generations for the next.
    leg: Option<Leg>,
    probe: Option<BigUint>,
    /// A question that comes before the leg goes on.
    inquiry: Option<Box<Inquiry>>,
    /// The move that stands for the periods that are left out.
    translation: Translation,
    /// Found when they are first needed.
    prices: Option<Prices>,
    /// The tree from which this call went into tiles, and the generations that were left then.
    way_back: Option<(Held, BigUint)>,
    /// If the cells are looked at after every call, what that costs in a tree. Tiles are then kept.
    look_cost: Option<f64>,
    /// Whether it is looked at, and has yet to take its first step.
    is_new_to_looks: bool,
}

impl Course {
    /// Starts with what is `known` of the pattern. This does no work and takes no lock.
    pub fn new(
        machine: &Arc<Machine>,
        held: &Held,
        rule: &Rule,
        generation: &BigUint,
        known: Option<&Strategy>,
    ) -> Self {
        let (mut stepper, transition) = (Stepper::new(machine, known), rule.transition());
        (stepper.strategy).start_from(held, rule.grid().is_some(), || {
            transition.after(generation.bit(0))
        });
        Self {
            stepper,
            rule: rule.clone(),
            transition,
            cells: Cells::Tree(held.clone()),
            left: BigUint::ZERO,
            whole: BigUint::ZERO,
            end_phase: phase(generation),
            leg: None,
            probe: None,
            inquiry: None,
            translation: Translation::default(),
            prices: None,
            way_back: None,
            look_cost: None,
            is_new_to_looks: false,
        }
    }

    /// One for many calls, between which the [`cells`](Self::cells) are looked at as they are.
    pub fn looked_at(self) -> Self {
        Self {
            look_cost: Some(0.0),
            is_new_to_looks: true,
            ..self
        }
    }

    /// Begins a call. The last one has [ended](Self::end).
    pub fn begin(&mut self, generations: &BigUint) {
        self.left.clone_from(generations);
        self.whole.clone_from(generations);
        self.end_phase = (self.end_phase + phase(generations)) % CYCLE;
        self.stepper.strategy.begin_call(self.call());
    }

    /// Ends a call at the latest whole generation, and tells how many it has not reached.
    pub fn end(&mut self) -> &BigUint {
        self.drop_leg();
        self.end_phase = self.phase_at(&self.left);
        (self.way_back, self.probe, self.inquiry) = (None, None, None);
        self.translation = Translation::default();
        self.stepper.release();
        self.measure();
        &self.left
    }

    fn measure(&mut self) {
        if let Cells::Tiles(tiled) = &mut self.cells
            && let Some(tiled) = Arc::get_mut(tiled)
        {
            tiled.tiles.measure();
        }
    }

    /// Whether a call of so many generations, and a look after it, are known to be quickly done.
    pub fn is_brief(&self, generations: u64) -> bool {
        match &self.cells {
            _ if generations > BRIEF_GENERATIONS => false,
            Cells::Tiles(tiled) => tiled.tiles.rate() * (generations as f64) < BRIEF,
            // Even a small tree is slow under these.
            _ if self.transition.reach() > 16 || self.transition.is_spontaneous() => {
                generations == 0
            }
            Cells::Tree(held) => {
                // A step with no hits takes some tens of looks, and a long one may have changed all.
                let look = self.look_cost.filter(|_| self.call() <= BRIEF_GENERATIONS);
                look.is_some_and(|look| look > 0.0 && look * (32 + generations) as f64 <= BRIEF)
                    || {
                        let store = self.stepper.machine.read();
                        held.tree(&store).is_small(&store)
                    }
            }
        }
    }

    pub fn cells(&self) -> &Cells {
        &self.cells
    }

    /// An estimate of the part that is done, from 0 to 1. It may fall.
    pub fn fraction(&self) -> f64 {
        let share = |generations| ratio(generations, &self.whole);
        match &self.leg {
            _ if self.whole.is_zero() => 0.0,
            Some(leg) => 1.0 - share(&self.left) + share(&leg.length) * leg.route.fraction(),
            None => 1.0 - share(&self.left),
        }
    }

    /// Does all the slices that are left.
    pub fn finish(&mut self, reporter: &mut Reporter<'_>) -> Result<()> {
        self.stepper.cancel = reporter.cancel().cloned();
        reporter.part(0.0..1.0, |reporter| {
            while !self.slice()? {
                reporter.report(self.fraction())?;
            }
            Ok(())
        })
    }

    /// Does the next slice of the work, and tells whether that is all. Unless it is
    /// [looked at](Self::looked_at), the cells are then a tree.
    ///
    /// After an error, another call tries the same again.
    pub fn slice(&mut self) -> Result<bool> {
        let needs_store = matches!(self.cells, Cells::Tree(_)) && !self.left.is_zero();
        if needs_store && !self.stepper.do_chores() {
            return Ok(false);
        }
        if self.inquiry.is_some() {
            return self.slice_of_inquiry().map(|()| false);
        }
        self.choose_way()?;
        match &self.cells {
            Cells::Tiles(_) => self.slice_of_tiles()?,
            Cells::Tree(_) if self.left.is_zero() => {}
            Cells::Tree(_) => self.slice_by_memo()?,
        }
        Ok(self.left.is_zero())
    }

    /// Sets out on the strategy's way, unless one is in hand.
    fn choose_way(&mut self) -> Result<()> {
        while let (None, Cells::Tree(held), false) = (&self.leg, &self.cells, self.left.is_zero()) {
            let (held, prices) = (held.clone(), self.prices_of_tiles());
            prices.iter().for_each(|it| self.open_turns(&held, it));
            let at = Position {
                cells: &held,
                transition: self.transition_now(),
                is_on_grid: self.rule.grid().is_some(),
                phase: self.phase_at(&self.left),
                left: &self.left,
            };
            let longest = self.probe.as_ref().unwrap_or(&self.left);
            match self.stepper.strategy.way(&at, prices.as_ref(), longest) {
                Way::Skip(repeat) => {
                    if !self.skip(&held, &repeat)? {
                        break;
                    }
                }
                Way::Tiles(most) => self.enter_tiles(held, most)?,
                Way::Memo(geometry, length) => self.begin_leg(held, geometry, length),
            }
        }
        Ok(())
    }

    fn open_turns(&mut self, held: &Held, prices: &Prices) {
        self.stepper.strategy.turns.open(prices);
        if std::mem::take(&mut self.is_new_to_looks) {
            let mut turns = self.stepper.strategy.turns.clone();
            let plots = |most| self.count_plots(held, prices.plot_level, most);
            turns.open_for_looks(&self.outlook(prices), plots);
            self.stepper.strategy.turns = turns;
        }
    }

    /// Leaves out all whole periods, and moves the cells as far as they would. Tells whether this
    /// slice was enough for that.
    fn skip(&mut self, held: &Held, repeat: &Repeat) -> Result<bool> {
        let periods = BigInt::from(&self.left / repeat.period);
        let [dx, dy] = repeat.shift.each_ref().map(|cells| cells * &periods);
        let moved = self.stepper.machine.write(|store| {
            let tree = held.tree(store);
            let moved = (self.translation).go_on(store, tree, [&dx, &dy], Some(SLICE))?;
            Ok(moved.map(|tree| tree.hold(store)))
        })?;
        let Some(moved) = moved else {
            return Ok(false);
        };
        self.cells = Cells::Tree(moved);
        self.left %= repeat.period;
        Ok(true)
    }

    /// What has been learnt, for the pattern that has these `cells` of the latest generation.
    pub fn strategy_for(&self, cells: &Held) -> Strategy {
        let transition = || self.transition.after(self.end_phase % 2 == 1);
        self.stepper.strategy.passed_to(cells, transition)
    }

    fn call(&self) -> u64 {
        self.whole.to_u64().unwrap_or(u64::MAX)
    }

    /// The generation, modulo [`CYCLE`], at which so many are `left`.
    fn phase_at(&self, left: &BigUint) -> u64 {
        (self.end_phase + CYCLE - phase(left)) % CYCLE
    }

    fn transition_now(&self) -> Transition {
        self.transition.after(self.phase_at(&self.left) % 2 == 1)
    }

    /// `None` if tiles are ruled out.
    fn prices_of_tiles(&mut self) -> Option<Prices> {
        (self.stepper.machine.settings.direct != Direct::Off).then(|| self.prices())
    }

    /// The generations after the latest whole step.
    fn still_to_go(&self) -> f64 {
        match &self.leg {
            Some(leg) => finite(&(&self.left - &leg.length + leg.route.latest().1)),
            None => finite(&self.left),
        }
    }

    fn prices(&mut self) -> Prices {
        *self
            .prices
            .get_or_insert_with(|| Prices::of(&self.transition))
    }

    fn outlook<'a>(&self, prices: &'a Prices) -> Outlook<'a> {
        Outlook {
            prices,
            call: self.call(),
            left: self.still_to_go(),
            look: self.look_cost,
        }
    }

    /// How many [plots](Prices) tiles would have for a tree, unless that is over `most`.
    fn count_plots(&self, held: &Held, level: u32, most: usize) -> Option<usize> {
        if let Some(grid) = self
            .rule
            .grid()
            .filter(|_| self.transition.is_spontaneous())
        {
            let [across, down] = grid.sides().map(|side| (side.unwrap_or(0) >> level) + 1);
            return (across.saturating_mul(down).to_usize()).filter(|&plots| plots <= most);
        }
        let store = self.stepper.machine.read();
        held.tree(&store).count_squares(&store, level, most)
    }
}

/// Between calls.
impl Clone for Course {
    fn clone(&self) -> Self {
        Self {
            stepper: Stepper::new(&self.stepper.machine, Some(&self.stepper.strategy)),
            rule: self.rule.clone(),
            transition: self.transition.clone(),
            cells: self.cells.clone(),
            left: BigUint::ZERO,
            whole: BigUint::ZERO,
            leg: None,
            probe: None,
            inquiry: None,
            translation: Translation::default(),
            way_back: None,
            ..*self
        }
    }
}

fn phase(generations: &BigUint) -> u64 {
    let next = |high: u64, digit| (u128::from(high) << 64 | u128::from(digit)) % u128::from(CYCLE);
    let digits = generations.iter_u64_digits().rev();
    digits.fold(0, |high, digit| next(high, digit) as u64)
}

/// As a float that can be multiplied by a cost.
fn finite(generations: &BigUint) -> f64 {
    generations.to_f64().unwrap_or(f64::MAX).min(1e100)
}
