//! A fixed row of strips, about 1000×1000 cells in all, for small patterns.
//!
//! The proof that one has settled reads and edits its cells between strides, and wants them at plain coordinates. It
//! always goes a whole stride, so the field needs no second copy to tell what is at rest.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};

use crate::integer::ones;
use crate::leaf::strips::{
    Batch, CHUNK, Due, INSIDE, Passes, Rows, STRIDE, STRIP_WIDTH, Scratch, StripKernel, seen_cells,
};
use crate::leaf::tally;

const STRIPS: usize = 23;

/// The chunks of a tile. The strips lie in one array, so a tile can start at any chunk of it.
const TILE: usize = 61;

/// The first chunk of the tile in the middle of a strip, and the restless chunks that it can serve
/// alone. It is nearly always enough, and a pass can start sooner on a tile whose place is known.
const MIDDLE: usize = 34;
const IN_MIDDLE: Chunks = ((1 << (TILE - 2)) - 1) << (MIDDLE + 1);

/// More tiles than it takes to cover the field, and a power of two.
const MOST_DUE: usize = 128;

const HEIGHT: usize = CHUNK * Chunks::BITS as usize;

/// Cells in these columns and rows may be stepped, and looked around by [`Bitmap::window`].
pub(crate) const COLUMNS: Range<usize> = 2 * STRIP_WIDTH..(STRIPS - 2) * STRIP_WIDTH;
pub(crate) const ROWS: Range<usize> = 2 * CHUNK..HEIGHT - 2 * CHUNK;

/// A set of the chunks of a strip, the top one lowest.
type Chunks = u128;

/// A column and a row.
pub(crate) type Place = (usize, usize);

/// The spare chunks keep the same row of several strips from sharing a set of the processor's cache.
const STRIP_CHUNKS: usize = Chunks::BITS as usize + 7;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct Strip([u64; STRIP_CHUNKS * CHUNK]);

/// A set of chunks of all the strips.
#[derive(Clone, Default)]
struct Area {
    pub chunks: [Chunks; STRIPS],
    /// A bit for each strip that may have any.
    pub strips: u32,
}

impl Area {
    #[inline(always)]
    pub fn add(&mut self, strip: usize, chunks: Chunks) {
        self.chunks[strip] |= chunks;
        self.strips |= u32::from(chunks != 0) << strip;
    }

    /// Each strip, with each run of its rows.
    fn runs(&self) -> impl Iterator<Item = (usize, Range<usize>)> {
        ones(self.strips).flat_map(|strip| runs(self.chunks[strip]).map(move |rows| (strip, rows)))
    }

    fn clear(&mut self) {
        ones(std::mem::take(&mut self.strips)).for_each(|strip| self.chunks[strip] = 0);
    }
}

/// The rows of each run of chunks.
#[inline(always)]
fn runs(chunks: Chunks) -> impl Iterator<Item = Range<usize>> {
    let mut edges = chunks ^ chunks << 1;
    let mut next_edge = move || {
        let chunk = edges.trailing_zeros() as usize;
        edges &= edges.wrapping_sub(1);
        CHUNK * chunk
    };
    std::iter::from_fn(move || Some(next_edge()..next_edge()).filter(|rows| rows.start < HEIGHT))
}

pub(crate) struct Bitmap {
    strips: Box<[Strip; STRIPS]>,
    /// All else is empty.
    used: Area,
}

impl Bitmap {
    pub const BYTES: usize = STRIPS * size_of::<Strip>();

    pub fn new() -> Self {
        Self {
            strips: bytemuck::zeroed_box(),
            used: Area::default(),
        }
    }

    pub fn clear(&mut self) {
        for (strip, rows) in self.used.runs() {
            self.strips[strip].0[rows].fill(0);
        }
        self.used.clear();
    }

    /// Brings to life the cells that live in `other`.
    pub fn add(&mut self, other: &Self) {
        for (strip, rows) in other.used.runs() {
            let theirs = other.strips[strip].0[rows.clone()].as_chunks::<CHUNK>().0;
            let own = self.strips[strip].0[rows].as_chunks_mut::<CHUNK>().0;
            for (own, new) in own.iter_mut().zip(theirs) {
                *own = std::array::from_fn(|y| own[y] | new[y]);
            }
        }
        ones(other.used.strips).for_each(|strip| self.used.add(strip, other.used.chunks[strip]));
    }

