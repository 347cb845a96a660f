//! Telling a file's format from its content.
//!
//! A signature or an RLE header near the top settles it. Otherwise the first line that is neither
//! a comment nor prose does. This only chooses a reader; the reader then accounts for every line.

use super::Syntax;
use super::line_kind::LineKind::{self, *};
use super::line_kind::{is_lettered_rle, is_prose};
use super::lines::Lines;
use super::text::{directive, has, pair, quote};
use crate::format::picture::dblife;
use crate::format::sheet;
use crate::{Error, Result};

/// How many lines, apart from comments and blank ones, are searched for a header.
const MAX_TITLE_LINES: usize = 1000;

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
        let kind = LineKind::of(text);
        match (kind, text) {
            (Header, _) => return Ok(Some((Syntax::Rle, number))),
            _ if kind == Signature(Some(Syntax::Life)) || starts_life_block(text) => {
                life_mark.get_or_insert(number);
                continue;
            }
            (Signature(Some(Syntax::Macrocell)), [_, _, b'0' | b'3'..=b'9', ..]) => {
                let message = format!("the macrocell version {} is unknown", quote(&text[..4]));
                return Err(Error::invalid(message));
            }
            (Signature(Some(syntax)), _) => return Ok(Some((syntax, number))),
            (Signature(None), _) => {
                let message = "a web page, not a pattern: download the raw file";
                return Err(Error::invalid(message));
            }
            (_, [b'!', ..] | b"#") | (PictureRow, [b'#', ..]) => {
                fallback.get_or_insert((Syntax::Picture, number));
                may_count |= text[0] == b'!' && guess.is_none();
                continue;
            }
            (Comment, _) => continue,
            _ => count += 1,
        }
        let is_cursor_moves = dblife::is_cursor_moves(text);
        may_count |= is_cursor_moves && guess.is_none();
        match guess {
            _ if is_cursor_moves || (may_count && dblife::is_counted_row(text)) => {
                guess.get_or_insert((Syntax::Picture, number));
            }
            // What stood just above the column names was a title, such as a year or dashes.
            _ if kind == Heading
                && !has_heading
                && guess.is_none_or(|guess| number <= guess.1 + 4) =>
            {
                (guess, has_heading) = (Some((Syntax::Sheet, number)), true);
            }
            None if has_states && is_lettered_rle(text) => guess = Some((Syntax::Rle, number)),
            None => match first_content(kind, text) {
                Some(syntax) => guess = Some((syntax, number)),
                None => drop(prose.get_or_insert_with(|| (quote(text), number))),
            },
            // Wrapped RLE may begin with a line that has only `o` and `.`.
            Some((Syntax::Picture, start)) if kind == Runs => guess = Some((Syntax::Rle, start)),
            Some(_) => {}
        }
        if matches!(guess, Some((Syntax::Rle, _)))
            && text.ends_with(b"!")
            && (kind == Runs || !is_lettered_rle(text))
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

fn starts_life_block(text: &[u8]) -> bool {
    directive(text)
        .is_some_and(|(tag, rest)| tag == b"P" && (rest.is_empty() || pair(rest).is_ok()))
}

/// The format that starts with this line, or none for prose.
fn first_content(kind: LineKind, text: &[u8]) -> Option<Syntax> {
    Some(match kind {
        Apgcode => Syntax::Apgcode,
        PictureRow => Syntax::Picture,
        Runs => Syntax::Rle,
        SheetRow => Syntax::Sheet,
        List if sheet::is_row(text) => Syntax::Sheet,
        _ if is_prose(text) => return None,
        // A damaged first row is for its reader to report.
        _ if !text.iter().any(u8::is_ascii_digit) => Syntax::Picture,
        _ if has(text, b"bo$") => Syntax::Rle,
        _ => Syntax::Sheet,
    })
}

/// The fault of a file in which a second pattern would mingle with the first.
pub(crate) fn second_pattern() -> Error {
    Error::invalid(
        "a second pattern starts here: the file holds more than one pattern, and `identify` and \
         `census` take such a file with --each",
    )
}
