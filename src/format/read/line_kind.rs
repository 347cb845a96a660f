//! What a line is, by its looks alone.
//!
//! Recognising a file, splitting a batch and telling a typed pattern from a file's name all start
//! from this one answer. Each adds only what depends on where the line stands.

use super::Syntax;
use super::text::{after, directive, has};
use crate::format::{NamedPattern, apgcode, picture, rle, sheet, soup};

/// What the runs of two states are usually written with.
pub(super) const RUN_BYTES: &[u8] = b"0123456789boBOA.*$ ";

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum LineKind {
    Blank,
    Comment,
    /// The `x = 3, y = 3` of an RLE.
    Header,
    /// The first line of a format that has no mark at its end. A web page has no syntax.
    Signature(Option<Syntax>),
    /// The name of a well-known pattern.
    Name,
    Soup,
    Apgcode,
    /// A list of lists in brackets. A single pair is only a row of a longer list.
    List,
    Runs,
    /// It ends as an RLE does: the runs of many states, damaged runs, or a title in capitals.
    DoubtfulRuns,
    PictureRow,
    SheetRow,
    /// The names of a sheet's columns.
    Heading,
    /// Prose, a damaged row, or a lone `!`, which is a comment or an empty pattern.
    Stray,
}

impl LineKind {
    /// The kind of a line that has no blanks around it.
    pub fn of(text: &[u8]) -> Self {
        if let Some(kind) = opening(text) {
            return kind;
        }
        let is_of_words = |byte: &u8| matches!(byte, b' ' | b'a' | b'c'..=b'n');
        let is_name = |name| NamedPattern::find(name).is_some();
        match text {
            [] => Self::Blank,
            b"!" => Self::Stray,
            _ if text != b"#" && picture::is_row(text) => Self::PictureRow,
            [b'#' | b'!', ..] if !sheet::starts_with_error(text) => Self::Comment,
            _ if soup::typed(text).is_some() => Self::Soup,
            _ if apgcode::is_apgcode(text) => Self::Apgcode,
            // The remark after an RLE may have an `x` and a `y`, and a column's name a `$`.
            _ if sheet::is_heading(text) && !(has(text, b"!") && is_rle(text)) => Self::Heading,
            _ if is_rle(text) => Self::Runs,
            [_, inside @ ..] if is_list(text) && has(inside, b"([{") => Self::List,
            _ if sheet::is_row(text) => Self::SheetRow,
            [.., b'!'] if text[0] != b'#' && !text.iter().any(is_of_words) => Self::DoubtfulRuns,
            _ if str::from_utf8(text).is_ok_and(is_name) => Self::Name,
            _ => Self::Stray,
        }
    }

    pub fn is_runs(self) -> bool {
        matches!(self, Self::Runs | Self::DoubtfulRuns)
    }

    pub fn is_row(self) -> bool {
        matches!(self, Self::PictureRow | Self::SheetRow | Self::Heading)
    }
}

/// Whether text that would pass for a remark or a log has a pattern in it: a header, an apgcode,
/// the end of an RLE, or a row of a picture that is unlike a rule under a title.
pub(crate) fn holds_a_pattern(text: &[u8]) -> bool {
    let is_runs = |word: &[u8]| {
        let cells = &word[..memchr::memchr(b'!', word).unwrap_or(0)];
        has(cells, b"$0123456789")
            && cells.iter().any(|byte| matches!(byte, b'o' | b'A'..=b'X'))
            && (is_rle(word) || is_lettered_rle(word))
    };
    let is_code = |word: &[u8]| word.starts_with(b"x") && apgcode::is_apgcode(word);
    opening(text).is_some_and(|kind| kind != LineKind::Signature(None))
        || rle::find_header(text).is_some()
        || (picture::is_row(text) && (has(text, b"Oo") || has(text, b"*") && has(text, b".")))
        || (text.split(u8::is_ascii_whitespace)).any(|word| is_runs(word) || is_code(word))
}

/// The kind of a line that can only be the first of its pattern.
fn opening(text: &[u8]) -> Option<LineKind> {
    let syntax = match (after(text, "[M"), directive(text)) {
        (Some([b'0'..=b'9', b']', ..]), _) => Some(Syntax::Macrocell),
        (_, Some((tag, rest))) if tag == b"LIFE" && rest.starts_with(b"1.0") => Some(Syntax::Life),
        _ if after(text, "#MCell").is_some() => Some(Syntax::MCell),
        _ if after(text, "<!doctype").or(after(text, "<html")).is_some() => None,
        _ => return rle::is_header(text).then_some(LineKind::Header),
    };
    Some(LineKind::Signature(syntax))
}

fn is_rle(text: &[u8]) -> bool {
    let cells = text.split(|&byte| byte == b'!').next().unwrap_or(text);
    let has_end = cells.len() < text.len();
    let is_plain = (cells.iter()).all(|byte| RUN_BYTES.contains(byte) || b"xyz\t".contains(byte));
    let has_runs = has(cells, b"bB") || (has(cells, b"oOA") && has(cells, b"0123456789"));
    (is_plain && (has_end || has_runs))
        || (has(cells, b"$") && !(is_prose(cells) && has(cells, b" ")))
}

/// Whether the line could be the runs of more than two states, and is unlike a title.
pub(super) fn is_lettered_rle(text: &[u8]) -> bool {
    let is_run =
        |byte: &u8| matches!(byte, b'0'..=b'9' | b'A'..=b'X' | b'p'..=b'y' | b'.' | b'$' | b'!');
    text.iter().all(is_run) && text.iter().any(u8::is_ascii_uppercase) && has(text, b"$!")
}

/// Whether the text is coordinates in brackets.
pub(super) fn is_list(text: &[u8]) -> bool {
    matches!(text, [b'(' | b'[' | b'{', .., b')' | b']' | b'}']) && has(text, b",")
}

/// Whether the line has a word that no row of cells or numbers would have, or underlines a title.
pub(super) fn is_prose(text: &[u8]) -> bool {
    let is_letter =
        |byte: &u8| byte.is_ascii_alphabetic() || (0xc3..0xe2).contains(byte) || *byte > 0xe2;
    let mut unusual = (text.iter()).filter(|byte| is_letter(byte) && !b"boxBOX".contains(byte));
    unusual.nth(1).is_some() || text.iter().all(|byte| b"=~ ".contains(byte))
}
