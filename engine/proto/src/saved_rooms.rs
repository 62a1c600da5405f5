//! What a server leaves for its next run, so that its rooms survive a restart. `docs/formats.md` gives
//! the stored form.

use ledgehop_sim::{LoadError, Picks, Rules};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::host::{Host, HostStart};
use crate::room_snapshot::LevelSource;
use crate::rooms::RoomListing;
use crate::stored_form::StoredForm;
use crate::{RoomSettings, RoomSnapshot};

const FORM: StoredForm = StoredForm { magic: b"LHSERVER", version: 1, name: "file of saved rooms" };

/// The rooms that a server had when it stopped.
#[derive(Serialize, Deserialize)]
pub struct SavedRooms {
    /// When that was, in seconds since 1970.
    pub stopped_at: u64,
    /// The rooms.
    pub rooms: Vec<SavedRoom>,
}

impl SavedRooms {
    /// Its stored form.
    pub fn to_bytes(&self) -> Vec<u8> {
        FORM.write(self)
    }

    /// Reads its stored form.
    ///
    /// # Errors
    /// If the bytes are damaged or newer.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, String> {
        FORM.read(bytes)
    }
}

/// One of those rooms.
#[derive(Serialize, Deserialize)]
pub struct SavedRoom {
    /// How it is found, on a server that has many.
    pub listing: Option<RoomListing>,
    /// Its seats and its match, unless nobody would come back to them.
    pub play: Option<SavedMatch>,
}

/// A room's seats and match, and what they were played under.
#[derive(Serialize, Deserialize)]
pub struct SavedMatch {
    rules_version: u32,
    opened_with: Opening,
    snapshot: ByteBuf,
}

/// The settings that decide what a room plays when it opens.
#[derive(PartialEq, Serialize, Deserialize)]
struct Opening {
    game: String,
    mode: Option<String>,
    level: Option<String>,
    options: Picks,
    computers: usize,
}

impl Opening {
    fn of(rules: &Rules, settings: &RoomSettings) -> Self {
        let RoomSettings { mode, level, options, computers, .. } = settings.clone();
        Self { game: rules.name().into(), mode, level, options, computers }
    }
}

impl SavedMatch {
    /// Call it after [`Host::shut_down`], and no save is newer than it.
    ///
    /// # Errors
    /// If the game's state cannot be serialised.
    pub fn of(host: &Host) -> Result<Self, LoadError> {
        Ok(Self {
            rules_version: host.rules().version,
            opened_with: Opening::of(&host.rules(), host.settings()),
            snapshot: host.snapshot().to_bytes()?.into(),
        })
    }

    /// Whether `rules` have the version that it was played under.
    pub fn has_version_of(&self, rules: &Rules) -> bool {
        self.rules_version == rules.version
    }

    /// Whether these would open the room on the same game, mode, level and options as before.
    pub fn opens_as(&self, rules: &Rules, settings: &RoomSettings) -> bool {
        self.opened_with == Opening::of(rules, settings)
    }

    /// Goes on with the match, as [`Host::restore`] does.
    ///
    /// # Errors
    /// If its level no longer loads, its players no longer fit, or `start` has other saves.
    pub fn resume(
        &self,
        rules: Rules,
        settings: RoomSettings,
        start: HostStart,
        levels: LevelSource,
    ) -> Result<Host, LoadError> {
        let snapshot = RoomSnapshot::from_bytes(&self.snapshot, rules, levels)?;
        // A save's key is made from its host's id, so in another folder nothing would find it again.
        let saves = snapshot.handoff.saves.as_ref().filter(|_| rules.saves.any());
        if saves.is_some_and(|saves| Some(saves.host) != start.saves.map(|(host, _)| host)) {
            return Err("the server no longer has the folder that its saves are in".into());
        }
        Host::restore(&snapshot, settings, start, levels)
    }
}