    /// The [`STRIP_WIDTH`] cells from (`x`, `y`) eastwards, the first in the lowest bit.
    #[inline]
    pub fn window(&self, (x, y): Place) -> u64 {
        let (strip, skip) = (x / STRIP_WIDTH, x % STRIP_WIDTH);
        let [west, east] = [strip, strip + 1].map(|strip| self.strips[strip].0[y] >> STRIDE);
        (west >> skip | east << (STRIP_WIDTH - skip)) & INSIDE >> STRIDE
    }

    /// Brings a cell to life.
    #[inline]
    pub fn set(&mut self, (x, y): Place) {
        self.strips[x / STRIP_WIDTH].0[y] |= 1 << (x % STRIP_WIDTH + STRIDE);
        self.used.add(x / STRIP_WIDTH, 1 << (y / CHUNK));
    }

    /// Inverts these cells of a [`window`](Self::window).
    #[inline]
    pub fn flip(&mut self, (x, y): Place, cells: u64) {
        let (strip, skip) = (x / STRIP_WIDTH, x % STRIP_WIDTH);
        let parts = [cells << skip, cells >> (STRIP_WIDTH - skip)];
        for (strip, part) in (strip..).zip(parts.map(|part| part << STRIDE & INSIDE)) {
            self.strips[strip].0[y] ^= part;
            self.used.add(strip, Chunks::from(part != 0) << (y / CHUNK));
        }
    }

    /// The live cells.
    pub fn places(&self) -> impl Iterator<Item = Place> {
        self.used.runs().flat_map(move |(strip, rows)| {
            let row = move |y| ones(self.strips[strip].0[y]).map(move |bit| (bit as u32, y));
            rows.flat_map(row)
                .map(move |(bit, y)| (column(strip, bit), y))
        })
    }

    pub fn population(&self) -> u64 {
        let runs = self
            .used
            .runs()
            .map(|(strip, rows)| &self.strips[strip].0[rows]);
        runs.map(|rows| tally(rows.as_chunks().0, !0).population)
            .sum()
    }

    /// No fewer than the [`population`](Self::population), and quick.
    pub fn capacity(&self) -> u64 {
        let chunks = ones(self.used.strips).map(|strip| self.used.chunks[strip].count_ones());
        u64::from(chunks.sum::<u32>()) * (CHUNK * STRIP_WIDTH) as u64
    }

    /// The first live cell of the first strip that has one. It forgets the empty chunks before it.
    pub fn first(&mut self) -> Option<Place> {
        ones(self.used.strips).find_map(|strip| self.end_of(strip, false))
    }

    /// A live cell that none is further west than, and likewise east, north and south.
    pub fn extremes(&mut self) -> Option<[Place; 4]> {
        let (north, south) = (self.outermost(false)?, self.outermost(true)?);
        while self
            .end_of(self.used.strips.trailing_zeros() as usize, false)
            .is_none()
        {}
        while self
            .end_of(self.used.strips.ilog2() as usize, false)
            .is_none()
        {}
        let west = self.side_of(self.used.strips.trailing_zeros(), u64::trailing_zeros)?;
        let east = self.side_of(self.used.strips.ilog2(), u64::ilog2)?;
        Some([west, east, north, south])
    }

    /// The first cell of the highest or lowest row that has one.
    fn outermost(&mut self, is_lowest: bool) -> Option<Place> {
        loop {
            let strips = ones(self.used.strips);
            let all = strips
                .clone()
                .fold(0, |all, strip| all | self.used.chunks[strip]);
            let chunk = match is_lowest {
                true => all.checked_ilog2()?,
                false => std::num::NonZero::new(all)?.trailing_zeros(),
            };
            // Only a strip that has this chunk can hold the cell, unless it turns out to be empty.
            let has_it =
                |strip: usize| u32::from(self.used.chunks[strip] >> chunk & 1 == 1) << strip;
            let mut found: Option<Place> = None;
            for strip in ones(strips.map(has_it).sum::<u32>()) {
                let end = self.end_of(strip, is_lowest);
                let ends = found.into_iter().chain(end);
                found = ends
                    .filter(|&(_, y)| y / CHUNK == chunk as usize)
                    .min_by_key(|&(_, y)| if is_lowest { !y } else { y });
            }
            if found.is_some() {
                return found;
            }
        }
    }

