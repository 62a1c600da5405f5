//! Recordings in the cache folder, and pictures where the player keeps them.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::PathBuf;

use directories::{ProjectDirs, UserDirs};

/// A folder of recordings.
pub(crate) struct Shelf(Option<PathBuf>);

impl Shelf {
    pub(crate) const MOST_BYTES: u64 = 50 << 20;

    pub(crate) fn open(program: &str) -> Self {
        Self(ProjectDirs::from("", "", program).map(|folders| folders.cache_dir().join("matches")))
    }

    #[cfg(test)]
    pub(crate) fn at(folder: PathBuf) -> Self {
        Self(Some(folder))
    }

    fn folder(&self) -> io::Result<&PathBuf> {
        self.0.as_ref().ok_or_else(no_home)
    }

    /// Each file's name and size.
    pub(crate) fn list(&self) -> Vec<(String, u64)> {
        let entries = self.folder().and_then(fs::read_dir).into_iter().flatten().flatten();
        let described = |entry: fs::DirEntry| {
            let about = entry.metadata().ok().filter(fs::Metadata::is_file)?;
            Some((entry.file_name().into_string().ok()?, about.len()))
        };
        entries.filter_map(described).collect()
    }

    pub(crate) fn read(&self, name: &str) -> io::Result<Vec<u8>> {
        fs::read(self.folder()?.join(name))
    }

    pub(crate) fn write(&mut self, name: &str, bytes: Vec<u8>) -> io::Result<()> {
        fs::create_dir_all(self.folder()?)?;
        fs::write(self.folder()?.join(name), bytes)
    }

    pub(crate) fn remove(&mut self, name: &str) -> io::Result<()> {
        fs::remove_file(self.folder()?.join(name))
    }
}

fn no_home() -> io::Error {
    io::Error::other("there is no home folder")
}

/// Gives where it went.
pub(crate) fn save_picture(name: &str, bytes: &[u8]) -> io::Result<String> {
    let folders = UserDirs::new().ok_or_else(no_home)?;
    let path = folders.picture_dir().unwrap_or(folders.home_dir()).join(name);
    File::create_new(&path)?.write_all(bytes)?;
    Ok(path.display().to_string())
}
