//! Leaves that lie side by side with any spacing, as they do on a lattice.

use std::ops::{BitAnd, BitOrAssign, Not, Shl, Shr};

use bytemuck::Pod;

use super::{Layout, Leaf};

/// The rows of the leaves in one column, end to end, with a leaf of dead cells above and room below.
type Column = [Leaf; 6];

/// A square of leaves from which others are cut at any offset.
pub(crate) struct Mosaic {
    layout: Layout,
    /// How far apart the leaves are, and how many of their first rows and columns are in use. Where
    /// they overlap, they have the same cells.
    pitch: usize,
    side: usize,
    columns: Vec<Column>,
}

impl Mosaic {
    /// One with so many leaves `across`, which span at most four full ones.
    pub fn new(layout: Layout, across: usize, pitch: usize, side: usize) -> Self {
        Self {
            layout,
            pitch,
            side,
            columns: vec![[Leaf::EMPTY; 6]; across],
        }
    }

    pub fn across(&self) -> usize {
        self.columns.len()
    }

    /// Replaces all the leaves with those that `leaf` gives for a column and a row.
    #[inline(always)]
    pub fn fill<'a>(&mut self, mut leaf: impl FnMut(usize, usize) -> &'a Leaf) {
        let (across, pitch) = (self.across(), self.pitch);
        for (x, column) in self.columns.iter_mut().enumerate() {
            for y in 0..across {
                match self.layout {
                    Layout::Bits => put::<u32, 32>(column, y * pitch, leaf(x, y)),
                    Layout::Bytes => put::<u64, 8>(column, y * pitch, leaf(x, y)),
                }
            }
        }
    }

    /// Cuts `across`² leaves of `side` from around the centre, row by row. Where two squares cannot
    /// have the same centre, the smaller lies half a cell to the north-west.
    #[inline(always)]
    pub fn cut_middle(&self, across: usize, side: usize, leaves: &mut [Leaf]) {
        let whole = (self.across() - 1) * self.pitch + self.side;
        let start =
            |at: usize| (whole as isize - (across * side) as isize) / 2 + (at * side) as isize;
        for y in 0..across {
            for x in 0..across {
                self.cut(start(x), start(y), side, &mut leaves[y * across + x]);
            }
        }
    }

    /// Cuts the square of `side` whose corner is at (`x`, `y`). All around the mosaic is dead.
    #[inline(always)]
    pub fn cut(&self, x: isize, y: isize, side: usize, leaf: &mut Leaf) {
        match self.layout {
            Layout::Bits => self.cut_rows::<u32, 32>(x, y, side, leaf),
            Layout::Bytes => self.cut_rows::<u64, 8>(x, y, side, leaf),
        }
    }

    /// A leaf has `SIDE` rows, and each is a word `W`.
    #[inline(always)]
    fn cut_rows<W: Word, const SIDE: usize>(
        &self,
        x: isize,
        y: isize,
        side: usize,
        leaf: &mut Leaf,
    ) {
        let (mut cut, bits) = ([W::zeroed(); SIDE], 8 * size_of::<W>());
        let width = |cells: isize| cells.max(0) as usize * (bits / SIDE) % bits;
        for (at, column) in self.columns.iter().enumerate() {
            let dx = (at * self.pitch) as isize - x;
            if -(self.side as isize) < dx && dx < side as isize {
                let rows: &[W] = bytemuck::cast_slice(column);
                let rows = &rows[SIDE.wrapping_add_signed(y)..][..SIDE];
                let (east, west) = (width(dx), width(-dx));
                for y in 0..SIDE {
                    cut[y] |= rows[y] << east >> west;
                }
            }
        }
        let columns = !W::zeroed() >> width((SIDE - side) as isize);
        *leaf = Leaf::EMPTY;
        let rows = &mut bytemuck::cast_slice_mut(&mut leaf.0)[..SIDE];
        for y in 0..SIDE {
            let is_kept = (y as u32) < side as u32;
            rows[y] = cut[y] & if is_kept { columns } else { W::zeroed() };
        }
    }
}

trait Word:
    Pod
    + BitOrAssign
    + BitAnd<Output = Self>
    + Not<Output = Self>
    + Shl<usize, Output = Self>
    + Shr<usize, Output = Self>
{
}

impl Word for u32 {}
impl Word for u64 {}

/// Writes a leaf from row `y` on. Its unused rows are dead, and the next leaf overwrites them.
#[inline(always)]
fn put<W: Word, const SIDE: usize>(column: &mut Column, y: usize, leaf: &Leaf) {
    let rows: &mut [W] = bytemuck::cast_slice_mut(column);
    let own = bytemuck::cast_slice(&leaf.0).as_chunks::<SIDE>().0[0];
    rows[SIDE + y..][..SIDE].as_chunks_mut().0[0] = own;
}
