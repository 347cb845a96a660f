//! Splits any number of generations into steps that RESULT can take.

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::ToPrimitive;

use crate::leaf::Geometry;
use crate::store::Tag;

/// A [code](Step::code) that no step has, for answers that are the same in every step.
pub(super) const TIMELESS_CODE: Tag = 0xffff;

/// A number of generations that one RESULT can advance by: `base_generations << doublings`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Step {
    pub geometry: Geometry,
    /// What the kernel does. If there are doublings, it is the kernel's most.
    pub base_generations: u32,
    doublings: u32,
}

impl Step {
    /// The shortest that goes as far as the base can.
    pub fn shortest(geometry: Geometry) -> Self {
        Self {
            geometry,
            base_generations: geometry.base_generations,
            doublings: 0,
        }
    }

    /// Whether squares of `level` go as far ahead as they can.
    #[inline(always)]
    pub fn is_full(self, level: u32) -> bool {
        level <= self.full_level() && self.base_generations == self.geometry.base_generations
    }

    /// How many there are, or else a number that is still far larger than any cost.
    pub fn generations(self) -> f64 {
        f64::from(self.base_generations) * f64::from(self.doublings.min(300)).exp2()
    }

    pub fn is_odd(self) -> bool {
        self.doublings == 0 && self.base_generations % 2 == 1
    }

    /// The highest level whose squares go as far ahead as they can.
    #[inline(always)]
    pub fn full_level(self) -> u32 {
        self.geometry.base_level + self.doublings
    }

    /// Sixteen bits, not all zero, that tell how far a square of `level` really goes in this step.
    #[inline(always)]
    pub fn code(self, level: u32) -> Tag {
        self.base_generations
            + self
                .doublings
                .min(level.saturating_sub(self.geometry.base_level))
    }
}

/// The steps that add up to a number of generations, shortest first.
///
/// In that order a pattern that grows takes its short steps while it is small, and each step finds
/// the results of the one before.
pub(super) struct Plan {
    geometry: Geometry,
    /// The generations are so many times what the base does, and a `few` more.
    times: BigUint,
    few: u32,
    /// The lowest bit of `times` that no step has taken, once the few are taken.
    next_bit: Option<u32>,
}

impl Plan {
    pub fn new(geometry: Geometry, generations: BigUint) -> Self {
        let (times, few) = generations.div_rem(&geometry.base_generations.into());
        Self {
            geometry,
            times,
            few: few.to_u32().unwrap_or(0),
            next_bit: None,
        }
    }

    /// The generations of the latest step and of all after it.
    pub fn left_from(&self, latest: Step) -> BigUint {
        let most = self.geometry.base_generations;
        (&self.times >> latest.doublings << latest.doublings) * most
            + latest.base_generations % most
    }

    /// A step's part of the whole, from 0 to 1.
    pub fn share_of(&self, step: Step) -> f64 {
        let scale = self.times.bits().saturating_sub(64);
        let times = (&self.times >> scale).to_f64().unwrap_or(1.0);
        let whole = times * f64::from(self.geometry.base_generations) + f64::from(self.few);
        f64::from(step.base_generations) * (f64::from(step.doublings) - scale as f64).exp2() / whole
    }
}

impl Iterator for Plan {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        let shortest = Step::shortest(self.geometry);
        if self.next_bit.is_none() && self.few > 0 {
            self.next_bit = Some(0);
            return Some(Step {
                base_generations: self.few,
                ..shortest
            });
        }
        let mut bits = self.next_bit.unwrap_or(0)..self.times.bits() as u32;
        let doublings = bits.find(|&bit| self.times.bit(bit.into()))?;
        self.next_bit = Some(doublings + 1);
        Some(Step {
            doublings,
            ..shortest
        })
    }
}
