//! A longer range on one rectangle that just holds the pattern.
//!
//! A tile computes a margin as wide as the range, and whole tiles wake for a few cells at a corner.
//! A *sheet* has one margin, and is cut to the live cells again in every generation.

use bytemuck::{cast_slice, cast_slice_mut};

use super::area::Area;
use super::detour::{Errand, Trip};
use super::tiles::Tiles;
use crate::error::{Error, Result};
use crate::leaf::strips::Chunk;
use crate::leaf::{CHUNK, Cone, RangeKernel, Totals, room_around, with_vectors};
use crate::rule::{Grid, Topology};
use crate::store::Allowance;
use crate::sys::Buffer;

/// What a generation costs besides its cells.
const GENERATION_COST: f64 = 300.0;

/// What it costs to take a cell out of the tiles and to put it back.
const COPY_COST: f64 = 0.4;

/// The two canvases take a byte for each cell, and the kernel's totals the rest.
const BYTES_PER_CELL: usize = 7;

/// Cells row by row, with room around them.
struct Canvas {
    chunks: Buffer<Chunk>,
    side: usize,
    /// Where its first row starts, in the plane and among the bytes.
    origin: [i64; 2],
    corner: usize,
}

impl Canvas {
    fn new() -> Self {
        Self {
            chunks: Buffer::new(),
            side: 0,
            origin: [0, 0],
            corner: 0,
        }
    }

    /// Makes it large enough for a plan, and keeps its cells.
    fn reserve(&mut self, plan: &Plan, memory: &mut Allowance) -> Result<()> {
        let (had, needed) = (
            self.chunks.len(),
            plan.length().div_ceil(size_of::<Chunk>()),
        );
        if needed > had {
            let chunks = needed + needed / 8;
            memory.take((chunks - had) * size_of::<Chunk>() * BYTES_PER_CELL / 2)?;
            let refused = |_| Error::out_of_memory("the system refused to allocate a sheet");
            self.chunks.resize(chunks).map_err(refused)?;
        }
        Ok(())
    }

    fn place(&self, [x, y]: [i64; 2]) -> usize {
        let (x, y) = (x - self.origin[0], y - self.origin[1]);
        self.corner + y as usize * self.side + x as usize
    }

    fn row(&self, area: Area, y: i64) -> &[u8] {
        &cast_slice(&self.chunks)[self.place([area.start[0], y])..][..area.size()[0] as usize]
    }

    /// Gives it this plan, and any cells.
    fn lay_out(&mut self, plan: &Plan) {
        (self.side, self.origin, self.corner) =
            (plan.side, plan.whole.start, room_around(plan.side));
    }

    /// A part of an area that holds its live cells. Only at the edge of a grid may it have rows to spare.
    fn live_part(&self, area: Area, columns: &mut Vec<u8>) -> Area {
        let bytes: &[u8] = cast_slice(&self.chunks);
        let is_live = |&cell: &u8| cell != 0;
        with_vectors(
            #[inline(always)]
            || {
                let is_in_use =
                    |y: i64| is_any_alive(&bytes[self.place([self.origin[0], y])..][..self.side]);
                let (mut top, mut bottom) = (area.start[1], area.end[1]);
                while top < bottom && !is_in_use(top) {
                    top += 1;
                }
                while top < bottom && !is_in_use(bottom - 1) {
                    bottom -= 1;
                }
                columns.clear();
                columns.resize(self.side, 0);
                for y in top..bottom {
                    let row = &bytes[self.place([self.origin[0], y])..][..self.side];
                    let chunks = columns.as_chunks_mut::<CHUNK>().0.iter_mut();
                    for (columns, cells) in chunks.zip(row.as_chunks::<CHUNK>().0) {
                        (0..CHUNK).for_each(|at| columns[at] |= cells[at]);
                    }
                }
                let columns = &columns[area.seen_from(self.origin).indices(0)];
                let (left, right) = (
                    columns.iter().position(is_live)?,
                    columns.iter().rposition(is_live)?,
                );
                Some(Area {
                    start: [area.start[0] + left as i64, top],
                    end: [area.start[0] + right as i64 + 1, bottom],
                })
            },
        )
        .unwrap_or(Area::NONE)
    }
}

