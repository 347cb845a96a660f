//! The squares at the bottom of the tree, and the kernels that advance them.
//!
//! Only this module knows how cells lie in a [`Leaf`]. All others go through the [`Layout`] that
//! their tree records.

mod bits;
mod bytes;
mod drift;
pub(crate) mod group_set;
mod kernel;
mod layout;
mod mosaic;
#[cfg(test)]
mod tests;
mod traffic;
mod window;

pub(crate) use bytes::gather;
pub(crate) use drift::Drift;
pub(crate) use kernel::{
    CHUNK, CanvasKernel, Canvases, Cone, DirectKernel, Geometry, Job, Kernel, KernelCost,
    RangeKernel, Round, Tally, Totals, room_around, spans, strips, tally, with_vectors,
};
pub(crate) use layout::{Block, Layout, LeafCells, MAX_BLOCKS, MAX_SIDE, Row, quarter_start};
pub(crate) use mosaic::Mosaic;
pub(crate) use traffic::Traffic;
pub(crate) use window::{Heading, PERIOD, Window};

/// The cells of the smallest square, in some [`Layout`]. In every layout, zeros are dead cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Leaf([u32; 32]);

/// The north-west, north-east, south-west and south-east leaves of a square.
pub(crate) type Square<'a> = [&'a Leaf; 4];

impl Leaf {
    pub const EMPTY: Self = Self([0; 32]);

    /// Takes on the live cells of another, where its own are dead.
    pub fn add(&mut self, other: &Self) {
        (self.0.iter_mut().zip(other.0)).for_each(|(word, cells)| *word |= cells);
    }

    /// Whether it is [`Self::EMPTY`], without a call.
    #[inline(always)]
    pub fn is_blank(&self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }
}
