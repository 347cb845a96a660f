//! The base of the recursion on a lattice, by the same kernels.
//!
//! A kernel takes four full leaves. The smaller leaves of a lattice are laid in the middle of
//! those, advanced, and cut out again.
//!
//! A side that is more than a leaf's is made of 2×2 leaves, and takes two *rounds*. They are the two
//! halves of a RESULT, but need not be equally long, so a base can go an odd number of generations.

use super::{Geometry, Job, Kernel, with_vectors};
use crate::leaf::{Leaf, Mosaic, Square};
use crate::rule::Transition;

/// So many squares go through the kernel together, which fills vectors and stays in the cache.
const GROUP: usize = 16;

#[derive(Clone, Copy)]
pub(crate) enum Round {
    Only,
    First,
    Second,
}

impl Geometry {
    /// The geometry whose base takes the middle `side` cells of a square so many `generations` on,
    /// if the rule's kernel can serve it. Halving or doubling both numbers keeps a lattice.
    pub fn on_lattice(
        transition: &Transition,
        mut side: u32,
        mut generations: u32,
    ) -> Option<Self> {
        // Under rules that take turns, every round has to start at an even generation.
        let (own, beat) = (Self::of(transition), 1 + u32::from(transition.alternates()));
        if !generations.is_multiple_of(beat) {
            (side, generations) = (2 * side, 2 * generations);
        }
        while side > own.leaf_side && side.is_multiple_of(4) && generations.is_multiple_of(2 * beat)
        {
            (side, generations) = (side / 2, generations / 2);
        }
        let height = u32::from(side > own.leaf_side);
        let most = own.base_generations.min((side >> height) / 2 / own.range) / beat * beat;
        let first_round = height * most.min(generations);
        let fits = own.fours() == 1
            && side.is_multiple_of(2)
            && side <= 2 * own.leaf_side
            && most > 0
            && generations <= (first_round + own.base_generations).min(side / 2 / own.range);
        fits.then_some(Self {
            base_level: own.base_level + height,
            leaf_side: side >> height,
            base_generations: generations,
            first_round,
            ..own
        })
    }

    /// The side of a result of the base, in cells.
    pub fn side(self) -> u32 {
        self.leaf_side << (self.base_level - self.layout.level() - 1)
    }
}

impl Kernel {
    /// Advances `fours` of leaves on a `lattice` by one round.
    pub fn advance_round(
        &self,
        lattice: Geometry,
        round: Round,
        fours: &[Square<'_>],
        results: &mut [Leaf],
    ) {
        let Geometry {
            layout,
            first_round,
            base_generations,
            ..
        } = lattice;
        let (full, pitch) = (layout.side(), lattice.leaf_side as usize);
        // The first round keeps all the cells that are known, so its results may overlap.
        let halfway = full.min(2 * (pitch - (first_round * lattice.range) as usize));
        let (before, generations, after) = match round {
            Round::Only => (pitch, base_generations, pitch),
            Round::First => (pitch, first_round, halfway),
            Round::Second => (halfway, base_generations - first_round, pitch),
        };
        let mut old = Mosaic::new(layout, 2, pitch, before);
        let mut new = Mosaic::new(layout, 1, full, full);
        let mut laid = vec![[Leaf::EMPTY; 4]; fours.len().min(GROUP)];
        for (fours, results) in fours.chunks(GROUP).zip(results.chunks_mut(GROUP)) {
            let mut squares = [[&Leaf::EMPTY; 4]; GROUP];
            with_vectors(
                #[inline(always)]
                || {
                    for (four, leaves) in fours.iter().zip(&mut laid) {
                        old.fill(|x, y| four[2 * y + x]);
                        old.cut_middle(2, full, leaves);
                    }
                },
            );
            for (square, [nw, ne, sw, se]) in squares.iter_mut().zip(&laid) {
                *square = [nw, ne, sw, se];
            }
            let squares = &squares[..fours.len()];
            if generations == 0 {
                (results.iter_mut().zip(squares))
                    .for_each(|(leaf, &four)| *leaf = layout.centre(four));
            } else {
                self.advance(Job {
                    generations: generations as usize,
                    rim: (full - after) / 2,
                    squares,
                    walls: None,
                    results,
                });
            }
            with_vectors(
                #[inline(always)]
                || {
                    for leaf in results {
                        new.fill(|_, _| leaf);
                        new.cut_middle(1, after, std::slice::from_mut(leaf));
                    }
                },
            );
        }
    }
}
