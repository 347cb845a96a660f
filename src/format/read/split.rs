//! Finding where one pattern of a [`Batch`](crate::format::Batch) ends and the next begins.
//!
//! Search programs print their log between headed patterns, so stray text there is passed over,
//! unless it has a pattern in it. Among patterns of one line it is a mistake, and gets an answer of
//! its own. Files that lack their last line break run together, so a line may hold several rows.

use std::collections::VecDeque;

use super::facts::MAX_NOTE_BYTES;
use super::line_kind::LineKind::{self, *};
use super::line_kind::holds_a_pattern;
use super::lines::{Line, Lines, MAX_LINE_BYTES};
use super::source::Source;
use super::text::{directive, leading_blank, quote, trim};
use crate::format::well_known::hint;
use crate::format::{Loaded, Loader, rle, section};
use crate::{Cancel, Error, Result, Rule};

/// No program wraps RLE into shorter lines than this.
const LEAST_WRAP: usize = 30;

/// Where the first row of a line ends: after a `!`, if what follows is no mere remark.
fn end_of_row(line: &[u8]) -> usize {
    let up_to_mark = |text: &[u8]| memchr::memchr(b'!', text).map_or(text.len(), |at| at + 1);
    let (row, rest) = line.split_at(up_to_mark(line));
    let next = trim(&rest[..up_to_mark(rest)]);
    let is_another = match (trim(row), next) {
        ([b'#' | b'!', ..], _) | (_, []) => false,
        (_, b"!") => rest.get(1).is_some_and(|&byte| byte != b'!') && rest[0] == b'!',
        _ if holds_a_pattern(next) => true,
        _ => match LineKind::of(next) {
            Stray => false,
            Apgcode | List | Runs => true,
            _ => leading_blank(rest) == 0,
        },
    };
    if is_another { row.len() } else { line.len() }
}

struct Row {
    raw: Vec<u8>,
    number: u64,
    kind: LineKind,
}

impl Row {
    fn new(raw: &[u8], number: u64) -> Self {
        let (raw, kind) = (raw.into(), Blank);
        let row = Self { raw, number, kind };
        let kind = LineKind::of(row.text());
        Self { kind, ..row }
    }

    fn text(&self) -> &[u8] {
        let (raw, number) = (&self.raw, self.number);
        Line {
            raw,
            number,
            is_continuation: false,
        }
        .text()
    }

    fn bytes(&self) -> usize {
        self.raw.len() + size_of::<Self>()
    }

    /// Whether what follows the `!` of an RLE is a name, which could as well be a pattern as a remark.
    fn has_doubtful_remark(&self) -> bool {
        let mut parts = self.raw.splitn(2, |&byte| byte == b'!');
        let remark = trim(parts.nth(1).unwrap_or_default());
        matches!(LineKind::of(remark), Name | Soup)
    }

    /// Whether it may stand above the next pattern, and is not the last of this one.
    fn may_lead(&self) -> bool {
        let leads =
            |(tag, _): (Vec<u8>, _)| matches!(&tag[..], b"" | b"C" | b"CXRLE" | b"N" | b"O" | b"R");
        self.kind == Blank || (self.kind == Comment && directive(self.text()).is_none_or(leads))
    }
}

/// The text of one pattern.
pub(crate) struct Entry {
    /// Where it starts, below any comments.
    pub line: u64,
    kind: LineKind,
    text: Vec<u8>,
    lines_above: u64,
    /// Whether it is an RLE that stops before its `!`.
    is_cut_short: bool,
    has_doubtful_remark: bool,
}

impl Entry {
    /// The pattern that starts with `first`, below the comments and titles `above`.
    fn new(above: &VecDeque<Row>, first: &Row) -> Self {
        let mut entry = Self {
            line: first.number,
            kind: first.kind,
            text: Vec::new(),
            lines_above: (first.number - 1).saturating_sub(above.len() as u64),
            is_cut_short: false,
            has_doubtful_remark: false,
        };
        match first.kind {
            Name | Soup | Stray => entry.text = first.text().into(),
            _ => above.iter().chain([first]).for_each(|row| entry.push(row)),
        }
        entry
    }

