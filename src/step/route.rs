//! Advancing a tree by the memo: on the plane, on a lattice or on a grid.

use num_bigint::BigUint;

use super::grid::Crossing;
use super::lattice::Passage;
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
    Lattice(Box<Passage>),
    Grid(Box<Crossing>),
}

impl Route {
    /// `transition` is that of `rule` at the start. A grid has the plain `geometry`. On a lattice,
    /// the `generations` are a multiple of those of its base.
    pub fn new(
        held: Held,
        rule: &Rule,
        transition: Transition,
        geometry: Geometry,
        generations: BigUint,
    ) -> Self {
        debug_assert_eq!(held.layout(), geometry.layout);
        match rule.grid() {
            Some(grid) => {
                Self::Grid(Crossing::new(held, (rule, grid), transition, generations).into())
            }
            None if geometry == Geometry::of(&transition) => Self::Plane(Walk::new(
                held,
                Surround::Nothing,
                transition,
                geometry,
                generations,
            )),
            None => Self::Lattice(Passage::new(held, transition, geometry, generations).into()),
        }
    }

    /// Does the next slice of the work, and gives the tree once that is all.
    pub fn slice(&mut self, stepper: &mut Stepper) -> Result<Option<Held>> {
        match self {
            Self::Plane(walk) => walk.slice(stepper),
            Self::Lattice(passage) => passage.slice(stepper),
            Self::Grid(crossing) => crossing.slice(stepper),
        }
    }

    /// An estimate of the part that is done, from 0 to 1. It may fall.
    pub fn fraction(&self) -> f64 {
        match self {
            Self::Plane(walk) => walk.fraction(),
            Self::Lattice(passage) => passage.fraction(),
            Self::Grid(crossing) => crossing.fraction(),
        }
    }

    /// The latest generation that it has as a tree of the usual kind, and the generations from
    /// there to the end.
    pub fn reached(&self) -> (&Held, BigUint) {
        match self {
            Self::Plane(walk) => (&walk.held, walk.left()),
            Self::Lattice(passage) => (&passage.start, passage.generations.clone()),
            Self::Grid(crossing) => (&crossing.held, crossing.left.clone()),
        }
    }

    /// The same, but the tree may be on a lattice.
    pub fn latest(&self) -> (&Held, BigUint) {
        match self {
            Self::Lattice(passage) => match &passage.walk {
                Some(walk) => (&walk.held, walk.left()),
                None => self.reached(),
            },
            _ => self.reached(),
        }
    }
}
