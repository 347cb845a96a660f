//! How cells lie in a tile, and what it costs to step them.

use std::ops::Range;

use super::area::{Area, Point};
use super::bits::BitTiles;
use super::bytes::ByteTiles;
use super::extent::Extent;
use super::tiles::Tile;
use crate::leaf::strips::{Bands, Chunk, Due, Scratch};
use crate::leaf::{DirectKernel, Geometry, KernelCost, Leaf};
use crate::rule::Transition;

#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub size: Point,
    /// How far a tile sees beyond its sides.
    pub margin: i64,
    /// Its rows are grouped into so many [`Bands`], which sleep and wake one by one.
    pub bands: u32,
    /// The memory of one copy of its cells.
    pub chunks: usize,
    /// The most generations in a pass.
    pub longest_pass: usize,
    /// Whether a tile takes longer the more of its bands are restless.
    pub is_banded: bool,
    /// How many [plots](Prices) are as much work as a [`weight`](Self::weight) of 1.
    pub plots_per_weight: f64,
}

impl Shape {
    /// A measure of the work on a tile.
    #[inline(always)]
    pub fn weight(&self, due: &Due) -> usize {
        match self.is_banded {
            true => 4 + due.read(self.bands as usize).count_ones() as usize,
            false => 1,
        }
    }
}

/// One thread's share of a pass.
pub(super) struct Share<'a> {
    pub tiles: &'a [Tile],
    /// Whether any of them can have a coast.
    pub is_bounded: bool,
    pub generations: Range<usize>,
    pub old: &'a [Chunk],
    pub due: &'a mut [Due],
    /// The other copy of the cells, from those of tile `first` on.
    pub new: &'a mut [Chunk],
    pub first: usize,
}

/// A byte for each cell of an array, seen from a tile.
pub(super) struct States<B> {
    pub bytes: B,
    pub width: usize,
    /// Where the array's first cell is.
    pub corner: Point,
}

impl<B> States<B> {
    /// Where it has row `y` of an area that lies within it.
    #[inline(always)]
    pub fn row(&self, area: Area, y: i64) -> Range<usize> {
        let (x, y) = (area.start[0] - self.corner[0], y - self.corner[1]);
        let start = y as usize * self.width + x as usize;
        start..start + area.size()[0] as usize
    }
}

/// All coordinates count from the tile's first cell, and `cells` are one tile's.
pub(super) trait TileFormat: Send + Sync {
    fn shape(&self) -> Shape;

    /// The band, from 0, that has row `y`.
    fn band(&self, y: i64) -> u32;

    fn advance(&self, share: Share<'_>, scratch: &mut Scratch);

    /// The live cells, all of which are in the `bands`.
    fn measure(&self, cells: &[Chunk], bands: Bands) -> Extent;

    fn state(&self, cells: &[Chunk], at: Point) -> u8;

    /// Gives the states of an area that is in both the tile and the array.
    fn read_states(&self, cells: &[Chunk], area: Area, states: States<&mut [u8]>);

    /// The reverse, for an area whose cells are dead.
    fn write_states(&self, cells: &mut [Chunk], area: Area, states: States<&[u8]>);

    /// What the tile has of the leaf that starts at `corner`.
    fn read_leaf(&self, cells: &[Chunk], corner: Point) -> Leaf;

    /// The reverse, for a leaf whose place is empty.
    fn write_leaf(&self, cells: &mut [Chunk], corner: Point, leaf: &Leaf);
}

pub(super) fn format_for(kernel: DirectKernel, transition: &Transition) -> Box<dyn TileFormat> {
    match kernel {
        DirectKernel::Strips(kernel) => Box::new(BitTiles(kernel)),
        DirectKernel::Canvas(kernel) => Box::new(ByteTiles::new(kernel, transition)),
    }
}

/// Estimates in the nanoseconds of a [`KernelCost`].
///
/// The size of a tree is reckoned in *plots*: its squares of one level that are not empty, with
/// repeats. A plot is about as much work for tiles whether it is crowded or has one glider.
#[derive(Clone, Copy)]
pub(crate) struct Prices {
    pub plot_level: u32,
    /// The most generations in a pass.
    pub longest_pass: usize,
    /// What a plot takes for a pass, and besides that for each of its generations.
    pub(super) pass: f64,
    pub(super) generation: f64,
    /// What a cell takes for a generation if it has no margin to pay for.
    pub(super) cell: f64,
    /// Whether tiles may take a [detour](super::detour), and so cost far less than these prices.
    pub has_detour: bool,
    /// What it takes to be measured.
    pub look: f64,
    /// What it takes to go into tiles and back into a tree.
    pub round_trip: f64,
    /// What the memo's kernel takes for one square, how far that goes, and how many a plot has.
    pub base_square: f64,
    pub base_generations: f64,
    pub base_squares: f64,
    /// What that kernel takes for a square in which it can skip nothing.
    pub busy_square: f64,
}

impl Prices {
    pub fn of(transition: &Transition) -> Self {
        let (cost, geometry) = (KernelCost::of(transition), Geometry::of(transition));
        // The result of a base square, in thousands of cells. The kernel computes 2.3 times that.
        let middle = (1_u64 << (2 * geometry.base_level - 2)) as f64 / 1000.0;
        let base_generations = f64::from(geometry.base_generations);
        let [base_square, busy_square] =
            [cost.in_squares, cost.in_place].map(|cost| 2.3 * middle * cost * base_generations);
        match transition {
            Transition::TwoStates(_) => Self {
                plot_level: geometry.base_level,
                longest_pass: BitTiles::SHAPE.longest_pass,
                pass: 55.0,
                generation: 4.0 * middle * cost.in_place * 1.2,
                cell: cost.in_place / 1000.0,
                has_detour: false,
                look: 20.0,
                round_trip: 900.0,
                base_square,
                busy_square,
                base_generations,
                base_squares: 4.0,
            },
            _ => Self {
                plot_level: geometry.base_level - 1,
                longest_pass: ByteTiles::shape_for(geometry).longest_pass,
                pass: 60.0 + 120.0 * middle,
                generation: middle * cost.in_place * 1.5,
                cell: cost.in_place / 1000.0,
                has_detour: matches!(transition, Transition::Table(_) | Transition::Range { .. }),
                look: 150.0 * middle,
                round_trip: 200.0 + 1500.0 * middle,
                base_square,
                busy_square,
                base_generations,
                base_squares: 1.0,
            },
        }
    }

    /// On a lattice of half the plain side. A square is an eighth of the work, and as much again to cut out.
    pub fn with_halved_base(self) -> Self {
        Self {
            base_square: self.base_square / 4.0,
            busy_square: self.busy_square / 4.0,
            base_generations: self.base_generations / 2.0,
            base_squares: 4.0 * self.base_squares,
            ..self
        }
    }

    /// What a plot that is awake takes for a generation, if it is looked at after every so many.
    pub fn per_generation(&self, generations: u64) -> f64 {
        self.generation + self.pass / pass_length(generations, self.longest_pass) as f64
    }
}

/// The generations of each pass on a way of so many. Tiles sleep only while passes are equally
/// long, so a short way, which may well be gone again and again, is divided evenly.
pub(super) fn pass_length(generations: u64, longest: usize) -> usize {
    let suits = |&length: &usize| {
        generations >= 8 * longest as u64 || generations.is_multiple_of(length as u64)
    };
    (1..=longest).rfind(suits).unwrap_or(1)
}
