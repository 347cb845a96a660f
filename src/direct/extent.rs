//! The population and the bounding box of tiles, for the price of those that have changed.

use super::area::Area;
use super::tiles::Tiles;
use crate::leaf::strips::Bands;

/// How many cells are alive, and the least area that holds them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Extent {
    pub population: u64,
    pub area: Area,
    /// In a tile, a set of bands that spans them.
    pub(super) bands: Bands,
}

impl Extent {
    pub const EMPTY: Self = Self {
        population: 0,
        area: Area::NONE,
        bands: 0,
    };
}

/// The extent of one copy of all cells as it was measured, and the tiles that have changed since.
pub(super) struct Total {
    whole: Extent,
    changed: Vec<u32>,
}

impl Default for Total {
    fn default() -> Self {
        Self {
            whole: Extent::EMPTY,
            changed: Vec::new(),
        }
    }
}

impl Tiles {
    /// Brings the [`extent`](Self::extent) up to date.
    pub fn measure(&mut self) {
        self.measure_copy(self.now);
    }

    /// That of the present cells, which must have been [measured](Self::measure).
    pub fn extent(&self) -> Extent {
        debug_assert!(self.totals[self.now].changed.is_empty());
        self.totals[self.now].whole
    }

    /// Notes that some bands of a tile, which are not none, have changed in the present copy.
    #[inline(always)]
    pub(super) fn note_change(&mut self, tile: u32, bands: Bands) {
        let unmeasured = &mut self.tiles[tile as usize].unmeasured[self.now];
        if *unmeasured == 0 {
            self.totals[self.now].changed.push(tile);
        }
        *unmeasured |= bands;
    }

    pub(super) fn measure_copy(&mut self, copy: usize) {
        let mut changed = std::mem::take(&mut self.totals[copy].changed);
        let mut whole = self.totals[copy].whole;
        // The hulls of those tiles' cells, as they were and as they are.
        let (mut before, mut after) = (Area::NONE, Area::NONE);
        for number in changed.drain(..) {
            let tile = &self.tiles[number as usize];
            let (old, corner) = (tile.extents[copy], self.area_of(tile.place).start);
            let bands = tile.unmeasured[copy] | old.bands;
            let mut new = (self.format).measure(&self.cells[copy][self.chunks_of(number)], bands);
            if new.population > 0 {
                new.area = new.area.moved(corner);
            }
            whole.population = whole.population - old.population + new.population;
            (before, after) = (before.hull(old.area), after.hull(new.area));
            let tile = &mut self.tiles[number as usize];
            (tile.extents[copy], tile.unmeasured[copy]) = (new, 0);
        }
        let has_receded = |axis: usize| {
            let (start, end) = (whole.area.start[axis], whole.area.end[axis]);
            before.start[axis] == start && after.start[axis] > start
                || before.end[axis] == end && after.end[axis] < end
        };
        whole.area = match has_receded(0) || has_receded(1) {
            true => {
                (self.tiles.iter()).fold(Area::NONE, |all, tile| all.hull(tile.extents[copy].area))
            }
            false => whole.area.hull(after),
        };
        self.totals[copy] = Total { whole, changed };
    }
}
