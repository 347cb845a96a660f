//! The bottom of the recursion on a lattice, in one [round](Round) or two.

use std::ops::Range;

use crate::leaf::Round;
use crate::step::kind::{Plain, SquareKind};
use crate::step::question::{Question, Topic};
use crate::step::result::four_blocks;
use crate::step::slice::Halted;
use crate::step::worker::{Worker, Workspace};
use crate::store::{Full, Id};

/// What four leaves become in the first of two rounds.
struct FirstRound;

/// The same in the second. The node of the four may have a first round too, so this has its own.
struct SecondRound;

impl Question for FirstRound {
    const TOPIC: Topic = Topic::Result;

    fn answer(worker: &mut Worker<'_>, level: u32, fours: Range<usize>) -> Result<(), Halted> {
        let results = worker.run_round(Round::First, fours.clone())?;
        worker.remember::<Self>(level, fours, results);
        Ok(())
    }
}

impl Question for SecondRound {
    const TOPIC: Topic = Topic::Result;

    fn answer(worker: &mut Worker<'_>, level: u32, asked: Range<usize>) -> Result<(), Halted> {
        let fours = worker.push_child(asked.clone(), 2);
        let results = worker.run_round(Round::Second, fours)?;
        worker.remember::<Self>(level, asked, results);
        Ok(())
    }
}

impl Worker<'_> {
    /// Pushes the results of plain `squares` of the base level.
    #[inline(never)]
    pub fn run_base_on_lattice(&mut self, squares: Range<usize>) -> Result<Range<usize>, Halted> {
        let (lattice, nodes) = (self.slice.step.geometry, self.access.nodes());
        if lattice.first_round == 0 {
            return Ok(self.run_round(Round::Only, squares)?);
        }
        let [corners, others] = Plain::nine(self, lattice.base_level, squares.clone())?;
        self.solve::<FirstRound>(lattice.base_level - 1, corners.start..others.end)?;
        let Workspace { stack, keys, .. } = &mut *self.space;
        four_blocks(
            nodes,
            &stack[corners],
            &stack[others],
            keys.fill(4 * squares.len()),
        );
        let fours = self.intern_keys()?;
        for (key, &four) in self.space.keys.iter_mut().zip(&self.space.stack[fours]) {
            let mark = if four.is_empty() {
                Id::EMPTY
            } else {
                Id::MARKER
            };
            *key = [mark, mark, four, mark];
        }
        let quarters = self.ask::<SecondRound>(lattice.base_level - 1)?;
        self.key_fours(quarters);
        Ok(self.intern_keys()?)
    }

    /// Pushes the leaf that each node of four leaves becomes.
    fn run_round(&mut self, round: Round, fours: Range<usize>) -> Result<Range<usize>, Full> {
        self.space.effort.misses.base += fours.len();
        self.squares.clear();
        self.key_children(fours.clone());
        self.fetch_keys();
        let (lattice, results) = (self.slice.step.geometry, self.space.cells.fill(fours.len()));
        (self.slice.kernel).advance_round(lattice, round, &self.squares, results);
        self.intern_cells()
    }
}
