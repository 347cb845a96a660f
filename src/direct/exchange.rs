//! Cells into tiles and out again: as a tree, as an array, or one by one.

use super::area::{Area, Point};
use super::detour::Detour;
use super::format::States;
use super::tiles::{Tiles, VOID};
use crate::error::Result;
use crate::leaf::strips::{Chunk, STRIDE};
use crate::leaf::{Layout, Leaf};
use crate::store::{Id, Map, Store};
use crate::tree::{Builder, Tree};

/// Is given the corner of a block of cells, and its rows as bits.
pub(crate) type RowVisitor<'a> = dyn FnMut(Point, &[u64]) -> Result<()> + 'a;

pub(crate) fn visit_leaf(
    layout: Layout,
    corner: Point,
    leaf: &Leaf,
    visit: &mut RowVisitor<'_>,
) -> Result<()> {
    let mut rows = [0; 32];
    (rows.iter_mut().zip(layout.rows(leaf))).for_each(|(row, cells)| *row = cells.into());
    visit(corner, &rows[..layout.side()])
}

impl Tiles {
    /// Adds the cells of a tree of at most level 63, in a place that is empty.
    pub fn add_tree(&mut self, store: &Store, tree: Tree) -> Result<()> {
        let (half, side) = (1 << (tree.level - 1), [tree.layout.side() as i64; 2]);
        // Tiles that are made row by row can be shared among threads along one short border.
        let (mut wanted, mut memory) = (Map::default(), store.allowance());
        visit_leaves(store, tree, [-half, 1 - half], &mut |corner, _| {
            let places = self.places_in(Area::new(corner, side));
            (places.points()).try_for_each(|[x, y]| memory.insert(&mut wanted, [y, x], ()))
        })?;
        self.reserve(wanted.len() + wanted.len() / 8)?;
        let mut wanted = Vec::from_iter(wanted.into_keys());
        wanted.sort_unstable();
        (wanted.into_iter()).try_for_each(|[y, x]| self.find_or_make([x, y]).map(drop))?;
        visit_leaves(store, tree, [-half, 1 - half], &mut |corner, id| {
            let area = Area::new(corner, side);
            self.edit(area, |tiles, cells, own| {
                let corner = area.seen_from(own.start).start;
                tiles.format.write_leaf(cells, corner, store.leaf(id));
            })
        })
    }

    /// Adds the states of a window that is empty, row by row.
    pub fn add_states(&mut self, window: Area, bytes: &[u8]) -> Result<()> {
        self.edit(window, |tiles, cells, own| {
            let (area, states) = view(window, bytes, own);
            tiles.format.write_states(cells, area, states);
        })
    }

    /// Replaces the states of an `area` of a window, as far as that is [covered](Self::cover).
    /// Only tiles with a byte for each cell can do so.
    pub(super) fn replace_states(&mut self, window: Area, area: Area, bytes: &[u8]) {
        self.change(area, |tiles, cells, own| {
            let (_, states) = view(window, bytes, own);
            let area = area.overlap(own).seen_from(own.start);
            tiles.format.write_states(cells, area, states);
        });
    }

    /// Kills the cells of an area, likewise.
    pub(super) fn erase(&mut self, area: Area) {
        let row = vec![0; self.shape.size[0] as usize];
        self.change(area, |tiles, cells, own| {
            let area = area.overlap(own).seen_from(own.start);
            // With no width, all its rows are the same.
            let states = States {
                bytes: &row[..],
                width: 0,
                corner: [0, 0],
            };
            tiles.format.write_states(cells, area, states);
        });
    }

    /// Makes the tiles that meet an area.
    pub(super) fn cover(&mut self, area: Area) -> Result<()> {
        (self.places_in(area).points()).try_for_each(|place| self.find_or_make(place).map(drop))
    }

    fn edit(&mut self, area: Area, write: impl Fn(&Self, &mut [Chunk], Area)) -> Result<()> {
        self.detour.iter_mut().for_each(Detour::note_edit);
        for place in self.places_in(area).points() {
            let tile = self.find_or_make(place)?;
            self.change_tile(tile, area, &write);
        }
        Ok(())
    }

    fn change(&mut self, area: Area, write: impl Fn(&Self, &mut [Chunk], Area)) {
        for place in self.places_in(area).points() {
            let tile = self.numbers.get(&place).copied().unwrap_or(VOID);
            self.change_tile(tile, area, &write);
        }
    }

    /// Lets `write` change an area of a tile, given the tile's cells and its own area.
    fn change_tile(&mut self, tile: u32, area: Area, write: impl Fn(&Self, &mut [Chunk], Area)) {
        self.unsettled = 2;
        if tile != VOID {
            let own = self.area_of(self.tiles[tile as usize].place);
            let mut cells = std::mem::take(&mut self.cells[self.now]);
            write(self, &mut cells[self.chunks_of(tile)], own);
            self.cells[self.now] = cells;
            let rows = area.overlap(own).seen_from(own.start).span(1);
            self.note_change(tile, self.bands_of(rows));
        }
    }

