//! Buffered text output, and the notes as each format spells them.

use std::fmt::Display;
use std::io::Write;

use num_traits::Zero;

use crate::format::read::facts::LABELS;
use crate::format::read::text::{after, leading_blank};
use crate::pattern::Notes;
use crate::tree::Int;
use crate::{Pattern, Result};

const BLOCK_BYTES: usize = 128 << 10;
/// Golly cuts longer lines, and takes the rest of a comment for cells.
const MAX_COMMENT_BYTES: usize = 8000;

/// A buffer that is handed on in blocks, so that adding to a line cannot fail.
pub(crate) struct Output<'a> {
    buffer: Vec<u8>,
    sink: &'a mut dyn Write,
}

impl<'a> Output<'a> {
    pub fn new(sink: &'a mut dyn Write) -> Self {
        Self {
            buffer: Vec::new(),
            sink,
        }
    }

    #[inline]
    pub fn byte(&mut self, byte: u8) {
        self.buffer.push(byte);
    }

    /// Adds the first `length` bytes. Copying a fixed size and cutting it back needs no call.
    #[inline]
    pub fn prefix<const N: usize>(&mut self, bytes: &[u8; N], length: usize) {
        let end = self.buffer.len() + length;
        self.buffer.extend_from_slice(bytes);
        self.buffer.truncate(end);
    }

    /// Adds a number in decimal, without a branch on its length below 10^8.
    #[inline]
    pub fn number(&mut self, number: u64) {
        if number >= 100_000_000 {
            return self
                .buffer
                .extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
        }
        // Split into 2 lanes of four digits, then 4 of two, then 8 of one, first digit lowest.
        let fours = (number / 10_000) | ((number % 10_000) << 32);
        let hundreds = ((fours * 10_486) >> 20) & 0x0000_007f_0000_007f;
        let twos = hundreds | ((fours - hundreds * 100) << 16);
        let tens = ((twos * 103) >> 10) & 0x000f_000f_000f_000f;
        let digits = tens | ((twos - tens * 10) << 8);
        let zeros = (digits | (1 << 56)).trailing_zeros() / 8;
        let text = (digits | u64::from_le_bytes([b'0'; 8])) >> (8 * zeros);
        self.prefix(&text.to_le_bytes(), 8 - zeros as usize);
    }

    #[inline]
    pub fn integer(&mut self, integer: &Int) {
        match integer {
            Int::Small(value) => {
                self.prefix(b"-", usize::from(*value < 0));
                self.number(value.unsigned_abs());
            }
            Int::Big(value) => self.buffer.extend_from_slice(value.to_string().as_bytes()),
        }
    }

    pub fn repeat(&mut self, byte: u8, mut count: usize) -> Result<()> {
        while count > 0 {
            let part = count.min(BLOCK_BYTES);
            self.buffer.resize(self.buffer.len() + part, byte);
            count -= part;
            self.hand_on(BLOCK_BYTES)?;
        }
        Ok(())
    }

    #[inline]
    pub fn end_line(&mut self) -> Result<()> {
        self.byte(b'\n');
        self.hand_on(BLOCK_BYTES)
    }

    pub fn line(&mut self, text: impl Display) -> Result<()> {
        write!(self.buffer, "{text}")?;
        self.end_line()
    }

    pub fn finish(mut self) -> Result<()> {
        self.hand_on(0)
    }

    #[inline]
    fn hand_on(&mut self, threshold: usize) -> Result<()> {
        if self.buffer.len() >= threshold {
            self.sink.write_all(&self.buffer)?;
            self.buffer.clear();
        }
        Ok(())
    }

    /// The `#N`, `#O` and `#C` lines of RLE and macrocell.
    pub fn hash_notes(&mut self, notes: &Notes) -> Result<()> {
        let comments = notes.comments.iter().map(|comment| ("#C", comment));
        let credits = [("#N", &notes.name), ("#O", &notes.author)];
        let credits = credits
            .into_iter()
            .filter_map(|(tag, note)| Some((tag, note.as_ref()?)));
        for (tag, note) in credits.chain(comments) {
            for line in note_lines(note) {
                self.line(format!("{tag} {line}").trim_ascii_end())?;
            }
        }
        Ok(())
    }

    /// The notes and the generation as labelled comments, each after `marker`.
    pub fn labelled_notes(&mut self, marker: &str, pattern: &Pattern) -> Result<()> {
        let notes = pattern.notes();
        for (label, note) in [("Name:", &notes.name), ("Author:", &notes.author)] {
            for line in note.iter().flat_map(|note| note_lines(note)) {
                self.line(format_args!("{marker}{label} {line}"))?;
            }
        }
        for line in notes
            .comments
            .iter()
            .flat_map(|comment| note_lines(comment))
        {
            let has_label = LABELS
                .iter()
                .any(|label| after(line.as_bytes(), label).is_some());
            let guard = if has_label || leading_blank(line.as_bytes()) > 0 {
                " "
            } else {
                ""
            };
            self.line(format!("{marker}{guard}{line}").trim_ascii_end())?;
        }
        if !pattern.generation().is_zero() {
            self.line(format_args!("{marker}Generation: {}", pattern.generation()))?;
        }
        Ok(())
    }
}

/// Cuts a note into lines that every reader takes for a comment, and no terminal for a command.
fn note_lines(note: &str) -> impl Iterator<Item = String> {
    let lines = note.split("\r\n").flat_map(|part| part.split(['\n', '\r']));
    lines.flat_map(|line| {
        let mut rest = Some(line);
        std::iter::from_fn(move || {
            let text = rest?;
            let end = (MAX_COMMENT_BYTES..text.len()).find(|&at| text.is_char_boundary(at));
            rest = end.map(|end| &text[end..]);
            let line = &text[..end.unwrap_or(text.len())];
            Some(line.replace(|c: char| c.is_control() && c != '\t', " "))
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_match_the_standard_formatting() {
        let mut rng = fastrand::Rng::with_seed(1);
        let edges = (0..19).flat_map(|power| [10_u64.pow(power) - 1, 10_u64.pow(power)]);
        let halves = (0..10_000).map(|half| half * 10_001);
        for number in edges
            .chain(halves)
            .chain((0..10_000).map(|_| rng.u64(..1 << 27)))
        {
            let mut text = Vec::new();
            let mut out = Output::new(&mut text);
            out.number(number);
            out.finish().unwrap();
            assert_eq!(text, number.to_string().as_bytes());
        }
    }
}
