//! One leap on a grid: surround the cells, walk, and keep what is on the grid.

use num_bigint::{BigInt, BigUint};
use num_traits::One;

use super::plane;
use super::surface::Surface;
use super::tiler::Tiler;
use crate::error::Result;
use crate::leaf::Geometry;
use crate::step::plan::Plan;
use crate::step::{Machine, Stepper, Surround, Transition, Walk};
use crate::tree::{Held, Rect};

/// What the cells are surrounded with.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Method {
    /// Nothing, as they will not meet an edge.
    Inland,
    Wall,
    /// A margin of copies, as wide as anything can travel in the leap.
    Margin,
    /// Copies that fill a whole square, for a leap far longer than the grid is along this axis.
    ///
    /// A margin would not do there. Where the copies end, the pattern is no longer periodic, and
    /// that disorder would spread over an area far larger than the grid. Of a full square, each
    /// RESULT computes only the middle.
    Fill {
        thin_axis: usize,
    },
}

pub(super) struct Leap {
    pub generations: BigUint,
    pub method: Method,
    transition: Transition,
    state: LeapState,
}

enum LeapState {
    Planned,
    /// With the level of the square to fill, if there is one.
    Tiling(Tiler, Option<u32>),
    Walking(Box<Walk>),
}

impl Leap {
    pub fn new(generations: BigUint, method: Method, transition: Transition) -> Self {
        Self {
            generations,
            method,
            transition,
            state: LeapState::Planned,
        }
    }

    /// Does the next part of the leap from `held`, and gives the grid's cells if that was the last.
    pub fn slice(
        &mut self,
        surface: &Surface,
        held: &Held,
        stepper: &mut Stepper,
    ) -> Result<Option<Held>> {
        match &mut self.state {
            LeapState::Planned => self.state = self.begin(surface, held, &stepper.machine)?,
            LeapState::Tiling(tiler, level) => {
                let level = *level;
                if let Some(tiled) = tiler.slice(&stepper.machine)? {
                    self.state = self.walk_tiled(surface, &stepper.machine, tiled, level)?;
                }
            }
            LeapState::Walking(walk) => {
                let later = walk.slice(stepper)?;
                let crop = |later: Held| {
                    (stepper.machine)
                        .make(|store| later.tree(store).crop_to_grid(store, &surface.grid))
                };
                return match self.method {
                    Method::Inland | Method::Wall => Ok(later),
                    _ => later.map(crop).transpose(),
                };
            }
        }
        Ok(None)
    }

    pub fn fraction(&self) -> f64 {
        match &self.state {
            LeapState::Walking(walk) => walk.fraction(),
            _ => 0.0,
        }
    }

    /// Lets go of all the trees that the leap has made.
    pub fn into_generations(self) -> BigUint {
        self.generations
    }

    /// How far anything can get in the leap.
    fn travel(&self) -> BigInt {
        (&self.generations * Geometry::of(&self.transition).range).into()
    }

    fn begin(&self, surface: &Surface, held: &Held, machine: &Machine) -> Result<LeapState> {
        let (range, travel) = (Geometry::of(&self.transition).range, self.travel());
        let tiling = match (self.method, &surface.tiling) {
            (Method::Inland, _) => return Ok(self.walk(held.clone(), Surround::Nothing)),
            (_, Some(tiling)) => tiling,
            (_, None) => {
                let wall = machine.make(|store| match surface.is_spontaneous {
                    true => plane::floor(store, &surface.grid, held, &BigInt::ZERO),
                    false => plane::wall(store, &surface.grid, held, range, &travel),
                })?;
                return Ok(self.walk(held.clone(), Surround::Wall(wall)));
            }
        };
        let (mut margins, mut filled) = ([travel.clone(), travel], None);
        if let Method::Fill { thin_axis } = self.method {
            let long_side = surface.grid.sides()[1 - thin_axis];
            let level = self.level_to_fill(long_side.map_or(held.level(), |side| side.ilog2() + 1));
            (margins[thin_axis], filled) = (BigInt::one() << (level - 1), Some(level));
        }
        Ok(LeapState::Tiling(
            Tiler::new(machine, tiling, held, margins)?,
            filled,
        ))
    }

    /// The level of a square that each step can halve, for cells within the level `reach`.
    fn level_to_fill(&self, reach: u32) -> u32 {
        let geometry = Geometry::of(&self.transition);
        let travelled = geometry
            .level_for(self.generations.bits() as u32)
            .max(geometry.base_level);
        (reach + 1).max(travelled) + Plan::new(geometry, self.generations.clone()).count() as u32
    }

    fn walk_tiled(
        &self,
        surface: &Surface,
        machine: &Machine,
        tiled: Held,
        filled: Option<u32>,
    ) -> Result<LeapState> {
        if surface.is_spontaneous {
            let floor =
                machine.make(|store| plane::floor(store, &surface.grid, &tiled, &self.travel()))?;
            return Ok(self.walk(tiled, Surround::Wall(floor)));
        }
        let Some(level) = filled else {
            return Ok(self.walk(tiled, Surround::Nothing));
        };
        let half = BigInt::one() << (level - 1);
        let square = Rect::new(-&half, 1 - &half, 2 * &half, 2 * &half);
        let tiled = machine.make(|store| tiled.tree(store).crop(store, &square))?;
        Ok(self.walk(tiled, Surround::Unknown { level }))
    }

    fn walk(&self, held: Held, surround: Surround) -> LeapState {
        LeapState::Walking(
            Walk::new(
                held,
                surround,
                self.transition.clone(),
                Geometry::of(&self.transition),
                self.generations.clone(),
            )
            .into(),
        )
    }
}
