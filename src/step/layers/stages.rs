//! A step in layers, from a tree to a tree: split it, advance the pair, and unite the result.

use super::ask::About;
use super::combined::Union;
use super::layered::Layered;
use super::sifted::Split;
use crate::error::Result;
use crate::rule::Transition;
use crate::step::kind::Pairing;
use crate::step::plan::{Step, TIMELESS_CODE};
use crate::step::stepper::{Pending, Stepper};
use crate::store::{Id, Root, Store};
use crate::tree::{Held, SetOperation, Tree};

pub(in crate::step) struct LayeredStep {
    step: Step,
    /// That of the square that is advanced.
    level: u32,
    stage: Stage,
    pending: Pending,
}

/// Only the second depends on the floor, so the strategy is not shown the others.
enum Stage {
    Splitting,
    Advancing,
    Uniting(Root),
}

impl LayeredStep {
    pub fn begin(stepper: &mut Stepper, held: &Held, step: Step, level: u32) -> Result<Self> {
        let asked = |store: &mut Store| store.join(Split::key(held.tree(store).id));
        Ok(Self {
            step,
            level,
            stage: Stage::Splitting,
            pending: stepper.begin(step, held.level(), asked)?,
        })
    }

    /// An estimate of the part that is done, from 0 to 1.
    pub fn done(&self) -> f64 {
        match self.stage {
            Stage::Splitting => 0.0,
            Stage::Advancing => self.pending.done(),
            Stage::Uniting(_) => 1.0,
        }
    }

    /// Works for one slice, and gives the later tree if that was the last.
    pub fn slice(
        &mut self,
        stepper: &mut Stepper,
        transition: &Transition,
        held: &Held,
    ) -> Result<Option<Held>> {
        let (step, level, pending) = (self.step, self.level, &mut self.pending);
        let answer = match self.stage {
            Stage::Splitting => stepper.slice::<Split>(transition, pending)?,
            Stage::Advancing => stepper.slice::<Layered>(transition, pending)?,
            Stage::Uniting(_) => stepper.slice::<Union>(transition, pending)?,
        };
        let Some(answer) = answer else {
            return Ok(None);
        };
        match &self.stage {
            Stage::Splitting => {
                *pending = stepper.begin(step, level, |store| {
                    let tree = held.tree(store);
                    let layers = layers(store, &answer).map(|id| Tree { id, ..tree });
                    pair(store, layers, level)
                })?;
                (pending.is_sampled, self.stage) = (true, Stage::Advancing);
            }
            Stage::Advancing => {
                let asked = |store: &mut Store| store.join(Union::key(layers(store, &answer)));
                *pending = stepper.begin(step, level - 1, asked)?;
                self.stage = Stage::Uniting(answer);
            }
            Stage::Uniting(result) => {
                let later = stepper.machine.make(|store| {
                    let [first, second] = layers(store, result);
                    let cells = SetOperation::Union.at_a_glance(first, second);
                    let [cells, first, second] = [cells.unwrap_or(answer.id(store)), first, second]
                        .map(|id| Tree::new(store, held.layout(), id, level - 1));
                    note_layers(store, cells?, [first?, second?])
                });
                return later.map(Some);
            }
        }
        Ok(None)
    }
}

fn layers(store: &Store, pair: &Root) -> [Id; 2] {
    Layered::parts(pair.id(store), |id| store.children(id))
}

/// The pair of `level` that has these trees in its middle.
fn pair(store: &mut Store, [first, second]: [Tree; 2], level: u32) -> Result<Id> {
    let layers = [first.padded(store, level)?, second.padded(store, level)?];
    store.join(Layered::key(layers))
}

/// Spares the next step of `tree` the splitting, unless a collection needs the room first.
fn note_layers(store: &mut Store, tree: Tree, layers: [Tree; 2]) -> Result<Tree> {
    if !tree.is_empty() {
        let (asked, pair) = (
            store.join(Split::key(tree.id))?,
            pair(store, layers, tree.level)?,
        );
        store.nodes().set_result(asked, TIMELESS_CODE, pair);
    }
    Ok(tree)
}
