//! A time to stop at, which comes even where there is no clock.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use super::{HAS_CLOCK, Instant};

pub(crate) struct Deadline {
    start: Instant,
    length: Duration,
    /// The sum of the guesses so far, in microseconds.
    guessed: AtomicU64,
}

impl Deadline {
    pub fn after(length: Duration) -> Self {
        Self {
            start: Instant::now(),
            length,
            guessed: 0.into(),
        }
    }

    /// `guess` is about how long the caller has worked since it last asked. It stands in for the
    /// clock of a system that has none.
    pub fn has_passed(&self, guess: Duration) -> bool {
        if !HAS_CLOCK {
            self.guessed.fetch_add(guess.as_micros() as u64, Relaxed);
        }
        self.elapsed() >= self.length
    }

    pub fn elapsed(&self) -> Duration {
        match HAS_CLOCK {
            true => self.start.elapsed(),
            false => Duration::from_micros(self.guessed.load(Relaxed)),
        }
    }
}
