//! What successors are told of a room's saves.

use ledgehop_sim::{ClientId, Digest, PlayerId, Tick};
use serde::{Deserialize, Serialize};

use crate::saves::{SaveHostId, SaveIdentity, SaveKey, SaveRecord};

/// The saves in a handoff come to at most this many bytes. Those of players who have left go last.
pub(crate) const HANDOFF_SAVE_BYTES: usize = 1 << 20;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct SavesHandoff {
    pub(crate) host: SaveHostId,
    pub(crate) term: u64,
    pub(crate) owners: OwnersHandoff,
    pub(crate) saves: Vec<(SaveKey, LoadedSave)>,
    /// Only a server of many rooms has one, and keeps it across a restart.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) founder: Option<FounderHandoff>,
}

/// The player whom the room's save belongs to.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct FounderHandoff {
    pub(crate) identity: SaveIdentity,
    /// `None` if they have left.
    pub(crate) client: Option<ClientId>,
}

/// Whose each save is.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct OwnersHandoff {
    pub(crate) room: Option<SaveKey>,
    pub(crate) clients: Vec<(ClientId, SaveHolder)>,
    /// Players who have left, oldest first.
    pub(crate) departed: Vec<(PlayerId, SaveKey)>,
}

/// A client whose players have saves.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct SaveHolder {
    pub(crate) identity: SaveIdentity,
    /// Tells it from the room's other clients that have the same identity.
    pub(crate) window: u16,
    /// How many players it has or may add.
    pub(crate) places: u8,
}

/// A save as a room holds it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct LoadedSave {
    pub(crate) lineage: Digest,
    /// The revision that the room started from, or 0 if there was no save.
    pub(crate) loaded_revision: u64,
    /// The first tick after it was loaded, once that has run.
    pub(crate) first_tick: Option<Tick>,
    /// The latest value, if there is one.
    pub(crate) record: Option<SaveRecord>,
}
