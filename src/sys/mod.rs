//! What the library asks of the system: the clock, threads, pages, its memory size and stacks.
//!
//! `hosted` asks an operating system, and `plain` makes do without one. Both give the names that
//! are imported here, and nothing else in the library knows which it has.

mod buffer;
mod deadline;
mod file;
mod golly;
#[cfg(any(unix, windows))]
mod hosted;
#[cfg(not(any(unix, windows)))]
mod plain;
mod prefetch;
pub(crate) mod unnamed;

pub(crate) use buffer::{Buffer, Pager, Refused};
pub(crate) use deadline::Deadline;
pub(crate) use file::{Lock, cannot_write, folder, write_atomically};
pub use file::{check_writable, destination};
pub(crate) use golly::golly_folders;
#[cfg(any(unix, windows))]
use hosted as system;
#[cfg(not(any(unix, windows)))]
use plain as system;
pub(crate) use prefetch::{prefetch, prefetch_line, touch};
use system::{HAS_CLOCK, Pages};
pub(crate) use system::{
    HAS_FILES, Instant, Team, can_spare, cores, in_order, memory_size, on_large_stack, supervise,
};
