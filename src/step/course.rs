//! Cells on their way to a later generation, by the memo or in tiles as the [choice](Choice) falls.

use std::sync::Arc;

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::{One, ToPrimitive, Zero};

use super::choice::{Choice, Outlook, Verdict};
use super::route::Route;
use super::stepper::Stepper;
use super::tiled::Tiled;
use super::{Direct, Machine, Reporter};
use crate::direct::{Prices, Terrain};
use crate::error::{ErrorKind, Result};
use crate::integer::ratio;
use crate::rule::{Rule, Transition};
use crate::store::Store;
use crate::tree::Held;

/// What a slice of tiles costs on each thread, in the units of [`Prices`].
const TILE_SLICE: f64 = 6e6;

/// Threads are started for tiles that have this much to do.
const WORTH_THREADS: f64 = 1e6;

/// The most generations of a call that is brief, and the most that it costs.
const BRIEF_GENERATIONS: u64 = 64;
const BRIEF: f64 = 1e7;

/// [`Direct::On`] leaves longer calls and larger trees to the choice, as they might never end.
const MOST_FORCED_GENERATIONS: u64 = 1 << 24;
const MOST_FORCED_PLOTS: usize = 1 << 20;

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
    ends_odd: bool,
    /// The memo's work in hand, and its generations.
    leg: Option<(Route, BigUint)>,
    pub choice: Choice,
    /// Found when they are first needed.
    prices: Option<Prices>,
    /// Whether this call goes in tiles whatever the choice.
    is_forced: bool,
    /// The tree from which this call went into tiles, and the generations that were left then.
    way_back: Option<(Held, BigUint)>,
    /// If the cells are looked at after every call, what that costs in a tree. Tiles are then kept.
    look_cost: Option<f64>,
}

impl Course {
    /// Starts from an odd generation or an even one. This does no work and takes no lock.
    pub fn new(
        machine: &Arc<Machine>,
        held: &Held,
        rule: &Rule,
        is_odd: bool,
        choice: Choice,
    ) -> Self {
        Self {
            stepper: Stepper::new(machine),
            rule: rule.clone(),
            transition: rule.transition(),
            cells: Cells::Tree(held.clone()),
            left: BigUint::ZERO,
            whole: BigUint::ZERO,
            ends_odd: is_odd,
            leg: None,
            choice,
            prices: None,
            is_forced: false,
            way_back: None,
            look_cost: None,
        }
    }

    /// One for many calls, between which the [`cells`](Self::cells) are looked at as they are.
    pub fn looked_at(self) -> Self {
        Self {
            look_cost: Some(0.0),
            ..self
        }
    }

    /// Begins a call. The last one has [ended](Self::end).
    pub fn begin(&mut self, generations: &BigUint) {
        self.left.clone_from(generations);
        self.whole.clone_from(generations);
        self.ends_odd ^= generations.is_odd();
        self.is_forced =
            self.stepper.machine.direct == Direct::On && self.call() <= MOST_FORCED_GENERATIONS;
    }

    /// Ends a call at the latest whole generation, and tells how many it has not reached.
    pub fn end(&mut self) -> &BigUint {
        self.drop_leg();
        self.ends_odd ^= self.left.is_odd();
        self.way_back = None;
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
            Some((route, length)) => 1.0 - share(&self.left) + share(length) * route.fraction(),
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
        if self.leg.is_none() && !self.left.is_zero() {
            self.consider_tiles()?;
        }
        match &self.cells {
            Cells::Tiles(_) => self.slice_of_tiles()?,
            Cells::Tree(_) if self.left.is_zero() => {}
            Cells::Tree(_) => self.slice_by_memo()?,
        }
        Ok(self.left.is_zero())
    }

    fn call(&self) -> u64 {
        self.whole.to_u64().unwrap_or(u64::MAX)
    }

    fn transition_now(&self) -> Transition {
        self.transition.after(self.ends_odd != self.left.is_odd())
    }

    fn prices(&mut self) -> Prices {
        *self
            .prices
            .get_or_insert_with(|| Prices::of(&self.transition))
    }

