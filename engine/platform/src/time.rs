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
    use windows_sys::Win32::System::Threading::{
        GetCurrentProcess, PROCESS_POWER_THROTTLING_CURRENT_VERSION,
        PROCESS_POWER_THROTTLING_IGNORE_TIMER_RESOLUTION, PROCESS_POWER_THROTTLING_STATE,
        ProcessPowerThrottling, SetProcessInformation,
    };

    // Windows 11 takes the fine timer from a program whose window is hidden, unless it opts out.
    let state = PROCESS_POWER_THROTTLING_STATE {
        Version: PROCESS_POWER_THROTTLING_CURRENT_VERSION,
        ControlMask: PROCESS_POWER_THROTTLING_IGNORE_TIMER_RESOLUTION,
        StateMask: 0,
    };
    let size = size_of_val(&state) as u32;
    // SAFETY: the call only reads `state`, whose size it is given. An older Windows refuses it harmlessly.
    unsafe {
        SetProcessInformation(
            GetCurrentProcess(),
            ProcessPowerThrottling,
            (&raw const state).cast(),
            size,
        )
    };
    // SAFETY: it takes only a number of milliseconds, and lasts until the process ends.
    unsafe { windows_sys::Win32::Media::timeBeginPeriod(1) };
}
