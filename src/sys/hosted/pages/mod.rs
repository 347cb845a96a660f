//! Memory straight from the system.
//!
//! It comes and goes in whole [`HUGE_PAGE`]s, a multiple of the page on every system, be that 4, 16
//! or 64 KiB. The crate `memmap2` cannot give back a part of a mapping.
#![allow(unsafe_code)]

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

use std::ops::Range;
use std::ptr::NonNull;

use crate::sys::Refused;
#[cfg(any(doc, test, not(target_os = "linux")))]
use crate::sys::buffer::HUGE_PAGE;

/// What is left for the small allocations that cannot fail without aborting.
const HEADROOM: usize = 6 << 20;

/// Whether the system would grant `bytes` and still have some to spare, as it may not under
/// `ulimit -v`. Asking costs two system calls and touches no memory.
pub(crate) fn can_spare(bytes: usize) -> bool {
    Pages::untouched(bytes.saturating_add(HEADROOM)).is_ok()
}

/// Bytes that start as zeros, aligned to at least 4096.
pub(in crate::sys) struct Pages {
    start: NonNull<u8>,
    /// The offsets that have not been given back.
    held: Range<usize>,
}

// SAFETY: the pages are owned, and `&self` gives no access to their bytes.
unsafe impl Send for Pages {}
// SAFETY: as above.
unsafe impl Sync for Pages {}

impl Pages {
    fn untouched(bytes: usize) -> Result<Self, Refused> {
        let start = system::take(bytes).ok_or(Refused)?;
        Ok(Self {
            start,
            held: 0..bytes,
        })
    }

    pub fn new(bytes: usize) -> Result<Self, Refused> {
        let pages = Self::untouched(bytes)?;
        #[cfg(target_os = "linux")]
        pages.advise(0..bytes, rustix::mm::Advice::LinuxHugepage);
        Ok(pages)
    }

    /// There is nothing to do ahead of a resize: the system clears pages when they are first used.
    pub fn get_ready(&mut self, _bytes: usize) -> bool {
        true
    }

    pub fn as_mut_ptr(&mut self) -> *mut u8 {
        self.start.as_ptr()
    }

    /// Resizes where the system cannot move pages. Each old piece goes as soon as it is copied, so
    /// that the two together stay within the memory limit.
    #[cfg(any(test, not(target_os = "linux")))]
    fn resize_by_copying(&mut self, bytes: usize) -> Result<(), Refused> {
        if bytes <= self.held.end {
            // SAFETY: the range is held, and `&mut self` shows that nothing refers into it.
            unsafe { system::give_back(self.start, bytes..self.held.end) };
            self.held.end = bytes;
            return Ok(());
        }
        let larger = Self::new(bytes)?;
        while !self.held.is_empty() {
            let piece = self.held.start..self.held.start + HUGE_PAGE;
            // SAFETY: both hold this piece, and nothing refers into either.
            unsafe {
                let place = larger.start.add(piece.start);
                place.copy_from_nonoverlapping(self.start.add(piece.start), HUGE_PAGE);
                self.held.start = piece.end;
                system::give_back(self.start, piece);
            }
        }
        *self = larger;
        Ok(())
    }
}

#[cfg(target_os = "linux")]
impl Pages {
    /// Keeps the first `bytes`, perhaps at another address. On failure nothing changes.
    pub fn resize(&mut self, bytes: usize) -> Result<(), Refused> {
        let (start, may_move) = (self.start.as_ptr().cast(), rustix::mm::MremapFlags::MAYMOVE);
        // SAFETY: this is the whole mapping, and `&mut self` shows that nothing refers into it.
        let moved = unsafe { rustix::mm::mremap(start, self.held.end, bytes, may_move) };
        self.start = NonNull::new(moved.map_err(|_| Refused)?.cast()).ok_or(Refused)?;
        self.held.end = bytes;
        Ok(())
    }

    pub fn fault_in(&self, bytes: Range<usize>) {
        self.advise(bytes, rustix::mm::Advice::LinuxPopulateWrite);
    }

    /// A kernel that refuses only makes it slower.
    fn advise(&self, bytes: Range<usize>, advice: rustix::mm::Advice) {
        if bytes.end <= self.held.end {
            // SAFETY: the range is held, and neither kind of advice changes a byte.
            let _ = unsafe {
                rustix::mm::madvise(
                    self.start.add(bytes.start).as_ptr().cast(),
                    bytes.len(),
                    advice,
                )
            };
        }
    }
}

#[cfg(not(target_os = "linux"))]
impl Pages {
    pub fn resize(&mut self, bytes: usize) -> Result<(), Refused> {
        self.resize_by_copying(bytes)
    }

    pub fn fault_in(&self, _: Range<usize>) {}
}

impl Drop for Pages {
    fn drop(&mut self) {
        // SAFETY: this is all that is held, and nothing refers into it any more.
        unsafe { system::free(self.start, self.held.clone()) };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn copying_keeps_the_first_bytes_and_adds_zeros() {
        let (mut pages, mut model) = (Pages::new(HUGE_PAGE).unwrap(), Vec::new());
        for count in [1, 3, 2, 2, 5, 1, 4] {
            pages.resize_by_copying(count * HUGE_PAGE).unwrap();
            model.resize(count * HUGE_PAGE, 0);
            // SAFETY: the pages have so many bytes, and nothing else refers to them.
            let bytes = unsafe { std::slice::from_raw_parts_mut(pages.as_mut_ptr(), model.len()) };
            assert!(*bytes == *model, "{count}");
            for at in (0..model.len()).step_by(4001) {
                (bytes[at], model[at]) = (at as u8 ^ count as u8, at as u8 ^ count as u8);
            }
        }
        assert!(pages.resize_by_copying(usize::MAX / 2 + 1).is_err());
    }
}
