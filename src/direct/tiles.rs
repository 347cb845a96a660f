//! The tiles of a plane or a grid: which there are, how they are linked, and which are awake.

use std::ops::Range;

use super::area::{Area, Point};
use super::coast::{Coast, seams};
use super::detour::Detour;
use super::extent::{Extent, Total};
use super::format::{Prices, Shape, TileFormat, format_for};
use crate::error::{Error, Result};
use crate::leaf::DirectKernel;
use crate::leaf::strips::{Bands, Chunk, Due, Scratch};
use crate::rule::{Grid, Topology, Transition};
use crate::store::{Allowance, Map};

/// The tile that stands for all that do not exist. It is always empty.
pub(super) const VOID: u32 = 0;

/// Tiles take at most one part in so many of the memory limit, so that their cells fit in a tree
/// beside them.
const LIMIT_PARTS: usize = 3;

/// No empty tiles are sought among fewer than this.
const LEAST_SWEPT: usize = 32;

/// The rule, and the ground that it runs on.
#[derive(Clone, Copy)]
pub(crate) struct Terrain<'a> {
    pub transition: &'a Transition,
    pub grid: Option<&'a Grid>,
    /// Whether the cells that are seen beyond a joined edge evolve as the grid's own do.
    pub is_lasting: bool,
}

pub(super) struct Tile {
    /// Its column and row.
    pub place: Point,
    /// The nine tiles around and including it, row by row.
    pub links: [[u32; 3]; 3],
    /// The bands with a cell that differs from two passes ago, or that have one in reach to the side.
    pub restless: Bands,
    pub coast: Option<Box<Coast>>,
    /// For each copy of its cells, what was measured, and the bands that have changed since.
    pub extents: [Extent; 2],
    pub unmeasured: [Bands; 2],
}

impl Tile {
    const VOID: Self = Self {
        place: [0, 0],
        links: [[VOID; 3]; 3],
        restless: 0,
        coast: None,
        extents: [Extent::EMPTY; 2],
        unmeasured: [0; 2],
    };
}

pub(crate) struct Tiles {
    pub(super) format: Box<dyn TileFormat>,
    pub(super) shape: Shape,
    pub(super) prices: Prices,
    /// Where the tile in column 0 and row 0 starts.
    pub(super) origin: Point,
    pub(super) grid: Option<Grid>,
    /// The columns and rows of the tiles that have cells of the grid.
    land: Area,
    pub(super) transition: Transition,
    pub(super) is_spontaneous: bool,
    pub(super) alternates: bool,
    pub(super) tiles: Vec<Tile>,
    pub(super) numbers: Map<Point, u32>,
    free: Vec<u32>,
    /// Empty tiles are freed when there are so many tiles.
    sweep_at: usize,
    /// A bit for each tile that is restless.
    pub(super) awake: Vec<u64>,
    /// The two copies of all cells, tile by tile, and the one that is the present.
    pub(super) cells: [Vec<Chunk>; 2],
    pub(super) now: usize,
    pub(super) totals: [Total; 2],
    /// Whether the next generation is the second of two rules' turn.
    pub(super) is_odd: bool,
    /// The generations of a pass, and how many more passes it takes until the other copy is that
    /// many behind and tells what is at rest.
    pub(super) pass_length: usize,
    pub(super) unsettled: u8,
    /// What the last pass cost, unless a detour came after it, and what the last generation did.
    pub(super) pass_cost: f64,
    pub(super) rate: f64,
    pub(super) detour: Option<Detour>,
    /// Whether it found nearly all of a bounded grid restless.
    pub(super) is_all_astir: bool,
    pub(super) due: Vec<Due>,
    /// One for each thread.
    pub(super) scratch: Vec<Scratch>,
    pub(super) allowance: Allowance,
}

