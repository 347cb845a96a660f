//! The bottom of the recursion: four leaves in, one leaf out.

use super::result::{MAX_BATCH, Worker};
use super::slice::Slice;
use super::walls;
use crate::leaf::{Leaf, Square};
use crate::store::{Full, Id};

impl<'a> Worker<'a> {
    /// Pushes, for each key of four leaves, the middle `generations` later.
    pub fn advance_leaves(&mut self, slice: &Slice<'a>, generations: u32) -> Result<(), Full> {
        let store = slice.store;
        if slice.walled && self.keys.as_flattened().iter().any(|id| id.is_node()) {
            return self.advance_walled_leaves(slice, generations);
        }
        self.keys
            .as_flattened()
            .iter()
            .for_each(|&id| store.prefetch_leaf(id));
        for keys in self.keys.chunks(MAX_BATCH) {
            if self.cells.len() < keys.len() {
                self.cells.resize(keys.len(), Leaf::EMPTY);
            }
            for (keys, cells) in keys.chunks(8).zip(self.cells.chunks_mut(8)) {
                let mut squares: [Square<'_>; 8] = [[&Leaf::EMPTY; 4]; 8];
                squares
                    .iter_mut()
                    .zip(keys)
                    .for_each(|(square, &key)| *square = store.square(key));
                slice.kernel.advance(
                    generations,
                    &squares[..keys.len()],
                    None,
                    &mut cells[..keys.len()],
                );
            }
            self.leaves.intern_all(
                &self.cells[..keys.len()],
                &mut self.stack,
                &mut self.scratch,
            )?;
        }
        Ok(())
    }

    #[cold]
    fn advance_walled_leaves(&mut self, slice: &Slice<'a>, generations: u32) -> Result<(), Full> {
        let store = slice.store;
        for key in &self.keys {
            let parts = key.map(|id| walls::split(store, id));
            let [cells, wall] = [0, 1].map(|part| store.square(parts.map(|parts| parts[part])));
            let mut later = [Leaf::EMPTY];
            slice
                .kernel
                .advance(generations, &[cells], Some(&[wall]), &mut later);
            let cells = self.leaves.intern_one(&later[0])?;
            self.stack
                .push(match self.leaves.intern_one(&Leaf::centre(wall))? {
                    Id::EMPTY => cells,
                    wall => self.nodes.intern_one(&walls::pair(cells, wall))?,
                });
        }
        Ok(())
    }
}
