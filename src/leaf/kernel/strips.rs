//! The two-state kernel for cells that are stepped in place.
//!
//! The plane is cut into upright *strips*, each an array of 64-bit rows. A row holds
//! [`STRIP_WIDTH`] cells in its middle, and is empty for [`STRIDE`] cells at either end, where the
//! kernel puts those of the next strip. Eight rows are a [`Chunk`].
//!
//! The kernel takes the restless runs of chunks, each with one more chunk above and below, and lays
//! them end to end in one column. That is cut into a share for each lane, and advanced. What runs into
//! a neighbour in the column, or in from the side, spoils only cells that are not taken back.

use std::hint::select_unpredictable;
use std::ops::Range;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};

use super::forms::{Compiled, Form, Task, chosen};
use super::lanes::Lanes;
use super::logic::Logic;
use super::spans::Spans;
use crate::integer::ones;
use crate::leaf::bytes::{gather_ones, spread};
use crate::rule::TruthTable;

/// The most generations in one pass. A wider margin would waste more cells than it saves passes.
pub(crate) const STRIDE: usize = 4;

pub(crate) const STRIP_WIDTH: usize = 64 - 2 * STRIDE;

/// The rows of a [`Chunk`].
pub(crate) const CHUNK: usize = 2 * STRIDE;

/// The bits of a row that hold its cells.
pub(crate) const INSIDE: u64 = !0 << STRIDE & !0 >> STRIDE;

/// The cells of a row that the strip to the west, its own and that to the east see in so many
/// generations.
#[inline(always)]
pub(crate) const fn seen_cells(generations: usize) -> [u64; 3] {
    let (west, east) = (INSIDE << generations, INSIDE >> generations);
    [INSIDE & !west, INSIDE, INSIDE & !east]
}

/// A bit for each of up to 64 cells of state 0 or 1, the first lowest.
#[inline(always)]
pub(crate) fn pack_row(cells: &[u8]) -> u64 {
    let (eights, rest) = cells.as_chunks::<8>();
    let last = (rest.iter().rev()).fold(0, |row, &cell| 2 * row + u64::from(cell));
    (eights.iter().rev()).fold(last, |row, &eight| {
        row << 8 | u64::from(gather_ones(u64::from_le_bytes(eight)))
    })
}

