//! The atomics and the lock that cursors and the memo are written in.
//!
//! They are traits so that loom can check the very code that runs.

use std::sync::atomic::{AtomicU32, AtomicU64, Ordering};

pub(super) trait Atomic<T>: Sync {
    fn load(&self, order: Ordering) -> T;

    fn store(&self, value: T, order: Ordering);

    /// Stores `value` if `expected` is there, and tells whether it was.
    fn replace(&self, expected: T, value: T, order: Ordering) -> bool;
}

macro_rules! impl_atomic {
    ($($atomic:ty: $value:ty),*) => {$(
        impl Atomic<$value> for $atomic {
            #[inline(always)]
            fn load(&self, order: Ordering) -> $value {
                self.load(order)
            }

            #[inline(always)]
            fn store(&self, value: $value, order: Ordering) {
                self.store(value, order)
            }

            #[inline(always)]
            fn replace(&self, expected: $value, value: $value, order: Ordering) -> bool {
                self.compare_exchange(expected, value, order, Ordering::Relaxed).is_ok()
            }
        }
    )*};
}

impl_atomic!(AtomicU32: u32, AtomicU64: u64);
#[cfg(all(test, target_os = "linux", target_arch = "x86_64"))]
impl_atomic!(loom::sync::atomic::AtomicU32: u32, loom::sync::atomic::AtomicU64: u64);

pub(super) trait Lock<T>: Sync {
    fn new(value: T) -> Self;

    fn with<R>(&self, work: impl FnOnce(&mut T) -> R) -> R;

    fn get_mut(&mut self) -> &mut T;
}

impl<T: Send> Lock<T> for parking_lot::Mutex<T> {
    fn new(value: T) -> Self {
        Self::new(value)
    }

    fn with<R>(&self, work: impl FnOnce(&mut T) -> R) -> R {
        work(&mut self.lock())
    }

    fn get_mut(&mut self) -> &mut T {
        self.get_mut()
    }
}
