//! Files that are dropped on the window, where miniquad's own handling serves.

use std::path::PathBuf;

pub(crate) fn listen(_window: Option<u32>) {}

pub(crate) fn take() -> Option<PathBuf> {
    macroquad::prelude::get_dropped_files().into_iter().find_map(|file| file.path)
}
