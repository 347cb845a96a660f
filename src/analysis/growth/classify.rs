//! Tells what sort of grower a pattern is.
//!
//! The period of the population only suggests that of a [`Source`]: cells decide.

use std::collections::BTreeMap;

use super::source::Source;
use super::trend::PopulationTrend;
use super::{Grower, GrowerKind};
use crate::analysis::budget::WorkAccount;
use crate::analysis::census::settle::check_rule;
use crate::analysis::objects::species::Catalogue;
use crate::error::{ErrorKind, Result};
use crate::pattern::Pattern;

/// The first age at which the population is tested for a period. Each next is four times as great.
const FIRST_AGE: u64 = 256;

/// Single steps are limited to this many times the square root of the budget's generations, as the
/// search for a cycle takes a few times that root.
const STEPS_PER_ROOT: u64 = 16;

/// A step that counts cells is charged a unit of work for this many squares.
const SQUARES_PER_WORK: u64 = 4;

/// A source has at most this many times the period of the population.
const MAX_MULTIPLE: u64 = 8;

/// Nothing that seems to grow faster than this power of time has a source.
const MAX_EXPONENT: f64 = 1.7;

/// How `start` grows, which became `last` without repeating. It fails for lack of memory only if
/// `can_get_more`.
pub(crate) fn grower(
    start: &Pattern,
    last: &Pattern,
    trend: PopulationTrend,
    can_get_more: bool,
    account: &mut WorkAccount,
) -> Result<Option<Grower>> {
    let Some(exponent) = trend.exponent() else {
        return Ok(None);
    };
    let is_growing = trend.grows_until(trend.age());
    account.renew();
    let source = match exponent < MAX_EXPONENT {
        true => find_source(start, last, trend, account),
        false => Ok(None),
    };
    // Lack of memory for this further question must not take the answer to the first away.
    let source = source.or_else(|error| match error.kind() {
        ErrorKind::OutOfMemory if !can_get_more => Ok(None),
        _ => Err(error),
    })?;
    let Some(Source {
        period,
        shift,
        emits,
        ..
    }) = source
    else {
        return Ok(is_growing.then(|| Grower {
            kind: GrowerKind::Other,
            period: None,
            displacement: None,
            emits: BTreeMap::new(),
            exponent,
        }));
    };
    let is_ship = |code: &String| code.starts_with("xq") || code.starts_with("ov_q");
    Ok(Some(Grower {
        kind: match shift {
            (0, 0) => GrowerKind::Gun,
            _ if emits.keys().all(is_ship) => GrowerKind::Rake,
            _ => GrowerKind::Puffer,
        },
        period: Some(period),
        displacement: Some(shift),
        emits,
        exponent: 1.0,
    }))
}

fn find_source(
    start: &Pattern,
    last: &Pattern,
    mut trend: PopulationTrend,
    account: &mut WorkAccount,
) -> Result<Option<Source>> {
    let Ok(stepper) = check_rule(start.rule()) else {
        return Ok(None);
    };
    let parity = stepper.parity() as u64;
    let catalogue = &mut Catalogue::new(start.engine(), stepper);
    // The last doubling of the age is kept to check a period against.
    let half = trend.age() / 2;
    trend.forget_before(half + 1);
    let lead = u64::from(parity == 2 && start.generation().bit(0));
    let mut pattern = account.advance(start, lead.into())?;
    let (mut age, mut period) = (0, None);
    loop {
        let next = FIRST_AGE.max(4 * age);
        if u128::from(next) >= half || account.is_spent() {
            return Ok(None);
        }
        pattern = account.advance(&pattern, (next - age).into())?;
        age = next;
        let cost = pattern.fingerprint()?.squares.div_ceil(SQUARES_PER_WORK);
        let steps = age
            .min(STEPS_PER_ROOT * account.horizon.isqrt())
            .min(account.work_left() / cost.max(1));
        if period.is_none() {
            period = trend
                .linear_growth(&pattern, lead + age, steps as usize / 3, account)?
                .map(|growth| growth.period);
            account.charge(cost.saturating_mul(period.map_or(steps, |period| 3 * period)));
        }
        let multiples = (1..=MAX_MULTIPLE).filter_map(|times| Some(period? * times));
        for period in multiples.filter(|period| period.is_multiple_of(parity)) {
            let find =
                |account: &mut WorkAccount| Source::find(&pattern, period, catalogue, account);
            if let Some(source) = account.with_room(start.engine(), find)?
                && source.lasts_until(last, account)?
            {
                return Ok(Some(source));
            }
        }
    }
}
