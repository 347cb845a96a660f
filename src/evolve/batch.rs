//! Shares boards out among threads, and takes each the quickest way.

use std::cell::LazyCell;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use num_bigint::BigUint;
use num_traits::ToPrimitive;
use parking_lot::Mutex;

use super::output::{Lengths, Output};
use crate::cancel::Cancel;
use crate::control::Control;
use crate::direct::{Area, Prices, Rack, Terrain, Tiles};
use crate::engine::Engine;
use crate::error::{Error, Result};
use crate::leaf::DirectKernel;
use crate::rule::{Rule, Topology, Transition};
use crate::step::Reporter;
use crate::sys::{Team, supervise};
use crate::tree::{Rect, stack_bytes};

/// If only the last of more generations than this is wanted, the memo may find a shorter way there.
const MOST_DIRECT_GENERATIONS: u64 = 1 << 16;

/// Boards of up to so many cells go in a rack, and up to so many if they fill it.
const SMALL_BOARD: usize = 128 * 128;
const MIDDLING_BOARD: usize = 512 * 512;

/// In the units of [`Prices`], the work that pays for threads, and that between two reports.
const WORTH_THREADS: f64 = 1e6;
const PER_REPORT: f64 = 2e6;

const REPORT_EVERY: Duration = Duration::from_millis(20);

/// Sound arguments. The rule has a grid of the boards' size.
pub(super) struct Batch<'a> {
    pub boards: &'a [u8],
    pub size: [usize; 2],
    pub generations: BigUint,
    pub rule: Rule,
    pub engine: Engine,
    pub control: &'a Control,
}

/// How the boards are advanced.
enum Way {
    /// Several at a time.
    Rack(Rack),
    Tiles(Box<Tiles>),
    /// As patterns.
    Leaps,
}

/// What the threads of a batch share.
struct Work<'a> {
    batch: &'a Batch<'a>,
    transition: Transition,
    kernel: DirectKernel,
    /// `None` if the boards go by leaps.
    generations: Option<u64>,
    lengths: Lengths,
    /// What a generation of a board costs.
    rate: f64,
    /// The boards that no thread has taken, and their output.
    rest: Mutex<(&'a [u8], Output<'a>)>,
    /// The generations of all boards so far.
    done: AtomicU64,
}

impl Batch<'_> {
    pub fn count(&self) -> usize {
        (self.boards.len()).checked_div(self.area()).unwrap_or(0)
    }

    fn area(&self) -> usize {
        self.size[0].saturating_mul(self.size[1])
    }

    fn topology(&self) -> Option<Topology> {
        self.rule.grid().map(|grid| grid.topology())
    }

    fn window(&self) -> Area {
        self.rule.grid().map_or(Area::NONE, Area::of_grid)
    }

    pub fn run(&self, output: Output<'_>) -> Result<()> {
        self.control
            .reporter()
            .part(0.0..1.0, |reporter| match self.count() {
                0 => Ok(()),
                _ => self.work(output)?.share_out(reporter),
            })
    }

    fn work<'a>(&'a self, output: Output<'a>) -> Result<Work<'a>> {
        // Beyond the dead edges of a pattern is its background, which may be alive.
        let differs_from_pattern = self.topology() == Some(Topology::Plane)
            && self.rule.true_transition() != self.rule.transition();
        let can_leap = !output.wants_every_generation() && !differs_from_pattern;
        let generations = match self.generations.to_u64().filter(|&count| count < u64::MAX) {
            Some(count) if count <= MOST_DIRECT_GENERATIONS || !can_leap => Some(count),
            _ if can_leap => None,
            _ => {
                return Err(Error::limit(
                    "under a rule with B0, boards with dead edges go fewer than 2^64 generations",
                ));
            }
        };
        let transition = self.rule.true_transition();
        let prices = Prices::of(&transition);
        let plots = (self.area() as f64 / f64::from(2 * prices.plot_level).exp2()).max(1.0);
        Ok(Work {
            batch: self,
            kernel: DirectKernel::of(&transition),
            transition,
            generations,
            lengths: Lengths {
                area: self.area(),
                frames: generations.map_or(1, |count| count + 1),
            },
            rate: plots * prices.per_generation(1),
            rest: Mutex::new((self.boards, output)),
            done: 0.into(),
        })
    }
}

