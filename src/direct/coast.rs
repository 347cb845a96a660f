//! What the tiles near the edges of a bounded grid see beyond them.
//!
//! Tiles hold no cell outside the grid. Where edges are joined, a pass copies the cells that are seen
//! there from the tiles that do hold them.

use super::area::{Area, Point};
use crate::error::Result;
use crate::leaf::strips::Bands;
use crate::rule::{Grid, Sides, Topology};
use crate::store::Allowance;

/// All its coordinates count from the first cell of a tile.
pub(super) struct Coast {
    /// The cells of the tile and its margin that a pass may keep alive.
    pub kept: Area,
    /// Whether the others are dead all the time, and not only once the pass is over.
    pub is_wall: bool,
    pub seams: Vec<Seam>,
}

/// Cells outside the grid that all show cells of one tile.
pub(super) struct Seam {
    pub target: Area,
    /// That tile's column and row, its number, and the bands that are shown.
    pub place: Point,
    pub source: u32,
    pub bands: Bands,
    /// The cell of it that the target's first shows, and how that moves with a step to the right and
    /// with one down.
    pub first: Point,
    pub steps: [Point; 2],
}

impl Seam {
    #[inline(always)]
    pub fn source_of(&self, [x, y]: Point) -> Point {
        let (right, down) = (x - self.target.start[0], y - self.target.start[1]);
        [0, 1]
            .map(|axis| self.first[axis] + right * self.steps[0][axis] + down * self.steps[1][axis])
    }

    /// Splits off the part, if any, whose sources are below `limit` on an axis, and leaves the rest.
    fn cut(&mut self, axis: usize, limit: i64) -> Option<Self> {
        let along = usize::from(self.steps[0][axis] == 0);
        let (is_rising, span) = (self.steps[along][axis] > 0, self.target.span(along));
        let first = self.first[axis];
        let length = if is_rising {
            limit - first
        } else {
            first + 1 - limit
        };
        let middle = span.start + length.clamp(0, span.end - span.start);
        let (mut before, mut after) = (Self { ..*self }, Self { ..*self });
        (before.target.end[along], after.target.start[along]) = (middle, middle);
        after.first = self.source_of(after.target.start);
        let below;
        (below, *self) = if is_rising {
            (before, after)
        } else {
            (after, before)
        };
        (!below.target.is_empty()).then_some(below)
    }

    /// The same cells, once their sources have been carried over an edge.
    fn crossed(self, cross: impl Fn(Point) -> Point) -> Self {
        let first = cross(self.first);
        let step = |[x, y]: Point| {
            let next = cross([self.first[0] + x, self.first[1] + y]);
            [next[0] - first[0], next[1] - first[1]]
        };
        Self {
            first,
            steps: self.steps.map(step),
            ..self
        }
    }
}

/// Lists the seams that make up all of `seen` that is beyond the joined edges of a grid, cut where
/// tiles of this `size` meet. One of those starts at `origin`. A target is where it is in the plane.
pub(super) fn seams(
    grid: &Grid,
    seen: Area,
    (origin, size): (Point, Point),
    allowance: &mut Allowance,
) -> Result<Vec<Seam>> {
    let (bounds, mut seams) = (Area::of_grid(grid), Vec::new());
    let mut pending = vec![Seam {
        target: seen,
        place: [0, 0],
        source: 0,
        bands: 0,
        first: seen.start,
        steps: [[1, 0], [0, 1]],
    }];
    while let Some(mut rest) = pending.pop() {
        for axis in [1, 0] {
            let before = rest.cut(axis, bounds.start[axis]);
            let within = rest.cut(axis, bounds.end[axis]);
            let beyond = Some(Seam { ..rest }).filter(|part| !part.target.is_empty());
            for (part, way) in [(before, 1), (beyond, -1)] {
                pending.extend(part.map(|part| part.crossed(|at| cross(grid, axis, way, at))));
            }
            rest = within.unwrap_or(Seam {
                target: Area::new(rest.target.start, [0, 0]),
                ..rest
            });
        }
        if !rest.target.overlap(bounds).is_empty() {
            // These are the grid's own cells.
            continue;
        }
        for column in cut_at_tiles(rest, 0, origin[0], size[0]) {
            for seam in cut_at_tiles(column, 1, origin[1], size[1]) {
                allowance.push(&mut seams, seam)?;
            }
        }
    }
    Ok(seams)
}

/// The parts that are in one column or one row of tiles, with their places and sources along it.
fn cut_at_tiles(mut rest: Seam, axis: usize, origin: i64, side: i64) -> impl Iterator<Item = Seam> {
    std::iter::from_fn(move || {
        let last = rest.source_of(rest.target.end.map(|end| end - 1));
        let place = (rest.first[axis].min(last[axis]) - origin).div_euclid(side);
        let mut part = rest.cut(axis, origin + (place + 1) * side)?;
        part.place[axis] = place;
        part.first[axis] -= origin + place * side;
        Some(part)
    })
}

/// Carries a cell back over an edge: the first on an axis if `way` is 1, and the last if it is −1.
fn cross(grid: &Grid, axis: usize, way: i64, mut cell: Point) -> Point {
    let (Area { start, end }, other) = (Area::of_grid(grid), 1 - axis);
    let mirrored = start[other] + end[other] - 1 - cell[other];
    let twisted = [Sides::LeftAndRight, Sides::TopAndBottom][axis];
    cell[other] = match grid.topology() {
        Topology::Torus { shift_x, shift_y } => cell[other] - way * [shift_y, shift_x][axis],
        Topology::Klein {
            twisted: sides,
            shifted,
        } if sides == twisted => mirrored - i64::from(shifted),
        Topology::Plane | Topology::Klein { .. } => cell[other],
        Topology::CrossSurface => mirrored,
        Topology::Sphere => {
            // A quarter turn about the corner where this edge meets the one that it is joined to.
            let corner = if way == 1 { start[0] } else { end[0] };
            (cell[other], cell[axis]) = (2 * corner - 1 - cell[axis], cell[other]);
            return cell;
        }
    };
    cell[axis] += way * (end[axis] - start[axis]);
    cell
}
