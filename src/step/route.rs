//! Advancing a tree by the memo, on the plane or on a grid.

use num_bigint::BigUint;

use super::grid::Crossing;
use super::stepper::Stepper;
use super::walk::{Surround, Walk};
use crate::error::Result;
use crate::leaf::Geometry;
use crate::rule::{Rule, Transition};
use crate::tree::Held;

#[expect(
    clippy::large_enum_variant,
    reason = "the usual one is spared an allocation"
)]
pub(super) enum Route {
    Plane(Walk),
    Grid(Box<Crossing>),
}

impl Route {
    /// `transition` is that of `rule` at the start.
    pub fn new(held: Held, rule: &Rule, transition: Transition, generations: BigUint) -> Self {
        debug_assert_eq!(held.layout(), Geometry::of(&transition).layout);
        match rule.grid() {
            Some(grid) => {
                Self::Grid(Crossing::new(held, (rule, grid), transition, generations).into())
            }
            None => Self::Plane(Walk::new(held, Surround::Nothing, transition, generations)),
        }
    }

    /// Does the next slice of the work, and gives the tree once that is all.
    pub fn slice(&mut self, stepper: &mut Stepper) -> Result<Option<Held>> {
        match self {
            Self::Plane(walk) => walk.slice(stepper),
            Self::Grid(crossing) => crossing.slice(stepper),
        }
    }

    /// An estimate of the part that is done, from 0 to 1. It may fall.
    pub fn fraction(&self) -> f64 {
        match self {
            Self::Plane(walk) => walk.fraction(),
            Self::Grid(crossing) => crossing.fraction(),
        }
    }

    /// The latest generation that it has whole.
    pub fn reached(&self) -> &Held {
        match self {
            Self::Plane(walk) => &walk.held,
            Self::Grid(crossing) => &crossing.held,
        }
    }

    /// The generations from there to the end.
    pub fn left(&self) -> BigUint {
        match self {
            Self::Plane(walk) => walk.left(),
            Self::Grid(crossing) => crossing.left.clone(),
        }
    }
}
