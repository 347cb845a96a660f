//! The memory limit, and how much of it is taken.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use crate::error::Error;
use crate::sys::memory_size;

/// Any machine has this much, so smaller jobs skip the cost of asking.
const SURELY_AVAILABLE: usize = 16 << 20;

/// Allowances may pass the limit by this plus a sixteenth, so that a full store can be read.
pub(super) const OVERDRAFT: usize = 4 << 20;

pub(super) struct Limit {
    pub bytes: OnceLock<usize>,
    /// Bytes in the store's two interners.
    pub interned: AtomicUsize,
    /// Bytes charged to allowances.
    pub side: AtomicUsize,
}

impl Limit {
    pub fn new(bytes: Option<usize>) -> Arc<Self> {
        Arc::new(Self {
            bytes: bytes.map(OnceLock::from).unwrap_or_default(),
            interned: 0.into(),
            side: 0.into(),
        })
    }

    pub fn get(&self) -> usize {
        *self.bytes.get_or_init(default_limit)
    }

    /// As much of `wanted` bytes as the limit allows.
    pub fn cap(&self, wanted: usize) -> usize {
        match self.bytes.get() {
            None if wanted <= SURELY_AVAILABLE => wanted,
            _ => wanted.min(self.get()),
        }
    }

    /// As much of `wanted` bytes as the two interners together may have.
    pub fn cap_store(&self, wanted: usize) -> usize {
        let side = self.side.load(Relaxed).saturating_sub(OVERDRAFT);
        self.cap(wanted.saturating_add(side)).saturating_sub(side)
    }

    pub fn exceeded(&self) -> Error {
        let limit = self.get() as f64 / f64::from(1 << 20);
        Error::out_of_memory(format_args!(
            "the work does not fit in the limit of {limit:.1} MiB"
        ))
    }
}

/// Half of what the system allows.
fn default_limit() -> usize {
    usize::try_from(memory_size() / 2)
        .unwrap_or(usize::MAX / 2)
        .max(SURELY_AVAILABLE)
}

pub(super) fn refused() -> Error {
    Error::out_of_memory("the system refused to allocate more")
}
