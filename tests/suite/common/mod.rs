//! What the topics share: the references to check against, sample patterns and short forms.

pub mod golly;
mod naive;
mod samples;
pub mod sets;

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};

use hashlife::{Cancel, Control, Direct, Engine, Format, Pattern};

pub use naive::*;
pub use samples::*;

pub fn parse(text: &str) -> Pattern {
    text.parse().unwrap()
}

pub fn text(pattern: &Pattern, format: Format) -> String {
    pattern.to_text(format).unwrap()
}

pub fn engine(memory_limit: usize, threads: usize) -> Engine {
    Engine::builder()
        .memory_limit(memory_limit)
        .threads(threads)
        .build()
}

/// An engine that chooses how to step, one that steps directly, and one that uses the memo.
pub fn each_way() -> [Engine; 3] {
    [Direct::Auto, Direct::On, Direct::Off].map(|direct| Engine::builder().direct(direct).build())
}

/// A control that cancels once `stops` says so of the fraction done, and the fractions so far.
pub fn watching(mut stops: impl FnMut(f64) -> bool + Send + 'static) -> (Control, Receiver<f64>) {
    let (cancel, (sender, fractions)) = (Cancel::new(), channel());
    let control = Control::new()
        .cancel_on(&cancel)
        .on_progress(move |progress| {
            let _ = sender.send(progress.fraction());
            if stops(progress.fraction()) {
                cancel.cancel();
            }
        });
    (control, fractions)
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
