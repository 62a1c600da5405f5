//! What differs between a desktop and a browser. Both halves have the same items.

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod desktop;
mod devices;
#[cfg(not(target_os = "linux"))]
mod keyboard;
#[cfg(target_os = "linux")]
mod x11;

#[cfg(target_family = "wasm")]
pub(crate) use browser::*;
#[cfg(not(target_family = "wasm"))]
pub(crate) use desktop::*;
pub(crate) use devices::{Keystroke, Pad, Tone, Typing};
#[cfg(not(target_os = "linux"))]
pub(crate) use keyboard::Keyboard;
#[cfg(target_os = "linux")]
pub(crate) use x11::{Keyboard, drops::take_dropped_file};

pub(crate) const IS_BROWSER: bool = cfg!(target_family = "wasm");

/// Seconds since 1970.
pub(crate) fn unix_time() -> u64 {
    macroquad::miniquad::date::now() as u64
}
