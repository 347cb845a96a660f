//! The union and the difference of two plain squares, as questions.

use std::ops::Range;

use crate::step::question::{Question, Topic};
use crate::step::slice::Halted;
use crate::step::worker::Worker;
use crate::store::{Id, Quad};
use crate::tree::SetOperation;

/// The cells of either square, or those of the first that the second lacks.
pub(super) struct Combined<const UNION: bool>;

pub(super) type Union = Combined<true>;
pub(super) type Difference = Combined<false>;

impl<const UNION: bool> Combined<UNION> {
    const OPERATION: SetOperation = if UNION {
        SetOperation::Union
    } else {
        SetOperation::Difference
    };

    /// Where a node has the two squares.
    const PLACES: [usize; 2] = if UNION { [0, 1] } else { [1, 2] };

    #[inline(always)]
    pub fn key([a, b]: [Id; 2]) -> Quad {
        match Self::OPERATION.at_a_glance(a, b) {
            Some(_) => [Id::EMPTY; 4],
            None if UNION => [a, b, Id::EMPTY, Id::MARKER],
            None => [Id::MARKER, a, b, Id::EMPTY],
        }
    }

    /// Pushes the combination of each of `firsts` with its one of `seconds`.
    pub(super) fn push(
        worker: &mut Worker<'_>,
        level: u32,
        [firsts, seconds]: [Range<usize>; 2],
    ) -> Result<Range<usize>, Halted> {
        let (stack, keys) = (&worker.space.stack, worker.space.keys.fill(firsts.len()));
        let both = stack[firsts.clone()].iter().zip(&stack[seconds.clone()]);
        for (key, (&a, &b)) in keys.iter_mut().zip(both) {
            *key = Self::key([a, b]);
        }
        let answers = worker.ask::<Self>(level)?;
        let (below, pushed) = worker.space.stack.split_at_mut(answers.start);
        for (answer, (&a, &b)) in pushed
            .iter_mut()
            .zip(below[firsts].iter().zip(&below[seconds]))
        {
            *answer = Self::OPERATION.at_a_glance(a, b).unwrap_or(*answer);
        }
        Ok(answers)
    }
}

impl<const UNION: bool> Question for Combined<UNION> {
    const TOPIC: Topic = Topic::Combination;

    fn answer(worker: &mut Worker<'_>, level: u32, asked: Range<usize>) -> Result<(), Halted> {
        let (layout, [first, second]) = (worker.slice.step.geometry.layout, Self::PLACES);
        let answers = if level == layout.level() {
            worker.key_children(asked.clone());
            worker.push_leaves_of_keys(|leaves| {
                layout.combine(leaves[first], leaves[second], |a, b| {
                    Self::OPERATION.apply(a, b)
                })
            })?
        } else {
            let squares = Self::PLACES.map(|place| worker.push_child(asked.clone(), place));
            let quarters = squares.map(|squares| worker.push_children(squares));
            let quarters = Self::push(worker, level - 1, quarters)?;
            worker.key_fours(quarters);
            worker.intern_keys()?
        };
        worker.remember::<Self>(level, asked, answers);
        Ok(())
    }
}
