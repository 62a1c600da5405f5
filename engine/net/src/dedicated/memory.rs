//! Giving back to the system the memory that a server is done with.

pub(super) use system::{release_starting_code, release_unused};

#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[expect(unsafe_code, reason = "the allocator and the loader have only C interfaces")]
mod system {
    use std::ffi::{c_int, c_void};

    /// glibc otherwise keeps what was freed after a crowd has left.
    pub(in super::super) fn release_unused() {
        // SAFETY: it takes no pointer, and locks whatever it touches.
        unsafe { libc::malloc_trim(0) };
    }

    /// Unmaps the program's read-only pages. Those that run again come back from the page cache, and
    /// those for flags, level files and linking never do.
    pub(in super::super) fn release_starting_code() {
        // It would wipe out a debugger's breakpoints.
        if cfg!(debug_assertions) {
            return;
        }
        // SAFETY: the callback does not use its last argument.
        unsafe { libc::dl_iterate_phdr(Some(release_object), std::ptr::null_mut()) };
    }

    unsafe extern "C" fn release_object(
        object: *mut libc::dl_phdr_info,
        _: usize,
        _: *mut c_void,
    ) -> c_int {
        // SAFETY: the loader gives a sound object. A segment that cannot be written is the same as its
        // file, and only pages that lie wholly inside one are dropped.
        unsafe {
            let page = libc::sysconf(libc::_SC_PAGESIZE) as usize;
            let object = &*object;
            let segments = std::slice::from_raw_parts(object.dlpi_phdr, object.dlpi_phnum.into());
            let loaded = segments.iter().filter(|segment| segment.p_type == libc::PT_LOAD);
            for segment in loaded.filter(|segment| segment.p_flags & libc::PF_W == 0) {
                let start = object.dlpi_addr.wrapping_add(segment.p_vaddr) as usize;
                let first = start.next_multiple_of(page);
                let length =
                    (start + segment.p_filesz as usize).saturating_sub(first) / page * page;
                libc::madvise(first as *mut c_void, length, libc::MADV_DONTNEED);
            }
        }
        0
    }
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
mod system {
    pub(in super::super) fn release_unused() {}

    pub(in super::super) fn release_starting_code() {}
}
