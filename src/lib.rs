//! A HashLife engine.

mod analysis;
mod board;
mod checkpoint;
mod engine;
mod error;
mod format;
mod integer;
mod leaf;
mod life;
mod pattern;
#[cfg(feature = "render")]
mod render;
mod rule;
mod step;
mod store;
mod tree;

pub use analysis::{
    Budget, Census, Fate, Growth, Identity, Kind, Sample, Series, SoupCensus, SoupSearch,
};
pub use board::{Board, CellState};
pub use checkpoint::Checkpoint;
pub use engine::{Engine, EngineBuilder};
pub use error::{Error, ErrorKind, Result};
pub use format::{Format, Loaded, Loader, check_writable};
pub use integer::{Coordinate, Integer};
pub use life::{alive_in_next_step, life};
pub use num_bigint::{BigInt, BigUint};
pub use pattern::{Cells, Components, Digest, Notes, Pattern};
#[cfg(feature = "render")]
pub use render::{Animation, Chart, Picture, Raster, Zoom};
pub use rule::{Grid, Rule, Symmetry};
pub use step::{Cancel, Control, Progress};
pub use tree::Rect;
