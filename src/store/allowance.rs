//! Memory that operations hold beside the store, charged against the same limit.

use std::hash::Hash;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use super::Map;
use super::limit::{Limit, OVERDRAFT, refused};
use crate::cancel::Cancel;
use crate::error::Result;
use crate::sys::can_spare;

/// Allowances check with the system each time that they grow by this much.
const ASK_EVERY: usize = 512 << 10;

/// Memory that an operation holds outside the store. Dropping this gives it back.
pub(crate) struct Allowance {
    limit: Arc<Limit>,
    bytes: usize,
    /// Every recursion over a tree fills a table as it goes, so [`Self::insert`] is where it stops.
    cancel: Option<Cancel>,
}

impl Allowance {
    pub(super) fn new(limit: &Arc<Limit>) -> Self {
        Self {
            limit: limit.clone(),
            bytes: 0,
            cancel: None,
        }
    }

    /// One that holds nothing yet, under the same limit.
    pub fn another(&self) -> Self {
        Self::new(&self.limit)
    }

    pub fn watching(mut self, cancel: Option<&Cancel>) -> Self {
        self.cancel = cancel.cloned();
        self
    }

    /// Fails if the work is cancelled.
    #[inline]
    pub fn check(&self) -> Result<()> {
        self.cancel.as_ref().map_or(Ok(()), Cancel::check)
    }

    /// Charges `bytes` against the memory limit.
    pub fn take(&mut self, bytes: usize) -> Result<()> {
        self.charge(bytes, false)
    }

    /// As [`take`](Self::take). The system is not asked for what `is_allocated` already.
    pub fn charge(&mut self, bytes: usize, is_allocated: bool) -> Result<()> {
        let store = self.limit.interned.load(Relaxed);
        let held = store + self.limit.side.load(Relaxed);
        // A large store has spent most of the overdraft on rounding up to whole huge pages.
        let overdraft = OVERDRAFT - (store / 4).min(OVERDRAFT / 4 * 3);
        let needed = held.saturating_add(bytes).saturating_sub(overdraft) / 17 * 16;
        if self.limit.cap(needed) < needed {
            return Err(self.limit.exceeded());
        }
        let is_due = held.saturating_add(bytes) / ASK_EVERY != held / ASK_EVERY;
        if is_due && !is_allocated && !can_spare(bytes) {
            return Err(refused());
        }
        self.limit.side.fetch_add(bytes, Relaxed);
        self.bytes += bytes;
        Ok(())
    }

    /// As [`take`](Self::take), if it then holds at most one of so many `parts` of the limit.
    pub fn take_within(&mut self, bytes: usize, parts: usize) -> Result<()> {
        let whole = self.bytes.saturating_add(bytes).saturating_mul(parts);
        match self.limit.cap(whole) < whole {
            true => Err(self.limit.exceeded()),
            false => self.take(bytes),
        }
    }

    /// Drops a list that [`push`](Self::push) has filled.
    pub fn discard<T>(&mut self, list: Vec<T>) {
        self.give_back(list.capacity() * size_of::<T>());
    }

    fn give_back(&mut self, bytes: usize) {
        let bytes = bytes.min(self.bytes);
        self.limit.side.fetch_sub(bytes, Relaxed);
        self.bytes -= bytes;
    }

    /// Makes sure that `map` can take one more entry.
    #[inline]
    pub fn reserve<K: Eq + Hash, V>(&mut self, map: &mut Map<K, V>) -> Result<()> {
        if map.len() == map.capacity() {
            let old = map.allocation_size();
            self.take(2 * old)?;
            map.try_reserve(map.len().max(14)).map_err(|_| refused())?;
            self.give_back(old);
        }
        Ok(())
    }

    #[inline]
    pub fn insert<K: Eq + Hash, V>(&mut self, map: &mut Map<K, V>, key: K, value: V) -> Result<()> {
        self.check()?;
        self.reserve(map)?;
        map.insert(key, value);
        Ok(())
    }

    #[inline]
    pub fn push<T>(&mut self, list: &mut Vec<T>, item: T) -> Result<()> {
        if list.len() == list.capacity() {
            let more = (list.len() / 2).max(8);
            self.take(more * size_of::<T>())?;
            list.try_reserve_exact(more).map_err(|_| refused())?;
        }
        list.push(item);
        Ok(())
    }
}

impl Drop for Allowance {
    fn drop(&mut self) {
        self.give_back(self.bytes);
    }
}
