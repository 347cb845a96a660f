//! Reading a sheet, whose first record tells whether it lists coordinates or is a grid.

use super::fields::{cell, fields, number, records};
use crate::format::read::facts::{Facts, Placement};
use crate::format::read::lines::Lines;
use crate::format::read::pen::Pen;
use crate::format::read::states::States;
use crate::format::read::text::{after, quote, trim, unexpected};
use crate::tree::Int;
use crate::{Error, Result};

/// Whether the line names an `x` and a `y` column.
pub(in crate::format) fn is_heading(text: &[u8]) -> bool {
    Columns::named(text).is_some()
}

/// Whether the line holds only numbers or cells, or is an exported row with a damaged field.
pub(in crate::format) fn is_row(text: &[u8]) -> bool {
    let is_value = |field: &[u8]| cell(field).is_some() || number(field).is_ok();
    let is_exported = text.iter().any(|byte| b",;\t".contains(byte))
        && !text.windows(2).any(|pair| pair == b", ");
    if is_exported && fields(text).take(100).any(|field| number(field).is_ok()) {
        return true;
    }
    // A first row of a grid may be too long for a number, and a very long line comes cut short.
    text.iter().all(|byte| b"01".contains(byte))
        || records(text)
            .take(100)
            .flat_map(fields)
            .take(100)
            .all(is_value)
}

/// Whether the line begins with a spreadsheet's error value, which must not pass for a comment.
pub(in crate::format) fn starts_with_error(text: &[u8]) -> bool {
    [
        "#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!",
    ]
    .iter()
    .any(|error| text.starts_with(error.as_bytes()))
}

/// Where a list of coordinates has what.
struct Columns {
    x: usize,
    y: usize,
    state: Option<usize>,
    count: usize,
}

impl Columns {
    const PLAIN: Self = Self {
        x: 0,
        y: 1,
        state: None,
        count: 2,
    };

    fn named(record: &[u8]) -> Option<Self> {
        let find = |names: &[&str]| {
            fields(record).position(|field| {
                names
                    .iter()
                    .any(|name| field.eq_ignore_ascii_case(name.as_bytes()))
            })
        };
        Some(Self {
            y: find(&["y", "row"])?,
            x: find(&["x", "col", "column"])?,
            state: find(&["state", "alive", "live", "value"]),
            count: fields(record).count(),
        })
    }

    /// The position in a record, and the state of the cell there.
    fn read(&self, record: &[u8], states: &States) -> Result<((Int, Int), u8)> {
        let (mut x, mut y, mut state) = (None, None, 1);
        for (column, field) in fields(record).enumerate() {
            match column {
                _ if Some(column) == self.state => state = grid_cell(field, states)?,
                _ if field.is_empty() => {}
                _ if column == self.x => x = Some(number(field)?),
                _ if column == self.y => y = Some(number(field)?),
                _ if column < self.count => {}
                _ => {
                    return Err(Error::invalid(format!(
                        "{} has more columns than the first row",
                        quote(trim(record))
                    )));
                }
            }
        }
        match x.zip(y) {
            Some(position) => Ok((position, state)),
            None => Err(Error::invalid(format!(
                "expected two coordinates, found {}",
                quote(trim(record))
            ))),
        }
    }
}

/// What the records of a sheet hold.
enum Contents {
    Coordinates(Columns),
    /// A field for each cell.
    Grid,
    /// A digit for each cell.
    Digits,
}

pub(in crate::format) fn read(
    lines: &mut Lines<'_>,
    pen: &mut Pen,
    facts: &mut Facts<'_>,
) -> Result<()> {
    let mut contents = None;
    // The first line of an unnamed pair of columns that so far hold only 0 and 1.
    let mut doubtful_line = None;
    // Rows of empty fields above the first values, which in a grid are dead rows,
    // unless they set off a title.
    let mut empty_rows = 0;
    let mut has_title = false;
    let mut states = None;
    while let Some(line) = lines.next()? {
        let text = line.text();
        match text {
            [b'!', comment @ ..] => facts.labelled_comment(comment, line.number),
            [b'#', heading @ ..] if contents.is_none() && is_heading(heading) => {
                contents = Columns::named(heading).map(Contents::Coordinates);
            }
            [b'#', ..] if is_comment(text) => facts.hash_comment(text),
            [] if !line.raw.contains(&b'\t') => {}
            _ if after(text, "sep=").is_some() => {}
            _ if facts.take_title(line) => has_title = true,
            _ => {
                for record in records(line.raw) {
                    let is_empty = || fields(record).all(<[u8]>::is_empty);
                    let contents = match &mut contents {
                        Some(contents) => contents,
                        None if is_empty() => {
                            empty_rows += i64::from(!has_title);
                            continue;
                        }
                        None if is_heading(record) => {
                            contents = Some(heading(record, facts));
                            continue;
                        }
                        None => {
                            let chosen = contents.insert(unnamed(record));
                            match chosen {
                                Contents::Coordinates(_) => doubtful_line = Some(line.number),
                                _ => facts.placement = Placement::Loose,
                            }
                            pen.down(&Int::Small(empty_rows));
                            chosen
                        }
                    };
                    let states = match &states {
                        Some(states) => states,
                        None => states.insert(start(pen, facts)),
                    };
                    match contents {
                        Contents::Coordinates(_) if is_empty() => {}
                        Contents::Coordinates(columns) => {
                            let (position, state) = columns.read(record, states)?;
                            if !matches!(position, (Int::Small(0 | 1), Int::Small(0 | 1))) {
                                doubtful_line = None;
                            }
                            if state != 0 {
                                pen.dot(position, state)?;
                            }
                        }
                        Contents::Grid => {
                            refuse_triple(record, states)?;
                            grid_row(fields(record).map(|field| grid_cell(field, states)), pen)?;
                        }
                        Contents::Digits => grid_row(digits(record, states), pen)?,
                    }
                }
            }
        }
    }
    match doubtful_line {
        Some(line) => Err(Error::invalid(
            "two columns of only 0 and 1 could be coordinates or a grid: \
             add the header `x,y` for coordinates, or a third column for a grid",
        )
        .at_line(line)),
        None => Ok(()),
    }
}