    fn outlook<'a>(&self, prices: &'a Prices) -> Outlook<'a> {
        let left = match &self.leg {
            Some((route, length)) => finite(&(&self.left - length + route.left())),
            None => finite(&self.left),
        };
        Outlook {
            prices,
            call: self.call(),
            left,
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

    fn begin_leg(&mut self, held: Held, length: BigUint) {
        let route = Route::new(held, &self.rule, self.transition_now(), length.clone());
        self.leg = Some((route, length));
    }

    /// Keeps the whole generations of the memo's work in hand.
    fn drop_leg(&mut self) {
        if let Some((route, length)) = self.leg.take() {
            self.cells = Cells::Tree(route.reached().clone());
            self.left -= length - route.left();
        }
    }

    fn slice_by_memo(&mut self) -> Result<()> {
        if let (None, Cells::Tree(held)) = (&self.leg, &self.cells) {
            self.begin_leg(held.clone(), self.left.clone());
        }
        let prices = (self.stepper.machine.direct != Direct::Off).then(|| self.prices());
        self.stepper.review_after =
            prices.map_or(usize::MAX, |it| self.choice.misses_to_review(&it));
        if let Some((route, length)) = &mut self.leg
            && let Some(later) = route.slice(&mut self.stepper)?
        {
            self.left -= &*length;
            (self.cells, self.leg) = (Cells::Tree(later), None);
        }
        let work = std::mem::take(&mut self.stepper.work);
        let look = self.look_cost.filter(|_| self.left.is_zero());
        if let Some(prices) = prices
            && (self.choice.book_memo(work, look.unwrap_or(0.0), &prices) || look == Some(0.0))
        {
            self.review(&prices);
        }
        Ok(())
    }

    fn review(&mut self, prices: &Prices) {
        let held = match (&self.leg, &self.cells) {
            (Some((route, _)), _) => route.reached().clone(),
            (None, Cells::Tree(held)) => held.clone(),
            (None, Cells::Tiles(_)) => return,
        };
        if self.look_cost.is_some() && self.left.is_zero() {
            self.look_cost = Some(cost_of_look(&self.stepper.machine.read(), &held));
        }
        let (mut choice, outlook) = (self.choice.clone(), self.outlook(prices));
        let verdict = choice.review(&outlook, |most| {
            self.count_plots(&held, prices.plot_level, most)
        });
        self.choice = choice;
        match verdict {
            Verdict::Stay => {}
            Verdict::Switch => self.drop_leg(),
            Verdict::Probe(log2) => {
                self.drop_leg();
                self.begin_leg(held, (BigUint::one() << log2).min(self.left.clone()));
            }
        }
    }

    /// Puts a tree into tiles if it is their turn, and they can be had.
    fn consider_tiles(&mut self) -> Result<()> {
        let (Cells::Tree(held), Direct::Auto | Direct::On) =
            (&self.cells, self.stepper.machine.direct)
        else {
            return Ok(());
        };
        let (held, prices) = (held.clone(), self.prices());
        let forced = self.is_forced.then_some(MOST_FORCED_PLOTS);
        let Some(most) = forced.or(self.choice.plots_for_tiles(&prices)) else {
            return Ok(());
        };
        let Some(plots) = self.count_plots(&held, prices.plot_level, most) else {
            self.do_without_tiles();
            return Ok(());
        };
        let transition = self.transition_now();
        let terrain = Terrain::new(&self.rule, &transition);
        match Tiled::new(&self.stepper.machine, &held, terrain) {
            Ok(tiled) => self.cells = Cells::Tiles(tiled.into()),
            Err(error) if error.kind() == ErrorKind::OutOfMemory => self.do_without_tiles(),
            Err(error) => return Err(error),
        }
        if matches!(self.cells, Cells::Tiles(_)) {
            self.way_back = Some((held, self.left.clone()));
            let round_trip = plots as f64 * prices.round_trip;
            self.choice.book_round_trip(round_trip);
        }
        Ok(())
    }

    fn do_without_tiles(&mut self) {
        self.is_forced = false;
        self.choice.do_without_tiles();
    }

    fn slice_of_tiles(&mut self) -> Result<()> {
        let Cells::Tiles(tiled) = &mut self.cells else {
            return Ok(());
        };
        let Some(Tiled { tiles, .. }) = Arc::get_mut(tiled) else {
            return self.leave_tiles();
        };
        let wanted = self.left.to_u64().unwrap_or(u64::MAX);
        let is_shared = tiles.can_use_threads() && tiles.rate() * wanted as f64 > WORTH_THREADS;
        let team = is_shared.then(|| self.stepper.team_for_tiles()).flatten();
        // The first passes show whether threads are worth starting.
        let budget = match team {
            Some(team) => TILE_SLICE * team.size() as f64,
            None if tiles.rate() == 0.0 => WORTH_THREADS / 64.0,
            None => TILE_SLICE,
        };
        let (mut left, budget) = (wanted, budget.min(self.choice.budget_for_tiles()));
        let outcome = tiles.advance(&mut left, budget, team);
        self.left -= wanted - left;
        if let Some(period) = tiles.period().filter(|_| self.left.bits() > 32) {
            self.left %= period;
        }
        let (rate, done) = (tiles.rate(), (wanted - left) as f64);
        let Ok(cost) = outcome else {
            return self.find_room();
        };
        let prices = self.prices();
        let outlook = self.outlook(&prices);
        let is_over = self.choice.book_tiles(cost, done, rate, &outlook) && !self.is_forced;
        if self.left.is_zero() && self.look_cost.is_none() {
            self.leave_tiles()?;
        } else if is_over && self.leave_tiles().is_err() {
            // A simulation has no tree to go back to, and no need of one yet.
            self.choice.prolong_turn_of_tiles();
        }
        if is_over && let Cells::Tree(held) = &self.cells {
            let plots = self
                .count_plots(held, prices.plot_level, usize::MAX)
                .unwrap_or(0);
            self.choice.end_turn_of_tiles(&outlook, rate, plots);
        }
        Ok(())
    }

    /// Frees memory for tiles that have run out of it, or else leaves the rest to the memo.
    fn find_room(&mut self) -> Result<()> {
        let machine = &self.stepper.machine;
        let used = machine.read().memory_used();
        if machine.write(Store::shrink).is_ok() && 2 * machine.read().memory_used() < used {
            return Ok(());
        }
        self.leave_tiles()?;
        self.do_without_tiles();
        Ok(())
    }

    /// Makes a tree of the tiles. If both do not fit, it goes back to the last tree.
    fn leave_tiles(&mut self) -> Result<()> {
        self.measure();
        let Cells::Tiles(tiled) = &self.cells else {
            return Ok(());
        };
        match (tiled.to_tree(&self.stepper.machine), self.way_back.take()) {
            (Ok(held), _) => self.cells = Cells::Tree(held),
            (Err(error), Some((held, left))) if error.kind() == ErrorKind::OutOfMemory => {
                (self.cells, self.left) = (Cells::Tree(held), left);
                self.do_without_tiles();
            }
            (Err(error), _) => return Err(error),
        }
        Ok(())
    }
}

/// Between calls.
impl Clone for Course {
    fn clone(&self) -> Self {
        Self {
            stepper: Stepper::new(&self.stepper.machine),
            rule: self.rule.clone(),
            transition: self.transition.clone(),
            cells: self.cells.clone(),
            left: BigUint::ZERO,
            whole: BigUint::ZERO,
            leg: None,
            choice: self.choice.clone(),
            way_back: None,
            ..*self
        }
    }
}

/// As a float that can be multiplied by a cost.
fn finite(generations: &BigUint) -> f64 {
    generations.to_f64().unwrap_or(f64::MAX).min(1e100)
}

/// What it takes to find the population and the bounding box of a tree.
fn cost_of_look(store: &Store, held: &Held) -> f64 {
    let (tree, floor) = (held.tree(store), held.layout().level() + 2);
    let squares = tree.weigh(
        store,
        floor.min(tree.level),
        (),
        |(), (), _, _| (),
        |_, ()| (),
    );
    400.0 * f64::from(tree.level) + 60.0 * squares.unwrap_or(u64::MAX) as f64
}
