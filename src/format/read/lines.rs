//! Splitting text into lines, with any line ending and no allocation per line.

use super::facts::MAX_NOTE_BYTES;
use super::source::{Decoded, Source};
use super::text::trim;
use crate::store::Allowance;
use crate::{Error, Result};

pub(super) const MAX_LINE_BYTES: usize = 16 << 20;
/// Empty lines are the slowest text per byte, and gzip packs a billion into a megabyte.
const MAX_EMPTY_LINES: u32 = 10_000_000;
/// [`Lines::next_piece`] cuts a line once it has this much of it.
const PIECE_BYTES: usize = 1 << 20;
/// Enough of a comment for it to be dropped as too long.
const KEPT_COMMENT_BYTES: usize = MAX_NOTE_BYTES + (1 << 10);
/// The buffer starts small, for the sake of tiny patterns, and doubles up to this size.
const BLOCK_BYTES: usize = 128 << 10;

/// A line without its ending.
#[derive(Clone, Copy)]
pub(crate) struct Line<'a> {
    pub raw: &'a [u8],
    /// Counted from 1.
    pub number: u64,
    /// Whether this is a later piece of a line that was cut.
    pub is_continuation: bool,
}

impl<'a> Line<'a> {
    /// The line without the blanks around it. The fence of a Markdown code block counts as blank.
    #[inline]
    pub fn text(&self) -> &'a [u8] {
        match trim(self.raw) {
            [b'`', b'`', b'`', language @ ..] if language.iter().all(u8::is_ascii_alphabetic) => {
                &[]
            }
            text => text,
        }
    }
}

pub(crate) struct Lines<'a> {
    input: Decoded<'a>,
    /// `buffer[start..end]` has been read but not handed out.
    buffer: Vec<u8>,
    /// Pays for a buffer that has outgrown a piece.
    allowance: Allowance,
    start: usize,
    end: usize,
    exhausted: bool,
    number: u64,
    /// Those of the present pattern.
    pub empty_lines: u32,
    inside_line: bool,
    /// Whether the caller is at work on line `number`.
    handed_out: bool,
}

impl<'a> Lines<'a> {
    pub fn new(input: Decoded<'a>, allowance: Allowance) -> Self {
        Self {
            number: input.lines_above,
            input,
            buffer: Vec::new(),
            allowance,
            start: 0,
            end: 0,
            exhausted: false,
            empty_lines: 0,
            inside_line: false,
            handed_out: false,
        }
    }

    /// Makes a pass over the source, and blames the current line if `read` fails.
    pub fn scan<T>(
        source: &'a Source<'_>,
        allowance: Allowance,
        read: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let mut lines = Self::new(source.decode()?, allowance);
        read(&mut lines).map_err(|error| {
            if !lines.handed_out {
                return error;
            }
            // A last line may be broken only because the gzip data is, which is the better report.
            lines.fill().err().unwrap_or(error.at_line(lines.number))
        })
    }

    /// The next whole line. A comment that is too long to keep may come with a part left out.
    #[inline]
    pub fn next(&mut self) -> Result<Option<Line<'_>>> {
        self.advance(usize::MAX)
    }

    /// The next line, or the next piece of a very long one.
    #[inline]
    pub fn next_piece(&mut self) -> Result<Option<Line<'_>>> {
        self.advance(PIECE_BYTES)
    }

    #[inline]
    fn advance(&mut self, piece_bytes: usize) -> Result<Option<Line<'_>>> {
        self.handed_out = false;
        let (length, ending) = loop {
            let rest = &self.buffer[self.start..self.end];
            match memchr::memchr2(b'\n', b'\r', rest).map(|at| (at, &rest[at..])) {
                Some((at, [b'\n', ..])) => break (at, 1),
                Some((at, [b'\r', b'\n', ..])) => break (at, 2),
                // What CRLF becomes when Windows writes it in text mode.
                Some((at, [b'\r', b'\r', b'\n', ..])) => break (at, 3),
                Some((at, tail)) if tail.len() >= 3 || self.exhausted => break (at, 1),
                None if self.exhausted && rest.is_empty() => return Ok(None),
                None if self.exhausted || rest.len() >= piece_bytes => break (rest.len(), 0),
                None if rest.len() >= MAX_LINE_BYTES => return Err(self.too_long()),
                None if rest.len() > KEPT_COMMENT_BYTES && is_comment(rest) => {
                    self.skip_rest_of_line()?;
                }
                _ => self.fill()?,
            }
        };
        self.empty_lines += u32::from(length == 0);
        if self.empty_lines > MAX_EMPTY_LINES {
            return Err(Error::limit(format!(
                "too many empty lines: the limit is {MAX_EMPTY_LINES}"
            )));
        }
        let raw = &self.buffer[self.start..self.start + length];
        let is_continuation = std::mem::replace(&mut self.inside_line, ending == 0);
        self.start += length + ending;
        self.number += u64::from(!is_continuation);
        self.handed_out = true;
        Ok(Some(Line {
            raw,
            number: self.number,
            is_continuation,
        }))
    }

    /// Cuts the unfinished line to [`KEPT_COMMENT_BYTES`], and reads on until its end has come.
    #[cold]
    fn skip_rest_of_line(&mut self) -> Result<()> {
        while !self.exhausted {
            self.end = self.start + KEPT_COMMENT_BYTES;
            self.fill()?;
            let fresh = &self.buffer[KEPT_COMMENT_BYTES..self.end];
            if memchr::memchr2(b'\n', b'\r', fresh).is_some() {
                break;
            }
        }
        Ok(())
    }

    fn too_long(&self) -> Error {
        let limit = MAX_LINE_BYTES >> 20;
        Error::limit(format!("the line is too long: the limit is {limit} MiB"))
            .at_line(self.number + 1)
    }

    #[inline(never)]
    fn fill(&mut self) -> Result<()> {
        self.buffer.copy_within(self.start..self.end, 0);
        self.end -= self.start;
        self.start = 0;
        let size = self.buffer.len();
        if size < BLOCK_BYTES || self.end == size {
            let more = size.clamp(1 << 10, PIECE_BYTES);
            if size >= PIECE_BYTES {
                self.allowance.take(more)?;
            }
            self.buffer
                .try_reserve_exact(more)
                .map_err(Error::out_of_memory)?;
            self.buffer.resize(size + more, 0);
        }
        while self.end < self.buffer.len() && !self.exhausted {
            let count = self.input.read(&mut self.buffer[self.end..])?;
            self.end += count;
            self.exhausted = count == 0;
            if self.input.is_stream && self.buffer[self.end - count..self.end].contains(&b'\n') {
                break;
            }
        }
        Ok(())
    }
}

/// Whether a line that begins so is a comment in every format that could have it.
fn is_comment(start: &[u8]) -> bool {
    matches!(
        trim(start),
        [b'!', ..]
            | [
                b'#',
                b'C' | b'c' | b'D' | b'd' | b'N' | b'n' | b'O',
                b' ',
                ..
            ]
    )
}
