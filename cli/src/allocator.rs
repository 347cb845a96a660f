//! Keeps the C allocator from holding on to memory that the engine has given back.
#![allow(unsafe_code)]

/// Has large blocks go back to the system as soon as they are freed.
///
/// glibc otherwise learns to keep them, which is quicker but can take a tight run past its limit.
pub fn release_promptly() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: `mallopt` takes no pointer, and only changes where later allocations come from.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 128 << 10);
    }
}
