//! Small periodic objects as lists of cells: how they step, what they are called, and when they meet.

pub(super) mod apgcode;
pub(super) mod ash;
pub(super) mod contact;
pub(super) mod coordinate_map;
pub(super) mod cycle;
pub(super) mod disjoint_sets;
pub(super) mod separate;
pub(super) mod shape;
pub(super) mod sites;
pub(super) mod species;
pub(super) mod stepper;