/// The reverse of [`pack_row`].
#[inline(always)]
pub(crate) fn unpack_row(mut row: u64, cells: &mut [u8]) {
    let (eights, rest) = cells.as_chunks_mut::<8>();
    for eight in eights {
        (*eight, row) = (spread(row as u8).to_le_bytes(), row >> 8);
    }
    for cell in rest {
        (*cell, row) = (row as u8 & 1, row >> 1);
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Chunk(pub [u64; CHUNK]);

/// A set of the chunks of a tile, which is a part of a strip. Bit 1 is the tile's first. Bit 0 is the
/// last of the tile above, and the bit after the tile's last is the first of the tile below.
pub(crate) type Bands = u64;

/// A tile that is to be advanced.
#[derive(Clone, Copy, Zeroable)]
pub(crate) struct Due {
    /// The numbers of the nine tiles around and including it, row by row.
    pub links: [[u32; 3]; 3],
    /// Only cells within a [`STRIDE`] of these can change.
    pub restless: Bands,
    /// The answer: where it differs from what it has replaced, in each of the [`seen_cells`].
    pub changes: [Bands; 3],
}

impl Due {
    #[inline(always)]
    pub fn new(links: [[u32; 3]; 3], restless: Bands) -> Self {
        Self {
            links,
            restless,
            changes: [0; 3],
        }
    }

    #[inline(always)]
    pub fn tile(&self) -> u32 {
        self.links[1][1]
    }

    /// The chunks that go into the column, if a tile has so many, which is at most 61.
    #[inline(always)]
    pub fn read(&self, height: usize) -> Bands {
        (self.restless << 1 | self.restless | self.restless >> 1) & ((4 << height) - 1)
    }

    /// The first and the last of each run of those. The outer half of both is only read.
    #[inline(always)]
    pub fn runs(&self, height: usize) -> impl Iterator<Item = (usize, usize)> + use<> {
        let read = self.read(height);
        ones(read & !(read << 1)).zip(ones(read & !(read >> 1)))
    }
}

/// The edges of a bounded grid, as they cross the column of one pass.
pub(crate) trait Border {
    /// Adds the cells that are seen beyond the edges.
    fn add_images(&self, column: &mut [Chunk]);

    /// Kills the cells beyond the edges.
    fn clear_outside(&self, column: &mut [Chunk]);

    /// Whether those cells have to be killed after every generation.
    fn is_wall(&self) -> bool;
}

/// Where the kernel works.
#[derive(Default)]
pub(crate) struct Scratch {
    column: Vec<Chunk>,
    /// The column's rows, and those in which cells may live, as the lanes have them.
    vectors: Vec<Chunk>,
    floor: Vec<Chunk>,
}

/// Tiles to advance together.
pub(crate) struct Batch<'a> {
    pub due: &'a mut [Due],
    /// The chunks of a tile. In the source it starts at its number times that, and in the target so
    /// many chunks earlier as that has `skipped`.
    pub height: usize,
    pub skipped: usize,
    pub source: &'a [Chunk],
    pub target: &'a mut [Chunk],
    pub border: Option<&'a dyn Border>,
    pub scratch: &'a mut Scratch,
}

pub(crate) enum Rows<'a> {
    Tiles(Batch<'a>),
    Spans(Spans<'a>),
    /// Rows that have been dealt already: so many vectors of [`StripKernel::lanes`] rows each,
    /// which is an even number. The first and the last vector are spare, and a pass is one generation.
    Dealt(&'a mut [Chunk], usize),
}

/// Gives the kernel its work, and reads the answers to one pass before it gives the next.
pub(crate) trait Passes {
    /// The rows and their generations, which are at most a [`STRIDE`]. Only the parity of the first
    /// generation matters.
    fn next(&mut self) -> Option<(Rows<'_>, Range<usize>)>;
}

/// Two two-state rules of range 1 that take turns, compiled for this processor.
#[derive(Clone)]
pub(crate) struct StripKernel {
    compiled: Arc<Compiled<Strips>>,
    pub lanes: usize,
}

impl StripKernel {
    pub fn new(tables: &[TruthTable; 2]) -> Self {
        Self::in_form(chosen(), tables)
    }

    fn in_form(form: &Form, tables: &[TruthTable; 2]) -> Self {
        let (compiled, lanes) = match form.circuits(tables) {
            Some(circuits) => ((form.strips)(circuits), form.lanes),
            None => ((form.any_rule.strips)(tables), form.any_rule.lanes),
        };
        let compiled = compiled.into();
        Self { compiled, lanes }
    }

    /// One in each instruction set that the processor has.
    #[cfg(test)]
    pub fn in_every_form(tables: &[TruthTable; 2]) -> impl Iterator<Item = Self> {
        super::forms::available().map(|form| Self::in_form(form, tables))
    }

    pub fn advance(&self, passes: &mut dyn Passes) {
        (self.compiled)(passes);
    }
}

pub(super) struct Strips;

impl Task for Strips {
    type Work<'a> = &'a mut dyn Passes;

    #[inline(always)]
    fn run<V: Lanes, const STRIP: usize>(passes: Self::Work<'_>, logic: &mut [impl Logic<V>; 2]) {
        while let Some((mut rows, generations)) = passes.next() {
            while pass::<V>(&mut rows, generations.clone(), logic) {}
        }
    }
}

/// Tells whether to make another with the same rows.
#[inline(always)]
fn pass<V: Lanes>(
    rows: &mut Rows<'_>,
    generations: Range<usize>,
    logic: &mut [impl Logic<V>; 2],
) -> bool {
    let is_one_column = !matches!(rows, Rows::Dealt(..));
    let (vectors, share, floor) = match rows {
        Rows::Tiles(batch) => batch.load::<V>(),
        Rows::Spans(spans) => {
            let (vectors, share) = spans.load::<V>();
            (vectors, share, &[][..])
        }
        Rows::Dealt(chunks, count) => (cast_slice_mut(chunks), *count - 2, &[][..]),
    };
    // A lane's share goes on into the next lane's, and moves down a row in each generation. So none
    // needs the last rows of the generation before until its own end, and none has to wait.
    for (done, generation) in generations.clone().enumerate() {
        let window = &mut vectors[done..done + share + 2];
        if is_one_column {
            window[share] = window[0].next_lane();
            window[share + 1] = window[1].next_lane();
        }
        logic[generation % 2].generation(window);
        for (rows, &floor) in window.iter_mut().zip(floor.get(done..).unwrap_or_default()) {
            *rows = *rows & floor;
        }
    }
    match rows {
        Rows::Tiles(batch) => batch.store::<V>(share, generations.len()),
        Rows::Spans(spans) => return spans.store::<V>(share, generations.len()),
        Rows::Dealt(..) => {}
    }
    false
}

/// Whole blocks of vectors reach less than this many chunks beyond the column.
const SLACK: usize = 18;

impl Batch<'_> {
    /// The vectors to advance, how many rows each lane has of them, and any floor.
    #[inline(always)]
    fn load<V: Lanes>(&mut self) -> (&mut [V], usize, &[V]) {
        let chunks = self.gather::<V>();
        let Scratch {
            column,
            vectors,
            floor,
        } = &mut *self.scratch;
        let (share, mut floor_vectors) = ((CHUNK * chunks).div_ceil(2 * V::COUNT) * 2, &mut [][..]);
        if let Some(border) = self.border {
            border.add_images(column);
        }
        let vectors = cast_slice_mut(vectors);
        deal::<V>(column, share, share, vectors);
        if let Some(border) = self.border.filter(|border| border.is_wall()) {
            column[..chunks].fill(Chunk([!0; CHUNK]));
            border.clear_outside(column);
            floor.resize(column.len(), Chunk::default());
            deal::<V>(column, share, share + STRIDE, cast_slice_mut(floor));
            floor_vectors = &mut cast_slice_mut(floor)[..share + STRIDE];
        }
        (vectors, share, floor_vectors)
    }

    #[inline(always)]
    fn store<V: Lanes>(&mut self, share: usize, generations: usize) {
        let seen = seen_cells(generations);
        let Scratch {
            column, vectors, ..
        } = &mut *self.scratch;
        collect::<V>(
            &cast_slice(vectors)[generations..],
            share,
            &mut cast_slice_mut(column)[generations..],
        );
        if let Some(border) = self.border.filter(|border| !border.is_wall()) {
            border.clear_outside(column);
        }
        self.scatter([V::splat(seen[0]), V::splat(seen[1]), V::splat(seen[2])]);
    }

    /// Fills the column, with the cells of the next strips at the sides, and tells its length.
    #[inline(always)]
    fn gather<V: Lanes>(&mut self) -> usize {
        let (source, height, mut count) = (self.source, self.height, 0);
        for due in &*self.due {
            for (first, last) in due.runs(height) {
                if count + last - first + SLACK >= self.scratch.column.len() {
                    self.scratch.grow(count + last - first + SLACK);
                }
                let mut read = Reading {
                    source,
                    height,
                    column: &mut self.scratch.column[count..],
                };
                if first == 0 {
                    read.chunks::<V>(due.links[0], height - 1..height);
                }
                read.chunks::<V>(due.links[1], first.max(1) - 1..last.min(height));
                if last > height {
                    read.chunks::<V>(due.links[2], 0..1);
                }
                count += last - first + 1;
            }
        }
        count
    }

    /// Undoes [`gather`](Self::gather), and notes what has changed.
    #[inline(always)]
    fn scatter<V: Lanes>(&mut self, seen: [V; 3]) {
        /// The cells to take of the first chunk of a run, of those between, and of the last.
        static SOUND: [Chunk; 3] = {
            let (all, none) = (INSIDE, 0);
            [
                Chunk([none, none, none, none, all, all, all, all]),
                Chunk([all; CHUNK]),
                Chunk([all, all, all, all, none, none, none, none]),
            ]
        };
        let mut column = &self.scratch.column[..];
        for due in &mut *self.due {
            let target = &mut self.target[due.tile() as usize * self.height - self.skipped..];
            let mut changes = Changes::default();
            for (first, last) in due.runs(self.height) {
                let new;
                (new, column) = column.split_at(last - first + 1);
                if first > 0 {
                    changes.take(first, &mut target[first - 1], &new[0], &SOUND[0], seen);
                }
                let between = target[first..last - 1].iter_mut().zip(&new[1..]);
                for (band, (own, new)) in (first + 1..).zip(between) {
                    changes.take(band, own, new, &SOUND[1], seen);
                }
                if last <= self.height {
                    changes.take(
                        last,
                        &mut target[last - 1],
                        &new[last - first],
                        &SOUND[2],
                        seen,
                    );
                }
            }
            due.changes = [changes.west, changes.own, changes.east];
        }
    }
}

impl Scratch {
    #[cold]
    fn grow(&mut self, chunks: usize) {
        self.column
            .resize(chunks + chunks / 4 + 1, Chunk::default());
        self.vectors.resize(self.column.len(), Chunk::default());
    }
}

/// Chunks on their way into the rest of a column.
struct Reading<'a> {
    source: &'a [Chunk],
    height: usize,
    column: &'a mut [Chunk],
}

impl Reading<'_> {
    /// Takes some of the middle one of three tiles that lie side by side.
    #[inline(always)]
    fn chunks<V: Lanes>(&mut self, [west, own, east]: [u32; 3], chunks: Range<usize>) {
        let (source, height, length, part) = (
            self.source,
            self.height,
            chunks.len(),
            std::mem::take(&mut self.column),
        );
        let (part, rest) = part.split_at_mut(length);
        let west = &source[west as usize * height + chunks.start..][..length];
        let own = &source[own as usize * height + chunks.start..][..length];
        let east = &source[east as usize * height + chunks.start..][..length];
        for at in 0..length {
            join::<V>(&mut part[at], &west[at], &own[at], &east[at]);
        }
        self.column = rest;
    }
}

#[inline(always)]
fn join<V: Lanes>(joined: &mut Chunk, west: &Chunk, own: &Chunk, east: &Chunk) {
    for y in (0..CHUNK).step_by(V::COUNT) {
        let rows = V::read(&own.0[y..]).between(V::read(&west.0[y..]), V::read(&east.0[y..]));
        rows.write(&mut joined.0[y..]);
    }
}

/// Gives each lane so many `rows` of the column, which start a `share` after those of the one before.
#[inline(always)]
fn deal<V: Lanes>(column: &[Chunk], share: usize, rows: usize, vectors: &mut [V]) {
    let column: &[u64] = cast_slice(column);
    // No place is beyond this. Saying so spares a check for each.
    let last = column
        .len()
        .checked_sub(V::COUNT)
        .expect("a column has slack");
    for y in (0..rows).step_by(V::COUNT) {
        let block = &mut vectors[y..y + V::COUNT];
        for (lane, vector) in block.iter_mut().enumerate() {
            *vector = V::read(&column[(lane * share + y).min(last)..][..V::COUNT]);
        }
        V::transpose(block);
    }
}

/// Undoes [`deal`]. A lane's last block may run into the next lane's rows, so it goes first.
#[inline(always)]
fn collect<V: Lanes>(vectors: &[V], share: usize, column: &mut [u64]) {
    let last = column
        .len()
        .checked_sub(V::COUNT)
        .expect("a column has slack");
    for block in (0..share.div_ceil(V::COUNT)).rev() {
        let y = block * V::COUNT;
        let block = &mut [V::splat(0); 8][..V::COUNT];
        block.copy_from_slice(&vectors[y..y + V::COUNT]);
        V::transpose(block);
        for (lane, vector) in block.iter().enumerate() {
            vector.write(&mut column[(lane * share + y).min(last)..][..V::COUNT]);
        }
    }
}

/// As in a [`Due`].
#[derive(Default)]
struct Changes {
    west: Bands,
    own: Bands,
    east: Bands,
}

impl Changes {
    /// Takes the `sound` cells of a chunk, and marks its band for each strip that sees a change.
    #[inline(always)]
    fn take<V: Lanes>(
        &mut self,
        band: usize,
        own: &mut Chunk,
        new: &Chunk,
        sound: &Chunk,
        seen: [V; 3],
    ) {
        let mut changes = V::splat(0);
        for y in (0..CHUNK).step_by(V::COUNT) {
            let old = V::read(&own.0[y..]);
            let change = (old ^ V::read(&new.0[y..])) & V::read(&sound.0[y..]);
            (old ^ change).write(&mut own.0[y..]);
            changes = changes | change;
        }
        let band = 1 << band;
        self.west = select_unpredictable(changes.meets(seen[0]), self.west | band, self.west);
        self.own = select_unpredictable(changes.meets(seen[1]), self.own | band, self.own);
        self.east = select_unpredictable(changes.meets(seen[2]), self.east | band, self.east);
    }
}
