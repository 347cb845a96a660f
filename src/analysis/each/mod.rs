//! One question for each pattern of a batch, on all cores.

mod memory;

use super::{Census, Identity, Inquiry, Part};
use crate::engine::Engine;
use crate::error::{Error, ErrorKind, Result};
use crate::format::{Batch, Item};
use crate::pattern::Pattern;
use crate::sys::in_order;
use memory::MemoryShares;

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
    /// The line that the pattern starts on, after any comments, counted from 1. For a
    /// [`Candidate`](crate::format::Candidate) it is its place among them.
    pub line: u64,
    /// The name in the pattern's notes.
    pub name: Option<String>,
    /// As those of [`Loaded`](crate::format::Loaded).
    pub warnings: Vec<String>,
    /// The answer, or why the pattern could not be read or examined.
    pub result: Result<T>,
}

impl Inquiry {
    /// [Identifies](Self::identify) each pattern, and gives the answers to `report` in order, each as
    /// soon as it can. A bad pattern gets an answer with its error, and the rest go on.
    ///
    /// The threads and the memory limit are those of the loader's engine. The threads share that
    /// memory equally, and a pattern that needs more than its share runs again alone, so the answers
    /// do not depend on their number. The loader's control stops the work.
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
    pub fn identify_each<'a>(
        &self,
        batch: impl Into<Batch<'a>>,
        report: impl FnMut(Answer<Identity>) -> Result<()> + Send,
    ) -> Result<()> {
        self.check()?;
        each(
            batch.into(),
            &|pattern, is_alone| {
                let mut inquiry = self.clone();
                inquiry.can_get_more_memory = !is_alone;
                inquiry.identify(pattern)
            },
            |identity| {
                let emits = identity
                    .growth
                    .iter()
                    .flat_map(|growth| growth.emits.keys());
                text_bytes(emits.chain(&identity.apgcode))
            },
            report,
        )
    }

    /// Like [`identify_each`](Self::identify_each), for a [census](Self::census).
    ///
    /// ```
    /// let patterns = [hashlife::Pattern::named("acorn")?, hashlife::Pattern::soup("k_1")?];
    /// hashlife::Inquiry::new().census_each(&patterns, |answer| {
    ///     assert!(answer.result?.objects["xs4_33"] > 0);
    ///     Ok(())
    /// })?;
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails as [`identify_each`](Self::identify_each) does.
    pub fn census_each<'a>(
        &self,
        batch: impl Into<Batch<'a>>,
        report: impl FnMut(Answer<Census>) -> Result<()> + Send,
    ) -> Result<()> {
        each(
            batch.into(),
            &|pattern, _| self.census(pattern),
            |census| {
                let parts = census.parts.iter().flatten().map(Part::bytes);
                text_bytes(census.objects.keys()) + parts.sum::<usize>()
            },
            report,
        )
    }
}

/// What some apgcodes take as the keys of a map.
fn text_bytes<'a>(codes: impl Iterator<Item = &'a String>) -> usize {
    codes.map(|code| 3 * size_of::<String>() + code.len()).sum()
}

/// It is told whether the pattern has all the memory that it can get.
type Question<'a, T> = &'a (dyn Fn(&Pattern, bool) -> Result<T> + Sync);

/// `bytes` is about what a result takes.
fn each<T: Send>(
    batch: Batch<'_>,
    ask: Question<'_, T>,
    bytes: fn(&T) -> usize,
    mut report: impl FnMut(Answer<T>) -> Result<()> + Send,
) -> Result<()> {
    let reporter = &mut batch.control().reporter();
    let (loader, entries) = batch.open()?;
    let shares = &MemoryShares::of(&loader.engine.clone().unwrap_or_default());
    let attempt = |entry: &Item, engine: &Engine, is_alone: bool| {
        let (line, mut name, mut warnings) = (entry.line(), None, Vec::new());
        let result = entry
            .load(&loader.clone().engine(engine))
            .and_then(|loaded| {
                (name, warnings) = (loaded.pattern.notes().name.clone(), loaded.warnings);
                ask(&loaded.pattern.with_control(&loader.control), is_alone)
            });
        let size = name.as_ref().map_or(0, String::len) + result.as_ref().map_or(0, bytes);
        let answer = Answer {
            line,
            name,
            warnings,
            result: result.map_err(|error| entry.blame(error)),
        };
        (answer, size)
    };
    let is_cramped = |answer: &Answer<T>| {
        // The limits on a rule's table follow that on memory.
        let kind = answer.result.as_ref().err().map(Error::kind);
        matches!(kind, Some(ErrorKind::OutOfMemory | ErrorKind::Limit))
    };
    let work = |(number, entry): (u64, Item)| {
        let attempt = |engine: &Engine, is_alone| attempt(&entry, engine, is_alone);
        shares.run(number, attempt, is_cramped)
    };
    let mut pass_on = |(answer, size): (Answer<T>, usize)| {
        match &answer.result {
            Err(error) if error.kind() == ErrorKind::Cancelled => Err(Error::cancelled()),
            _ => report(answer),
        }
        .map(|()| shares.reported(size))
    };
    let mut jobs = (0..)
        .zip(entries)
        .map(|(number, entry)| Ok((number, entry?)));
    reporter.part(0.0..1.0, |_| {
        let (closer, in_turn) = (shares.closer(), &mut pass_on);
        let until_the_end = move |answer| {
            let _closed_with_this = &closer;
            in_turn(answer)
        };
        // Handing a small pattern to another thread and back takes a tenth as long as its census.
        (shares.threads > 1)
            .then(|| in_order(shares.threads, &mut jobs, || work, until_the_end))
            .flatten()
            .unwrap_or_else(|| jobs.try_for_each(|job| pass_on(work(job?))))
    })
}
