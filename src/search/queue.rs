//! Handing soups to threads, and gathering what they found in order.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use parking_lot::Mutex;

use super::SoupCensus;
use crate::cancel::Cancel;

/// The most soups that a thread takes at once.
const MAX_BATCH: u64 = 128;

pub(super) struct SoupQueue {
    numbers: Range<u64>,
    next: AtomicU64,
    /// How many soups have been run, in batches that are finished or not.
    done: AtomicU64,
    /// The census of each unbroken range of finished soups, by its first. Only a batch in hand lies
    /// between two, so they are no more than the threads, however long that one takes.
    finished: Mutex<BTreeMap<u64, SoupCensus>>,
    lifetime_to_beat: AtomicU64,
    pub stop: Cancel,
}

impl SoupQueue {
    /// The first `done` of the soups are not wanted.
    pub fn new(numbers: Range<u64>, done: u64) -> Self {
        Self {
            next: (numbers.start + done).into(),
            numbers,
            done: done.into(),
            finished: Mutex::default(),
            lifetime_to_beat: 0.into(),
            stop: Cancel::new(),
        }
    }

    /// How many soups are yet to be taken.
    pub fn left(&self) -> u64 {
        self.numbers.end.saturating_sub(self.next.load(Relaxed))
    }

    /// The next soups, if any are still wanted. Towards the end they are fewer, so that the
    /// threads finish together.
    pub fn take(&self, threads: usize) -> Option<Range<u64>> {
        let batch = |start: u64| {
            let left = self
                .numbers
                .end
                .checked_sub(start)
                .filter(|&left| left > 0)?;
            Some(start..start + (left / (16 * threads as u64)).clamp(1, MAX_BATCH))
        };
        if self.stop.is_cancelled() {
            return None;
        }
        let taken = (self.next).fetch_update(Relaxed, Relaxed, |start| Some(batch(start)?.end));
        batch(taken.ok()?)
    }

    /// Notes for [`fraction`](Self::fraction) that more soups have been run.
    pub fn count(&self, soups: u64) {
        self.done.fetch_add(soups, Relaxed);
    }

    /// Hands in the census of the soups from `first` on.
    pub fn finish(&self, first: u64, mut found: SoupCensus) {
        let mut finished = self.finished.lock();
        if let Some(after) = finished.remove(&(first + found.soups)) {
            found.merge(after);
        }
        match finished.range_mut(..first).next_back() {
            Some((start, before)) if start + before.soups == first => before.merge(found),
            _ => drop(finished.insert(first, found)),
        }
    }

    /// The part of the soups that has been run.
    pub fn fraction(&self) -> f64 {
        let count = self.numbers.end.saturating_sub(self.numbers.start);
        self.done.load(Relaxed) as f64 / count.max(1) as f64
    }

    /// Gives up the census of the soups from the first `known` on to the next that is not finished.
    pub fn finished_after(&self, known: u64) -> Option<SoupCensus> {
        self.finished.lock().remove(&(self.numbers.start + known))
    }

    /// As that of the soups that have been given up, which any result will include.
    pub fn lifetime_to_beat(&self) -> u64 {
        self.lifetime_to_beat.load(Relaxed)
    }

    pub fn set_lifetime_to_beat(&self, generations: u64) {
        self.lifetime_to_beat.store(generations, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn soups_that_end_in_any_order_count_up_to_the_first_gap() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..200 {
            let mut numbers: Vec<u64> = (5..15).collect();
            rng.shuffle(&mut numbers);
            numbers.truncate(rng.usize(..=10));
            let queue = SoupQueue::new(5..15, 0);
            for &number in &numbers {
                let census = SoupCensus {
                    soups: 1,
                    out_of_memory: [number].into(),
                    ..SoupCensus::default()
                };
                queue.finish(number, census);
            }
            let unbroken = (5..).take_while(|number| numbers.contains(number));
            let found = queue.finished_after(0).unwrap_or_default();
            assert_eq!(found.soups, unbroken.clone().count() as u64);
            assert!(found.out_of_memory.into_iter().eq(unbroken));
        }
    }
}
