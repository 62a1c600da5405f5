//! A desktop: a window of its own, a command line and real keys.

mod files;
mod fonts;
mod gamepads;
mod sound;
mod window;

use std::ffi::OsString;
use std::fmt::Display;
use std::io::Write;

pub(crate) use files::{Shelf, save_picture};
pub(crate) use fonts::SystemFonts;
pub(crate) use gamepads::Gamepads;
pub(crate) use sound::Speaker;
pub(crate) use window::{check_display, open_window, shortest_frame};

use super::devices::Typing;

pub(crate) fn arguments() -> Vec<OsString> {
    std::env::args_os().collect()
}

/// A reader that has gone, as after `| head`, is no error.
pub(crate) fn print(text: impl Display) {
    writeln!(std::io::stdout(), "{text}").ok();
}

pub(crate) fn copy(text: &str) {
    macroquad::miniquad::window::clipboard_set(text);
}

/// Outside a text box, an input method would take the game's keys for the start of a word.
pub(crate) fn allow_composing(is_allowed: bool) {
    macroquad::miniquad::window::set_ime_enabled(is_allowed);
}

/// The page's own address. A desktop has none, nor any of what follows.
pub(crate) fn page_link() -> Option<String> {
    None
}

pub(crate) fn set_icon(_file: &[u8]) {}

pub(crate) fn pick_file() {}

pub(crate) fn take_file() -> Option<Vec<u8>> {
    None
}

pub(crate) fn take_note() -> Option<String> {
    None
}

pub(crate) fn keep_note(_: &str) {}

pub(crate) fn prefer_touch() -> bool {
    false
}

pub(crate) fn open_keyboard(_text: &str, _most: usize, _is_secret: bool) {}

pub(crate) fn close_keyboard() {}

pub(crate) fn poll_keyboard() -> Option<Typing> {
    None
}
