//! A census of many soups, on many threads. See [`SoupSearch`].

// Each thread has a `runner`, which tries three ways in turn. Nearly every soup takes the quick proof
// that it has settled, and its ash goes into `cluster_counts`. Of the rest, `growth_finder` finds
// those that grow for good, by a `lookahead`. What is still left gets a census in a tree. A soup counts
// only once its lifetime is known or ruled out, so a search can stop at any moment.

mod census;
#[cfg(feature = "serde")]
mod checkpoint;
mod cluster_counts;
mod growth_finder;
mod lookahead;
mod queue;
mod runner;
mod tally;
mod threads;

use std::ops::Range;

use crate::analysis::Budget;
use crate::control::Control;
use crate::engine::{Engine, EngineBuilder};
use crate::error::{Error, Result};
pub use crate::format::soup::SoupSymmetry;
use crate::rule::Rule;
use crate::step::{Direct, Lattice, Layers};
pub use census::SoupCensus;
pub use tally::SoupTally;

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
    pub(crate) symmetry: SoupSymmetry,
    budget: Budget,
    max_population: u64,
    limits: EngineBuilder,
    control: Control,
    #[cfg(feature = "serde")]
    saving: checkpoint::CheckpointOptions,
}

impl SoupSearch {
    /// The default of [`max_population`](Self::max_population).
    ///
    /// ```
    /// assert_eq!(hashlife::SoupSearch::DEFAULT_MAX_POPULATION, 50_000);
    /// ```
    pub const DEFAULT_MAX_POPULATION: u64 = 50_000;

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
            symmetry: SoupSymmetry::default(),
            budget: Budget::default(),
            max_population: Self::DEFAULT_MAX_POPULATION,
            control: Control::new(),
            limits: Engine::builder().lattice(Lattice::PLAIN),
            #[cfg(feature = "serde")]
            saving: checkpoint::CheckpointOptions::default(),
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

    /// The symmetry of the soups. The default is `C1`.
    ///
    /// ```
    /// let found = hashlife::SoupSearch::new("k_").symmetry("C4_4".parse()?).run(0..3)?;
    /// assert_eq!(found.objects["xs4_33"] % 4, 0);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn symmetry(self, symmetry: SoupSymmetry) -> Self {
        Self { symmetry, ..self }
    }

    /// Gives up on a soup that is seen to have more cells than this, and lists it in
    /// [`SoupCensus::exploded`]. The default is 50,000.
    ///
    /// ```
    /// let search = hashlife::SoupSearch::new("k_").rule("B2/S".parse()?).max_population(5000);
    /// assert_eq!(search.run(0..3)?.exploded.len(), 3);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn max_population(self, max_population: u64) -> Self {
        Self {
            max_population,
            ..self
        }
    }

    /// Whether what this search `found` shows its rule to be explosive: a tenth of the soups or more
    /// passed a [`max_population`](Self::max_population) of at least three times their area.
    ///
    /// ```
    /// let search = hashlife::SoupSearch::new("k_").max_population(1000);
    /// assert!(!search.is_explosive(&search.run(0..3)?));
    /// let search = search.rule("B2/S".parse()?);
    /// assert!(search.is_explosive(&search.run(0..3)?));
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn is_explosive(&self, found: &SoupCensus) -> bool {
        let [_, (width, height)] = self.symmetry.frame();
        found.exploded.len() as u64 >= found.soups.div_ceil(10).max(1)
            && self.max_population >= 3 * (width * height) as u64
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

    /// When a soup that has become a tree is stepped in place, as for [`EngineBuilder::direct`].
    ///
    /// ```
    /// use hashlife::{Direct, SoupSearch};
    ///
    /// let search = SoupSearch::new("k_");
    /// assert_eq!(search.clone().direct(Direct::Off).run(0..2)?, search.run(0..2)?);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn direct(self, direct: Direct) -> Self {
        let limits = self.limits.direct(direct);
        Self { limits, ..self }
    }

    /// The lattice for a soup that has become a tree, as for [`EngineBuilder::lattice`].
    ///
    /// A search fits none by itself: the soups that run long in a tree are chaos, which that would slow.
    ///
    /// ```
    /// use hashlife::{Lattice, SoupSearch};
    ///
    /// let search = SoupSearch::new("k_");
    /// assert_eq!(search.clone().lattice(Lattice::PLAIN).run(0..2)?, search.run(0..2)?);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn lattice(self, lattice: Lattice) -> Self {
        let limits = self.limits.lattice(match lattice {
            Lattice::AUTO => Lattice::PLAIN,
            fixed => fixed,
        });
        Self { limits, ..self }
    }

    /// The same search, watched by `control`. The error of one that is cancelled has what was found
    /// so far, as its [`partial`](Error::partial).
    ///
    /// ```
    /// let control = hashlife::Control::new().on_progress(|progress| eprintln!("{progress:?}"));
    /// assert_eq!(hashlife::SoupSearch::new("k_").with_control(&control).run(0..3)?.soups, 3);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn with_control(self, control: &Control) -> Self {
        let control = control.clone();
        Self { control, ..self }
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
    /// [`Limit`](crate::ErrorKind::Limit) if `first` plus `count` is not below 2<sup>64</sup>.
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
    /// Fails if the rule allows no [census](crate::Pattern::census), or if its checkpoint is refused
    /// or cannot be written. Once it has started, the error has what was found so far, as its
    /// [`partial`](Error::partial). A soup that does not fit in memory is no error: it is listed in
    /// [`SoupCensus::out_of_memory`].
    pub fn run(&self, numbers: Range<u64>) -> Result<SoupCensus> {
        threads::search(self, numbers, &mut self.control.reporter())
    }
}

impl Error {
    /// What a [soup search](crate::SoupSearch) had found when it failed or was cancelled: the census
    /// of its first soups, as far as they are done without a gap. A search that was refused has none.
    ///
    /// ```
    /// use hashlife::{Cancel, Control, SoupSearch};
    ///
    /// let (search, cancel) = (SoupSearch::new("k_"), Cancel::new());
    /// let control = Control::new().cancel_on(&cancel).on_progress(move |_| cancel.cancel());
    /// let error = search.clone().with_control(&control).run(0..1000).unwrap_err();
    /// let found = error.partial().unwrap();
    /// assert_eq!(*found, search.run(0..found.soups)?);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn partial(&self) -> Option<&SoupCensus> {
        self.partial_as()
    }
}
