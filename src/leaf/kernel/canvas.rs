//! What the kernels for more states and longer ranges share: a square with a byte for each cell.
//!
//! The rows lie end to end, so a neighbour is at a fixed distance, and a run of rows is one loop.
//! Cells at the sides see the far end of another row. What that spoils never reaches the middle.

use std::ops::Range;
use std::sync::Arc;

use super::lanes::Portable;
use super::range::RangeKernel;
use super::{Geometry, Job};
use crate::leaf::{Layout, Leaf, Square};

/// The cells that are computed together. The compiler turns loops of this length into vectors.
pub(crate) const CHUNK: usize = 64;

pub(super) type Chunk<T> = [T; CHUNK];

#[inline(always)]
pub(super) fn chunk<T>(cells: &[T], start: usize) -> &Chunk<T> {
    &cells[start..start + CHUNK].as_chunks().0[0]
}

#[inline(always)]
pub(super) fn chunk_mut<T>(cells: &mut [T], start: usize) -> &mut Chunk<T> {
    &mut cells[start..start + CHUNK].as_chunks_mut().0[0]
}

/// The cells to compute in one generation.
pub(crate) struct Cone {
    /// The length of a row.
    pub side: usize,
    /// Where the square starts on the canvas.
    pub corner: usize,
    /// No cell nearer than this to an edge can still reach the middle.
    pub margin: usize,
    /// Outside these rows, no cell that matters is alive now; and next.
    pub live: Range<usize>,
    pub rows: Range<usize>,
    /// How many the job has done, and one more if rules take turns and the second came first.
    pub generation: usize,
}

impl Cone {
    /// The places on the canvas of the rows, and on to a whole number of chunks.
    #[inline(always)]
    pub fn span(&self) -> Range<usize> {
        let start = self.corner + self.rows.start * self.side;
        start..start + (self.rows.len() * self.side).next_multiple_of(CHUNK)
    }

    /// Where the fewest runs of so many `lanes` start that cover a row but for its margins.
    #[inline(always)]
    pub(super) fn columns(&self, lanes: usize) -> impl Iterator<Item = usize> + use<> {
        let count = (self.side - 2 * self.margin).div_ceil(lanes);
        let first = self.margin.min(self.side - count * lanes);
        (0..count).map(move |run| first + run * lanes)
    }
}

/// What a canvas has before its first row and after its last, for all that a chunk there reads.
pub(crate) fn room_around(side: usize) -> usize {
    4 * side.max(3 * CHUNK / 2)
}

/// A rule that works on a canvas.
pub(super) trait Painter: Send + Sync + 'static {
    /// What it keeps from one generation to the next.
    type Scratch;

    fn scratch(&self) -> Self::Scratch;

    /// Writes to `new` what the cells of `old` in the cone become. It may write any of the rule's
    /// states to the others, if they are outside the margin.
    fn generation<I: ByteSet>(
        &self,
        scratch: &mut Self::Scratch,
        cone: &Cone,
        old: &[u8],
        new: &mut [u8],
    );
}

/// An instruction set for vectors of bytes.
pub(super) trait ByteSet: Sized + 'static {
    /// Does `work` with these instructions, as far as it is inlined. What it reads of `fixed` can stay
    /// in registers.
    #[inline(always)]
    fn enter<F>(fixed: &F, work: impl FnOnce(&F)) {
        work(fixed);
    }

    /// For each lane, 0 unless bit `low` of byte `high` of the table is set.
    fn look_up(table: &[u8; 64], high: &Chunk<u8>, low: &Chunk<u8>) -> Chunk<u8>;
}

impl ByteSet for Portable {
    #[inline(always)]
    fn look_up(table: &[u8; 64], high: &Chunk<u8>, low: &Chunk<u8>) -> Chunk<u8> {
        std::array::from_fn(|at| table[usize::from(high[at] % 64)] & 1 << (low[at] % 8))
    }
}

/// Squares of the base level that are advanced in place of their middles, one after the other.
pub(crate) trait Canvases {
    /// Fills the canvas with the next square, if there is one.
    fn load(&mut self, cells: &mut [u8]) -> bool;

    /// Kills any cells that stay dead whatever the rule says.
    fn clear_walls(&self, cells: &mut [u8]);

    /// Takes the square back.
    fn store(&mut self, cells: &mut [u8]);
}

