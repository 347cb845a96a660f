//! Small operations on the bytes of a line, shared by the readers.

use num_bigint::BigInt;

use crate::tree::{Int, MAX_BITS};
use crate::{Error, Result};

/// The most decimal digits that a number within [`MAX_BITS`] can have.
pub(crate) const MAX_DIGITS: usize = MAX_BITS as usize * 30_103 / 100_000 + 1;

/// Invisible characters that come with pasted text: the byte order mark, and the no-break and
/// zero-width spaces.
const INVISIBLE: [&str; 3] = ["\u{feff}", "\u{a0}", "\u{200b}"];

/// The length of the blank at the start of `text`, or 0.
pub(crate) fn leading_blank(text: &[u8]) -> usize {
    match text {
        // 0x1a ends DOS files, and 0xa0 is the no-break space of Latin-1.
        [b' ' | b'\t' | 0x0c | 0x1a | 0xa0, ..] => 1,
        [0x80..=0xff, ..] => INVISIBLE
            .iter()
            .find(|s| text.starts_with(s.as_bytes()))
            .map_or(0, |s| s.len()),
        _ => 0,
    }
}

fn trailing_blank(text: &[u8]) -> usize {
    match text {
        [.., b' ' | b'\t' | 0x0c | 0x1a] | [.., ..0x80, 0xa0] => 1,
        [.., 0x80..=0xff] => INVISIBLE
            .iter()
            .find(|s| text.ends_with(s.as_bytes()))
            .map_or(0, |s| s.len()),
        _ => 0,
    }
}

#[inline]
pub(crate) fn trim(mut text: &[u8]) -> &[u8] {
    if let [b'!'..=b'~', .., b'!'..=b'~'] = text {
        return text;
    }
    while let length @ 1.. = leading_blank(text) {
        text = &text[length..];
    }
    while let length @ 1.. = trailing_blank(text) {
        text = &text[..text.len() - length];
    }
    text
}

/// What follows `prefix`, in any letter case.
pub(crate) fn after<'a>(text: &'a [u8], prefix: &str) -> Option<&'a [u8]> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start
        .eq_ignore_ascii_case(prefix.as_bytes())
        .then_some(rest)
}

pub(crate) fn has(text: &[u8], any_of: &[u8]) -> bool {
    text.iter().any(|byte| any_of.contains(byte))
}

/// Splits off the bytes at the start that pass the test.
pub(crate) fn split_while(text: &[u8], test: impl Fn(u8) -> bool) -> (&[u8], &[u8]) {
    text.split_at(
        text.iter()
            .position(|&byte| !test(byte))
            .unwrap_or(text.len()),
    )
}

/// Splits `#Tag rest` into `TAG` and the rest, which keeps all but one of its leading blanks.
pub(crate) fn directive(text: &[u8]) -> Option<(Vec<u8>, &[u8])> {
    let (tag, rest) = split_while(text.strip_prefix(b"#")?, |byte| byte.is_ascii_alphabetic());
    // No tag with a meaning is so long.
    let tag = &tag[..tag.len().min(16)];
    Some((tag.to_ascii_uppercase(), &rest[leading_blank(rest)..]))
}

/// The parts between blanks, commas and semicolons.
pub(crate) fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|byte| b" \t,;".contains(byte))
        .map(trim)
        .filter(|word| !word.is_empty())
}

/// A short, printable quotation for a message.
pub(crate) fn quote(text: &[u8]) -> String {
    const SHOWN_BYTES: usize = 40;
    let more = if text.len() > SHOWN_BYTES { "..." } else { "" };
    let shown = String::from_utf8_lossy(&text[..text.len().min(SHOWN_BYTES)]);
    format!("`{}{more}`", shown.replace(char::is_control, "\u{fffd}"))
}

/// The error for the character at the start of `text`.
pub(crate) fn unexpected(text: &[u8], place: &str) -> Error {
    let start = String::from_utf8_lossy(&text[..text.len().min(4)]);
    let character = start.chars().next().unwrap_or(' ');
    Error::invalid(format!("unexpected character {character:?} in {place}"))
}

/// A decimal integer with an optional sign.
pub(crate) fn integer(text: &[u8]) -> Result<Int> {
    let (negative, digits) = match text {
        // The second is the typographer's minus.
        [b'-', digits @ ..] | [0xe2, 0x88, 0x92, digits @ ..] => (true, digits),
        [b'+', digits @ ..] | digits => (false, digits),
    };
    if digits.is_empty() || !digits.iter().all(u8::is_ascii_digit) {
        return Err(Error::invalid(format!(
            "{} is not a whole number",
            quote(text)
        )));
    }
    if digits.len() <= 18 {
        let size = digits
            .iter()
            .fold(0, |sum, digit| sum * 10 + i64::from(digit - b'0'));
        return Ok(Int::Small(if negative { -size } else { size }));
    }
    let size = (digits.len() <= MAX_DIGITS)
        .then(|| BigInt::parse_bytes(digits, 10))
        .flatten();
    match size {
        Some(size) if size.bits() <= u64::from(MAX_BITS) => {
            Ok(Int::from(if negative { -size } else { size }))
        }
        _ => Err(Error::limit(format!(
            "the number {} is too large: the limit is 2^{MAX_BITS}",
            quote(text)
        ))),
    }
}

/// Exactly two integers, with blanks, a comma or a semicolon between them.
pub(crate) fn pair(text: &[u8]) -> Result<(Int, Int)> {
    let mut words = words(text);
    match (words.next(), words.next(), words.next()) {
        (Some(x), Some(y), None) => Ok((integer(x)?, integer(y)?)),
        _ => Err(Error::invalid(format!(
            "expected two coordinates, found {}",
            quote(text)
        ))),
    }
}