    /// A cell of the highest or lowest row of a strip that has one. It forgets empty chunks.
    fn end_of(&mut self, strip: usize, is_lowest: bool) -> Option<Place> {
        let chunks = &mut self.used.chunks[strip];
        while *chunks != 0 {
            let chunk = if is_lowest {
                chunks.ilog2()
            } else {
                chunks.trailing_zeros()
            };
            let top = CHUNK * chunk as usize;
            let rows = &self.strips[strip].0[top..top + CHUNK];
            let live = (0..CHUNK).fold(0_u32, |live, y| live | u32::from(rows[y] != 0) << y);
            if live != 0 {
                let y = if is_lowest {
                    live.ilog2()
                } else {
                    live.trailing_zeros()
                } as usize;
                return Some((column(strip, rows[y].trailing_zeros()), top + y));
            }
            *chunks ^= 1 << chunk;
        }
        self.used.strips &= !(1 << strip);
        None
    }

    /// A cell of a strip that is not empty, in the column that `pick` finds among those with any.
    fn side_of(&self, strip: u32, pick: fn(u64) -> u32) -> Option<Place> {
        let (strip, chunks) = (strip as usize, self.used.chunks[strip as usize]);
        let top = CHUNK * chunks.trailing_zeros() as usize;
        let rows = &self.strips[strip].0[top..CHUNK * (chunks.ilog2() as usize + 1)];
        let merge =
            |all: [u64; CHUNK], rows: &[u64; CHUNK]| std::array::from_fn(|y| all[y] | rows[y]);
        let merged = rows.as_chunks().0.iter().fold([0; CHUNK], merge);
        let bit = pick(merged.iter().fold(0, |all, row| all | row));
        let has_it = |chunk: &[u64; CHUNK]| {
            (0..CHUNK).fold(0_u32, |live, y| {
                live | u32::from(chunk[y] & 1 << bit != 0) << y
            })
        };
        for (y, chunk) in (top..).step_by(CHUNK).zip(rows.as_chunks().0) {
            if let live @ 1.. = has_it(chunk) {
                return Some((column(strip, bit), y + live.trailing_zeros() as usize));
            }
        }
        None
    }
}

fn column(strip: usize, bit: u32) -> usize {
    strip * STRIP_WIDTH + bit as usize - STRIDE
}

impl PartialEq for Bitmap {
    fn eq(&self, other: &Self) -> bool {
        (self.used.runs().chain(other.used.runs()))
            .all(|(strip, rows)| self.strips[strip].0[rows.clone()] == other.strips[strip].0[rows])
    }
}

/// A bitmap that is advanced where it has not come to rest.
pub(crate) struct Field {
    cells: Bitmap,
    /// The chunks with a cell that differs from a stride ago, or that have one in reach to the side.
    /// A cell that is not in reach of one will be the same again in a stride.
    restless: Area,
    /// Those of the cells, if they have been found since the cells last changed.
    extremes: Option<[Place; 4]>,
    /// The tiles of the last pass are the first so many.
    due: Box<[Due; MOST_DUE]>,
    count: usize,
    /// For each, its strip and the chunk above it.
    places: [[u8; 2]; MOST_DUE],
    scratch: Scratch,
}

/// Copies of a field.
#[derive(Default)]
pub(crate) struct Album {
    /// What each used and what was restless, and where its rows start.
    pages: Vec<([Area; 2], usize)>,
    rows: Vec<u64>,
}

impl Album {
    pub fn bytes(&self) -> usize {
        size_of_val(&self.pages[..]) + size_of_val(&self.rows[..])
    }

