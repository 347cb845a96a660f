//! Counts as people type them.

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;

use crate::tree::MAX_BITS;
use crate::{Error, Result};

/// Reads a count exactly: `1000000`, `1_000_000`, `1,000,000`, `1e6`, `2.5e6`, `10^6` or `2^20`.
///
/// Blanks around it are ignored.
///
/// ```
/// use hashlife::format::parse_count;
///
/// assert_eq!(parse_count("2.5e6")?, 2_500_000_u32.into());
/// assert_eq!(parse_count("2^100")?, (1_u128 << 100).into());
/// assert!(parse_count("1,5").is_err());
/// # Ok::<(), hashlife::Error>(())
/// ```
///
/// # Errors
///
/// [`InvalidInput`](crate::ErrorKind::InvalidInput) if the text has none of these forms, or is
/// negative or not whole; [`Limit`](crate::ErrorKind::Limit) if the count is not below
/// 2<sup>16384</sup> or an exponent is above 65,535.
pub fn parse_count(text: &str) -> Result<BigUint> {
    let text = text.trim();
    let malformed =
        || Error::invalid("expected a whole number such as 1000, 1,000,000, 1e9 or 2^100");
    let number = if let Some((base, exponent)) = text.split_once('^') {
        let (base, exponent) = digits(base).zip(digits(exponent)).ok_or_else(malformed)?;
        power(&base, &exponent)?
    } else if let Some((mantissa, exponent)) = text.split_once(['e', 'E']) {
        let exponent = digits(exponent.strip_prefix('+').unwrap_or(exponent));
        let (whole, fraction) = match mantissa.split_once('.') {
            Some(("", fraction)) => ("0", fraction),
            parts => parts.unwrap_or((mantissa, "0")),
        };
        let places = fraction.bytes().filter(u8::is_ascii_digit);
        let scale: BigUint = places.map(|_| 10_u8).product();
        let (Some(whole), Some(fraction), Some(exponent)) =
            (digits(whole), digits(fraction), exponent)
        else {
            return Err(malformed());
        };
        match ((whole * &scale + fraction) * power(&10_u8.into(), &exponent)?).div_rem(&scale) {
            (whole, rest) if rest.bits() == 0 => whole,
            _ => return Err(malformed()),
        }
    } else {
        digits(text).ok_or_else(malformed)?
    };
    if number.bits() > u64::from(MAX_BITS) {
        return Err(beyond_limit());
    }
    Ok(number)
}

/// Reads a [count](parse_count) that may have a minus before it, such as a coordinate.
///
/// ```
/// assert_eq!(hashlife::format::parse_integer("-2^10")?, (-1024).into());
/// # Ok::<(), hashlife::Error>(())
/// ```
///
/// # Errors
///
/// As [`parse_count`].
pub fn parse_integer(text: &str) -> Result<BigInt> {
    match text.trim().strip_prefix('-') {
        Some(magnitude) => parse_count(magnitude).map(|number| -BigInt::from(number)),
        None => parse_count(text).map(BigInt::from),
    }
}

/// Commas must mark thousands, since `1,5` may mean one and a half.
fn digits(text: &str) -> Option<BigUint> {
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|b| b.is_ascii_digit());
    let valid = match text.split_once(',') {
        Some((first, rest)) => {
            (first.len() <= 3 && is_digits(first))
                && (rest.split(',')).all(|part| part.len() == 3 && is_digits(part))
        }
        None => text.split('_').all(is_digits),
    };
    valid.then(|| text.replace([',', '_'], "").parse().ok())?
}

fn power(base: &BigUint, exponent: &BigUint) -> Result<BigUint> {
    match u16::try_from(exponent) {
        Ok(exponent)
            if base.bits().saturating_sub(1) * u64::from(exponent) <= u64::from(MAX_BITS) =>
        {
            Ok(base.pow(exponent.into()))
        }
        _ => Err(beyond_limit()),
    }
}

fn beyond_limit() -> Error {
    Error::limit(format!("the number is beyond the limit of 2^{MAX_BITS}"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ErrorKind;

    #[test]
    fn every_form_is_exact() {
        for text in [
            "1000000",
            " 1_000_000 ",
            "1,000,000",
            "1E+6",
            ".1e7",
            "1e6",
            "1,000.000e3",
            "0.000_1e10",
            "10^6",
            "1,000^2",
        ] {
            assert_eq!(parse_count(text).unwrap(), 1_000_000_u32.into(), "{text}");
        }
        assert_eq!(parse_count("2^16383").unwrap().bits(), 16384);
    }

    #[test]
    fn a_malformed_count_is_told_from_a_large_one() {
        let kind = |text| parse_count(text).unwrap_err().kind();
        for text in [
            "", "-1", "+1", "1.5", "1.25e1", "1.e6", ".e6", "e6", "1e-3", "1,5", "1__0", "2^2^2",
        ] {
            assert_eq!(kind(text), ErrorKind::InvalidInput, "{text}");
        }
        for text in ["2^16384", "1e5000", "9^99999999999999999999"] {
            assert_eq!(kind(text), ErrorKind::Limit, "{text}");
        }
    }
}
