//! The site's storage, which holds text by name. A path is such a name.

use std::io;
use std::path::{Path, PathBuf};

use crate::browser::{page, storage};

/// Where `program` keeps its settings.
pub fn config_folder(program: &str) -> Option<PathBuf> {
    Some(program.into())
}

/// Where `program` keeps what its user has made or earned.
pub fn data_folder(program: &str) -> Option<PathBuf> {
    Some(program.into())
}

/// A page has no cache, because its storage is too small for levels.
pub fn cache_folder(_program: &str) -> Option<PathBuf> {
    None
}

/// Whether nothing is stored under this path.
pub fn is_absent(path: &Path) -> bool {
    storage::read(&path.to_string_lossy()).is_none()
}

/// Reads a whole file. The browser's own limit on storage is lower than any that is given here.
///
/// # Errors
/// If there is no such file.
pub fn read_limited(path: &Path, _most_bytes: u64) -> io::Result<Vec<u8>> {
    storage::read(&path.to_string_lossy()).map(Vec::from).ok_or(io::ErrorKind::NotFound.into())
}

/// Replaces a file whole, or leaves it as it was.
///
/// # Errors
/// If the storage is full or turned off.
pub fn write_atomically(path: &Path, bytes: impl AsRef<[u8]>) -> io::Result<()> {
    let text = str::from_utf8(bytes.as_ref()).map_err(io::Error::other)?;
    storage::write(&path.to_string_lossy(), text).map_err(io::Error::other)
}

/// Writes a new file whole, or not at all.
///
/// # Errors
/// If a file has that name already, the storage is full or turned off, or `bytes` is not UTF-8 text.
pub fn create_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if !is_absent(path) {
        return Err(io::ErrorKind::AlreadyExists.into());
    }
    write_atomically(path, str::from_utf8(bytes).map_err(io::Error::other)?)
}

/// Hands the player a picture as a download, and gives its name.
///
/// # Errors
/// Never, in a page.
pub fn save_picture(name: &str, bytes: &[u8]) -> io::Result<String> {
    page::download(name, bytes);
    Ok(name.into())
}
