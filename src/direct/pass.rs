//! Advancing tiles, pass by pass, on one thread or many.

use super::format::{Shape, Share, TileFormat, pass_length};
use super::tiles::Tiles;
use crate::error::Result;
use crate::integer::ones;
use crate::leaf::strips::{Due, Scratch};
use crate::leaf::{Geometry, with_vectors};
use crate::sys::Team;

/// What a pass costs before any tile, and what a thread's share must cost to be worth handing over.
const PASS_COST: f64 = 100.0;
const LEAST_SHARE: f64 = 4000.0;

/// While a whole grid is astir, so many passes are made without asking what has changed. That spares
/// the threads nearly all that they would tell each other.
const BLIND_PASSES: u64 = 32;

impl Tiles {
    /// Makes passes until no generations are `left`, or they have cost the `budget`, and tells what
    /// they cost. After an error the cells are whole, and `left` is true of them.
    pub fn advance(&mut self, left: &mut u64, budget: f64, team: Option<&Team>) -> Result<f64> {
        let (mut cost, mut length) = (0.0, 0);
        let threads = team.map_or(1, Team::size);
        let mut work = || {
            while *left > 0 && cost < budget {
                if let Some(spent) = self.take_detour(left, budget - cost, threads) {
                    cost += spent;
                    continue;
                }
                if !(1..=*left).contains(&(length as u64)) {
                    length = pass_length(*left, self.shape.longest_pass);
                }
                if length == self.pass_length
                    && let Some(period) = self.period()
                    && *left >= period
                {
                    *left %= period;
                    continue;
                }
                let most = (*left / length as u64).min(((budget - cost) / self.pass_cost) as u64);
                let passes = self.pass(length, most, threads)?;
                *left -= passes * length as u64;
                let spent = passes as f64 * self.pass_cost;
                cost += spent;
                self.detour.iter_mut().for_each(|it| it.note_pass(spent));
            }
            Ok(cost)
        };
        match team {
            Some(team) => team.run(work),
            None => work(),
        }
    }

    /// A number of generations after which all is as it is now, if all tiles are asleep.
    pub fn period(&self) -> Option<u64> {
        let is_at_rest = self.unsettled == 0 && self.awake.iter().all(|&tiles| tiles == 0);
        is_at_rest.then_some(2 * self.pass_length as u64)
    }

    /// What the last generation cost.
    pub fn rate(&self) -> f64 {
        self.rate
    }

    /// Whether passes like the last are long enough to share.
    pub fn can_use_threads(&self) -> bool {
        self.pass_cost >= 2.0 * LEAST_SHARE
    }

    /// Among how many of the `threads` a pass of this `cost` is shared.
    pub(super) fn shares(&self, cost: f64, threads: usize) -> usize {
        threads.min((cost / LEAST_SHARE) as usize).max(1)
    }

    /// For tiles of this [weight](Shape::weight) in all.
    pub(super) fn cost_of_pass(&self, weight: usize, length: usize) -> f64 {
        let per_plot = self.prices.pass + self.prices.generation * length as f64;
        PASS_COST + per_plot * weight as f64 * self.shape.plots_per_weight
    }

    /// Makes one pass or up to `most`, and tells how many. It fails only before it has changed a cell.
    fn pass(&mut self, length: usize, most: u64, threads: usize) -> Result<u64> {
        if self.scratch.is_empty() {
            self.add_scratch()?;
        }
        if length != self.pass_length {
            (self.pass_length, self.unsettled) = (length, 2);
        }
        if self.unsettled > 0 {
            self.wake_all()?;
            self.unsettled -= 1;
        }
        self.sweep();
        let is_blind = most > 1 && self.is_all_astir && self.wake_grid().is_ok();
        let (passes, mut due) = (
            if is_blind { most.min(BLIND_PASSES) } else { 1 },
            self.list_due(),
        );
        let shares = self.shares(self.pass_cost, threads);
        while self.scratch.len() < shares && self.add_scratch().is_ok() {}
        let shares = shares.min(self.scratch.len());
        let cuts = cuts(&due, self.shape, shares);
        for pass in 0..passes {
            let ([even, odd], first) = (&mut self.cells, usize::from(self.is_odd));
            let (old, new) = if self.now == 0 {
                (even, odd)
            } else {
                (odd, even)
            };
            let whole = Share {
                tiles: &self.tiles,
                is_bounded: self.grid.is_some(),
                generations: first..first + length,
                old,
                due: &mut due,
                new,
                first: 0,
            };
            share_out(
                &*self.format,
                whole,
                0,
                &cuts,
                &mut self.scratch[..cuts.len() + 1],
            );
            self.now = 1 - self.now;
            self.is_odd ^= self.alternates && length % 2 == 1;
            if is_blind && pass < 2 {
                let own = self.bands_of(0..self.shape.size[1]);
                due.iter().for_each(|due| self.note_change(due.tile(), own));
            }
        }
        for due in &due {
            let (tile, changes) = (due.tile(), due.changes);
            if changes[1] != 0 {
                self.note_change(tile, changes[1]);
                if self.wake_around(tile, changes).is_err() {
                    // The next pass starts afresh, and it is for that one to fail.
                    self.unsettled = 2;
                }
            }
        }
        self.is_all_astir = self.land_tiles() == due.len() && {
            let changed = due.iter().map(|due| u64::from(due.changes[1].count_ones()));
            8 * changed.sum::<u64>() >= 7 * self.land_bands()
        };
        self.due = due;
        Ok(passes)
    }

