//! Small boards of two states, side by side in the lanes of the kernel's vectors.
//!
//! Tiles would spend most of their time on the edges of such a board. Here every board has its edges
//! in the same rows and bits, so one operation on a vector joins those of all.

use std::ops::Range;

use bytemuck::{cast_slice, cast_slice_mut};

use crate::leaf::strips::{
    CHUNK, Chunk, Passes, Rows, STRIP_WIDTH, StripKernel, pack_row, unpack_row,
};
use crate::leaf::{tally, with_vectors};
use crate::sys::prefetch_line;

/// A board is cut into strips, each with a row to spare above and below, and a bit to spare on
/// either side. The strips follow each other, between two more spare rows.
pub(crate) struct Rack {
    kernel: StripKernel,
    width: usize,
    height: usize,
    is_torus: bool,
    /// A row of each board in turn, and then the next row of each.
    rows: Vec<Chunk>,
}

impl Rack {
    /// For boards that have cells. The kernel's two rules are the same.
    pub fn new(kernel: StripKernel, [width, height]: [usize; 2], is_torus: bool) -> Self {
        let mut rack = Self {
            kernel,
            width,
            height,
            is_torus,
            rows: Vec::new(),
        };
        let chunks = (rack.vectors() * rack.lanes()).div_ceil(CHUNK);
        rack.rows.resize(chunks, Chunk::default());
        rack
    }

    /// How many boards it holds.
    #[inline(always)]
    pub fn lanes(&self) -> usize {
        self.kernel.lanes
    }

    #[inline(always)]
    fn strips(&self) -> usize {
        self.width.div_ceil(STRIP_WIDTH)
    }

    fn vectors(&self) -> usize {
        (self.strips() * (self.height + 2) + 2).next_multiple_of(2)
    }

    #[inline(always)]
    fn columns(&self, strip: usize) -> Range<usize> {
        strip * STRIP_WIDTH..self.width.min((strip + 1) * STRIP_WIDTH)
    }

    /// The bits of a strip's rows that have its cells.
    #[inline(always)]
    fn inside(&self, strip: usize) -> u64 {
        (2 << self.columns(strip).len()) - 2
    }

    /// Where the boards' own rows of a strip are.
    #[inline(always)]
    fn rows_of(&self, strip: usize) -> Range<usize> {
        let first = strip * (self.height + 2) + 2;
        first * self.lanes()..(first + self.height) * self.lanes()
    }

    /// Takes the states of a board, row by row.
    pub fn load(&mut self, lane: usize, board: &[u8]) {
        for strip in 0..self.strips() {
            let (place, columns, lanes) = (self.rows_of(strip), self.columns(strip), self.lanes());
            let rows = cast_slice_mut::<_, u64>(&mut self.rows)[place].chunks_exact_mut(lanes);
            for (rows, cells) in rows.zip(board.chunks_exact(self.width)) {
                rows[lane] = pack_row(&cells[columns.clone()]) << 1;
            }
        }
    }

    /// The reverse of [`load`](Self::load).
    pub fn draw(&self, lane: usize, board: &mut [u8]) {
        let (lanes, area) = (self.lanes(), board.len());
        for strip in 0..self.strips() {
            let rows = cast_slice::<_, u64>(&self.rows)[self.rows_of(strip)].chunks_exact(lanes);
            for (rows, cells) in rows.zip(board.chunks_exact_mut(self.width)) {
                let (row, cells) = (rows[lane] >> 1, &mut cells[self.columns(strip)]);
                match cells.first_chunk_mut::<STRIP_WIDTH>() {
                    Some(whole) => unpack_row(row, whole),
                    None => unpack_row(row, cells),
                }
                // The board's next generation is likely to follow in memory.
                prefetch_line(cells.as_ptr().wrapping_add(area));
            }
        }
    }

    /// That of each board, and then zeros.
    pub fn populations(&self) -> [u64; CHUNK] {
        let (rows, mut counts) = (cast_slice::<_, u64>(&self.rows), [0; CHUNK]);
        for strip in 0..self.strips() {
            let (inside, (chunks, rest)) =
                (self.inside(strip), rows[self.rows_of(strip)].as_chunks());
            for (at, sum) in tally(chunks, inside).counts.0.into_iter().enumerate() {
                let last = rest.get(at).map_or(0, |row| (row & inside).count_ones());
                counts[at & (self.lanes() - 1)] += sum + u64::from(last);
            }
        }
        counts
    }

    /// Advances all boards by so many generations, and lets `look` see each.
    pub fn advance(&mut self, generations: u64, look: &mut dyn FnMut(&Self)) {
        self.kernel.clone().advance(&mut Generations {
            rack: self,
            has_begun: false,
            left: generations,
            look,
        });
    }

    /// Puts into the spare bits and rows what is beyond each strip.
    #[inline(always)]
    fn join_edges(&mut self) {
        let (strips, lanes) = (self.strips(), self.lanes());
        for strip in 0..strips {
            let (west, east) = ((strip + strips - 1) % strips, (strip + 1) % strips);
            let [west_width, width] = [west, strip].map(|strip| self.columns(strip).len());
            let from_west = u64::from(self.is_torus || strip > 0);
            let from_east = 2 * u64::from(self.is_torus || east > 0);
            let (inside, places) = (
                self.inside(strip),
                [west, strip, east].map(|at| self.rows_of(at)),
            );
            let rows = cast_slice_mut::<_, u64>(&mut self.rows);
            let join = |west: u64, own: u64, east: u64| {
                own & inside | west >> west_width & from_west | (east & from_east) << width
            };
            let (own, length) = (places[1].clone(), places[1].len());
            if strips == 1 {
                (rows[own.clone()].iter_mut()).for_each(|row| *row = join(*row, *row, *row));
            } else {
                let (before, rest) = rows.split_at_mut(own.start);
                let (middle, after) = rest.split_at_mut(length);
                let beside = |place: &Range<usize>| match place.start < own.start {
                    true => &before[place.start..][..length],
                    false => &after[place.start - own.end..][..length],
                };
                let (west, east) = (beside(&places[0]), beside(&places[2]));
                for at in 0..length {
                    middle[at] = join(west[at], middle[at], east[at]);
                }
            }
            let across = u64::from(self.is_torus).wrapping_neg();
            for lane in 0..lanes {
                rows[own.start - lanes + lane] = rows[own.end - lanes + lane] & across;
                rows[own.end + lane] = rows[own.start + lane] & across;
            }
        }
    }
}

struct Generations<'a> {
    rack: &'a mut Rack,
    has_begun: bool,
    left: u64,
    look: &'a mut dyn FnMut(&Rack),
}

impl Passes for Generations<'_> {
    fn next(&mut self) -> Option<(Rows<'_>, Range<usize>)> {
        if std::mem::replace(&mut self.has_begun, true) {
            (self.look)(self.rack);
        }
        self.left = self.left.checked_sub(1)?;
        with_vectors(
            #[inline(always)]
            || self.rack.join_edges(),
        );
        let vectors = self.rack.vectors();
        Some((Rows::Dealt(&mut self.rack.rows, vectors), 0..1))
    }
}
