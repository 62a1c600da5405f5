//! Giving freed memory back to the system, which glibc otherwise keeps after a crowd has left.

#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[expect(unsafe_code, reason = "the allocator has only a C interface")]
pub(super) fn release_unused() {
    // SAFETY: it takes no pointer, and locks whatever it touches.
    unsafe { libc::malloc_trim(0) };
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub(super) fn release_unused() {}
