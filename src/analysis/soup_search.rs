//! A census of many soups, on many threads.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use super::budget::{Budget, Meter};
use super::census::Fate;
use super::settle::{Ending, check_rule, settle};
use super::species::Catalogue;
use super::survey::Survey;
use crate::engine::{Engine, EngineBuilder};
use crate::error::{Error, ErrorKind, Result};
use crate::rule::Rule;
use crate::step::{Cancel, Control};

/// Fewer threads run if each would have less memory than this.
const LEAST_SHARE: usize = 16 << 20;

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
    rule: Rule,
    budget: Budget,
    limits: EngineBuilder,
}

/// What a [`SoupSearch`] found. It does not depend on the number of threads.
///
/// ```
/// let found = hashlife::SoupSearch::new("k_").run(0..20)?;
/// let seed = format!("k_{}", found.samples["xq4_153"]);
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
}

impl SoupCensus {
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
    }
}

impl SoupSearch {
    /// The soups `prefix` + `0`, `prefix` + `1` and so on, under Life and the default limits.
    ///
    /// ```
    /// let search = hashlife::SoupSearch::new("k_");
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
    /// let search = hashlife::SoupSearch::new("k_").rule("B36/S23".parse()?);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn rule(self, rule: Rule) -> Self {
        Self { rule, ..self }
    }

    /// The budget of each soup.
    ///
    /// ```
    /// let search = hashlife::SoupSearch::new("k_").budget(hashlife::Budget::generations(50_000));
    /// ```
    pub fn budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// The most threads, as for [`EngineBuilder::threads`]. Each has an engine of its own.
    ///
    /// ```
    /// let search = hashlife::SoupSearch::new("k_").threads(1);
    /// ```
    pub fn threads(self, count: usize) -> Self {
        let limits = self.limits.threads(count);
        Self { limits, ..self }
    }

    /// The most bytes for all the threads together, as for [`EngineBuilder::memory_limit`].
    ///
    /// ```
    /// let search = hashlife::SoupSearch::new("k_").memory_limit(256 << 20);
    /// ```
    pub fn memory_limit(self, bytes: usize) -> Self {
        let limits = self.limits.memory_limit(bytes);
        Self { limits, ..self }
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
    /// Fails if the rule has a bounded grid, or a soup does not fit in its thread's memory.
    pub fn run(&self, numbers: Range<u64>) -> Result<SoupCensus> {
        self.run_with(numbers, &mut Control::new())
    }

    /// Like [`run`](Self::run), with progress reports and a way to cancel.
    ///
    /// ```
    /// let mut control = hashlife::Control::new().on_progress(|progress| eprintln!("{progress:?}"));
    /// hashlife::SoupSearch::new("k_").run_with(0..10, &mut control)?;
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails as [`run`](Self::run) does, and when it is cancelled.
    pub fn run_with(&self, numbers: Range<u64>, control: &mut Control<'_>) -> Result<SoupCensus> {
        check_rule(&self.rule)?;
        let count = numbers.end.saturating_sub(numbers.start);
        let whole = self.limits.clone().build();
        let threads = (whole.threads().min(whole.memory_limit() / LEAST_SHARE))
            .min(count.try_into().unwrap_or(usize::MAX))
            .max(1);
        let share = Engine::builder()
            .threads(1)
            .memory_limit(whole.memory_limit() / threads);
        let queue = Queue {
            next: numbers.start.into(),
            end: numbers.end,
            done: 0.into(),
            stop: Cancel::new(),
        };
        control.part(0.0..1.0, |control| {
            thread::scope(|scope| {
                let _stop = StopOnDrop(&queue.stop);
                let (sender, receiver) = mpsc::channel();
                for index in 0..threads {
                    let (sender, engine, queue) = (sender.clone(), share.clone().build(), &queue);
                    let work = move || sender.send(self.work(&engine, queue)).ok();
                    match thread::Builder::new().spawn_scoped(scope, work) {
                        Err(cause) if index == 0 => {
                            return Err(Error::out_of_memory(format_args!("no thread: {cause}")));
                        }
                        Err(_) => break,
                        Ok(_) => {}
                    }
                }
                drop(sender);
                let mut found = SoupCensus::default();
                loop {
                    match receiver.recv_timeout(POLL) {
                        Ok(part) => found.merge(part?),
                        Err(RecvTimeoutError::Timeout) => {}
                        Err(RecvTimeoutError::Disconnected) => return Ok(found),
                    }
                    control.report(queue.done.load(Relaxed) as f64 / count.max(1) as f64)?;
                }
            })
        })
    }

    fn work(&self, engine: &Engine, queue: &Queue) -> Result<SoupCensus> {
        let mut control = Control::new().cancel_on(&queue.stop);
        let mut catalogue = Catalogue::new(engine, &self.rule);
        let mut found = SoupCensus::default();
        while let Some(number) = queue.take() {
            let seed = format!("{}{number}", self.prefix);
            let ending = engine.soup(&seed).and_then(|soup| {
                let soup = soup.with_rule(self.rule.clone())?;
                let mut meter = Meter::new(self.budget, &Survey::of(&soup)?, &mut control);
                Ok(settle(&soup, &mut catalogue, &mut meter)?.ending)
            });
            let ending = ending.map_err(|error| match error.kind() {
                ErrorKind::Cancelled => error,
                _ => error.context(format_args!("soup {seed:?}")),
            })?;
            found.merge(tally(number, ending));
            queue.done.fetch_add(1, Relaxed);
            if engine.memory_used() > FORGET_AT {
                engine.collect_garbage()?;
            }
        }
        Ok(found)
    }
}

/// The census of one soup.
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
    }
}

/// The soups that the threads have yet to take.
struct Queue {
    next: AtomicU64,
    end: u64,
    done: AtomicU64,
    stop: Cancel,
}

impl Queue {
    fn take(&self) -> Option<u64> {
        let following = |next| (next < self.end).then(|| next + 1);
        self.next.fetch_update(Relaxed, Relaxed, following).ok()
    }
}

/// Stops the threads however the wait for them ends, a panic in the caller's callback included.
struct StopOnDrop<'a>(&'a Cancel);

impl Drop for StopOnDrop<'_> {
    fn drop(&mut self) {
        self.0.cancel();
    }
}
