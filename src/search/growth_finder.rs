//! Finds that a soup grows for good, at a small part of the cost of waiting in vain for it to settle.
//!
//! Catagolue names each gun or puffer as it would grow alone. The name of a whole soup would change
//! with every beacon in its ash, and with a second puffer. So a soup is cut into parts, and those
//! that grow are named, provided that together they grow as fast as the soup does.

use std::collections::BTreeSet;

use super::SoupSearch;
use super::lookahead::Lookahead;
use crate::analysis::{
    CoordinateMap, Dot, LinearGrowth, PopulationTrend, WorkAccount, least_image,
};
use crate::engine::Engine;
use crate::error::Result;
use crate::pattern::Pattern;
use crate::rule::{Motion, Rule};
use crate::step::Reporter;
use crate::store::Map;

/// A smaller budget is spent sooner than a lookahead is made.
const LEAST_HORIZON: u64 = 1 << 14;

/// The ways to cut, the finest first: how many ranges apart the cells of a part may be, and whether to drop
/// what stays in place first. A puffer's trail would tie it to the ash, but a gun stays too.
const CUTS: [(u32, bool); 4] = [(4, false), (10, true), (24, true), (10, false)];

/// What is the same after this many generations stays in place. Most periods of ash divide it.
const STAYING_TIME: u32 = 720;

/// A larger pattern is not cut.
const MAX_CELLS: u32 = 1 << 13;

/// A larger part is a trail, or several things that have yet to come apart.
const MAX_PART_CELLS: usize = 200;

/// By this age a part has done all but grow.
const PART_HORIZON: u64 = 1 << 15;

/// The most to spend on each stage of a soup that is named as a whole, and of one of its many parts.
const SOUP_EFFORT: u64 = 1 << 19;
const PART_EFFORT: u64 = 1 << 18;

/// No longer period is tried, nor one over an eighth of the pattern's age.
const MAX_PERIOD: u64 = 1 << 13;

/// What is known of parts starts afresh when they have so many cells.
const MAX_KNOWN_CELLS: usize = 1 << 17;

pub(super) enum GrowthVerdict {
    /// With Catagolue's names, if the growth is linear.
    Grows(BTreeSet<String>),
    Explodes,
    Unknown,
}

pub(super) struct GrowthFinder {
    /// Those that the rule has. A part grows alike in all of them, so it is named in one.
    symmetries: Vec<Motion>,
    parts: Map<Vec<Dot>, Option<LinearGrowth>>,
    known_cells: usize,
}

impl GrowthFinder {
    pub fn new(rule: &Rule) -> Self {
        Self {
            symmetries: rule.motions(),
            parts: Map::default(),
            known_cells: 0,
        }
    }

    pub fn verdict(
        &mut self,
        search: &SoupSearch,
        soup: &Pattern,
        reporter: &mut Reporter<'_>,
    ) -> Result<GrowthVerdict> {
        let (horizon, home) = (search.budget.horizon(), soup.engine());
        let range = soup.rule().transition().reach();
        if horizon < LEAST_HORIZON {
            return Ok(GrowthVerdict::Unknown);
        }
        let ahead = match Lookahead::of(soup, horizon, search.max_population, reporter)? {
            Ok(ahead) => ahead,
            Err(verdict) => return Ok(verdict),
        };
        if let Some(slope) = ahead.trend.slope() {
            let stages = ahead.stages.iter().map(|(_, stage)| stage);
            for stage in stages.filter(|stage| stage.population() <= MAX_CELLS.into()) {
                let (whole, mut moving) = (stage.with_engine(home)?, None);
                for (reach, is_of_moving) in CUTS {
                    let pattern = match (is_of_moving, &mut moving) {
                        (false, _) => &whole,
                        (true, Some(moving)) => moving,
                        (true, none) => none.insert(what_moves(&whole, reporter)?),
                    };
                    let (names, sum) = self.name_parts(pattern, reach * range, reporter)?;
                    if (sum - slope).abs() < slope / 100.0 {
                        return Ok(GrowthVerdict::Grows(names));
                    }
                }
            }
            if let Some(whole) = name_whole(&ahead, home, SOUP_EFFORT, reporter)? {
                return Ok(GrowthVerdict::Grows([whole.name].into()));
            }
        }
        Ok(match ahead.swells_later(reporter)? {
            true => GrowthVerdict::Grows(BTreeSet::new()),
            false => GrowthVerdict::Unknown,
        })
    }

