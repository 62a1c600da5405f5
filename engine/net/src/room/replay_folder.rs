//! A folder with a replay for each match, kept within a size.

use std::collections::VecDeque;
use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use time::OffsetDateTime;

use crate::system::random_token;

/// In a file's name, this stands for what tells one match from another.
const PLACEHOLDER: &str = "{}";
/// The time that starts the placeholder's text. Each 0 stands for a digit.
const STAMP_SHAPE: &str = "0000-00-00T00-00-00Z-";
const RANDOM_DIGITS: usize = 6;

/// How the files are named.
pub(super) struct NamePattern {
    folder: PathBuf,
    prefix: String,
    suffix: String,
}

impl NamePattern {
    /// `None` if `path` is neither a folder nor a name with the placeholder in it.
    pub(super) fn of(path: &Path) -> Option<Self> {
        if path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator) {
            return Some(Self { folder: path.into(), prefix: "".into(), suffix: ".replay".into() });
        }
        let (prefix, suffix) = path.file_name()?.to_str()?.split_once(PLACEHOLDER)?;
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
        let folder = folder.unwrap_or(Path::new(".")).into();
        Some(Self { folder, prefix: prefix.into(), suffix: suffix.into() })
    }

    pub(super) fn folder(&self) -> &Path {
        &self.folder
    }

    pub(super) fn fresh_path(&self, room: &str) -> PathBuf {
        let Self { prefix, suffix, .. } = self;
        let now = OffsetDateTime::now_utc();
        let (hour, minute, second) = now.to_hms();
        let stamp = format!("{}T{hour:02}-{minute:02}-{second:02}Z", now.date());
        let unique = &random_token()[..RANDOM_DIGITS];
        self.folder.join(format!("{prefix}{stamp}-{room}{unique}{suffix}"))
    }

    /// Whether `name` fits the pattern. No other file is ever deleted, so renaming a replay keeps it.
    fn has_made(&self, name: &str) -> bool {
        let middle = name.strip_prefix(&self.prefix).and_then(|it| it.strip_suffix(&self.suffix));
        let parts = middle.and_then(|middle| middle.split_at_checked(STAMP_SHAPE.len()));
        let Some((stamp, rest)) = parts else { return false };
        let unique = rest.rsplit('-').next().unwrap_or(rest);
        stamp.replace(|letter: char| letter.is_ascii_digit(), "0") == STAMP_SHAPE
            && unique.len() == RANDOM_DIGITS
            && unique.bytes().all(|digit| digit.is_ascii_hexdigit())
    }
}

struct KeptFile {
    path: Arc<Path>,
    bytes: u64,
}

pub(super) struct ReplayFolder {
    /// The files that fit the pattern, oldest first.
    kept: VecDeque<KeptFile>,
    bytes: u64,
    most_bytes: u64,
}

impl ReplayFolder {
    pub(super) fn open(pattern: &NamePattern, most_bytes: u64) -> io::Result<Self> {
        fs::create_dir_all(&pattern.folder)?;
        // A folder that cannot be written is reported now, and not at each match.
        let trial = pattern.fresh_path("");
        fs::write(&trial, [])?;
        fs::remove_file(trial)?;
        let mut kept = Vec::new();
        for entry in fs::read_dir(&pattern.folder)? {
            let entry = entry?;
            if entry.file_name().to_str().is_some_and(|name| pattern.has_made(name)) {
                let bytes = entry.metadata()?.len();
                kept.push(KeptFile { path: entry.path().into(), bytes });
            }
        }
        kept.sort_by(|a, b| a.path.cmp(&b.path));
        let bytes = kept.iter().map(|file| file.bytes).sum();
        Ok(Self { kept: kept.into(), bytes, most_bytes })
    }

    pub(super) fn create(&mut self, path: &Arc<Path>) -> io::Result<()> {
        OpenOptions::new().write(true).create_new(true).open(path)?;
        self.kept.push_back(KeptFile { path: path.clone(), bytes: 0 });
        Ok(())
    }

    /// `path` is a clone of the one that the file was created with. If the file has been deleted to
    /// make room, the piece is dropped.
    pub(super) fn append(&mut self, path: &Arc<Path>, piece: &[u8]) -> io::Result<()> {
        let file = self.kept.iter_mut().rev().find(|file| Arc::ptr_eq(&file.path, path));
        let Some(file) = file else { return Ok(()) };
        let bytes = piece.len() as u64;
        if file.bytes + bytes > self.most_bytes {
            return Err(io::Error::other("it fills the limit"));
        }
        OpenOptions::new().append(true).open(path)?.write_all(piece)?;
        file.bytes += bytes;
        self.bytes += bytes;
        self.trim();
        Ok(())
    }

    fn trim(&mut self) {
        while self.bytes > self.most_bytes
            && let Some(oldest) = self.kept.pop_front()
        {
            // The file may have been moved away already.
            fs::remove_file(&oldest.path).ok();
            self.bytes -= oldest.bytes;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_oldest_of_its_own_files_go_and_no_others() {
        let folder = tempfile::tempdir().unwrap();
        let old = "race-2020-01-02T03-04-05Z-abc123.replay";
        let others = ["race-2020-01-02T03-04-05Z-final.replay", "race-final.replay"];
        for name in others.iter().chain([&old]) {
            fs::write(folder.path().join(name), [0; 60]).unwrap();
        }
        let pattern = NamePattern::of(&folder.path().join("race-{}.replay")).unwrap();
        let mut replays = ReplayFolder::open(&pattern, 100).unwrap();
        let paths = [30, 40, 50].map(|bytes| {
            let path = pattern.fresh_path("BCD347-").into();
            replays.create(&path).unwrap();
            replays.append(&path, &vec![0; bytes]).unwrap();
            path
        });
        assert!(replays.append(&paths[2], &[0; 51]).is_err());
        let sizes = fs::read_dir(&folder).unwrap().map(|it| it.unwrap().metadata().unwrap().len());
        let mut sizes = Vec::from_iter(sizes);
        sizes.sort();
        assert_eq!(sizes, [40, 50, 60, 60]);
        assert!(others.iter().all(|name| folder.path().join(name).exists()));
    }
}
