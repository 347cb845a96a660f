//! The threads of a search, and the one that adds up what they find.

use std::ops::Range;
use std::time::Duration;

use super::queue::SoupQueue;
use super::runner::SoupRunner;
use super::tally::SoupTally;
use super::{SoupCensus, SoupSearch};
use crate::control::Control;
use crate::engine::Engine;
use crate::error::{ErrorKind, Result};
use crate::step::Reporter;
use crate::sys::supervise;

/// Fewer threads run if each would have less memory than this.
const LEAST_SHARE: usize = 16 << 20;

/// What a thread may take beyond its engine's limit: its bitmap, its lookahead, an overdraft, and its
/// tables' last pages.
const THREAD_OVERHEAD: usize = 16 << 20;

/// The time between two reports of progress.
const POLL: Duration = Duration::from_millis(20);

/// The census of `numbers`. An error that cuts it short or keeps it from being saved has that of an
/// unbroken range from the first.
pub(super) fn search(
    search: &SoupSearch,
    numbers: Range<u64>,
    reporter: &mut Reporter<'_>,
) -> Result<SoupCensus> {
    let tally = search.tally(numbers.clone())?;
    let queue = &SoupQueue::new(numbers, tally.found().soups);
    let mut coordinator = Coordinator {
        search,
        queue,
        engine: search.limits.clone().threads(1).build(),
        tally,
    };
    let outcome = reporter.part(0.0..1.0, |reporter| coordinator.run(reporter));
    coordinator.gather();
    let outcome = match outcome {
        // Only a save fails with `Io`, and a second would fare no better.
        Err(error) if error.kind() == ErrorKind::Io => Err(error),
        outcome => coordinator.tally.save().and(outcome),
    };
    let found = coordinator.tally.into_found();
    match outcome {
        Ok(()) => Ok(found),
        Err(error) => Err(error.with_partial(found)),
    }
}

struct Coordinator<'a> {
    search: &'a SoupSearch,
    queue: &'a SoupQueue,
    /// It has all the memory.
    engine: Engine,
    tally: SoupTally,
}

impl Coordinator<'_> {
    fn run(&mut self, reporter: &mut Reporter<'_>) -> Result<()> {
        let (search, queue, limit) = (self.search, self.queue, self.engine.memory_limit());
        let threads = (search.limits.clone().build().machine.useful_threads())
            .min(1 + limit.saturating_sub(LEAST_SHARE) / (LEAST_SHARE + THREAD_OVERHEAD))
            .min(queue.left().try_into().unwrap_or(usize::MAX))
            .max(1);
        let share = (limit - (threads - 1) * THREAD_OVERHEAD) / threads;
        let mut crowded_out = self.tally.found().out_of_memory.clone();

        let work = |reporter: &mut Reporter<'_>, between: &mut dyn FnMut() -> Result<()>| {
            let engine = search.limits.clone().threads(1).memory_limit(share).build();
            let mut runner = SoupRunner::new(search, &engine, queue)?;
            while let Some(numbers) = queue.take(threads) {
                let done = queue.fraction();
                let outcome =
                    reporter.part(done..done, |reporter| runner.run(numbers.clone(), reporter));
                queue.finish(numbers.start, runner.take_found());
                outcome.and_then(|()| between())?;
            }
            Ok(())
        };
        let on_a_thread = || {
            work(
                &mut Control::new().cancel_on(&queue.stop).reporter(),
                &mut || Ok(()),
            )
        };
        let watch = || {
            self.watch()?;
            reporter.report(queue.fraction())
        };
        supervise(threads, on_a_thread, POLL, watch, || queue.stop.cancel())
            .unwrap_or_else(|| work(reporter, &mut || self.watch()))?;

        // So that the result does not depend on the threads, a soup gets all their memory.
        self.gather();
        if threads > 1 {
            crowded_out.clone_from(&self.tally.found().out_of_memory);
        }
        for number in crowded_out {
            let mut runner = SoupRunner::new(search, &self.engine, queue)?;
            reporter.part(1.0..1.0, |reporter| {
                runner.run(number..number + 1, reporter)
            })?;
            let (found, again) = (self.tally.found_mut(), runner.take_found());
            found.soups -= 1;
            found.unsettled.remove(&number);
            found.out_of_memory.remove(&number);
            found.merge(again);
        }
        Ok(())
    }

    fn watch(&mut self) -> Result<()> {
        self.gather();
        if self.tally.is_due() {
            self.tally.save()?;
        }
        self.queue
            .set_lifetime_to_beat(self.tally.found().lifetime_to_beat());
        Ok(())
    }

    /// Takes over the finished soups that follow on from those in the tally.
    fn gather(&mut self) {
        if let Some(next) = self.queue.finished_after(self.tally.found().soups) {
            self.tally.add(next);
        }
    }
}
