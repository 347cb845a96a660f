//! Cells that are stepped in place, with no memo.
//!
//! Hashing a square pays only if it comes again. Where none does, or where every generation is
//! wanted, the plane is cut into [`Tiles`]. A *pass* takes them a few generations on, from one copy
//! of their cells into the other. A tile sleeps while nothing in its reach differs from two passes
//! ago, since the other copy then holds what it would become.
//!
//! Where passes would do far more than is needed, tiles take a [detour].
//!
//! Two users know more about their cells, and lay them out for the same kernel themselves: the proof that a
//! small pattern has settled in a [`Field`](field::Field), and a batch of small boards in a [`Rack`].

mod area;
mod bits;
mod bytes;
mod coast;
mod detour;
mod exchange;
mod extent;
pub(crate) mod field;
mod format;
mod pass;
mod rack;
mod sheet;
mod tiles;
mod trickle;

pub(crate) use area::Area;
pub(crate) use exchange::{RowVisitor, visit_leaf};
pub(crate) use format::Prices;
pub(crate) use rack::Rack;
pub(crate) use tiles::{Terrain, Tiles};
