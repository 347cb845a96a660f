//! Pictures: `.cells` and dblife files, and any other text with a character for each cell.

pub(super) mod dblife;

use num_traits::{ToPrimitive, Zero};

use super::read::facts::{Facts, Placement};
use super::read::lines::{Line, Lines};
use super::read::pen::{MAX_CELLS, Pen};
use super::read::recognise::second_pattern;
use super::read::text::{after, leading_blank, unexpected};
use super::rle::Count;
use super::write::output::Output;
use crate::store::Store;
use crate::tree::{Int, Tree};
use crate::{Error, Pattern, Result, Rule};
use dblife::is_cursor_moves;

/// Whether the character stands for a live cell, a dead one, or neither.
pub(super) fn mark(character: char) -> Option<bool> {
    match character {
        'O' | 'o' | '*' | 'X' | 'x' | '#' | '@' | '█' | '■' | '●' | '⬛' => Some(true),
        '.' | '-' | '_' | '·' | '□' | '○' | '░' | '⬜' => Some(false),
        _ => None,
    }
}

/// The marks and gaps of a row. Two of them are single bytes in a file that is saved as Latin-1.
pub(super) fn characters(text: &[u8]) -> impl Iterator<Item = char> {
    let lone = |byte: &u8| match byte {
        0xa0 => '\u{a0}',
        0xb7 => '·',
        _ => char::REPLACEMENT_CHARACTER,
    };
    (text.utf8_chunks()).flat_map(move |chunk| {
        chunk
            .valid()
            .chars()
            .chain(chunk.invalid().iter().map(lone))
    })
}

fn is_gap(character: char) -> bool {
    matches!(character, ' ' | '\t' | '\u{a0}')
}

pub(super) fn is_row(text: &[u8]) -> bool {
    characters(text).all(|character| mark(character).is_some() || is_gap(character))
}

/// How a picture is drawn, which only the whole of it can tell.
#[derive(Default)]
pub(super) struct Style {
    /// If there are no marks for dead cells, spaces stand for them.
    has_dead_marks: bool,
    /// The marks for live cells other than `#`. If there are none, `#` is one, else a comment.
    live_marks: Vec<char>,
    /// The first row with a blank between marks, and the first with two marks side by side.
    spaced_row: Option<u64>,
    tight_row: Option<u64>,
    last_row: Option<Row>,
    /// The first row that is indented otherwise than the one above. Pasted text often loses the
    /// indentation of its first row, so the second counts only if it is the last or goes left.
    shifted_row: Option<u64>,
    indented_second_row: Option<u64>,
    is_ragged: bool,
}

#[derive(Clone, Copy)]
struct Row {
    is_first: bool,
    indent: usize,
    /// Without the indentation.
    width: usize,
}

impl Style {
    pub fn of(lines: &mut Lines<'_>, first_line: u64) -> Result<Self> {
        let (mut plain, mut with_hashes) = (Self::default(), Self::default());
        while let Some(line) = lines.next()? {
            let text = line.text();
            let is_hash_row = text.starts_with(b"#") && is_row(text);
            if is_cursor_moves(text) {
                continue;
            }
            if is_hash_row || (line.number >= first_line && !matches!(text, [] | [b'!' | b'#', ..]))
            {
                with_hashes.add(line);
                if !is_hash_row {
                    plain.add(line);
                }
            }
        }
        Ok(if plain.live_marks.is_empty() {
            with_hashes
        } else {
            plain
        })
    }

    fn add(&mut self, line: Line<'_>) {
        let (mut width, mut after_mark) = (0, false);
        for character in characters(line.text()) {
            width += 1;
            let mark = mark(character);
            match mark {
                Some(false) => self.has_dead_marks = true,
                Some(true)
                    if character != '#'
                        && !self.live_marks.contains(&character.to_ascii_lowercase()) =>
                {
                    self.live_marks.push(character.to_ascii_lowercase());
                }
                None if is_gap(character) => drop(self.spaced_row.get_or_insert(line.number)),
                _ => {}
            }
            if std::mem::replace(&mut after_mark, mark.is_some()) && after_mark {
                self.tight_row.get_or_insert(line.number);
            }
        }
        self.compare_with_row_above(line, width);
    }

    fn compare_with_row_above(&mut self, line: Line<'_>, width: usize) {
        let indent = line
            .raw
            .iter()
            .take_while(|byte| b" \t".contains(byte))
            .count();
        if let Some(above) = self.last_row {
            self.is_ragged |= width != above.width;
            self.indented_second_row =
                (above.is_first && indent > above.indent).then_some(line.number);
            if indent != above.indent && self.indented_second_row.is_none() {
                self.shifted_row.get_or_insert(line.number);
            }
        }
        self.last_row = Some(Row {
            is_first: self.last_row.is_none(),
            indent,
            width,
        });
    }

    fn check(&self) -> Result<()> {
        match (
            self.has_dead_marks,
            &self.live_marks[..],
            self.spaced_row.zip(self.tight_row),
        ) {
            (false, [first, second, ..], _) => Err(Error::invalid(format!(
                "the picture has only {first:?} and {second:?}, and either could be dead: use \
                 `.` for dead cells"
            ))),
            (true, _, Some((spaced, _))) => Err(Error::invalid(
                "a blank among the cells may or may not be a dead cell: use `.`",
            )
            .at_line(spaced)),
            (true, ..) if self.is_ragged => match self.shifted_row.or(self.indented_second_row) {
                Some(shifted) => Err(Error::invalid(
                    "this row is indented otherwise than the one above, and the blanks may or may \
                     not be dead cells: use `.`",
                )
                .at_line(shifted)),
                None => Ok(()),
            },
            _ => Ok(()),
        }
    }
}

