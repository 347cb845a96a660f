//! The question whether a plain square drifts. Its answer is a [`Drift`], kept as a leaf.

use std::ops::Range;

use super::ask::About;
use crate::leaf::{Drift, Window};
use crate::step::kind::{Plain, SquareKind};
use crate::step::question::{Question, Topic};
use crate::step::slice::{Halted, part};
use crate::step::worker::Worker;
use crate::store::Id;

pub(super) struct Drifts;

impl About for Drifts {
    const MARK: [Id; 2] = [Id::MARKER; 2];
}

impl Question for Drifts {
    const TOPIC: Topic = Topic::Drift;

    fn answer(worker: &mut Worker<'_>, level: u32, asked: Range<usize>) -> Result<(), Halted> {
        let (count, squares) = (asked.len(), worker.push_child(asked.clone(), 0));
        let drifts = if level == Window::LEVEL {
            let kernel = worker.slice.kernel;
            worker.key_children(squares);
            worker.push_leaves_of_keys(|square| {
                Drift::of_window(&Window::new(square), kernel).into_leaf()
            })?
        } else {
            // The quarters exist already, and rule out most squares.
            let quarters = worker.push_children(squares.clone());
            let corners = (worker.ask_about::<Self>(level - 1, quarters)).map_err(part(0..40))?;
            for at in 0..count {
                if !Drift::agree(worker.drifts_at(corners.start + 4 * at)) {
                    worker.space.stack[squares.start + at] = Id::EMPTY;
                }
            }
            let [_, others] = Plain::nine(worker, level, squares.clone())?;
            let others = (worker.ask_about::<Self>(level - 1, others)).map_err(part(40..100))?;
            let mut spans = Vec::new();
            worker.space.cells.fill(count);
            for at in 0..count {
                let [nw, ne, sw, se] = worker.drifts_at(corners.start + 4 * at);
                let [n, w, c, e, s] = worker.drifts_at(others.start + 5 * at);
                let nine = [nw, n, ne, w, c, e, sw, s, se];
                worker.space.cells[at] = Drift::of_nine(level, nine, &mut spans).into_leaf();
            }
            worker.intern_cells()?
        };
        worker.remember::<Self>(level, asked, drifts);
        Ok(())
    }
}

impl<'a> Worker<'a> {
    /// The answers from place `first` of the stack on.
    #[inline(always)]
    pub(super) fn drifts_at<const N: usize>(&self, first: usize) -> [&'a Drift; N] {
        std::array::from_fn(|at| Drift::from_leaf(self.leaf_at(first + at)))
    }
}
