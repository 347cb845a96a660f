//! Tiles for two states and range 1: a part of a [strip](crate::leaf::strips), with a chunk to a band.

use std::ops::Range;

use bytemuck::{cast_slice, cast_slice_mut};

use super::area::{Area, Point};
use super::coast::{Coast, Seam};
use super::extent::Extent;
use super::format::{Shape, Share, States, TileFormat};
use crate::leaf::strips::{
    Bands, Batch, Border, CHUNK, Chunk, INSIDE, Passes, Rows, STRIDE, STRIP_WIDTH, Scratch,
    StripKernel, pack_row, unpack_row,
};
use crate::leaf::{Layout, Leaf, Row, Tally, tally, with_vectors};
use crate::sys::prefetch;

/// Taller tiles would waste memory on lone ships. Lower ones would have more runs, each of which
/// reads two chunks that it does not write.
const CHUNKS: usize = 32;
const HEIGHT: usize = CHUNKS * CHUNK;

/// The kernel is given about so many chunks at a time, which stay in the nearest cache.
const BATCH: usize = 96;

pub(super) struct BitTiles(pub StripKernel);

impl BitTiles {
    pub const SHAPE: Shape = Shape {
        size: [STRIP_WIDTH as i64, HEIGHT as i64],
        margin: STRIDE as i64,
        bands: CHUNKS as u32,
        chunks: CHUNKS,
        longest_pass: STRIDE,
        is_banded: true,
        plots_per_weight: 0.092,
    };
}

/// The bit of a row that has column `x`.
#[inline(always)]
fn bit(x: i64) -> u32 {
    (x + STRIDE as i64) as u32
}

/// The bits of a row that have these columns, which are not none.
#[inline(always)]
fn columns(span: Range<i64>) -> u64 {
    !0 << bit(span.start) & !0 >> (64 - bit(span.end))
}

/// The rows that a tile shares with the leaf at `corner`: its own, the leaf's first, and how far the
/// leaf's rows are shifted in 128 bits to put the tile's in the middle 64.
fn shared_rows([x, y]: Point) -> (Range<usize>, usize, u32) {
    let rows = y.max(0) as usize..HEIGHT.min((y + 32) as usize);
    (rows, (-y).max(0) as usize, bit(x + 32))
}

impl TileFormat for BitTiles {
    fn shape(&self) -> Shape {
        Self::SHAPE
    }

    fn band(&self, y: i64) -> u32 {
        y as u32 / CHUNK as u32
    }

    fn advance(&self, share: Share<'_>, scratch: &mut Scratch) {
        if share.new.len() < share.old.len() {
            fetch_borders(&share);
        }
        self.0.advance(&mut Batches {
            shore: Shore {
                old: cast_slice(share.old),
                stretches: Vec::new(),
            },
            share,
            scratch,
            done: 0,
        });
    }

    fn measure(&self, cells: &[Chunk], bands: Bands) -> Extent {
        let first = bands.trailing_zeros() as usize - 1;
        let cells = &cells[first..bands.ilog2() as usize];
        let Tally {
            population,
            union,
            rows: [top, bottom],
            ..
        } = tally(cast_slice(cells), !0);
        if population == 0 {
            return Extent::EMPTY;
        }
        let area = Area {
            start: [union.trailing_zeros().into(), top.into()],
            end: [i64::from(union.ilog2()) + 1, i64::from(bottom) + 1],
        };
        let area = area.moved([-(STRIDE as i64), (first * CHUNK) as i64]);
        let band = |row: u32| 2 << (first + row as usize / CHUNK);
        Extent {
            population,
            area,
            bands: band(top) | band(bottom),
        }
    }

    fn state(&self, cells: &[Chunk], [x, y]: Point) -> u8 {
        (cast_slice::<_, u64>(cells)[y as usize] >> bit(x) & 1) as u8
    }

    fn read_states(&self, cells: &[Chunk], area: Area, states: States<&mut [u8]>) {
        for (y, row) in (area.span(1)).zip(&cast_slice::<_, u64>(cells)[area.indices(1)]) {
            let place = states.row(area, y);
            unpack_row(row >> bit(area.start[0]), &mut states.bytes[place]);
        }
    }

    fn write_states(&self, cells: &mut [Chunk], area: Area, states: States<&[u8]>) {
        for (y, row) in (area.span(1)).zip(&mut cast_slice_mut::<_, u64>(cells)[area.indices(1)]) {
            *row |= pack_row(&states.bytes[states.row(area, y)]) << bit(area.start[0]);
        }
    }

    fn read_leaf(&self, cells: &[Chunk], corner: Point) -> Leaf {
        let ((rows, first, shift), mut leaf) = (shared_rows(corner), Leaf::EMPTY);
        let (left, right) = (32_u32.saturating_sub(shift), shift.saturating_sub(32));
        for (y, &row) in (first..32).zip(&cast_slice::<_, u64>(cells)[rows]) {
            Layout::Bits.add_row(&mut leaf, y, (row << left >> right) as Row, 1);
        }
        leaf
    }

    fn write_leaf(&self, cells: &mut [Chunk], corner: Point, leaf: &Leaf) {
        let (rows, first, shift) = shared_rows(corner);
        let (right, left) = (32_u32.saturating_sub(shift), shift.saturating_sub(32));
        for (y, row) in (first..32).zip(&mut cast_slice_mut::<_, u64>(cells)[rows]) {
            *row |= u64::from(Layout::Bits.row(leaf, y)) << left >> right & INSIDE;
        }
    }
}

