//! Long work: a progress bar on a terminal, and a clean stop on a signal.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use hashlife::Control;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::signals::Guard;

/// Work that ends sooner than this shows no bar.
const BAR_AFTER: Duration = Duration::from_millis(250);
const BAR_STEPS: u64 = 1000;

/// Runs `work` with a control that draws a bar named `label` and that Ctrl-C cancels.
pub fn watch<T>(label: &str, work: impl FnOnce(&mut Control<'_>) -> T) -> T {
    let guard = Guard::new();
    let mut control = Control::new().cancel_on(guard.cancel());
    if io::stderr().is_terminal() {
        let (start, mut bar) = (Instant::now(), None);
        control = control.on_progress(move |progress| {
            if start.elapsed() >= BAR_AFTER {
                bar.get_or_insert_with(|| new_bar(label, start))
                    .set_position((progress.fraction() * BAR_STEPS as f64) as u64);
            }
        });
    }
    work(&mut control)
}

/// It shows no time to go, because HashLife does not pass generations at an even pace.
fn new_bar(label: &str, start: Instant) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} [{wide_bar}] {percent:>3}% {elapsed_precise}")
        .expect("the template is valid");
    ProgressBar::new(BAR_STEPS)
        .with_style(style.progress_chars("=> "))
        .with_message(label.to_owned())
        .with_elapsed(start.elapsed())
        .with_finish(ProgressFinish::AndClear)
}
