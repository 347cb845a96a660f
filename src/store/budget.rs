//! The memory limit, and how the tables and the side tables of operations share it.

use std::hash::Hash;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use crate::error::{Error, Result};

/// The hash map for side tables.
pub(crate) type Map<K, V> = hashbrown::HashMap<K, V, std::hash::BuildHasherDefault<ahash::AHasher>>;

/// The hash set for side tables.
pub(crate) type Set<K> = hashbrown::HashSet<K, std::hash::BuildHasherDefault<ahash::AHasher>>;

/// Any machine has this much, so smaller jobs skip the cost of asking.
const SURELY_AVAILABLE: usize = 16 << 20;

/// Side tables may pass the limit by this plus a sixteenth, so that a full store can be read.
const OVERDRAFT: usize = 4 << 20;

/// Side tables check with the system each time that they grow by this much.
const ASK_EVERY: usize = 512 << 10;

pub(super) struct Budget {
    pub limit: OnceLock<usize>,
    /// Bytes in the store's two tables.
    pub tables: AtomicUsize,
    /// Bytes charged to allowances.
    side: AtomicUsize,
}

impl Budget {
    pub fn new(limit: Option<usize>) -> Arc<Self> {
        let limit = limit.map(OnceLock::from).unwrap_or_default();
        Arc::new(Self {
            limit,
            tables: 0.into(),
            side: 0.into(),
        })
    }

    pub fn limit(&self) -> usize {
        *self.limit.get_or_init(default_limit)
    }

    /// As much of `wanted` bytes as the limit allows.
    pub fn cap(&self, wanted: usize) -> usize {
        match self.limit.get() {
            None if wanted <= SURELY_AVAILABLE => wanted,
            _ => wanted.min(self.limit()),
        }
    }

    /// As much of `wanted` bytes as the two tables together may have.
    pub fn cap_tables(&self, wanted: usize) -> usize {
        let side = self.side.load(Relaxed).saturating_sub(OVERDRAFT);
        self.cap(wanted.saturating_add(side)).saturating_sub(side)
    }

    pub fn exceeded(&self) -> Error {
        let limit = self.limit() as f64 / f64::from(1 << 20);
        Error::out_of_memory(format_args!(
            "the work does not fit in the limit of {limit:.1} MiB"
        ))
    }
}

/// Half of what the system allows.
fn default_limit() -> usize {
    usize::try_from(super::available::bytes() / 2)
        .unwrap_or(usize::MAX / 2)
        .max(SURELY_AVAILABLE)
}

pub(super) fn refused() -> Error {
    Error::out_of_memory("the system refused to allocate more")
}

/// Memory that an operation holds outside the store. Dropping this gives it back.
pub(crate) struct Allowance {
    budget: Arc<Budget>,
    bytes: usize,
}

impl Allowance {
    pub(super) fn new(budget: &Arc<Budget>) -> Self {
        Self {
            budget: budget.clone(),
            bytes: 0,
        }
    }

    /// Charges `bytes` against the memory limit.
    pub fn take(&mut self, bytes: usize) -> Result<()> {
        let tables = self.budget.tables.load(Relaxed);
        let held = tables + self.budget.side.load(Relaxed);
        // Large tables have spent most of the overdraft on rounding up to whole huge pages.
        let overdraft = OVERDRAFT - (tables / 4).min(OVERDRAFT / 4 * 3);
        let needed = held.saturating_add(bytes).saturating_sub(overdraft) / 17 * 16;
        if self.budget.cap(needed) < needed {
            return Err(self.budget.exceeded());
        }
        if held.saturating_add(bytes) / ASK_EVERY != held / ASK_EVERY && !super::can_spare(bytes) {
            return Err(refused());
        }
        self.budget.side.fetch_add(bytes, Relaxed);
        self.bytes += bytes;
        Ok(())
    }

    fn give_back(&mut self, bytes: usize) {
        let bytes = bytes.min(self.bytes);
        self.budget.side.fetch_sub(bytes, Relaxed);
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
