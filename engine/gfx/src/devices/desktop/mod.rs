//! A desktop's devices: a window of its own, and real keys.

mod fonts;
mod gamepads;
mod sound;
mod window;

pub(crate) use fonts::SystemFonts;
pub(crate) use gamepads::Gamepads;
pub(crate) use sound::Speaker;
pub(crate) use window::{allow_composing, check_display, open_window, shortest_frame};