impl Work<'_> {
    fn share_out(&self, reporter: &mut Reporter<'_>) -> Result<()> {
        let (count, machine) = (self.batch.count(), &self.batch.engine.machine);
        let generations = self.generations.unwrap_or(MOST_DIRECT_GENERATIONS) as f64;
        let is_long = self.rate * count as f64 * (generations + 4.0) > WORTH_THREADS;
        let threads = if is_long { machine.useful_threads() } else { 1 };
        let whole = count as f64 * self.lengths.frames as f64;
        let fraction = || self.done.load(Relaxed) as f64 / whole;
        // Fewer large boards than threads are advanced one at a time, each by all threads.
        let is_shared =
            threads > 1 && count > 1 && (count >= threads || self.lengths.area <= MIDDLING_BOARD);
        if is_shared && self.generations.is_some() {
            let stop = Cancel::new();
            let work = || self.serve(1, &mut Reporter::stopped_by(&stop));
            let watch = || reporter.report(fraction());
            if let Some(outcome) = supervise(threads.min(count), work, REPORT_EVERY, watch, || {
                stop.cancel()
            }) {
                return outcome;
            }
        }
        self.serve(threads, reporter)
    }

    /// Takes boards until there are none left.
    fn serve(&self, threads: usize, reporter: &mut Reporter<'_>) -> Result<()> {
        let (mut way, area) = (self.way(), self.lengths.area);
        let team = LazyCell::new(|| {
            (threads > 1)
                .then(|| Team::new(threads, stack_bytes(64)))
                .flatten()
        });
        loop {
            let mut rest = self.rest.lock();
            let count = match &way {
                Way::Rack(rack) => rack.lanes().min(rest.0.len() / area),
                _ => 1,
            };
            let Some(boards) = rest.0.split_off(..count * area).filter(|_| count > 0) else {
                return Ok(());
            };
            let output = rest.1.split_off(count, self.lengths);
            drop(rest);
            match &mut way {
                Way::Rack(rack) => self.in_rack(rack, boards, output, reporter)?,
                Way::Tiles(tiles) => {
                    self.in_tiles(tiles, boards, output, &|| team.as_ref(), reporter)?
                }
                Way::Leaps => self.by_leaps(boards, output, reporter)?,
            }
        }
    }

    fn way(&self) -> Way {
        let (batch, area) = (self.batch, self.lengths.area);
        let is_torus = batch.topology() == Some(Topology::UNSHIFTED_TORUS);
        match &self.kernel {
            _ if self.generations.is_none() => Way::Leaps,
            DirectKernel::Strips(kernel)
                if (is_torus || batch.topology() == Some(Topology::Plane))
                    && (area <= SMALL_BOARD
                        || area <= MIDDLING_BOARD && batch.count() >= kernel.lanes) =>
            {
                Way::Rack(Rack::new(kernel.clone(), batch.size, is_torus))
            }
            kernel => {
                let (terrain, memory) = (
                    Terrain::new(&batch.rule, &self.transition),
                    batch.engine.machine.read().allowance(),
                );
                Way::Tiles(Tiles::new(kernel.clone(), terrain, memory).into())
            }
        }
    }

    /// Notes that so many more generations of a board are done, and fails if the work is cancelled.
    fn report(&self, generations: u64, reporter: &mut Reporter<'_>) -> Result<()> {
        let done = self
            .done
            .fetch_add(generations, Relaxed)
            .saturating_add(generations);
        reporter.report(done as f64 / self.lengths.frames as f64 / self.batch.count() as f64)
    }

    fn in_rack(
        &self,
        rack: &mut Rack,
        boards: &[u8],
        mut output: Output<'_>,
        reporter: &mut Reporter<'_>,
    ) -> Result<()> {
        let (lengths, last) = (self.lengths, self.lengths.frames - 1);
        let (count, mut next) = (boards.len() / lengths.area, 0);
        (boards.chunks(lengths.area).enumerate()).for_each(|(lane, board)| rack.load(lane, board));
        let mut look = |rack: &Rack| {
            if output.wants_every_generation() || next == last {
                let populations = LazyCell::new(|| rack.populations());
                for lane in 0..count {
                    output.record(
                        (lane, next),
                        lengths,
                        |out| rack.draw(lane, out),
                        || populations[lane],
                    );
                }
            }
            next += 1;
        };
        look(rack);
        let (mut left, stride) = (last, (PER_REPORT / self.rate / 8.0) as u64 + 1);
        loop {
            let generations = left.min(stride);
            rack.advance(generations, &mut look);
            left -= generations;
            self.report(
                (generations + u64::from(left == 0)) * count as u64,
                reporter,
            )?;
            if left == 0 {
                return Ok(());
            }
        }
    }

    fn in_tiles<'t>(
        &self,
        tiles: &mut Tiles,
        board: &[u8],
        mut output: Output<'_>,
        team: &dyn Fn() -> Option<&'t Team>,
        reporter: &mut Reporter<'_>,
    ) -> Result<()> {
        let (window, last) = (self.batch.window(), self.lengths.frames - 1);
        tiles.clear();
        tiles.cover_grid()?;
        tiles.add_states(window, board)?;
        let (first, stride) = if output.wants_every_generation() {
            (0, 1)
        } else {
            (last, last)
        };
        for generation in first..=last {
            let mut left = stride.min(generation);
            // Handing a lone short pass to a team would take longer than the pass.
            let is_long = self.rate * left as f64 > WORTH_THREADS / 8.0;
            while left > 0 {
                let before = left;
                tiles.advance(&mut left, PER_REPORT, is_long.then(team).flatten())?;
                self.report(before - left, reporter)?;
            }
            if matches!(output, Output::Population(_)) {
                tiles.measure();
            }
            let (draw, population) = (
                |out: &mut _| tiles.draw(window, out),
                || tiles.extent().population,
            );
            output.record((0, generation), self.lengths, draw, population);
        }
        self.report(1, reporter)
    }

    fn by_leaps(
        &self,
        board: &[u8],
        mut output: Output<'_>,
        reporter: &mut Reporter<'_>,
    ) -> Result<()> {
        let (batch, Area { start: [x, y], .. }) = (self.batch, self.batch.window());
        let window = Rect::new(x, y, batch.size[0], batch.size[1]);
        let start = batch
            .engine
            .state_pattern(&window, board, batch.rule.clone())?;
        let [before, after] =
            [0, 1].map(|more| (self.done.load(Relaxed) + more) as f64 / batch.count() as f64);
        let later = reporter.part(before..after, |reporter| {
            start.advance_reporting(&batch.generations, reporter)
        })?;
        let states = later.to_dense(&window)?;
        output.record(
            (0, 0),
            self.lengths,
            |out| out.copy_from_slice(&states),
            || 0,
        );
        self.report(1, reporter)
    }
}
