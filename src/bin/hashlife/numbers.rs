//! Numbers as people type and read them. Each parser suits clap's `value_parser`.
//!
//! Give such an argument `allow_hyphen_values = true`, so that `-5` reaches the parser and is not
//! taken for an option.

use std::fmt::Display;
use std::time::Duration;

use hashlife::BigUint;
use num_integer::Integer;

/// No generation or coordinate has more bits, so a longer number is not worth working out.
const MAX_BITS: u64 = 16384;

type Parsed<T> = Result<T, String>;

/// A count of any size: `1000000`, `1_000_000`, `1,000,000`, `1e6`, `2.5e6`, `10^6` or `2^20`.
pub fn count(text: &str) -> Parsed<BigUint> {
    let text = unsigned(text)?;
    let malformed = || "expected a whole number such as 1000, 1,000,000, 1e9 or 2^100".to_owned();
    let number = if let Some((base, exponent)) = text.split_once('^') {
        let (base, exponent) = digits(base).zip(digits(exponent)).ok_or_else(malformed)?;
        power(&base, &exponent)?
    } else if let Some((mantissa, exponent)) = text.split_once(['e', 'E']) {
        let exponent = digits(exponent.strip_prefix('+').unwrap_or(exponent));
        let ((mantissa, scale), exponent) =
            decimal(mantissa).zip(exponent).ok_or_else(malformed)?;
        match (mantissa * power(&10_u8.into(), &exponent)?).div_rem(&scale) {
            (whole, rest) if rest.bits() == 0 => whole,
            _ => return Err(malformed()),
        }
    } else {
        digits(text).ok_or_else(malformed)?
    };
    if number.bits() > MAX_BITS {
        return Err(beyond_limit());
    }
    Ok(number)
}

/// A [`count`] that fits a machine integer: `value_parser = numbers::small::<u64>`.
pub fn small<T: TryFrom<BigUint>>(text: &str) -> Parsed<T> {
    T::try_from(count(text)?).map_err(|_| "the number is too large".into())
}

/// Bytes: `512M`, `1.5G` or `2GiB`. Every unit is a power of 1024.
pub fn size(text: &str) -> Parsed<usize> {
    let text = unsigned(text)?.to_ascii_lowercase();
    let malformed = || "expected a size such as 512M or 2G".to_owned();
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let shift = match unit {
        "" | "b" => 0,
        "k" | "kb" | "kib" => 10,
        "m" | "mb" | "mib" => 20,
        "g" | "gb" | "gib" => 30,
        "t" | "tb" | "tib" => 40,
        _ => return Err(malformed()),
    };
    let (number, scale) = decimal(number.trim_end()).ok_or_else(malformed)?;
    match usize::try_from((number << shift) / scale) {
        Ok(..0x10_0000) => Err("the least is 1M; give a unit, as in 512M or 2G".into()),
        Ok(bytes) => Ok(bytes),
        Err(_) => Err("the size is too large".into()),
    }
}

/// A time: `90` (seconds), `500ms`, `1.5s`, `10m`, `1h30m` or `7d`.
pub fn duration(text: &str) -> Parsed<Duration> {
    let text = unsigned(text)?;
    let malformed = || "expected a time such as 30s, 10m, 1h30m or 7d".to_owned();
    let (mut rest, mut nanoseconds) = (text, BigUint::ZERO);
    loop {
        let (number, tail) = rest.split_at(rest.find(char::is_alphabetic).unwrap_or(rest.len()));
        let after = tail.trim_start_matches(char::is_alphabetic);
        let milliseconds: u64 = match &tail[..tail.len() - after.len()] {
            "" if rest == text => 1000,
            "ms" => 1,
            "s" | "sec" => 1000,
            "m" | "min" => 60_000,
            "h" => 3_600_000,
            "d" => 86_400_000,
            _ => return Err(malformed()),
        };
        let (number, scale) = decimal(number.trim()).ok_or_else(malformed)?;
        nanoseconds += number * milliseconds * 1_000_000_u32 / scale;
        rest = after;
        if rest.is_empty() {
            let nanoseconds = u64::try_from(nanoseconds).map_err(|_| "the time is too long")?;
            return Ok(Duration::from_nanos(nanoseconds));
        }
    }
}

/// An integer for people to read: `-1,234,567`.
pub fn grouped(number: impl Display) -> String {
    let text = number.to_string();
    let mut result = String::new();
    for (index, character) in text.char_indices() {
        result.push(character);
        let left = text.len() - index - 1;
        if character != '-' && left > 0 && left.is_multiple_of(3) {
            result.push(',');
        }
    }
    result
}

fn unsigned(text: &str) -> Parsed<&str> {
    match text.trim() {
        text if text.starts_with("--") => Err("the value is missing".into()),
        text if text.starts_with('-') => Err("it cannot be negative".into()),
        text => Ok(text),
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

/// A number that may have a decimal point, as a numerator and a denominator.
fn decimal(text: &str) -> Option<(BigUint, BigUint)> {
    let Some((whole, fraction)) = text.split_once('.') else {
        return Some((digits(text)?, 1_u8.into()));
    };
    let places = fraction.bytes().filter(u8::is_ascii_digit).count();
    let scale = BigUint::from(10_u8).pow(places.try_into().ok()?);
    let whole = digits(if whole.is_empty() { "0" } else { whole })?;
    Some((whole * &scale + digits(fraction)?, scale))
}

fn power(base: &BigUint, exponent: &BigUint) -> Parsed<BigUint> {
    match u16::try_from(exponent) {
        Ok(exponent) if base.bits().saturating_sub(1) * u64::from(exponent) <= MAX_BITS => {
            Ok(base.pow(exponent.into()))
        }
        _ => Err(beyond_limit()),
    }
}

fn beyond_limit() -> String {
    format!("the number is beyond the limit of 2^{MAX_BITS}")
}
