//! The file in which a server that is being restarted leaves its room for the next run.

use std::fs;
use std::path::PathBuf;

use ledgehop_core::{LoadError, Rules};
use ledgehop_platform::development::DevLaunch;
use ledgehop_platform::files::{is_absent, read_limited};
use ledgehop_proto::RoomSnapshot;
use ledgehop_proto::host::Host;

/// A level that has no source is stored whole, and the rest is far smaller.
const MOST_BYTES: u64 = 2 * ledgehop_core::limits::LEVEL_BYTES as u64;

pub(super) struct SnapshotFile(PathBuf);

impl SnapshotFile {
    pub(super) fn of(launch: &DevLaunch) -> Self {
        Self(launch.folder.join("room.snapshot"))
    }

    /// The room that the last run left, if it left one. The file stays, in case this run crashes.
    pub(super) fn read(&self, rules: Rules) -> Result<Option<RoomSnapshot>, LoadError> {
        let read = || RoomSnapshot::from_bytes(&read_limited(&self.0, MOST_BYTES)?, rules);
        (!is_absent(&self.0)).then(read).transpose()
    }

    /// The next run starts only once this one has ended, so the write need not be atomic.
    pub(super) fn write(&self, host: &Host) {
        let written = host.snapshot().to_bytes().and_then(|bytes| Ok(fs::write(&self.0, bytes)?));
        if let Err(error) = written {
            tracing::warn!("the room cannot be kept for the next run: {error}");
            fs::remove_file(&self.0).ok();
        }
    }
}
