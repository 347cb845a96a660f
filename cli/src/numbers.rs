//! Numbers as people type and read them. Each parser suits clap's `value_parser`.
//!
//! Give such an argument `allow_hyphen_values = true`, so that `-5` reaches the parser and is not
//! taken for an option.

use std::fmt::Display;
use std::time::Duration;

use hashlife::{BigInt, BigUint, Rect};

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
pub fn size(text: &str) -> Parsed<usize> {
    let malformed = "expected a size such as 512M or 2G";
    let text = quantity(unsigned(text)?).ok_or(malformed)?;
    match parse_size::Config::new()
        .with_binary()
        .parse_size(text)
        .map(usize::try_from)
    {
        Ok(Ok(..0x10_0000)) => Err("the least is 1M; give a unit, as in 512M or 2G".into()),
        Ok(Ok(bytes)) => Ok(bytes),
        Ok(Err(_)) | Err(parse_size::Error::PosOverflow) => Err("the size is too large".into()),
        Err(_) => Err(malformed.into()),
    }
}

/// A time: `90` (seconds), `500ms`, `1.5s`, `10m`, `1h30m` or `7d`.
pub fn duration(text: &str) -> Parsed<Duration> {
    let malformed = "expected a time such as 30s, 10m, 1h30m or 7d";
    // To `humantime` a capital M is a month.
    let text = quantity(unsigned(text)?).filter(|text| !text.contains('M'));
    let mut text = text.ok_or(malformed)?;
    if !text.contains(char::is_alphabetic) {
        text.push('s');
    }
    match humantime::parse_duration(&text) {
        // Any clock can count so far ahead.
        Ok(time) if time <= Duration::from_nanos(u64::MAX) => Ok(time),
        Ok(_) => Err("the time is too long".into()),
        Err(humantime::DurationError::NumberOverflow) => {
            Err("the time is too long, or its fraction needs a smaller unit".into())
        }
        Err(_) => Err(malformed.into()),
    }
}

/// Prepares a size or a time for its crate. Both crates would read `1 5` as 15, and refuse `.5`.
fn quantity(text: &str) -> Option<String> {
    let is_of_number = |c: char| !c.is_alphabetic();
    let words = text.split_whitespace();
    let has_gap = (words.clone().zip(words.skip(1)))
        .any(|(left, right)| left.ends_with(is_of_number) && right.starts_with(is_of_number));
    let zero = if text.starts_with('.') { "0" } else { "" };
    (!has_gap).then(|| format!("{zero}{text}"))
}

/// A box: `-50,-50,100,100`.
pub fn region(text: &str) -> Parsed<Rect> {
    let [x, y, width, height] = text.split(',').collect::<Vec<_>>()[..] else {
        return Err("expected left, top, width and height, such as -50,-50,100,100".into());
    };
    let (width, height) = (count(width)?, count(height)?);
    Ok(Rect::new(signed(x)?, signed(y)?, width, height))
}

/// A move: `10,-20`.
pub fn offset(text: &str) -> Parsed<(BigInt, BigInt)> {
    match text.split(',').collect::<Vec<_>>()[..] {
        [dx, dy] => Ok((signed(dx)?, signed(dy)?)),
        _ => Err("expected how far right and how far down, such as 10,-20".into()),
    }
}

fn signed(text: &str) -> Parsed<BigInt> {
    hashlife::format::parse_integer(text).map_err(|error| error.to_string())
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
    fn sizes_are_powers_of_1024() {
        for text in [
            "512M",
            "512mb",
            " 512 MiB ",
            ".5G",
            "524288k",
            "536_870_912",
            "536870912B",
        ] {
            assert_eq!(size(text), Ok(512 << 20), "{text}");
        }
        assert_eq!(size("1.5G"), Ok(3 << 29));
        assert_eq!(size("2GiB"), Ok(2 << 30));
        assert_eq!(size("0.001953125T"), Ok(2 << 30));
        assert_eq!(size("1.7G"), Ok(1_825_361_101));
    }

    #[test]
    fn a_doubtful_size_is_refused() {
        for text in [
            "", "G", ".G", "512", "1,5G", "1,024M", "1 5G", "1. 5G", "1G5", "2^30", "-1G",
        ] {
            assert!(size(text).is_err(), "{text}");
        }
    }

    #[test]
    fn times_add_up_their_units() {
        for text in [
            "5400", "5400.0", "5400 sec", "90m", "90min", "1.5h", "1h30m", "1h 30m", ".0625d",
        ] {
            assert_eq!(duration(text), Ok(Duration::from_secs(5400)), "{text}");
        }
        for (text, milliseconds) in [
            ("0", 0),
            ("500ms", 500),
            ("1.5s", 1500),
            ("7d", 604_800_000),
        ] {
            assert_eq!(
                duration(text),
                Ok(Duration::from_millis(milliseconds)),
                "{text}"
            );
        }
    }

    #[test]
    fn a_doubtful_time_is_refused() {
        for text in [
            "",
            "s",
            "1h30",
            "1M",
            "1h30M",
            "1,5s",
            "1,000s",
            "1 5s",
            "1 5",
            "1:30",
            "1e3",
            "1h-5m",
            "999999999999d",
        ] {
            assert!(duration(text).is_err(), "{text}");
        }
        assert!(duration("1.333h").unwrap_err().contains("smaller unit"));
    }
}
