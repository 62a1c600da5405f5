//! What differs between a desktop and a browser, and between desktops. Each has the same items.

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(windows))]
mod console;
#[cfg(not(target_family = "wasm"))]
mod desktop;
mod devices;
#[cfg(not(any(target_os = "linux", windows)))]
mod drops;
#[cfg(not(target_os = "linux"))]
mod keyboard;
#[cfg(windows)]
mod windows;
#[cfg(target_os = "linux")]
mod x11;

#[cfg(target_family = "wasm")]
pub(crate) use browser::*;
#[cfg(not(windows))]
pub(crate) use console::*;
#[cfg(not(target_family = "wasm"))]
pub(crate) use desktop::*;
pub(crate) use devices::{Keystroke, Pad, Tone, Typing};
#[cfg(not(any(target_os = "linux", windows)))]
pub(crate) use drops::Drops;
#[cfg(not(target_os = "linux"))]
pub(crate) use keyboard::Keyboard;
#[cfg(windows)]
pub(crate) use windows::{console::*, drops::Drops};
#[cfg(target_os = "linux")]
pub(crate) use x11::{Keyboard, drops::Drops};

pub(crate) const IS_BROWSER: bool = cfg!(target_family = "wasm");

/// Seconds since 1970.
pub(crate) fn unix_time() -> u64 {
    macroquad::miniquad::date::now() as u64
}
