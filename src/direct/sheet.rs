//! A longer range on one rectangle that just holds the pattern.
//!
//! A tile computes a margin as wide as the range, and whole tiles wake for a few cells at a corner.
//! A *sheet* has one margin, and is cut to the live cells again in every generation.

use bytemuck::{cast_slice, cast_slice_mut};

use super::area::Area;
use super::detour::{Errand, Trip};
use super::tiles::Tiles;
use crate::error::Result;
use crate::leaf::strips::Chunk;
use crate::leaf::{CHUNK, Cone, RangeKernel, Totals, room_around, with_vectors};
use crate::rule::{Grid, Topology};
use crate::store::Allowance;

/// What a generation costs besides its cells.
const GENERATION_COST: f64 = 300.0;

/// What it costs to take a cell out of the tiles and to put it back.
const COPY_COST: f64 = 0.4;

/// The two canvases take a byte for each cell, and the kernel's totals up to four.
const BYTES_PER_CELL: usize = 6;

/// Cells row by row, with room around them.
#[derive(Default)]
struct Canvas {
    chunks: Vec<Chunk>,
    side: usize,
    /// Where its first row starts, in the plane and among the bytes.
    origin: [i64; 2],
    corner: usize,
}

impl Canvas {
    fn place(&self, [x, y]: [i64; 2]) -> usize {
        let (x, y) = (x - self.origin[0], y - self.origin[1]);
        self.corner + y as usize * self.side + x as usize
    }

    fn row(&self, area: Area, y: i64) -> &[u8] {
        &cast_slice(&self.chunks)[self.place([area.start[0], y])..][..area.size()[0] as usize]
    }

    /// Gives it this plan, and any cells.
    fn lay_out(&mut self, plan: &Plan) {
        let chunks = plan.length().div_ceil(size_of::<Chunk>());
        self.chunks.reserve_exact(chunks.saturating_sub(self.chunks.len()));
        self.chunks.resize(chunks, Chunk::default());
        (self.side, self.origin, self.corner) = (plan.side, plan.whole.start, room_around(plan.side));
    }

