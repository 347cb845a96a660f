//! The integration tests, with a module for each topic: `cargo test --test suite grids::` runs one.
//!
//! They share a process, so a test that needs limits, signals or an environment of its own runs the
//! command, in `cli/tests`. Those marked `#[ignore]` need other programs or files, which `.ci/run` provides.

mod common;

mod algebra;
mod arrays_under_b0;
mod board;
mod census;
#[cfg(feature = "render")]
mod charts;
mod checkpoint;
mod declarations;
mod digest;
mod direct;
mod edits_on_grids;
mod formats;
mod golly_collection;
mod grids;
mod growth;
mod identify;
mod interface;
mod lattices;
mod layers;
mod life;
mod lifelib;
mod platforms;
mod questions;
mod regressions;
#[cfg(feature = "render")]
mod render;
mod resources;
mod rule_strings;
mod search;
mod shared_cases;
mod soups;
mod states;
mod stepping;
mod tree;
