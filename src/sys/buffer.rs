//! Zeroed arrays that grow without copying and sit on huge pages once they are large.
#![allow(unsafe_code)]

use std::ops::{Deref, DerefMut};
use std::ptr::NonNull;

use bytemuck::Zeroable;

use super::{Pages, can_spare};

pub(super) const HUGE_PAGE: usize = 2 << 20;

/// Below this many bytes the allocator is quicker than the operating system.
const MAP_FROM: usize = 256 << 10;

/// The allocator or the operating system has no more memory to give.
#[derive(Debug)]
pub(crate) struct Refused;

/// A slice of values that need no dropping.
pub(crate) struct Buffer<T> {
    /// Points into `memory`, at valid values.
    items: NonNull<[T]>,
    memory: Memory<T>,
}

enum Memory<T> {
    Heap(Vec<T>),
    /// Whole huge pages, all zero beyond `items`.
    Mapped(Pages),
}

// SAFETY: a buffer owns its items, as a `Vec` does.
unsafe impl<T: Send> Send for Buffer<T> {}
// SAFETY: a shared buffer gives only shared access to its items.
unsafe impl<T: Sync> Sync for Buffer<T> {}

impl<T: Zeroable> Buffer<T> {
    pub fn new() -> Self {
        const { assert!(!std::mem::needs_drop::<T>() && align_of::<T>() <= 4096) };
        Self {
            items: NonNull::slice_from_raw_parts(NonNull::dangling(), 0),
            memory: Memory::Heap(Vec::new()),
        }
    }

    /// Does a piece of what would make it slow to [resize](Self::resize) to `len` items, and tells
    /// whether none was left.
    pub fn get_ready(&mut self, len: usize) -> bool {
        let bytes = whole_pages(len.saturating_mul(size_of::<T>()));
        match (&mut self.memory, bytes) {
            (Memory::Mapped(pages), Ok(bytes)) => pages.get_ready(bytes),
            _ => true,
        }
    }

    /// Keeps the first `len` items, adding zeroed ones if needed. On failure nothing changes.
    pub fn resize(&mut self, len: usize) -> Result<(), Refused> {
        let bytes = len.checked_mul(size_of::<T>()).ok_or(Refused)?;
        let old_bytes = size_of_val::<[T]>(self);
        // Queries make side tables in proportion to the store.
        if bytes > old_bytes.max(MAP_FROM) && !can_spare(bytes - old_bytes + bytes / 16) {
            return Err(Refused);
        }
        let start = match &mut self.memory {
            Memory::Heap(items) if bytes < MAP_FROM => {
                items
                    .try_reserve_exact(len.saturating_sub(items.len()))
                    .map_err(|_| Refused)?;
                items.resize_with(len, T::zeroed);
                items.as_mut_ptr()
            }
            Memory::Heap(items) => {
                let mut pages = Pages::new(whole_pages(bytes)?)?;
                let start = pages.as_mut_ptr();
                // SAFETY: the two regions are distinct, and each has at least this many bytes.
                unsafe {
                    start.copy_from_nonoverlapping(items.as_ptr().cast(), bytes.min(old_bytes))
                };
                self.memory = Memory::Mapped(pages);
                start.cast()
            }
            Memory::Mapped(pages) => {
                let mapped = whole_pages(bytes)?;
                pages.resize(mapped)?;
                let start = pages.as_mut_ptr();
                let dropped = old_bytes.clamp(bytes, mapped) - bytes;
                // SAFETY: this range ends within the pages, and nothing refers into them.
                unsafe { start.add(bytes).write_bytes(0, dropped) };
                start.cast()
            }
        };
        let start = NonNull::new(start).expect("allocations are not null");
        self.items = NonNull::slice_from_raw_parts(start, len);
        Ok(())
    }
}

impl<T> Buffer<T> {
    /// The number of items in a huge page.
    pub const PER_PAGE: usize = HUGE_PAGE / size_of::<T>();

    pub fn pager(&self) -> Pager<'_> {
        match &self.memory {
            Memory::Heap(_) => Pager(None),
            Memory::Mapped(pages) => Pager(Some(pages)),
        }
    }
}

/// Fetches a buffer's pages before they are needed.
#[derive(Clone, Copy, Default)]
pub(crate) struct Pager<'a>(Option<&'a Pages>);

impl Pager<'_> {
    /// Has the system supply the page that is `ahead` after that of byte `offset`, if it starts
    /// before byte `end`.
    ///
    /// A fresh page is slow to get. This changes no item, so one thread can do it for another.
    pub fn fault_in(self, offset: usize, ahead: usize, end: usize) {
        let start = (offset / HUGE_PAGE + ahead) * HUGE_PAGE;
        if let Some(pages) = self.0.filter(|_| start < end) {
            pages.fault_in(start..start + HUGE_PAGE);
        }
    }
}

fn whole_pages(bytes: usize) -> Result<usize, Refused> {
    bytes
        .max(1)
        .checked_next_multiple_of(HUGE_PAGE)
        .ok_or(Refused)
}

impl<T> Deref for Buffer<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: `items` is aligned, owned by `memory`, and holds written or zeroed values.
        unsafe { self.items.as_ref() }
    }
}

impl<T> DerefMut for Buffer<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as for `deref`, and `&mut self` makes the access exclusive.
        unsafe { self.items.as_mut() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn resizing_keeps_the_first_items_and_adds_zeros() {
        let (mut buffer, mut model) = (Buffer::<u64>::new(), Vec::new());
        for len in [5, 2, 900, 40_000, 700_000, 300_000, 300_001, 600_000, 3, 70] {
            while !buffer.get_ready(len) {}
            buffer.resize(len).unwrap();
            model.resize(len, 0);
            buffer.pager().fault_in(0, 1, 8 * len);
            assert!(*buffer == *model, "{len}");
            buffer.fill(len as u64);
            model.fill(len as u64);
        }
        assert!(buffer.resize(usize::MAX / 16).is_err());
        assert!(*buffer == *model);
    }
}