    pub fn truncate(&mut self, pages: usize) {
        if let Some(&(_, first)) = self.pages.get(pages) {
            self.rows.truncate(first);
            self.pages.truncate(pages);
        }
    }
}

/// The passes that a field is to make, until it is at rest or has no room.
struct Strides<'a> {
    field: &'a mut Field,
    generations: Range<usize>,
    left: usize,
}

impl Passes for Strides<'_> {
    fn next(&mut self) -> Option<(Rows<'_>, Range<usize>)> {
        let field = &mut *self.field;
        let is_inland = field.note_changes();
        if self.left == 0 || field.is_at_rest() || !is_inland && !field.has_room() {
            return None;
        }
        self.left -= 1;
        let count = field.list_due();
        let batch = Batch {
            due: &mut field.due[..count],
            height: TILE,
            spacing: 1,
            skipped: 0,
            source: None,
            target: bytemuck::cast_slice_mut(&mut field.cells.strips[..]),
            border: None,
            scratch: &mut field.scratch,
        };
        Some((Rows::Tiles(batch), self.generations.clone()))
    }
}

impl Field {
    pub fn new() -> Self {
        Self {
            cells: Bitmap::new(),
            restless: Area::default(),
            extremes: None,
            due: bytemuck::zeroed_box(),
            count: 0,
            places: [[0; 2]; MOST_DUE],
            scratch: Scratch::default(),
        }
    }

    /// Advances by [`STRIDE`] generations from an even one, up to `strides` times: until it is at
    /// rest or has no room. Tells how many times.
    pub fn stride(&mut self, kernel: &StripKernel, strides: usize) -> usize {
        self.advance(kernel, 0..STRIDE, strides)
    }

    /// Advances by less than a stride, if it has room. Only the parity of the first generation matters.
    pub fn step(&mut self, kernel: &StripKernel, generations: Range<usize>) -> bool {
        self.rouse_all();
        self.is_at_rest() || self.advance(kernel, generations, 1) == 1
    }

    fn advance(&mut self, kernel: &StripKernel, generations: Range<usize>, times: usize) -> usize {
        self.extremes = None;
        let mut strides = Strides {
            field: self,
            generations,
            left: times,
        };
        kernel.advance(&mut strides);
        times - strides.left
    }

    /// Lays tiles over all that is restless, which nothing is then, and tells how many.
    #[inline(always)]
    fn list_due(&mut self) -> usize {
        let mut count = 0;
        for strip in ones(std::mem::take(&mut self.restless.strips)) {
            let restless = std::mem::take(&mut self.restless.chunks[strip]);
            if restless & !IN_MIDDLE == 0 {
                self.lay_tile(count, strip, MIDDLE, restless);
                count += 1;
                continue;
            }
            let mut first = restless.trailing_zeros() as usize - 1;
            while restless.unbounded_shr(first as u32 - 1) != 0 {
                self.lay_tile(count, strip, first, restless);
                (count, first) = (count + 1, first + TILE);
            }
        }
        self.count = count;
        count
    }

    #[inline(always)]
    fn lay_tile(&mut self, index: usize, strip: usize, first: usize, restless: Chunks) {
        let (own, across) = ((strip * STRIP_CHUNKS + first) as u32, STRIP_CHUNKS as u32);
        let row = |own: u32| [own - across, own, own + across];
        let due = &mut self.due[index % MOST_DUE];
        due.links = [row(own - TILE as u32), row(own), row(own + TILE as u32)];
        due.restless = (restless >> (first - 1)) as u64 & !0 >> 1;
        self.places[index % MOST_DUE] = [strip as u8, first as u8 - 1];
    }

