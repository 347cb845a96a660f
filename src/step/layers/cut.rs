//! Cutting a square out of a larger one, at any offset. That is all the RESULT of one that drifts.

use std::ops::Range;

use crate::step::worker::Worker;
use crate::store::{Full, Id, Quad};
use crate::tree::block;

const NOTHING: Quad = [Id::EMPTY; 4];

impl Worker<'_> {
    /// For each four `quarters` of `level`, pushes the square of that level whose corner is at
    /// (`x`, `y`) in them. Both are less than its side.
    ///
    /// Nothing is remembered, so the work is fourfold for each level down to the offset's lowest bit.
    pub(super) fn push_cuts(
        &mut self,
        level: u32,
        quarters: Range<usize>,
        (x, y): (usize, usize),
    ) -> Result<Range<usize>, Full> {
        let (nodes, layout) = (self.access.nodes(), self.slice.step.geometry.layout);
        let cuts = self.space.stack.grow(quarters.len() / 4);
        if (x, y) == (0, 0) {
            let (below, pushed) = self.space.stack.split_at_mut(cuts.start);
            (pushed.iter_mut().zip(below[quarters].as_chunks::<4>().0))
                .for_each(|(cut, four)| *cut = four[0]);
            return Ok(cuts);
        }
        let keys = self.space.keys.fill(cuts.len());
        let mut count = 0;
        for four in self.space.stack[quarters.clone()].as_chunks().0 {
            keys[count] = *four;
            count += usize::from(*four != NOTHING);
        }
        self.space.keys.truncate(count);
        let made = if level == layout.level() {
            self.push_leaves_of_keys(|square| layout.window(square, x, y))?
        } else {
            self.prefetch_keys();
            let half = 1 << (level - 1);
            let smaller = self.space.stack.grow(16 * count);
            let fours = self.space.stack[smaller.clone()].as_chunks_mut::<4>().0;
            for (key, fours) in self.space.keys.iter().zip(fours.as_chunks_mut::<4>().0) {
                let all = key.map(|quarter| nodes.children(quarter));
                *fours = [0, 1, 2, 3].map(|at| block(&all, x / half + at % 2, y / half + at / 2));
            }
            let smaller = self.push_cuts(level - 1, smaller, (x % half, y % half))?;
            self.key_fours(smaller);
            self.intern_keys()?
        };
        let (stack, mut next) = (&mut self.space.stack, made.start);
        for (cut, first) in cuts.clone().zip(quarters.step_by(4)) {
            let is_empty = stack[first..first + 4] == NOTHING;
            stack[cut] = if is_empty { Id::EMPTY } else { stack[next] };
            next += usize::from(!is_empty);
        }
        stack.truncate(cuts.end);
        Ok(cuts)
    }
}
