//! Whether to use layers, and down to which floor. It goes by samples of the nodes that steps make.
//!
//! It reads no clock. A wrong choice costs only time, and is put right after a few more samples.

use std::ops::Range;

use crate::error::{Error, Result};
use crate::leaf::{Kernel, Window};
use crate::step::Layers;
use crate::step::layers::Sample;
use crate::step::plan::Step;
use crate::store::{Id, Store};

/// One new node in so many is a sample. That is about one a millisecond, and takes microseconds.
const STRIDE: usize = 2048;

/// The lowest floor. Its results are the smallest nodes.
const LOWEST: u32 = Window::LEVEL + 1;

/// With this many samples, the older ones lose half of their weight.
const MEMORY: usize = 256;

/// Layers pay if the squares this many levels above those with most of the work are free too.
const HEADROOM: u32 = 2;

/// How many nodes are searched for such squares.
const PROBES: usize = 1024;

/// Layers do not fit in memory if the store is filled this often with little but tests for drift.
const REFILLS: usize = 8;

const MOST_DOUBTS: u32 = 6;

/// What the samples have shown. It lasts from one step to the next.
#[derive(Clone, Debug)]
pub(in crate::step) struct Layering {
    layers: Layers,
    /// `None` while layers are not in use.
    floor: Option<u32>,
    /// The new nodes before the next sample.
    countdown: usize,
    tally: Tally,
    /// For how many samples most of the plain work has been on streams.
    waited: usize,
    /// How often layers have been turned down or given up. Each time doubles the wait.
    doubts: u32,
    /// The latest samples that were tests for drift, less three for each other sample among them.
    tests: usize,
}

#[derive(Clone, Copy, Debug, Default)]
struct Tally {
    all: usize,
    upkeep: usize,
    streams: usize,
    /// Of the streams, those that go both ways, and the sum of all their levels.
    two_way: usize,
    levels: usize,
}

impl Tally {
    fn add(&mut self, sample: Sample) {
        if self.all == MEMORY {
            let Self {
                all,
                upkeep,
                streams,
                two_way,
                levels,
            } = self;
            *levels = *levels * (*streams / 2) / (*streams).max(1);
            [all, upkeep, streams, two_way]
                .into_iter()
                .for_each(|count| *count /= 2);
        }
        self.all += 1;
        match sample {
            Sample::Streams { level, is_two_way } => {
                self.streams += 1;
                self.two_way += usize::from(is_two_way);
                self.levels += level as usize;
            }
            Sample::Upkeep => self.upkeep += 1,
            Sample::Machinery | Sample::Test => {}
        }
    }

    fn has(&self, count: usize, percent: usize) -> bool {
        100 * count > percent * self.all
    }
}

impl Layering {
    pub fn new(layers: Layers) -> Self {
        Self {
            layers,
            floor: (layers == Layers::On).then_some(LOWEST),
            countdown: STRIDE,
            tally: Tally::default(),
            waited: 0,
            doubts: 0,
            tests: 0,
        }
    }

    pub fn is_in_use(&self) -> bool {
        self.floor.is_some()
    }

    /// The level at which `step` is to unite its layers, if it is to have any. Only squares up to
    /// its full level can be free.
    pub fn floor(&self, step: Step) -> Option<u32> {
        match self.layers {
            Layers::On => self
                .floor
                .map(|floor| floor.min(step.full_level()).max(LOWEST)),
            _ => self.floor.filter(|&floor| floor <= step.full_level()),
        }
    }

    /// Learns from the `nodes` that a slice of `step` has made.
    ///
    /// Fails if the step is in layers, and keeps forgetting which squares drift.
    pub fn observe(
        &mut self,
        store: &Store,
        kernel: &Kernel,
        step: Step,
        nodes: Range<usize>,
    ) -> Result<()> {
        if nodes.len() <= self.countdown {
            self.countdown -= nodes.len();
            return Ok(());
        }
        let sample = |slot: usize, lowest| Sample::of(store, kernel, Id(slot as u32), lowest);
        let first = nodes.start + self.countdown;
        self.countdown = (nodes.end - first).next_multiple_of(STRIDE) - (nodes.end - first);
        for sample in (first..nodes.end)
            .step_by(STRIDE)
            .filter_map(|slot| sample(slot, 0))
        {
            if sample == Sample::Test {
                self.tests += 1;
                if self.tests * STRIDE > REFILLS * nodes.end.max(STRIDE) {
                    self.tests = 0;
                    return Err(Error::out_of_memory("layers do not fit"));
                }
            } else {
                self.tally.add(sample);
                (self.waited, self.tests) = (self.waited + 1, self.tests.saturating_sub(3));
            }
        }
        if let Some(floor) = self.floor(step) {
            self.adjust(floor, step);
        } else if let Some(floor) = self.proposal(step) {
            let recent = nodes.end.min(self.tally.all * STRIDE);
            let probes = (nodes.end - recent..nodes.end).step_by(recent.div_ceil(PROBES));
            let mut large = Tally::default();
            (probes.filter_map(|slot| sample(slot, floor))).for_each(|sample| large.add(sample));
            if large.all >= 12 && large.has(large.streams, 80) {
                self.move_to(Some(floor));
            } else {
                self.doubt();
            }
        }
        Ok(())
    }

    /// The floor to start at, if plain work has long enough been on streams.
    fn proposal(&mut self, step: Step) -> Option<u32> {
        let tally = self.tally;
        // Streams that go one way cost no product, and gain only from being moved in one piece.
        let percent = if tally.has(tally.two_way, 25) { 55 } else { 85 };
        if !tally.has(tally.streams, percent) {
            self.waited = 0;
            return None;
        }
        let level = (tally.levels / tally.streams) as u32;
        // Splitting a pattern costs about as much as a short step, so it takes many to repay that.
        let wait = match step.full_level().saturating_sub(level) {
            ..4 => return None,
            4..6 => 1024,
            _ => 96,
        };
        (self.waited >= wait << self.doubts).then_some(level + HEADROOM)
    }

    /// A floor one higher halves the upkeep, and doubles the streams that are advanced as plain
    /// squares. So it is best where those two are about equal.
    fn adjust(&mut self, floor: u32, step: Step) {
        let Tally {
            upkeep, streams, ..
        } = self.tally;
        if 4 * upkeep > 5 * streams + 16 {
            let is_idle = upkeep > 8 * streams + 8;
            if floor < step.full_level() {
                self.move_to(Some(step.full_level().min(floor + 1 + u32::from(is_idle))));
            } else if is_idle {
                self.give_up();
            }
        } else if 2 * streams > 5 * upkeep + 12 {
            self.move_to(Some(LOWEST.max(floor - 1)));
        }
    }

    /// Goes back to plain squares, unless the user has asked for layers.
    pub fn give_up(&mut self) {
        if self.layers == Layers::Auto {
            self.move_to(None);
            self.doubt();
        }
    }

    fn move_to(&mut self, floor: Option<u32>) {
        (self.floor, self.tally, self.waited) = (floor, Tally::default(), 0);
    }

    fn doubt(&mut self) {
        (self.waited, self.doubts) = (0, MOST_DOUBTS.min(self.doubts + 1));
    }
}
