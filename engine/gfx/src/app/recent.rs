//! The last few matches, kept to be watched again.

use ledgehop_core::{Phase, RoomStatus, Session};
use ledgehop_platform::Folder;
use ledgehop_platform::time::unix_time;

use crate::titles::{mode_on_level, time_since};

const MOST_MATCHES: usize = 20;
/// A page keeps its recordings in memory.
const MOST_BYTES: u64 = if ledgehop_platform::IS_BROWSER { 25 << 20 } else { 50 << 20 };
const NAME_CHARS: usize = 24;

pub(super) struct RecentMatches {
    folder: Folder,
    /// The room during its last match. By the time that the recording ends, its mode may be another.
    played: RoomStatus,
}

pub(super) struct Recording {
    pub(super) file: String,
    pub(super) title: String,
    pub(super) age: String,
    bytes: u64,
}

/// A server's words as a harmless part of a file's name.
fn file_safe(name: &str) -> String {
    let stem = name.split('.').next().unwrap_or_default();
    stem.chars().filter(char::is_ascii_alphanumeric).take(NAME_CHARS).collect()
}

impl Recording {
    /// `None` for a file whose name [`RecentMatches::keep`] did not make.
    fn named(file: String, bytes: u64) -> Option<Self> {
        let [time, mode, level] = Vec::from_iter(file.strip_suffix(".replay")?.split('-'))[..]
        else {
            return None;
        };
        let age = time_since(time.parse().ok()?);
        let title = mode_on_level(mode, level);
        Some(Self { file, title, age, bytes })
    }
}

impl RecentMatches {
    pub(super) fn open(program: &str) -> Self {
        Self { folder: Folder::cache(program).join("matches"), played: RoomStatus::default() }
    }

    /// The recordings, the newest first.
    pub(super) fn list(&self) -> Vec<Recording> {
        let mut files = self.folder.list();
        files.sort_unstable();
        files.into_iter().rev().filter_map(|(file, bytes)| Recording::named(file, bytes)).collect()
    }

    pub(super) fn read(&self, recording: &Recording) -> std::io::Result<Vec<u8>> {
        self.folder.read(&recording.file, MOST_BYTES)
    }

    /// Has the session record its matches, and keeps each as it ends. Call it on every frame.
    pub(super) fn record(&mut self, session: &mut Session) {
        session.record_matches();
        if let Some(replay) = session.take_recording()
            && let Err(error) = self.keep(&replay, &self.played)
        {
            tracing::warn!("the match was not recorded: {error}");
        }
        let status = session.room().status();
        if status.phase == Phase::Playing && *status != self.played {
            self.played = status.clone();
        }
    }

    /// Adds a match that has just ended, and drops the oldest that no longer fit.
    fn keep(&self, replay: &[u8], status: &RoomStatus) -> std::io::Result<()> {
        let has_moved = status.tours || !status.levels.contains(&status.level);
        let level = if has_moved { String::new() } else { file_safe(&status.level) };
        let name = format!("{}-{}-{level}.replay", unix_time(), file_safe(&status.mode));
        self.folder.write(&name, replay)?;
        self.trim(MOST_BYTES)
    }

    fn trim(&self, most_bytes: u64) -> std::io::Result<()> {
        let mut total = 0;
        for (place, recording) in self.list().into_iter().enumerate() {
            total += recording.bytes;
            if place >= MOST_MATCHES || total > most_bytes {
                self.folder.remove(&recording.file)?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_oldest_matches_go_when_there_are_too_many_or_too_much_and_other_files_stay() {
        let folder = tempfile::tempdir().unwrap();
        let recent = RecentMatches {
            folder: Folder::at(folder.path().into()),
            played: RoomStatus::default(),
        };
        recent.folder.write("mine.replay", &[0; 9000]).unwrap();
        for time in 1000..1030 {
            recent.folder.write(&format!("{time}-tag-geode.replay"), &[0; 100]).unwrap();
        }
        let mut status = RoomStatus::default();
        status.mode = "../co-op".into();
        status.level = "a/b\n.tmx".into();
        status.levels = vec![status.level.clone()];
        recent.keep(&[7; 100], &status).unwrap();
        assert_eq!(recent.list().len(), 20);

        recent.trim(250).unwrap();
        let [newest, older] = &recent.list()[..] else { panic!("two fit") };
        assert_eq!((newest.age.as_str(), recent.read(newest).unwrap()), ("just now", vec![7; 100]));
        assert_eq!(
            (older.file.as_str(), older.title.as_str()),
            ("1029-tag-geode.replay", "Tag on Geode")
        );
        assert_eq!(recent.folder.list().len(), 3);
    }

    #[test]
    fn a_match_that_toured_is_listed_by_its_mode_alone() {
        let recording = Recording::named("1798593058-brawl-.replay".into(), 100).unwrap();
        assert_eq!(recording.title, "Brawl");
    }
}
