//! The monotonic clock, and the date.

use std::time::Duration;

/// Seconds on a clock that never runs backward.
#[cfg(target_family = "wasm")]
pub fn now() -> f64 {
    crate::browser::page::now()
}

/// Seconds on a clock that never runs backward.
#[cfg(not(target_family = "wasm"))]
pub fn now() -> f64 {
    use std::sync::LazyLock;
    use std::time::Instant;

    static START: LazyLock<Instant> = LazyLock::new(|| {
        #[cfg(windows)]
        use_fine_timer();
        Instant::now()
    });
    START.elapsed().as_secs_f64()
}

/// Whole seconds since 1970.
#[cfg(target_family = "wasm")]
pub fn unix_time() -> u64 {
    crate::browser::page::unix_time() as u64
}

/// Whole seconds since 1970.
#[cfg(not(target_family = "wasm"))]
pub fn unix_time() -> u64 {
    std::time::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_secs())
}

/// Blocks this thread. A page cannot block, so there it returns at once.
pub fn sleep(time: Duration) {
    if !crate::IS_BROWSER {
        std::thread::sleep(time);
    }
}

/// Windows would otherwise round every wait up to 15.6 ms, which is nearly a tick.
#[cfg(windows)]
#[expect(unsafe_code, reason = "Windows is reached through a C interface")]
fn use_fine_timer() {
    // SAFETY: it takes only a number of milliseconds, and lasts until the process ends.
    unsafe { windows_sys::Win32::Media::timeBeginPeriod(1) };
}
