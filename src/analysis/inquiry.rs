//! The options of `identify` and `census`.

use super::budget::{Budget, MOST_GENERATIONS, WorkAccount};
use super::census::{Census, census};
use super::identify::cycle_search::CycleSearch;
use super::identify::stats::stats;
use super::identify::{Identity, Kind};
use super::proof::workshop::Workshops;
use crate::error::{Error, Result};
use crate::pattern::Pattern;
use crate::step::Reporter;

/// The full way to [identify](Pattern::identify) a pattern or take its [census](Pattern::census):
/// with more in the answer, for one period only, or for [many patterns](Self::identify_each).
///
/// An inquiry remembers the objects that it has met, in a few megabytes for each thread. So in a loop
/// it is quicker to keep one than to make one for each pattern.
///
/// ```
/// use hashlife::{Inquiry, Pattern};
///
/// let pulsar = Inquiry::new().period(6).stats(true).identify(&Pattern::named("pulsar")?)?;
/// assert_eq!(pulsar.period, Some(3));
/// assert_eq!(pulsar.stats.unwrap().max_population, 72_u32.into());
/// # Ok::<(), hashlife::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Inquiry {
    budget: Budget,
    period: Option<u64>,
    stats: bool,
    parts: bool,
    /// Whether a pattern that lacks memory will be tried again with more.
    pub(super) can_get_more_memory: bool,
    workshops: Workshops,
}

impl Inquiry {
    /// One that answers as [`Pattern::identify`] and [`Pattern::census`] do.
    ///
    /// ```
    /// let blinker: hashlife::Pattern = "3o!".parse()?;
    /// assert_eq!(hashlife::Inquiry::new().identify(&blinker)?, blinker.identify()?);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn new() -> Self {
        Self::default()
    }

    /// How far to look. With [`Budget::generations`], `identify` finds a cycle exactly if its first
    /// period ends within them. `census` does not count the wait for a spaceship to reach its target
    /// when nothing else happens.
    ///
    /// ```
    /// use hashlife::{Budget, Inquiry, Pattern};
    ///
    /// let hasty = Inquiry::new().budget(Budget::generations(100));
    /// assert_eq!(hasty.census(&Pattern::named("acorn")?)?.settled_at, None);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// Makes `identify` ask only whether the pattern, as it is now, comes back after so many
    /// generations. That takes one leap, and no budget. A multiple is cut down to the true period,
    /// and any other number gives [`Kind::Unknown`].
    ///
    /// ```
    /// use hashlife::{Inquiry, Pattern};
    ///
    /// let glider = Pattern::named("glider")?;
    /// assert_eq!(Inquiry::new().period(1000).identify(&glider)?.period, Some(4));
    /// assert_eq!(Inquiry::new().period(1001).identify(&glider)?.period, None);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn period(self, generations: u64) -> Self {
        let period = Some(generations);
        Self { period, ..self }
    }

    /// Whether `identify` fills in [`Identity::stats`], which takes a step for each phase.
    ///
    /// ```
    /// let blinker = hashlife::Inquiry::new().stats(true).identify(&"3o!".parse()?)?;
    /// assert_eq!(blinker.stats.unwrap().heat, 4.0);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn stats(self, stats: bool) -> Self {
        Self { stats, ..self }
    }

    /// Whether `census` fills in [`Census::parts`].
    ///
    /// ```
    /// let honey_farm = hashlife::Inquiry::new().parts(true).census(&"7o!".parse()?)?;
    /// assert_eq!(honey_farm.parts.unwrap()[0].name, Some("beehive"));
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn parts(self, parts: bool) -> Self {
        Self { parts, ..self }
    }

    /// Like [`Pattern::identify`], with these options.
    ///
    /// ```
    /// let block = hashlife::Inquiry::new().period(1).identify(&"2o$2o!".parse()?)?;
    /// assert_eq!(block.apgcode.as_deref(), Some("xs4_33"));
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails as [`Pattern::identify`] does, and if the period is 0 or over 2<sup>62</sup>. Statistics
    /// are refused for more than two states, and for a period over 2<sup>24</sup>.
    pub fn identify(&self, pattern: &Pattern) -> Result<Identity> {
        let reporter = &mut pattern.control().reporter();
        self.check()?;
        let pattern = &pattern.without_marks()?;
        if self.stats {
            pattern.rule().expect_two_states("`stats`")?;
        }
        let share = if self.stats { 0.5 } else { 1.0 };
        reporter.part(0.0..1.0, |reporter| {
            let (mut identity, phase) =
                reporter.part(0.0..share, |reporter| self.seek(pattern, reporter))?;
            if let (Some(phase), Some(period)) = (phase, identity.period) {
                identity.stats = Some(reporter.part(share..1.0, |reporter| {
                    let moves = identity.kind == Kind::Spaceship;
                    stats(
                        phase,
                        period,
                        moves,
                        &mut WorkAccount::without_limits(reporter),
                    )
                })?);
            }
            Ok(identity)
        })
    }

    /// The identity, and the first phase of its cycle if statistics need it.
    fn seek(
        &self,
        pattern: &Pattern,
        reporter: &mut Reporter<'_>,
    ) -> Result<(Identity, Option<Pattern>)> {
        let account = match self.period {
            Some(_) => WorkAccount::without_limits(reporter),
            None => WorkAccount::new(self.budget, &pattern.fingerprint()?, reporter),
        };
        let mut search = CycleSearch::new(pattern, account).with_proof(&self.workshops);
        let mut identity = match self.period {
            Some(period) => search.test(period)?,
            None => search.run()?,
        };
        identity.growth = search.growth(self.can_get_more_memory)?;
        let onset = identity.onset.as_ref().filter(|_| self.stats);
        let phase = onset.map(|onset| {
            search
                .timeline
                .at(onset - pattern.generation(), &mut search.account)
        });
        Ok((identity, phase.transpose()?))
    }

    /// Fails if the options are wrong, whatever the pattern.
    pub(super) fn check(&self) -> Result<()> {
        match self.period {
            Some(0) => Err(Error::invalid("a period must be at least 1")),
            Some(period) if period > MOST_GENERATIONS => {
                Err(Error::limit("the period is beyond the limit of 2^62"))
            }
            _ => Ok(()),
        }
    }

    /// Like [`Pattern::census`], with these options.
    ///
    /// ```
    /// assert_eq!(hashlife::Inquiry::new().census(&"7o!".parse()?)?.objects["xs6_696"], 4);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails as [`Pattern::census`] does.
    pub fn census(&self, pattern: &Pattern) -> Result<Census> {
        let reporter = &mut pattern.control().reporter();
        let pattern = &pattern.without_marks()?;
        self.workshops.with(pattern, |workshop| {
            reporter.part(0.0..1.0, |reporter| {
                let account = &mut WorkAccount::new(self.budget, &pattern.fingerprint()?, reporter);
                census(pattern, workshop, self.parts, account)
            })
        })
    }
}
