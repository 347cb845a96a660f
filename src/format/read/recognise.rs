//! Telling a file's format from its content.
//!
//! A signature or an RLE header near the top settles it. Otherwise the first line that is neither
//! a comment nor prose does. This only chooses a reader; the reader then accounts for every line.

use super::lines::Lines;
use super::text::{after, directive, pair, quote};
use crate::format::picture::dblife;
use crate::format::{apgcode, picture, rle, sheet};
use crate::{Error, Result};

/// How many lines, apart from comments and blank ones, are searched for a header.
const MAX_TITLE_LINES: usize = 1000;

/// How a text is written, and so which reader takes it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Syntax {
    Rle,
    Macrocell,
    Life,
    MCell,
    Apgcode,
    Sheet,
    Picture,
    /// A picture whose marks may have counts.
    Dblife,
}

/// The format, and the line where the pattern starts after any title. `has_states` tells that the
/// rule is known to have more than two.
pub(crate) fn recognise(lines: &mut Lines<'_>, has_states: bool) -> Result<Option<(Syntax, u64)>> {
    let mut guess: Option<(Syntax, u64)> = None;
    // What the file is if it has no other content: `!` is an empty picture, and `###` a blinker.
    let mut fallback = None;
    let mut prose = None;
    let mut life_mark = None;
    let mut has_heading = false;
    // Counts in a picture are dblife's, whose files begin with a `!` comment or with cursor moves.
    let mut may_count = false;
    let mut count = 0;
    while count < MAX_TITLE_LINES
        && let Some(line) = lines.next_piece()?
    {
        let (text, number) = (line.text(), line.number);
        if text.is_empty() || line.is_continuation {
            count += usize::from(line.is_continuation && guess.is_some());
            continue;
        }
        if let Some(syntax) = signature(text)? {
            return Ok(Some((syntax, number)));
        }
        if let Some((tag, rest)) = directive(text).filter(|_| !sheet::starts_with_error(text)) {
            if is_life_signature(text) || (tag == b"P" && (rest.is_empty() || pair(rest).is_ok())) {
                life_mark.get_or_insert(number);
            } else if picture::is_row(text) {
                fallback.get_or_insert((Syntax::Picture, number));
            }
            continue;
        }
        if text[0] == b'!' {
            fallback.get_or_insert((Syntax::Picture, number));
            may_count |= guess.is_none();
            continue;
        }
        count += 1;
        let is_cursor_moves = dblife::is_cursor_moves(text);
        may_count |= is_cursor_moves && guess.is_none();
        match guess {
            _ if is_cursor_moves || (may_count && dblife::is_counted_row(text)) => {
                guess.get_or_insert((Syntax::Picture, number));
            }
            // What stood just above the column names was a title, such as a year or dashes.
            _ if !has_heading
                && guess.is_none_or(|guess| number <= guess.1 + 4)
                && sheet::is_heading(text) =>
            {
                (guess, has_heading) = (Some((Syntax::Sheet, number)), true);
            }
            None if has_states && is_lettered_rle(text) => guess = Some((Syntax::Rle, number)),
            None => match first_content(text) {
                Some(syntax) => guess = Some((syntax, number)),
                None => drop(prose.get_or_insert_with(|| (quote(text), number))),
            },
            // Wrapped RLE may begin with a line that has only `o` and `.`.
            Some((Syntax::Picture, start)) if is_rle(text) => guess = Some((Syntax::Rle, start)),
            Some(_) => {}
        }
        if matches!(guess, Some((Syntax::Rle, _)))
            && text.ends_with(b"!")
            && (is_rle(text) || !is_lettered_rle(text))
        {
            break;
        }
    }
    let found = match (life_mark, guess, prose) {
        (Some(_), Some((Syntax::Rle, _)), _) | (None, Some(_), _) => guess,
        (Some(mark), ..) => Some((Syntax::Life, guess.map_or(mark, |guess| guess.1.min(mark)))),
        (None, None, Some((text, number))) if !matches!(fallback, Some((_, row)) if row > number) =>
        {
            let message = format!("not a pattern in any known format: {text}");
            return Err(Error::invalid(message).at_line(number));
        }
        (None, None, _) => fallback,
    };
    Ok(match found {
        Some((Syntax::Picture, start)) if may_count => Some((Syntax::Dblife, start)),
        _ => found,
    })
}

