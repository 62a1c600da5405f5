//! What differs between a desktop and a browser. Both halves have the same items.

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod desktop;
mod devices;

#[cfg(target_family = "wasm")]
pub(crate) use browser::*;
#[cfg(not(target_family = "wasm"))]
pub(crate) use desktop::*;
pub(crate) use devices::{Pad, Typing};

pub(crate) const IS_BROWSER: bool = cfg!(target_family = "wasm");