    /// Tells whether there was a pass, and all its tiles were so far from the edges that the field
    /// surely [has room](Self::has_room).
    #[inline(always)]
    fn note_changes(&mut self) -> bool {
        let mut is_inland = self.count > 0;
        let (mut used, mut restless) = (0, 0);
        for index in 0..std::mem::take(&mut self.count) {
            let [strip, above] = self.places[index % MOST_DUE].map(usize::from);
            let changes @ [west, own, east] = self.due[index % MOST_DUE].changes;
            is_inland &= (3..STRIPS - 3).contains(&strip);
            if above == MIDDLE - 1 {
                self.note_tile(strip, MIDDLE - 1, changes);
            } else {
                let last = above + (own | 1).ilog2() as usize;
                is_inland &= above >= 3 && last < HEIGHT / CHUNK - 3;
                self.note_tile(strip, above, changes);
            }
            let [west, own, east] = [west, own, east].map(|bands| u32::from(bands != 0));
            used |= own << strip;
            restless |= (west | own << 1 | east << 2) << (strip - 1);
        }
        self.cells.used.strips |= used;
        self.restless.strips |= restless;
        is_inland
    }

    #[inline(always)]
    fn note_tile(&mut self, strip: usize, above: usize, changes: [u64; 3]) {
        let changes = changes.map(|bands| Chunks::from(bands) << above);
        self.cells.used.chunks[strip] |= changes[1];
        for (chunks, more) in self.restless.chunks[strip - 1..strip + 2]
            .iter_mut()
            .zip(changes)
        {
            *chunks |= more;
        }
    }

    pub fn cells(&self) -> &Bitmap {
        &self.cells
    }

    /// As [`Bitmap::extremes`].
    pub fn extremes(&mut self) -> Option<[Place; 4]> {
        self.extremes = self.extremes.or_else(|| self.cells.extremes());
        self.extremes
    }

    pub fn clear(&mut self) {
        self.extremes = None;
        self.cells.clear();
        self.restless.clear();
    }

    /// Inverts a cell in [`COLUMNS`] and [`ROWS`].
    #[inline]
    pub fn flip(&mut self, (x, y): Place) {
        let (strip, cell) = (x / STRIP_WIDTH, 1 << (x % STRIP_WIDTH + STRIDE));
        self.extremes = None;
        self.cells.strips[strip].0[y] ^= cell;
        self.cells.used.add(strip, 1 << (y / CHUNK));
        Self::rouse(&mut self.restless, strip, y, cell);
    }

    /// Replaces the cells.
    pub fn set(&mut self, cells: &Bitmap) {
        self.clear();
        self.cells.add(cells);
        self.rouse_all();
    }

    pub fn save(&self, album: &mut Album) {
        let areas = [self.cells.used.clone(), self.restless.clone()];
        album.pages.push((areas, album.rows.len()));
        for (strip, rows) in self.cells.used.runs() {
            album.rows.extend(&self.cells.strips[strip].0[rows]);
        }
    }

    /// Becomes what it was when it was saved as this page.
    pub fn restore(&mut self, album: &Album, page: usize) {
        self.clear();
        let (areas, first) = album.pages[page].clone();
        [self.cells.used, self.restless] = areas;
        let mut saved = &album.rows[first..];
        for (strip, rows) in self.cells.used.runs() {
            let own = &mut self.cells.strips[strip].0[rows];
            own.copy_from_slice(&saved[..own.len()]);
            saved = &saved[own.len()..];
        }
    }

    /// Forgets what is at rest, as a step that is shorter than a stride must, before and after.
    pub fn rouse_all(&mut self) {
        for (strip, rows) in self.cells.used.runs() {
            for y in rows.step_by(CHUNK) {
                let rows = &self.cells.strips[strip].0[y..y + CHUNK];
                let cells = rows.iter().fold(0, |all, row| all | row);
                Self::rouse(&mut self.restless, strip, y, cells);
            }
        }
    }

    #[inline]
    fn rouse(restless: &mut Area, strip: usize, y: usize, cells: u64) {
        for (strip, seen) in (strip - 1..).zip(seen_cells(STRIDE)) {
            if cells & seen != 0 {
                restless.add(strip, 1 << (y / CHUNK));
            }
        }
    }

    /// Whether every cell is as it was a stride ago.
    pub fn is_at_rest(&self) -> bool {
        self.restless.strips == 0
    }

    /// Whether anything may have changed near this cell in the last stride.
    pub fn is_restless_at(&self, (x, y): Place) -> bool {
        self.restless.chunks[x / STRIP_WIDTH] & 0b111 << (y / CHUNK - 1) != 0
    }

