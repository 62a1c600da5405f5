//! What a folder holds that leads to a map.

use std::io;
use std::path::{Path, PathBuf};

const MAP_EXTENSIONS: [&str; 5] = ["tmx", "tmj", "json", "world", "ldtk"];
const MOST_ENTRIES: usize = 2000;

/// A folder's folders, and then its maps.
pub(super) struct Listing {
    pub(super) folder: PathBuf,
    pub(super) entries: Vec<(bool, PathBuf)>,
}

impl Listing {
    pub(super) fn read(folder: &Path) -> io::Result<Self> {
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
