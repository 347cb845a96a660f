//! Further questions about plain squares, whose own nodes already remember their RESULT.
//!
//! Each gets a node of its own, which has the squares and [markers](Id::MARKER) as its children.

use std::ops::Range;

use crate::step::question::Question;
use crate::step::slice::Halted;
use crate::step::worker::Worker;
use crate::store::{Id, Quad};

/// A question about one square. Its answer for the empty square is the empty square.
pub(super) trait About: Question {
    /// The last children of its nodes, which no two such questions share. The second child is a
    /// marker, unlike that of a [pair](crate::step::kind::Pairing) or a
    /// [combination](super::combined).
    const MARK: [Id; 2];

    #[inline(always)]
    fn key(square: Id) -> Quad {
        if square.is_empty() {
            [Id::EMPTY; 4]
        } else {
            [square, Id::MARKER, Self::MARK[0], Self::MARK[1]]
        }
    }
}

impl Worker<'_> {
    /// Pushes the answers for `squares`.
    pub(super) fn ask_about<Q: About>(
        &mut self,
        level: u32,
        squares: Range<usize>,
    ) -> Result<Range<usize>, Halted> {
        let keys = self.space.keys.fill(squares.len());
        for (key, &square) in keys.iter_mut().zip(&self.space.stack[squares]) {
            *key = Q::key(square);
        }
        self.ask::<Q>(level)
    }
}
