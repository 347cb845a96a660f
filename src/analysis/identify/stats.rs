//! The figures of a cycle, as LifeWiki lists them.

use std::hash::{Hash, Hasher};

use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};

use crate::analysis::budget::WorkAccount;
use crate::analysis::census::settle::check_rule;
use crate::analysis::objects::coordinate_map::CoordinateMap;
use crate::analysis::objects::cycle::MAX_CELLS;
use crate::analysis::objects::sites::Stencil;
use crate::error::{Error, Result};
use crate::pattern::Pattern;
use crate::record::record;
use crate::rule::TruthTable;
use crate::rule::{Blocks, Rule};

/// Each phase is looked at.
const MAX_PERIOD: u64 = 1 << 24;

record! {
    /// The figures of a still life, an oscillator or a spaceship, as LifeWiki defines them. They
    /// are there if they were [asked for](crate::Inquiry::stats).
    ///
    /// The rules are `None` on a bounded grid, under a rule with B0 or a longer range, and for more
    /// than 2<sup>22</sup> cells.
    ///
    /// ```
    /// use hashlife::{Inquiry, Pattern};
    ///
    /// let stats = Inquiry::new().stats(true).identify(&Pattern::named("pulsar")?)?.stats.unwrap();
    /// assert_eq!((stats.rotor, stats.stator), (Some(64_u32.into()), Some(24_u32.into())));
    /// assert_eq!(stats.min_rule.unwrap().to_string(), "B3/S23");
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Stats {
        /// The fewest live cells in a phase.
        pub min_population: BigUint,
        /// The most live cells in a phase.
        pub max_population: BigUint,
        /// The cells that change in a generation, on average.
        pub heat: f64,
        /// The cells that change at some time. This and the next two are `None` for a spaceship.
        pub rotor: Option<BigUint>,
        /// The cells that are always alive.
        pub stator: Option<BigUint>,
        /// The rotor's share of the rotor and the stator together.
        pub volatility: Option<f64>,
        /// The rule with the fewest births and survivals in which it runs the same. This is a rule of
        /// plain counts if the pattern's own is, or else an isotropic one if that is, or else a MAP.
        pub min_rule: Option<Rule>,
        /// The one with the most. It runs the same in every rule between the two.
        pub max_rule: Option<Rule>,
        /// As `min_rule`, among isotropic rules. `None` if the pattern's own is not one.
        pub min_isotropic_rule: Option<Rule>,
        /// As `max_rule`, among isotropic rules.
        pub max_isotropic_rule: Option<Rule>,
    }
}

/// No figure is NaN.
impl Eq for Stats {}

impl Hash for Stats {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.min_population, &self.max_population, &self.rotor).hash(state);
    }
}

pub(crate) fn stats(
    mut phase: Pattern,
    period: u64,
    moves: bool,
    account: &mut WorkAccount,
) -> Result<Stats> {
    if period > MAX_PERIOD {
        return Err(Error::limit(format!(
            "the period is {period}, and `stats` looks at no more than {MAX_PERIOD} phases"
        )));
    }
    let (mut ever, mut always) = (phase.clone(), phase.clone());
    let (mut least, mut most, mut changes) = (phase.population(), BigUint::ZERO, BigUint::ZERO);
    let has_blocks = check_rule(phase.rule()).is_ok_and(|stepper| stepper.tables().is_some());
    let mut blocks = has_blocks.then(Blocks::default);
    for time in 0..period {
        account.fraction = time as f64 / period as f64;
        let population = phase.population();
        blocks = blocks.filter(|_| population <= MAX_CELLS.into());
        if let Some(blocks) = &mut blocks {
            account.with_room(phase.engine(), |account| {
                let mut memory = phase.read(|store, _| store.allowance());
                let (_, cells) = CoordinateMap::of(&phase, &mut memory, account)?;
                Stencil::of_blocks(TruthTable::FULL)
                    .visit_sites(&cells, account, |site| blocks.add(site.sum.total as usize))
            })?;
        }
        (least, most) = (least.min(population.clone()), most.max(population));
        let next = account.advance(&phase, 1_u32.into())?;
        changes += (&phase ^ &next)?.population();
        if !moves {
            (ever, always) = ((ever | &next)?, (always & &next)?);
        }
        phase = next;
    }
    let (ever, stator) = (ever.population(), always.population());
    let rotor = &ever - &stator;
    let split = |span: Option<[Rule; 2]>| span.map(<(Rule, Rule)>::from).unzip();
    let (min_rule, max_rule) = split(blocks.as_ref().and_then(|blocks| blocks.span(phase.rule())));
    let (min_isotropic_rule, max_isotropic_rule) =
        split(blocks.and_then(|blocks| blocks.isotropic_span(phase.rule())));
    Ok(Stats {
        min_population: least,
        max_population: most,
        heat: ratio(&changes, &period.into()),
        volatility: (!moves).then(|| ratio(&rotor, &ever)),
        rotor: (!moves).then_some(rotor),
        stator: (!moves).then_some(stator),
        min_rule,
        max_rule,
        min_isotropic_rule,
        max_isotropic_rule,
    })
}

/// Of numbers of any size. It is 0 for a whole of 0, and never infinite.
fn ratio(part: &BigUint, whole: &BigUint) -> f64 {
    let float = |number: &BigUint| {
        (number >> whole.bits().saturating_sub(64))
            .to_f64()
            .unwrap_or(f64::MAX)
    };
    match whole.is_zero() {
        true => 0.0,
        false => (float(part) / float(whole)).min(f64::MAX),
    }
}
