//! The ways to write a two-state rule.

pub(super) mod counts;
pub(super) mod hensel;
pub(super) mod hexagonal;
pub(super) mod map;
pub(super) mod wolfram;
