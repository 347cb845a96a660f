//! What the topics share: the references to check against, sample patterns and short forms.

pub mod golly;
mod naive;
mod samples;
pub mod sets;

use std::path::{Path, PathBuf};

use hashlife::{Engine, Format, Pattern};

pub use naive::*;
pub use samples::*;

pub fn parse(text: &str) -> Pattern {
    text.parse().unwrap()
}

pub fn text(pattern: &Pattern, format: Format) -> String {
    let mut bytes = Vec::new();
    pattern.write(&mut bytes, format).unwrap();
    String::from_utf8(bytes).unwrap()
}

pub fn engine(memory_limit: usize, threads: usize) -> Engine {
    Engine::builder()
        .memory_limit(memory_limit)
        .threads(threads)
        .build()
}

/// A path from the root of the repository.
pub fn in_repository(path: &str) -> PathBuf {
    let mut folders = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors();
    let root = folders.find(|folder| folder.join("patterns").is_dir());
    root.unwrap().join(path)
}

/// A file that release 0.1 wrote.
pub fn fixture(name: &str) -> PathBuf {
    in_repository("tests/fixtures/0.1").join(name)
}
