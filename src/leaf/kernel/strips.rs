//! The two-state kernel for cells that are stepped in place.
//!
//! The plane is cut into upright *strips*, each an array of 64-bit rows. A row holds
//! [`STRIP_WIDTH`] cells in its middle, and is empty for [`STRIDE`] cells at either end, where the
//! kernel puts those of the next strip. Eight rows are a [`Chunk`].
//!
//! The kernel is given [runs](Run) of chunks, and lays them end to end in one column. That is cut
//! into a part for each lane, and advanced. What runs into a neighbour in the column, or in from the
//! side, spoils only cells that are not taken back.

use std::ops::Range;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};

use super::forms::{Compiled, Form, Task, chosen};
use super::lanes::Lanes;
use super::logic::Logic;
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

/// Chunks of one strip, one below the other. The outer half of the first and of the last is only
/// read, and all the rest is advanced.
#[derive(Clone, Copy)]
pub(crate) struct Run {
    /// Where to find the first chunk, those between and the last, each in the strip to the west,
    /// its own and that to the east.
    pub sources: [[u32; 3]; 3],
    /// At most [`Self::MOST_BETWEEN`].
    pub between: u32,
    /// Where the second chunk goes.
    pub target: u32,
    /// Whether the first and the last chunk are written too, next to those between.
    pub writes_ends: [bool; 2],
    /// The answer: the chunks where the target has changed in the [`seen_cells`], the first lowest.
    pub changes: [u64; 3],
}

impl Run {
    pub const MOST_BETWEEN: usize = 62;

    #[inline(always)]
    pub fn chunks(&self) -> usize {
        self.between as usize + 2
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

/// Runs to advance together.
pub(crate) struct Runs<'a> {
    pub runs: &'a mut [Run],
    /// `None` if it is the target.
    pub source: Option<&'a [Chunk]>,
    pub target: &'a mut [Chunk],
    pub border: Option<&'a dyn Border>,
    pub scratch: &'a mut Scratch,
}

pub(crate) enum Rows<'a> {
    Runs(Runs<'a>),
    /// Rows that have been dealt already: so many vectors of [`StripKernel::lanes`] rows each,
    /// which is an even number. The first and the last vector are spare.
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
        Self {
            compiled: (form.compile_strips)(tables).into(),
            lanes: form.lanes,
        }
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
            let (vectors, floor) = match &mut rows {
                Rows::Runs(runs) => runs.load::<V>(),
                Rows::Dealt(chunks, count) => (&mut cast_slice_mut(chunks)[..*count], &[][..]),
            };
            let last = vectors.len() - 1;
            for generation in generations.clone() {
                vectors[0] = vectors[last - 1].previous_lane();
                vectors[last] = vectors[1].next_lane();
                logic[generation % 2].generation(vectors);
                for (rows, &floor) in vectors[1..].iter_mut().zip(floor) {
                    *rows = *rows & floor;
                }
            }
            if let Rows::Runs(runs) = &mut rows {
                runs.store::<V>(last - 1, seen_cells(generations.len()));
            }
        }
    }
}

/// Whole blocks of vectors reach less than this many chunks beyond the column.
const SLACK: usize = 12;

impl Runs<'_> {
    /// The vectors to advance, and any floor for all of them but the first.
    #[inline(always)]
    fn load<V: Lanes>(&mut self) -> (&mut [V], &[V]) {
        let Scratch {
            column,
            vectors,
            floor,
        } = &mut *self.scratch;
        let chunks = self.runs.iter().map(Run::chunks).sum::<usize>();
        let share = (CHUNK * chunks).div_ceil(2 * V::COUNT) * 2;
        if column.len() < chunks + SLACK {
            column.resize(chunks + SLACK, Chunk::default());
            vectors.resize(chunks + SLACK, Chunk::default());
        }
        let mut floor_vectors = &mut [][..];
        if let Some(border) = self.border.filter(|border| border.is_wall()) {
            column[..chunks].fill(Chunk([!0; CHUNK]));
            border.clear_outside(column);
            floor.resize(column.len(), Chunk::default());
            deal::<V>(column, share, cast_slice_mut(floor));
            floor_vectors = &mut cast_slice_mut(floor)[..share];
        }
        gather::<V>(self.source.unwrap_or(self.target), self.runs, column);
        if let Some(border) = self.border {
            border.add_images(column);
        }
        let vectors = cast_slice_mut(vectors);
        deal::<V>(column, share, &mut vectors[1..]);
        (&mut vectors[..share + 2], floor_vectors)
    }

    #[inline(always)]
    fn store<V: Lanes>(&mut self, share: usize, seen: [u64; 3]) {
        let Scratch {
            column, vectors, ..
        } = &mut *self.scratch;
        collect::<V>(&cast_slice(vectors)[1..], share, column);
        if let Some(border) = self.border.filter(|border| !border.is_wall()) {
            border.clear_outside(column);
        }
        scatter::<V>(column, self.runs, self.target, seen);
    }
}