    fn push(&mut self, row: &Row) {
        if self.text.len() <= MAX_LINE_BYTES {
            self.text.extend(&row.raw);
            self.text.push(b'\n');
        }
    }

    pub fn load(&self, loader: &Loader) -> Result<Loaded> {
        let text = &self.text[..];
        match self.kind {
            _ if text.len() > MAX_LINE_BYTES => Err(Error::limit(format!(
                "the pattern is too long for one of many: the limit is {} MiB",
                MAX_LINE_BYTES >> 20
            ))),
            Soup => loader.parse(text),
            Name => loader.named(&String::from_utf8_lossy(text)),
            Stray if holds_a_pattern(text) => Err(Error::invalid(format!(
                "the text {} has a pattern in it: give that a line of its own, or put a `#` before \
                 the text",
                quote(text)
            ))),
            Stray if text != b"!" => Err(Error::invalid(format!(
                "not a pattern in any known format: {}; {}",
                quote(text),
                hint(&String::from_utf8_lossy(text))
                    .unwrap_or("a title needs a `#` before it".into())
            ))),
            _ => {
                let (mut loaded, _) =
                    loader.finish(None, |_| Ok(Source::Excerpt(text, self.lines_above)))?;
                if self.has_doubtful_remark {
                    let warning = "the text after the `!` is taken for a remark, not a pattern";
                    loaded.warnings.push(warning.into());
                }
                match self.is_cut_short {
                    true => Err(Error::invalid("the RLE has no closing `!`")),
                    false => Ok(loaded),
                }
            }
        }
    }
}

pub(super) struct Splitter<'a> {
    lines: Lines<'a>,
    cancel: Cancel,
    /// The last line, its number, and how much of it has been given as rows.
    line: (Vec<u8>, u64, usize),
    /// Rows that were read to find the end of the pattern before them.
    ahead: VecDeque<Row>,
    /// The rows since that end, and their bytes.
    above: (VecDeque<Row>, usize),
    /// Whether the last pattern was an RLE with a header.
    follows_header: bool,
}

impl<'a> Splitter<'a> {
    pub fn new(lines: Lines<'a>, cancel: Cancel) -> Self {
        Self {
            lines,
            cancel,
            line: Default::default(),
            ahead: VecDeque::new(),
            above: Default::default(),
            follows_header: false,
        }
    }

    /// Reads no further than it must, as the rest may not have been written yet.
    pub fn next(&mut self) -> Result<Option<Entry>> {
        self.lines.empty_lines = 0;
        loop {
            let row = self.row()?.map(|row| self.with_joined_header(row));
            let kind = row.as_ref().map(|row| row.kind);
            let is_above = matches!(kind, Some(Blank | Comment | Stray));
            let is_full = self.above.1 > MAX_NOTE_BYTES;
            if is_full || !is_above {
                if let Some(stray) = self.take_stray(kind, is_full) {
                    self.put_back(row);
                    return Ok(Some(stray));
                }
                if is_full {
                    self.above = Default::default();
                }
            }
            let Some(row) = row else {
                return Ok(None);
            };
            if !is_above {
                self.follows_header = row.kind == Header;
                return self.pattern(row).map(Some);
            }
            self.above.1 += row.bytes();
            self.above.0.push_back(row);
        }
    }

    fn row(&mut self) -> Result<Option<Row>> {
        self.cancel.check()?;
        if let Some(row) = self.ahead.pop_front() {
            return Ok(Some(row));
        }
        if self.line.2 == self.line.0.len() {
            let Some(line) = self.lines.next()? else {
                return Ok(None);
            };
            self.line = (line.raw.into(), line.number, 0);
        }
        let (line, number, start) = &mut self.line;
        let rest = &line[*start..];
        let raw = &rest[..end_of_row(rest)];
        *start += raw.len();
        Ok(Some(Row::new(raw, *number)))
    }

    /// `row`, or if it is runs whose header ends the remark just above, that header.
    fn with_joined_header(&mut self, row: Row) -> Row {
        let last = self.above.0.back().filter(|_| row.kind.is_runs());
        let Some(header) = last.and_then(|last| {
            let header = &last.raw[rle::find_header(&last.raw)?..];
            (!header.contains(&b'!')).then(|| Row::new(header, last.number))
        }) else {
            return row;
        };
        self.above.0.pop_back();
        self.put_back([row]);
        header
    }

