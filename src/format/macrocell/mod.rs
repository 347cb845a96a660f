//! Golly's macrocell format: the quadtree itself, a node to a line.
//!
//! The file's leaves are 8×8 [blocks](crate::leaf::Block). Any levels between those and a tree's
//! leaves exist only here, as lists of blocks in Z order.

mod promise;
mod read;
mod write;

pub(super) use read::read;
pub(super) use write::write;

const BLOCK_LEVEL: u32 = 3;