#[inline(always)]
fn is_any_alive(cells: &[u8]) -> bool {
    let mut words = [0; CHUNK / 8];
    for chunk in cast_slice::<_, [u64; CHUNK / 8]>(cells) {
        (0..CHUNK / 8).for_each(|at| words[at] |= chunk[at]);
    }
    words.iter().fold(0, |all, word| all | word) != 0
}

/// What holds for every generation.
struct Ground {
    reach: i64,
    bounds: Area,
    is_torus: bool,
    is_spontaneous: bool,
    is_triangular: bool,
}

/// How one generation lies on a canvas.
struct Plan {
    /// The cells that may be alive next.
    next: Area,
    /// For each axis, whether those see across the edges of a torus.
    wraps: [bool; 2],
    /// The cells that they see, if those may be alive; and with the empty rows around.
    seen: Area,
    whole: Area,
    side: usize,
}

impl Ground {
    /// `None` for a grid whose edges are joined in any but the simplest way, or within the range.
    fn of(tiles: &Tiles) -> Option<Self> {
        let (grid, reach) = (tiles.grid.as_ref(), tiles.transition.reach().into());
        let bounds = grid.map_or(Area::ALL, Area::of_grid);
        let is_torus = match grid.map(Grid::topology) {
            None | Some(Topology::Plane) => false,
            Some(Topology::Torus {
                shift_x: 0,
                shift_y: 0,
            }) if bounds.size().iter().all(|&side| side >= reach) => true,
            Some(_) => return None,
        };
        Some(Self {
            reach,
            bounds,
            is_torus,
            is_spontaneous: tiles.is_spontaneous,
            is_triangular: tiles.transition.is_triangular(),
        })
    }

    /// `None` if nothing can be alive, or the sheet would have more than `most` cells.
    fn plan(&self, live: Area, most: f64) -> Option<Plan> {
        let mut source = if self.is_spontaneous {
            self.bounds
        } else {
            live
        };
        if source.is_empty() {
            return None;
        }
        let near = source.widened(self.reach);
        let wraps = [0, 1]
            .map(|axis| self.is_torus && near.overlap(self.bounds).span(axis) != near.span(axis));
        for axis in (0..2).filter(|&axis| wraps[axis]) {
            (source.start[axis], source.end[axis]) =
                (self.bounds.start[axis], self.bounds.end[axis]);
        }
        let [width, height] = source
            .size()
            .map(|side| side as f64 + 2.0 * self.reach as f64);
        if width.max(CHUNK as f64) * height > most.min(1e9) {
            return None;
        }
        let (mut whole, mut seen) = (source.widened(self.reach), source);
        let next = whole.overlap(self.bounds);
        if wraps[1] {
            (seen.start[1], seen.end[1]) = (whole.start[1], whole.end[1]);
        }
        // The kernel may spoil a row at each end.
        (whole.start[1], whole.end[1]) =
            (next.start[1] - 1 - self.reach, next.end[1] + 1 + self.reach);
        whole.start[0] -=
            i64::from(self.is_triangular && (whole.start[0] ^ whole.start[1]) & 1 == 0);
        let least = if self.reach > 16 { 2 * CHUNK } else { CHUNK };
        Some(Plan {
            next,
            wraps,
            seen,
            whole,
            side: (whole.size()[0] as usize)
                .next_multiple_of(CHUNK)
                .max(least),
        })
    }

