//! What a room's members hold, and what replacing its link changes.

use serde::{Deserialize, Serialize};

use crate::peer_key::{PeerKey, SecretKey};

pub(super) type Secret = [u8; 16];

/// The keys of a room on a relay. They stay the same from one host to the next.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Credentials {
    /// The key that the present host answers newcomers at.
    pub(super) room: PeerKey,
    /// Proves that a program holds the link.
    pub(super) secret: Secret,
    /// The private half of `room`. Only the host and its successors have it, and no link does.
    pub(super) room_seed: Option<[u8; 32]>,
}

impl Credentials {
    /// A host's, all of which follow from one random `seed`.
    pub fn from_seed(seed: &[u8; 32]) -> Self {
        let mut secret = Secret::default();
        secret.copy_from_slice(&blake3::derive_key("ledgehop link secret", seed)[..16]);
        Self::with_room_seed(seed, secret)
    }

    pub(super) fn with_room_seed(seed: &[u8; 32], secret: Secret) -> Self {
        Self { room: SecretKey::from_seed(seed).public(), secret, room_seed: Some(*seed) }
    }

    /// What [`Credentials::from_seed`] was given, if these are a host's.
    pub fn seed(&self) -> Option<[u8; 32]> {
        self.room_seed
    }

    /// The part that a link holds.
    pub(super) fn for_guests(self) -> Self {
        Self { room_seed: None, ..self }
    }
}
