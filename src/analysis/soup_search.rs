//! A census of many soups, on many threads.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::time::Duration;

use super::budget::{Budget, Meter};
use super::census::{Fate, commonest_first};
use super::settle::{Ending, check_rule, settle};
use super::soup_queue::Queue;
use super::species::Catalogue;
use super::survey::Survey;
use crate::engine::{Engine, EngineBuilder};
use crate::error::{Error, ErrorKind, Result};
use crate::rule::Rule;
use crate::step::{Control, Layers};
use crate::sys::supervise;

/// Fewer threads run if each would have less memory than this.
const LEAST_SHARE: usize = 16 << 20;

/// What a thread may take beyond its engine's limit: an overdraft, and its tables' last pages.
const THREAD_OVERHEAD: usize = 8 << 20;

/// A thread forgets old soups when its store is this large. Few results serve another soup, and
/// a small store stays in the processor's cache.
const FORGET_AT: usize = 16 << 20;

/// The time between two reports of progress.
const POLL: Duration = Duration::from_millis(20);

/// A family of [soups](crate::Pattern::soup), whose seeds are a prefix followed by a number.
///
/// ```
/// let found = hashlife::SoupSearch::new("k_").run(0..20)?;
/// assert_eq!(found.soups, 20);
/// assert!(found.objects["xs4_33"] > 20);
/// # Ok::<(), hashlife::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct SoupSearch {
    prefix: String,
    pub(crate) rule: Rule,
    budget: Budget,
    limits: EngineBuilder,
}

/// What a [`SoupSearch`] found. It does not depend on the number of threads, though a soup that
/// only just fits in the memory limit may be given up in one search and not in another.
///
/// ```
/// let search = hashlife::SoupSearch::new("k_");
/// let seed = search.seed(search.run(0..20)?.samples["xq4_153"]);
/// assert!(hashlife::Pattern::soup(&seed)?.census()?.objects.contains_key("xq4_153"));
/// # Ok::<(), hashlife::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct SoupCensus {
    /// How many soups were run.
    pub soups: u64,
    /// How many of each object the soups that settled left, by apgcode.
    pub objects: BTreeMap<String, u64>,
    /// For each of those objects, the lowest number of a soup that left it.
    pub samples: BTreeMap<String, u64>,
    /// The numbers of the soups that did not settle, with the fate of each.
    pub unsettled: BTreeMap<u64, Fate>,
    /// The unsettled soups that were given up because they did not fit in the memory limit.
    pub out_of_memory: BTreeSet<u64>,
}

impl SoupCensus {
    /// The [`objects`](Self::objects), in the order of
    /// [`Census::commonest_first`](crate::Census::commonest_first).
    ///
    /// ```
    /// let found = hashlife::SoupSearch::new("k_").run(0..1)?;
    /// assert_eq!(found.commonest_first()[..2], [("xs4_33", 2), ("xp2_7", 1)]);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn commonest_first(&self) -> Vec<(&str, u64)> {
        commonest_first(&self.objects)
    }

    /// Adds what the same search found in other soups. The order of merging makes no difference.
    ///
    /// ```
    /// let search = hashlife::SoupSearch::new("k_");
    /// let mut found = search.run(0..5)?;
    /// found.merge(search.run(5..10)?);
    /// assert_eq!(found, search.run(0..10)?);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn merge(&mut self, other: Self) {
        self.soups += other.soups;
        for (apgcode, count) in other.objects {
            *self.objects.entry(apgcode).or_insert(0) += count;
        }
        for (apgcode, number) in other.samples {
            let sample = self.samples.entry(apgcode).or_insert(number);
            *sample = number.min(*sample);
        }
        self.unsettled.extend(other.unsettled);
        self.out_of_memory.extend(other.out_of_memory);
    }
}

