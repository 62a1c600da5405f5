//! A note that a run of a program leaves for the run that replaces it.

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod desktop;

#[cfg(target_family = "wasm")]
pub use browser::RestartNote;
#[cfg(not(target_family = "wasm"))]
pub use desktop::RestartNote;
