//! One stretch of work on a RESULT, by one thread or many.
//!
//! A slice ends when the result is known, the store is full, its time is up or it is cancelled. The
//! recursion then unwinds. Nothing is lost by that: the next slice starts from the top again, and
//! the memo takes it straight back to where this one stopped. So growing, collecting, reporting
//! and other users of the engine all happen while no thread is inside the store.

use std::ops::Range;
use std::time::Duration;

use super::misses::Misses;
use super::plan::{Step, TIMELESS_CODE};
use super::pressure::Batch;
use super::question::{Question, Topic};
use super::share::Sharing;
use super::worker::{Worker, Workspace};
use crate::cancel::Cancel;
use crate::error::Result;
use crate::leaf::Kernel;
use crate::store::{Full, Id, Store, Tag};
use crate::sys::{Deadline, Team};
use crate::tree::on_stack;

/// How many results a worker computes between looks at the clock.
pub(super) const WORK_PER_CHECK: usize = 1024;

/// What they are taken to last where there is no clock.
const TIME_PER_CHECK: Duration = Duration::from_millis(1);

/// The recursion was cut short.
#[derive(Clone, Copy, Debug)]
pub(super) struct Halted {
    /// An estimate of how much of the call was done, from 0 to 1.
    pub done: f64,
    /// Whether the store was full.
    pub full: bool,
}

impl Halted {
    /// As seen by a caller for whom the call was `size` of `total` parts, after `before` others.
    #[cold]
    pub fn as_part(self, before: usize, size: usize, total: usize) -> Self {
        Self {
            done: (before as f64 + self.done * size as f64) / total as f64,
            ..self
        }
    }
}

/// Turns a halt into that of a caller for whom the call was these `percent` of its work.
pub(super) fn part(percent: Range<usize>) -> impl Fn(Halted) -> Halted {
    move |halted| halted.as_part(percent.start, percent.len(), 100)
}

impl From<Full> for Halted {
    fn from(Full: Full) -> Self {
        Self {
            done: 0.0,
            full: true,
        }
    }
}

/// How a slice ended.
pub(super) enum Outcome {
    Done(Id),
    /// With the squares that the step was working on.
    Halted(Halted, Vec<Id>),
}

/// What the workers of a slice have in common.
pub(super) struct Slice<'a> {
    pub kernel: &'a Kernel,
    /// The part of a tag that names the rule.
    pub rule_tag: Tag,
    pub step: Step,
    /// The level at which layers are united.
    pub floor: u32,
    pub batch: Batch,
    pub deadline: &'a Deadline,
    /// A worker ends the slice when it has done so much work, or has had so many misses and they
    /// hint at chaos.
    pub pause_after: usize,
    pub review_after: usize,
    pub cancel: Option<&'a Cancel>,
    pub sharing: Sharing<'a>,
}

impl Slice<'_> {
    /// Works on the result of `square` until the slice ends, and adds to the `misses`.
    pub fn run<Q: Question>(
        self,
        store: &mut Store,
        level: u32,
        square: Id,
        misses: &mut Misses,
    ) -> Result<Outcome> {
        let (mut space, sharing) = (Workspace::new(), &self.sharing);
        space.stack.extend(&[square]);
        let [_, leaves] = store.squares();
        let solved = store.open(|access| {
            let (nodes, fault_in) = (access.nodes(), access.fault_in(|| !sharing.is_halting()));
            let mut worker = Worker::new(&self, access, &mut space);
            let mut solve = || {
                worker
                    .solve::<Q>(level, 0..1)
                    .map(|()| nodes.result(square))
            };
            match sharing.team {
                Some(team) => {
                    Ok(team.run(|| Team::join(|| (solve(), sharing.halt()), fault_in).0.0))
                }
                None => on_stack(level, || Ok(solve())),
            }
        })?;
        space.effort.misses.leaves = store.squares()[1] - leaves;
        let others = Vec::from_iter(self.sharing.into_workspaces());
        for space in others.iter().chain([&space]) {
            store.results += space.effort.misses.all as u64;
            misses.add(space.effort.misses);
        }
        Ok(match solved {
            Ok(result) => Outcome::Done(result),
            Err(halted) => {
                let mut working = space.stack.into_vec();
                others
                    .iter()
                    .for_each(|other| working.extend(&*other.stack));
                Outcome::Halted(halted, working)
            }
        })
    }

    #[inline(always)]
    pub fn tag(&self, topic: Topic, level: u32) -> Tag {
        match topic {
            Topic::Result | Topic::LayeredResult => self.rule_tag | self.step.code(level),
            Topic::Drift | Topic::Sifting => self.rule_tag | TIMELESS_CODE,
            Topic::Combination | Topic::Retiling => TIMELESS_CODE,
        }
    }

    /// Fails if it is time to unwind.
    #[inline(always)]
    pub fn check(&self, space: &mut Workspace) -> Result<(), Halted> {
        if space.effort.results >= space.next_check {
            space.next_check = space.effort.results + WORK_PER_CHECK;
            let misses = space.effort.misses;
            if self.deadline.has_passed(TIME_PER_CHECK)
                || misses.all >= self.review_after && misses.show_chaos()
                || misses.work() >= self.pause_after
                || self.cancel.is_some_and(Cancel::is_cancelled)
            {
                self.sharing.halt();
            }
        }
        if self.sharing.is_halting() {
            Err(Halted {
                done: 0.0,
                full: false,
            })
        } else {
            Ok(())
        }
    }
}
