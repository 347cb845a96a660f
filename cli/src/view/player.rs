//! Time in the viewer: the pattern now, those before it, and the step under way.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};
use std::time::{Duration, Instant};

use hashlife::{BigUint, Cancel, Control, ErrorKind, Pattern};

/// How many steps can be taken back.
pub const HISTORY: usize = 1000;

/// The engine takes no step of twice this.
const FASTEST: u32 = 16_383;

/// Presses of the step key beyond this are dropped, so that letting go of it stops the pattern.
const MOST_OWED: u32 = 8;

/// A step that ends sooner than this shows no progress.
const LONG: Duration = Duration::from_millis(250);

pub struct Player {
    start: Pattern,
    pattern: Pattern,
    history: VecDeque<Pattern>,
    step_log2: u32,
    playing: bool,
    /// Single steps asked for and not yet finished.
    owed: u32,
    under_way: Option<(Leap, Instant)>,
}

/// A job for the stepping thread: 2^`log2` generations.
#[derive(Clone)]
pub struct Leap {
    from: Pattern,
    log2: u32,
    cancel: Cancel,
    percent: Arc<AtomicU8>,
}

pub struct Landing {
    cancel: Cancel,
    outcome: hashlife::Result<Pattern>,
}

impl Leap {
    pub fn run(self) -> Landing {
        let percent = self.percent;
        let control = Control::new()
            .cancel_on(&self.cancel)
            .on_progress(move |done| percent.store((done.fraction() * 100.0) as u8, Relaxed));
        let generations = BigUint::from(1_u8) << self.log2;
        Landing {
            outcome: self.from.with_control(&control).advance(generations),
            cancel: self.cancel.clone(),
        }
    }
}

impl Player {
    pub fn new(start: Pattern) -> Self {
        Self {
            pattern: start.clone(),
            start,
            history: VecDeque::new(),
            step_log2: 0,
            playing: false,
            owed: 0,
            under_way: None,
        }
    }

    pub fn pattern(&self) -> &Pattern {
        &self.pattern
    }

    pub fn step_log2(&self) -> u32 {
        self.step_log2
    }

    pub fn is_playing(&self) -> bool {
        self.playing
    }

    /// How far the step under way has come, if it is a long one.
    pub fn percent(&self) -> Option<u8> {
        let (step, since) = self.under_way.as_ref()?;
        (since.elapsed() >= LONG).then(|| step.percent.load(Relaxed))
    }

    pub fn play_or_pause(&mut self) {
        if self.playing || self.percent().is_some() {
            self.stop();
        } else {
            self.playing = true;
        }
    }

    pub fn stop(&mut self) {
        (self.playing, self.owed) = (false, 0);
        self.abandon_step();
    }

    pub fn step_once(&mut self) {
        (self.playing, self.owed) = (false, MOST_OWED.min(self.owed + 1));
    }

    /// Doubles or halves the step. One that is under way starts again at the new size.
    pub fn change_speed(&mut self, by: i32) {
        self.step_log2 = self.step_log2.saturating_add_signed(by).min(FASTEST);
        self.abandon_step();
    }

    pub fn back(&mut self) -> Result<(), String> {
        self.stop();
        self.pattern = self.history.pop_back().ok_or_else(|| {
            if self.pattern.generation() == self.start.generation() {
                "this is the start"
            } else {
                "no earlier step is kept; r returns to the start"
            }
        })?;
        Ok(())
    }

    pub fn rewind(&mut self) {
        self.stop();
        self.history.clear();
        self.pattern = self.start.clone();
    }

    /// Begins the next step, if one is wanted and none is under way.
    pub fn next_step(&mut self) -> Option<Leap> {
        if self.under_way.is_some() || !(self.playing || self.owed > 0) {
            return None;
        }
        let step = Leap {
            from: self.pattern.clone(),
            log2: self.step_log2,
            cancel: Cancel::new(),
            percent: Arc::default(),
        };
        self.under_way = Some((step.clone(), Instant::now()));
        Some(step)
    }

    /// Takes in a step's result, and tells whether the pattern has changed.
    pub fn finish_step(&mut self, landing: Landing) -> Result<bool, String> {
        // A step may have reached its end before it saw that it was abandoned.
        if landing.cancel.is_cancelled() {
            return Ok(false);
        }
        self.under_way = None;
        match landing.outcome {
            Ok(next) => {
                if self.history.len() == HISTORY {
                    self.history.pop_front();
                }
                let earlier = std::mem::replace(&mut self.pattern, next);
                self.history.push_back(earlier);
                self.owed = self.owed.saturating_sub(1);
                Ok(true)
            }
            // The history may be what fills the memory, so the step is tried again without it.
            Err(error) if error.kind() == ErrorKind::OutOfMemory && !self.history.is_empty() => {
                self.history.clear();
                Ok(false)
            }
            Err(error) => {
                self.stop();
                Err(error.to_string())
            }
        }
    }

    fn abandon_step(&mut self) {
        if let Some((step, _)) = self.under_way.take() {
            step.cancel.cancel();
        }
    }
}
