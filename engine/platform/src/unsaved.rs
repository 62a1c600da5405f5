//! Work that would be lost if the program ended.

use std::sync::atomic::{AtomicUsize, Ordering};

use crate::page;

static HOLDERS: AtomicUsize = AtomicUsize::new(0);

/// Hold one while the player has made something that could not be saved. The window then asks
/// before it quits, and a browser asks before it leaves the page.
#[derive(Debug)]
#[non_exhaustive]
pub struct UnsavedWork;

impl UnsavedWork {
    /// Marks work as unsaved, until the result is dropped.
    #[must_use]
    pub fn hold() -> Self {
        HOLDERS.fetch_add(1, Ordering::Relaxed);
        page::ask_before_leaving(true);
        Self
    }

    /// Whether any part of the program holds one.
    pub fn exists() -> bool {
        HOLDERS.load(Ordering::Relaxed) > 0
    }
}

impl Drop for UnsavedWork {
    fn drop(&mut self) {
        HOLDERS.fetch_sub(1, Ordering::Relaxed);
        page::ask_before_leaving(Self::exists());
    }
}
