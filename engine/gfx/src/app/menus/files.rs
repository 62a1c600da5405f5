//! The page that finds a map on the disk.

use std::io;
use std::path::{Path, PathBuf};

use ledgehop_core::printable;

use super::context::Context;
use crate::Color;

const MAP_EXTENSIONS: [&str; 5] = ["tmx", "tmj", "json", "world", "ldtk"];
const MOST_ENTRIES: usize = 2000;

/// A folder's folders, and then its maps.
pub(super) struct Listing {
    folder: PathBuf,
    entries: Vec<(bool, PathBuf)>,
}

impl Listing {
    fn read(folder: &Path) -> io::Result<Self> {
        let is_shown = |(is_file, path): &(bool, PathBuf)| {
            let is_hidden =
                path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
            let extension = path.extension().unwrap_or_default();
            !is_hidden
                && (!is_file
                    || MAP_EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known)))
        };
        let paths = folder.read_dir()?.flatten().map(|entry| entry.path());
        let entries = paths.map(|path| (!path.is_dir(), path)).filter(is_shown);
        let mut entries = Vec::from_iter(entries.take(MOST_ENTRIES));
        entries.sort();
        Ok(Self { folder: folder.into(), entries })
    }
}

impl Context<'_, '_> {
    pub(super) fn files(&mut self) -> &'static str {
        const TITLE: &str = "Open a map";
        let listing = self.drafts.listing.get_or_insert_with(|| {
            let here = std::env::current_dir().unwrap_or_default();
            Listing::read(&here).unwrap_or(Listing { folder: here, entries: Vec::new() })
        });
        self.list.note("Choose a Tiled or LDtk file, or drop one on the window.", Color::MUTED);
        self.list.quote(&printable(&listing.folder.to_string_lossy()), Color::WHITE);
        let mut chosen = listing
            .folder
            .parent()
            .filter(|_| self.list.entry("..", "folder"))
            .map(|up| (false, up.into()));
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
        TITLE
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
