//! The stretches of a course that go by the memo.

use num_bigint::BigUint;
use num_traits::{One, Zero};

use super::{Cells, Course, finite};
use crate::direct::Prices;
use crate::error::{ErrorKind, Result};
use crate::leaf::Geometry;
use crate::step::misses::Misses;
use crate::step::route::Route;
use crate::step::strategy::{Progress, Verdict};
use crate::store::Store;
use crate::tree::Held;

pub(super) struct Leg {
    pub route: Route,
    pub length: BigUint,
    pub misses: Misses,
}

impl Course {
    pub(super) fn begin_leg(&mut self, held: Held, geometry: Geometry, length: BigUint) {
        let transition = self.transition_now();
        self.probe = None;
        self.stepper.strategy.begin_leg();
        self.leg = Some(Leg {
            route: Route::new(held, &self.rule, transition, geometry, length.clone()),
            length,
            misses: Misses::default(),
        });
    }

    /// The latest generation that there is a usual tree of, and the generations from there to the end.
    pub(super) fn reached(&self) -> Option<(Held, BigUint)> {
        match (&self.leg, &self.cells) {
            (Some(leg), _) => {
                let (held, left) = leg.route.reached();
                Some((held.clone(), &self.left - &leg.length + left))
            }
            (None, Cells::Tree(held)) => Some((held.clone(), self.left.clone())),
            (None, Cells::Tiles(_)) => None,
        }
    }

    /// Keeps the latest generation that the leg has as a usual tree.
    pub(super) fn drop_leg(&mut self) {
        if let Some(leg) = self.leg.take() {
            let (held, left) = leg.route.reached();
            self.cells = Cells::Tree(held.clone());
            self.left -= &leg.length - left;
        }
    }

    /// Ends the leg at its last whole step. From a lattice, the way back is then still to go.
    fn cut_leg_short(&mut self) {
        if let Some(Leg {
            route: Route::Lattice(passage),
            length,
            ..
        }) = &mut self.leg
        {
            *length -= passage.stop();
            if !length.is_zero() {
                return;
            }
        }
        self.drop_leg();
    }

    pub(super) fn slice_by_memo(&mut self) -> Result<()> {
        let (mut prices, left) = (self.prices_of_tiles(), self.still_to_go());
        let (Some(leg), stepper) = (&mut self.leg, &mut self.stepper) else {
            return Ok(());
        };
        let is_on_lattice = matches!(leg.route, Route::Lattice(_));
        if is_on_lattice && stepper.strategy.is_halved() {
            prices = prices.map(Prices::with_halved_base);
        }
        let turns = &stepper.strategy.turns;
        stepper.review_after = prices.map_or(usize::MAX, |it| turns.misses_to_review(&it));
        stepper.pause_after =
            (stepper.strategy).work_to_decision(is_on_lattice, stepper.review_after);
        let later = match leg.route.slice(stepper) {
            // A tree on a lattice may be larger, and has to fit beside the usual one.
            Err(error) if is_on_lattice && error.kind() == ErrorKind::OutOfMemory => {
                stepper.strategy.do_without_lattice();
                self.drop_leg();
                return Ok(());
            }
            outcome => outcome?,
        };
        let work = std::mem::take(&mut stepper.work);
        leg.misses.add(work.misses);
        stepper.strategy.book(work);
        let may_go_on = match &leg.route {
            Route::Lattice(passage) => {
                let way = Progress {
                    has_entered: passage.walk.is_some(),
                    generations: finite(&(&leg.length - leg.route.latest().1)),
                    misses: leg.misses,
                    is_over: later.is_some(),
                };
                stepper.strategy.book_passage(work, &way, &self.transition)
            }
            _ if self.rule.grid().is_some() => true,
            _ => !stepper
                .strategy
                .halves_base(leg.misses, left, &self.transition),
        };
        if let Some(later) = later {
            self.left -= &leg.length;
            (self.cells, self.leg) = (Cells::Tree(later), None);
        } else if !may_go_on {
            self.drop_leg();
        }
        let look = self.look_cost.filter(|_| self.left.is_zero());
        let turns = &mut self.stepper.strategy.turns;
        let review = prices.filter(|prices| {
            turns.book_memo(work, look.unwrap_or(0.0), prices) || look == Some(0.0)
        });
        // What follows would have to finish them in one go. It is still due after the next slice.
        if self.stepper.machine.peek().has_chores() {
            return Ok(());
        }
        if let Some(prices) = review {
            self.review(&prices);
        }
        self.run_errand()
    }

    fn review(&mut self, prices: &Prices) {
        let held = match (&self.leg, &self.cells) {
            (Some(leg), _) => leg.route.latest().0.clone(),
            (None, Cells::Tree(held)) => held.clone(),
            (None, Cells::Tiles(_)) => return,
        };
        if self.look_cost.is_some() && self.left.is_zero() {
            self.look_cost = Some(cost_of_look(&self.stepper.machine.read(), &held));
        }
        self.sample_tiles(prices);
        let (mut turns, outlook) = (self.stepper.strategy.turns.clone(), self.outlook(prices));
        let verdict = turns.review(&outlook, |most| {
            self.count_plots(&held, prices.plot_level, most)
        });
        self.stepper.strategy.turns = turns;
        match verdict {
            Verdict::Stay => return,
            Verdict::Switch => {}
            Verdict::Probe(log2) => self.probe = Some(BigUint::one() << log2),
        }
        self.cut_leg_short();
    }
}

/// What it takes to find the population and the bounding box of a tree.
fn cost_of_look(store: &Store, held: &Held) -> f64 {
    let (tree, floor) = (held.tree(store), held.layout().level() + 2);
    400.0 * f64::from(tree.level) + 60.0 * f64::from(tree.distinct_squares(store, floor))
}
