//! Grids with joined edges, as tilings of the plane.
//!
//! Copies of a torus tile the plane, and a step of the tiling is a step of the torus. The other
//! surfaces unfold into a torus: a Klein bottle with one mirror image, a cross-surface with three
//! images, and a sphere with its three rotations. An image evolves as the original does only if
//! the rule has that symmetry. Under any other rule the tiling holds for one generation.

use num_bigint::BigInt;

use super::tiler::Tiler;
use super::torus::Torus;
use crate::error::Result;
use crate::rule::{Grid, Rule, Sides, Symmetry, Topology};
use crate::step::Machine;
use crate::store::Store;
use crate::tree::{Held, Rect, SetOperation, Tree};

/// A copy of the grid, turned, and placed so many grids to the right and so many down.
type Image = (Symmetry, [u64; 2]);

#[derive(Clone, Debug)]
pub(crate) struct Tiling {
    pub grid: Grid,
    /// That of the rule.
    pub range: u32,
    /// With the grid itself, these fill the torus.
    images: &'static [Image],
    /// The axis along which the image is moved back by a cell, on a shifted Klein bottle.
    nudged: Option<usize>,
    pub(super) torus: Torus,
    /// Whether the rule has the symmetries of all the images.
    pub is_lasting: bool,
    /// Whether a pattern in empty space does the same wherever it is.
    is_uniform: bool,
}

impl Tiling {
    /// `None` for a plane.
    pub fn new(grid: &Grid, rule: &Rule, range: u32) -> Option<Self> {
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
        let transition = rule.transition();
        let has_odd_side = grid.sides().iter().flatten().any(|side| side % 2 == 1);
        let is_lasting = images.iter().all(|&(turn, _)| rule.is_invariant(turn))
            && !(transition.is_triangular() && has_odd_side);
        Some(Self {
            grid: grid.clone(),
            range,
            images,
            nudged,
            torus,
            is_lasting,
            is_uniform: !transition.is_triangular() && !transition.is_spontaneous(),
        })
    }

    /// That of the rule's grid, if it has joined edges.
    pub fn of(rule: &Rule) -> Option<Self> {
        Self::new(rule.grid()?, rule, rule.transition().reach())
    }

    /// Whether the grid is the whole torus.
    pub fn is_torus(&self) -> bool {
        self.images.is_empty()
    }

    /// Whether a lone spaceship flies on for ever. At the corners of a cross-surface or a sphere it
    /// would meet itself.
    pub fn is_smooth(&self) -> bool {
        self.images.len() <= 1 && self.is_lasting && self.is_uniform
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
        whole.crop_to_grid(store, &self.grid)
    }

    /// Brings each cell of the plane to the cell of the grid that is seen in its place.
    pub fn fold(&self, store: &mut Store, tree: Tree) -> Result<Tree> {
        let tree = self.torus.fold(store, tree)?;
        let mut whole = tree.crop_to_grid(store, &self.grid)?;
        for &(turn, place) in self.images {
            let tree = self.nudge(store, tree, 1)?;
            let [dx, dy] = self.offset((turn, place));
            whole = (tree.translate(store, &-dx, &-dy)?)
                .transform(store, turn.inverse())?
                .crop_to_grid(store, &self.grid)?
                .union(store, whole)?;
        }
        Ok(whole)
    }

    /// The cells with all that is seen beyond the edges, up to a margin on each axis.
    pub fn surround(&self, machine: &Machine, held: &Held, margins: [BigInt; 2]) -> Result<Held> {
        let mut tiler = Tiler::new(machine, self, held, margins)?;
        loop {
            if let Some(tiled) = tiler.slice(machine)? {
                return Ok(tiled);
            }
        }
    }

    /// Adds the images of all cells within `margin` of an edge. No others can be seen.
    pub fn unfold(&self, store: &mut Store, tree: Tree, margin: &BigInt) -> Result<Tree> {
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
        let [dx, dy] = self.offset((turn, place));
        let image = tree.transform(store, turn)?.translate(store, &dx, &dy)?;
        self.nudge(store, image, -1)
    }

    /// How far the grid is moved, once it is turned, to become an image.
    fn offset(&self, (turn, place): Image) -> [BigInt; 2] {
        // Only a square grid has images that swap the axes.
        [0, 1].map(|axis| {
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
        })
    }

    fn nudge(&self, store: &mut Store, image: Tree, by: i8) -> Result<Tree> {
        match self.nudged {
            Some(axis) => self.torus.roll(store, image, axis, &by.into()),
            None => Ok(image),
        }
    }
}

/// Whether a symmetry reverses an axis, after any swap.
fn flips(turn: Symmetry, axis: usize) -> bool {
    let (_, flip_x, flip_y) = turn.parts();
    [flip_x, flip_y][axis]
}