impl Tiles {
    /// Empty space.
    pub fn new(kernel: DirectKernel, terrain: Terrain<'_>, memory: Allowance) -> Self {
        let Terrain {
            transition, grid, ..
        } = terrain;
        let detour = Detour::new(&kernel, terrain);
        let format = format_for(kernel, transition);
        let mut shape = format.shape();
        if !terrain.is_lasting {
            shape.longest_pass = 1;
        }
        let bounds = grid.map_or(Area::ALL, Area::of_grid);
        let is_bounded = |axis: usize| bounds.span(axis) != Area::ALL.span(axis);
        let mut origin = [0, 1].map(|axis| match is_bounded(axis) {
            true => bounds.start[axis],
            false => -shape.size[axis] / 2,
        });
        // The kernel's squares start where x + y is odd.
        origin[0] -= i64::from(transition.is_triangular() && (origin[0] ^ origin[1]) & 1 == 0);
        Self {
            format,
            shape,
            prices: Prices::of(transition),
            origin,
            grid: grid.cloned(),
            land: bounds.seen_from(origin).in_blocks(shape.size),
            transition: transition.clone(),
            is_spontaneous: transition.is_spontaneous(),
            alternates: transition.alternates(),
            tiles: Vec::new(),
            numbers: Map::default(),
            free: Vec::new(),
            sweep_at: LEAST_SWEPT,
            awake: Vec::new(),
            cells: Default::default(),
            now: 0,
            totals: Default::default(),
            is_odd: false,
            pass_length: 0,
            unsettled: 2,
            pass_cost: 0.0,
            rate: 0.0,
            detour,
            is_all_astir: false,
            due: Vec::new(),
            scratch: Vec::new(),
            allowance: memory,
        }
    }

    /// How many there are.
    pub(super) fn count(&self) -> usize {
        self.numbers.len()
    }

    #[inline]
    pub(super) fn area_of(&self, [column, row]: Point) -> Area {
        let (origin, size) = (self.origin, self.shape.size);
        let start = [origin[0] + column * size[0], origin[1] + row * size[1]];
        Area::new(start, size)
    }

    /// The columns and rows of the tiles that an area meets.
    #[inline]
    pub(super) fn places_in(&self, area: Area) -> Area {
        area.seen_from(self.origin).in_blocks(self.shape.size)
    }

    /// Where a tile's cells are in each copy.
    #[inline]
    pub(super) fn chunks_of(&self, tile: u32) -> Range<usize> {
        tile as usize * self.shape.chunks..(tile as usize + 1) * self.shape.chunks
    }

    /// Makes room for so many tiles in all.
    pub(super) fn reserve(&mut self, tiles: usize) -> Result<()> {
        let (room, wanted) = (self.tiles.capacity(), tiles.saturating_add(1));
        if wanted <= room {
            return Ok(());
        }
        let each = 2 * self.shape.chunks * size_of::<Chunk>() + size_of::<Tile>() + 128;
        let chunks = wanted.saturating_mul(self.shape.chunks);
        if u32::try_from(chunks).is_err() {
            return Err(Error::out_of_memory("there are too many tiles"));
        }
        (self.allowance).take_within((wanted - room).saturating_mul(each), LIMIT_PARTS)?;
        let refused = |_| Error::out_of_memory("the system refused to allocate tiles");
        for copy in &mut self.cells {
            copy.try_reserve_exact(chunks - copy.len())
                .map_err(refused)?;
        }
        (self.tiles.try_reserve_exact(wanted - self.tiles.len())).map_err(refused)
    }

