//! The question whether a plain square drifts. Its answer is a [`Drift`], kept as a leaf.

use std::ops::Range;

use super::ask::About;
use crate::leaf::{Drift, Window};
use crate::step::kind::{Plain, SquareKind};
use crate::step::question::{Question, Topic};
use crate::step::slice::Halted;
use crate::step::worker::Worker;
use crate::store::{Id, Quad};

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
            let corners = worker.ask_about::<Self>(level - 1, quarters)?;
            for at in 0..count {
                let four: Quad = worker.space.stack[corners.clone()].as_chunks().0[at];
                if !Drift::agree(four.map(|id| worker.drift(id))) {
                    worker.space.stack[squares.start + at] = Id::EMPTY;
                }
            }
            let [_, others] = Plain::nine(worker, level, squares.clone())?;
            let others = worker.ask_about::<Self>(level - 1, others)?;
            let mut spans = Vec::new();
            worker.space.cells.fill(count);
            for at in 0..count {
                let stack = &worker.space.stack;
                let [nw, ne, sw, se] = stack[corners.clone()].as_chunks().0[at];
                let [n, w, c, e, s] = stack[others.clone()].as_chunks().0[at];
                let nine = [nw, n, ne, w, c, e, sw, s, se].map(|id| worker.drift(id));
                worker.space.cells[at] = Drift::of_nine(level, nine, &mut spans).into_leaf();
            }
            worker.intern_cells()?
        };
        worker.remember::<Self>(level, asked, drifts);
        Ok(())
    }
}

impl<'a> Worker<'a> {
    #[inline(always)]
    pub(super) fn drift(&self, id: Id) -> &'a Drift {
        Drift::from_leaf(self.leaf(id))
    }
}
