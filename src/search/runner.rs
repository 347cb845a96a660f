//! Runs the soups of one thread: in a bitmap, then by looking ahead, and at last by a census.

use std::ops::Range;

use num_bigint::BigUint;

use super::bitmap::{BitmapVerdict, Proof, SoupBitmap};
use super::growth_finder::{GrowthFinder, GrowthVerdict};
use super::lifetime::SettledSoup;
use super::queue::SoupQueue;
use super::{SoupCensus, SoupSearch};
use crate::analysis::settle;
use crate::analysis::{Catalogue, Ending, Fate, WorkAccount, check_rule};
use crate::engine::Engine;
use crate::error::{ErrorKind, Result};
use crate::pattern::Pattern;
use crate::step::Reporter;

/// A thread forgets old soups when its store is this large. Few results serve another soup, and
/// a small store stays in the processor's cache.
const FORGET_AT: usize = 16 << 20;

pub(super) struct SoupRunner<'a> {
    search: &'a SoupSearch,
    queue: &'a SoupQueue,
    catalogue: Catalogue,
    bitmap: SoupBitmap,
    /// To run a soup again while the first bitmap has yet to count it.
    second_bitmap: Option<SoupBitmap>,
    growth_finder: GrowthFinder,
    /// It lacks the objects that the bitmap has counted.
    found: SoupCensus,
    /// The longest-lived of all its soups so far. They come before any that it has yet to run.
    records: SoupCensus,
}

impl SoupSearch {
    fn soup(&self, number: u64, engine: &Engine) -> Result<Pattern> {
        (self.symmetry.soup(&self.seed(number), engine)?).with_rule(self.rule.clone())
    }
}

impl<'a> SoupRunner<'a> {
    pub fn new(search: &'a SoupSearch, engine: &Engine, queue: &'a SoupQueue) -> Result<Self> {
        let catalogue = Catalogue::new(engine, check_rule(&search.rule)?);
        Ok(Self {
            search,
            queue,
            bitmap: SoupBitmap::new(search, &catalogue.stepper),
            second_bitmap: None,
            growth_finder: GrowthFinder::default(),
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
            let (is_quick, outcome) = match self.in_bitmap(number, reporter) {
                Ok(true) => (true, Ok(())),
                outcome => (false, outcome.and_then(|_| self.in_tree(number, reporter))),
            };
            let census = &mut self.found;
            match outcome {
                Ok(()) => {}
                Err(error) if error.kind() == ErrorKind::OutOfMemory => {
                    census.unsettled.insert(number, Fate::Unsettled);
                    census.out_of_memory.insert(number);
                    Self::forget(&self.catalogue.engine, true);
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
                Self::forget(&self.catalogue.engine, false);
            }
        }
        self.queue.count(uncounted);
        Self::forget(&self.catalogue.engine, false);
        Ok(())
    }

    pub fn take_found(&mut self) -> SoupCensus {
        self.bitmap.hand_over(&mut self.found);
        std::mem::take(&mut self.found)
    }

    /// Drops what the engine has of old soups, `at_once` or else if that is much.
    fn forget(engine: &Engine, at_once: bool) {
        if at_once || engine.memory_used() > FORGET_AT {
            // If there is no memory for this, the next soup finds that out.
            let _ = engine.collect_garbage();
        }
    }

    /// Tells whether the bitmap was enough.
    fn in_bitmap(&mut self, number: u64, reporter: &mut Reporter<'_>) -> Result<bool> {
        let account = &mut WorkAccount::without_limits(reporter);
        match (self.bitmap).run(self.search, number, &mut self.catalogue, account)? {
            BitmapVerdict::Settled(proof) => {
                let lifetime = self.lifetime_in_bitmap(number, proof, account)?;
                if !self
                    .bitmap
                    .count(number, proof, &mut self.catalogue, account)?
                {
                    return Ok(false);
                }
                self.note_lifetime(number, lifetime);
            }
            BitmapVerdict::Exploded => self.give_up(number, Ending::Exploded),
            BitmapVerdict::Undecided => return Ok(false),
        }
        Ok(true)
    }

    /// That of the soup which has just settled, if it may be among the longest-lived.
    fn lifetime_in_bitmap(
        &mut self,
        number: u64,
        proof: Proof,
        account: &mut WorkAccount,
    ) -> Result<Option<BigUint>> {
        let (search, to_beat) = (self.search, self.lifetime_to_beat());
        if proof.time < to_beat {
            return Ok(None);
        }
        let catalogue = &mut self.catalogue;
        let Some(ash) = &self.bitmap.ash(proof, catalogue, account)? else {
            return Ok(None);
        };
        let bitmap =
            (self.second_bitmap).get_or_insert_with(|| SoupBitmap::new(search, &catalogue.stepper));
        bitmap.load(search, number);
        let end = proof.time.into();
        let settled = SettledSoup { ash, end, to_beat };
        settled.if_long(settled.lifetime_in(bitmap, search, catalogue, account))
    }

    /// Any result that has the soup in hand has ten that lived so long.
    fn lifetime_to_beat(&self) -> u64 {
        (self.queue.lifetime_to_beat()).max(self.records.lifetime_to_beat())
    }

    fn note_lifetime(&mut self, number: u64, lifetime: Option<BigUint>) {
        if let Some(lifetime) = lifetime {
            self.records.add_lifetime(number, lifetime.clone());
            self.found.add_lifetime(number, lifetime);
        }
    }

    fn in_tree(&mut self, number: u64, reporter: &mut Reporter<'_>) -> Result<()> {
        let soup = self.search.soup(number, &self.catalogue.engine)?;
        let ending = match self.growth_finder.verdict(self.search, &soup, reporter)? {
            GrowthVerdict::Grows(names) => {
                let growing = &mut self.found.growing;
                for name in names {
                    growing.entry(name).or_default().insert(number);
                }
                Ending::Growing
            }
            GrowthVerdict::Explodes => Ending::Exploded,
            GrowthVerdict::Unknown => return self.by_census(number, &soup, reporter),
        };
        self.give_up(number, ending);
        Ok(())
    }

    fn by_census(
        &mut self,
        number: u64,
        soup: &Pattern,
        reporter: &mut Reporter<'_>,
    ) -> Result<()> {
        let account = &mut WorkAccount::new(self.search.budget, &soup.fingerprint()?, reporter);
        account.max_population = Some(self.search.max_population);
        let (ending, last) = settle(soup, &mut self.catalogue, account)?;
        let Ending::Settled(ash) = ending else {
            self.give_up(number, ending);
            return Ok(());
        };
        let (ash, end, to_beat) = (&ash, last.generation(), self.lifetime_to_beat());
        if end >= to_beat.into() {
            let settled = SettledSoup { ash, end, to_beat };
            let lifetime = settled.if_long(settled.lifetime_from(soup, account))?;
            self.note_lifetime(number, lifetime);
        }
        for (apgcode, count) in ash.objects() {
            self.found.add_objects(&apgcode, count, number);
        }
        Ok(())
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
