//! A HashLife engine.

mod error;
mod rule;

pub use error::{Error, ErrorKind, Result};
pub use rule::{Grid, Rule, Symmetry};