enum Work<'a> {
    Leaves(Job<'a>),
    /// With their generations, and the width of the margin that is not wanted back.
    Canvases(&'a mut dyn Canvases, Range<usize>, usize),
}

/// A rule with more states or a longer range, compiled for this processor.
#[derive(Clone)]
pub(crate) struct CanvasKernel {
    squares: Arc<dyn Fn(Work<'_>) + Send + Sync>,
    /// For a longer range, what also takes canvases of other sizes.
    pub any_size: Option<RangeKernel>,
}

impl CanvasKernel {
    pub(super) fn advance(&self, job: Job<'_>) {
        (self.squares)(Work::Leaves(job));
    }

    /// Advances all cells but those of the `margin`, which is at most a quarter of the side and no
    /// less than the cells can travel. The `generations` start at 0, or at 1 if the second of two
    /// rules comes first.
    pub fn advance_all(
        &self,
        squares: &mut dyn Canvases,
        generations: Range<usize>,
        margin: usize,
    ) {
        (self.squares)(Work::Canvases(squares, generations, margin));
    }
}

/// The kernel of a `painter`, given its geometry and whether it brings empty space to life.
pub(super) fn on_canvas<I: ByteSet>(
    (geometry, is_spontaneous): (Geometry, bool),
    painter: impl Painter,
) -> CanvasKernel {
    let easel = Easel {
        geometry,
        is_spontaneous,
        painter,
    };
    // Leaves get a function of their own, in which the loops can keep their constants in registers.
    let squares = Arc::new(move |work: Work<'_>| match work {
        Work::Leaves(_) => I::enter(
            &easel,
            #[inline(always)]
            |easel| easel.paint::<I, true>(work),
        ),
        Work::Canvases(..) => I::enter(
            &easel,
            #[inline(always)]
            |easel| easel.paint::<I, false>(work),
        ),
    });
    CanvasKernel {
        squares,
        any_size: None,
    }
}

struct Easel<P> {
    geometry: Geometry,
    is_spontaneous: bool,
    painter: P,
}

impl<P: Painter> Easel<P> {
    #[inline(always)]
    fn paint<I: ByteSet, const ON_LEAVES: bool>(&self, mut work: Work<'_>) {
        assert!(matches!(work, Work::Leaves(_)) == ON_LEAVES);
        let (Geometry { layout, range, .. }, fours) = (self.geometry, self.geometry.fours());
        let (side, range) = (1_usize << self.geometry.base_level, range as usize);
        let (generations, last_margin, has_walls) = match &work {
            Work::Leaves(job) => (0..job.generations, side / 4, job.walls.is_some()),
            Work::Canvases(_, generations, margin) => (generations.clone(), *margin, false),
        };
        let corner = room_around(side);
        let (square, length) = (corner..corner + side * side, 2 * corner + side * side);
        let mut canvases = vec![0; (2 + usize::from(has_walls)) * length + CHUNK];
        let aligned = canvases.as_ptr().align_offset(CHUNK).min(CHUNK);
        let (mut old, rest) = canvases[aligned..].split_at_mut(length);
        let (mut new, walls) = rest.split_at_mut(length);
        let mut scratch = self.painter.scratch();

        for index in 0.. {
            let (own, cells) = (index * fours..(index + 1) * fours, &mut old[square.clone()]);
            let mut live = match &mut work {
                Work::Leaves(job) if own.start == job.squares.len() => break,
                Work::Leaves(job) => {
                    if let Some(leaves) = job.walls {
                        let walls = &mut walls[square.clone()];
                        unpack(layout, &leaves[own.clone()], walls, side);
                    }
                    unpack(layout, &job.squares[own.clone()], cells, side)
                }
                Work::Canvases(squares, ..) => match squares.load(cells) {
                    true => live_rows(cells, side),
                    false => break,
                },
            };
            if self.is_spontaneous {
                live = 0..side;
            }
            new[square.clone()].fill(0);
            for generation in generations.clone() {
                let margin = last_margin - (generations.end - 1 - generation) * range;
                let later = live.start.saturating_sub(range)..live.end + range;
                let cone = Cone {
                    side,
                    corner,
                    margin,
                    rows: later.start.max(margin)..later.end.min(side - margin),
                    live: std::mem::replace(&mut live, later),
                    generation,
                };
                self.painter.generation::<I>(&mut scratch, &cone, old, new);
                if has_walls {
                    for (cell, &wall) in new[cone.span()].iter_mut().zip(&walls[cone.span()]) {
                        *cell = if (wall != 0) == self.is_spontaneous {
                            *cell
                        } else {
                            0
                        };
                    }
                } else if let Work::Canvases(squares, ..) = &work {
                    squares.clear_walls(&mut new[square.clone()]);
                }
                std::mem::swap(&mut old, &mut new);
            }
            match &mut work {
                Work::Leaves(job) => {
                    let middle = &old[corner + side / 4 * (side + 1)..];
                    for (place, leaf) in job.results[own].iter_mut().enumerate() {
                        let [x, y] = unzip(place, layout);
                        *leaf = layout.pack(&middle[y * side + x..], side);
                    }
                }
                Work::Canvases(squares, ..) => squares.store(&mut old[square.clone()]),
            }
        }
    }
}

/// Rows that hold all the live cells, and reach the middle if there are none.
#[inline(always)]
fn live_rows(cells: &[u8], side: usize) -> Range<usize> {
    let (words, is_live) = (cells.as_chunks::<16>().0, |word: &[u8; 16]| {
        *word != [0; 16]
    });
    let row = |word: Option<usize>| word.map_or(side / 2, |word| (16 * word) >> side.ilog2());
    row(words.iter().position(is_live))..row(words.iter().rposition(is_live)) + 1
}

/// Draws leaves that are in Z order, and gives rows that hold all the live cells.
#[inline(always)]
fn unpack(layout: Layout, leaves: &[Square<'_>], cells: &mut [u8], side: usize) -> Range<usize> {
    cells.fill(0);
    let (mut top, mut bottom) = (side, 0);
    for (place, &leaf) in leaves.as_flattened().iter().enumerate() {
        if !Leaf::is_blank(leaf) {
            let [x, y] = unzip(place, layout);
            layout.unpack(leaf, &mut cells[y * side + x..], side);
            (top, bottom) = (top.min(y), bottom.max(y + layout.side()));
        }
    }
    top.min(bottom)..bottom
}

/// The corner of the leaf that has this place in Z order, which is below 2^16.
#[inline(always)]
fn unzip(place: usize, layout: Layout) -> [usize; 2] {
    let mut bits = place & 0x5555 | (place & 0xaaaa) << 15;
    bits = (bits | bits >> 1) & 0x3333_3333;
    bits = (bits | bits >> 2) & 0x0f0f_0f0f;
    bits = (bits | bits >> 4) & 0x00ff_00ff;
    [
        (bits & 0xff) << layout.level(),
        (bits >> 16) << layout.level(),
    ]
}
