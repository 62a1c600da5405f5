//! The note in a tab's session storage.

use crate::browser::storage;
use crate::folder::Folder;

/// A secret that a reload of this tab gets, and no other tab does.
pub struct RestartNote;

impl RestartNote {
    /// The tab keeps the note itself, so the folder is not used.
    pub fn new(_folder: &Folder) -> Self {
        Self
    }

    /// The note from before the reload. A tab has only its own, so that one is always wanted.
    pub fn take_over(&mut self, _is_wanted: impl Fn(&str) -> bool) -> Option<String> {
        storage::take_note()
    }

    /// Sets the note, or withdraws it.
    pub fn set(&mut self, text: Option<&str>) {
        storage::keep_note(text.unwrap_or_default());
    }

    /// A tab's note does not expire.
    pub fn keep_fresh(&mut self) {}
}