/// Starts to fetch the rows that a share reads above and below its tiles, where another thread has
/// written them. One by one, each would be a long wait.
fn fetch_borders(share: &Share<'_>) {
    let own = share.first..share.first + share.new.len() / CHUNKS;
    let fetch = |tile: u32, chunk: usize| {
        if !own.contains(&(tile as usize)) {
            prefetch(share.old, tile as usize * CHUNKS + chunk);
        }
    };
    for due in &*share.due {
        fetch(due.links[0][1], CHUNKS - 1);
        fetch(due.links[2][1], 0);
        let coast = share
            .is_bounded
            .then(|| &share.tiles[due.tile() as usize].coast);
        for seam in coast.into_iter().flatten().flat_map(|coast| &coast.seams) {
            fetch(seam.source, seam.first[1] as usize / CHUNK);
        }
    }
}

/// Hands a share to the kernel, a few tiles at a time.
struct Batches<'a, 'b> {
    share: Share<'a>,
    scratch: &'b mut Scratch,
    done: usize,
    shore: Shore<'a>,
}

impl Passes for Batches<'_, '_> {
    fn next(&mut self) -> Option<(Rows<'_>, Range<usize>)> {
        let (share, start, mut chunks) = (&mut self.share, self.done, 0);
        self.shore.stretches.clear();
        while let Some(due) = share.due.get(self.done).filter(|_| chunks < BATCH) {
            self.done += 1;
            if !share.is_bounded {
                // Near enough, since only a coast has to know its place in the column.
                chunks += (due.restless.ilog2() - due.restless.trailing_zeros()) as usize + 2;
                continue;
            }
            for (first, last) in due.runs(CHUNKS) {
                if let Some(coast) = &share.tiles[due.tile() as usize].coast {
                    self.shore.stretches.push(Stretch {
                        coast,
                        rows: (first as i64 - 1) * CHUNK as i64..last as i64 * CHUNK as i64,
                        start: chunks * CHUNK,
                    });
                }
                chunks += last - first + 1;
            }
        }
        let batch = Batch {
            due: &mut share.due[start..self.done],
            height: CHUNKS,
            skipped: share.first * CHUNKS,
            source: share.old,
            target: share.new,
            border: (!self.shore.stretches.is_empty()).then_some(&self.shore),
            scratch: self.scratch,
        };
        (chunks > 0).then(|| (Rows::Tiles(batch), share.generations.clone()))
    }
}

/// The runs of a batch that are near the edges of the grid.
struct Shore<'a> {
    old: &'a [u64],
    stretches: Vec<Stretch<'a>>,
}

struct Stretch<'a> {
    coast: &'a Coast,
    /// The rows of its tile that it has, and where the first is in the column.
    rows: Range<i64>,
    start: usize,
}

impl Stretch<'_> {
    /// The rows of `area` that it has, and where they are in the column.
    #[inline(always)]
    fn rows_of(&self, area: Area) -> (Range<i64>, Range<usize>) {
        let clamp = |y: i64| y.max(self.rows.start).min(self.rows.end);
        let (top, bottom) = (clamp(area.start[1]), clamp(area.end[1]));
        let place = |y: i64| self.start + (y - self.rows.start) as usize;
        (top..bottom, place(top)..place(bottom))
    }
}

impl Border for Shore<'_> {
    fn add_images(&self, column: &mut [Chunk]) {
        let column: &mut [u64] = cast_slice_mut(column);
        with_vectors(
            #[inline(always)]
            || {
                for stretch in &self.stretches {
                    for seam in &stretch.coast.seams {
                        let (rows, place) = stretch.rows_of(seam.target);
                        let source = &self.old[seam.source as usize * HEIGHT..][..HEIGHT];
                        if !rows.is_empty() {
                            add_image(seam, source, rows.start, &mut column[place]);
                        }
                    }
                }
            },
        );
    }

    fn clear_outside(&self, column: &mut [Chunk]) {
        let column: &mut [u64] = cast_slice_mut(column);
        with_vectors(
            #[inline(always)]
            || {
                for stretch in &self.stretches {
                    let (all, inside) = (stretch.rows_of(Area::ALL).1, stretch.coast.kept);
                    let (kept, cells) = (stretch.rows_of(inside).1, columns(inside.span(0)));
                    for outside in [all.start..kept.start, kept.end..all.end] {
                        if !outside.is_empty() {
                            column[outside].fill(0);
                        }
                    }
                    if cells != !0 {
                        column[kept].iter_mut().for_each(|row| *row &= cells);
                    }
                }
            },
        );
    }

    fn is_wall(&self) -> bool {
        self.stretches[0].coast.is_wall
    }
}

/// Adds what a seam shows of `source` to `rows`, the first of which is `top`.
#[inline(always)]
fn add_image(seam: &Seam, source: &[u64], top: i64, rows: &mut [u64]) {
    let (left, cells) = (seam.target.start[0], columns(seam.target.span(0)));
    let [x, y] = seam.source_of([left, top]);
    let turn = bit(left).wrapping_sub(bit(x));
    match seam.steps {
        [[1, 0], [0, 1]] => {
            for (row, source) in rows.iter_mut().zip(&source[y as usize..]) {
                *row |= source.rotate_left(turn) & cells;
            }
        }
        [[across, 0], [0, down]] => {
            for (at, row) in (0..).zip(rows) {
                let source = source[(y + at * down) as usize];
                *row |= cells
                    & match across {
                        1 => source.rotate_left(turn),
                        _ => source.reverse_bits().rotate_left(bit(left) + bit(x) + 1),
                    };
            }
        }
        _ => {
            for (y, row) in (top..).zip(rows) {
                for x in seam.target.span(0) {
                    let [from_x, from_y] = seam.source_of([x, y]);
                    *row |= (source[from_y as usize] >> bit(from_x) & 1) << bit(x);
                }
            }
        }
    }
}
