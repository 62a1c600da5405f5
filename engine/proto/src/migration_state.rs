//! What passes from a client's session to the host that it becomes.

use ledgehop_sim::Seconds;

use crate::RoomSnapshot;
use crate::saves::SaveHostId;
use crate::wire::succession::WebExposure;

/// The room as a successor last knew it, and where that successor stands.
pub struct MigrationState {
    pub(crate) snapshot: RoomSnapshot,
    /// How many successors were ahead of this one.
    pub(crate) turn: usize,
    /// For how long the room that it knows has been out of touch with anyone else.
    pub(crate) apart_s: Seconds,
}

impl MigrationState {
    /// The id of the saves that the room has been using, if it has any.
    pub fn save_host(&self) -> Option<SaveHostId> {
        let RoomSnapshot { handoff, level, .. } = &self.snapshot;
        handoff.saves.as_ref().filter(|_| level.rules.saves.any()).map(|saves| saves.host)
    }

    /// Where the last host took browsers, if it did.
    pub fn web_exposure(&self) -> Option<WebExposure> {
        self.snapshot.handoff.web
    }
}
