//! A HashLife engine.

mod error;
mod rule;

pub use error::{Error, ErrorKind, Result};
