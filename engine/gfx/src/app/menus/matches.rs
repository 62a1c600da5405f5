//! The page of recent matches.

use super::context::Context;
use crate::Color;

impl Context<'_, '_> {
    pub(super) fn matches(&mut self) -> &'static str {
        let recordings = self.drafts.recordings.get_or_insert_with(|| self.recent.list());
        if recordings.is_empty() {
            self.list.note("Each match that you finish will be here.", Color::MUTED);
        }
        for recording in recordings {
            if !self.list.entry(&recording.title, &recording.age) {
                continue;
            }
            match self.recent.read(recording) {
                Ok(file) => *self.to_watch = Some(file),
                Err(error) => self.drafts.error = Some(format!("It cannot be read: {error}")),
            }
        }
        "Recent matches"
    }
}
