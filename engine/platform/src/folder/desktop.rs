//! A folder on the disk.

use std::fs::{self, File, TryLockError};
use std::path::PathBuf;
use std::time::{Duration, Instant};
use std::{io, thread};

use crate::files::{
    cache_folder, create_atomically, data_folder, no_home, read_limited, write_atomically,
};

const LOCK_FILE: &str = "lock";
/// A program that holds a lock for longer than this has most likely been suspended.
const LOCK_PATIENCE: Duration = Duration::from_secs(2);
const LOCK_RETRY: Duration = Duration::from_millis(2);

/// A folder of a program's own files. It is made when the first file is written.
#[derive(Clone)]
pub struct Folder(Option<PathBuf>);

impl Folder {
    /// Where `program` keeps what its user has made.
    pub fn data(program: &str) -> Self {
        Self(data_folder(program))
    }

    /// Where `program` keeps what it can do without.
    pub fn cache(program: &str) -> Self {
        Self(cache_folder(program))
    }

    /// The folder at `path`.
    pub fn at(path: PathBuf) -> Self {
        Self(Some(path))
    }

    /// The folder called `name` inside this one.
    pub fn join(&self, name: &str) -> Self {
        Self(self.path_of(name))
    }

    /// Where a person can find the file called `name`, unless there is no home folder.
    pub fn path_of(&self, name: &str) -> Option<PathBuf> {
        Some(self.0.as_ref()?.join(name))
    }

    fn path(&self, name: &str) -> io::Result<PathBuf> {
        self.path_of(name).ok_or_else(no_home)
    }

    /// Each file's name, and its size in bytes.
    pub fn list(&self) -> Vec<(String, u64)> {
        let entries = self.path("").and_then(fs::read_dir).into_iter().flatten().flatten();
        let describe = |entry: fs::DirEntry| {
            let metadata = fs::metadata(entry.path()).ok().filter(fs::Metadata::is_file)?;
            Some((entry.file_name().into_string().ok()?, metadata.len()))
        };
        entries.filter_map(describe).collect()
    }

    /// The name of each folder inside this one.
    pub fn folders(&self) -> Vec<String> {
        let entries = self.path("").and_then(fs::read_dir).into_iter().flatten().flatten();
        let folders = entries.filter(|entry| entry.path().is_dir());
        folders.filter_map(|entry| entry.file_name().into_string().ok()).collect()
    }

    /// Reads a whole file.
    ///
    /// # Errors
    /// If it cannot be read, or is larger than `most_bytes`.
    pub fn read(&self, name: &str, most_bytes: u64) -> io::Result<Vec<u8>> {
        read_limited(&self.path(name)?, most_bytes)
    }

    /// Replaces a file whole, or leaves it as it was.
    ///
    /// # Errors
    /// If it cannot be written.
    pub fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        write_atomically(&self.path(name)?, bytes)
    }

    /// Writes a new file whole, or not at all.
    ///
    /// # Errors
    /// If it cannot be written, or a file has that name already.
    pub fn create(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        create_atomically(&self.path(name)?, bytes)
    }

    /// Runs `act` while no other thread or program is inside this call for the same folder.
    ///
    /// # Errors
    /// If the folder cannot be locked, or another program keeps it locked for two seconds.
    pub fn while_locked<T>(&self, act: impl FnOnce() -> T) -> io::Result<T> {
        fs::create_dir_all(self.path("")?)?;
        let path = self.path(LOCK_FILE)?;
        let lock = File::options().write(true).create(true).truncate(false).open(path)?;
        let started = Instant::now();
        loop {
            match lock.try_lock() {
                Ok(()) => return Ok(act()),
                Err(TryLockError::Error(error)) => return Err(error),
                Err(TryLockError::WouldBlock) if started.elapsed() > LOCK_PATIENCE => {
                    return Err(io::Error::other("another program keeps it locked"));
                }
                Err(TryLockError::WouldBlock) => thread::sleep(LOCK_RETRY),
            }
        }
    }

    /// Deletes a file.
    ///
    /// # Errors
    /// If it cannot be deleted.
    pub fn remove(&self, name: &str) -> io::Result<()> {
        fs::remove_file(self.path(name)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_file_never_replaces_another_and_a_large_one_is_not_read() {
        let root = tempfile::tempdir().unwrap();
        let folder = Folder::at(root.path().into()).join("levels");
        folder.create("a", b"first").unwrap();
        assert_eq!(folder.create("a", b"second").unwrap_err().kind(), io::ErrorKind::AlreadyExists);
        assert_eq!(folder.read("a", 5).unwrap(), b"first");
        folder.write("a", b"second").unwrap();
        assert!(folder.read("a", 5).is_err());
        assert_eq!(folder.list(), [("a".into(), 6)]);
    }
}
