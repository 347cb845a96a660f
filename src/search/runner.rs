//! Runs the soups of one thread: in a field, then by looking ahead, and at last in a tree.

use std::ops::Range;

use num_bigint::BigUint;

use super::cluster_counts::ClusterCounts;
use super::growth_finder::{GrowthFinder, GrowthVerdict};
use super::queue::SoupQueue;
use super::{SoupCensus, SoupSearch};
use crate::analysis::{Catalogue, Ending, Fate, FieldRun, Limits, Verdict, WorkAccount};
use crate::analysis::{check_rule, onset, settle};
use crate::engine::Engine;
use crate::error::{ErrorKind, Result};
use crate::pattern::Pattern;
use crate::step::Reporter;

/// Under a rule that a field cannot run, a soup has this long to settle before a look ahead.
const YOUTH: u64 = 1 << 12;

/// A thread forgets old soups when its store is this large. Few results serve another soup, and
/// a small store stays in the processor's cache.
const FORGET_AT: usize = 16 << 20;

pub(super) struct SoupRunner<'a> {
    search: &'a SoupSearch,
    queue: &'a SoupQueue,
    engine: Engine,
    catalogue: Catalogue,
    /// There is one if the rule has two states and range 1.
    field: Option<FieldRun>,
    clusters: ClusterCounts,
    growth_finder: GrowthFinder,
    /// It lacks the objects of the clusters.
    found: SoupCensus,
    /// The longest-lived of all its soups so far. They come before any that it has yet to run.
    records: SoupCensus,
}

impl SoupSearch {
    fn soup(&self, number: u64, engine: &Engine) -> Result<Pattern> {
        (self.symmetry.soup(&self.seed(number), engine)?).with_rule(self.rule.clone())
    }

    fn run_in_field(
        &self,
        number: u64,
        run: &mut FieldRun,
        keeps_history: bool,
        catalogue: &mut Catalogue,
        account: &mut WorkAccount,
    ) -> Result<Verdict> {
        let [(left, top), size] = self.symmetry.frame();
        let Some(corner) = FieldRun::corner_for(size) else {
            return Ok(Verdict::Undecided);
        };
        let (dx, dy) = (corner.x - left, corner.y - top);
        run.load(|cells| {
            let set = |x, y| cells.set(((x + dx) as usize, (y + dy) as usize));
            self.symmetry.draw(&self.seed(number), set);
        });
        let limits = Limits {
            horizon: self.budget.horizon(),
            max_population: self.max_population,
            max_ships: usize::MAX,
            keeps_history,
        };
        run.prove(limits, catalogue, account)
    }
}

impl<'a> SoupRunner<'a> {
    pub fn new(search: &'a SoupSearch, engine: &Engine, queue: &'a SoupQueue) -> Result<Self> {
        let catalogue = Catalogue::new(engine, check_rule(&search.rule)?);
        Ok(Self {
            search,
            queue,
            engine: engine.clone(),
            field: catalogue.stepper.tables().map(FieldRun::new),
            clusters: ClusterCounts::default(),
            growth_finder: GrowthFinder::new(&search.rule),
            catalogue,
            found: SoupCensus::default(),
            records: SoupCensus::default(),
        })
    }

    /// Adds these soups to what it has found, in order, as far as it gets.
    pub fn run(&mut self, numbers: Range<u64>, reporter: &mut Reporter<'_>) -> Result<()> {
        // The threads share the count, so they add to it only now and then.
        let mut uncounted = 0;
        for number in numbers {
            reporter.report(0.0)?;
            let (is_quick, outcome) = match self.in_field(number, reporter) {
                Ok(true) => (true, Ok(())),
                outcome => (false, outcome.and_then(|_| self.in_tree(number, reporter))),
            };
            let census = &mut self.found;
            match outcome {
                Ok(()) => {}
                Err(error) if error.kind() == ErrorKind::OutOfMemory => {
                    census.unsettled.insert(number, Fate::Unsettled);
                    census.out_of_memory.insert(number);
                    Self::forget(&self.engine, true);
                }
                Err(error) if error.kind() == ErrorKind::Cancelled => return Err(error),
                Err(error) => {
                    return Err(error.context(format_args!("soup {:?}", self.search.seed(number))));
                }
            }
            census.soups += 1;
            uncounted += 1;
            if !is_quick {
                self.queue.count(std::mem::take(&mut uncounted));
                Self::forget(&self.engine, false);
            }
        }
        self.queue.count(uncounted);
        Self::forget(&self.engine, false);
        Ok(())
    }

    pub fn take_found(&mut self) -> SoupCensus {
        self.clusters.hand_over(&mut self.found);
        std::mem::take(&mut self.found)
    }

