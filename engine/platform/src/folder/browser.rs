//! A folder in a page: the names in the site's storage, or in memory, that share a prefix.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io;
use std::path::PathBuf;

use crate::browser::storage;
use crate::files::write_atomically;

thread_local! {
    static CACHE: RefCell<BTreeMap<String, Vec<u8>>> = RefCell::default();
}

/// A folder of a program's own files.
#[derive(Clone)]
pub struct Folder {
    prefix: String,
    is_in_memory: bool,
}

impl Folder {
    /// Where `program` keeps what its user has made. It holds only text.
    pub fn data(program: &str) -> Self {
        Self { prefix: format!("{program}/"), is_in_memory: false }
    }

    /// Where `program` keeps what it can do without. The site's storage is too small for that, so
    /// it lasts only as long as the page.
    pub fn cache(program: &str) -> Self {
        Self { is_in_memory: true, ..Self::data(program) }
    }

    /// The folder at `path`, as [`data_folder`](crate::files::data_folder) names it.
    pub fn at(path: PathBuf) -> Self {
        Self::data(&path.to_string_lossy())
    }

    /// The folder called `name` inside this one.
    pub fn join(&self, name: &str) -> Self {
        Self { prefix: self.key(name) + "/", is_in_memory: self.is_in_memory }
    }

    /// A page's files have no path that a person could open.
    pub fn path_of(&self, _name: &str) -> Option<PathBuf> {
        None
    }

    fn key(&self, name: &str) -> String {
        format!("{}{name}", self.prefix)
    }

    /// Each file's name, and its size in bytes.
    pub fn list(&self) -> Vec<(String, u64)> {
        let size = |key: &str| match self.is_in_memory {
            true => CACHE.with_borrow(|cache| cache.get(key).map(Vec::len)),
            // The second release deleted a file by leaving it empty.
            false => storage::read(key).map(|text| text.len()).filter(|&length| length > 0),
        };
        let describe = |key: String| {
            let name = key.strip_prefix(&self.prefix).filter(|name| !name.is_empty())?;
            Some((name.into(), size(&key)? as u64))
        };
        let keys = match self.is_in_memory {
            true => CACHE.with_borrow(|cache| cache.keys().cloned().collect()),
            false => storage::names(),
        };
        keys.into_iter().filter_map(describe).collect()
    }

    /// The name of each folder inside this one.
    pub fn folders(&self) -> Vec<String> {
        let folder_of = |(name, _): (String, u64)| Some(name.split_once('/')?.0.to_owned());
        let mut folders = Vec::from_iter(self.list().into_iter().filter_map(folder_of));
        folders.sort();
        folders.dedup();
        folders
    }

    /// Reads a whole file. The page's own limits are lower than any that is given here.
    ///
    /// # Errors
    /// If there is no such file.
    pub fn read(&self, name: &str, _most_bytes: u64) -> io::Result<Vec<u8>> {
        let file = match self.is_in_memory {
            true => CACHE.with_borrow(|cache| cache.get(&self.key(name)).cloned()),
            false => storage::read(&self.key(name)).map(Vec::from),
        };
        file.ok_or(io::ErrorKind::NotFound.into())
    }

    /// Replaces a file whole, or leaves it as it was.
    ///
    /// # Errors
    /// If the storage is full or turned off, or a file for it is not UTF-8 text.
    pub fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        if !self.is_in_memory {
            let text = str::from_utf8(bytes).map_err(io::Error::other)?;
            return write_atomically(self.key(name).as_ref(), text);
        }
        CACHE.with_borrow_mut(|cache| cache.insert(self.key(name), bytes.into()));
        Ok(())
    }

    /// Writes a new file whole, or not at all.
    ///
    /// # Errors
    /// If it cannot be written, or a file has that name already.
    pub fn create(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        if self.read(name, u64::MAX).is_ok_and(|file| !file.is_empty()) {
            return Err(io::ErrorKind::AlreadyExists.into());
        }
        self.write(name, bytes)
    }

    /// Runs `act`. The site's storage has no lock to take.
    ///
    /// # Errors
    /// Never, in a page.
    pub fn while_locked<T>(&self, act: impl FnOnce() -> T) -> io::Result<T> {
        Ok(act())
    }

    /// Deletes a file.
    ///
    /// # Errors
    /// Never, in a page.
    pub fn remove(&self, name: &str) -> io::Result<()> {
        if self.is_in_memory {
            CACHE.with_borrow_mut(|cache| cache.remove(&self.key(name)));
        } else {
            storage::remove(&self.key(name));
        }
        Ok(())
    }
}
