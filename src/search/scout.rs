//! A look far ahead, which shows that a soup grows for good at a small part of the cost of waiting
//! in vain for it to settle.
//!
//! Guns, puffers and replicators are regular, so HashLife leaps over the whole budget in
//! milliseconds. The scout turns back from chaos after a fixed number of squares. It has an engine
//! of its own, so that this number owes nothing to other soups.

use num_bigint::BigUint;

use super::SoupSearch;
use crate::analysis::{Meter, name_linear_growth};
use crate::engine::Engine;
use crate::error::Result;
use crate::pattern::Pattern;
use crate::step::{Control, Layers};

/// A smaller budget is spent sooner than the scout returns.
const LEAST_HORIZON: u64 = 1 << 14;

const MAX_NODES: usize = 100_000;

/// So much that those squares are never collected.
const MEMORY_LIMIT: usize = 256 << 20;

/// Beyond the budget there are so many looks at even intervals, and then so many at doubling ones.
const EVEN_LOOKS: usize = 4;
const FAR_LOOKS: usize = 24;

/// The ages at which growth may be named before the end of the budget, with the longest period to
/// try at each. It takes a population for every generation, which a young pattern gives sooner.
const EARLY_TRIES: [(u64, usize); 2] = [(1 << 10, 128), (1 << 13, 512)];
const MAX_PERIOD: usize = 1 << 13;

pub(super) enum Outlook {
    /// With Catagolue's name, if the growth is linear.
    Grows(Option<String>),
    Explodes,
    Unknown,
}

/// `home` is an engine for work of any size.
pub(super) fn scout(
    search: &SoupSearch,
    number: u64,
    home: &Engine,
    control: &mut Control<'_>,
) -> Result<Outlook> {
    let horizon = search.budget.horizon();
    if horizon < LEAST_HORIZON {
        return Ok(Outlook::Unknown);
    }
    let engine = Engine::builder().threads(1).layers(Layers::Off);
    let mut pattern = search.soup(number, &engine.memory_limit(MEMORY_LIMIT).build())?;
    let (mut age, mut population) = (0, pattern.population());
    let mut tries = Vec::new();
    while age < horizon {
        let stride = age.max(512);
        if !leap(&mut pattern, &stride.into(), control)? {
            return Ok(Outlook::Unknown);
        }
        let before = std::mem::replace(&mut population, pattern.population());
        age += stride;
        let early = EARLY_TRIES.iter().filter(|(early, _)| *early == age);
        tries.extend(early.map(|&(_, max_period)| (pattern.clone(), max_period)));
        // A puffer passes any limit too, but only doubles as its age does.
        if age <= horizon
            && population > search.max_population.into()
            && population > before * 3_u32
        {
            return Ok(Outlook::Explodes);
        }
    }

    tries.push((pattern.clone(), MAX_PERIOD));

    let (mut stride, mut looks) = (BigUint::from(age), vec![(age.into(), population)]);
    while looks.len() <= EVEN_LOOKS + FAR_LOOKS && leap(&mut pattern, &stride, control)? {
        looks.push((pattern.generation(), pattern.population()));
        if looks.len() == EVEN_LOOKS + 1 && is_straight(&looks) {
            let meter = &mut Meter::without_limits(control);
            for (start, max_period) in tries.drain(..) {
                let name =
                    name_linear_growth(&start.with_engine(home)?, max_period, &looks, meter)?;
                if name.is_some() {
                    return Ok(Outlook::Grows(name));
                }
            }
        }
        if looks.len() > EVEN_LOOKS {
            if swells(&looks) {
                break;
            }
            // A replicator's population follows the binary digits of the time, so these vary.
            stride = (BigUint::from(age) * 13_u32 / 8_u32) << (looks.len() - EVEN_LOOKS);
        }
    }
    Ok(match swells(&looks) {
        true => Outlook::Grows(None),
        false => Outlook::Unknown,
    })
}

/// Advances the pattern, unless that makes too many squares.
fn leap(pattern: &mut Pattern, generations: &BigUint, control: &mut Control<'_>) -> Result<bool> {
    let mut advance = pattern.begin_advance(generations)?;
    loop {
        control.report(0.0)?;
        let later = advance.slice()?;
        if pattern.engine().machine.read().node_count() > MAX_NODES {
            return Ok(false);
        }
        if let Some(later) = later {
            *pattern = later;
            return Ok(true);
        }
    }
}

/// Whether looks at even intervals gain about the same each time.
fn is_straight(looks: &[(BigUint, BigUint)]) -> bool {
    let gains =
        (looks.windows(2)).map(|pair| (pair[1].1 > pair[0].1).then(|| &pair[1].1 - &pair[0].1));
    let least_and_most = gains.clone().min().flatten().zip(gains.max().flatten());
    least_and_most.is_some_and(|(least, most)| most * 8_u32 < least * 9_u32)
}

/// Whether the population rises by more than a census allows cells that repeat.
fn swells(looks: &[(BigUint, BigUint)]) -> bool {
    (1..looks.len()).any(|later| {
        let is_far_below = |earlier: &(_, BigUint)| &earlier.1 * 8_u32 + 1024_u32 < looks[later].1;
        looks[..later].iter().any(is_far_below)
    })
}
