//! The screen, keyboard, gamepads, speaker and fonts. Every platform has the same items.

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod desktop;
#[cfg(not(any(target_os = "linux", windows)))]
pub(crate) mod drops;
mod input;
#[cfg(not(target_os = "linux"))]
mod keyboard;
#[cfg(not(target_os = "linux"))]
pub(crate) mod placement;
#[cfg(windows)]
mod windows;
#[cfg(target_os = "linux")]
mod x11;

#[cfg(target_family = "wasm")]
pub(crate) use browser::*;
#[cfg(not(target_family = "wasm"))]
pub(crate) use desktop::*;
pub(crate) use input::{Keystroke, Pad, Tone};
#[cfg(not(target_os = "linux"))]
pub(crate) use keyboard::Keyboard;
#[cfg(windows)]
pub(crate) use windows::drops;
#[cfg(target_os = "linux")]
pub(crate) use x11::{Keyboard, drops, placement};