    /// The number of the tile at a place, which is made if need be. Off the grid that is the void.
    pub(super) fn find_or_make(&mut self, place: Point) -> Result<u32> {
        if !(0..2).all(|axis| self.land.span(axis).contains(&place[axis])) {
            return Ok(VOID);
        }
        if let Some(&number) = self.numbers.get(&place) {
            return Ok(number);
        }
        let coast = self.coast_at(place)?;
        if self.free.is_empty() {
            if self.tiles.len() == self.tiles.capacity() {
                let count = self.tiles.len();
                (self.reserve(count + count / 2 + 1))
                    .or_else(|_| self.reserve(count + count / 16 + 1))?;
            }
            let count = self.tiles.len().max(1) + 1;
            self.tiles.resize_with(count, || Tile::VOID);
            self.awake.resize(count.div_ceil(64), 0);
            for copy in &mut self.cells {
                copy.resize(count * self.shape.chunks, Chunk::default());
            }
        }
        let number = self.free.pop().unwrap_or(self.tiles.len() as u32 - 1);
        let tile = &mut self.tiles[number as usize];
        (tile.place, tile.coast) = (place, coast);
        self.numbers.insert(place, number);
        self.link(number, number);
        Ok(number)
    }

    /// How many a grid can have.
    pub(super) fn land_tiles(&self) -> usize {
        let [columns, rows] = self.land.size().map(|side| side as u64);
        usize::try_from(columns.saturating_mul(rows)).unwrap_or(usize::MAX)
    }

    /// How many bands of their tiles have cells of a grid that has no more tiles than memory can hold.
    pub(super) fn land_bands(&self) -> u64 {
        let ([columns, rows], last) = (self.land.size(), self.area_of([0, self.land.end[1] - 1]));
        let bottom = self.grid.as_ref().map_or(last, Area::of_grid).end[1] - last.start[1];
        let bands = (rows - 1) as u64 * u64::from(self.shape.bands);
        columns as u64 * (bands + u64::from(self.format.band(bottom - 1)) + 1)
    }

    /// Wakes every band of a bounded grid.
    pub(super) fn wake_grid(&mut self) -> Result<()> {
        self.cover_grid()?;
        for number in 1..self.tiles.len() {
            let Tile { links, coast, .. } = &self.tiles[number];
            if links[1][1] != VOID {
                let own = Area::new([0, 0], self.shape.size);
                let rows = coast.as_ref().map_or(own, |coast| coast.kept.overlap(own));
                self.wake(number as u32, self.bands_of(rows.span(1)));
            }
        }
        Ok(())
    }

    /// Makes every tile of a bounded grid.
    pub fn cover_grid(&mut self) -> Result<()> {
        let count = self.land_tiles();
        if self.count() == count {
            return Ok(());
        }
        self.reserve(count)?;
        (self.land.points()).try_for_each(|place| self.find_or_make(place).map(drop))
    }

    fn coast_at(&mut self, place: Point) -> Result<Option<Box<Coast>>> {
        let Some(grid) = &self.grid else {
            return Ok(None);
        };
        let (own, bounds) = (self.area_of(place), Area::of_grid(grid));
        let near = own.widened(self.shape.margin);
        if near.overlap(bounds) == near {
            return Ok(None);
        }
        let mut coast = Coast {
            kept: near.overlap(bounds).seen_from(own.start),
            is_wall: grid.topology() == Topology::Plane,
            seams: Vec::new(),
        };
        if !coast.is_wall {
            let seen = own.overlap(bounds).widened(self.shape.margin);
            let lattice = (self.origin, self.shape.size);
            coast.seams = seams(grid, seen, lattice, &mut self.allowance)?;
            for seam in &mut coast.seams {
                seam.target = seam.target.seen_from(own.start);
                let [_, last] = seam.source_of(seam.target.end.map(|end| end - 1));
                seam.bands = self.bands_of(last.min(seam.first[1])..last.max(seam.first[1]) + 1);
            }
            // A pass writes nothing outside the tile, so only what is inside has to be cleared.
            if own.overlap(bounds) == own {
                coast.kept = near.seen_from(own.start);
            }
        }
        Ok(Some(coast.into()))
    }

    /// The bands that have some of these rows of a tile, which are not none.
    pub(super) fn bands_of(&self, rows: Range<i64>) -> Bands {
        (4 << self.format.band(rows.end - 1)) - (2 << self.format.band(rows.start))
    }

