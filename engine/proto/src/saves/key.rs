//! The names of saves.

use std::fmt;

use ledgehop_sim::Digest;
use ledgehop_sim::save::SaveKind;
use serde::{Deserialize, Serialize};

use super::identity::{SaveHostId, SaveIdentity, derive};

/// Names one save of one game. It prints as `room-` or `player-` and 64 hex digits, so it is safe
/// as a file name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct SaveKey {
    pub(crate) kind: SaveKind,
    pub(crate) hash: Digest,
}

impl SaveKey {
    /// The room of a host that has only one.
    pub fn only_room(game: &str, host: SaveHostId) -> Self {
        let hash = derive("ledgehop saves 1 only room", &[host.0.as_bytes(), game.as_bytes()]);
        Self { kind: SaveKind::Room, hash }
    }

    /// The rooms that `founder` is the first to enter, on a server that has many.
    pub(crate) fn founded_room(game: &str, founder: SaveIdentity) -> Self {
        let parts = [founder.0.as_bytes(), game.as_bytes()];
        Self { kind: SaveKind::Room, hash: derive("ledgehop saves 1 founded room", &parts) }
    }

    /// The player at the place `local` of a client. `window` tells apart the clients in one room
    /// that have the same identity, and is 0 for the first.
    pub fn player(game: &str, client: SaveIdentity, window: u16, local: u8) -> Self {
        let parts = [client.0.as_bytes(), &window.to_le_bytes()[..], &[local], game.as_bytes()];
        Self { kind: SaveKind::Player, hash: derive("ledgehop saves 1 player", &parts) }
    }

    /// Whether `name` starts as a key's printed form does.
    pub fn is_prefix_of(name: &str) -> bool {
        [SaveKind::Room, SaveKind::Player].into_iter().any(|kind| name.starts_with(prefix(kind)))
    }
}

fn prefix(kind: SaveKind) -> &'static str {
    match kind {
        SaveKind::Room => "room-",
        SaveKind::Player => "player-",
    }
}

impl fmt::Display for SaveKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", prefix(self.kind), self.hash)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::saves::PlayerSecret;

    /// Stored saves are found by these names, so no release may change them.
    #[test]
    fn the_names_of_saves_stay_the_same() {
        let host = SaveHostId(Digest::from_bytes([1; 32]));
        let client = PlayerSecret(Digest::from_bytes([2; 32])).identity_at(host);
        let bot = SaveIdentity::of_plain_secret(host, "sixteen letters!");
        let keys = [
            SaveKey::only_room("mine", host),
            SaveKey::founded_room("mine", client),
            SaveKey::player("mine", client, 1, 2),
            SaveKey::player("mine", bot, 0, 0),
        ];
        let starts = keys.map(|key| key.to_string()[..20].to_owned());
        assert_eq!(
            starts,
            [
                "room-a5765621ff44cd9",
                "room-16dc9bf86b0400f",
                "player-b0f9dff594b81",
                "player-dbe524d49fad4"
            ]
        );
    }
}
