//! A stored save, and the rule for replacing one.

use ledgehop_sim::{Digest, PackedSave};
use serde::{Deserialize, Serialize};

use super::key::SaveKey;

/// A save's value, with what is needed to tell the newer of two copies.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SaveRecord {
    /// A random number that a save is given when it is first made, and that all its copies share.
    pub lineage: Digest,
    /// The id of the room that stored this value.
    pub room: u64,
    /// The tick at which a client had last connected to that room's host. If a room has split, the
    /// host that its players went to has the higher term.
    pub term: u64,
    /// For how many ticks the save had been played, over all its rooms.
    pub revision: u64,
    /// What the rules stored.
    pub value: PackedSave,
}

/// A record for the storage to keep.
#[derive(Clone, Debug)]
pub struct SaveWrite {
    /// Which save.
    pub key: SaveKey,
    /// The name of its game.
    pub game: &'static str,
    /// The revision that the room started from, or 0 if there was no save.
    pub loaded_revision: u64,
    /// The new record.
    pub record: SaveRecord,
    /// Whether the room is closing, and so will not be there to log a fault.
    pub is_last: bool,
}

impl SaveWrite {
    /// Whether to replace `stored`: false if the same room has stored this value or a later one.
    /// `None` if `stored` holds progress that this room never had, which must not be lost.
    pub fn replaces(&self, stored: &SaveRecord) -> Option<bool> {
        let new = &self.record;
        if stored.lineage != new.lineage || stored.value.version() > new.value.version() {
            return None;
        }
        if stored.room == new.room {
            return Some((new.term, new.revision) > (stored.term, stored.revision));
        }
        (stored.revision <= self.loaded_revision).then_some(true)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::saves::SaveHostId;

    fn record(room: u64, term: u64, revision: u64) -> SaveRecord {
        let value = PackedSave::from_bytes(1, &[]);
        SaveRecord { lineage: Digest::of(b"one"), room, term, revision, value }
    }

    /// Room 1 loaded revision 100, and writes revision 200 in term 5.
    fn replaces(stored: SaveRecord) -> Option<bool> {
        let key = SaveKey::only_room("mine", SaveHostId(Digest::of(b"den")));
        SaveWrite {
            key,
            game: "mine",
            loaded_revision: 100,
            record: record(1, 5, 200),
            is_last: false,
        }
        .replaces(&stored)
    }

    #[test]
    fn within_a_room_the_later_term_wins_and_then_the_later_revision() {
        let stored = [(5, 199), (5, 200), (5, 201), (4, 900), (6, 150)];
        let verdicts = stored.map(|(term, revision)| replaces(record(1, term, revision)));
        assert_eq!(verdicts, [true, false, false, true, false].map(Some));
    }

    #[test]
    fn what_another_room_has_stored_since_the_load_is_never_replaced() {
        let verdicts = [40, 100, 101, 900].map(|revision| replaces(record(2, 9, revision)));
        assert_eq!(verdicts, [Some(true), Some(true), None, None]);
    }

    #[test]
    fn an_unrelated_save_or_one_of_a_newer_version_is_never_replaced() {
        assert_eq!(replaces(SaveRecord { lineage: Digest::of(b"two"), ..record(1, 1, 1) }), None);
        let value = PackedSave::from_bytes(2, &[]);
        assert_eq!(replaces(SaveRecord { value, ..record(2, 1, 1) }), None);
    }
}