    /// Links a tile to all that it sees. They see it too, and will know it by the number `known_as`.
    fn link(&mut self, tile: u32, known_as: u32) {
        let ([x, y], numbers) = (self.tiles[tile as usize].place, &self.numbers);
        let find = |place: Point| numbers.get(&place).copied().unwrap_or(VOID);
        for (row, column) in (0..9).map(|at| (at / 3, at % 3)) {
            let other = find([x + column as i64 - 1, y + row as i64 - 1]);
            self.tiles[tile as usize].links[row][column] = other;
            if other != VOID {
                self.tiles[other as usize].links[2 - row][2 - column] = known_as;
            }
        }
        let mut coast = self.tiles[tile as usize].coast.take();
        let mut linked = VOID;
        for seam in coast.iter_mut().flat_map(|coast| &mut coast.seams) {
            seam.source = find(seam.place);
            if std::mem::replace(&mut linked, seam.source) != seam.source {
                let theirs = self.tiles[seam.source as usize].coast.iter_mut();
                (theirs.flat_map(|coast| &mut coast.seams))
                    .filter(|back| back.place == [x, y])
                    .for_each(|back| back.source = known_as);
            }
        }
        self.tiles[tile as usize].coast = coast;
    }

    /// Wakes all that sees the changes in a tile. They are as in a [`Due`], and not none.
    #[inline]
    pub(super) fn wake_around(&mut self, tile: u32, changes: [Bands; 3]) -> Result<()> {
        let last = self.shape.bands;
        for (column, bands) in changes.into_iter().enumerate() {
            if bands != 0 {
                self.wake_linked(tile, 1, column, bands)?;
            }
            if bands & 2 != 0 {
                self.wake_linked(tile, 0, column, 2 << last)?;
            }
            if bands >> last != 0 {
                self.wake_linked(tile, 2, column, 1)?;
            }
        }
        for index in 0.. {
            let coast = self.tiles[tile as usize].coast.as_ref();
            let Some(seam) = coast.and_then(|coast| coast.seams.get(index)) else {
                break;
            };
            // Seeing is mutual, so the cells that this tile sees are those that see it.
            let (bands, mut source) = (seam.bands, seam.source);
            if source == VOID {
                source = self.find_or_make(seam.place)?;
            }
            self.wake(source, bands);
        }
        Ok(())
    }

    #[inline(always)]
    fn wake_linked(&mut self, tile: u32, row: usize, column: usize, bands: Bands) -> Result<()> {
        let Tile { place, links, .. } = &self.tiles[tile as usize];
        let other = match links[row][column] {
            VOID => self.find_or_make([place[0] + column as i64 - 1, place[1] + row as i64 - 1])?,
            other => other,
        };
        if other != VOID {
            self.wake(other, bands);
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn wake(&mut self, tile: u32, bands: Bands) {
        let restless = &mut self.tiles[tile as usize].restless;
        if std::mem::replace(restless, *restless | bands) == 0 {
            self.awake[tile as usize / 64] |= 1 << (tile % 64);
        }
    }

    /// Frees the tiles that are empty and asleep, if there have come to be twice as many tiles.
    pub(super) fn sweep(&mut self) {
        if self.count() < self.sweep_at || self.is_spontaneous {
            return;
        }
        (0..2).for_each(|copy| self.measure_copy(copy));
        for number in 1..self.tiles.len() as u32 {
            let tile = &self.tiles[number as usize];
            let is_idle = tile.restless == 0 && tile.extents == [Extent::EMPTY; 2];
            if is_idle && tile.links[1][1] == number {
                self.numbers.remove(&tile.place);
                self.link(number, VOID);
                if let Some(coast) = self.tiles[number as usize].coast.take() {
                    self.allowance.discard(coast.seams);
                }
                self.free.push(number);
            }
        }
        self.sweep_at = LEAST_SWEPT.max(2 * self.count());
    }
}
