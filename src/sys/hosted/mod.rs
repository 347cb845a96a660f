//! An operating system with a clock, threads and virtual memory.

mod memory;
mod pages;
mod team;
mod threads;

pub(crate) use std::time::Instant;

pub(crate) use memory::memory_size;
pub(super) use pages::Pages;
pub(crate) use pages::can_spare;
pub(crate) use team::Team;
pub(crate) use threads::{cores, in_order, on_large_stack, supervise};

pub(super) const HAS_CLOCK: bool = true;
pub(crate) const HAS_FILES: bool = true;
