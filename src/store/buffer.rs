//! Zeroed arrays that grow without copying and sit on huge pages once they are large.
#![allow(unsafe_code)]

use std::ops::{Deref, DerefMut};
use std::ptr::NonNull;

use bytemuck::Zeroable;
use memmap2::MmapMut;

const HUGE_PAGE: usize = 2 << 20;

/// Below this many bytes the allocator is quicker than the operating system.
const MAP_FROM: usize = 256 << 10;

/// The allocator or the operating system has no more memory to give.
#[derive(Debug)]
pub(super) struct Refused;

/// A slice of values that need no dropping.
pub(super) struct Buffer<T> {
    /// Points into `memory`, at valid values.
    items: NonNull<[T]>,
    memory: Memory<T>,
}

enum Memory<T> {
    Heap(Vec<T>),
    /// Whole huge pages, all zero beyond `items`.
    Mapped(MmapMut),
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

    /// Keeps the first `len` items, adding zeroed ones if needed. On failure nothing changes.
    pub fn resize(&mut self, len: usize) -> Result<(), Refused> {
        let bytes = len.checked_mul(size_of::<T>()).ok_or(Refused)?;
        let old_bytes = size_of_val::<[T]>(self);
        // Queries make side tables in proportion to the store.
        if bytes > old_bytes.max(MAP_FROM) && !super::can_spare(bytes - old_bytes + bytes / 16) {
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
            #[cfg(target_os = "linux")]
            Memory::Mapped(map) => {
                let mapped = whole_pages(bytes)?;
                // SAFETY: the mapping is anonymous, so all of it is backed at any size, and
                // `&mut self` shows that nothing refers into it.
                unsafe { map.remap(mapped, memmap2::RemapOptions::new().may_move(true)) }
                    .map_err(|_| Refused)?;
                map[bytes..old_bytes.clamp(bytes, mapped)].fill(0);
                map.as_mut_ptr().cast()
            }
            _ => {
                let mut map = MmapMut::map_anon(whole_pages(bytes)?).map_err(|_| Refused)?;
                // Small pages work too, only slower.
                #[cfg(target_os = "linux")]
                let _ = map.advise(memmap2::Advice::HugePage);
                let start = map.as_mut_ptr();
                // SAFETY: the two regions are distinct, and each has at least this many bytes.
                unsafe {
                    start.copy_from_nonoverlapping(self.items.as_ptr().cast(), bytes.min(old_bytes))
                };
                self.memory = Memory::Mapped(map);
                start.cast()
            }
        };
        let start = NonNull::new(start).expect("allocations are not null");
        self.items = NonNull::slice_from_raw_parts(start, len);
        Ok(())
    }
}

impl<T> Buffer<T> {
    /// Has the system supply the page that `items[index]` is in, unless it has already.
    ///
    /// A fresh page is slow to get. This changes no item, so one thread can do it for another.
    pub fn fault_in(&self, index: usize) {
        #[cfg(target_os = "linux")]
        if let Memory::Mapped(map) = &self.memory {
            let page = index * size_of::<T>() / HUGE_PAGE * HUGE_PAGE;
            // Old kernels refuse, and then the page comes when it is first written.
            let _ = map.advise_range(memmap2::Advice::PopulateWrite, page, HUGE_PAGE);
        }
        let _ = index;
    }

    /// The number of items in a huge page.
    pub const PER_PAGE: usize = HUGE_PAGE / size_of::<T>();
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
        // SAFETY: `items` is aligned, owned by `memory`, and holds values that were written or zeroed.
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

/// Starts to fetch the first and the last cache line of `items[index]`, which need not exist.
#[inline(always)]
pub(super) fn prefetch<T>(items: &[T], index: usize) {
    let first = items.as_ptr().wrapping_add(index).cast::<i8>();
    prefetch_line(first);
    if size_of::<T>() > align_of::<T>() {
        prefetch_line(first.wrapping_add(size_of::<T>() - 1));
    }
}

/// Starts to fetch the cache line at an address, which need not be valid.
#[inline(always)]
pub(super) fn prefetch_line<T>(address: *const T) {
    let address = address.cast::<i8>();
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch cannot fault, and every x86-64 processor has it.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address);
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: a prefetch cannot fault and changes nothing.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{0}]", in(reg) address, options(nostack, readonly, preserves_flags));
    }
    let _ = address;
}
