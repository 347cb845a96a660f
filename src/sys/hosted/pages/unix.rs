//! Pages on Linux, macOS and their kin.

use std::ops::Range;
use std::ptr::{NonNull, null_mut};

use rustix::mm::{MapFlags, ProtFlags, mmap_anonymous, munmap};

pub use self::give_back as free;

/// Zeros, which take no memory until they are touched.
pub fn take(bytes: usize) -> Option<NonNull<u8>> {
    let access = ProtFlags::READ | ProtFlags::WRITE;
    // SAFETY: the system chooses an address that is not in use.
    let start = unsafe { mmap_anonymous(null_mut(), bytes, access, MapFlags::PRIVATE) };
    NonNull::new(start.ok()?.cast())
}

/// # Safety
///
/// The range of what was taken at `start` is still held, begins a page, and is never used again.
pub unsafe fn give_back(start: NonNull<u8>, bytes: Range<usize>) {
    if !bytes.is_empty() {
        // SAFETY: the caller vouches for the range.
        let _ = unsafe { munmap(start.as_ptr().wrapping_add(bytes.start).cast(), bytes.len()) };
    }
}
