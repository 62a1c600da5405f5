//! The page's timer, which goes on in a hidden tab.

use crate::page_task::PageTask;

#[link(wasm_import_module = "ledgehop")]
unsafe extern "C" {
    safe fn timer_hold(change: i32);
}

#[unsafe(no_mangle)]
extern "C" fn run_page_tasks() {
    PageTask::run_all();
}

/// While one of these exists, every [`PageTask`] runs every few milliseconds, and a hidden tab is given
/// ten frames a second.
pub struct Timer(());

impl Timer {
    /// Starts the timer, unless it is running already.
    pub fn hold() -> Self {
        timer_hold(1);
        Self(())
    }
}

impl Drop for Timer {
    fn drop(&mut self) {
        timer_hold(-1);
    }
}
