//! The last few matches, kept to be watched again.

use ledgehop_core::RoomStatus;

use super::titles::titled;
use crate::platform::{Shelf, unix_time};

const MOST_MATCHES: usize = 20;
const NAME_CHARS: usize = 24;

pub(super) struct RecentMatches {
    shelf: Shelf,
}

pub(super) struct Recording {
    pub(super) file: String,
    pub(super) title: String,
    pub(super) age: String,
}

/// A server's words as a harmless part of a file's name.
fn tame(name: &str) -> String {
    let stem = name.split('.').next().unwrap_or_default();
    stem.chars().filter(char::is_ascii_alphanumeric).take(NAME_CHARS).collect()
}

fn age(seconds: u64) -> String {
    match seconds / 60 {
        0 => "just now".into(),
        minutes @ 1..120 => format!("{minutes} min ago"),
        minutes @ 120..2880 => format!("{} hours ago", minutes / 60),
        minutes => format!("{} days ago", minutes / 1440),
    }
}

impl Recording {
    /// `None` for a file that was not kept by this.
    fn named(file: String) -> Option<Self> {
        let [time, mode, level] = Vec::from_iter(file.strip_suffix(".replay")?.split('-'))[..]
        else {
            return None;
        };
        let age = age(unix_time().saturating_sub(time.parse().ok()?));
        let title = match level {
            "" => titled(mode),
            _ => format!("{} on {}", titled(mode), titled(level)),
        };
        Some(Self { file, title, age })
    }
}

impl RecentMatches {
    pub(super) fn open(program: &str) -> Self {
        Self { shelf: Shelf::open(program) }
    }

    /// Each with its size, the newest first.
    fn sized(&self) -> Vec<(Recording, u64)> {
        let files = self.shelf.list().into_iter();
        let mut all = Vec::from_iter(
            files.filter_map(|(file, bytes)| Some((Recording::named(file)?, bytes))),
        );
        all.sort_by(|(a, _), (b, _)| b.file.cmp(&a.file));
        all
    }

    pub(super) fn list(&self) -> Vec<Recording> {
        self.sized().into_iter().map(|(recording, _)| recording).collect()
    }

    pub(super) fn read(&self, recording: &Recording) -> std::io::Result<Vec<u8>> {
        self.shelf.read(&recording.file)
    }

    /// Adds a match that has just ended, and drops the oldest that no longer fit.
    pub(super) fn keep(&mut self, replay: Vec<u8>, status: &RoomStatus) -> std::io::Result<()> {
        let has_moved = status.tours || !status.levels.contains(&status.level);
        let level = if has_moved { String::new() } else { tame(&status.level) };
        self.shelf
            .write(&format!("{}-{}-{level}.replay", unix_time(), tame(&status.mode)), replay)?;
        self.trim(Shelf::MOST_BYTES)
    }

    fn trim(&mut self, most_bytes: u64) -> std::io::Result<()> {
        let mut total = 0;
        for (place, (recording, bytes)) in self.sized().into_iter().enumerate() {
            total += bytes;
            if place >= MOST_MATCHES || total > most_bytes {
                self.shelf.remove(&recording.file)?;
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
        let mut recent = RecentMatches { shelf: Shelf::at(folder.path().into()) };
        recent.shelf.write("mine.replay", vec![0; 9000]).unwrap();
        for time in 1000..1030 {
            recent.shelf.write(&format!("{time}-tag-geode.replay"), vec![0; 100]).unwrap();
        }
        let mut status = RoomStatus::default();
        status.mode = "../co-op".into();
        status.level = "a/b\n.tmx".into();
        status.levels = vec![status.level.clone()];
        recent.keep(vec![7; 100], &status).unwrap();
        assert_eq!(recent.list().len(), 20);

        recent.trim(250).unwrap();
        let [newest, older] = &recent.list()[..] else { panic!("two fit") };
        assert_eq!((newest.age.as_str(), recent.read(newest).unwrap()), ("just now", vec![7; 100]));
        assert_eq!(
            (older.file.as_str(), older.title.as_str()),
            ("1029-tag-geode.replay", "Tag on Geode")
        );
        assert_eq!(recent.shelf.list().len(), 3);
    }

    #[test]
    fn a_match_that_toured_is_listed_by_its_mode_alone() {
        let recording = Recording::named("1798593058-brawl-.replay".into()).unwrap();
        assert_eq!(recording.title, "Brawl");
    }
}
