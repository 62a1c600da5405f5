//! `levels` in the data folder, beside the tilesets and art that Tiled needs to open them.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use directories::ProjectDirs;
use ledgehop_game::sketch::{Sketch, Theme};

use crate::files::TITLE;

/// Many times the largest that the editor writes.
const MOST_BYTES: u64 = 4 << 20;

pub(crate) struct Shelf(pub(crate) Option<PathBuf>);

impl Shelf {
    pub(crate) fn open() -> Self {
        Self(ProjectDirs::from("", "", TITLE).map(|folders| folders.data_dir().into()))
    }

    fn root(&self) -> io::Result<&Path> {
        self.0.as_deref().ok_or_else(|| io::Error::other("there is no home folder"))
    }

    fn path(&self, file: &str) -> io::Result<PathBuf> {
        Ok(self.root()?.join("levels").join(file))
    }

    /// Where a person can find it.
    pub(crate) fn place_of(&self, file: &str) -> Option<String> {
        Some(self.path(file).ok()?.display().to_string())
    }

    pub(crate) fn list(&self) -> Vec<String> {
        let entries = self.path("").and_then(fs::read_dir).into_iter().flatten().flatten();
        let files = entries.filter(|entry| entry.path().is_file());
        files.filter_map(|entry| entry.file_name().into_string().ok()).collect()
    }

    pub(crate) fn read(&self, file: &str) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        File::open(self.path(file)?)?.take(MOST_BYTES).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    /// A file that `is_new` never takes the place of another.
    pub(crate) fn write(
        &self,
        file: &str,
        map: &str,
        theme: Theme,
        is_new: bool,
    ) -> io::Result<()> {
        for name in theme.files() {
            let path = self.root()?.join(&name);
            if let Some(bytes) = ledgehop_assets::file(name.as_ref()).filter(|_| !path.exists()) {
                write_whole(&path, bytes, false)?;
            }
        }
        write_whole(&self.path(file)?, map.as_bytes(), is_new)
    }

    pub(crate) fn remove(&self, file: &str) -> io::Result<()> {
        fs::remove_file(self.path(file)?)
    }
}

fn write_whole(path: &Path, bytes: &[u8], is_new: bool) -> io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder)?;
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    file.as_file_mut().write_all(bytes)?;
    file.as_file().sync_all()?;
    let saved = if is_new { file.persist_noclobber(path) } else { file.persist(path) };
    saved.map(drop).map_err(|error| error.error)
}

/// A desktop has the files themselves.
pub(crate) fn download() -> Option<fn(&str, &Sketch) -> io::Result<()>> {
    None
}
