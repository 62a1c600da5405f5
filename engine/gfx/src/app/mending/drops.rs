//! Files that are dropped on the window.

use std::path::PathBuf;

use macroquad::miniquad::window::dropped_file_path;
use macroquad::prelude::get_dropped_files;

#[derive(Default)]
pub(in crate::app) struct Drops {
    latest: Option<PathBuf>,
}

impl Drops {
    pub(in crate::app) fn take(&mut self) -> Option<PathBuf> {
        #[cfg(target_os = "linux")]
        if let Some(file) = crate::platform::take_dropped_file() {
            return Some(file);
        }
        if !cfg!(windows) {
            return get_dropped_files().into_iter().find_map(|file| file.path);
        }
        // There miniquad notes the file, and sends no event.
        let before = std::mem::replace(&mut self.latest, dropped_file_path(0));
        self.latest.clone().filter(|_| self.latest != before)
    }
}
