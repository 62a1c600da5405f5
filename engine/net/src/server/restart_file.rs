//! The file in which a dedicated server leaves its rooms for its next run.

use std::fs;
use std::path::{Path, PathBuf};

use ledgehop_core::{LoadError, RoomSettings, Rules, printable};
use ledgehop_platform::development::DevLaunch;
use ledgehop_platform::files::{is_absent, read_limited, write_atomically};
use ledgehop_platform::time::unix_time;
use ledgehop_proto::host::{Host, HostStart};
use ledgehop_proto::{LevelSource, SavedMatch, SavedRoom, SavedRooms};

const NAME: &str = "rooms.snapshot";
/// A level that a player has brought is stored whole, and the rest is far smaller.
const MOST_BYTES: u64 = 2 * ledgehop_core::limits::LEVEL_BYTES as u64;

#[derive(Clone)]
pub(crate) struct RestartFile {
    path: PathBuf,
    kind: Restart,
}

#[derive(Clone, Copy, PartialEq)]
enum Restart {
    /// The file is used once, and only within `kept_s` of the stop. With 0, it is never read or written.
    ByOperator { kept_s: u64 },
    /// `cargo ledgehop dev` carries every match over to whatever the rules have become. The file stays,
    /// so that the last build can go on from it if this one fails.
    ByDev,
}

impl RestartFile {
    pub(crate) fn in_state_folder(folder: &Path, kept_s: u64) -> Self {
        Self { path: folder.join(NAME), kind: Restart::ByOperator { kept_s } }
    }

    pub(crate) fn of_dev(launch: &DevLaunch) -> Self {
        Self { path: launch.folder.join(NAME), kind: Restart::ByDev }
    }

    fn keeps_rooms(&self) -> bool {
        self.kind != Restart::ByOperator { kept_s: 0 }
    }

    /// The rooms that the last run left. A file that cannot be read must not keep the server down.
    pub(crate) fn read(&self) -> Vec<SavedRoom> {
        if is_absent(&self.path) || !self.keeps_rooms() {
            return Vec::new();
        }
        let bytes = read_limited(&self.path, MOST_BYTES).map_err(|error| error.to_string());
        match (bytes.and_then(|bytes| SavedRooms::from_bytes(&bytes)), self.kind) {
            (Err(why), _) => tracing::warn!("the last run's rooms are lost: {why}"),
            (Ok(saved), Restart::ByOperator { kept_s })
                if unix_time().abs_diff(saved.stopped_at) > kept_s =>
            {
                tracing::info!("the last run's rooms have expired");
            }
            (Ok(saved), _) => return saved.rooms,
        }
        Vec::new()
    }

    /// Call it once the server is up, so that a start that fails loses nothing.
    pub(crate) fn use_up(&self) {
        if self.kind != Restart::ByDev {
            self.write(Vec::new());
        }
    }

    /// Goes on with a saved match. `None` if the room has to start afresh.
    ///
    /// # Errors
    /// Under `dev`, if the match cannot go on.
    pub(crate) fn resume(
        &self,
        saved: &SavedMatch,
        (rules, settings): (Rules, &RoomSettings),
        start: HostStart,
        levels: LevelSource,
    ) -> Result<Option<Host>, LoadError> {
        let is_dev = self.kind == Restart::ByDev;
        let why = if !saved.opens_as(&rules, settings) {
            "its game, mode, level or options have changed".into()
        } else if !is_dev && !saved.has_version_of(&rules) {
            "the rules have another version".into()
        } else {
            match saved.resume(rules, settings.clone(), start, levels) {
                Ok(host) => {
                    tracing::debug!("the room goes on from the last run");
                    return Ok(Some(host));
                }
                Err(error) if is_dev => return Err(error),
                Err(error) => printable(&error.to_string()),
            }
        };
        tracing::warn!("the room starts afresh: {why}");
        Ok(None)
    }

    /// The match of a host that has stopped, if the next run should go on with it.
    pub(crate) fn match_of(&self, host: &Host) -> Option<SavedMatch> {
        let is_wanted =
            self.kind == Restart::ByDev || host.has_people() && !host.settings().is_repeatable();
        let warn = |error: &LoadError| tracing::warn!("the match cannot be kept: {error}");
        is_wanted.then(|| SavedMatch::of(host).inspect_err(warn).ok()).flatten()
    }

    /// With no rooms to keep, it deletes the file. Only its owner can read the file,
    /// which holds the rooms' codes and passwords.
    pub(crate) fn write(&self, rooms: Vec<SavedRoom>) {
        let written = if self.keeps_rooms() && !rooms.is_empty() {
            write_atomically(&self.path, SavedRooms { stopped_at: unix_time(), rooms }.to_bytes())
        } else if is_absent(&self.path) {
            Ok(())
        } else {
            fs::remove_file(&self.path)
        };
        if let Err(error) = written {
            tracing::warn!("cannot update {}: {error}", printable(&self.path.to_string_lossy()));
        }
    }
}
