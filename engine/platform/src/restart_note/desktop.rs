//! The note in a file that only its user can read. A running program keeps its file locked, and
//! deletes it on the way out, so a file that is not locked is from a program that was killed.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use tempfile::NamedTempFile;

use crate::files::{no_home, read_limited};
use crate::folder::Folder;
use crate::time::now;

/// A note is taken over only this soon after its program was last running.
const LIFETIME: Duration = Duration::from_secs(60);
const REFRESH_EVERY_S: f64 = 5.0;
const MOST_BYTES: u64 = 1 << 20;
const PREFIX: &str = "note-";

/// A secret that the next run gets if this one is killed. No program that runs beside it does.
pub struct RestartNote {
    folder: Option<PathBuf>,
    file: Option<NamedTempFile>,
    refreshed_at: f64,
}

impl RestartNote {
    /// No note yet. The notes of every run are kept in `folder`.
    pub fn new(folder: &Folder) -> Self {
        Self { folder: folder.path_of(""), file: None, refreshed_at: 0.0 }
    }

    /// Makes a killed run's note this run's own, if there is one that `is_wanted`, and gives it.
    /// Notes that have expired are deleted.
    pub fn take_over(&mut self, is_wanted: impl Fn(&str) -> bool) -> Option<String> {
        let mut taken = None;
        for entry in fs::read_dir(self.folder.as_ref()?).ok()?.flatten() {
            let path = entry.path();
            if !entry.file_name().as_encoded_bytes().starts_with(PREFIX.as_bytes()) {
                continue;
            }
            let Ok(bytes) = read_limited(&path, MOST_BYTES) else { continue };
            let text = String::from_utf8_lossy(&bytes);
            if has_expired(&path) {
                remove_if_unlocked(&path);
            } else if taken.is_none() && is_wanted(&text) && remove_if_unlocked(&path) {
                taken = Some(text.into_owned());
            }
        }
        self.set(taken.as_deref());
        taken
    }

    /// Sets the note, or withdraws it.
    pub fn set(&mut self, text: Option<&str>) {
        let warn = |error: &io::Error| tracing::warn!("a restart will not resume: {error}");
        self.file = text.and_then(|text| self.write(text).inspect_err(warn).ok());
    }

    fn write(&self, text: &str) -> io::Result<NamedTempFile> {
        let folder = self.folder.as_ref().ok_or_else(no_home)?;
        fs::create_dir_all(folder)?;
        let mut file = NamedTempFile::with_prefix_in(PREFIX, folder)?;
        file.as_file().try_lock()?;
        file.write_all(text.as_bytes())?;
        Ok(file)
    }

    /// Keeps the note from expiring. Call it on every frame.
    pub fn keep_fresh(&mut self) {
        if let Some(file) = &self.file
            && now() - self.refreshed_at > REFRESH_EVERY_S
        {
            self.refreshed_at = now();
            // At worst the note expires, and a restart begins afresh.
            file.as_file().set_modified(SystemTime::now()).ok();
        }
    }
}

fn has_expired(path: &Path) -> bool {
    let modified = fs::metadata(path).and_then(|metadata| metadata.modified());
    modified.is_ok_and(|time| time.elapsed().is_ok_and(|age| age > LIFETIME))
}

/// Of several programs that try this at once, only one succeeds.
fn remove_if_unlocked(path: &Path) -> bool {
    File::open(path).is_ok_and(|file| file.try_lock().is_ok() && fs::remove_file(path).is_ok())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn running(folder: &Folder, text: &str) -> RestartNote {
        let mut note = RestartNote::new(folder);
        note.set(Some(text));
        note
    }

    /// A kill closes the file, and does not delete it.
    fn kill(mut note: RestartNote) -> PathBuf {
        note.file.take().unwrap().keep().unwrap().1
    }

    fn take(folder: &Folder, wanted: &str) -> Option<String> {
        RestartNote::new(folder).take_over(|text| text.starts_with(wanted))
    }

    #[test]
    fn a_killed_runs_note_goes_to_one_run_that_wants_it_and_a_live_runs_to_none() {
        let root = tempfile::tempdir().unwrap();
        let folder = Folder::at(root.path().into());
        let _ada = running(&folder, "Ada 1");
        kill(running(&folder, "Bo 2"));
        assert_eq!(take(&folder, "Ada"), None);

        let mut restarted = RestartNote::new(&folder);
        assert_eq!(restarted.take_over(|_| true).as_deref(), Some("Bo 2"));
        assert_eq!(take(&folder, ""), None);
        kill(restarted);
        assert_eq!(take(&folder, "Bo").as_deref(), Some("Bo 2"));
    }

    #[test]
    fn no_note_is_left_by_a_clean_exit_or_a_minute_after_a_kill() {
        let root = tempfile::tempdir().unwrap();
        let folder = Folder::at(root.path().into());
        drop(running(&folder, "Ada"));
        let old = File::options().write(true).open(kill(running(&folder, "Bo"))).unwrap();
        old.set_modified(SystemTime::now() - Duration::from_secs(61)).unwrap();
        assert_eq!(take(&folder, ""), None);
        assert_eq!(folder.list(), []);
    }

    #[cfg(unix)]
    #[test]
    fn other_users_cannot_read_a_note() {
        use std::os::unix::fs::PermissionsExt;

        let root = tempfile::tempdir().unwrap();
        let path = kill(running(&Folder::at(root.path().into()), "token"));
        assert_eq!(fs::metadata(path).unwrap().permissions().mode() & 0o077, 0);
    }
}
