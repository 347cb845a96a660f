//! One thread's way with each soup.

use std::ops::Range;

use num_bigint::BigUint;
use num_traits::CheckedSub;

use super::census::Tally;
use super::dish::{Dish, Verdict};
use super::queue::Queue;
use super::scout::{Outlook, Scout};
use super::{SoupCensus, SoupSearch};
use crate::analysis::{Ash, Catalogue, Ending, Fate, Meter, Survey, check_rule, onset, settle};
use crate::engine::Engine;
use crate::error::{ErrorKind, Result};
use crate::pattern::Pattern;
use crate::step::Control;

/// A thread forgets old soups when its store is this large. Few results serve another soup, and
/// a small store stays in the processor's cache.
const FORGET_AT: usize = 16 << 20;

pub(super) struct Worker<'a> {
    search: &'a SoupSearch,
    queue: &'a Queue,
    catalogue: Catalogue,
    dish: Dish,
    scout: Scout,
    /// It lacks the objects that the dish has counted.
    tally: Tally,
}

impl SoupSearch {
    fn soup(&self, number: u64, engine: &Engine) -> Result<Pattern> {
        (self.symmetry.soup(&self.seed(number), engine)?).with_rule(self.rule.clone())
    }
}

impl<'a> Worker<'a> {
    pub fn new(search: &'a SoupSearch, engine: &Engine, queue: &'a Queue) -> Result<Self> {
        let catalogue = Catalogue::new(engine, check_rule(&search.rule)?);
        Ok(Self {
            search,
            queue,
            dish: Dish::new(search, &catalogue.stepper),
            scout: Scout::default(),
            catalogue,
            tally: Tally::default(),
        })
    }

    /// Adds these soups to the tally in order, as far as it gets.
    pub fn run(&mut self, numbers: Range<u64>, control: &mut Control<'_>) -> Result<()> {
        // The threads share the count, so they add to it only now and then.
        let mut uncounted = 0;
        for number in numbers {
            control.report(0.0)?;
            let (is_quick, outcome) = match self.in_dish(number, control) {
                Ok(true) => (true, Ok(())),
                outcome => (false, outcome.and_then(|_| self.in_tree(number, control))),
            };
            let census = &mut self.tally.census;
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

    pub fn take_tally(&mut self) -> Tally {
        self.dish.hand_over(&mut self.tally.census);
        std::mem::take(&mut self.tally)
    }

    /// Drops what the engine has of old soups, `at_once` or else if that is much.
    pub fn forget(engine: &Engine, at_once: bool) {
        if at_once || engine.memory_used() > FORGET_AT {
            // If there is no memory for this, the next soup finds that out.
            let _ = engine.collect_garbage();
        }
    }

    /// Tells whether the dish was enough.
    fn in_dish(&mut self, number: u64, control: &mut Control<'_>) -> Result<bool> {
        let meter = &mut Meter::without_limits(control);
        match (self.dish).run(self.search, number, &mut self.catalogue, meter)? {
            Verdict::Settled(proof)
                if self.dish.count(number, proof, &mut self.catalogue, meter)? =>
            {
                let may_rank = proof.time >= self.queue.lifetime_to_beat();
                (self.tally.contenders).extend(may_rank.then_some((proof.time, number)));
            }
            Verdict::Exploded => self.give_up(number, Ending::Exploded),
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// Adds a soup that has settled in the dish to the longest-lived of `census`, if it is one.
    pub fn rank(&mut self, number: u64, census: &mut SoupCensus) -> Result<()> {
        let control = &mut Control::new();
        let (meter, catalogue) = (&mut Meter::without_limits(control), &mut self.catalogue);
        if let Verdict::Settled(proof) = self.dish.run(self.search, number, catalogue, meter)?
            && let Some(ash) = self.dish.ash(proof, catalogue, meter)?
        {
            let soup = self.search.soup(number, &catalogue.engine)?;
            let soup = soup.translate(self.dish.offset.x, self.dish.offset.y)?;
            let times = census.lifetime_to_beat().into()..proof.time.into();
            note_lifetime(census, (number, &soup), &ash, times, meter)?;
        }
        Self::forget(&self.catalogue.engine, false);
        Ok(())
    }

    fn in_tree(&mut self, number: u64, control: &mut Control<'_>) -> Result<()> {
        let soup = self.search.soup(number, &self.catalogue.engine)?;
        let ending = match self.scout.outlook(self.search, &soup, control)? {
            Outlook::Grows(names) => {
                let growing = &mut self.tally.census.growing;
                for name in names {
                    growing.entry(name).or_default().insert(number);
                }
                Ending::Growing
            }
            Outlook::Explodes => Ending::Exploded,
            Outlook::Unknown => return self.by_census(number, &soup, control),
        };
        self.give_up(number, ending);
        Ok(())
    }

    fn by_census(&mut self, number: u64, soup: &Pattern, control: &mut Control<'_>) -> Result<()> {
        let meter = &mut Meter::new(self.search.budget, &Survey::of(soup)?, control);
        meter.max_population = Some(self.search.max_population);
        let finish = settle(soup, &mut self.catalogue, meter)?;
        let Ending::Settled(ash) = finish.ending else {
            self.give_up(number, finish.ending);
            return Ok(());
        };
        let census = &mut self.tally.census;
        let to_beat = self.queue.lifetime_to_beat().max(census.lifetime_to_beat());
        let times = to_beat.into()..finish.pattern.generation();
        unless_out_of_memory(note_lifetime(census, (number, soup), &ash, times, meter))?;
        for (apgcode, count) in ash.objects() {
            census.add_objects(&apgcode, count, number);
        }
        Ok(())
    }

    fn give_up(&mut self, number: u64, ending: Ending) {
        let census = &mut self.tally.census;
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

/// Adds a soup to the longest-lived if it settled within `times`, at whose end it was `ash`.
fn note_lifetime(
    census: &mut SoupCensus,
    (number, soup): (u64, &Pattern),
    ash: &Ash,
    Range { start, end }: Range<BigUint>,
    meter: &mut Meter,
) -> Result<()> {
    if start <= end {
        let just_before = start.checked_sub(&1_u32.into()).unwrap_or_default();
        let settled_at = onset(soup, ash, just_before..end, meter)?;
        if settled_at >= start {
            census.add_lifetime(number, settled_at);
        }
    }
    Ok(())
}

/// A soup whose lifetime cannot be found in the memory still counts.
pub(super) fn unless_out_of_memory(outcome: Result<()>) -> Result<()> {
    match outcome {
        Err(error) if error.kind() == ErrorKind::OutOfMemory => Ok(()),
        _ => outcome,
    }
}
