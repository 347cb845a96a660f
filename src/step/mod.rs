//! Advancing a tree by any number of generations.
//!
//! From the outside in: a [`TreeAdvance`] is a [walk] on the plane or the crossing of a [grid], which
//! is many walks. A walk is a [plan] of steps. A step is one [RESULT](result), perhaps in [layers],
//! which the [stepper] computes a [slice](mod@slice) at a time. Each is a value that holds all its
//! own state, so between slices nothing is locked and no call is in progress.

mod base;
mod grid;
mod kind;
mod layers;
mod list;
mod machine;
mod plan;
mod pressure;
mod question;
mod reporter;
mod result;
mod share;
mod slice;
mod square;
mod stepper;
#[cfg(test)]
mod tests;
mod walk;
mod worker;

use std::sync::Arc;

use num_bigint::BigUint;

use grid::Crossing;
pub(crate) use grid::Tiling;
pub use layers::Layers;
pub(crate) use machine::Machine;
pub(crate) use reporter::Reporter;
pub(crate) use square::result_of;
use stepper::Stepper;
use walk::{Surround, Walk};

use crate::error::Result;
use crate::leaf::Geometry;
use crate::rule::{Rule, Transition};
use crate::tree::Held;

/// A tree on its way to a later generation.
pub(crate) struct TreeAdvance {
    stepper: Stepper,
    route: Route,
}

#[expect(
    clippy::large_enum_variant,
    reason = "the usual one is spared an allocation"
)]
enum Route {
    Plane(Walk),
    Grid(Box<Crossing>),
}

impl TreeAdvance {
    /// Starts from an odd generation or an even one. This does no work and takes no lock.
    pub fn new(
        machine: &Arc<Machine>,
        held: &Held,
        rule: &Rule,
        from_odd: bool,
        generations: BigUint,
    ) -> Self {
        let transition = rule.transition().after(from_odd);
        debug_assert_eq!(held.layout(), Geometry::of(&transition).layout);
        let held = held.clone();
        let route = match rule.grid() {
            Some(grid) => {
                Route::Grid(Crossing::new(held, (rule, grid), transition, generations).into())
            }
            None => Route::Plane(Walk::new(held, Surround::Nothing, transition, generations)),
        };
        Self {
            stepper: Stepper::new(machine),
            route,
        }
    }

    /// Does the next slice of the work, and gives the tree once that is all.
    ///
    /// After an error, another call tries the same again.
    pub fn slice(&mut self) -> Result<Option<Held>> {
        match &mut self.route {
            Route::Plane(walk) => walk.slice(&mut self.stepper),
            Route::Grid(crossing) => crossing.slice(&mut self.stepper),
        }
    }

    /// An estimate of the part that is done, from 0 to 1. It may fall.
    pub fn fraction(&self) -> f64 {
        match &self.route {
            Route::Plane(walk) => walk.fraction(),
            Route::Grid(crossing) => crossing.fraction(),
        }
    }

    /// Does all the slices that are left.
    pub fn finish(mut self, reporter: &mut Reporter<'_>) -> Result<Held> {
        self.stepper.cancel = reporter.cancel().cloned();
        reporter.part(0.0..1.0, |reporter| {
            loop {
                match self.slice()? {
                    Some(held) => return Ok(held),
                    None => reporter.report(self.fraction())?,
                }
            }
        })
    }
}
