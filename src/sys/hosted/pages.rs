//! Memory straight from the system.
#![allow(unsafe_code)]

use std::ops::Range;

use memmap2::MmapMut;

use crate::sys::Refused;

/// What is left for the small allocations that cannot fail without aborting.
const HEADROOM: usize = 6 << 20;

/// Whether the system would grant `bytes` and still have some to spare, as it may not under
/// `ulimit -v`. Asking costs two system calls and touches no memory.
pub(crate) fn can_spare(bytes: usize) -> bool {
    MmapMut::map_anon(bytes.saturating_add(HEADROOM)).is_ok()
}

/// Bytes that start as zeros, aligned to at least 4096.
pub(in crate::sys) struct Pages(MmapMut);

impl Pages {
    pub fn new(bytes: usize) -> Result<Self, Refused> {
        let map = MmapMut::map_anon(bytes).map_err(|_| Refused)?;
        // Small pages work too, only slower.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Ok(Self(map))
    }

    pub fn as_mut_ptr(&mut self) -> *mut u8 {
        self.0.as_mut_ptr()
    }
}

#[cfg(target_os = "linux")]
impl Pages {
    /// Keeps the first `bytes`, perhaps at another address. On failure nothing changes.
    pub fn resize(&mut self, bytes: usize) -> Result<(), Refused> {
        let options = memmap2::RemapOptions::new().may_move(true);
        // SAFETY: the mapping is anonymous, so all of it is backed at any size, and `&mut self`
        // shows that nothing refers into it.
        unsafe { self.0.remap(bytes, options) }.map_err(|_| Refused)
    }

    pub fn fault_in(&self, bytes: Range<usize>) {
        // Old kernels refuse, and then a page comes when it is first written.
        let _ = (self.0).advise_range(memmap2::Advice::PopulateWrite, bytes.start, bytes.len());
    }
}

#[cfg(not(target_os = "linux"))]
impl Pages {
    pub fn resize(&mut self, bytes: usize) -> Result<(), Refused> {
        let (mut other, kept) = (Self::new(bytes)?, bytes.min(self.0.len()));
        other.0[..kept].copy_from_slice(&self.0[..kept]);
        *self = other;
        Ok(())
    }

    pub fn fault_in(&self, _: Range<usize>) {}
}
