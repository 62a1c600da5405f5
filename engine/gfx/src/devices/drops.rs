//! Files that are dropped on the window, where miniquad's own handling serves.

use std::path::PathBuf;

pub(crate) struct Drops;

impl Drops {
    pub(crate) fn open(_window: Option<u32>) -> Self {
        Self
    }

    pub(crate) fn take(&self) -> Option<PathBuf> {
        macroquad::prelude::get_dropped_files().into_iter().find_map(|file| file.path)
    }
}