    /// Kills all cells, and keeps the tiles. The next generation is the first of two rules' turn.
    pub fn clear(&mut self) {
        let all = self.bands_of(0..self.shape.size[1]);
        self.cells[self.now].fill(Chunk::default());
        (1..self.tiles.len()).for_each(|tile| self.note_change(tile as u32, all));
        (self.unsettled, self.is_odd) = (2, false);
        self.detour.iter_mut().for_each(Detour::note_edit);
    }

    /// The present cells of each tile that has any, the tile's area, and that of the live cells.
    pub(super) fn occupied(&self) -> impl Iterator<Item = (&[Chunk], Area, Area)> {
        let tiles = (0..).zip(&self.tiles);
        (tiles.filter(|(_, tile)| tile.extents[self.now].population > 0)).map(|(number, tile)| {
            let cells = &self.cells[self.now][self.chunks_of(number)];
            (cells, self.area_of(tile.place), tile.extents[self.now].area)
        })
    }

    /// Calls `visit` with the corner and the cells of each part that a tile has of a leaf. The tiles
    /// must have been [measured](Self::measure).
    fn visit_leaves(
        &self,
        layout: Layout,
        mut visit: impl FnMut(Point, &Leaf) -> Result<()>,
    ) -> Result<()> {
        let side = layout.side() as i64;
        for (cells, own, live) in self.occupied() {
            for [column, row] in live.seen_from([0, 1]).in_blocks([side; 2]).points() {
                let corner = [column * side, row * side + 1];
                let within = [corner[0] - own.start[0], corner[1] - own.start[1]];
                let leaf = self.format.read_leaf(cells, within);
                if !leaf.is_blank() {
                    visit(corner, &leaf)?;
                }
            }
        }
        Ok(())
    }

    /// Calls `visit` with blocks that have all the live cells: the corner of each, and its rows as
    /// bits. The tiles must have been [measured](Self::measure).
    pub fn visit_rows(&self, layout: Layout, visit: &mut RowVisitor<'_>) -> Result<()> {
        if !self.shape.is_banded {
            return self.visit_leaves(layout, |corner, leaf| {
                visit_leaf(layout, corner, leaf, visit)
            });
        }
        self.occupied().try_for_each(|(cells, own, _)| {
            let [x, y] = own.start;
            visit([x - STRIDE as i64, y], bytemuck::cast_slice(cells))
        })
    }

    /// The cells as a tree. The tiles must have been [measured](Self::measure).
    pub fn to_tree(&self, store: &mut Store, layout: Layout) -> Result<Tree> {
        let mut builder = Builder::new(store, layout);
        self.visit_leaves(layout, |[x, y], leaf| builder.add_leaf(x, y, leaf))?;
        builder.finish(store)
    }

    /// Writes the states of a window row by row.
    pub fn draw(&self, window: Area, bytes: &mut [u8]) {
        for place in self.places_in(window).points() {
            let own = self.area_of(place);
            let (area, states) = view(window, &mut *bytes, own);
            match self.numbers.get(&place) {
                Some(&tile) => {
                    let cells = &self.cells[self.now][self.chunks_of(tile)];
                    self.format.read_states(cells, area, states);
                }
                None => {
                    for y in area.span(1) {
                        let row = states.row(area, y);
                        states.bytes[row].fill(0);
                    }
                }
            }
        }
    }

    /// Gives the state of any cell, and is quicker for one in the same tile as the last.
    pub fn reader(&self) -> impl FnMut(Point) -> u8 {
        let (mut own, mut cells) = (Area::NONE, None);
        move |[x, y]| {
            if !(own.span(0).contains(&x) && own.span(1).contains(&y)) {
                let place = self.places_in(Area::new([x, y], [1, 1])).start;
                own = self.area_of(place);
                cells = (self.numbers.get(&place))
                    .map(|&tile| &self.cells[self.now][self.chunks_of(tile)]);
            }
            cells.map_or(0, |cells| {
                self.format
                    .state(cells, [x - own.start[0], y - own.start[1]])
            })
        }
    }
}

/// Calls `visit` with the corner of each leaf that is not empty, in a square with this `corner`.
fn visit_leaves(
    store: &Store,
    square: Tree,
    corner: Point,
    visit: &mut impl FnMut(Point, Id) -> Result<()>,
) -> Result<()> {
    if square.level == square.layout.level() {
        return visit(corner, square.id);
    }
    let level = square.level - 1;
    for (quarter, id) in (0..).zip(store.fetch_children(square.id)) {
        if !id.is_empty() {
            let corner = [
                corner[0] + ((quarter % 2) << level),
                corner[1] + ((quarter / 2) << level),
            ];
            visit_leaves(
                store,
                Tree {
                    id,
                    level,
                    ..square
                },
                corner,
                visit,
            )?;
        }
    }
    Ok(())
}

/// The array of a window as a tile sees it, and the part of the tile that it covers.
fn view<B>(window: Area, bytes: B, tile: Area) -> (Area, States<B>) {
    let states = States {
        bytes,
        width: window.size()[0] as usize,
        corner: window.seen_from(tile.start).start,
    };
    (window.overlap(tile).seen_from(tile.start), states)
}
