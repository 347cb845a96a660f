//! One question for each pattern of a batch, on all cores.

use super::{Census, Identity, Inquiry};
use crate::engine::Engine;
use crate::error::{Error, ErrorKind, Result};
use crate::format::{Batch, Entry};
use crate::pattern::Pattern;
use crate::step::Control;
use crate::sys::in_order;

/// Fewer threads run if each would have less memory than this.
const LEAST_SHARE: usize = 32 << 20;

/// Between two patterns, an engine that has more than this starts afresh.
const KEPT_BYTES: usize = 32 << 20;

/// What came of one pattern of a [`Batch`].
///
/// ```
/// let batch = hashlife::Loader::new().read_each("#N Blinker\n3o!".as_bytes());
/// hashlife::Inquiry::new().identify_each(batch, |answer| {
///     assert_eq!((answer.line, answer.name.as_deref()), (2, Some("Blinker")));
///     Ok(())
/// })?;
/// # Ok::<(), hashlife::Error>(())
/// ```
#[derive(Debug)]
#[non_exhaustive]
pub struct Answer<T> {
    /// The line that the pattern starts on, after any comments, counted from 1.
    pub line: u64,
    /// The name in the pattern's notes.
    pub name: Option<String>,
    /// As those of [`Loaded`](crate::Loaded).
    pub warnings: Vec<String>,
    /// The answer, or why the pattern could not be read or examined.
    pub result: Result<T>,
}

impl Inquiry {
    /// [Identifies](Self::identify) each pattern, and gives the answers to `report` in order, each as
    /// soon as it can. A bad pattern gets an answer with its error, and the rest go on.
    ///
    /// The threads and the memory limit are those of the loader's engine, and the threads share that
    /// memory equally. [`Loader::cancel_on`](crate::Loader::cancel_on) stops the work.
    ///
    /// ```
    /// let batch = hashlife::Loader::new().read_each("3o!\nbo$2bo$3%!\nxq4_153".as_bytes());
    /// let mut periods = Vec::new();
    /// hashlife::Inquiry::new().identify_each(batch, |answer| {
    ///     periods.push(answer.result.ok().and_then(|identity| identity.period));
    ///     Ok(())
    /// })?;
    /// assert_eq!(periods, [Some(2), None, Some(4)]);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if the input cannot be read on, the period or the loader's rule is wrong, `report`
    /// fails, or the work is cancelled.
    pub fn identify_each(
        &self,
        batch: Batch<'_>,
        report: impl FnMut(Answer<Identity>) -> Result<()> + Send,
    ) -> Result<()> {
        self.check()?;
        each(
            batch,
            &|pattern, control| self.identify_with(pattern, control),
            report,
        )
    }

    /// Like [`identify_each`](Self::identify_each), for a [census](Self::census).
    ///
    /// ```
    /// let batch = hashlife::Loader::new().read_each("acorn\nsoup:C1/k_1".as_bytes());
    /// hashlife::Inquiry::new().census_each(batch, |answer| {
    ///     assert!(answer.result?.objects["xs4_33"] > 0);
    ///     Ok(())
    /// })?;
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails as [`identify_each`](Self::identify_each) does.
    pub fn census_each(
        &self,
        batch: Batch<'_>,
        report: impl FnMut(Answer<Census>) -> Result<()> + Send,
    ) -> Result<()> {
        each(
            batch,
            &|pattern, control| self.census_with(pattern, control),
            report,
        )
    }
}

type Question<'a, T> = &'a (dyn Fn(&Pattern, &mut Control<'_>) -> Result<T> + Sync);

fn each<T: Send>(
    batch: Batch<'_>,
    ask: Question<'_, T>,
    mut report: impl FnMut(Answer<T>) -> Result<()> + Send,
) -> Result<()> {
    let (loader, mut entries) = batch.open()?;
    let whole = loader.engine.clone().unwrap_or_default();
    let threads = whole
        .machine
        .useful_threads()
        .min(whole.memory_limit() / LEAST_SHARE)
        .max(1);
    let limits = Engine::builder()
        .threads(1)
        .layers(whole.layers())
        .memory_limit(whole.memory_limit() / threads);
    let worker = || {
        let mut engine = limits.clone().build();
        let (loader, limits) = (&loader, &limits);
        move |entry: Entry| {
            if engine.memory_used() > KEPT_BYTES {
                engine = limits.clone().build();
            }
            let (line, mut name, mut warnings) = (entry.line, None, Vec::new());
            let result = entry
                .load(&loader.clone().engine(&engine))
                .and_then(|loaded| {
                    (name, warnings) = (loaded.pattern.notes().name.clone(), loaded.warnings);
                    ask(
                        &loaded.pattern,
                        &mut Control::new().cancel_on(&loader.cancel),
                    )
                });
            let result = result.map_err(|error| error.at_line(line));
            Answer {
                line,
                name,
                warnings,
                result,
            }
        }
    };
    let mut report = |answer: Answer<T>| match &answer.result {
        Err(error) if error.kind() == ErrorKind::Cancelled => Err(Error::cancelled()),
        _ => report(answer),
    };
    in_order(threads, &mut entries, worker, &mut report).unwrap_or_else(|| {
        let mut work = worker();
        entries.try_for_each(|entry| report(work(entry?)))
    })
}
