//! Runs a pattern until it is proved to have settled.
//!
//! The population only suggests when to try. The proof is an [`Ash`] whose bodies never touch.

use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;

use super::observed::Observed;
use crate::analysis::budget::WorkAccount;
use crate::analysis::growth::trend::PopulationTrend;
use crate::analysis::objects::ash::{Ash, CellGrouper, SHORT_WINDOW};
use crate::analysis::objects::cycle::MAX_CELLS;
use crate::analysis::objects::species::Catalogue;
use crate::analysis::objects::stepper::CellStepper;
use crate::error::{Error, Result};
use crate::pattern::Pattern;
use crate::rule::Rule;

/// The generations between two looks at the population, until they are a small part of the age.
const STRIDE: u64 = 128;
const LOOKS_PER_DOUBLING: u64 = 32;

/// From this age on, each doubling brings an attempt with a window of a 64th of the age, or as much of
/// that as is affordable.
const PATIENT_AGE: u64 = 1 << 14;

/// How the wait for a pattern to settle ended.
pub(crate) enum Ending {
    Settled(Ash),
    Growing,
    Unsettled,
    /// It is not growing, but has more than [`MAX_CELLS`].
    TooLarge,
    /// It has more cells than the account's `max_population`.
    Exploded,
}

pub(crate) fn check_rule(rule: &Rule) -> Result<CellStepper> {
    let stepper = CellStepper::new(rule)?;
    match rule.grid() {
        None => Ok(stepper),
        Some(_) => Err(Error::invalid(format!(
            "a census needs the unbounded plane, and {rule} has a bounded grid"
        ))),
    }
}

/// Leaves the pattern as it was at the end.
pub(crate) fn settle(
    pattern: &mut dyn Observed,
    catalogue: &mut Catalogue,
    account: &mut WorkAccount,
) -> Result<Ending> {
    let mut trend = PopulationTrend::default();
    // The generations run so far, less those in which the bodies were known only to coast.
    let mut age: u64 = 0;
    // The looks before this age have had their attempt.
    let mut untried = 0;
    Ok(loop {
        let population = pattern.population();
        if (account.max_population).is_some_and(|most| population > most.into()) {
            break Ending::Exploded;
        }
        let listable = population.to_u64().filter(|&n| n <= MAX_CELLS as u64);
        // The start counts towards the peak of the first doubling, which ends at the first stride.
        trend.note(age.max(STRIDE), population);
        // Only whole doublings count.
        let is_growing = || trend.grows_until(1 << age.max(1).ilog2());
        let is_last = age >= account.horizon || account.is_spent();
        let is_patient = (is_last || age >= PATIENT_AGE && age.is_power_of_two()) && !is_growing();
        if let Some(cells) = listable
            && (is_patient || trend.came_round(untried))
        {
            untried = trend.age() + 1;
            let patience = match is_patient {
                true => (age / 64).min(catalogue.stepper.affordable_steps(cells)),
                false => 0,
            };
            if catalogue.stepper.blinks && pattern.generation().bit(0) {
                pattern.advance(1_u32.into(), account)?;
            }
            match pattern.attempt(patience, catalogue, account)? {
                Attempt::Settled(ash) => break Ending::Settled(ash),
                Attempt::Coasts(_, time) if !is_last => pattern.advance(time, account)?,
                _ => {}
            }
        }
        if is_last {
            break match listable {
                _ if is_growing() => Ending::Growing,
                Some(_) => Ending::Unsettled,
                None => Ending::TooLarge,
            };
        }
        let stride = ((1 << age.max(1).ilog2()) / LOOKS_PER_DOUBLING).max(STRIDE);
        let stride = stride.min(account.horizon - age);
        pattern.advance(stride.into(), account)?;
        age += stride;
        pattern.charge(stride, age, account)?;
    })
}

/// What came of trying to prove that a pattern has settled.
pub(crate) enum Attempt {
    Settled(Ash),
    /// Nothing happens for this many generations, and then two bodies touch.
    Coasts(Ash, BigUint),
    Failed,
}

/// Bodies that touch within `patience` are followed further, as they may be one oscillator.
pub(crate) fn attempt(
    pattern: &Pattern,
    patience: u64,
    catalogue: &mut Catalogue,
    account: &mut WorkAccount,
) -> Result<Attempt> {
    let grouper = CellGrouper::new(pattern, catalogue, account)?;
    attempt_by(grouper, patience, catalogue, account)
}

pub(super) fn attempt_by(
    mut grouper: CellGrouper,
    patience: u64,
    catalogue: &mut Catalogue,
    account: &mut WorkAccount,
) -> Result<Attempt> {
    while let Some(ash) = grouper.next_ash(patience.max(SHORT_WINDOW), catalogue, account)? {
        match ash.contacts(&BigInt::ZERO, account)?.pop_first() {
            None => return Ok(Attempt::Settled(ash)),
            Some(time) if time < patience.into() => {}
            Some(time) => return Ok(Attempt::Coasts(ash, time.into_parts().1)),
        }
    }
    Ok(Attempt::Failed)
}
