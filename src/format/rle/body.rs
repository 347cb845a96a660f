//! The runs of an RLE file.

use super::header::Header;
use crate::format::read::pen::Pen;
use crate::format::read::states::States;
use crate::format::read::text::{MAX_DIGITS, integer, leading_blank, unexpected};
use crate::tree::Int;
use crate::{Error, Result};

/// The digits read since the last run. They may be spread over lines.
#[derive(Default)]
pub(in crate::format) struct Count {
    value: i64,
    started: bool,
    /// All the digits, once they outgrow `value`.
    digits: Vec<u8>,
}

impl Count {
    const SMALL: i64 = i64::MAX / 10 - 1;

    #[inline]
    pub fn push(&mut self, digit: u8) -> Result<()> {
        self.started = true;
        if self.value >= Self::SMALL {
            return self.push_big(digit);
        }
        self.value = self.value * 10 + i64::from(digit - b'0');
        Ok(())
    }

    #[cold]
    fn push_big(&mut self, digit: u8) -> Result<()> {
        if self.digits.is_empty() {
            self.digits = self.value.to_string().into_bytes();
        }
        self.digits.push(digit);
        if self.digits.len() > MAX_DIGITS {
            integer(&self.digits)?;
        }
        Ok(())
    }

    /// The count, which is 1 if there were no digits.
    #[inline]
    pub fn take(&mut self) -> Result<Int> {
        let count = std::mem::take(&mut self.value) + i64::from(!std::mem::take(&mut self.started));
        match count {
            0 => Err(Error::invalid("a run count is 0")),
            _ if self.digits.is_empty() => Ok(Int::Small(count)),
            _ => integer(&std::mem::take(&mut self.digits)),
        }
    }

    pub fn is_started(&self) -> bool {
        self.started
    }

    pub fn expect_none(&self) -> Result<()> {
        if self.started {
            return Err(Error::invalid("a run count has no cell after it"));
        }
        Ok(())
    }
}

/// The decoder of the runs, which is fed a line at a time.
pub(super) struct Body {
    states: States,
    count: Count,
    /// The first letter of a state's two, if the text so far ends with one, and its line.
    prefix: Option<(u8, u64)>,
    /// Whether the text so far ends with a run of dead cells.
    ends_dead: bool,
    /// The first lines with `.`, `A`, `B` and `O`. In a two-state rule `B` and `O` are either `b`
    /// and `o` in capitals or states out of range, and only the other letters can tell which.
    dot: Option<u64>,
    capital_a: Option<u64>,
    capital_b: Option<u64>,
    capital_o: Option<u64>,
}

impl Body {
    pub fn new(states: States) -> Self {
        Self {
            states,
            count: Count::default(),
            prefix: None,
            ends_dead: false,
            dot: None,
            capital_a: None,
            capital_b: None,
            capital_o: None,
        }
    }

