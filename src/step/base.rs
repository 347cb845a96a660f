//! The bottom of the recursion, where ids become cells.
#![allow(unsafe_code)]

use std::ops::Range;

use super::worker::Worker;
use crate::leaf::{Geometry, Job, Leaf, Mosaic, Square};
use crate::store::{Full, Quad};

impl<'a> Worker<'a> {
    /// Pushes the results of plain `squares` of the base level, each within its one of `walls`.
    pub fn run_kernel(
        &mut self,
        squares: Range<usize>,
        walls: Option<Range<usize>>,
    ) -> Result<Range<usize>, Full> {
        let step = self.slice.step;
        // The levels between the base and a square of four leaves.
        let height = step.geometry.base_level - step.geometry.layout.level() - 1;
        let count = squares.len() << (2 * height);
        // A large square is the work of many, for those who look at the clock or share work out.
        self.space.effort.results += count - squares.len();
        self.space.effort.misses.base += squares.len();
        self.squares.clear();
        for top in [Some(squares), walls].into_iter().flatten() {
            let lowest = (0..height).fold(top, |squares, _| self.push_children(squares));
            self.key_children(lowest);
            self.fetch_keys();
        }
        let (squares, walls) = self.squares.split_at(count);
        self.slice.kernel.advance(Job {
            generations: step.base_generations as usize,
            rim: 0,
            squares,
            walls: Some(walls).filter(|walls| !walls.is_empty()),
            results: self.space.cells.fill(count),
        });
        (0..height).try_fold(self.intern_cells()?, |quarters, _| {
            self.key_fours(quarters);
            self.intern_keys()
        })
    }

    /// Pushes the middle of each key of four leaves.
    pub fn push_centres(&mut self) -> Result<Range<usize>, Full> {
        let Geometry {
            layout, leaf_side, ..
        } = self.slice.step.geometry;
        let side = leaf_side as usize;
        if side == layout.side() {
            return self.push_leaves_of_keys(|square| layout.centre(square));
        }
        let mut mosaic = Mosaic::new(layout, 2, side, side);
        self.push_leaves_of_keys(|square| {
            let mut middle = [Leaf::EMPTY];
            mosaic.fill(|x, y| square[2 * y + x]);
            mosaic.cut_middle(1, side, &mut middle);
            middle[0]
        })
    }

    /// Pushes the leaf that `make` gives for each key of four leaves.
    #[inline(always)]
    pub fn push_leaves_of_keys(
        &mut self,
        mut make: impl FnMut(Square<'_>) -> Leaf,
    ) -> Result<Range<usize>, Full> {
        self.squares.clear();
        self.fetch_keys();
        let leaves = self.space.cells.fill(self.squares.len());
        for (leaf, &square) in leaves.iter_mut().zip(&self.squares) {
            *leaf = make(square);
        }
        self.intern_cells()
    }

    /// The cells of the leaf at this place on the stack.
    #[inline(always)]
    pub fn leaf_at(&self, place: usize) -> &'a Leaf {
        // SAFETY: as in `fetch_keys`.
        unsafe { self.access.leaf(self.space.stack[place]) }
    }

    /// Adds the four leaves of each key to the squares, and starts to fetch them.
    #[inline(always)]
    pub fn fetch_keys(&mut self) {
        let access = &self.access;
        let fetch = |id| {
            access.prefetch_leaf(id);
            // SAFETY: a workspace holds only ids that its store gave in this slice, or that were
            // read from it, and no collection comes within a slice.
            unsafe { access.leaf(id) }
        };
        let leaves = |&[nw, ne, sw, se]: &Quad| [fetch(nw), fetch(ne), fetch(sw), fetch(se)];
        self.squares.extend(self.space.keys.iter().map(leaves));
    }
}