    /// Makes room for one more thread in the kernel.
    fn add_scratch(&mut self) -> Result<()> {
        (self.allowance).take(Geometry::of(&self.transition).kernel_bytes())?;
        self.scratch.push(Scratch::default());
        Ok(())
    }

    /// Takes the restless tiles in the order of their numbers, and reckons what they will cost.
    fn list_due(&mut self) -> Vec<Due> {
        let (mut due, mut weight) = (std::mem::take(&mut self.due), 0);
        due.clear();
        with_vectors(
            #[inline(always)]
            || {
                for (word, awake) in self.awake.iter_mut().enumerate() {
                    for bit in ones(std::mem::take(awake)) {
                        let tile = &mut self.tiles[64 * word + bit];
                        let next = Due::new(tile.links, std::mem::take(&mut tile.restless));
                        weight += self.shape.weight(&next);
                        due.push(next);
                    }
                }
            },
        );
        self.pass_cost = self.cost_of_pass(weight, self.pass_length);
        self.rate = self.pass_cost / self.pass_length as f64;
        due
    }

    /// Wakes all that is near a live cell of either copy.
    fn wake_all(&mut self) -> Result<()> {
        if self.is_spontaneous {
            return self.wake_grid();
        }
        (0..2).for_each(|copy| self.measure_copy(copy));
        for number in 1..self.tiles.len() {
            let tile = &self.tiles[number];
            let live = tile.extents[0].area.hull(tile.extents[1].area);
            if !live.is_empty() {
                let live = live.seen_from(self.area_of(tile.place).start);
                let (bands, near) = (self.bands_of(live.span(1)), live.widened(self.shape.margin));
                let sees = [near.start[0] < 0, true, near.end[0] > self.shape.size[0]];
                self.wake_around(number as u32, sees.map(|sees| bands * u64::from(sees)))?;
            }
        }
        Ok(())
    }
}

/// The first tile of the second share and of each later one, and where it is among those due, for up to so many of equal work.
///
/// They hardly move from pass to pass, so cells stay in one processor's cache.
fn cuts(due: &[Due], shape: Shape, shares: usize) -> Vec<(u32, usize)> {
    let (mut cuts, mut before) = (Vec::new(), 0);
    if shares > 1 {
        let whole = due.iter().map(|due| shape.weight(due)).sum::<usize>();
        for (place, due) in due.iter().enumerate() {
            if before * shares >= whole * (cuts.len() + 1) {
                cuts.push((due.tile(), place));
            }
            before += shape.weight(due);
        }
    }
    cuts
}

/// Advances the parts of a share between the `cuts`, each on a thread with a `scratch` of its own.
/// It starts at this place among all that are due.
fn share_out(
    format: &dyn TileFormat,
    share: Share<'_>,
    start: usize,
    cuts: &[(u32, usize)],
    scratch: &mut [Scratch],
) {
    let (own_cuts, [(first, place), cuts @ ..]) = cuts.split_at(cuts.len() / 2) else {
        return format.advance(share, &mut scratch[0]);
    };
    let (middle, first) = (place - start, *first as usize);
    let (own_due, due) = share.due.split_at_mut(middle);
    let (own_new, new) = (share.new).split_at_mut((first - share.first) * format.shape().chunks);
    let (own_scratch, scratch) = scratch.split_at_mut(own_cuts.len() + 1);
    let other = Share {
        generations: share.generations.clone(),
        due,
        new,
        first,
        ..share
    };
    let own = Share {
        due: own_due,
        new: own_new,
        ..share
    };
    Team::join(
        move || share_out(format, own, start, own_cuts, own_scratch),
        move || share_out(format, other, *place, cuts, scratch),
    );
}
