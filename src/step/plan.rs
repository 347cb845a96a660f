//! Splits any number of generations into steps that RESULT can take.

use num_bigint::BigUint;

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
    /// Whether squares of `level` go as far ahead as they can.
    #[inline(always)]
    pub fn is_full(self, level: u32) -> bool {
        level <= self.full_level() && self.base_generations == self.geometry.base_generations()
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
        self.base_generations + self.doublings.min(level - self.geometry.base_level)
    }
}

/// The steps that add up to a number of generations, shortest first.
///
/// In that order a pattern that grows takes its short steps while it is small, and each step finds
/// the results of the one before.
pub(super) struct Plan {
    geometry: Geometry,
    generations: BigUint,
    /// The lowest bit of `generations` that no step has taken.
    next_bit: u32,
}

impl Plan {
    pub fn new(geometry: Geometry, generations: BigUint) -> Self {
        Self {
            geometry,
            generations,
            next_bit: 0,
        }
    }

    /// The generations of the latest step and of all after it.
    pub fn left_from(&self, latest: Step) -> BigUint {
        let taken = match latest.base_generations == self.geometry.base_generations() {
            true => self.next_bit - 1,
            false => 0,
        };
        &self.generations >> taken << taken
    }

    /// A step's part of the whole, from 0 to 1.
    pub fn share_of(&self, step: Step) -> f64 {
        let scale = self.generations.bits().saturating_sub(64);
        let whole = (&self.generations >> scale)
            .iter_u64_digits()
            .next()
            .unwrap_or(1) as f64;
        f64::from(step.base_generations) * (f64::from(step.doublings) - scale as f64).exp2() / whole
    }
}

impl Iterator for Plan {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        let (geometry, most) = (self.geometry, self.geometry.base_generations());
        let step = |base_generations, doublings| Step {
            geometry,
            base_generations,
            doublings,
        };
        if self.next_bit < most.ilog2() {
            self.next_bit = most.ilog2();
            if let few @ 1.. = self.generations.iter_u32_digits().next()? % most {
                return Some(step(few, 0));
            }
        }
        let mut bits = self.next_bit..self.generations.bits() as u32;
        let bit = bits.find(|&bit| self.generations.bit(bit.into()))?;
        self.next_bit = bit + 1;
        Some(step(most, bit - most.ilog2()))
    }
}
