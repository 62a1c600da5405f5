//! Lists, names and writes the saved levels.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::io;

use ledgehop_game::sketch::{SharedLevel, Sketch, Theme};
use ledgehop_net::Stored;
use ledgehop_platform::time::unix_time;
use ledgehop_platform::{Folder, IS_BROWSER};

use super::index::{FileRecord, Index};
use crate::files::TITLE;

pub(super) const EXTENSION: &str = ".tmx";
/// Many times the size of the largest map that the editor writes.
pub(super) const MOST_MAP_BYTES: u64 = 4 << 20;
const INDEX: &str = "levels.toml";
const MOST_LISTED: usize = 500;

pub(crate) struct Library {
    /// Holds the tilesets and art that Tiled needs to open a level.
    root: Folder,
    levels: Folder,
    index: RefCell<Stored<Index>>,
}

/// A level, and the file that it was read from or written to.
#[derive(Clone)]
pub(crate) struct SavedLevel {
    pub(crate) file: String,
    pub(crate) sketch: Sketch,
    /// False if the file has gained something in Tiled that the editor would lose.
    pub(crate) is_whole: bool,
    bytes: Vec<u8>,
}

/// The start of a level's file name. Only the letters and digits of the level's name get into it.
pub(super) fn file_stem(sketch: &Sketch) -> String {
    let words = sketch.name().split(|it: char| !it.is_ascii_alphanumeric());
    let stem = Vec::from_iter(words.filter(|word| !word.is_empty())).join("-");
    if stem.is_empty() { "level".into() } else { stem.to_lowercase() }
}

impl Library {
    pub(crate) fn open() -> Self {
        Self::new(Folder::data(TITLE), Stored::in_config_folder(TITLE, INDEX))
    }

    #[cfg(test)]
    pub(super) fn in_folder(root: Folder) -> Self {
        let index = Stored::open(root.path_of(INDEX).unwrap());
        Self::new(root, index)
    }

    fn new(root: Folder, index: Stored<Index>) -> Self {
        Self { levels: root.join("levels"), root, index: index.into() }
    }

    /// When a file was last saved here, in seconds since 1970.
    pub(crate) fn saved_at(&self, file: &str) -> Option<u64> {
        Some(self.index.borrow().value.files.get(file)?.saved_at)
    }

    /// Notes that a file has just been written, in the editing `session` if there is one.
    pub(super) fn note_saved(&self, file: &str, session: Option<u32>) {
        let record = FileRecord { saved_at: unix_time(), session };
        self.change_index(|index| _ = index.files.insert(file.into(), record));
    }

    /// The level itself is safe whether or not this works.
    fn change_index(&self, change: impl FnOnce(&mut Index)) {
        if let Err(error) = self.index.borrow_mut().update(change) {
            tracing::debug!("the list of levels was not saved: {error}");
        }
    }

    /// The file in which this player kept `shared` before a reload, if writing over it would lose nothing.
    pub(super) fn earlier_copy(&self, shared: &SharedLevel) -> Option<SavedLevel> {
        let index = self.index.borrow();
        let files =
            index.value.files.iter().filter(|(_, record)| record.session == Some(shared.id));
        files
            .filter_map(|(file, _)| self.read(file.clone()).ok())
            .find(|saved| shared.sketch.includes(&saved.sketch))
    }

    /// The newest file that holds exactly `sketch`.
    pub(crate) fn find(&self, sketch: &Sketch) -> Option<SavedLevel> {
        self.list()
            .into_iter()
            .filter_map(|(_, saved)| saved.ok())
            .find(|saved| saved.sketch == *sketch)
    }

    /// Where a person can find a level's file.
    pub(crate) fn path_of(&self, file: &str) -> Option<String> {
        Some(self.levels.path_of(file)?.display().to_string())
    }

    /// Each file, and what it holds or why it cannot be opened. The newest is first.
    pub(crate) fn list(&self) -> Vec<(String, Result<SavedLevel, String>)> {
        let mut files = Vec::from_iter(self.levels.list().into_iter().map(|(file, _)| file));
        files.retain(|file| file.ends_with(EXTENSION));
        files.sort_by_cached_key(|file| (Reverse(self.saved_at(file)), file.clone()));
        files.into_iter().take(MOST_LISTED).map(|file| (file.clone(), self.read(file))).collect()
    }

    fn read(&self, file: String) -> Result<SavedLevel, String> {
        let bytes = self.levels.read(&file, MOST_MAP_BYTES).map_err(|error| error.to_string())?;
        let (sketch, is_whole) = Sketch::from_tmx(&bytes)?;
        Ok(SavedLevel { file, sketch, is_whole, bytes })
    }

    fn holds(&self, file: &str, map: &[u8]) -> bool {
        self.levels.read(file, MOST_MAP_BYTES).is_ok_and(|bytes| bytes == map)
    }

    /// Writes over the file of `before`, unless that would lose what another program has put there.
    pub(super) fn save(
        &self,
        sketch: &Sketch,
        before: Option<&SavedLevel>,
    ) -> io::Result<SavedLevel> {
        let bytes = sketch.to_tmx().into_bytes();
        self.write_theme(sketch.theme())?;
        let file = match before.filter(|it| it.is_whole && self.holds(&it.file, &it.bytes)) {
            Some(before) => self.levels.write(&before.file, &bytes).map(|()| before.file.clone()),
            None => self.create(sketch, &bytes),
        }?;
        Ok(SavedLevel { file, sketch: sketch.clone(), is_whole: true, bytes })
    }

    /// Adds the map that `sketch` was read from, byte for byte, unless it is here already.
    pub(super) fn add(&self, sketch: &Sketch, map: &[u8]) -> io::Result<()> {
        let is_same = |(file, size): &(String, u64)| {
            file.ends_with(EXTENSION) && *size == map.len() as u64 && self.holds(file, map)
        };
        if !self.levels.list().iter().any(is_same) {
            self.write_theme(sketch.theme())?;
            self.note_saved(&self.create(sketch, map)?, None);
        }
        Ok(())
    }

    /// Writes a new file, and gives its name. The number in it also avoids the names that Windows
    /// reserves.
    fn create(&self, sketch: &Sketch, map: &[u8]) -> io::Result<String> {
        let taken = self.levels.list();
        let stem = file_stem(sketch);
        let files = (1..).map(|number| format!("{stem}-{number}{EXTENSION}"));
        let is_free = |file: &String| taken.iter().all(|(it, _)| !it.eq_ignore_ascii_case(file));
        for file in files.filter(is_free).take(MOST_LISTED) {
            match self.levels.create(&file, map) {
                // Another window on this machine has just taken the name, for the same level.
                Err(_) if self.levels.read(&file, MOST_MAP_BYTES).is_ok() => {}
                result => return result.map(|()| file),
            }
        }
        Err(io::ErrorKind::AlreadyExists.into())
    }

    /// A page's levels cannot be opened in Tiled, so they need no theme beside them.
    fn write_theme(&self, theme: Theme) -> io::Result<()> {
        let is_missing = |name: &String| self.root.path_of(name).is_some_and(|it| !it.exists());
        for name in theme.files().filter(|name| !IS_BROWSER && is_missing(name)) {
            self.root.write(&name, ledgehop_assets::file(name.as_ref()).unwrap_or_default())?;
        }
        Ok(())
    }

    pub(super) fn remove(&self, file: &str) -> io::Result<()> {
        self.levels.remove(file)?;
        self.change_index(|index| index.files.retain(|listed, _| listed != file));
        Ok(())
    }
}
