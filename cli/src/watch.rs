//! Long work: a progress bar on a terminal, and a clean stop on a signal.

use std::io::{self, IsTerminal};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use hashlife::Control;
use indicatif::{FormattedDuration, ProgressBar, ProgressStyle};

use crate::numbers::grouped;
use crate::signals::Guard;

/// Work that ends sooner than this shows no bar.
const BAR_AFTER: Duration = Duration::from_millis(250);
const BAR_STEPS: u64 = 1000;

/// Runs `work` with a control that draws a bar named `label` and that Ctrl-C cancels.
///
/// The bar shows no time to go, because HashLife does not pass generations at an even pace.
pub fn watch<T>(label: &str, work: impl FnOnce(&Control) -> T) -> T {
    watch_and(label, || (), work)
}

/// As [`watch`], with something else to do whenever the work reports.
pub fn watch_and<T>(
    label: &str,
    also: impl FnMut() + Send + 'static,
    work: impl FnOnce(&Control) -> T,
) -> T {
    watch_with(label, |_, _| String::new(), also, work)
}

/// As [`watch`], for `count` soups of which the first `done` were run earlier.
pub fn watch_soups<T>(done: u64, count: u64, work: impl FnOnce(&Control) -> T) -> T {
    let remark = move |fraction: f64, time: Duration| {
        let rate = (fraction * count as f64 - done as f64) / time.as_secs_f64();
        match Duration::try_from_secs_f64((1.0 - fraction) * count as f64 / rate) {
            Ok(left) if rate > 0.0 => {
                let shown = match rate {
                    ..10.0 => format!("{rate:.2}"),
                    _ => grouped(rate as u64),
                };
                format!(", {shown} soups/s, {} left", FormattedDuration(left))
            }
            _ => String::new(),
        }
    };
    watch_with("searching", remark, || (), work)
}

/// `remark` makes the end of the bar from the part that is done and the time so far.
fn watch_with<T>(
    label: &str,
    remark: impl Fn(f64, Duration) -> String + Send + 'static,
    mut also: impl FnMut() + Send + 'static,
    work: impl FnOnce(&Control) -> T,
) -> T {
    let (guard, bar) = (Guard::new(), Arc::new(OnceLock::new()));
    let (start, label, shown) = (Instant::now(), label.to_owned(), bar.clone());
    let has_bar = io::stderr().is_terminal();
    let watching = Control::new()
        .cancel_on(guard.cancel())
        .on_progress(move |progress| {
            also();
            if has_bar && start.elapsed() >= BAR_AFTER {
                let bar = shown.get_or_init(|| new_bar(&label, start));
                bar.set_position((progress.fraction() * BAR_STEPS as f64) as u64);
                bar.set_message(remark(progress.fraction(), start.elapsed()));
            }
        });
    let outcome = work(&watching);
    bar.get().inspect(|bar| bar.finish_and_clear());
    outcome
}

fn new_bar(label: &str, start: Instant) -> ProgressBar {
    let template = "{prefix} [{wide_bar}] {percent:>3}% {elapsed_precise}{msg}";
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    ProgressBar::new(BAR_STEPS)
        .with_style(style.progress_chars("=> "))
        .with_prefix(label.to_owned())
        .with_elapsed(start.elapsed())
}