pub(super) fn signature(text: &[u8]) -> Result<Option<Syntax>> {
    if after(text, "<!doctype").or(after(text, "<html")).is_some() {
        return Err(Error::invalid(
            "a web page, not a pattern: download the raw file",
        ));
    }
    Ok(
        if let Some([version @ b'0'..=b'9', b']', ..]) = after(text, "[M") {
            if !b"12".contains(version) {
                return Err(Error::invalid(format!(
                    "the macrocell version {} is unknown",
                    quote(&text[..4])
                )));
            }
            Some(Syntax::Macrocell)
        } else if after(text, "#MCell").is_some() {
            Some(Syntax::MCell)
        } else {
            rle::is_header(text).then_some(Syntax::Rle)
        },
    )
}

pub(crate) fn is_life_signature(text: &[u8]) -> bool {
    directive(text).is_some_and(|(tag, rest)| tag == b"LIFE" && rest.starts_with(b"1.0"))
}

/// The format that starts with this line, or none for prose.
fn first_content(text: &[u8]) -> Option<Syntax> {
    if apgcode::is_apgcode(text) {
        Some(Syntax::Apgcode)
    } else if picture::is_row(text) {
        Some(Syntax::Picture)
    } else if is_rle(text) {
        Some(Syntax::Rle)
    } else if sheet::is_row(text) {
        Some(Syntax::Sheet)
    } else if is_prose(text) {
        None
    } else if text.iter().any(u8::is_ascii_digit) {
        // A damaged first row is for its reader to report.
        Some(if text.iter().any(|byte| b"bo$".contains(byte)) {
            Syntax::Rle
        } else {
            Syntax::Sheet
        })
    } else {
        Some(Syntax::Picture)
    }
}

pub(super) fn is_rle(text: &[u8]) -> bool {
    let cells = text.split(|&byte| byte == b'!').next().unwrap_or(text);
    let has = |bytes: &[u8]| cells.iter().any(|byte| bytes.contains(byte));
    let has_end = cells.len() < text.len();
    let is_plain = cells
        .iter()
        .all(|byte| b"0123456789boxyzBOA.*$ \t".contains(byte));
    let has_runs = has(b"bB") || (has(b"oOA") && has(b"0123456789"));
    (is_plain && (has_end || has_runs))
        || (has(b"$") && !is_prose(cells))
        || (has(b"$") && !has(b" "))
}

/// Whether text that would pass for a remark or a log has a pattern in it: a header, an apgcode,
/// the end of an RLE, or a row of a picture that is unlike a rule under a title.
pub(crate) fn holds_a_pattern(text: &[u8]) -> bool {
    let is_runs = |word: &[u8]| {
        let Some(end) = memchr::memchr(b'!', word) else {
            return false;
        };
        let has = |test: fn(&u8) -> bool| word[..end].iter().any(test);
        (is_rle(word) || is_lettered_rle(word))
            && has(|byte| matches!(byte, b'o' | b'A'..=b'X'))
            && has(|byte| matches!(byte, b'$' | b'0'..=b'9'))
    };
    let has = |marks: &[u8]| text.iter().any(|byte| marks.contains(byte));
    let is_code = |word: &[u8]| word.starts_with(b"x") && apgcode::is_apgcode(word);
    signature(text).is_ok_and(|syntax| syntax.is_some())
        || is_life_signature(text)
        || (picture::is_row(text) && (has(b"Oo") || has(b"*") && has(b".")))
        || rle::find_header(text).is_some()
        || (text.split(u8::is_ascii_whitespace)).any(|word| is_runs(word) || is_code(word))
}

/// The fault of a file in which a second pattern would mingle with the first.
pub(crate) fn second_pattern() -> Error {
    Error::invalid(
        "a second pattern starts here: the file holds more than one pattern, and `identify` and \
         `census` take such a file with --each",
    )
}

/// Whether the line could be the runs of more than two states, and is unlike a title.
fn is_lettered_rle(text: &[u8]) -> bool {
    let is_run =
        |byte: &u8| matches!(byte, b'0'..=b'9' | b'A'..=b'X' | b'p'..=b'y' | b'.' | b'$' | b'!');
    text.iter().all(is_run)
        && text.iter().any(u8::is_ascii_uppercase)
        && text.iter().any(|byte| b"$!".contains(byte))
}

/// Whether the line has a word that no row of cells or numbers would have, or underlines a title.
fn is_prose(text: &[u8]) -> bool {
    let is_letter =
        |byte: &u8| byte.is_ascii_alphabetic() || (0xc3..0xe2).contains(byte) || *byte > 0xe2;
    let unusual = text
        .iter()
        .filter(|byte| is_letter(byte) && !b"boxBOX".contains(byte));
    unusual.count() >= 2 || text.iter().all(|byte| b"=~ ".contains(byte))
}