    /// Draws the runs. Returns what follows the closing `!`, if that is on this line.
    pub fn read<'a>(
        &mut self,
        text: &'a [u8],
        line: u64,
        pen: &mut Pen,
    ) -> Result<Option<&'a [u8]>> {
        let mut rest = text;
        if let Some((prefix, its_line)) = self.prefix.take() {
            // Only a very long line comes in pieces. Golly would read two cells of state 1.
            let (true, [letter @ b'A'..=b'X', tail @ ..]) = (its_line == line, text) else {
                return Err(lone_prefix(prefix).at_line(its_line));
            };
            pen.run(self.state(&[prefix, *letter], line)?.0, &self.count.take()?)?;
            rest = tail;
        }
        while let [byte, tail @ ..] = rest {
            if !self.count.is_started()
                && let (cells, width, length @ 1..) = short_runs(rest)
            {
                pen.row(cells, width)?;
                rest = &rest[length..];
                continue;
            }
            match byte {
                b'0'..=b'9' => self.count.push(*byte)?,
                b'b' | b'o' => pen.run((*byte == b'o').into(), &self.count.take()?)?,
                b'$' => pen.down(&self.count.take()?),
                b'!' => {
                    // Some programs leave a count here, which has nothing to repeat.
                    self.count = Count::default();
                    return Ok(Some(tail));
                }
                b'p'..=b'y' if tail.is_empty() && self.states.count() > 25 => {
                    self.prefix = Some((*byte, line));
                }
                _ => {
                    if let length @ 1.. = leading_blank(rest) {
                        rest = &rest[length..];
                        continue;
                    }
                    let (state, length) = self.state(rest, line)?;
                    pen.run(state, &self.count.take()?)?;
                    rest = &rest[length..];
                    continue;
                }
            }
            rest = tail;
        }
        self.ends_dead = text.ends_with(b"b") || text.ends_with(b".");
        Ok(None)
    }

    /// Reads the less usual cell at the start of `text`, and tells how many letters it has.
    #[inline]
    fn state(&mut self, text: &[u8], line: u64) -> Result<(u8, usize)> {
        let has_two = matches!(self.states, States::Two);
        let (first_use, state) = match *text {
            [b'.', ..] => (&mut self.dot, 0),
            [b'A', ..] => (&mut self.capital_a, 1),
            [b'B', ..] if has_two => (&mut self.capital_b, 0),
            [b'O', ..] if has_two => (&mut self.capital_o, 1),
            [letter @ b'B'..=b'X', ..] => return Ok((self.states.get(state(letter))?, 1)),
            [prefix @ b'p'..=b'y', letter @ b'A'..=b'X', ..] => {
                let state = 24 * u64::from(prefix - b'o') + state(letter);
                return Ok((self.states.get(state)?, 2));
            }
            [prefix @ b'p'..=b'y', ..] if self.states.count() > 25 => {
                return Err(lone_prefix(prefix));
            }
            // Old files mark some live cells with other letters.
            [b'p'..=b'z' | b'*', ..] => return Ok((1, 1)),
            _ => return Err(unexpected(text, "RLE cells")),
        };
        first_use.get_or_insert(line);
        Ok((state, 1))
    }

    /// As [`Self::finish`], where there is no `!` to show that the runs are whole.
    pub fn finish_open(&self, header: &Header, pen: &Pen) -> Result<()> {
        header.expect_filled(pen.reach())?;
        // Dead cells end a row only where a program fills each to the full width.
        let is_short = |width: u64| pen.column().to_big() < width.into();
        if self.count.is_started() || self.ends_dead && header.width.is_some_and(is_short) {
            return Err(Error::invalid(
                "the RLE is cut short: it ends without a `!` in the middle of a row",
            ));
        }
        self.finish()
    }

    pub fn finish(&self) -> Result<()> {
        if let Some((prefix, line)) = self.prefix {
            return Err(lone_prefix(prefix).at_line(line));
        }
        self.count.expect_none()?;
        let has_states = self.capital_a.is_some();
        let (letter, line) = match (self.capital_b, self.capital_o) {
            (Some(line), o) if has_states || self.dot.is_some() || o.is_none() => (b'B', line),
            (_, Some(line)) if has_states => (b'O', line),
            _ => return Ok(()),
        };
        self.states
            .get(state(letter))
            .map(drop)
            .map_err(|error| error.at_line(line))
    }
}

/// Reads the runs of up to nine `b` or `o` that a text starts with, as far as a word holds them.
/// Gives a bit for each cell, the first lowest, and how many cells and letters there are.
///
/// The runs of a soup follow no pattern, so a branch for each would be mispredicted half the time.
#[inline]
fn short_runs(text: &[u8]) -> (u64, u32, usize) {
    // The low bits of a byte's class are the count that it gives a letter after it.
    const COUNT: u8 = 0xf;
    const DIGIT: u8 = 0x10;
    const OTHER: u8 = 0x20;
    const LETTER: u8 = 0x40;
    const LIVE: u8 = 0x80;
    static CLASSES: [u8; 256] = {
        let (mut classes, mut digit) = ([OTHER; 256], 1);
        while digit <= 9 {
            classes[(b'0' + digit) as usize] = DIGIT | digit;
            digit += 1;
        }
        (classes[b'b' as usize], classes[b'o' as usize]) = (LETTER | 1, LIVE | LETTER | 1);
        classes
    };
    let (mut cells, mut width, mut length, mut last) = (0_u64, 0, 0, LETTER | 1);
    for &byte in text {
        let class = CLASSES[usize::from(byte)];
        if class & (OTHER | last & DIGIT) != 0 || width > u64::BITS - 10 {
            break;
        }
        let (run, live) = (
            (last & COUNT) * (class / LETTER % 2),
            u64::from(class / LIVE),
        );
        cells |= ((live << run) - live) << width;
        (width, length, last) = (width + u32::from(run), length + 1, class);
    }
    (cells, width, length - usize::from(last & DIGIT != 0))
}

fn lone_prefix(prefix: u8) -> Error {
    Error::invalid(format!(
        "`{}` is the first half of a state, and no letter from A to X follows it on its line",
        char::from(prefix)
    ))
}

/// The state of a letter from `A` to `X`.
pub(in crate::format) fn state(letter: u8) -> u64 {
    u64::from(letter - b'A' + 1)
}
