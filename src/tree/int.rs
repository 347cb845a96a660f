//! An integer of any size that costs next to nothing while it is small.

use std::cmp::Ordering;
use std::ops::{Add, Sub};

use num_bigint::BigInt;

/// A coordinate or a distance in a loop over cells, where a `BigInt` would allocate at each turn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Int {
    Small(i64),
    /// Never a value that fits `Small`, so that equal numbers compare equal.
    Big(Box<BigInt>),
}

impl Ord for Int {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Small(a), Self::Small(b)) => a.cmp(b),
            _ => self.to_big().cmp(&other.to_big()),
        }
    }
}

impl PartialOrd for Int {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Int {
    pub const ZERO: Self = Self::Small(0);

    pub fn power_of_two(exponent: u32) -> Self {
        match exponent {
            ..63 => Self::Small(1 << exponent),
            _ => (BigInt::from(1) << exponent).into(),
        }
    }

    pub fn to_big(&self) -> BigInt {
        match self {
            Self::Small(value) => (*value).into(),
            Self::Big(value) => (**value).clone(),
        }
    }

    #[inline]
    fn combine(
        &self,
        other: &Self,
        small: impl Fn(i64, i64) -> Option<i64>,
        big: fn(BigInt, BigInt) -> BigInt,
    ) -> Self {
        if let (Self::Small(a), Self::Small(b)) = (self, other)
            && let Some(result) = small(*a, *b)
        {
            return Self::Small(result);
        }
        self.combine_big(other, big)
    }

    #[cold]
    fn combine_big(&self, other: &Self, big: fn(BigInt, BigInt) -> BigInt) -> Self {
        big(self.to_big(), other.to_big()).into()
    }
}

impl From<BigInt> for Int {
    fn from(value: BigInt) -> Self {
        i64::try_from(&value).map_or_else(|_| Self::Big(Box::new(value)), Self::Small)
    }
}

impl Add for &Int {
    type Output = Int;

    #[inline]
    fn add(self, other: Self) -> Int {
        self.combine(other, i64::checked_add, |a, b| a + b)
    }
}

impl Add<i64> for &Int {
    type Output = Int;

    #[inline]
    fn add(self, other: i64) -> Int {
        self + &Int::Small(other)
    }
}

impl Sub for &Int {
    type Output = Int;

    #[inline]
    fn sub(self, other: Self) -> Int {
        self.combine(other, i64::checked_sub, |a, b| a - b)
    }
}