    /// Whether a step would keep all cells in [`COLUMNS`] and [`ROWS`].
    pub fn has_room(&self) -> bool {
        let chunks = ones(self.restless.strips).map(|strip| self.restless.chunks[strip]);
        self.restless.strips & (0b11 << (STRIPS - 2) | 0b11) == 0
            && chunks.fold(0, |all, chunks| all | chunks) & !(!0 << 3 & !0 >> 3) == 0
    }

    /// A hash of where it is not at rest, which is far quicker than a [signature](Self::signature).
    pub fn outline(&self) -> u64 {
        ones(self.restless.strips).fold(self.restless.strips.into(), |hash, strip| {
            let chunks = self.restless.chunks[strip];
            signature(&[hash, chunks as u64, (chunks >> 64) as u64])
        })
    }

    /// A hash of all that is not at rest.
    pub fn signature(&self) -> u64 {
        // One for each row of a chunk, so that none waits for another.
        let mut hashes = [0; CHUNK];
        for (strip, rows) in self.restless.runs() {
            hashes[0] = signature(&[hashes[0], (strip * HEIGHT + rows.start) as u64]);
            for chunk in self.cells.strips[strip].0[rows].as_chunks::<CHUNK>().0 {
                (hashes.iter_mut().zip(chunk)).for_each(|(hash, row)| *hash = mix(*hash, row));
            }
        }
        signature(&hashes)
    }
}

/// A hash that is the same in every run, as the course of a search must be.
pub(crate) fn signature(rows: &[u64]) -> u64 {
    rows.iter().fold(0, mix)
}

#[inline(always)]
fn mix(hash: u64, row: &u64) -> u64 {
    (hash.rotate_left(23) ^ row).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};

    use super::*;
    use crate::rule::{Rule, Transition, TruthTable};

    fn naive(cells: &BTreeSet<Place>, table: &TruthTable) -> BTreeSet<Place> {
        let mut blocks = BTreeMap::new();
        for &(x, y) in cells {
            for bit in 0..9 {
                *blocks
                    .entry((x + bit % 3 - 1, y + bit / 3 - 1))
                    .or_insert(0) |= 1 << bit;
            }
        }
        blocks.retain(|_, block| table.get(*block));
        blocks.into_keys().collect()
    }

    #[test]
    fn every_instruction_set_matches_a_naive_field() {
        let mut rng = fastrand::Rng::with_seed(1);
        let rules =
            "B3/S23 B36/S23 B3/S2-i34q B37e/S23-a6n B2e3-ky/S1c2-a3aj B2/S34H B01245/S0124 W110";
        for text in rules.split(' ') {
            let Transition::TwoStates(tables) = text.parse::<Rule>().unwrap().transition() else {
                unreachable!()
            };
            // Some small patches, which come to rest at different times, and one of many chunks.
            let mut cells = BTreeSet::new();
            for [width, height] in [[12, 12], [70, 6], [9, 9], [3, 560]] {
                let (left, top) = (rng.usize(400..520), rng.usize(250..400));
                let random = |_| (left + rng.usize(..width), top + rng.usize(..height));
                cells.extend((0..width * height / 2).map(random));
            }
            let mut fields = Vec::from_iter(StripKernel::in_every_form(&tables).map(|kernel| {
                let mut field = Field::new();
                cells.iter().for_each(|&cell| field.flip(cell));
                (kernel, field)
            }));
            for round in 0..8 {
                let generations = if round < 6 {
                    STRIDE * rng.usize(1..4)
                } else {
                    1
                };
                for generation in 0..generations {
                    cells = naive(&cells, &tables[(generation + usize::from(round == 7)) % 2]);
                }
                let mut expected = Bitmap::new();
                cells.iter().for_each(|&cell| expected.set(cell));
                for (kernel, field) in &mut fields {
                    match generations {
                        1 => assert!(field.step(kernel, round % 2..round % 2 + 1)),
                        _ => drop(field.stride(kernel, generations / STRIDE)),
                    }
                    assert!(*field.cells() == expected, "{text}, round {round}");
                }
            }
        }
    }
}