    /// Drops what the engine has of old soups, `at_once` or else if that is much.
    fn forget(engine: &Engine, at_once: bool) {
        if at_once || engine.memory_used() > FORGET_AT {
            // If there is no memory for this, the next soup finds that out.
            let _ = engine.collect_garbage();
        }
    }

    /// Tells whether the field was enough.
    fn in_field(&mut self, number: u64, reporter: &mut Reporter<'_>) -> Result<bool> {
        let (search, to_beat) = (self.search, self.lifetime_to_beat());
        let (account, catalogue) = (
            &mut WorkAccount::without_limits(reporter),
            &mut self.catalogue,
        );
        let Some(run) = &mut self.field else {
            return Ok(false);
        };
        let proof = match search.run_in_field(number, run, false, catalogue, account)? {
            Verdict::Settled(proof) => proof,
            Verdict::Exploded => {
                self.give_up(number, Ending::Exploded);
                return Ok(true);
            }
            Verdict::Undecided => return Ok(false),
        };
        if !self.clusters.sift(run, proof, catalogue, account)? {
            return Ok(false);
        }
        let mut lifetime = None;
        if proof.time >= to_beat {
            search.run_in_field(number, run, true, catalogue, account)?;
            let ash = run.ash(proof, catalogue, account)?;
            lifetime = ash.map(|ash| run.onset(proof, &ash, account)).transpose()?;
        }
        self.clusters.count(number);
        for apgcode in run.ships().flat_map(|ship| &ship.apgcodes) {
            self.found.add_objects(apgcode, 1, number);
        }
        self.note_lifetime(number, lifetime.map(BigUint::from), to_beat);
        Ok(true)
    }

    /// Any result that has the soup in hand has ten that lived so long.
    fn lifetime_to_beat(&self) -> u64 {
        (self.queue.lifetime_to_beat()).max(self.records.lifetime_to_beat())
    }

    fn note_lifetime(&mut self, number: u64, lifetime: Option<BigUint>, to_beat: u64) {
        if let Some(lifetime) = lifetime.filter(|time| *time >= to_beat.into()) {
            self.records.add_lifetime(number, lifetime.clone());
            self.found.add_lifetime(number, lifetime);
        }
    }

    fn in_tree(&mut self, number: u64, reporter: &mut Reporter<'_>) -> Result<()> {
        let soup = self.search.soup(number, &self.engine)?;
        let horizon = self.search.budget.horizon();
        if self.field.is_none()
            && horizon > YOUTH
            && self.by_census(number, &soup, YOUTH, reporter)?
        {
            return Ok(());
        }
        let ending = match self.growth_finder.verdict(self.search, &soup, reporter)? {
            GrowthVerdict::Grows(names) => {
                let growing = &mut self.found.growing;
                for name in names {
                    growing.entry(name).or_default().insert(number);
                }
                Ending::Growing
            }
            GrowthVerdict::Explodes => Ending::Exploded,
            GrowthVerdict::Unknown => {
                return self.by_census(number, &soup, horizon, reporter).map(drop);
            }
        };
        self.give_up(number, ending);
        Ok(())
    }

    /// Tells whether the soup is done with, as it always is if `horizon` is that of the budget.
    fn by_census(
        &mut self,
        number: u64,
        soup: &Pattern,
        horizon: u64,
        reporter: &mut Reporter<'_>,
    ) -> Result<bool> {
        let account = &mut WorkAccount::new(self.search.budget, &soup.fingerprint()?, reporter);
        let is_last = std::mem::replace(&mut account.horizon, horizon) == horizon;
        account.max_population = Some(self.search.max_population);
        let mut last = soup.clone();
        let ash = match settle(&mut last, &mut self.catalogue, account)? {
            Ending::Settled(ash) => ash,
            ending if is_last || matches!(ending, Ending::Exploded) => {
                self.give_up(number, ending);
                return Ok(true);
            }
            _ => return Ok(false),
        };
        let (end, to_beat) = (last.generation(), self.lifetime_to_beat());
        if end >= to_beat.into() {
            let lifetime = match onset(soup, &ash, to_beat.saturating_sub(1).into()..end, account) {
                // A soup whose lifetime cannot be found in the memory still counts.
                Err(error) if error.kind() == ErrorKind::OutOfMemory => None,
                lifetime => Some(lifetime?),
            };
            self.note_lifetime(number, lifetime, to_beat);
        }
        for (apgcode, count) in ash.objects() {
            self.found.add_objects(&apgcode, count, number);
        }
        Ok(true)
    }

    fn give_up(&mut self, number: u64, ending: Ending) {
        let census = &mut self.found;
        let fate = match ending {
            Ending::Growing | Ending::Exploded => Fate::Growing,
            _ => Fate::Unsettled,
        };
        census.unsettled.insert(number, fate);
        census
            .exploded
            .extend(matches!(ending, Ending::Exploded).then_some(number));
    }
}
