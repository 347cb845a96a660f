//! From a tree to a later tree by way of a lattice: in, along and out.

use num_bigint::BigUint;

use super::retile::Retile;
use crate::error::Result;
use crate::leaf::Geometry;
use crate::rule::Transition;
use crate::step::plan::Step;
use crate::step::stepper::{Pending, Stepper};
use crate::step::walk::{Surround, Walk};
use crate::tree::{Held, Tree};

pub(in crate::step) struct Passage {
    /// The latest generation that there is a usual tree of, and the generations from there on.
    pub start: Held,
    pub generations: BigUint,
    lattice: Geometry,
    transition: Transition,
    /// Once the cells are on the lattice.
    pub walk: Option<Walk>,
    /// The way in or out, and the level that it leads to.
    retiling: Option<(Pending, u32)>,
}

impl Passage {
    pub fn new(
        start: Held,
        transition: Transition,
        lattice: Geometry,
        generations: BigUint,
    ) -> Self {
        Self {
            start,
            generations,
            lattice,
            transition,
            walk: None,
            retiling: None,
        }
    }

    /// Does the next slice of the work, and gives the tree once that is all.
    pub fn slice(&mut self, stepper: &mut Stepper) -> Result<Option<Held>> {
        let [full, side] = [self.start.layout().side() as u32, self.lattice.leaf_side];
        let (held, sides) = match &mut self.walk {
            None => (self.start.clone(), [full, side]),
            Some(walk) => match walk.slice(stepper)? {
                Some(later) => (later, [side, full]),
                None => return Ok(None),
            },
        };
        let Some(held) = self.retile(stepper, held, sides)? else {
            return Ok(None);
        };
        if self.walk.is_some() {
            return Ok(Some(held));
        }
        let (transition, generations) = (self.transition.clone(), self.generations.clone());
        let walk = Walk::new(
            held,
            Surround::Nothing,
            transition,
            self.lattice,
            generations,
        );
        self.walk = Some(walk);
        Ok(None)
    }

    fn retile(
        &mut self,
        stepper: &mut Stepper,
        held: Held,
        sides: [u32; 2],
    ) -> Result<Option<Held>> {
        if sides[0] == sides[1] {
            return Ok(Some(held));
        }
        let (pending, level) = match &mut self.retiling {
            Some(retiling) => retiling,
            none => none.insert(Retile::begin(
                stepper,
                Step::shortest(self.lattice),
                &held,
                sides,
            )?),
        };
        let Some(square) = stepper.slice::<Retile>(&self.transition, pending)? else {
            return Ok(None);
        };
        let tree = |store: &mut _| Tree::new(store, held.layout(), square.id(store), *level);
        let held = stepper.machine.make(tree)?;
        self.retiling = None;
        Ok(Some(held))
    }

    /// Makes the last whole step the end, and tells how many generations that leaves out.
    pub fn stop(&mut self) -> BigUint {
        let left = self
            .walk
            .as_ref()
            .map_or_else(|| self.generations.clone(), Walk::left);
        self.walk.iter_mut().for_each(Walk::stop);
        self.generations -= &left;
        left
    }

    /// An estimate of the part that is done, from 0 to 1.
    pub fn fraction(&self) -> f64 {
        self.walk.as_ref().map_or(0.0, Walk::fraction)
    }
}
