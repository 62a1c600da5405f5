//! A folder of a program's own files.

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod desktop;

#[cfg(target_family = "wasm")]
pub use browser::Folder;
#[cfg(not(target_family = "wasm"))]
pub use desktop::Folder;
