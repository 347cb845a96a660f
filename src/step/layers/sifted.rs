//! The question which cells belong in the first layer.

use std::ops::Range;

use super::ask::About;
use super::combined::Difference;
use super::layered::Layered;
use crate::leaf::Window;
use crate::step::kind::{Plain, SquareKind, push_pairs};
use crate::step::question::{Question, Topic};
use crate::step::result::blocks_of;
use crate::step::slice::{Halted, part};
use crate::step::worker::Worker;
use crate::store::Id;
use crate::tree::{alone, block};

/// The middle of a plain square, without the ships that fly back along an axis. It takes the rest
/// of the square to tell what is at the middle's edge.
struct Sifted;

impl About for Sifted {
    const MARK: [Id; 2] = [Id::MARKER, Id::EMPTY];
}

impl Question for Sifted {
    const TOPIC: Topic = Topic::Sifting;

    fn answer(worker: &mut Worker<'_>, level: u32, asked: Range<usize>) -> Result<(), Halted> {
        let (nodes, kernel) = (worker.access.nodes(), worker.slice.kernel);
        let (count, squares) = (asked.len(), worker.push_child(asked.clone(), 0));
        let sifted = if level == Window::LEVEL {
            worker.key_children(squares);
            worker.push_leaves_of_keys(|square| Window::new(square).sifted(kernel))?
        } else {
            // Each quarter of the middle is the middle of four of the nine's middles.
            let quarters = worker.push_children(squares);
            let nines = worker.space.keys.fill(9 * count).as_chunks_mut::<9>().0;
            let quarters = worker.space.stack[quarters].as_chunks().0;
            for (nine, &[nw, ne, sw, se]) in nines.iter_mut().zip(quarters) {
                let all = [
                    nodes.children(nw),
                    nodes.children(ne),
                    nodes.children(sw),
                    nodes.children(se),
                ];
                for (at, key) in nine.iter_mut().enumerate() {
                    *key = block(&all, at % 3, at / 3);
                }
            }
            let nines = Plain::middles(worker, level - 1)?;
            let fours = worker.space.keys.fill(4 * count).as_chunks_mut().0;
            for (four, &nine) in fours
                .iter_mut()
                .zip(worker.space.stack[nines].as_chunks().0)
            {
                *four = blocks_of(nine);
            }
            let fours = worker.intern_keys()?;
            let quarters = worker.ask_about::<Self>(level - 1, fours)?;
            worker.key_fours(quarters);
            worker.intern_keys()?
        };
        worker.remember::<Self>(level, asked, sifted);
        Ok(())
    }
}

/// A whole tree as a pair of layers.
pub(super) struct Split;

impl About for Split {
    const MARK: [Id; 2] = [Id::EMPTY; 2];
}

impl Question for Split {
    /// Any two layers that make up the tree will do, under any rule.
    const TOPIC: Topic = Topic::Combination;

    fn answer(worker: &mut Worker<'_>, level: u32, asked: Range<usize>) -> Result<(), Halted> {
        let trees = worker.push_child(asked.clone(), 0);
        let pairs = worker.push_layers(level, trees.clone(), trees)?;
        worker.remember::<Self>(level, asked, pairs);
        Ok(())
    }
}

impl Worker<'_> {
    /// Pushes each of `cells` as a pair of layers. Those that are not among its one of `unknown`
    /// go to the second without a test.
    pub(super) fn push_layers(
        &mut self,
        level: u32,
        cells: Range<usize>,
        unknown: Range<usize>,
    ) -> Result<Range<usize>, Halted> {
        let quarters = self.push_children(unknown);
        let keys = self.space.keys.fill(quarters.len());
        for (at, (key, &quarter)) in keys.iter_mut().zip(&self.space.stack[quarters]).enumerate() {
            *key = alone(3 - at % 4, quarter);
        }
        let quarters = self.intern_keys()?;
        self.key_fours(quarters);
        let padded = self.intern_keys()?;
        let firsts = (self.ask_about::<Sifted>(level + 1, padded)).map_err(part(0..80))?;
        let seconds =
            Difference::push(self, level, [cells, firsts.clone()]).map_err(part(80..100))?;
        Ok(push_pairs::<Layered>(self, [firsts, seconds])?)
    }
}