    /// The names of the parts that grow, and the sum of their slopes.
    fn name_parts(
        &mut self,
        pattern: &Pattern,
        reach: u32,
        reporter: &mut Reporter<'_>,
    ) -> Result<(BTreeSet<String>, f64)> {
        let (mut names, mut sum) = (BTreeSet::new(), 0.0);
        for part in pattern.components(reach) {
            if let Some(growth) = self.growth_of(&part?, reporter)? {
                sum += growth.slope;
                names.insert(growth.name);
            }
        }
        Ok((names, sum))
    }

    fn growth_of(
        &mut self,
        part: &Pattern,
        reporter: &mut Reporter<'_>,
    ) -> Result<Option<LinearGrowth>> {
        reporter.report(0.0)?;
        if part.population() > MAX_PART_CELLS.into() {
            return Ok(None);
        }
        let mut memory = part.read(|store, _| store.allowance());
        let (_, cells) = CoordinateMap::of(
            part,
            &mut memory,
            &mut WorkAccount::without_limits(reporter),
        )?;
        let cells = least_image(&cells, &self.symmetries);
        if let Some(known) = self.parts.get(&cells) {
            return Ok(known.clone());
        }
        let alone = part.of_states(cells.iter().map(|dot| (dot.at.x, dot.at.y, dot.state)))?;
        let growth = growth_alone(&alone, reporter)?;
        if self.known_cells > MAX_KNOWN_CELLS {
            (self.parts, self.known_cells) = (Map::default(), 0);
        }
        self.known_cells += cells.len();
        self.parts.insert(cells, growth.clone());
        Ok(growth)
    }
}

fn growth_alone(part: &Pattern, reporter: &mut Reporter<'_>) -> Result<Option<LinearGrowth>> {
    // Most parts are ash, which shows sooner than a lookahead starts.
    let first = part.advance_reporting(STAYING_TIME / 6, reporter)?;
    let second = first.advance_reporting(STAYING_TIME / 6, reporter)?;
    let mut trend = PopulationTrend::default();
    for (look, pattern) in (0_u32..).zip([part, &first, &second]) {
        trend.note(look * (STAYING_TIME / 6), pattern.population());
    }
    if trend.came_round(0) || second.is_empty() {
        return Ok(None);
    }
    match Lookahead::of(part, PART_HORIZON, u64::MAX, reporter)? {
        Ok(ahead) if ahead.trend.slope().is_some() => {
            name_whole(&ahead, part.engine(), PART_EFFORT, reporter)
        }
        _ => Ok(None),
    }
}

/// The growth of the whole population, if it is linear. `home` is an engine for work of any size.
/// A period is tried if it is no more than the `effort` over the distinct squares.
fn name_whole(
    ahead: &Lookahead,
    home: &Engine,
    effort: u64,
    reporter: &mut Reporter<'_>,
) -> Result<Option<LinearGrowth>> {
    let account = &mut WorkAccount::without_limits(reporter);
    for (age, stage) in &ahead.stages {
        let affordable = effort / stage.fingerprint()?.squares.max(1);
        let most = affordable.min(age / 8).min(MAX_PERIOD) as usize;
        let growth = (ahead.trend).linear_growth(&stage.with_engine(home)?, *age, most, account)?;
        if growth.is_some() {
            return Ok(growth);
        }
    }
    Ok(None)
}

/// The pattern without the objects that stay in place.
fn what_moves(pattern: &Pattern, reporter: &mut Reporter<'_>) -> Result<Pattern> {
    let (later, mut moving) = (
        pattern.advance_reporting(STAYING_TIME, reporter)?,
        pattern.clone(),
    );
    for object in pattern.components(2 * pattern.rule().transition().reach()) {
        let object = object?;
        if object.unmatched_in(&later)?.is_empty() {
            moving = (&moving - &object)?;
        }
    }
    Ok(moving)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gun_and_a_puffer_of_long_period_are_named() {
        let gun = Pattern::load("patterns/gosper.rle").unwrap();
        // Charles Corderman's Noah's ark.
        let ark = "10bobo$9bo$10bo2bo$12b3o6$bo$obo2$o2bo$2b2o$3bo!"
            .parse()
            .unwrap();
        for (pattern, start) in [(gun, "yl30_1_5_"), (ark, "yl1344_")] {
            let verdict = GrowthFinder::new(pattern.rule()).verdict(
                &SoupSearch::new(""),
                &pattern,
                &mut Reporter::default(),
            );
            let Ok(GrowthVerdict::Grows(names)) = verdict else {
                panic!("{start} is not seen to grow");
            };
            assert!(
                names.len() == 1 && names.iter().all(|name| name.starts_with(start)),
                "{names:?}"
            );
        }
    }
}
