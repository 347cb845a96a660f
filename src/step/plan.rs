//! Splits any number of generations into steps that RESULT can take.

use num_bigint::BigUint;

use crate::leaf::MAX_GENERATIONS;
use crate::store::Tag;

/// The power of two that the kernel does in one go.
const KERNEL_LOG2: u32 = MAX_GENERATIONS.ilog2();

/// A number of generations that one RESULT can advance by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Step {
    /// Fewer than the kernel's most, which it does in one go.
    Few(u32),
    /// Two to this power, at least the kernel's most.
    Power(u32),
}

impl Step {
    /// The steps that add up to `generations`, shortest first.
    ///
    /// In that order a pattern that grows takes its short steps while it is small, and each step
    /// finds the results of the one before.
    pub fn plan(generations: &BigUint) -> impl Iterator<Item = Self> {
        let few = generations.iter_u32_digits().next().unwrap_or(0) % MAX_GENERATIONS;
        let powers =
            (KERNEL_LOG2..generations.bits() as u32).filter(|&bit| generations.bit(bit.into()));
        (few > 0)
            .then_some(Self::Few(few))
            .into_iter()
            .chain(powers.map(Self::Power))
    }

    pub fn is_odd(self) -> bool {
        matches!(self, Self::Few(count) if count % 2 == 1)
    }

    /// The step's part of `generations`, from 0 to 1.
    pub fn share_of(self, generations: &BigUint) -> f64 {
        let scale = generations.bits().saturating_sub(64);
        let whole = (generations >> scale).iter_u64_digits().next().unwrap_or(1) as f64;
        let (factor, power) = match self {
            Self::Few(count) => (count, 0),
            Self::Power(power) => (1, power),
        };
        f64::from(factor) * (f64::from(power) - scale as f64).exp2() / whole
    }

    #[inline(always)]
    pub fn kernel_generations(self) -> u32 {
        match self {
            Self::Few(count) => count,
            Self::Power(_) => MAX_GENERATIONS,
        }
    }

    /// The highest level whose squares go as far ahead as they can.
    #[inline(always)]
    pub fn full_level(self) -> u32 {
        match self {
            Self::Few(_) => KERNEL_LOG2 + 2,
            Self::Power(power) => power + 2,
        }
    }

    /// Sixteen bits, not all zero, that tell how far a square of `level` really goes in this step.
    #[inline(always)]
    pub fn code(self, level: u32) -> Tag {
        self.kernel_generations() + level.min(self.full_level()) - (KERNEL_LOG2 + 2)
    }
}
