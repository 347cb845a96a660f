//! Grids with joined edges, as tilings of the plane.
//!
//! Copies of a torus tile the plane, and a step of the tiling is a step of the torus. The other
//! surfaces unfold into a torus: a Klein bottle with one mirror image, a cross-surface with three
//! images, and a sphere with its three rotations. An image evolves as the original does only if
//! the rule has that symmetry. Under any other rule the tiling holds for one generation.

use num_bigint::{BigInt, BigUint};
use num_traits::One;

use super::torus::{Torus, band};
use crate::error::Result;
use crate::rule::{Grid, Rule, Sides, Symmetry, Topology};
use crate::step::plan::Step;
use crate::step::{Control, Machine, Run};
use crate::store::Store;
use crate::tree::{Held, Rect, SetOperation, Tree};

/// A copy of the grid, turned, and placed so many grids to the right and so many down.
type Image = (Symmetry, [u64; 2]);

pub(super) struct Tiling<'a> {
    pub grid: &'a Grid,
    /// With the grid itself, these fill the torus.
    images: &'static [Image],
    /// The axis along which the image is moved back by a cell, on a shifted Klein bottle.
    nudged: Option<usize>,
    pub torus: Torus,
    /// Whether the rule has the symmetries of all the images.
    pub is_lasting: bool,
}

impl<'a> Tiling<'a> {
    /// `None` for a plane.
    pub fn new(grid: &'a Grid, rule: &Rule) -> Option<Self> {
        use Symmetry::*;
        let (mut shifts, mut nudged) = ([0, 0], None);
        let images: &[Image] = match grid.topology() {
            Topology::Plane => return None,
            Topology::Torus { shift_x, shift_y } => {
                shifts = [shift_y, shift_x];
                &[]
            }
            Topology::Klein { twisted, shifted } => {
                nudged = shifted.then_some(usize::from(twisted == Sides::LeftAndRight));
                match twisted {
                    Sides::TopAndBottom => &[(FlipX, [0, 1])],
                    Sides::LeftAndRight => &[(FlipY, [1, 0])],
                }
            }
            Topology::CrossSurface => &[(FlipY, [1, 0]), (FlipX, [0, 1]), (Rotate180, [1, 1])],
            Topology::Sphere => &[(Rotate90, [1, 0]), (Rotate270, [0, 1]), (Rotate180, [1, 1])],
        };
        let last = images.last().map_or([0, 0], |&(_, place)| place);
        let torus = Torus {
            start: grid.start(),
            sides: [0, 1].map(|axis| grid.sides()[axis].map(|side| side * (last[axis] + 1))),
            shifts,
        };
        let is_lasting = images.iter().all(|&(turn, _)| rule.is_invariant(turn));
        Some(Self {
            grid,
            images,
            nudged,
            torus,
            is_lasting,
        })
    }

    /// Whether the grid is the whole torus.
    pub fn is_torus(&self) -> bool {
        self.images.is_empty()
    }

    /// Whether a lone spaceship flies on for ever. At the corners of a cross-surface or a sphere it
    /// would meet itself.
    pub fn is_smooth(&self) -> bool {
        self.images.len() <= 1 && self.is_lasting
    }

    /// Carries the cells over a [smooth](Self::is_smooth) surface, by any offset.
    pub fn translate(&self, store: &mut Store, tree: Tree, offset: &[BigInt; 2]) -> Result<Tree> {
        let mut whole = self.torus.translate(store, tree, offset)?;
        for &(turn, place) in self.images {
            let offset = [0, 1].map(|axis| &offset[axis] * if flips(turn, axis) { -1 } else { 1 });
            let image = self.image(store, tree, (turn, place))?;
            whole = self
                .torus
                .translate(store, image, &offset)?
                .union(store, whole)?;
        }
        whole.crop_to_grid(store, self.grid)
    }

    /// Advances the grid with a margin of copies as wide as the step is long.
    pub fn advance(
        &self,
        run: &mut Run<'_>,
        held: &Held,
        generations: &BigUint,
        control: &mut Control<'_>,
    ) -> Result<Held> {
        let margin = BigInt::from(generations.clone());
        let tiled = self.tile(run.machine, held, [&margin; 2], control)?;
        let later = run.advance(&tiled, generations, control)?;
        self.crop(run.machine, &later)
    }