/// Tells a `#` line from a row whose first field is a live cell or an error.
fn is_comment(text: &[u8]) -> bool {
    !starts_with_error(text) && (text.len() == 1 || fields(text).any(|field| cell(field).is_none()))
}

fn heading(record: &[u8], facts: &mut Facts<'_>) -> Contents {
    let columns = Columns::named(record).unwrap_or(Columns::PLAIN);
    let used = [Some(columns.x), Some(columns.y), columns.state];
    let unused = fields(record)
        .enumerate()
        .filter(|(at, name)| !name.is_empty() && !used.contains(&Some(*at)));
    for (_, name) in unused.take(10) {
        facts.warn(format!("the column {} is ignored", quote(name)));
    }
    Contents::Coordinates(columns)
}

/// The contents of a sheet without column names, from its first record.
fn unnamed(record: &[u8]) -> Contents {
    let mut values = fields(record)
        .enumerate()
        .filter(|(_, field)| !field.is_empty());
    let count = fields(record).count();
    match (values.next(), values.next(), values.next()) {
        (Some((_, digits)), None, _)
            if count == 1 || (digits.len() > 1 && cell(digits).is_none()) =>
        {
            Contents::Digits
        }
        // Empty columns may stand around the coordinates, but then could also be dead cells.
        (Some((x, first)), Some((y, second)), None)
            if number(first).is_ok() && (count == 2 || cell(first).and(cell(second)).is_none()) =>
        {
            Contents::Coordinates(Columns {
                x,
                y,
                state: None,
                count: 0,
            })
        }
        _ => Contents::Grid,
    }
}

/// Settles what the states mean. A fault of the rule is reported at the end, as another may follow.
fn start(pen: &mut Pen, facts: &mut Facts<'_>) -> States {
    let states = facts
        .rule()
        .map_or(States::Two, |(rule, _)| States::of(&rule));
    pen.use_layout(states.layout());
    states
}

fn grid_cell(field: &[u8], states: &States) -> Result<u8> {
    if let Some(alive) = cell(field) {
        return Ok(alive.into());
    }
    match (states, number(field)) {
        (States::All(_), Ok(Int::Small(state @ 0..))) => states.get(state as u64),
        (States::All(_), _) => Err(Error::invalid(format!(
            "expected a state, found {}",
            quote(field)
        ))),
        _ => Err(Error::invalid(format!(
            "expected a cell, 0 or 1, found {}; a list of coordinates needs two columns or the \
             header `x,y`, and a higher state needs a rule that has it",
            quote(field)
        ))),
    }
}

/// Fails if a row of a grid could be a cell's coordinates and its state.
fn refuse_triple(record: &[u8], states: &States) -> Result<()> {
    let is_triple = || fields(record).count() == 3;
    if states.count() > 2 && is_triple() && fields(record).any(|field| cell(field).is_none()) {
        return Err(Error::invalid(
            "three columns could be a list of cells or a grid: add the header `x,y,state` for a \
             list, or a fourth column for a grid",
        ));
    }
    Ok(())
}

fn digits(record: &[u8], states: &States) -> impl Iterator<Item = Result<u8>> {
    let text = match trim(record) {
        [b'"', inside @ .., b'"'] => inside,
        text => text,
    };
    (0..text.len()).map(|at| match text[at] {
        b'0' | b'.' => Ok(0),
        b'1' => Ok(1),
        digit @ b'2'..=b'9' if states.count() > 2 => states.get((digit - b'0').into()),
        _ => Err(unexpected(&text[at..], "a grid of 0 and 1")),
    })
}

fn grid_row(cells: impl Iterator<Item = Result<u8>>, pen: &mut Pen) -> Result<()> {
    for state in cells {
        pen.cell(state?)?;
    }
    pen.down(&Int::Small(1));
    Ok(())
}
