//! Tiles for more states and longer ranges, with a byte for each cell.
//!
//! A tile and its margin make one square of the kernel's base level. It has three bands: the rows
//! that the tile above sees, those that the tile below sees, and those between.

use bytemuck::{cast_slice, cast_slice_mut};

use super::area::{Area, Point};
use super::extent::Extent;
use super::format::{Shape, Share, States, TileFormat};
use super::tiles::Tile;
use crate::leaf::strips::{Bands, Chunk, Scratch};
use crate::leaf::{CanvasKernel, Canvases, Geometry, Layout, Leaf, MAX_SIDE, gather, with_vectors};
use crate::rule::Transition;

pub(super) struct ByteTiles {
    kernel: CanvasKernel,
    layout: Layout,
    shape: Shape,
}

impl ByteTiles {
    pub fn new(kernel: CanvasKernel, transition: &Transition) -> Self {
        let geometry = Geometry::of(transition);
        Self {
            kernel,
            layout: geometry.layout,
            shape: Self::shape_for(geometry),
        }
    }

    pub fn shape_for(geometry: Geometry) -> Shape {
        let (square, range) = (1_usize << geometry.base_level, geometry.range as usize);
        let margin = square / if range <= square / 8 { 8 } else { 4 };
        let side = square - 2 * margin;
        Shape {
            size: [side as i64; 2],
            margin: margin as i64,
            bands: 3,
            chunks: (side * side).div_ceil(size_of::<Chunk>()),
            longest_pass: margin / range,
            is_banded: false,
            plots_per_weight: (2.0 * side as f64 / square as f64).powi(2),
        }
    }

    fn side(&self) -> usize {
        self.shape.size[0] as usize
    }

    /// The part of a tile that is in the leaf at `corner`.
    fn leaf_area(&self, corner: Point) -> Area {
        let leaf = Area::new(corner, [self.layout.side() as i64; 2]);
        leaf.overlap(Area::new([0, 0], self.shape.size))
    }
}

/// Calls a method with a tile's side and margin. The usual ones are constants there, so that
/// copying a row takes no call.
macro_rules! with_sides {
    ($shape:expr, $own:ident.$method:ident($cells:expr)) => {
        match ($shape.size[0] as usize, $shape.margin as usize) {
            (12, 2) => $own.$method($cells, 12, 2),
            (24, 4) => $own.$method($cells, 24, 4),
            (48, 8) => $own.$method($cells, 48, 8),
            (side, margin) => $own.$method($cells, side, margin),
        }
    };
}

impl TileFormat for ByteTiles {
    fn shape(&self) -> Shape {
        self.shape
    }

    fn band(&self, y: i64) -> u32 {
        u32::from(y >= self.shape.margin) + u32::from(y >= self.shape.size[1] - self.shape.margin)
    }

    fn advance(&self, share: Share<'_>, _: &mut Scratch) {
        let (shape, generations) = (self.shape, share.generations.clone());
        let mut squares = Squares {
            shape,
            share,
            done: 0,
        };
        (self.kernel).advance_all(&mut squares, generations, shape.margin as usize);
    }

    fn measure(&self, cells: &[Chunk], _: Bands) -> Extent {
        let (cells, side) = (cast_slice::<_, u8>(cells), self.side());
        with_vectors(
            #[inline(always)]
            || {
                let mut extent = Extent::EMPTY;
                for (y, row) in (0..).zip(cells.chunks_exact(side).take(side)) {
                    for (x, eight) in (0..).step_by(8).zip(row.chunks(8)) {
                        // A side is a multiple of four.
                        let word = match *eight {
                            [a, b, c, d] => u32::from_le_bytes([a, b, c, d]).into(),
                            _ => u64::from_le_bytes(eight.as_chunks().0[0]),
                        };
                        let live = gather(word);
                        if live != 0 {
                            extent.population += u64::from(live.count_ones());
                            extent.area = extent.area.hull(Area {
                                start: [x + i64::from(live.trailing_zeros()), y],
                                end: [x + i64::from(live.ilog2()) + 1, y + 1],
                            });
                        }
                    }
                }
                extent
            },
        )
    }

    fn state(&self, cells: &[Chunk], [x, y]: Point) -> u8 {
        cast_slice(cells)[y as usize * self.side() + x as usize]
    }

    fn read_states(&self, cells: &[Chunk], area: Area, states: States<&mut [u8]>) {
        for y in area.span(1) {
            let (row, place) = (y as usize * self.side(), states.row(area, y));
            states.bytes[place].copy_from_slice(&cast_slice(cells)[row..][area.indices(0)]);
        }
    }

    fn write_states(&self, cells: &mut [Chunk], area: Area, states: States<&[u8]>) {
        for y in area.span(1) {
            let row = &mut cast_slice_mut(cells)[y as usize * self.side()..];
            row[area.indices(0)].copy_from_slice(&states.bytes[states.row(area, y)]);
        }
    }

