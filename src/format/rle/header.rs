//! The `x = 3, y = 3, rule = B3/S23` line and the `#CXRLE` line.

use crate::format::read::facts::Facts;
use crate::format::read::text::{integer, pair, quote, split_while, trim};
use crate::tree::Int;
use crate::{Error, Result};

/// What the lines above the cells say about where they go.
#[derive(Default)]
pub(super) struct Header {
    pub width: Option<u64>,
    pub height: Option<u64>,
    /// Whether there is an `x =` or a `y =`, with a size or without.
    pub names_size: bool,
    pub position: Option<(Int, Int)>,
}

pub(in crate::format) fn is_header(text: &[u8]) -> bool {
    key(text).is_some_and(|(key, _)| matches!(&key[..], b"x" | b"y" | b"rule"))
}

/// Where `x = 3, y =` starts in a line that may have other text before it.
pub(in crate::format) fn find_header(text: &[u8]) -> Option<usize> {
    let is_size = |byte: u8| byte.is_ascii_digit() || b" \t,".contains(&byte);
    memchr::memchr2_iter(b'x', b'X', text).find(|&at| {
        let rest = trim(&text[at + 1..]).strip_prefix(b"=");
        rest.and_then(|rest| key(split_while(rest, is_size).1))
            .is_some_and(|(key, _)| key == b"y")
    })
}

/// The rule that a header line names.
pub(in crate::format) fn rule_of(text: &[u8]) -> Option<&[u8]> {
    fields(&text[..start_of_cells(text)]).find_map(|(key, value)| (key == b"rule").then_some(value))
}

impl Header {
    /// Reads a header line. Returns the cells on it, for pasted text may lose its line breaks.
    pub fn read<'a>(
        &mut self,
        text: &'a [u8],
        line: u64,
        facts: &mut Facts<'_>,
    ) -> Result<&'a [u8]> {
        let (text, cells) = text.split_at(start_of_cells(text));
        for (key, value) in fields(text) {
            self.names_size |= matches!(&key[..], b"x" | b"y");
            match &key[..] {
                b"x" => self.width = size(value)?,
                b"y" => self.height = size(value)?,
                b"rule" => facts.set_rule(value, line),
                _ => {}
            }
        }
        Ok(cells)
    }

    /// Whether a file that ends here has been cut short.
    pub fn promises_cells(&self) -> bool {
        self.names_size && self.width != Some(0) && self.height != Some(0)
    }

    /// Fails if runs that have no closing `!` reach only so far, and fall short of the size.
    pub fn expect_filled(&self, reach: [Int; 2]) -> Result<()> {
        let sizes = [(self.width, "columns"), (self.height, "rows")];
        for ((size, unit), reach) in sizes.into_iter().zip(reach).rev() {
            let reach = reach.to_big();
            if let Some(size) = size.filter(|&size| reach < size.into()) {
                return Err(Error::invalid(format!(
                    "the RLE is cut short: it ends without a `!` after {reach} of its {size} {unit}"
                )));
            }
        }
        Ok(())
    }

    /// Reads what follows `#CXRLE`.
    pub fn read_extension(&mut self, text: &[u8], facts: &mut Facts<'_>) -> Result<()> {
        for (key, value) in fields(trim(text)) {
            match &key[..] {
                b"pos" => self.position = Some(pair(value)?),
                b"gen" => facts.set_generation(value)?,
                _ => {}
            }
        }
        Ok(())
    }
}

/// Where the first word after the last `=` and its value begins that can only be cells.
fn start_of_cells(text: &[u8]) -> usize {
    let is_blank = |byte: &u8| byte.is_ascii_whitespace();
    let Some(mark) = text.iter().position(|byte| b"$!".contains(byte)) else {
        return text.len();
    };
    match text[..mark].iter().rposition(is_blank) {
        Some(blank)
            if !text[blank..mark].contains(&b'=') && !trim(&text[..blank]).ends_with(b"=") =>
        {
            blank
        }
        _ => text.len(),
    }
}

/// A size only places the pattern on a bounded grid, so one beyond 64 bits need not be exact.
fn size(text: &[u8]) -> Result<Option<u64>> {
    match integer(text) {
        Ok(Int::Small(size)) => Ok(Some(size.max(0) as u64)),
        Ok(Int::Big(_)) => Ok(Some(u64::MAX)),
        Err(_) if text.is_empty() => Ok(None),
        Err(_) => Err(Error::invalid(format!(
            "the RLE header gives {} as a size",
            quote(text)
        ))),
    }
}

/// Splits `Key = rest` into `key` and the rest.
fn key(text: &[u8]) -> Option<(Vec<u8>, &[u8])> {
    let (key, rest) = split_while(text, |byte| byte.is_ascii_alphabetic());
    let rest = trim(rest).strip_prefix(b"=")?;
    (!key.is_empty()).then(|| (key.to_ascii_lowercase(), rest))
}

/// The `key = value` fields. A value reaches to the next key, because rules contain commas.
fn fields(mut text: &[u8]) -> impl Iterator<Item = (Vec<u8>, &[u8])> {
    let is_separator = |byte: &u8| b" \t,;\xa0".contains(byte);
    std::iter::from_fn(move || {
        let (name, rest) = key(text)?;
        // A size may be missing, and the blank after it too.
        let first = usize::from(!matches!(&name[..], b"x" | b"y"));
        let end = (first..rest.len())
            .find(|&at| {
                (at == 0 || is_separator(&rest[at - 1]))
                    && rest[at].is_ascii_alphabetic()
                    && key(&rest[at..]).is_some()
            })
            .unwrap_or(rest.len());
        let mut value = trim(&rest[..end]);
        while let [start @ .., b',' | b';'] = value {
            value = trim(start);
        }
        text = &rest[end..];
        Some((name, value))
    })
}
