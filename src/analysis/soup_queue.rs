//! Handing soups to threads, and gathering what they found in order.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use parking_lot::Mutex;

use super::SoupCensus;
use crate::step::Cancel;

pub(super) struct Queue {
    numbers: Range<u64>,
    next: AtomicU64,
    /// The census of each unbroken range of finished soups, by its first. Only a soup in hand lies
    /// between two, so they are no more than the threads, however long that one takes.
    finished: Mutex<BTreeMap<u64, SoupCensus>>,
    pub stop: Cancel,
}

impl Queue {
    pub fn new(numbers: Range<u64>) -> Self {
        Self {
            next: numbers.start.into(),
            numbers,
            finished: Mutex::default(),
            stop: Cancel::new(),
        }
    }

    /// The number of the next soup, if any is still wanted.
    pub fn take(&self) -> Option<u64> {
        let following = |next| (next < self.numbers.end).then(|| next + 1);
        let wanted = !self.stop.is_cancelled();
        wanted.then(|| self.next.fetch_update(Relaxed, Relaxed, following).ok())?
    }

    pub fn finish(&self, number: u64, mut found: SoupCensus) {
        let mut finished = self.finished.lock();
        if let Some(after) = finished.remove(&(number + 1)) {
            found.merge(after);
        }
        match finished.range_mut(..number).next_back() {
            Some((first, before)) if first + before.soups == number => before.merge(found),
            _ => drop(finished.insert(number, found)),
        }
    }

    /// The part of the soups that is finished.
    pub fn fraction(&self) -> f64 {
        let done: u64 = self.finished.lock().values().map(|range| range.soups).sum();
        done as f64 / self.numbers.end.saturating_sub(self.numbers.start).max(1) as f64
    }

    /// The census of the soups before the first that is not finished.
    pub fn into_unbroken(self) -> SoupCensus {
        let first = self.finished.into_inner().remove(&self.numbers.start);
        first.unwrap_or_default()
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
            let queue = Queue::new(5..15);
            for &number in &numbers {
                let found = SoupCensus {
                    soups: 1,
                    out_of_memory: [number].into(),
                    ..SoupCensus::default()
                };
                queue.finish(number, found);
            }
            let unbroken = (5..).take_while(|number| numbers.contains(number));
            let found = queue.into_unbroken();
            assert_eq!(found.soups, unbroken.clone().count() as u64);
            assert!(found.out_of_memory.into_iter().eq(unbroken));
        }
    }
}
