//! Advances a tree on the unbounded plane, step by step.

use num_bigint::BigUint;

use super::family::Transition;
use super::kind::{Pairing, Plain, Walled};
use super::plan::{Plan, Step};
use super::stepper::{Pending, Stepper};
use crate::error::Result;
use crate::tree::{Held, Tree};

/// What lies around the cells. It decides the kind and the size of the square that a step takes.
pub(super) enum Surround {
    /// Empty space, into which they may spread.
    Nothing,
    /// A wall that closes them in.
    Wall(Held),
    /// Cells that are not known, outside the square of this level. Each step halves it.
    Unknown { level: u32 },
}

pub(super) struct Walk {
    /// The cells and their rule as the last whole step left them.
    held: Held,
    transition: Transition,
    surround: Surround,
    /// The part of the walk that those steps are.
    done: f64,
    /// The next step, the work on it so far, and the steps after it.
    step: Option<Step>,
    pending: Option<Pending>,
    plan: Plan,
}

impl Walk {
    pub fn new(
        held: Held,
        surround: Surround,
        transition: Transition,
        generations: BigUint,
    ) -> Self {
        let mut plan = Plan::new(transition.geometry(), generations);
        Self {
            held,
            transition,
            surround,
            done: 0.0,
            step: plan.next(),
            pending: None,
            plan,
        }
    }

    /// Works on the next step, and gives the tree if that was the last.
    pub fn slice(&mut self, stepper: &mut Stepper) -> Result<Option<Held>> {
        if let Some(step) = self.step
            && let Some(later) = self.work_on(step, stepper)?
        {
            (self.held, self.step) = (later, self.plan.next());
            self.transition = self.transition.after(step.is_odd());
            self.done += self.plan.share_of(step);
            if let Surround::Unknown { level } = &mut self.surround {
                *level -= 1;
            }
        }
        Ok(self.step.is_none().then(|| self.held.clone()))
    }

    pub fn fraction(&self) -> f64 {
        match (self.step, &self.pending) {
            (Some(step), Some(pending)) => self.done + self.plan.share_of(step) * pending.done(),
            _ => self.done,
        }
    }

    /// The level of a square whose middle half holds all that is wanted after `step`.
    fn level_for(&self, step: Step) -> u32 {
        match &self.surround {
            Surround::Nothing => (self.held.level() + 2).max(step.full_level() + 1),
            Surround::Wall(wall) => (wall.level() + 1).max(step.full_level()),
            Surround::Unknown { level } => *level,
        }
    }

    fn work_on(&mut self, step: Step, stepper: &mut Stepper) -> Result<Option<Held>> {
        let level = self.level_for(step);
        let mut pending = match self.pending.take() {
            Some(pending) => pending,
            None => stepper.begin(step, level, |store| {
                let cells = self.held.tree(store).padded(store, level)?;
                let Surround::Wall(wall) = &self.surround else {
                    return Ok(cells);
                };
                let wall = wall.tree(store).padded(store, level)?;
                store.join(Walled::key([cells, wall]))
            })?,
        };
        let result = match self.surround {
            Surround::Wall(_) => stepper.slice::<Walled>(&self.transition, &mut pending)?,
            _ => stepper.slice::<Plain>(&self.transition, &mut pending)?,
        };
        let Some(result) = result else {
            self.pending = Some(pending);
            return Ok(None);
        };
        drop(pending);
        let later = stepper.machine.make(|store| {
            let [cells, _] = Walled::parts(result.id(store), |id| store.children(id));
            Tree::new(store, self.held.layout(), cells, level - 1)
        });
        later.map(Some)
    }
}
