//! Leaves the allocator something for the small allocations that cannot fail without aborting.

use memmap2::MmapMut;

const HEADROOM: usize = 6 << 20;

/// Whether the system would grant `bytes` and still have some to spare, as it may not under
/// `ulimit -v`. Asking costs two system calls and touches no memory.
pub(super) fn can_spare(bytes: usize) -> bool {
    MmapMut::map_anon(bytes.saturating_add(HEADROOM)).is_ok()
}
