//! The runs of an RLE file.

use crate::format::facts::States;
use crate::format::pen::Pen;
use crate::format::text::{MAX_DIGITS, integer, leading_blank, unexpected};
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
        while let [byte, tail @ ..] = rest {
            match byte {
                b'0'..=b'9' => self.count.push(*byte)?,
                b'b' | b'o' => pen.run(*byte == b'o', &self.count.take()?)?,
                b'$' => pen.down(&self.count.take()?),
                b'!' => {
                    // Some programs leave a count here, which has nothing to repeat.
                    self.count = Count::default();
                    return Ok(Some(tail));
                }
                _ => {
                    if let length @ 1.. = leading_blank(rest) {
                        rest = &rest[length..];
                        continue;
                    }
                    pen.run(self.is_alive(rest, line)?, &self.count.take()?)?;
                }
            }
            rest = tail;
        }
        Ok(None)
    }

    /// Reads the less usual cell at the start of `text`.
    fn is_alive(&mut self, text: &[u8], line: u64) -> Result<bool> {
        let (first_use, alive) = match *text {
            [b'.', ..] => (&mut self.dot, false),
            [b'A', ..] => (&mut self.capital_a, true),
            [b'B', ..] if self.states == States::Two => (&mut self.capital_b, false),
            [b'O', ..] if self.states == States::Two => (&mut self.capital_o, true),
            [letter @ b'B'..=b'X', ..] => return self.states.is_alive(state(letter)),
            [prefix @ b'p'..=b'y', letter @ b'A'..=b'X', ..] => {
                return self
                    .states
                    .is_alive(24 * u64::from(prefix - b'o') + state(letter));
            }
            // Old files mark some live cells with other letters.
            [b'p'..=b'z' | b'*', ..] => return Ok(true),
            _ => return Err(unexpected(text, "RLE cells")),
        };
        first_use.get_or_insert(line);
        Ok(alive)
    }

    pub fn finish(&self) -> Result<()> {
        self.count.expect_none()?;
        let has_states = self.capital_a.is_some();
        let (letter, line) = match (self.capital_b, self.capital_o) {
            (Some(line), o) if has_states || self.dot.is_some() || o.is_none() => (b'B', line),
            (_, Some(line)) if has_states => (b'O', line),
            _ => return Ok(()),
        };
        self.states
            .is_alive(state(letter))
            .map(drop)
            .map_err(|error| error.at_line(line))
    }
}

/// The state of a letter from `A` to `X`.
pub(in crate::format) fn state(letter: u8) -> u64 {
    u64::from(letter - b'A' + 1)
}
