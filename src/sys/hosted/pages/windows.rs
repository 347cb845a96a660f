//! Pages on Windows, with the functions of `unix.rs`.

use std::ops::Range;
use std::ptr::{NonNull, null};

use windows_sys::Win32::System::Memory::{
    MEM_COMMIT, MEM_DECOMMIT, MEM_RELEASE, MEM_RESERVE, PAGE_READWRITE, VirtualAlloc, VirtualFree,
};

pub fn take(bytes: usize) -> Option<NonNull<u8>> {
    // SAFETY: the system chooses an address that is not in use.
    NonNull::new(
        unsafe { VirtualAlloc(null(), bytes, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE) }.cast(),
    )
}

/// The addresses stay reserved until [`free`].
///
/// # Safety
///
/// The range of what was taken at `start` begins a page, and is never used again.
pub unsafe fn give_back(start: NonNull<u8>, bytes: Range<usize>) {
    // A size of 0 would mean all of it.
    if !bytes.is_empty() {
        // SAFETY: the caller vouches for the range.
        unsafe {
            VirtualFree(
                start.add(bytes.start).as_ptr().cast(),
                bytes.len(),
                MEM_DECOMMIT,
            )
        };
    }
}

/// # Safety
///
/// Nothing that was taken at `start` is used again.
pub unsafe fn free(start: NonNull<u8>, _held: Range<usize>) {
    // SAFETY: a release takes the first address and a size of 0.
    unsafe { VirtualFree(start.as_ptr().cast(), 0, MEM_RELEASE) };
}