    fn read_leaf(&self, cells: &[Chunk], corner: Point) -> Leaf {
        let (mut bytes, width) = ([0; MAX_SIDE * MAX_SIDE], self.layout.side());
        let states = States {
            bytes: &mut bytes[..],
            width,
            corner,
        };
        self.read_states(cells, self.leaf_area(corner), states);
        self.layout.pack(&bytes, width)
    }

    fn write_leaf(&self, cells: &mut [Chunk], corner: Point, leaf: &Leaf) {
        let (mut bytes, width) = ([0; MAX_SIDE * MAX_SIDE], self.layout.side());
        self.layout.unpack(leaf, &mut bytes, width);
        let states = States {
            bytes: &bytes[..],
            width,
            corner,
        };
        self.write_states(cells, self.leaf_area(corner), states);
    }
}

/// Hands a share to the kernel, a tile at a time.
struct Squares<'a> {
    shape: Shape,
    share: Share<'a>,
    done: usize,
}

impl<'a> Squares<'a> {
    fn tile(&self) -> &'a Tile {
        &self.share.tiles[self.share.due[self.done].tile() as usize]
    }

    fn old(&self, tile: u32) -> &'a [u8] {
        cast_slice(&self.share.old[tile as usize * self.shape.chunks..][..self.shape.chunks])
    }

    #[inline(always)]
    fn gather(&self, square: &mut [u8], side: usize, margin: usize) {
        let mut rows = square.chunks_exact_mut(side + 2 * margin);
        for (links, ys) in (self.tile().links.iter()).zip([side - margin..side, 0..side, 0..margin])
        {
            let [west, own, east] = links.map(|link| &self.old(link)[..side * side]);
            for (y, row) in ys.zip(&mut rows) {
                row[..margin].copy_from_slice(&west[(y + 1) * side - margin..][..margin]);
                row[margin..][..side].copy_from_slice(&own[y * side..][..side]);
                row[margin + side..].copy_from_slice(&east[y * side..][..margin]);
            }
        }
    }

    #[inline(always)]
    fn scatter(&mut self, square: &[u8], side: usize, margin: usize) {
        let due = &mut self.share.due[self.done];
        let (start, changes) = (
            (due.tile() as usize - self.share.first) * self.shape.chunks,
            &mut due.changes,
        );
        let own: &mut [u8] = cast_slice_mut(&mut self.share.new[start..][..self.shape.chunks]);
        for (y, own) in own[..side * side].chunks_exact_mut(side).enumerate() {
            let new = &square[(y + margin) * (side + 2 * margin) + margin..][..side];
            let band = 2 << (u32::from(y >= margin) + u32::from(y >= side - margin));
            changes[0] |= band * Bands::from(own[..margin] != new[..margin]);
            changes[1] |= band * Bands::from(own != new);
            changes[2] |= band * Bands::from(own[side - margin..] != new[side - margin..]);
            own.copy_from_slice(new);
        }
    }

    /// Where a cell is in the square.
    fn place(&self, [x, y]: Point) -> usize {
        let Shape { size, margin, .. } = self.shape;
        ((y + margin) * (size[0] + 2 * margin) + x + margin) as usize
    }

    fn clear_outside(&self, square: &mut [u8], is_wall: bool) {
        let Some(coast) = (self.tile().coast.as_ref()).filter(|coast| coast.is_wall == is_wall)
        else {
            return;
        };
        let (Area { start, end }, mut next) = (coast.kept, 0);
        for y in coast.kept.span(1) {
            square[next..self.place([start[0], y])].fill(0);
            next = self.place([end[0], y]);
        }
        square[next..].fill(0);
    }
}

impl Canvases for Squares<'_> {
    fn load(&mut self, square: &mut [u8]) -> bool {
        if self.done == self.share.due.len() {
            return false;
        }
        with_sides!(self.shape, self.gather(square));
        for seam in self.tile().coast.iter().flat_map(|coast| &coast.seams) {
            let (source, side) = (self.old(seam.source), self.shape.size[0]);
            let ([left, _], [width, _]) = (seam.target.start, seam.target.size());
            let step = seam.steps[0][0] + side * seam.steps[0][1];
            for y in seam.target.span(1) {
                let ([from_x, from_y], place) = (seam.source_of([left, y]), self.place([left, y]));
                let (row, first) = (
                    &mut square[place..][..width as usize],
                    from_y * side + from_x,
                );
                match step {
                    1 => row.copy_from_slice(&source[first as usize..][..width as usize]),
                    _ => (0..)
                        .zip(row)
                        .for_each(|(x, cell)| *cell = source[(first + x * step) as usize]),
                }
            }
        }
        true
    }

    fn clear_walls(&self, square: &mut [u8]) {
        self.clear_outside(square, true);
    }

    fn store(&mut self, square: &mut [u8]) {
        self.clear_outside(square, false);
        with_sides!(self.shape, self.scatter(square));
        self.done += 1;
    }
}
