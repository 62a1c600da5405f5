//! The process: its arguments, its output, its signals, its limits and how it reports a failure.

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod desktop;
#[cfg(windows)]
mod windows;

#[cfg(target_family = "wasm")]
pub use browser::*;
#[cfg(not(target_family = "wasm"))]
pub use desktop::*;
#[cfg(windows)]
pub use windows::{join_console, show_failure};

/// Only on Windows does a program with a window need to find the console that started it.
#[cfg(not(windows))]
pub fn join_console() {}

/// Only on Windows does a program with a window need a message box for its failure.
#[cfg(not(windows))]
pub fn show_failure(_title: &str, _message: &str) {}
