//! A system with no files, threads or virtual memory, and perhaps no clock: WebAssembly.

use std::io;
use std::num::NonZeroUsize;
use std::ops::Range;
use std::time::Duration;

use super::Refused;

/// What is assumed of the memory: half of what 32 bits can address.
const MEMORY_BYTES: u64 = 2 << 30;

/// The largest request for a stack that the caller's own can serve. Requests allow for builds that
/// are not optimised, and are several times what is really filled.
const STACK_BYTES: usize = 3 << 20;

/// What is kept free for the small allocations that cannot fail gently.
const RESERVE_BYTES: usize = 8 << 20;

pub(super) const HAS_CLOCK: bool = cfg!(feature = "web-time");
pub(crate) const HAS_FILES: bool = false;

#[cfg(feature = "web-time")]
pub(crate) use web_time::Instant;

/// A moment on a clock that stands still.
#[cfg(not(feature = "web-time"))]
#[derive(Clone, Copy)]
pub(crate) struct Instant;

#[cfg(not(feature = "web-time"))]
impl Instant {
    pub fn now() -> Self {
        Self
    }

    pub fn elapsed(&self) -> Duration {
        Duration::ZERO
    }
}

pub(crate) fn memory_size() -> u64 {
    MEMORY_BYTES
}

/// Only allocating tells. What is not touched costs nothing.
pub(crate) fn can_spare(bytes: usize) -> bool {
    let mut trial = Vec::<u8>::new();
    let fits = (trial.try_reserve_exact(bytes.saturating_add(RESERVE_BYTES))).is_ok();
    std::hint::black_box(trial);
    fits
}

#[derive(Clone, Copy, bytemuck::Zeroable)]
#[repr(C, align(4096))]
struct Page([u8; 4096]);

pub(super) struct Pages {
    pages: Vec<Page>,
    /// Where they are about to move to.
    next: Vec<Page>,
}

/// A fresh page is slow to write to. So many take a few milliseconds.
const PAGES_AT_ONCE: usize = 1024;

/// Pages that have to move get room for so many times as many again.
const ROOM: usize = 7;
/// Beyond this they only double, since addresses are few.
const MOST_SPARE_PAGES: usize = (256 << 20) / size_of::<Page>();

/// The room for `len` pages that move, to become `count`. What is not yet used takes only addresses.
fn roomy(len: usize, count: usize) -> usize {
    count.max(len + (ROOM * len).min(MOST_SPARE_PAGES.max(len)))
}

impl Pages {
    pub fn new(bytes: usize) -> Result<Self, Refused> {
        let (pages, next) = (Vec::new(), Vec::new());
        let mut pages = Self { pages, next };
        pages.resize(bytes).map(|()| pages)
    }

    pub fn as_mut_ptr(&mut self) -> *mut u8 {
        self.pages.as_mut_ptr().cast()
    }

    /// Clears some of the pages that so many `bytes` will take. This moves nothing.
    pub fn get_ready(&mut self, bytes: usize) -> bool {
        let (count, len) = (bytes.div_ceil(size_of::<Page>()), self.pages.len());
        let home = if count <= self.pages.capacity() {
            &mut self.pages
        } else if count <= self.next.capacity()
            || self.next.try_reserve_exact(roomy(len, count)).is_ok()
        {
            &mut self.next
        } else {
            return true;
        };
        let more = count.saturating_sub(home.len()).min(PAGES_AT_ONCE);
        home.resize_with(home.len() + more, bytemuck::Zeroable::zeroed);
        home.len() >= count
    }

    pub fn resize(&mut self, bytes: usize) -> Result<(), Refused> {
        let (count, len) = (bytes.div_ceil(size_of::<Page>()), self.pages.len());
        let (pages, mut next) = (&mut self.pages, std::mem::take(&mut self.next));
        if count > pages.capacity() && count <= next.len() {
            next[..len].copy_from_slice(pages);
            *pages = next;
        } else if count > pages.capacity() {
            drop(next);
            let roomy = pages.try_reserve_exact(roomy(len, count) - len);
            (roomy.or_else(|_| pages.try_reserve_exact(count - len))).map_err(|_| Refused)?;
        }
        pages.resize_with(count, bytemuck::Zeroable::zeroed);
        // Shrinking copies too, and `shrink_to_fit` would abort if there were no room for that.
        let mut snug = Vec::new();
        if count < len && count < pages.capacity() / 3 && snug.try_reserve_exact(count).is_ok() {
            snug.append(pages);
            *pages = snug;
        }
        Ok(())
    }

    pub fn fault_in(&self, _: Range<usize>) {}
}

pub(crate) fn cores() -> NonZeroUsize {
    NonZeroUsize::MIN
}

pub(crate) fn on_large_stack<T>(bytes: usize, work: impl FnOnce() -> T) -> io::Result<T> {
    match bytes {
        ..=STACK_BYTES => Ok(work()),
        _ => Err(io::Error::other(
            "in WebAssembly they go up to about 2^500, or 10^150",
        )),
    }
}

pub(crate) fn supervise<E>(
    _threads: usize,
    _work: impl Fn() -> Result<(), E>,
    _interval: Duration,
    _watch: impl FnMut() -> Result<(), E>,
    _stop: impl Fn(),
) -> Option<Result<(), E>> {
    None
}

pub(crate) fn in_order<J, T, E, W: FnMut(J) -> T>(
    _threads: usize,
    _jobs: impl Iterator<Item = Result<J, E>>,
    _worker: impl Fn() -> W,
    _report: impl FnMut(T) -> Result<(), E>,
) -> Option<Result<(), E>> {
    None
}

/// There is never a team.
pub(crate) enum Team {}

impl Team {
    pub fn new(_threads: usize, _stack_bytes: usize) -> Option<Self> {
        None
    }

    pub fn size(&self) -> usize {
        match *self {}
    }

    pub fn member() -> usize {
        0
    }

    pub fn run<T>(&self, _: impl FnOnce() -> T) -> T {
        match *self {}
    }

    pub fn join<A, B>(first: impl FnOnce() -> A, second: impl FnOnce() -> B) -> (A, B) {
        (first(), second())
    }

    pub fn share<P>(&self, _: impl Iterator<Item = P>, _: impl Fn(P)) {
        match *self {}
    }
}
