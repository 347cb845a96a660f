//! A tree's cells in tiles, wherever they are.

use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;

use super::grid::Tiling;
use super::machine::Machine;
use crate::direct::{Area, RowVisitor, Terrain, Tiles};
use crate::error::{Error, Result};
use crate::leaf::Geometry;
use crate::leaf::Layout;
use crate::rule::{Rule, Transition};
use crate::tree::{Held, Int, Rect};

/// Tiles have 64-bit coordinates. A tree above this level is first moved to the origin, and may
/// then be a quarter as wide as a square of this level.
const MAX_LEVEL: u32 = 61;

pub(crate) struct Tiled {
    pub(super) tiles: Tiles,
    layout: Layout,
    /// Where the tiles have their origin.
    offset: [Int; 2],
}

impl<'a> Terrain<'a> {
    pub(super) fn plane(transition: &'a Transition) -> Self {
        Self {
            transition,
            grid: None,
            is_lasting: true,
        }
    }

    /// `transition` is one of `rule`.
    pub(crate) fn new(rule: &'a Rule, transition: &'a Transition) -> Self {
        Self {
            transition,
            grid: rule.grid(),
            is_lasting: Tiling::of(rule).is_none_or(|tiling| tiling.is_lasting),
        }
    }
}

impl Tiled {
    /// Fails if the cells are too many or too far apart.
    pub(super) fn new(machine: &Machine, held: &Held, terrain: Terrain<'_>) -> Result<Self> {
        let mut state = machine.lock();
        let (store, kernel, _) =
            state.with_rule(terrain.transition, Geometry::of(terrain.transition));
        let kernel = kernel.direct();
        store.attempt(|store| {
            let (mut tree, mut offset) = (held.tree(store), [BigInt::ZERO; 2]);
            if let Some(bounds) = (tree.level > MAX_LEVEL)
                .then(|| tree.bounding_box(store))
                .flatten()
            {
                let is_open =
                    |axis: &usize| terrain.grid.is_none_or(|it| it.sides()[*axis].is_none());
                for axis in (0..2).filter(is_open) {
                    let (start, length) = bounds.span(axis);
                    if length.bits() > u64::from(MAX_LEVEL - 2) {
                        return Err(Error::out_of_memory(
                            "the cells are too far apart for tiles",
                        ));
                    }
                    // In step with the leaves, so that the move makes no new ones.
                    offset[axis] = start >> 6_u32 << 6_u32;
                }
                tree = tree.translate(store, &-&offset[0], &-&offset[1])?;
            }
            let mut tiles = Tiles::new(kernel.clone(), terrain, store.allowance());
            tiles.add_tree(store, tree)?;
            Ok(Self {
                tiles,
                layout: tree.layout,
                offset: offset.map(Int::from),
            })
        })
    }

    /// The tiles must have been measured, as for all that follows.
    pub fn to_tree(&self, machine: &Machine) -> Result<Held> {
        machine.make(|store| {
            let tree = self.tiles.to_tree(store, self.layout)?;
            match &self.offset {
                [Int::Small(0), Int::Small(0)] => Ok(tree),
                [x, y] => tree.translate(store, &x.to_big(), &y.to_big()),
            }
        })
    }

    pub fn population(&self) -> BigUint {
        self.tiles.extent().population.into()
    }

    pub fn bounding_box(&self) -> Option<Rect> {
        let area = self.tiles.extent().area;
        let [x, y] = [0, 1].map(|axis| (&self.offset[axis] + area.start[axis]).to_big());
        (!area.is_empty()).then(|| Rect::new(x, y, area.size()[0], area.size()[1]))
    }

    /// The tiles' coordinates of a cell, unless it is far from them all.
    #[inline]
    fn locate(&self, [x, y]: [&Int; 2]) -> Option<[i64; 2]> {
        let along = |place: &Int, axis: usize| match place - &self.offset[axis] {
            Int::Small(near) if near.unsigned_abs() < 3 << (MAX_LEVEL - 1) => Some(near),
            _ => None,
        };
        Some([along(x, 0)?, along(y, 1)?])
    }

    /// As [`Tiles::reader`].
    pub fn reader(&self) -> impl FnMut(&Int, &Int) -> u8 {
        let mut state = self.tiles.reader();
        move |x, y| self.locate([x, y]).map_or(0, &mut state)
    }

    /// As [`Tiles::visit_rows`], for cells that are within 2^60 of the origin along an unbounded side.
    pub fn visit_rows(&self, visit: &mut RowVisitor<'_>) -> Result<()> {
        let [dx, dy] = self
            .offset
            .each_ref()
            .map(|way| way.to_big().to_i64().unwrap_or(0));
        (self.tiles).visit_rows(self.layout, &mut |[x, y], rows| {
            visit([x + dx, y + dy], rows)
        })
    }

    /// Writes a byte for each cell of a window, row by row.
    pub fn draw(&self, window: &Rect, bytes: &mut [u8]) {
        let size = [window.width(), window.height()].map(|side| side.to_i64().unwrap_or(0));
        match self.locate(
            [window.x(), window.y()]
                .map(|start| Int::from(start.clone()))
                .each_ref(),
        ) {
            Some(start) if !bytes.is_empty() => self.tiles.draw(Area::new(start, size), bytes),
            _ => bytes.fill(0),
        }
    }
}