    /// The least area that holds the live cells of another.
    fn live_part(&self, area: Area, columns: &mut Vec<u8>) -> Area {
        let bytes: &[u8] = cast_slice(&self.chunks);
        let is_live = |&cell: &u8| cell != 0;
        let is_in_use = |&y: &i64| self.row(area, y).iter().fold(0, |all, cell| all | cell) != 0;
        with_vectors(
            #[inline(always)]
            || {
                let mut rows = area.span(1);
                let top = rows.find(is_in_use)?;
                let bottom = rows.rfind(is_in_use).unwrap_or(top) + 1;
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
                let (left, right) = (columns.iter().position(is_live)?, columns.iter().rposition(is_live)?);
                Some(Area {
                    start: [area.start[0] + left as i64, top],
                    end: [area.start[0] + right as i64 + 1, bottom],
                })
            },
        )
        .unwrap_or(Area::NONE)
    }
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
            Some(Topology::Torus { shift_x: 0, shift_y: 0 }) if bounds.size().iter().all(|&side| side >= reach) => true,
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
        let mut source = if self.is_spontaneous { self.bounds } else { live };
        if source.is_empty() {
            return None;
        }
        let near = source.widened(self.reach);
        let wraps = [0, 1].map(|axis| self.is_torus && near.overlap(self.bounds).span(axis) != near.span(axis));
        for axis in (0..2).filter(|&axis| wraps[axis]) {
            (source.start[axis], source.end[axis]) = (self.bounds.start[axis], self.bounds.end[axis]);
        }
        let [width, height] = source.size().map(|side| side as f64 + 2.0 * self.reach as f64);
        if width.max(CHUNK as f64) * height > most.min(1e9) {
            return None;
        }
        let (mut whole, mut seen) = (source.widened(self.reach), source);
        let next = whole.overlap(self.bounds);
        if wraps[1] {
            (seen.start[1], seen.end[1]) = (whole.start[1], whole.end[1]);
        }
        // The kernel may spoil a row at each end.
        (whole.start[1], whole.end[1]) = (next.start[1] - 1 - self.reach, next.end[1] + 1 + self.reach);
        whole.start[0] -= i64::from(self.is_triangular && (whole.start[0] ^ whole.start[1]) & 1 == 0);
        let least = if self.reach > 16 { 2 * CHUNK } else { CHUNK };
        Some(Plan {
            next,
            wraps,
            seen,
            whole,
            side: (whole.size()[0] as usize).next_multiple_of(CHUNK).max(least),
        })
    }

    /// Fills a canvas that is laid out by a plan, from the `live` cells of another.
    fn copy(&self, plan: &Plan, (from, live): (&Canvas, Area), to: &mut Canvas) {
        let (reach, [width, height]) = (self.reach as usize, self.bounds.size());
        let row_start = |y| to.place([plan.whole.start[0], y]);
        let first = (!live.is_empty()).then(|| to.place(live.start));
        let edge = plan.wraps[0].then(|| to.place([self.bounds.start[0], plan.whole.start[1]]) - to.corner);
        let ends = plan.wraps[1].then(|| [self.bounds.start[1], self.bounds.start[1] + height].map(row_start));
        let (side, bytes): (_, &mut [u8]) = (to.side, cast_slice_mut(&mut to.chunks));
        bytes.fill(0);
        for (y, place) in live.span(1).zip((first.unwrap_or(0)..).step_by(side)) {
            let row = from.row(live, y);
            bytes[place..][..row.len()].copy_from_slice(row);
            if let Some(edge) = edge {
                let (left, width) = (place - (place - to.corner) % side + edge, width as usize);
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

    /// Charges for any more memory than the most that an earlier plan has `had`.
    fn pay(&self, memory: &mut Allowance, had: &mut usize) -> Result<()> {
        memory.take(BYTES_PER_CELL * self.length().saturating_sub(*had))?;
        *had = self.length().max(*had);
        Ok(())
    }
}

impl Tiles {
    pub(super) fn step_sheet(&mut self, kernel: &RangeKernel, errand: Errand) -> Result<Trip> {
        self.measure();
        let (mut trip, start) = (Trip::default(), self.extent().area);
        let each = self.prices.cell + COPY_COST / errand.generations as f64;
        let fixed = GENERATION_COST * (1.0 + 4.0 / errand.generations as f64);
        let most = (errand.par - fixed) / each;
        let Some((ground, mut plan)) = Ground::of(self).and_then(|it| it.plan(start, most).map(|plan| (it, plan))) else {
            return Ok(Trip {
                has_lost: true,
                ..trip
            });
        };
        let (mut memory, mut paid) = (self.allowance.another(), 0);
        let (mut old, mut new, mut live) = (Canvas::default(), Canvas::default(), start);
        let (mut totals, mut columns) = (Totals::default(), Vec::new());
        plan.pay(&mut memory, &mut paid)?;
        new.lay_out(&plan);
        let (window, corner) = (Area::new(new.origin, [new.side as i64, plan.whole.size()[1]]), new.corner);
        self.draw(window, &mut cast_slice_mut(&mut new.chunks)[corner..]);
        loop {
            old.lay_out(&plan);
            ground.copy(&plan, (&new, live), &mut old);
            new.lay_out(&plan);
            let cone = plan.cone(usize::from(self.is_odd) + (trip.generations % 2) as usize);
            kernel.advance(&mut totals, &cone, cast_slice(&old.chunks), cast_slice_mut(&mut new.chunks));
            live = new.live_part(plan.next, &mut columns);
            trip.rate = GENERATION_COST + self.prices.cell * (cone.side * cone.rows.len()) as f64;
            (trip.generations, trip.cost) = (trip.generations + 1, trip.cost + trip.rate);
            if trip.generations == errand.generations || trip.cost > errand.budget {
                break;
            }
            match ground.plan(live, 2.0 * most) {
                Some(next) if next.pay(&mut memory, &mut paid).is_ok() => plan = next,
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
