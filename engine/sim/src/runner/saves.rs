//! The latest saves of a match, and the frames that they go in.

use crate::Event;
use crate::save::{PackedSave, SaveOwner, SaveSet};

#[derive(Clone, Default)]
pub(super) struct LatestSaves {
    pub(super) values: SaveSet,
    /// Whether the world has yet to be given the room's save.
    pub(super) is_room_due: bool,
}

impl LatestSaves {
    /// Takes a save from outside the rules.
    pub(super) fn set(&mut self, owner: SaveOwner, save: PackedSave) {
        self.is_room_due |= owner == SaveOwner::Room;
        self.values.insert(owner, save);
    }

    /// The saves for the next frame, which holds `events`.
    pub(super) fn take_due(&mut self, events: &[Event]) -> SaveSet {
        if !self.is_room_due && events.is_empty() {
            return SaveSet::new();
        }
        let room = std::mem::take(&mut self.is_room_due).then_some(SaveOwner::Room);
        let joining = events.iter().filter_map(|event| match *event {
            Event::Join { player, .. } => Some(SaveOwner::Player(player)),
            _ => None,
        });
        let owners = room.into_iter().chain(joining);
        owners.filter_map(|owner| Some((owner, self.values.get(&owner)?.clone()))).collect()
    }
}