    /// Fills a canvas that is laid out by a plan, from the `live` cells of another.
    fn copy(&self, plan: &Plan, (from, live): (&Canvas, Area), to: &mut Canvas) {
        let (reach, [width, height]) = (self.reach as usize, self.bounds.size());
        let row_start = |y| to.place([plan.whole.start[0], y]);
        let first = (!live.is_empty()).then(|| to.place(live.start));
        let edge = plan.wraps[0].then(|| live.start[0].abs_diff(self.bounds.start[0]) as usize);
        let ends = plan.wraps[1]
            .then(|| [self.bounds.start[1], self.bounds.start[1] + height].map(row_start));
        let (side, bytes): (_, &mut [u8]) = (to.side, cast_slice_mut(&mut to.chunks));
        bytes[..plan.length()].fill(0);
        for (y, place) in live.span(1).zip((first.unwrap_or(0)..).step_by(side)) {
            let row = from.row(live, y);
            bytes[place..][..row.len()].copy_from_slice(row);
            if let Some(edge) = edge {
                let (left, width) = (place - edge, width as usize);
                bytes.copy_within(left..left + reach, left + width);
                bytes.copy_within(left + width - reach..left + width, left - reach);
            }
        }
        if let Some([top, bottom]) = ends {
            bytes.copy_within(top..top + reach * side, bottom);
            bytes.copy_within(bottom - reach * side..bottom, top - reach * side);
        }
    }
}

impl Plan {
    fn length(&self) -> usize {
        self.side * self.whole.size()[1] as usize + 2 * room_around(self.side)
    }

    fn cone(&self, generation: usize) -> Cone {
        Cone {
            side: self.side,
            corner: room_around(self.side),
            margin: 0,
            live: self.seen.seen_from(self.whole.start).indices(1),
            rows: self.next.widened(1).seen_from(self.whole.start).indices(1),
            generation,
        }
    }
}

impl Tiles {
    pub(super) fn step_sheet(&mut self, kernel: &RangeKernel, errand: Errand) -> Result<Trip> {
        self.measure();
        let (mut trip, start) = (Trip::default(), self.extent().area);
        let each = self.prices.cell + COPY_COST / errand.generations as f64;
        let fixed = GENERATION_COST * (1.0 + 4.0 / errand.generations as f64);
        let most = (errand.par - fixed) / each;
        let Some((ground, mut plan)) =
            Ground::of(self).and_then(|it| it.plan(start, most).map(|plan| (it, plan)))
        else {
            return Ok(Trip {
                has_lost: true,
                ..trip
            });
        };
        let mut memory = self.allowance.another();
        let (mut old, mut new, mut live) = (Canvas::new(), Canvas::new(), start);
        let (mut totals, mut columns) = (Totals::default(), Vec::new());
        let mut reserve = |plan: &Plan, both: [&mut Canvas; 2]| {
            (both.into_iter()).try_for_each(|canvas| canvas.reserve(plan, &mut memory))
        };
        reserve(&plan, [&mut old, &mut new])?;
        new.lay_out(&plan);
        let (window, corner) = (
            Area::new(new.origin, [new.side as i64, plan.whole.size()[1]]),
            new.corner,
        );
        self.draw(window, &mut cast_slice_mut(&mut new.chunks)[corner..]);
        loop {
            old.lay_out(&plan);
            ground.copy(&plan, (&new, live), &mut old);
            new.lay_out(&plan);
            let cone = plan.cone(usize::from(self.is_odd) + (trip.generations % 2) as usize);
            kernel.advance(
                &mut totals,
                &cone,
                &cast_slice(&old.chunks)[..plan.length()],
                cast_slice_mut(&mut new.chunks),
            );
            live = new.live_part(plan.next, &mut columns);
            trip.rate = GENERATION_COST + self.prices.cell * (cone.side * cone.rows.len()) as f64;
            (trip.generations, trip.cost) = (trip.generations + 1, trip.cost + trip.rate);
            if trip.generations == errand.generations || trip.cost > errand.budget {
                break;
            }
            match ground.plan(live, 2.0 * most) {
                Some(next) if reserve(&next, [&mut old, &mut new]).is_ok() => plan = next,
                _ => {
                    trip.has_lost = true;
                    break;
                }
            }
        }
        drop((old, totals));
        self.cover(live)?;
        self.erase(start);
        let window = Area::new(new.origin, [new.side as i64, plan.whole.size()[1]]);
        self.replace_states(window, live, &cast_slice(&new.chunks)[new.corner..]);
        Ok(trip)
    }
}
