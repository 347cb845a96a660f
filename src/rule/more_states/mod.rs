//! Rules that add states to a two-state rule.

pub(super) mod colours;
pub(super) mod generations;
pub(super) mod marking;
