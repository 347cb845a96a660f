//! Leaps far ahead with a pattern, for as long as that is cheap.
//!
//! Guns, puffers and replicators are regular, so HashLife leaps over a whole budget in milliseconds.
//! A lookahead turns back from chaos after a fixed number of squares. It has an engine of its own,
//! so that this number owes nothing to other patterns.

use super::growth_finder::GrowthVerdict;
use crate::analysis::PopulationTrend;
use crate::engine::Engine;
use crate::error::Result;
use crate::pattern::Pattern;
use crate::step::{Direct, Lattice, Layers, Reporter};

const MAX_NODES: usize = 100_000;

/// So much that those nodes are never collected.
const MEMORY_LIMIT: usize = 256 << 20;

/// After the looks at even intervals there are so many at doubling ones.
const FAR_LOOKS: usize = 24;

/// The ages at which the pattern is kept. A name takes the population at every generation, which a
/// young pattern gives sooner.
const KEPT_AGES: [u64; 3] = [1 << 10, 1 << 13, 1 << 15];

pub(super) struct Lookahead {
    /// The pattern after the last leap.
    pattern: Pattern,
    /// The pattern at the kept ages and at the horizon, each with its age.
    pub stages: Vec<(u64, Pattern)>,
    /// From the horizon on.
    pub trend: PopulationTrend,
}

impl Lookahead {
    /// Doubles the age until it reaches `horizon`, and then looks on at even intervals for a slope.
    /// Chaos or an explosion on the way gives a verdict instead.
    pub fn of(
        start: &Pattern,
        horizon: u64,
        max_population: u64,
        reporter: &mut Reporter<'_>,
    ) -> Result<Result<Self, GrowthVerdict>> {
        // It gives up by the count of nodes, so steps have to make them, and the same ones each time.
        let engine = Engine::builder()
            .threads(1)
            .layers(Layers::Off)
            .direct(Direct::Off)
            .lattice(Lattice::PLAIN);
        let mut ahead = Self {
            pattern: start.with_engine(&engine.memory_limit(MEMORY_LIMIT).build())?,
            stages: Vec::new(),
            trend: PopulationTrend::default(),
        };
        let mut age: u64 = 0;
        ahead.trend.note(age, start.population());
        while age < horizon {
            let stride = age.max(512);
            if !ahead.leap(stride.into(), reporter)? {
                return Ok(Err(GrowthVerdict::Unknown));
            }
            age += stride;
            if age <= horizon && ahead.trend.explodes_past(max_population) {
                return Ok(Err(GrowthVerdict::Explodes));
            }
            if age >= horizon || KEPT_AGES.contains(&age) {
                ahead.stages.push((age, ahead.pattern.clone()));
            }
        }
        ahead.trend.forget_before(age.into());
        for _ in 0..PopulationTrend::SLOPE_LOOKS {
            if !ahead.leap(age.into(), reporter)? {
                break;
            }
        }
        Ok(Ok(ahead))
    }

    /// Leaps ever further, and tells whether the population has swollen on the way.
    pub fn swells_later(mut self, reporter: &mut Reporter<'_>) -> Result<bool> {
        // A replicator's population follows the binary digits of the time, so these vary.
        let stride = (self.stages.last()).map_or(0, |&(age, _)| u128::from(age) * 13 / 4);
        for doublings in 0..FAR_LOOKS {
            if self.trend.has_swollen() || !self.leap(stride << doublings, reporter)? {
                break;
            }
        }
        Ok(self.trend.has_swollen())
    }

    /// Advances the pattern and notes its population, unless that makes too many squares.
    fn leap(&mut self, generations: u128, reporter: &mut Reporter<'_>) -> Result<bool> {
        let has_room = |engine: &Engine| engine.machine.read().node_count() <= MAX_NODES;
        let mut advance = self.pattern.begin_advance(generations)?;
        while has_room(self.pattern.engine()) {
            reporter.report(0.0)?;
            if let Some(later) = advance.slice()?
                && has_room(later.engine())
            {
                (self.trend).note(self.trend.age() + generations, later.population());
                self.pattern = later;
                return Ok(true);
            }
        }
        Ok(false)
    }
}
