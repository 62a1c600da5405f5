//! The page that finds a map on the disk.

use std::path::Path;

use ledgehop_core::printable;

use super::context::Context;
use super::listing::Listing;
use crate::Color;

impl Context<'_, '_> {
    pub(super) fn files(&mut self) -> &'static str {
        let listing = self.drafts.listing.get_or_insert_with(|| {
            let here = std::env::current_dir().unwrap_or_default();
            Listing::read(&here).unwrap_or(Listing { folder: here, entries: Vec::new() })
        });
        self.list.note("Choose a Tiled or LDtk file, or drop one on the window.", Color::MUTED);
        self.list.quote(&printable(&listing.folder.to_string_lossy()), Color::WHITE);
        let mut chosen = None;
        if let Some(parent) = listing.folder.parent()
            && self.list.entry("..", "folder")
        {
            chosen = Some((false, parent.to_owned()));
        }
        for (is_file, path) in &listing.entries {
            let name = printable(&path.file_name().unwrap_or_default().to_string_lossy());
            if self.list.entry(&name, if *is_file { "" } else { "folder" }) {
                chosen = Some((*is_file, path.clone()));
            }
        }
        match chosen {
            Some((true, file)) => *self.to_mend = Some(file),
            Some((false, folder)) => self.enter_folder(&folder),
            None => {}
        }
        "Open a map"
    }

    fn enter_folder(&mut self, folder: &Path) {
        match Listing::read(folder) {
            Ok(listing) => {
                self.drafts.listing = Some(listing);
                self.drafts.error = None;
                self.list.focus_first();
            }
            Err(error) => self.drafts.error = Some(format!("That folder cannot be read: {error}")),
        }
    }
}
