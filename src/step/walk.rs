//! Advances a tree on the unbounded plane, step by step.

use num_bigint::BigUint;

use super::Layers;
use super::kind::{Pairing, Plain, Walled};
use super::layers::LayeredStep;
use super::plan::{Plan, Step};
use super::stepper::{Pending, Stepper};
use crate::error::{ErrorKind, Result};
use crate::leaf::{Geometry, Kernel};
use crate::rule::Transition;
use crate::tree::{Held, SHALLOW, Tree};

/// What lies around the cells. It decides the kind and the size of the square that a step takes.
pub(super) enum Surround {
    /// Empty space, into which they may spread.
    Nothing,
    /// A wall that closes them in. Under a rule that brings empty space to life, the floor on
    /// which it may.
    Wall(Held),
    /// Cells that are not known, outside the square of this level. Each step halves it.
    Unknown { level: u32 },
}

pub(super) struct Walk {
    /// The cells and their rule as the last whole step left them.
    pub held: Held,
    transition: Transition,
    surround: Surround,
    /// The part of the walk that those steps are.
    done: f64,
    /// The next step, the work on it so far, and the steps after it.
    step: Option<Step>,
    work: Option<Work>,
    plan: Plan,
    /// Until layers have run out of memory, where plain squares may not.
    has_room_for_layers: bool,
}

enum Work {
    Whole(Pending),
    InLayers(Box<LayeredStep>),
}

impl Walk {
    pub fn new(
        held: Held,
        surround: Surround,
        transition: Transition,
        geometry: Geometry,
        generations: BigUint,
    ) -> Self {
        let mut plan = Plan::new(geometry, generations);
        Self {
            held,
            transition,
            surround,
            done: 0.0,
            step: plan.next(),
            work: None,
            plan,
            has_room_for_layers: true,
        }
    }

    /// Works on the next step, and gives the tree if that was the last.
    pub fn slice(&mut self, stepper: &mut Stepper) -> Result<Option<Held>> {
        stepper.work.in_hand = self.step.map_or(0.0, Step::generations);
        if let Some(step) = self.step
            && let Some(later) = self.work_on(step, stepper)?
        {
            stepper.work.landed = std::mem::take(&mut stepper.work.in_hand);
            (self.held, self.step) = (later, self.plan.next());
            self.transition = self.transition.after(step.is_odd());
            self.done += self.plan.share_of(step);
            if let Surround::Unknown { level } = &mut self.surround {
                *level -= 1;
            }
        }
        stepper.work.done = match &self.work {
            // A pattern that is wider than the step is long goes through it a part at a time.
            Some(Work::Whole(pending))
                if self
                    .step
                    .is_some_and(|step| self.held.level() + 2 <= step.full_level()) =>
            {
                pending.done()
            }
            _ => 0.0,
        };
        Ok(self.step.is_none().then(|| self.held.clone()))
    }

    /// Makes the last whole step the end.
    pub fn stop(&mut self) {
        (self.step, self.work) = (None, None);
    }

    /// The generations that no whole step has taken.
    pub fn left(&self) -> BigUint {
        self.step
            .map_or(BigUint::ZERO, |step| self.plan.left_from(step))
    }

    pub fn fraction(&self) -> f64 {
        let done = match &self.work {
            Some(Work::Whole(pending)) => pending.done(),
            Some(Work::InLayers(layered)) => layered.done(),
            None => 0.0,
        };
        self.done
            + self
                .step
                .map_or(0.0, |step| self.plan.share_of(step) * done)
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
        let may_have_layers = self.has_room_for_layers
            && stepper.machine.settings.layers != Layers::Off
            && matches!(self.surround, Surround::Nothing)
            && matches!(self.transition, Transition::TwoStates(_))
            && step.geometry == Kernel::TWO_STATES
            && self.level_for(step) < SHALLOW;
        // A change of mind starts the step again, and the memo keeps what was done the other way.
        if !may_have_layers || stepper.strategy.layers.floor(step).is_none() {
            return self.work_whole(step, stepper, may_have_layers);
        }
        match self.work_in_layers(step, stepper) {
            Err(error) if error.kind() == ErrorKind::OutOfMemory => {
                self.has_room_for_layers = false;
                stepper.strategy.layers.give_up();
                Ok(None)
            }
            outcome => outcome,
        }
    }

    fn work_in_layers(&mut self, step: Step, stepper: &mut Stepper) -> Result<Option<Held>> {
        let mut layered = match self.work.take() {
            Some(Work::InLayers(layered)) => layered,
            _ => LayeredStep::begin(stepper, &self.held, step, self.level_for(step))?.into(),
        };
        let later = layered.slice(stepper, &self.transition, &self.held)?;
        self.work = later.is_none().then_some(Work::InLayers(layered));
        Ok(later)
    }

    fn work_whole(
        &mut self,
        step: Step,
        stepper: &mut Stepper,
        is_sampled: bool,
    ) -> Result<Option<Held>> {
        let level = self.level_for(step);
        let mut pending = match self.work.take() {
            Some(Work::Whole(pending)) => pending,
            _ => stepper.begin(step, level, |store| {
                let cells = self.held.tree(store).padded(store, level)?;
                let Surround::Wall(wall) = &self.surround else {
                    return Ok(cells);
                };
                let wall = wall.tree(store).padded(store, level)?;
                store.join(Walled::key([cells, wall]))
            })?,
        };
        pending.is_sampled = is_sampled;
        let result = match self.surround {
            Surround::Wall(_) => stepper.slice::<Walled>(&self.transition, &mut pending)?,
            _ => stepper.slice::<Plain>(&self.transition, &mut pending)?,
        };
        let Some(result) = result else {
            self.work = Some(Work::Whole(pending));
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
