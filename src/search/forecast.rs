//! A pattern's population far ahead.
//!
//! Guns, puffers and replicators are regular, so HashLife leaps over a whole budget in milliseconds.
//! A forecast turns back from chaos after a fixed number of squares. It has an engine of its own,
//! so that this number owes nothing to other patterns.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use crate::analysis::{Fingerprint, LinearGrowth, WorkAccount, linear_growth};
use crate::engine::Engine;
use crate::error::Result;
use crate::pattern::Pattern;
use crate::step::Layers;
use crate::step::Reporter;

const MAX_NODES: usize = 100_000;

/// So much that those nodes are never collected.
const MEMORY_LIMIT: usize = 256 << 20;

/// Beyond the horizon there are so many looks at even intervals, and then so many at doubling ones.
const EVEN_LOOKS: usize = 4;
const FAR_LOOKS: usize = 24;

/// The ages at which the pattern is kept. A name takes the population at every generation, which a
/// young pattern gives sooner.
const YOUTHS: [u64; 3] = [1 << 10, 1 << 13, 1 << 15];

/// Nor is a period tried that is over an eighth of the pattern's age.
const MAX_PERIOD: u64 = 1 << 13;

pub(super) struct Forecast {
    /// The pattern at the last look.
    pattern: Pattern,
    /// The pattern at those ages and at the horizon.
    pub stages: Vec<Pattern>,
    /// Generations from the horizon on, and their populations.
    looks: Vec<(BigUint, BigUint)>,
}

/// Why there is no forecast.
pub(super) enum Obstacle {
    Explosion,
    Chaos,
}

impl Forecast {
    /// For a pattern at generation 0, with the looks at even intervals.
    pub fn of(
        start: &Pattern,
        horizon: u64,
        max_population: u64,
        reporter: &mut Reporter<'_>,
    ) -> Result<std::result::Result<Self, Obstacle>> {
        let engine = Engine::builder().threads(1).layers(Layers::Off);
        let mut ahead = Self {
            pattern: start.with_engine(&engine.memory_limit(MEMORY_LIMIT).build())?,
            stages: Vec::new(),
            looks: Vec::new(),
        };
        let (mut age, mut population) = (0, start.population());
        while age < horizon {
            let stride = age.max(512);
            if !ahead.leap(&stride.into(), reporter)? {
                return Ok(Err(Obstacle::Chaos));
            }
            let before = std::mem::replace(&mut population, ahead.pattern.population());
            age += stride;
            // A puffer passes any limit too, but only doubles as its age does.
            if age <= horizon && population > max_population.into() && population > before * 3_u32 {
                return Ok(Err(Obstacle::Explosion));
            }
            let is_kept = age >= horizon || YOUTHS.contains(&age);
            ahead.stages.extend(is_kept.then(|| ahead.pattern.clone()));
        }
        ahead.looks.push((age.into(), population));
        while ahead.looks.len() <= EVEN_LOOKS && ahead.look(&age.into(), reporter)? {}
        Ok(Ok(ahead))
    }

    /// Advances the pattern, unless that makes too many squares.
    fn leap(&mut self, generations: &BigUint, reporter: &mut Reporter<'_>) -> Result<bool> {
        let mut advance = self.pattern.begin_advance(generations)?;
        while self.pattern.engine().machine.read().node_count() <= MAX_NODES {
            reporter.report(0.0)?;
            if let Some(later) = advance.slice()? {
                self.pattern = later;
                return Ok(self.pattern.engine().machine.read().node_count() <= MAX_NODES);
            }
        }
        Ok(false)
    }

    fn look(&mut self, generations: &BigUint, reporter: &mut Reporter<'_>) -> Result<bool> {
        let went = self.leap(generations, reporter)?;
        let look = || (self.pattern.generation(), self.pattern.population());
        self.looks.extend(went.then(look));
        Ok(went)
    }

    /// The cells gained in a generation, if the looks at even intervals gain about the same.
    pub fn slope(&self) -> Option<f64> {
        let looks = self.looks.get(..=EVEN_LOOKS)?;
        let gain = |pair: &[(_, BigUint)]| (pair[1].1 > pair[0].1).then(|| &pair[1].1 - &pair[0].1);
        let gains: Vec<_> = looks.windows(2).map(gain).collect::<Option<_>>()?;
        let (least, most) = (gains.iter().min()?, gains.iter().max()?);
        let slope =
            gains.iter().sum::<BigUint>().to_f64()? / looks[0].0.to_f64()? / EVEN_LOOKS as f64;
        (most * 8_u32 < least * 9_u32).then_some(slope)
    }

    /// The growth of the whole population, if it is linear. `home` is an engine for work of any size.
    /// A period is tried if it is no more than the `effort` over the distinct squares.
    pub fn linear_growth(
        &self,
        home: &Engine,
        effort: u64,
        reporter: &mut Reporter<'_>,
    ) -> Result<Option<LinearGrowth>> {
        let account = &mut WorkAccount::without_limits(reporter);
        for stage in self.stages.iter().filter(|_| self.slope().is_some()) {
            let age = stage.generation().to_u64().unwrap_or(u64::MAX);
            let most = (effort / Fingerprint::of(stage)?.squares.max(1))
                .min(age / 8)
                .min(MAX_PERIOD);
            let growth = linear_growth(
                &stage.with_engine(home)?,
                most as usize,
                &self.looks,
                account,
            )?;
            if growth.is_some() {
                return Ok(growth);
            }
        }
        Ok(None)
    }

    /// Whether, beyond the horizon, the population rises by more than a census allows cells that
    /// repeat.
    pub fn swells(mut self, reporter: &mut Reporter<'_>) -> Result<bool> {
        // A replicator's population follows the binary digits of the time, so these vary.
        let mut stride = &self.looks[0].0 * 13_u32 / 4_u32;
        loop {
            let (mut least, mut swells) = (&self.looks[0].1, false);
            for (_, population) in &self.looks {
                swells |= *population > least * 8_u32 + 1024_u32;
                least = least.min(population);
            }
            if swells
                || self.looks.len() > EVEN_LOOKS + FAR_LOOKS
                || !self.look(&stride, reporter)?
            {
                return Ok(swells);
            }
            stride *= 2_u32;
        }
    }
}