/// Fills the column, with the cells of the next strips at the sides.
#[inline(always)]
fn gather<V: Lanes>(source: &[Chunk], runs: &[Run], mut column: &mut [Chunk]) {
    for run in runs {
        let (length, own_column);
        (length, (own_column, column)) = (run.between as usize, column.split_at_mut(run.chunks()));
        let ([first, between @ .., last], [above, [west, own, east], below]) =
            (own_column, run.sources)
        else {
            unreachable!("a run has at least two chunks");
        };
        for (chunk, [west, own, east]) in [(first, above), (last, below)] {
            let (west, east) = (&source[west as usize], &source[east as usize]);
            join::<V>(chunk, west, &source[own as usize], east);
        }
        let west = &source[west as usize..][..length];
        let own = &source[own as usize..][..length];
        let east = &source[east as usize..][..length];
        for at in 0..length {
            join::<V>(&mut between[at], &west[at], &own[at], &east[at]);
        }
    }
}

#[inline(always)]
fn join<V: Lanes>(joined: &mut Chunk, west: &Chunk, own: &Chunk, east: &Chunk) {
    for y in (0..CHUNK).step_by(V::COUNT) {
        let rows = V::read(&own.0[y..]).between(V::read(&west.0[y..]), V::read(&east.0[y..]));
        rows.write(&mut joined.0[y..]);
    }
}

/// Gives each lane `share` rows of the column in turn.
#[inline(always)]
fn deal<V: Lanes>(column: &[Chunk], share: usize, vectors: &mut [V]) {
    let column: &[u64] = cast_slice(column);
    for y in (0..share).step_by(V::COUNT) {
        let (block, column) = (&mut vectors[y..y + V::COUNT], &column[y..]);
        for (lane, vector) in block.iter_mut().enumerate() {
            *vector = V::read(&column[lane * share..]);
        }
        V::transpose(block);
    }
}

/// Undoes [`deal`]. A lane's last block may run into the next lane's rows, so it goes first.
#[inline(always)]
fn collect<V: Lanes>(vectors: &[V], share: usize, column: &mut [Chunk]) {
    let column: &mut [u64] = cast_slice_mut(column);
    for block in (0..share.div_ceil(V::COUNT)).rev() {
        let y = block * V::COUNT;
        let (block, column) = (&mut [V::splat(0); 8][..V::COUNT], &mut column[y..]);
        block.copy_from_slice(&vectors[y..y + V::COUNT]);
        V::transpose(block);
        for (lane, vector) in block.iter().enumerate() {
            vector.write(&mut column[lane * share..]);
        }
    }
}

/// Undoes [`gather`], and notes what has changed.
#[inline(always)]
fn scatter<V: Lanes>(mut column: &[Chunk], runs: &mut [Run], target: &mut [Chunk], seen: [u64; 3]) {
    /// The cells to take of the first chunk of a run, of those between, and of the last.
    static SOUND: [Chunk; 3] = {
        let (all, none) = (INSIDE, 0);
        [
            Chunk([none, none, none, none, all, all, all, all]),
            Chunk([all; CHUNK]),
            Chunk([all, all, all, all, none, none, none, none]),
        ]
    };
    let seen = [V::splat(seen[0]), V::splat(seen[1]), V::splat(seen[2])];
    for run in runs {
        let new;
        (new, column) = column.split_at(run.chunks());
        let [first, between @ .., last] = new else {
            unreachable!("a run has at least two chunks");
        };
        let (start, mut changes) = (run.target as usize, [0; 3]);
        let end = start + between.len();
        if run.writes_ends[1] {
            take(&mut target[end], last, &SOUND[2], seen, &mut changes);
        }
        for (own, new) in target[start..end].iter_mut().zip(between).rev() {
            take(own, new, &SOUND[1], seen, &mut changes);
        }
        if run.writes_ends[0] {
            take(&mut target[start - 1], first, &SOUND[0], seen, &mut changes);
        } else {
            changes = [2 * changes[0], 2 * changes[1], 2 * changes[2]];
        }
        run.changes = changes;
    }
}

/// Takes the `sound` cells of a chunk, and pushes a bit for each strip that sees a change.
#[inline(always)]
fn take<V: Lanes>(own: &mut Chunk, new: &Chunk, sound: &Chunk, seen: [V; 3], marks: &mut [u64; 3]) {
    let mut changes = V::splat(0);
    for y in (0..CHUNK).step_by(V::COUNT) {
        let old = V::read(&own.0[y..]);
        let change = (old ^ V::read(&new.0[y..])) & V::read(&sound.0[y..]);
        (old ^ change).write(&mut own.0[y..]);
        changes = changes | change;
    }
    for side in 0..3 {
        marks[side] = 2 * marks[side] + u64::from(changes.meets(seen[side]));
    }
}
