//! Advancing on a bounded grid.
//!
//! The grid goes ahead in leaps, each an ordinary step of the unbounded plane: inside a wall for a
//! bounded [plane], and among copies of itself for a [tiling]. Between leaps a [cycle] may show,
//! and then all its whole turns are skipped.

mod cycle;
mod drift;
mod leap;
mod plane;
mod surface;
mod tiler;
mod tiling;
mod torus;

use std::ops::Range;

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::Zero;

use super::{Machine, Stepper, Transition};
use crate::error::{ErrorKind, Result};
use crate::integer::ratio;
use crate::leaf::Geometry;
use crate::rule::{Grid, Rule};
use crate::tree::Held;
use cycle::Watch;
use leap::Leap;
use surface::Surface;
pub(crate) use tiling::Tiling;

/// The cells of a grid on their way to a later generation.
pub(super) struct Crossing {
    surface: Surface,
    watch: Watch,
    /// The rule at the start, and the generations from there to the end.
    transition: Transition,
    generations: BigUint,
    /// The cells after the last whole leap, and the generations that are left from there.
    pub held: Held,
    pub left: BigUint,
    leap: Option<Leap>,
    /// The part of the whole that the latest leap is.
    span: Range<f64>,
}

impl Crossing {
    /// `grid` is that of `rule`, and holds all the cells.
    pub fn new(
        held: Held,
        (rule, grid): (&Rule, &Grid),
        transition: Transition,
        generations: BigUint,
    ) -> Self {
        Self {
            surface: Surface::new(grid, rule, Geometry::of(&transition), &generations),
            watch: Watch::new(grid, &held, transition.alternates()),
            transition,
            left: generations.clone(),
            generations,
            held,
            leap: None,
            span: 0.0..0.0,
        }
    }

    /// Works on the next leap, or gives the tree if there is none.
    pub fn slice(&mut self, stepper: &mut Stepper) -> Result<Option<Held>> {
        let Some(mut leap) = self
            .leap
            .take()
            .or_else(|| self.next_leap(&stepper.machine))
        else {
            return Ok(Some(self.held.clone()));
        };
        match leap.slice(&self.surface, &self.held, stepper) {
            Ok(None) => self.leap = Some(leap),
            Ok(Some(later)) => self.land(&stepper.machine, later, &leap.into_generations())?,
            Err(error) if error.kind() == ErrorKind::OutOfMemory && self.surface.shorten(&leap) => {
                stepper.release();
            }
            Err(error) => return Err(error),
        }
        Ok(None)
    }

    pub fn fraction(&self) -> f64 {
        let Range { start, end } = self.span;
        start + (end - start) * self.leap.as_ref().map_or(0.0, Leap::fraction)
    }

    fn next_leap(&mut self, machine: &Machine) -> Option<Leap> {
        let store = machine.read();
        let tree = self.held.tree(&store);
        if self.left.is_zero() || tree.is_empty() && !self.surface.is_spontaneous {
            return None;
        }
        let most = self
            .watch
            .next_leap(self.surface.stride())
            .min(self.left.clone());
        let transition = (self.transition).after(self.generations.is_odd() != self.left.is_odd());
        let leap = self.surface.plan(&store, tree, most, transition);
        let start = 1.0 - ratio(&self.left, &self.generations);
        self.span = start..start + ratio(&leap.generations, &self.generations);
        Some(leap)
    }

    /// Takes the cells that a leap of `generations` gave, and skips the whole turns of any cycle.
    fn land(&mut self, machine: &Machine, later: Held, generations: &BigUint) -> Result<()> {
        self.held = later;
        self.left -= generations;
        self.span.start = self.span.end;
        let smooth = self.surface.smooth();
        if self.left < *generations {
            // Too little is left for a cycle to help, or to be found after this.
            self.watch.restart(&self.held);
        } else if let Some(repeat) = self
            .watch
            .observe(machine, smooth, &self.held, generations)?
        {
            let (turns, left) = self.left.div_rem(&repeat.period);
            if let (Some(tiling), Some(offset)) = (smooth, repeat.offset) {
                let offset = offset.map(|once| once * BigInt::from(turns.clone()));
                self.held = machine
                    .make(|store| tiling.translate(store, self.held.tree(store), &offset))?;
                self.watch.restart(&self.held);
            }
            self.left = left;
        }
        Ok(())
    }
}
