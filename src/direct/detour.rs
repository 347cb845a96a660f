//! Ways round the passes, for cells that suit tiles badly.
//!
//! A detour copies some cells out of the tiles, steps them in a form of its own, and writes them
//! back. So tiles are always the truth between calls, and a detour that fails has changed nothing.

use std::sync::Arc;

use super::area::Point;
use super::tiles::{Terrain, Tiles};
use crate::error::Result;
use crate::leaf::{DirectKernel, RangeKernel};
use crate::rule::{Lookup, Transition};

/// Detours go on for this many times what it costs to go back to passes and compare.
const LEASE: f64 = 32.0;

/// It takes so many passes to learn which tiles sleep.
const SETTLING: u8 = 3;

#[derive(Clone)]
enum Kind {
    /// See [`super::trickle`].
    Trickle(Arc<Lookup>),
    /// See [`super::sheet`].
    Sheet(RangeKernel),
}

pub(super) struct Detour {
    kind: Kind,
    /// What passes are to spend before it is tried again, and what it may spend before they are.
    wait: f64,
    lease: f64,
    /// The passes since the cells were last changed in another way, and what a generation of them
    /// cost on one thread.
    passes: u8,
    par: f64,
    /// While a trickle is under way, cells beside which is every one that changes next.
    stirring: Option<Vec<Point>>,
}

/// What a detour is asked for.
#[derive(Clone, Copy)]
pub(super) struct Errand {
    pub generations: u64,
    pub budget: f64,
    /// It ends when a generation would cost more than this.
    pub par: f64,
}

/// What it has done. It has `lost` if passes are better from here on.
#[derive(Default)]
pub(super) struct Trip {
    pub generations: u64,
    pub cost: f64,
    pub rate: f64,
    pub has_lost: bool,
}

impl Detour {
    pub fn new(kernel: &DirectKernel, terrain: Terrain<'_>) -> Option<Self> {
        let kind = match (terrain.transition, kernel) {
            (Transition::Table(lookup), _) if terrain.grid.is_none() => {
                Kind::Trickle(lookup.clone())
            }
            (Transition::Range { .. }, DirectKernel::Canvas(kernel)) => {
                Kind::Sheet(kernel.any_size.clone()?)
            }
            _ => return None,
        };
        Some(Self {
            kind,
            wait: 0.0,
            lease: 0.0,
            passes: 0,
            par: 0.0,
            stirring: None,
        })
    }

    pub fn note_edit(&mut self) {
        (self.passes, self.lease, self.stirring) = (0, 0.0, None);
    }

    pub fn note_pass(&mut self, cost: f64) {
        (self.passes, self.wait) = (SETTLING.min(self.passes + 1), self.wait - cost);
        (self.lease, self.stirring) = (0.0, None);
    }
}

impl Tiles {
    /// Goes some of the generations that are `left` by a detour, if that is the better way, and
    /// tells what it cost.
    pub(super) fn take_detour(
        &mut self,
        left: &mut u64,
        budget: f64,
        threads: usize,
    ) -> Option<f64> {
        let mut detour = self.detour.take_if(|detour| detour.wait <= 0.0)?;
        let cost = self.follow(&mut detour, left, budget, threads);
        self.detour = Some(detour);
        cost
    }

    fn follow(
        &mut self,
        detour: &mut Detour,
        left: &mut u64,
        budget: f64,
        threads: usize,
    ) -> Option<f64> {
        let length = self.shape.longest_pass;
        let all_awake = self.cost_of_pass(self.count(), length);
        if detour.lease <= 0.0 {
            let lease = LEASE * f64::from(SETTLING) * all_awake;
            (detour.par, detour.lease) = match (detour.passes, self.pass_length, &detour.kind) {
                (SETTLING, ..) => (self.rate, lease),
                // A long range makes even the first passes dear.
                (_, 0, Kind::Sheet(_)) => (all_awake / length as f64, lease / 4.0),
                _ => return None,
            };
        }
        let errand = Errand {
            generations: *left,
            budget: budget.min(detour.lease),
            par: detour.par / self.shares(detour.par * length as f64, threads) as f64,
        };
        let outcome: Result<Trip> = match &detour.kind {
            Kind::Trickle(lookup) => self.trickle(lookup, &mut detour.stirring, errand),
            Kind::Sheet(kernel) => self.step_sheet(kernel, errand),
        };
        // Passes need less memory.
        let trip = outcome.unwrap_or(Trip {
            cost: errand.budget,
            has_lost: true,
            ..Trip::default()
        });
        detour.lease -= trip.cost;
        if trip.has_lost || detour.lease <= 0.0 {
            let vain = if trip.generations > 0 {
                all_awake
            } else {
                trip.cost
            };
            (detour.lease, detour.stirring) = (0.0, None);
            detour.wait = f64::from(trip.has_lost) * LEASE * vain.max(detour.par);
        }
        if trip.generations == 0 {
            return None;
        }
        *left -= trip.generations;
        self.is_odd ^= self.alternates && trip.generations % 2 == 1;
        (self.rate, self.pass_cost, self.unsettled) = (trip.rate, 0.0, 2);
        (self.pass_length, detour.passes) = (self.pass_length.max(1), 0);
        Some(trip.cost)
    }
}
