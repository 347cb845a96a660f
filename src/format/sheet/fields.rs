//! Cutting a line of a sheet into records and fields, and reading the values.

use crate::format::picture::{characters, mark};
use crate::format::read::text::{MAX_DIGITS, integer, quote, split_while, trim};
use crate::tree::Int;
use crate::{Error, Result};

/// The records on a line: itself, or each innermost bracket of a list such as `[(0, 1), (2, 3)]`.
pub(super) fn records(raw: &[u8]) -> impl Iterator<Item = &[u8]> {
    let is_bracket = |byte: &u8| b"()[]{}".contains(byte);
    let is_list = trim(raw).first().is_some_and(is_bracket);
    raw.split(move |byte| is_list && is_bracket(byte))
        .map(move |record| if is_list { trim(record) } else { record })
        .filter(move |record| !is_list || record.iter().any(|byte| !b", \t".contains(byte)))
}

/// The fields of a record, without their quotes and the blanks around them.
pub(super) fn fields(record: &[u8]) -> impl Iterator<Item = &[u8]> {
    // Where another separator is present, a comma is a decimal one.
    let outside_quotes = |text, separator| position(text, |byte| byte == separator).is_some();
    let text = trim(record);
    let separator = [b';', b'|']
        .into_iter()
        .find(|&separator| outside_quotes(text, separator));
    let separator = separator.or_else(|| {
        let is_tabbed =
            outside_quotes(text, b'\t') || (record.contains(&b'\t') && !text.contains(&b' '));
        match outside_quotes(text, b',') {
            true if !outside_quotes(text, b'\t') || text.windows(2).any(|pair| pair == b",\t") => {
                Some(b',')
            }
            _ => is_tabbed.then_some(b'\t'),
        }
    });
    // Tabs at the start of a record are empty fields, and spaces in a row are one separator.
    let mut rest = Some(if separator == Some(b'\t') {
        record
    } else {
        text
    });
    std::iter::from_fn(move || {
        let text = rest?;
        let end = position(text, |byte| byte == separator.unwrap_or(b' '));
        rest = end.map(|end| {
            if separator.is_some() {
                &text[end + 1..]
            } else {
                trim(&text[end..])
            }
        });
        Some(match trim(&text[..end.unwrap_or(text.len())]) {
            [b'"', inside @ .., b'"'] | [b'\'', inside @ .., b'\''] => trim(inside),
            field => field,
        })
    })
}

/// The first byte outside double quotes that passes the test.
fn position(text: &[u8], test: impl Fn(u8) -> bool) -> Option<usize> {
    let mut quoted = false;
    text.iter().position(|&byte| {
        quoted ^= byte == b'"';
        !quoted && test(byte)
    })
}

/// A whole number, which may be spelt as a spreadsheet or NumPy would: `12.0` or `1.20e+01`.
pub(super) fn number(field: &[u8]) -> Result<Int> {
    let (whole, rest) = split_while(field, |byte| !b".,eE".contains(&byte));
    if rest.is_empty() {
        return integer(field);
    }
    let refuse = |why: &str| Err(Error::invalid(format!("{} {why}", quote(field))));
    let (fraction, rest) = match rest {
        [b'.' | b',', rest @ ..] => split_while(rest, |byte| byte.is_ascii_digit()),
        _ => (&[][..], rest),
    };
    let exponent = match rest {
        [] if fraction.len() == 3 && !whole.ends_with(b"0") | (whole.len() > 1) => {
            return refuse(
                "could have a decimal mark or a thousands separator: write plain digits",
            );
        }
        [] => 0,
        [b'e' | b'E', exponent @ ..] => match integer(exponent) {
            Ok(Int::Small(exponent)) if (0..MAX_DIGITS as i64).contains(&exponent) => {
                exponent as usize
            }
            _ => return refuse("is not a whole number"),
        },
        _ => return refuse("is not a whole number in plain digits"),
    };
    match fraction.split_at_checked(exponent) {
        Some((digits, zeros))
            if zeros.iter().all(|&digit| digit == b'0') && integer(whole).is_ok() =>
        {
            integer(&[whole, digits].concat())
        }
        None if integer(whole).is_ok() => refuse("may have been rounded: export all of its digits"),
        _ => refuse("is not a whole number"),
    }
}

/// Whether a field of a grid is a live cell or a dead one, if it is either.
pub(super) fn cell(field: &[u8]) -> Option<bool> {
    match field {
        b"" | b"0" => Some(false),
        b"1" => Some(true),
        _ if field.eq_ignore_ascii_case(b"true") => Some(true),
        _ if field.eq_ignore_ascii_case(b"false") => Some(false),
        _ if characters(field).nth(1).is_none() => characters(field).next().and_then(mark),
        _ => match number(field) {
            Ok(Int::Small(state @ (0 | 1))) => Some(state == 1),
            _ => None,
        },
    }
}
