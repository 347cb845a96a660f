//! Hints to the processor's cache. Where it takes none, they do nothing.
#![allow(unsafe_code)]

/// Starts to fetch the first and the last cache line of `items[index]`, which need not exist.
#[inline(always)]
pub(crate) fn prefetch<T>(items: &[T], index: usize) {
    let first = items.as_ptr().wrapping_add(index).cast::<i8>();
    prefetch_line(first);
    if size_of::<T>() > align_of::<T>() {
        prefetch_line(first.wrapping_add(size_of::<T>() - 1));
    }
}

/// Starts to fetch the cache line at an address, which need not be valid.
#[inline(always)]
pub(crate) fn prefetch_line<T>(address: *const T) {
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

/// Stands in for a list of prefetches where there are none, and elsewhere does nothing. A loop that
/// only reads lets the processor have more reads under way than one that also does the work.
#[inline(always)]
pub(crate) fn touch<T>(places: &[T], read: impl Fn(&T) -> u32) {
    if !cfg!(any(target_arch = "x86_64", target_arch = "aarch64")) {
        let mut sum = 0;
        for place in places {
            sum ^= read(place);
        }
        std::hint::black_box(sum);
    }
}
