//! Run-length encoding, with Golly's `#CXRLE` line for the position and the generation.

mod body;
mod header;
mod read;
mod wrapping;
mod write;

pub(super) use body::{Count, state};
pub(super) use header::{find_header, is_header, rule_of};
pub(super) use read::read;
pub(super) use write::write;
