//! Advancing cells by any number of generations.
//!
//! From the outside in: a [`Course`] goes by the memo or in [tiles](tiled), as the [choice] falls.
//! The memo's [route] is a [walk] on the plane or the crossing of a [grid], which is many walks. A
//! walk is a [plan] of steps. A step is one [RESULT](result), perhaps in [layers], which the
//! [stepper] computes a [slice](mod@slice) at a time. Each is a value that holds all its own state,
//! so between slices nothing is locked and no call is in progress.

mod base;
mod choice;
mod course;
mod grid;
mod kind;
mod layers;
mod list;
mod machine;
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
#[cfg(test)]
mod tests;
mod tiled;
mod walk;
mod worker;

pub(crate) use choice::Choice;
pub(crate) use course::{Cells, Course};
pub(crate) use grid::Tiling;
pub(crate) use machine::Machine;
pub(crate) use reporter::Reporter;
pub use settings::{Direct, Layers};
pub(crate) use square::result_of;
use stepper::Stepper;
use walk::{Surround, Walk};

use crate::rule::Transition;
