//! A desktop's devices: a window of its own, and real keys.

mod clipboard;
#[cfg(feature = "system-fonts")]
mod fonts;
mod gamepads;
mod sound;
mod window;

pub(crate) use clipboard::{copy, paste};
#[cfg(feature = "system-fonts")]
pub(crate) use fonts::SystemFonts;
pub(crate) use gamepads::Gamepads;
pub(crate) use sound::{AudioOutput, Clip, clip_from_file, clip_from_samples};
pub(crate) use window::{allow_composing, check_display, open_window, shortest_frame};

/// Built without `system-fonts`, a desktop is like one that has no fonts installed.
#[cfg(not(feature = "system-fonts"))]
#[derive(Default)]
pub(crate) struct SystemFonts {}

#[cfg(not(feature = "system-fonts"))]
impl SystemFonts {
    pub(crate) fn draw(&mut self, _text: &str, _size: [u16; 2]) -> Option<(u16, Vec<u8>)> {
        None
    }
}
