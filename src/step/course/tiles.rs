//! The stretches of a course that go in tiles.

use std::sync::Arc;

use num_traits::{ToPrimitive, Zero};

use super::{Cells, Course};
use crate::direct::{Prices, Terrain};
use crate::error::{ErrorKind, Result};
use crate::step::tiled::Tiled;
use crate::store::Store;
use crate::tree::Held;

/// What a slice of tiles costs on each thread, in the units of [`Prices`].
const TILE_SLICE: f64 = 6e6;

/// Threads are started for tiles that have this much to do.
const WORTH_THREADS: f64 = 1e6;

impl Course {
    /// Puts a tree into tiles, if it has at most so many plots and they can be had.
    pub(super) fn enter_tiles(&mut self, held: Held, most: usize) -> Result<()> {
        let prices = self.prices();
        let Some(plots) = self.count_plots(&held, prices.plot_level, most) else {
            self.stepper.strategy.do_without_tiles();
            return Ok(());
        };
        let transition = self.transition_now();
        let terrain = Terrain::new(&self.rule, &transition);
        match Tiled::new(&self.stepper.machine, &held, terrain) {
            Ok(tiled) => self.cells = Cells::Tiles(tiled.into()),
            Err(error) if error.kind() == ErrorKind::OutOfMemory => {
                self.stepper.strategy.do_without_tiles()
            }
            Err(error) => return Err(error),
        }
        if matches!(self.cells, Cells::Tiles(_)) {
            self.way_back = Some((held, self.left.clone()));
            let round_trip = plots as f64 * prices.round_trip;
            self.stepper.strategy.turns.book_round_trip(round_trip);
        }
        Ok(())
    }

    /// Runs the latest tree in tiles for a moment, if the turns want to know what that costs.
    pub(super) fn sample_tiles(&mut self, prices: &Prices) {
        let outlook = self.outlook(prices);
        let (Some(budget), Some((held, left))) = (
            self.stepper.strategy.turns.take_sample(&outlook),
            self.reached(),
        ) else {
            return;
        };
        let transition = self.transition.after(self.phase_at(&left) % 2 == 1);
        let sample = || {
            let plots = self.count_plots(
                &held,
                prices.plot_level,
                (budget / prices.round_trip) as usize,
            )?;
            let terrain = Terrain::new(&self.rule, &transition);
            let Tiled { mut tiles, .. } = Tiled::new(&self.stepper.machine, &held, terrain).ok()?;
            let mut left = outlook.left as u64;
            // The first passes find all tiles awake.
            let settling = 4.0
                * (plots + 4) as f64
                * prices.per_generation(u64::MAX)
                * prices.longest_pass as f64;
            tiles
                .advance(&mut left, budget / 4.0 + settling, None)
                .ok()?;
            Some((tiles.rate(), plots))
        };
        if let Some((rate, plots)) = sample() {
            self.stepper.strategy.turns.note_rate(&outlook, rate, plots);
        }
    }

    pub(super) fn slice_of_tiles(&mut self) -> Result<()> {
        let Cells::Tiles(tiled) = &mut self.cells else {
            return Ok(());
        };
        let Some(Tiled { tiles, .. }) = Arc::get_mut(tiled) else {
            return self.leave_tiles();
        };
        let wanted = self.left.to_u64().unwrap_or(u64::MAX);
        let is_shared = tiles.can_use_threads() && tiles.rate() * wanted as f64 > WORTH_THREADS;
        let most = self.stepper.strategy.turns.budget_for_tiles();
        let team = is_shared.then(|| self.stepper.team_for_tiles()).flatten();
        // The first passes show whether threads are worth starting.
        let budget = match team {
            Some(team) => TILE_SLICE * team.size() as f64,
            None if tiles.rate() == 0.0 => WORTH_THREADS / 64.0,
            None => TILE_SLICE,
        };
        let (mut left, budget) = (wanted, budget.min(most));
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
        let is_over = self
            .stepper
            .strategy
            .turns
            .book_tiles(cost, done, rate, &outlook)
            && !self.stepper.strategy.is_forced_into_tiles();
        if self.left.is_zero() && self.look_cost.is_none() {
            self.leave_tiles()?;
        } else if is_over && self.leave_tiles().is_err() {
            // A simulation has no tree to go back to, and no need of one yet.
            self.stepper.strategy.turns.prolong_turn_of_tiles();
        }
        if is_over && let Cells::Tree(held) = &self.cells {
            let plots = self
                .count_plots(held, prices.plot_level, usize::MAX)
                .unwrap_or(0);
            self.stepper
                .strategy
                .turns
                .end_turn_of_tiles(&outlook, rate, plots);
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
        self.stepper.strategy.do_without_tiles();
        Ok(())
    }

    /// Makes a tree of the tiles. If both do not fit, it goes back to the last tree.
    pub(super) fn leave_tiles(&mut self) -> Result<()> {
        self.measure();
        let Cells::Tiles(tiled) = &self.cells else {
            return Ok(());
        };
        match (tiled.to_tree(&self.stepper.machine), self.way_back.take()) {
            (Ok(held), _) => self.cells = Cells::Tree(held),
            (Err(error), Some((held, left))) if error.kind() == ErrorKind::OutOfMemory => {
                (self.cells, self.left) = (Cells::Tree(held), left);
                self.stepper.strategy.do_without_tiles();
            }
            (Err(error), _) => return Err(error),
        }
        Ok(())
    }
}
