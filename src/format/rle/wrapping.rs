//! Whether the line breaks among RLE cells could be meant as the ends of rows.
//!
//! RLE ignores line breaks, but a picture uses much the same characters and has a row to a line.
//! Joining those rows would give wrong cells and no complaint.

use super::header::Header;
use crate::format::read::lines::Line;
use crate::tree::Int;
use crate::{Error, Result};

/// What the lines of cells have shown so far.
#[derive(Default)]
pub(super) struct Wrapping {
    /// The lines above the first that has a `$`.
    bare_lines: u64,
    has_row_end: bool,
    /// Whether the cells have something that no picture has, and whether those first lines do.
    is_like_rle: bool,
    starts_like_rle: bool,
    has_dot: bool,
    /// Whether the last line ended within a row.
    is_row_open: bool,
    /// The first line that carries on the row of the line before.
    first_join: Option<u64>,
}

impl Wrapping {
    pub fn add(&mut self, text: &[u8], line: Line<'_>) {
        if self.has_row_end && self.is_like_rle {
            return;
        }
        let cells = &text[..memchr::memchr(b'!', text).unwrap_or(text.len())];
        let [first, ..] = cells else {
            return;
        };
        let is_new_line = !line.is_continuation;
        if self.is_row_open && is_new_line && *first != b'$' {
            self.first_join.get_or_insert(line.number);
        }
        self.is_row_open = !cells.ends_with(b"$");
        self.has_row_end |= cells.contains(&b'$');
        self.has_dot |= cells.contains(&b'.');
        // `b` does not go with `.`, and only RLE splits a count.
        self.is_like_rle |= (cells.contains(&b'b') && !self.has_dot)
            || cells
                .iter()
                .any(|byte| matches!(byte, b'A'..=b'N' | b'P'..=b'W'))
            || cells.last().is_some_and(u8::is_ascii_digit);
        if !self.has_row_end {
            self.bare_lines += u64::from(is_new_line);
            self.starts_like_rle = self.is_like_rle;
        }
    }

    /// Fails unless the lines are surely RLE. `last_row` is the length of the last row.
    pub fn check(&self, header: &Header, last_row: Int, is_closed: bool) -> Result<()> {
        let is_sure = match (header.width, header.height) {
            (_, Some(1)) => true,
            (Some(width @ 1..), Some(2..)) => self.has_row_end || last_row.to_big() <= width.into(),
            _ if header.names_size && is_closed && self.has_row_end => true,
            _ if self.bare_lines >= 2 => (is_closed || self.has_row_end) && self.starts_like_rle,
            // Golly's pictures have `$` for ten dead cells.
            _ => is_closed || self.is_like_rle || !self.has_dot,
        };
        match self.first_join {
            Some(line) if !is_sure => Err(Error::invalid(
                "each line could be a row, or the lines could be RLE that runs on: end RLE rows \
                 with `$` and the last with `!`, or put a `!` comment above a picture with counts",
            )
            .at_line(line)),
            _ => Ok(()),
        }
    }
}
