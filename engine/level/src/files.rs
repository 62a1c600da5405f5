//! Finds and reads a level's files, and remembers which ones were asked for.

use std::collections::HashSet;
use std::fs;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use crate::error::{Error, ErrorKind};
use crate::limits::{MAX_FILE_BYTES, MAX_FILES, MAX_TOTAL_FILE_BYTES};

pub(crate) type ReadFile<'a> = &'a dyn Fn(&Path) -> io::Result<Vec<u8>>;

/// The refusal to read a file in `folder`.
#[derive(Debug, thiserror::Error)]
#[error(
    "it is outside the map's project, and would be sent to every player. Put the map and its files \
     in a folder of their own or, if you trust the map, add --allow-folder \"{}\"",
    folder.display()
)]
pub(crate) struct OutsideProject {
    pub(crate) folder: PathBuf,
}

pub(crate) struct Files<'a> {
    read: ReadFile<'a>,
    /// Whether the paths are the disk's, so that folders can be listed.
    pub(crate) are_on_disk: bool,
    /// Every file that has been asked for, in order.
    pub(crate) requested: Vec<PathBuf>,
    seen: HashSet<PathBuf>,
    bytes_read: usize,
}

impl<'a> Files<'a> {
    pub(crate) fn new(read: ReadFile<'a>, are_on_disk: bool) -> Self {
        Self { read, are_on_disk, requested: Vec::new(), seen: HashSet::new(), bytes_read: 0 }
    }

    /// The names of the files in the folder of `path`, in order.
    pub(crate) fn list_beside(&mut self, path: &Path) -> io::Result<Vec<String>> {
        let folder = folder_of(path);
        // A file that is added to the folder may change the level.
        self.requested.push(folder.to_owned());
        let mut names = Vec::new();
        for (count, entry) in fs::read_dir(folder)?.enumerate() {
            if count >= MAX_FILES {
                let message = format!("it holds over {MAX_FILES} files, which is the limit");
                return Err(io::Error::new(io::ErrorKind::FileTooLarge, message));
            }
            let entry = entry?;
            if let Ok(name) = entry.file_name().into_string()
                && entry.path().is_file()
            {
                names.push(name);
            }
        }
        names.sort();
        Ok(names)
    }

    pub(crate) fn read(&mut self, path: &Path) -> io::Result<Vec<u8>> {
        if self.requested.len() >= MAX_FILES || self.bytes_read > MAX_TOTAL_FILE_BYTES {
            let megabytes = MAX_TOTAL_FILE_BYTES >> 20;
            let message = format!("the limit for a level is {MAX_FILES} files and {megabytes} MiB");
            return Err(io::Error::new(io::ErrorKind::FileTooLarge, message));
        }
        if self.seen.insert(path.to_owned()) {
            self.requested.push(path.to_owned());
        }
        let bytes = (self.read)(path)?;
        self.bytes_read += bytes.len();
        check_length(bytes.len() as u64)?;
        Ok(bytes)
    }
}

/// Describes the failure to read `what`.
pub(crate) fn unreadable(what: &str, error: &io::Error) -> Error {
    let kind = match error.kind() {
        io::ErrorKind::FileTooLarge => ErrorKind::TooLarge,
        _ if error.get_ref().is_some_and(|it| it.is::<OutsideProject>()) => {
            ErrorKind::OutsideProject
        }
        _ => ErrorKind::Unreadable,
    };
    Error::new(kind, format!("cannot read {what}: {error}"))
}

pub(crate) fn stem(file: &Path) -> String {
    file.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

pub(crate) fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| folder != &Path::new("")).unwrap_or(Path::new("."))
}

/// The path that `reference` means when it is written in the file `referrer`.
pub(crate) fn resolve(referrer: &Path, reference: &str) -> PathBuf {
    normalise_path(&referrer.parent().unwrap_or(Path::new("")).join(reference.replace('\\', "/")))
}

/// Removes `.` and `..` without asking the disk, as the editors do.
pub(crate) fn normalise_path(path: &Path) -> PathBuf {
    let mut normalised = PathBuf::new();
    for component in path.components() {
        match (component, normalised.components().next_back()) {
            (Component::CurDir, _) | (Component::ParentDir, Some(Component::RootDir)) => {}
            (Component::ParentDir, Some(Component::Normal(_))) => {
                normalised.pop();
            }
            _ => normalised.push(component),
        }
    }
    normalised
}

/// Reads a regular file of bounded size.
pub(crate) fn read_from_disk(path: &Path) -> io::Result<Vec<u8>> {
    // The kind of file is checked first, because opening a FIFO waits for a writer.
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(io::Error::new(io::ErrorKind::InvalidInput, "it is not a regular file"));
    }
    check_length(metadata.len())?;
    let mut bytes = Vec::with_capacity(metadata.len() as usize);
    // Kernel files claim to be regular and empty, yet may never end.
    fs::File::open(path)?.take(metadata.len()).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn check_length(length: u64) -> io::Result<()> {
    if length <= MAX_FILE_BYTES as u64 {
        return Ok(());
    }
    let message = format!("it is over the limit of {} MiB", MAX_FILE_BYTES >> 20);
    Err(io::Error::new(io::ErrorKind::FileTooLarge, message))
}