impl SoupSearch {
    /// The soups `prefix` + `0`, `prefix` + `1` and so on, under Life and the default limits.
    ///
    /// ```
    /// assert_eq!(hashlife::SoupSearch::new("k_").run(0..1)?.objects["xs4_33"], 2);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn new(prefix: impl Into<String>) -> Self {
        Self {
            prefix: prefix.into(),
            rule: Rule::LIFE,
            budget: Budget::default(),
            limits: Engine::builder(),
        }
    }

    /// The rule that the soups follow.
    ///
    /// ```
    /// let search = hashlife::SoupSearch::new("k_").rule("B/S".parse()?);
    /// assert_eq!(search.run(0..3)?.commonest_first(), []);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn rule(self, rule: Rule) -> Self {
        Self { rule, ..self }
    }

    /// The budget of each soup.
    ///
    /// ```
    /// let search = hashlife::SoupSearch::new("k_").budget(hashlife::Budget::generations(1));
    /// assert_eq!(search.run(0..3)?.unsettled.len(), 3);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// The most threads, as for [`EngineBuilder::threads`]. Each has an engine of its own.
    ///
    /// ```
    /// let search = hashlife::SoupSearch::new("k_");
    /// assert_eq!(search.clone().threads(1).run(0..4)?, search.threads(2).run(0..4)?);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn threads(self, count: usize) -> Self {
        let limits = self.limits.threads(count);
        Self { limits, ..self }
    }

    /// The most bytes for all the threads together, as for [`EngineBuilder::memory_limit`].
    ///
    /// ```
    /// let search = hashlife::SoupSearch::new("k_").memory_limit(256 << 20);
    /// assert!(search.run(0..3)?.out_of_memory.is_empty());
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn memory_limit(self, bytes: usize) -> Self {
        let limits = self.limits.memory_limit(bytes);
        Self { limits, ..self }
    }

    /// When to keep opposing streams apart, as for [`EngineBuilder::layers`].
    ///
    /// ```
    /// use hashlife::{Layers, SoupSearch};
    ///
    /// let search = SoupSearch::new("k_");
    /// assert_eq!(search.clone().layers(Layers::On).run(0..2)?, search.run(0..2)?);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn layers(self, layers: Layers) -> Self {
        let limits = self.limits.layers(layers);
        Self { limits, ..self }
    }

    /// The numbers of `count` soups from `first` on, for [`run`](Self::run).
    ///
    /// ```
    /// use hashlife::SoupSearch;
    ///
    /// assert_eq!(SoupSearch::range(100, 10)?, 100..110);
    /// assert!(SoupSearch::range(u64::MAX, 1).is_err());
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Limit`](ErrorKind::Limit) if `first` plus `count` is not below 2<sup>64</sup>.
    pub fn range(first: u64, count: u64) -> Result<Range<u64>> {
        match first.checked_add(count) {
            Some(end) => Ok(first..end),
            None => Err(Error::limit("first plus count must be below 2^64")),
        }
    }

    /// The seed of the soup with this number, for [`Pattern::soup`](crate::Pattern::soup).
    ///
    /// ```
    /// assert_eq!(hashlife::SoupSearch::new("k_").seed(12), "k_12");
    /// ```
    pub fn seed(&self, number: u64) -> String {
        format!("{}{number}", self.prefix)
    }

    /// Takes the [census](crate::Pattern::census) of the soups with these numbers.
    ///
    /// ```
    /// assert!(hashlife::SoupSearch::new("k_").run(100..110)?.unsettled.is_empty());
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if the rule has a bounded grid. A soup that does not fit in memory is no error: it is
    /// listed in [`SoupCensus::out_of_memory`].
    pub fn run(&self, numbers: Range<u64>) -> Result<SoupCensus> {
        self.run_with(numbers, &mut Control::new())
    }

    /// Like [`run`](Self::run), with progress reports and a way to cancel.
    ///
    /// ```
    /// use hashlife::{Control, SoupSearch};
    ///
    /// let mut done = 0.0;
    /// let mut control = Control::new().on_progress(|progress| done = progress.fraction());
    /// let found = SoupSearch::new("k_").run_with(0..3, &mut control)?;
    /// drop(control);
    /// assert_eq!((found.soups, done), (3, 1.0));
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails as [`run`](Self::run) does, and when it is cancelled. To keep what was found by then,
    /// use [`run_partial`](Self::run_partial).
    pub fn run_with(&self, numbers: Range<u64>, control: &mut Control<'_>) -> Result<SoupCensus> {
        let mut found = SoupCensus::default();
        self.search(numbers, &mut found, control)?;
        Ok(found)
    }

    /// Like [`run_with`](Self::run_with), but a cancelled search gives the census of the first
    /// soups, as far as they are done without a gap. The next is `numbers.start + found.soups`.
    ///
    /// ```
    /// use hashlife::{Cancel, Control, SoupSearch};
    ///
    /// let (search, cancel) = (SoupSearch::new("k_"), Cancel::new());
    /// let mut control = Control::new().cancel_on(&cancel).on_progress(|progress| {
    ///     if progress.fraction() > 0.0 {
    ///         cancel.cancel();
    ///     }
    /// });
    /// let mut found = search.run_partial(0..50, &mut control)?;
    /// found.merge(search.run(found.soups..50)?);
    /// assert_eq!(found, search.run(0..50)?);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails as [`run`](Self::run) does.
    pub fn run_partial(
        &self,
        numbers: Range<u64>,
        control: &mut Control<'_>,
    ) -> Result<SoupCensus> {
        let mut found = SoupCensus::default();
        match self.search(numbers, &mut found, control) {
            Err(error) if error.kind() != ErrorKind::Cancelled => Err(error),
            _ => Ok(found),
        }
    }

    /// However it ends, `found` is the census of an unbroken range from the first of `numbers`.
    fn search(
        &self,
        numbers: Range<u64>,
        found: &mut SoupCensus,
        control: &mut Control<'_>,
    ) -> Result<()> {
        check_rule(&self.rule)?;
        let count = numbers.end.saturating_sub(numbers.start);
        let whole = self.limits.clone().threads(1).build();
        let limit = whole.memory_limit();
        let threads = (self.limits.clone().build().machine.useful_threads())
            .min(1 + limit.saturating_sub(LEAST_SHARE) / (LEAST_SHARE + THREAD_OVERHEAD))
            .min(count.try_into().unwrap_or(usize::MAX))
            .max(1);
        let share = (limit - (threads - 1) * THREAD_OVERHEAD) / threads;
        let queue = Queue::new(numbers);
        control.part(0.0..1.0, |control| {
            let outcome = self.run_threads(&queue, threads, share, control);
            *found = queue.into_unbroken();
            outcome?;
            // So that the result does not depend on the threads, a soup gets all their memory.
            for number in found
                .out_of_memory
                .clone()
                .into_iter()
                .filter(|_| threads > 1)
            {
                let catalogue = &mut Catalogue::new(&whole, check_rule(&self.rule)?);
                let again = control.part(1.0..1.0, |control| {
                    self.census(number, &whole, catalogue, control)
                })?;
                found.soups -= 1;
                found.unsettled.remove(&number);
                found.out_of_memory.remove(&number);
                found.merge(again);
            }
            Ok(())
        })
    }

    /// Empties the queue on `threads` threads with `share` bytes each.
    fn run_threads(
        &self,
        queue: &Queue,
        threads: usize,
        share: usize,
        control: &mut Control<'_>,
    ) -> Result<()> {
        let engine = || self.limits.clone().threads(1).memory_limit(share).build();
        let work = || self.work(&engine(), queue, &mut Control::new().cancel_on(&queue.stop));
        let (watch, stop) = (|| control.report(queue.fraction()), || queue.stop.cancel());
        supervise(threads, work, POLL, watch, stop)
            .unwrap_or_else(|| self.work(&engine(), queue, control))
    }

    fn work(&self, engine: &Engine, queue: &Queue, control: &mut Control<'_>) -> Result<()> {
        let mut catalogue = Catalogue::new(engine, check_rule(&self.rule)?);
        while let Some(number) = queue.take() {
            let done = queue.fraction();
            let census =
                |control: &mut Control<'_>| self.census(number, engine, &mut catalogue, control);
            queue.finish(number, control.part(done..done, census)?);
        }
        Ok(())
    }

    /// The census of one soup.
    fn census(
        &self,
        number: u64,
        engine: &Engine,
        catalogue: &mut Catalogue,
        control: &mut Control<'_>,
    ) -> Result<SoupCensus> {
        let seed = self.seed(number);
        let ending = engine.soup(&seed).and_then(|soup| {
            let soup = soup.with_rule(self.rule.clone())?;
            let mut meter = Meter::new(self.budget, &Survey::of(&soup)?, control);
            Ok(settle(&soup, catalogue, &mut meter)?.ending)
        });
        let found = match ending {
            Ok(ending) => tally(number, ending),
            Err(error) if error.kind() == ErrorKind::OutOfMemory => SoupCensus {
                out_of_memory: [number].into(),
                ..tally(number, Ending::Unsettled)
            },
            Err(error) if error.kind() == ErrorKind::Cancelled => return Err(error),
            Err(error) => return Err(error.context(format_args!("soup {seed:?}"))),
        };
        if engine.memory_used() > FORGET_AT || !found.out_of_memory.is_empty() {
            // If there is no memory for this, the next soup finds that out.
            let _ = engine.collect_garbage();
        }
        Ok(found)
    }
}

/// The census of a soup that ended so.
fn tally(number: u64, ending: Ending) -> SoupCensus {
    let (objects, fate) = match ending {
        Ending::Settled(ash) => (ash.objects(), None),
        Ending::Growing => (BTreeMap::new(), Some(Fate::Growing)),
        Ending::Unsettled | Ending::TooLarge => (BTreeMap::new(), Some(Fate::Unsettled)),
    };
    SoupCensus {
        soups: 1,
        samples: objects.keys().map(|code| (code.clone(), number)).collect(),
        objects,
        unsettled: fate.map(|fate| (number, fate)).into_iter().collect(),
        out_of_memory: BTreeSet::new(),
    }
}
