//! Which odd factors the periods of a pattern have, by the [rhythms](Rhythm) of some patches of it.

use num_bigint::BigInt;
use num_integer::Integer;

use super::rhythm::Rhythm;
use crate::direct::Terrain;
use crate::error::Result;
use crate::leaf::Kernel;
use crate::store::Store;
use crate::tree::{Int, Rect, Tree};

/// A patch is a square so many levels above the base.
const PATCH_HEIGHT: u32 = 3;

const MOST_PATCHES: usize = 16;

/// What a patch costs before it is stepped, in nanoseconds.
const PATCH_COST: f64 = 3e4;

/// A patch has a period if this much of its activity has.
const REGULAR: f64 = 0.35;

/// So many patches with an odd period are enough.
const WITNESSES: usize = 3;

/// Once a patch has shown one, the budget is this many times as large.
const ENCOURAGEMENT: f64 = 4.0;

/// The largest factor that a lattice can have.
const MAX_FACTOR: u32 = 31;

pub(super) struct Survey(Vec<Rhythm>);

impl Survey {
    /// Looks at patches of a tree for about `budget` nanoseconds.
    pub fn of(
        store: &mut Store,
        kernel: &Kernel,
        terrain: Terrain<'_>,
        tree: Tree,
        budget: f64,
    ) -> Result<Self> {
        let (mut survey, mut seen, mut spent) = (Self(Vec::new()), Vec::<Rect>::new(), 0.0);
        let radius = 1_u32 << (kernel.geometry.base_level + PATCH_HEIGHT - 1);
        // Each budget has its own places.
        for [x, y] in places(store, tree, budget as u64) {
            if seen.iter().any(|window| window.contains(&x, &y)) {
                continue;
            }
            let window = Rect::new(&x, &y, 0, 0).widened(radius);
            // In step with the leaves, the move makes no new ones.
            let patch = tree.crop(store, &window)?.translate(store, &-x, &(1 - y))?;
            // The last one may go over the budget, since half of a patch shows nothing.
            let (rhythm, cost) = Rhythm::of(store, kernel, terrain, patch, 2.0 * budget)?;
            seen.push(window);
            survey.0.extend(rhythm);
            spent += PATCH_COST + cost;
            let is_done = match survey.factors().first() {
                Some(&best) => survey.is_everywhere(best) || spent > ENCOURAGEMENT * budget,
                None => spent > budget,
            };
            if is_done {
                break;
            }
        }
        Ok(survey)
    }

    /// The part of all activity that a lattice with this odd factor would spare the memo.
    pub fn support(&self, factor: u32) -> f64 {
        let spared = self.regular().map(|rhythm| {
            let phases = f64::from(rhythm.period.gcd(&factor));
            rhythm.activity * rhythm.regularity * (1.0 - 1.0 / phases)
        });
        let all: f64 = self.0.iter().map(|rhythm| rhythm.activity).sum();
        spared.sum::<f64>() / all.max(1e-9)
    }

    /// Whether the factor is in the periods of most patches, quiet ones included.
    pub fn is_everywhere(&self, factor: u32) -> bool {
        let count = self
            .regular()
            .filter(|rhythm| rhythm.period.gcd(&factor) > 1)
            .count();
        count >= WITNESSES && 2 * count >= self.0.len()
    }

    /// The odd factors, the best supported first. One that does no more than a divisor is left out.
    pub fn factors(&self) -> Vec<u32> {
        let is_least = |&factor: &u32| {
            let mut divisors = (1..factor).filter(|&less| factor.is_multiple_of(less));
            divisors.all(|divisor| self.support(divisor) < self.support(factor))
        };
        let mut factors = Vec::from_iter((3..=MAX_FACTOR).step_by(2).filter(is_least));
        factors.sort_by(|&a, &b| self.support(b).total_cmp(&self.support(a)));
        factors
    }

    pub fn has_activity(&self) -> bool {
        self.0.iter().filter(|rhythm| rhythm.activity > 0.0).count() >= WITNESSES
    }

    /// The longest period that has some of this factor, in beats.
    pub fn longest_period(&self, factor: u32) -> u32 {
        let periods = self.regular().map(|rhythm| rhythm.period);
        periods
            .filter(|period| period.gcd(&factor) > 1)
            .max()
            .unwrap_or(0)
    }

    fn regular(&self) -> impl Iterator<Item = &Rhythm> {
        self.0.iter().filter(|rhythm| rhythm.regularity >= REGULAR)
    }
}

/// The centres of some distinct squares of four leaves. Every other one is among the most crowded,
/// since a growing pattern has a few engines and very many gliders. The rest are any at all.
fn places(store: &Store, tree: Tree, mut seed: u64) -> Vec<[BigInt; 2]> {
    let mut best: [Option<(u64, [Int; 2])>; MOST_PATCHES] = Default::default();
    for (id, corner) in tree.sample(store).squares {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        let (slot, mut score) = ((seed >> 32) as usize % MOST_PATCHES, seed >> 48);
        if slot % 2 == 0 {
            let leaves = store.square(store.children(id));
            score = leaves
                .iter()
                .map(|leaf| u64::from(tree.layout.population(leaf)))
                .sum();
        }
        if best[slot].as_ref().is_none_or(|(most, _)| score > *most) {
            best[slot] = Some((score, corner));
        }
    }
    let corners = best.into_iter().flatten();
    corners
        .map(|(_, corner)| corner.map(|at| at.to_big() + tree.layout.side()))
        .collect()
}
