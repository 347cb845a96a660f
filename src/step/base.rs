//! The bottom of the recursion: four leaves in, one leaf out.

use std::ops::Range;

use super::slice::Slice;
use super::walls;
use super::worker::Worker;
use crate::leaf::Leaf;
use crate::store::{Full, Id};

impl<'a> Worker<'a> {
    /// Pushes, for each key of four leaves, the middle `generations` later.
    pub fn advance_leaves(
        &mut self,
        slice: &Slice<'a>,
        generations: u32,
    ) -> Result<Range<usize>, Full> {
        let store = slice.store;
        if slice.walled && self.keys.as_flattened().iter().any(|id| id.is_node()) {
            return self.advance_walled_leaves(slice, generations);
        }
        self.squares.clear();
        self.squares.extend(self.keys.iter().map(|&key| {
            key.iter().for_each(|&id| store.prefetch_leaf(id));
            store.square(key)
        }));
        slice.kernel.advance(
            generations,
            &self.squares,
            None,
            self.cells.fill(self.keys.len()),
        );
        let pushed = self.stack.grow(self.keys.len());
        self.leaves
            .intern_all(
                &self.cells,
                &mut self.stack[pushed.clone()],
                &mut self.scratch,
            )
            .inspect_err(|Full| self.stack.truncate(pushed.start))?;
        Ok(pushed)
    }

    #[cold]
    fn advance_walled_leaves(
        &mut self,
        slice: &Slice<'a>,
        generations: u32,
    ) -> Result<Range<usize>, Full> {
        let store = slice.store;
        let start = self.stack.len();
        for key in &*self.keys {
            let parts = key.map(|id| walls::split(store, id));
            let [cells, wall] = [0, 1].map(|part| store.square(parts.map(|parts| parts[part])));
            let mut later = [Leaf::EMPTY];
            slice
                .kernel
                .advance(generations, &[cells], Some(&[wall]), &mut later);
            let cells = self.leaves.intern_one(&later[0])?;
            let id = match self.leaves.intern_one(&Leaf::centre(wall))? {
                Id::EMPTY => cells,
                wall => self.nodes.intern_one(&walls::pair(cells, wall))?,
            };
            self.stack.extend(&[id]);
        }
        Ok(start..self.stack.len())
    }
}
