//! Files, and the folders that a program keeps them in.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use directories::{ProjectDirs, UserDirs};
use tempfile::NamedTempFile;

/// Where `program` keeps its settings.
pub fn config_folder(program: &str) -> Option<PathBuf> {
    ProjectDirs::from("", "", program).map(|folders| folders.config_dir().into())
}

/// Where `program` keeps what its user has made or earned.
pub fn data_folder(program: &str) -> Option<PathBuf> {
    ProjectDirs::from("", "", program).map(|folders| folders.data_dir().into())
}

/// Where `program` keeps what it can fetch again.
pub fn cache_folder(program: &str) -> Option<PathBuf> {
    ProjectDirs::from("", "", program).map(|folders| folders.cache_dir().into())
}

/// Whether the file is known not to exist. If that cannot be told, reading it gives the reason.
pub fn is_absent(path: &Path) -> bool {
    matches!(path.try_exists(), Ok(false))
}

/// Reads a whole file.
///
/// # Errors
/// If it cannot be read, is not an ordinary file or is larger than `most_bytes`.
pub fn read_limited(path: &Path, most_bytes: u64) -> io::Result<Vec<u8>> {
    let found = fs::metadata(path)?;
    if !found.is_file() || found.len() > most_bytes {
        return Err(io::Error::other(format!(
            "it must be an ordinary file of at most {} MB",
            most_bytes >> 20
        )));
    }
    let mut bytes = Vec::new();
    File::open(path)?.take(most_bytes).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Replaces a file whole, or leaves it as it was.
///
/// # Errors
/// If it cannot be written.
pub fn write_atomically(path: &Path, bytes: impl AsRef<[u8]>) -> io::Result<()> {
    // A link is followed, so that a file kept elsewhere stays the real one.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.into());
    write_beside(&path, bytes.as_ref())?.persist(&path).map(drop).map_err(|error| error.error)
}

/// Writes a new file whole, or not at all.
///
/// # Errors
/// If it cannot be written, or a file has that name already.
pub fn create_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    write_beside(path, bytes)?.persist_noclobber(path).map(drop).map_err(|error| error.error)
}

/// Writes a temporary file in the folder of `path`, from where a rename is atomic.
fn write_beside(path: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let folder = path.parent().unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    let mut file = NamedTempFile::new_in(folder)?;
    file.as_file_mut().write_all(bytes)?;
    file.as_file().sync_all()?;
    Ok(file)
}

/// Saves a new file in the user's folder of pictures, and gives its path.
///
/// # Errors
/// If it cannot be written, or a file has that name already.
pub fn save_picture(name: &str, bytes: &[u8]) -> io::Result<String> {
    let folders = UserDirs::new().ok_or_else(no_home)?;
    let path = folders.picture_dir().unwrap_or(folders.home_dir()).join(name);
    File::create_new(&path)?.write_all(bytes)?;
    Ok(path.display().to_string())
}

pub(crate) fn no_home() -> io::Error {
    io::Error::other("there is no home folder")
}
