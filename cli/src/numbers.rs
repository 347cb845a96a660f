//! Numbers as people type and read them. Each parser suits clap's `value_parser`.
//!
//! Give such an argument `allow_hyphen_values = true`, so that `-5` reaches the parser and is not
//! taken for an option.

use std::fmt::Display;
use std::time::Duration;

use hashlife::format::parse_decimal;
use hashlife::{BigUint, Rect};

type Parsed<T> = Result<T, String>;

/// A count of any size, as [`hashlife::format::parse_count`] reads it.
pub fn count(text: &str) -> Parsed<BigUint> {
    hashlife::format::parse_count(unsigned(text)?).map_err(|error| error.to_string())
}

/// A [`count`] that fits a machine integer: `value_parser = numbers::small::<u64>`.
pub fn small<T: TryFrom<BigUint>>(text: &str) -> Parsed<T> {
    T::try_from(count(text)?).map_err(|_| "the number is too large".into())
}

/// Bytes: `512M`, `1.5G` or `2GiB`. Every unit is a power of 1024.
///
/// The crates `parse-size` and `bytesize` refuse `1,024M`, which is a released form. The first also
/// takes `1 5G` for 15G, and the second takes `M` for a million.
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
    let (number, scale) = parse_decimal(number.trim_end()).ok_or_else(malformed)?;
    match usize::try_from((number << shift) / scale) {
        Ok(..0x10_0000) => Err("the least is 1M; give a unit, as in 512M or 2G".into()),
        Ok(bytes) => Ok(bytes),
        Err(_) => Err("the size is too large".into()),
    }
}

/// A time: `90` (seconds), `500ms`, `1.5s`, `10m`, `1h30m` or `7d`.
///
/// The crates `humantime`, `fundu` and `duration-str` refuse `1,000s`, which is a released form,
/// and `jiff` takes it for one second.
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
        let (number, scale) = parse_decimal(number.trim()).ok_or_else(malformed)?;
        nanoseconds += number * milliseconds * 1_000_000_u32 / scale;
        rest = after;
        if rest.is_empty() {
            let nanoseconds = u64::try_from(nanoseconds).map_err(|_| "the time is too long")?;
            return Ok(Duration::from_nanos(nanoseconds));
        }
    }
}

/// A box: `-50,-50,100,100`.
pub fn region(text: &str) -> Parsed<Rect> {
    let [x, y, width, height] = text.split(',').collect::<Vec<_>>()[..] else {
        return Err("expected left, top, width and height, such as -50,-50,100,100".into());
    };
    let signed = |text| hashlife::format::parse_integer(text).map_err(|error| error.to_string());
    let (width, height) = (count(width)?, count(height)?);
    Ok(Rect::new(signed(x)?, signed(y)?, width, height))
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_keep_their_released_forms() {
        for text in [
            "512M",
            "512mb",
            " 512 MiB ",
            ".5G",
            "524,288k",
            "536_870_912",
            "536870912B",
        ] {
            assert_eq!(size(text), Ok(512 << 20), "{text}");
        }
        assert_eq!(size("1.7G"), Ok(1_825_361_100));
        for text in ["", "512", "1,5G", "1.G", "1e9", "2^30", "1P", "-1G"] {
            assert!(size(text).is_err(), "{text}");
        }
    }

    #[test]
    fn times_keep_their_released_forms() {
        for text in [
            "5400",
            "5,400s",
            "5_400 sec",
            "90min",
            "1.5h",
            "1h 30m",
            ".0625d",
        ] {
            assert_eq!(duration(text), Ok(Duration::from_secs(5400)), "{text}");
        }
        assert_eq!(duration("1.333h"), Ok(Duration::from_millis(4_798_800)));
        for text in ["", "1h30", "1M", "1,5s", "1w", "1h-5m", "999999999999d"] {
            assert!(duration(text).is_err(), "{text}");
        }
    }
}