pub(super) fn read(
    lines: &mut Lines<'_>,
    style: &Style,
    may_count: bool,
    pen: &mut Pen,
    facts: &mut Facts<'_>,
) -> Result<()> {
    style.check()?;
    facts.placement = Placement::Loose;
    // With no live mark, a digit is more likely a cell than a count.
    let has_counts = may_count && !style.live_marks.is_empty();
    let (mut started, mut has_name_below) = (false, false);
    while let Some(line) = lines.next()? {
        let text = line.text();
        let is_hash_row = style.live_marks.is_empty() && text.starts_with(b"#") && is_row(text);
        match text {
            _ if is_hash_row => {}
            [b'!', comment @ ..] => {
                has_name_below |= started && after(comment, "Name:").is_some();
                facts.labelled_comment(comment, line.number);
                continue;
            }
            _ if is_cursor_moves(text) => {
                if started {
                    return Err(Error::invalid(
                        "dblife cursor moves are read only above the first row",
                    ));
                }
                // As in Golly, the line is an empty row.
                pen.down(&Int::Small(1));
                continue;
            }
            [b'#', ..] if started && is_row(text) => {
                return Err(Error::invalid(
                    "`#` could begin a comment or be a live cell: use one mark for live cells",
                ));
            }
            [b'#', ..] => {
                facts.hash_comment(text);
                continue;
            }
            _ if !started && (text.is_empty() || facts.take_title(line)) => continue,
            _ => {}
        }
        if has_name_below && !text.is_empty() {
            return Err(second_pattern());
        }
        started = true;
        if !style.has_dead_marks && !text.is_empty() {
            indent(line.raw, pen);
        }
        row(text, !style.has_dead_marks, has_counts, pen)?;
    }
    Ok(())
}

/// Passes over the dead cells that blanks at the start of a row stand for.
fn indent(mut raw: &[u8], pen: &mut Pen) {
    raw = raw.strip_prefix("\u{feff}".as_bytes()).unwrap_or(raw);
    while let length @ 1.. = leading_blank(raw) {
        pen.skip(&Int::Small(1));
        raw = &raw[length..];
    }
}

/// Draws a row and moves to the next.
pub(super) fn row(
    text: &[u8],
    gaps_are_cells: bool,
    has_counts: bool,
    pen: &mut Pen,
) -> Result<()> {
    let mut count = Count::default();
    for character in characters(text) {
        match mark(character) {
            Some(alive) => pen.run(alive.into(), &count.take()?)?,
            None if is_gap(character) => {
                count.expect_none()?;
                pen.skip(&Int::Small(gaps_are_cells.into()));
            }
            // A first 0 is no count, but an `O` that was mistyped.
            None if has_counts
                && character.is_ascii_digit()
                && (character != '0' || count.is_started()) =>
            {
                count.push(character as u8)?;
            }
            None => {
                return Err(unexpected(
                    character.to_string().as_bytes(),
                    "a picture of cells",
                ));
            }
        }
    }
    pen.down(&Int::Small(1));
    count.expect_none()
}

/// The most columns, which keeps a row within the readers' longest line.
const MAX_WIDTH: i64 = 16_000_000;

pub(super) fn write(
    pattern: &Pattern,
    store: &Store,
    tree: Tree,
    out: &mut Output<'_>,
) -> Result<()> {
    // Golly tells this format by the `!` on its first line.
    if pattern.notes().name.is_none() {
        out.line("!Name:")?;
    }
    out.labelled_notes("!", pattern)?;
    if *pattern.rule() != Rule::LIFE {
        out.line(format_args!("!Rule: {}", pattern.rule()))?;
    }
    let Some(rect) = tree.bounding_box(store) else {
        return Ok(());
    };
    let width = rect.width().to_i64().filter(|&width| width <= MAX_WIDTH);
    let Some(width) = width.filter(|_| rect.width() * rect.height() <= MAX_CELLS.into()) else {
        return Err(Error::limit(format!(
            "the pattern is too large for a picture, where the limits are {MAX_WIDTH} columns and \
             {MAX_CELLS} cells: save it as RLE (.rle) or macrocell (.mc)"
        )));
    };
    if pattern.rule().grid().is_some() || !rect.x().is_zero() || !rect.y().is_zero() {
        out.line(format_args!("!Position: {},{}", rect.x(), rect.y()))?;
    }
    let (mut column, mut row) = (0, 0);
    tree.for_each_run(store, (rect.x(), rect.y()), |run| {
        let (&Int::Small(x), &Int::Small(y)) = (run.x, run.y) else {
            unreachable!("the box is small");
        };
        for _ in row..y {
            out.repeat(b'.', (width - column) as usize)?;
            out.end_line()?;
            column = 0;
        }
        out.repeat(b'.', (x - column) as usize)?;
        (column, row) = (x + run.length, y);
        out.repeat(b'O', run.length as usize)
    })?;
    out.repeat(b'.', (width - column) as usize)?;
    out.end_line()
}
