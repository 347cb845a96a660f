//! The integer types that arguments may have.

use std::hash::Hash;

use num_bigint::{BigInt, BigUint};

/// Any Rust integer, a [`BigInt`] or a [`BigUint`], or a reference to one of those two.
///
/// Counts of generations, coordinates and offsets are all given as one of these. The trait is
/// sealed.
///
/// ```
/// use hashlife::{BigUint, Pattern};
///
/// let glider: Pattern = "bo$2bo$3o!".parse()?;
/// assert_eq!(glider.advance(400)?, glider.advance(&BigUint::from(400_u32))?);
/// # Ok::<(), hashlife::Error>(())
/// ```
pub trait Integer: sealed::Integer {}

/// A type that [`life`](crate::life()) can return cells in: a Rust integer or a [`BigInt`].
///
/// The trait is sealed.
///
/// ```
/// let block = [(0_i128, 0), (0, 1), (1, 0), (1, 1)];
/// assert_eq!(hashlife::life(block, 10)?, block.into());
/// # Ok::<(), hashlife::Error>(())
/// ```
pub trait Coordinate: Integer + Eq + Hash + sealed::Coordinate {}

/// `part / whole`, for numbers that may be too large for a float.
pub(crate) fn ratio(part: &BigUint, whole: &BigUint) -> f64 {
    let excess = whole.bits().saturating_sub(64);
    let float = |number: &BigUint| num_traits::ToPrimitive::to_f64(&(number >> excess));
    float(part).unwrap_or(0.0) / float(whole).unwrap_or(1.0)
}

/// The places of the bits that are set.
#[inline(always)]
pub(crate) fn ones(bits: impl Into<u64>) -> impl Iterator<Item = usize> + Clone {
    let mut bits = bits.into();
    std::iter::from_fn(move || {
        let lowest = std::num::NonZeroU64::new(bits)?.trailing_zeros();
        bits &= bits - 1;
        Some(lowest as usize)
    })
}

mod sealed {
    use num_bigint::BigInt;

    pub trait Integer {
        fn into_big(self) -> BigInt;

        /// The same value, where that can be had without allocating.
        fn small(&self) -> Option<i64>;
    }

    pub trait Coordinate: Sized {
        /// `base + offset`, if that fits.
        fn offset_from(base: &BigInt, offset: u32) -> Option<Self>;
    }
}

macro_rules! integers {
    ($($type:ty),*) => {$(
        impl Integer for $type {}

        impl sealed::Integer for $type {
            fn into_big(self) -> BigInt {
                self.to_owned().into()
            }

            fn small(&self) -> Option<i64> {
                use num_traits::ToPrimitive;
                self.to_i64()
            }
        }
    )*};
}

macro_rules! primitives {
    ($($type:ty),*) => {$(
        integers!($type);

        impl Coordinate for $type {}

        impl sealed::Coordinate for $type {
            fn offset_from(base: &BigInt, offset: u32) -> Option<Self> {
                match i64::try_from(base) {
                    Ok(base) => (i128::from(base) + i128::from(offset)).try_into().ok(),
                    Err(_) => (base + offset).try_into().ok(),
                }
            }
        }
    )*};
}

primitives!(
    i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize
);
integers!(BigInt, BigUint, &BigInt, &BigUint);

impl Coordinate for BigInt {}

impl sealed::Coordinate for BigInt {
    fn offset_from(base: &BigInt, offset: u32) -> Option<Self> {
        Some(base + offset)
    }
}