    /// Advances by far more generations than the grid measures along `thin_axis`.
    ///
    /// A margin would not do here. Where the copies end, the pattern is no longer periodic, and
    /// that disorder would spread over an area far larger than the grid. So the copies fill a
    /// whole square, of which each RESULT computes only the middle.
    pub fn advance_thin(
        &self,
        run: &mut Run<'_>,
        held: &Held,
        thin_axis: usize,
        generations: &BigUint,
        control: &mut Control<'_>,
    ) -> Result<Held> {
        let reach = match self.grid.sides()[1 - thin_axis] {
            Some(side) => side.ilog2() + 1,
            None => held.level(),
        };
        let last_level = reach.max(generations.bits() as u32 + 1) + 1;
        let mut level = last_level + Step::plan(generations).count() as u32;
        let (half, margin) = (BigInt::one() << (level - 1), generations.clone().into());
        let mut margins = [&margin; 2];
        margins[thin_axis] = &half;
        let tiled = self.tile(run.machine, held, margins, control)?;
        let square = Rect::new(-&half, 1 - &half, 2 * &half, 2 * &half);
        let tiled = run
            .machine
            .make(|store| tiled.tree(store).crop(store, &square))?;
        let halving = |_: &Held, _| {
            level -= 1;
            level + 1
        };
        let later = run.advance_within(&tiled, generations, halving, control)?;
        self.crop(run.machine, &later)
    }

    fn crop(&self, machine: &Machine, held: &Held) -> Result<Held> {
        machine.make(|store| held.tree(store).crop_to_grid(store, self.grid))
    }

    /// The tiled plane, up to a margin on each axis around the grid.
    fn tile(
        &self,
        machine: &Machine,
        held: &Held,
        margins: [&BigInt; 2],
        control: &mut Control<'_>,
    ) -> Result<Held> {
        let margin = margins[0].max(margins[1]);
        let mut tiled = machine.make(|store| self.unfold(store, held.tree(store), margin))?;
        for axis in self.torus.axes() {
            tiled = self.repeat(machine, tiled, axis, margins[axis], control)?;
        }
        Ok(tiled)
    }

    /// Adds the images of all cells within `margin` of an edge. No others can be seen.
    fn unfold(&self, store: &mut Store, tree: Tree, margin: &BigInt) -> Result<Tree> {
        let (false, [Some(width), Some(height)]) = (self.is_torus(), self.grid.sides()) else {
            return Ok(tree);
        };
        let [left, top] = self.grid.start();
        let inland = Rect::new(
            left + margin,
            top + margin,
            width - 2 * margin,
            height - 2 * margin,
        );
        let inland = tree.crop(store, &inland)?;
        let coast = tree.combine(store, inland, SetOperation::Difference)?;
        self.images.iter().try_fold(tree, |whole, &image| {
            self.image(store, coast, image)?.union(store, whole)
        })
    }

    /// Puts cells of the grid into one of its images.
    fn image(&self, store: &mut Store, tree: Tree, (turn, place): Image) -> Result<Tree> {
        // Only a square grid has images that swap the axes.
        let [dx, dy] = [0, 1].map(|axis| {
            let (start, side) = (
                self.grid.start()[axis],
                self.grid.sides()[axis].unwrap_or(0),
            );
            let first_plus_last = 2 * start + side as i64 - 1;
            BigInt::from(place[axis] * side)
                + if flips(turn, axis) {
                    first_plus_last
                } else {
                    0
                }
        });
        let image = tree.transform(store, turn)?.translate(store, &dx, &dy)?;
        match self.nudged {
            Some(axis) => self.torus.roll(store, image, axis, &BigInt::from(-1)),
            None => Ok(image),
        }
    }

    /// Repeats the torus along `axis`, up to `margin` beyond each end of the grid.
    fn repeat(
        &self,
        machine: &Machine,
        mut block: Held,
        axis: usize,
        margin: &BigInt,
        control: &mut Control<'_>,
    ) -> Result<Held> {
        let (Some(period), Some(side)) = (self.torus.sides[axis], self.grid.sides()[axis]) else {
            return Ok(block);
        };
        let mut count = BigInt::one();
        while &count * period < *margin {
            block = machine.make(|store| {
                let block = block.tree(store);
                self.torus
                    .copy(store, block, axis, &count)?
                    .union(store, block)
            })?;
            count *= 2;
            control.report(0.0)?;
        }
        let start = BigInt::from(self.torus.start[axis]);
        let wanted = &start - margin..&start + side + margin;
        let mut whole =
            machine.make(|store| band(store, block.tree(store), axis, wanted.clone()))?;
        for count in [-&count, count] {
            let offset = &count * period;
            whole = machine.make(|store| {
                let source = &wanted.start - &offset..&wanted.end - &offset;
                let part = band(store, block.tree(store), axis, source)?;
                self.torus
                    .copy(store, part, axis, &count)?
                    .union(store, whole.tree(store))
            })?;
            control.report(0.0)?;
        }
        Ok(whole)
    }
}

/// Whether a symmetry reverses an axis, after any swap.
fn flips(turn: Symmetry, axis: usize) -> bool {
    let (_, flip_x, flip_y) = turn.parts();
    [flip_x, flip_y][axis]
}
