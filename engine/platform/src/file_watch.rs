//! Notices when files are saved.
//!
//! It looks at the files' times and sizes. Unlike notifications, that works for every editor's way of
//! saving, and on network drives.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

/// A file's time and size, if it exists.
type Stamp = Option<(SystemTime, u64)>;

fn stamp(file: &Path) -> Stamp {
    let found = fs::metadata(file).ok()?;
    Some((found.modified().ok()?, found.len()))
}

/// Some files, and how each one was when it was last reported and when it was last looked at.
#[derive(Default)]
pub struct FileWatch(BTreeMap<PathBuf, [Stamp; 2]>);

impl FileWatch {
    /// How often to call [`FileWatch::take_saved`]. A save is reported at the second look.
    pub const INTERVAL: Duration = Duration::from_millis(50);

    /// Watches `file` too, from how it is now unless it is watched already.
    pub fn add(&mut self, file: PathBuf) {
        self.0.entry(file).or_insert_with_key(|file| [stamp(file); 2]);
    }

    /// Watches these files, and no others.
    pub fn set_files(&mut self, files: &[PathBuf]) {
        self.0.retain(|file, _| files.contains(file));
        files.iter().for_each(|file| self.add(file.clone()));
    }

    /// The files that have changed since they were last reported. While any file is still changing it
    /// gives none, so that no file is read half written, and files that are saved together come together.
    pub fn take_saved(&mut self) -> Vec<PathBuf> {
        let mut is_settled = true;
        for (file, [_, looked_at]) in &mut self.0 {
            is_settled &= std::mem::replace(looked_at, stamp(file)) == *looked_at;
        }
        let mut saved = Vec::new();
        for (file, [reported, looked_at]) in self.0.iter_mut().filter(|_| is_settled) {
            if std::mem::replace(reported, *looked_at) != *looked_at {
                saved.push(file.clone());
            }
        }
        saved
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_save_is_reported_once_and_only_when_the_file_has_stopped_changing() {
        let folder = tempfile::tempdir().unwrap();
        let [saved, other] = ["a", "b"].map(|name| folder.path().join(name));
        let mut watch = FileWatch::default();
        watch.set_files(&[saved.clone(), other]);
        for text in ["ha", "half", "half written"] {
            fs::write(&saved, text).unwrap();
            assert!(watch.take_saved().is_empty());
        }
        assert_eq!(watch.take_saved(), [saved]);
        assert!(watch.take_saved().is_empty());
    }
}
