//! The `hashlife` command, as a process.

#[path = "../../../tests/suite/common/mod.rs"]
#[allow(dead_code, unused_imports, reason = "the library's tests use the rest")]
mod common;
// Only the tests for Linux use all of it.
#[cfg_attr(not(target_os = "linux"), allow(dead_code))]
mod shell;

mod analysis;
#[cfg(target_os = "linux")]
mod checkpoint;
mod edit;
#[cfg(target_os = "linux")]
mod faults;
mod growth;
#[cfg(unix)]
mod manual;
mod platforms;
mod questions;
mod render;
#[cfg(unix)]
mod run;
mod soups;
#[cfg(unix)]
mod states;
#[cfg(target_os = "linux")]
mod terminal;
#[cfg(target_os = "linux")]
mod view;
