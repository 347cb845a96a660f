//! Advancing cells by any number of generations.
//!
//! From the outside in: a [`Course`] goes by the memo or in [tiles](tiled), or skips whole
//! [periods](period), as the [strategy] says. The memo's [route] is a [walk] on the plane, perhaps
//! on a [lattice], or the crossing of a [grid], which is many walks. A walk is a [plan] of steps. A step is one [RESULT](result), perhaps in [layers], which the
//! [stepper] computes a [slice](mod@slice) at a time. Each is a value that holds all its own state,
//! so between slices nothing is locked and no call is in progress.

mod base;
mod course;
mod grid;
mod kind;
mod lattice;
mod layers;
mod list;
mod machine;
mod misses;
mod period;
mod plan;
mod pressure;
mod question;
mod reporter;
mod result;
mod route;
mod settings;
mod share;
mod slice;
mod square;
mod stepper;
mod strategy;
#[cfg(test)]
mod tests;
mod tiled;
mod walk;
mod worker;

pub(crate) use course::{Cells, Course};
pub(crate) use grid::Tiling;
pub(crate) use machine::Machine;
pub(crate) use reporter::Reporter;
pub(crate) use settings::Settings;
pub use settings::{Direct, Lattice, Layers};
pub(crate) use square::result_of;
use stepper::Stepper;
pub(crate) use strategy::Strategy;
use walk::{Surround, Walk};

use crate::rule::Transition;
