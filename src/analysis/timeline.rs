//! A pattern at any later time, for searches that go back and forth.

use std::collections::VecDeque;

use num_bigint::BigUint;
use num_integer::Integer;

use super::budget::WorkAccount;
use crate::error::Result;
use crate::pattern::Pattern;

/// Enough for a bisection that follows two points. More would only hold memory.
const REMEMBERED: usize = 4;

/// A pattern and a few of its successors. Times count from the pattern's own generation.
pub(super) struct Timeline {
    start: Pattern,
    /// The most recently used is last.
    recent: VecDeque<(BigUint, Pattern)>,
}

impl Timeline {
    pub fn new(start: &Pattern) -> Self {
        Self {
            start: start.clone(),
            recent: VecDeque::new(),
        }
    }

    pub fn at(&mut self, time: impl Into<BigUint>, account: &mut WorkAccount) -> Result<Pattern> {
        let time = time.into();
        let nearest = (0..self.recent.len())
            .filter(|&index| self.recent[index].0 <= time)
            .max_by_key(|&index| &self.recent[index].0);
        let (from, earlier) = nearest
            .and_then(|index| self.recent.remove(index))
            .unwrap_or_else(|| (BigUint::ZERO, self.start.clone()));
        self.recent.push_back((from.clone(), earlier.clone()));
        if from == time {
            return Ok(earlier);
        }
        while self.recent.len() >= REMEMBERED {
            self.recent.pop_front();
        }
        let pattern = account.advance(&earlier, &time - from)?;
        self.recent.push_back((time, pattern.clone()));
        Ok(pattern)
    }
}

/// A time in `low..=high` at which `holds` is true and, unless it is `low`, was false just before.
/// It must be true at `high`.
pub(super) fn bisect<T: Integer + Clone>(
    mut low: T,
    mut high: T,
    mut holds: impl FnMut(&T) -> Result<bool>,
) -> Result<T> {
    // Many patterns are in their final state from the start, so that is tried first.
    let mut probe = low.clone();
    while low < high {
        if holds(&probe)? {
            high = probe;
        } else {
            low = probe + T::one();
        }
        probe = (low.clone() + high.clone()) / (T::one() + T::one());
    }
    Ok(high)
}