    /// Takes the last one first.
    fn put_back(&mut self, rows: impl IntoIterator<Item = Row>) {
        rows.into_iter().for_each(|row| self.ahead.push_front(row));
    }

    /// The first stray row that is neither a title of what comes `next`, nor part of a log.
    fn take_stray(&mut self, next: Option<LineKind>, is_log: bool) -> Option<Entry> {
        // Its reader tells a title from a damaged first row.
        if next.is_some_and(LineKind::is_row) {
            return None;
        }
        let is_log = is_log || self.follows_header || matches!(next, Some(Header | Signature(_)));
        let above = &mut self.above.0;
        let at = above.iter().position(|row| {
            row.kind == Stray && (!is_log || row.text() == b"!" || holds_a_pattern(row.text()))
        })?;
        let stray = above.drain(..=at).next_back()?;
        Some(Entry::new(&VecDeque::new(), &stray))
    }

    fn pattern(&mut self, first: Row) -> Result<Entry> {
        let mut above = std::mem::take(&mut self.above).0;
        let is_cells_file = above.iter().any(|row| row.text().starts_with(b"!"));
        if !first.kind.is_row() {
            let log = above.iter_mut().filter(|row| row.kind == Stray);
            log.for_each(|row| row.raw.clear());
        }
        let mut entry = Entry::new(&above, &first);
        match first.kind {
            Header | Runs | DoubtfulRuns => self.rest_of_rle(&mut entry, first)?,
            kind if kind.is_row() => {
                self.rest(&mut entry, |row| row.kind == Blank && !is_cells_file)?
            }
            Signature(_) => self.rest(&mut entry, |_| false)?,
            _ => {}
        }
        Ok(entry)
    }

    fn rest_of_rle(&mut self, entry: &mut Entry, mut last: Row) -> Result<()> {
        let rule = rle::rule_of(last.text())
            .map(|rule| String::from_utf8_lossy(rule).into_owned())
            .filter(|_| entry.kind == Header);
        while last.text().starts_with(b"#") || !last.text().contains(&b'!') {
            let is_unwrapped = last.text().len() < LEAST_WRAP && !last.text().ends_with(b"$");
            let next = match entry.kind.is_runs() && is_unwrapped {
                true => None,
                false => self.row()?,
            };
            match next {
                Some(row) if !starts_a_pattern(&row) => {
                    entry.push(&row);
                    last = row;
                }
                next => {
                    self.put_back(next);
                    entry.is_cut_short = true;
                    return Ok(());
                }
            }
        }
        entry.has_doubtful_remark = last.has_doubtful_remark();
        if rule.is_some_and(|rule| !Rule::is_built_in(&rule)) {
            let mut has_table = false;
            self.rest(entry, |row| {
                has_table |= section::starts(row.text());
                !(has_table || row.may_lead())
            })?;
        }
        Ok(())
    }

    /// Adds rows until one `ends` the pattern or starts another, but not the comments above that.
    fn rest(&mut self, entry: &mut Entry, mut ends: impl FnMut(&Row) -> bool) -> Result<()> {
        let (mut tail, mut bytes) = (Vec::new(), 0);
        while let Some(row) = self.row()? {
            let is_end = starts_a_pattern(&row) || is_unlike_rows(&row) || ends(&row);
            let is_own = !row.may_lead() || bytes > MAX_NOTE_BYTES;
            bytes += row.bytes();
            tail.push(row);
            if is_end {
                self.put_back(tail.into_iter().rev());
                break;
            }
            if is_own {
                tail.drain(..).for_each(|row| entry.push(&row));
                bytes = 0;
            }
        }
        Ok(())
    }
}

fn starts_a_pattern(row: &Row) -> bool {
    matches!(
        row.kind,
        Header | Signature(_) | Apgcode | List | Name | Soup
    )
}

/// Whether it is the end of an RLE or the top of a `.cells` file.
fn is_unlike_rows(row: &Row) -> bool {
    (row.kind.is_runs() && row.text().ends_with(b"!")) || row.text().starts_with(b"!")
}
