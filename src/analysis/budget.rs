//! How long to look for an answer, and the account of what has been spent.

use num_bigint::BigUint;

use crate::engine::Engine;
use crate::error::Result;
use crate::pattern::Pattern;
use crate::simulation::Simulation;
use crate::step::Reporter;
use crate::tree::Fingerprint;

/// The generations in the default budget.
const DEFAULT_GENERATIONS: u64 = 1 << 20;

/// More generations than this would overflow a displacement.
pub(super) const MOST_GENERATIONS: u64 = 1 << 62;

/// The default budget's work for each distinct leaf of the pattern, and its least and most.
const WORK_PER_LEAF: u64 = 1 << 13;
const LEAST_WORK: u64 = 1 << 22;
const MOST_WORK: u64 = 1 << 26;

/// A unit of work takes a leaf so many generations on. Released verdicts depend on the unit, so it
/// does not follow the kernel.
const GENERATIONS_PER_UNIT: u64 = 16;

/// The cells that are handled between two reports of progress.
const CELLS_PER_REPORT: usize = 1 << 14;

/// How far [`Pattern::identify`] and [`Pattern::census`] look before they give up. See
/// [`Inquiry::budget`](crate::Inquiry::budget).
///
/// The default is 2<sup>20</sup> generations, or fewer for a pattern that is costly to run. Cost
/// is reckoned from the pattern and not from a clock, so an answer is the same on every machine.
///
/// ```
/// use hashlife::analysis::Kind;
/// use hashlife::{Budget, Inquiry, Pattern};
///
/// let pentadecathlon: Pattern = "2bo4bo$2ob4ob2o$2bo4bo!".parse()?;
/// let hasty = Inquiry::new().budget(Budget::generations(10)).identify(&pentadecathlon)?;
/// assert_eq!(hasty.kind, Kind::Unknown);
/// # Ok::<(), hashlife::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Budget {
    generations: Option<u64>,
}

impl Budget {
    /// This many generations, up to 2<sup>62</sup>, however long they take.
    ///
    /// ```
    /// use hashlife::Budget;
    ///
    /// assert_eq!(Budget::generations(u64::MAX), Budget::generations(1 << 62));
    /// ```
    pub fn generations(count: u64) -> Self {
        Self {
            generations: Some(count.min(MOST_GENERATIONS)),
        }
    }

    /// The most generations to run.
    pub(crate) fn horizon(self) -> u64 {
        self.generations.unwrap_or(DEFAULT_GENERATIONS)
    }
}

/// Counts work against a [`Budget`], and keeps a [`Reporter`] informed.
pub(crate) struct WorkAccount<'a, 'b> {
    reporter: &'a mut Reporter<'b>,
    /// The most generations to run.
    pub horizon: u64,
    /// [`settle`](super::census::settle::settle) gives up on a pattern with more cells.
    pub max_population: Option<u64>,
    work: u64,
    work_limit: u64,
    /// The part of the whole that is done.
    pub fraction: f64,
    /// The part that the next step is.
    leap: f64,
    /// The cells that have been handled, in all and since the last report.
    pub cells: u64,
    unreported_cells: usize,
}

impl<'a, 'b> WorkAccount<'a, 'b> {
    /// `start` is the fingerprint of the pattern that is to be examined.
    pub fn new(budget: Budget, start: &Fingerprint, reporter: &'a mut Reporter<'b>) -> Self {
        let work_limit = match budget.generations {
            Some(_) => u64::MAX,
            None => (start.leaves * WORK_PER_LEAF).clamp(LEAST_WORK, MOST_WORK),
        };
        Self {
            horizon: budget.horizon(),
            work_limit,
            ..Self::without_limits(reporter)
        }
    }

    /// One that only passes on reports, and fails when the work is cancelled.
    pub fn without_limits(reporter: &'a mut Reporter<'b>) -> Self {
        Self {
            reporter,
            horizon: MOST_GENERATIONS,
            max_population: None,
            work: 0,
            work_limit: u64::MAX,
            fraction: 0.0,
            leap: 0.0,
            cells: 0,
            unreported_cells: 0,
        }
    }

    /// An account for a side question, with so much `work` of its own, that shows no progress.
    pub fn aside<T>(&mut self, work: u64, ask: impl FnOnce(WorkAccount) -> Result<T>) -> Result<T> {
        self.reporter
            .part(self.fraction..self.fraction, |reporter| {
                ask(WorkAccount {
                    work_limit: work,
                    ..WorkAccount::without_limits(reporter)
                })
            })
    }

    pub fn advance(&mut self, pattern: &Pattern, generations: BigUint) -> Result<Pattern> {
        let before = self.fraction;
        self.fraction += std::mem::take(&mut self.leap);
        self.reporter.part(before..self.fraction, |reporter| {
            pattern.advance_reporting(generations, reporter)
        })
    }

    /// Takes a simulation one generation on.
    pub fn step(&mut self, run: &mut Simulation) -> Result<()> {
        self.reporter
            .part(self.fraction..self.fraction, |reporter| {
                run.step_reporting(&1_u32.into(), reporter)
            })
    }

    /// Makes the next step show as all the work that is left.
    pub fn expect_one_leap(&mut self) {
        self.leap = 1.0 - self.fraction;
    }

    /// Allows as much work again, for a further question.
    pub fn renew(&mut self) {
        self.work = 0;
    }

    pub fn work_left(&self) -> u64 {
        self.work_limit.saturating_sub(self.work)
    }

    /// Charges for a step of `stride` generations that ended at `reached` with this fingerprint.
    pub fn charge_step(&mut self, fingerprint: &Fingerprint, stride: u64, reached: u64) {
        let units = (stride / GENERATIONS_PER_UNIT).saturating_mul(fingerprint.leaves);
        self.charge(units.saturating_add(fingerprint.squares));
        self.fraction = (reached as f64 / self.horizon.max(1) as f64)
            .max(self.work as f64 / self.work_limit as f64)
            .min(1.0);
    }

    /// Whether a cache has an answer must make no difference to what is charged.
    pub fn charge(&mut self, work: u64) {
        self.work = self.work.saturating_add(work);
    }

    /// As [`Engine::with_room`]. Only the last attempt is charged for.
    pub fn with_room<T>(
        &mut self,
        engine: &Engine,
        mut work: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let charged = self.work;
        engine.with_room(|| {
            self.work = charged;
            work(self)
        })
    }

    pub fn is_spent(&self) -> bool {
        self.work > self.work_limit
    }

    /// Notes, free of charge, that `cells` were handled. Fails if the work is cancelled.
    pub fn tick(&mut self, cells: usize) -> Result<()> {
        self.cells += cells as u64;
        self.unreported_cells += cells;
        if self.unreported_cells < CELLS_PER_REPORT {
            return Ok(());
        }
        self.report()
    }

    /// Fails if the work is cancelled.
    pub fn report(&mut self) -> Result<()> {
        self.unreported_cells = 0;
        self.reporter.report(self.fraction)
    }
}
