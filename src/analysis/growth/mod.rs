//! Guns, puffers, rakes and other things that grow.
//!
//! The period of the population only suggests that of a [`Source`]: cells decide.

pub(super) mod linear;
pub(super) mod series;
mod source;
pub(super) mod trend;

use std::collections::BTreeMap;
use std::fmt;
use std::hash::{Hash, Hasher};

use super::budget::WorkAccount;
use super::census::settle::check_rule;
use super::fingerprint::Fingerprint;
use super::objects::species::Catalogue;
use crate::error::{ErrorKind, Result};
use crate::pattern::Pattern;
use linear::linear_growth;
use source::Source;
use trend::Trend;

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

/// What sort of thing grows. It prints as `gun`, `puffer`, `rake` or `other`.
///
/// ```
/// let growth = hashlife::Pattern::named("gosper-gun")?.identify()?.growth.unwrap();
/// assert_eq!(growth.kind, hashlife::analysis::GrowerKind::Gun);
/// # Ok::<(), hashlife::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GrowerKind {
    /// It stays in place and emits spaceships.
    Gun,
    /// It moves and leaves still lifes or oscillators, and perhaps spaceships too.
    Puffer,
    /// It moves and emits only spaceships.
    Rake,
    /// The population rose steadily, but no single source of it was found: a breeder, an explosion,
    /// or a gun whose period is beyond the [`Budget`](crate::Budget). This is an observation.
    Other,
}

impl fmt::Display for GrowerKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Gun => "gun",
            Self::Puffer => "puffer",
            Self::Rake => "rake",
            Self::Other => "other",
        })
    }
}

/// How a pattern grows.
///
/// For a gun, a puffer or a rake, cells were compared to prove this: a part of the pattern, run
/// alone for `period` generations, gives itself moved by `displacement` and the objects in `emits`.
/// That is all that the pattern gains, and the part was still there when the search ended.
///
/// ```
/// let growth = hashlife::Pattern::named("gosper-gun")?.identify()?.growth.unwrap();
/// assert_eq!((growth.period, growth.emits["xq4_153"]), (Some(30), 1));
/// # Ok::<(), hashlife::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Grower {
    /// What sort of thing it is.
    pub kind: GrowerKind,
    /// The fewest generations after which its source repeats. `None` for [`GrowerKind::Other`].
    pub period: Option<u64>,
    /// How far the source moves right and down in one period.
    pub displacement: Option<(i64, i64)>,
    /// How many of each object it emits in one period, by apgcode.
    pub emits: BTreeMap<String, u64>,
    /// The power of time that the population rises with: 1 if there is a period, and otherwise an
    /// estimate from the end of the search, such as 2.01 for a breeder.
    pub exponent: f64,
}

/// The exponent is never NaN.
impl Eq for Grower {}

impl Hash for Grower {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.kind, self.period, self.displacement, &self.emits).hash(state);
    }
}

/// How `start` grows, which became `last` without repeating. It fails for lack of memory only if
/// `can_get_more`.
pub(super) fn grower(
    start: &Pattern,
    last: &Pattern,
    trend: &Trend,
    can_get_more: bool,
    account: &mut WorkAccount,
) -> Result<Option<Grower>> {
    let Some(exponent) = trend.exponent() else {
        return Ok(None);
    };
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
        return Ok(trend.is_steady().then(|| Grower {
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
    trend: &Trend,
    account: &mut WorkAccount,
) -> Result<Option<Source>> {
    let Ok(stepper) = check_rule(start.rule()) else {
        return Ok(None);
    };
    let parity = stepper.parity() as u64;
    let catalogue = &mut Catalogue::new(start.engine(), stepper);
    let absolute =
        |(time, population): &(u64, _)| (start.generation() + time, Clone::clone(population));
    let later = Vec::from_iter(trend.doubling(0).map(absolute));
    let mut pattern = account.advance(start, start.generation() % parity)?;
    let (mut age, mut period) = (0, None);
    loop {
        let next = FIRST_AGE.max(4 * age);
        if next >= trend.age() / 2 || account.is_spent() {
            return Ok(None);
        }
        pattern = account.advance(&pattern, (next - age).into())?;
        age = next;
        let cost = Fingerprint::of(&pattern)?
            .squares
            .div_ceil(SQUARES_PER_WORK);
        let steps = age
            .min(STEPS_PER_ROOT * account.horizon.isqrt())
            .min(account.work_left() / cost.max(1));
        if period.is_none() {
            period = linear_growth(&pattern, steps as usize / 3, &later, account)?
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
