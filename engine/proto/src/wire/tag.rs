//! On a port that clients share, each packet starts with its connection's id. So the server finds
//! the keys without going by the sender's address, which may change.

use serde::{Deserialize, Serialize};

use crate::Lane;
use crate::cipher::SEALED;

/// The id of a connection on a shared port. It is no secret: only the keys prove a sender.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Tag(pub u32);

impl Tag {
    pub(crate) fn put_on(self, lane: Lane, sealed: &[u8]) -> Vec<u8> {
        let mark: &[u8] = if lane == Lane::Udp { &[] } else { &[SEALED] };
        [mark, &self.0.to_be_bytes(), sealed].concat()
    }

    /// A message's tag and the sealed packet after it, if it has one.
    pub fn take_off(lane: Lane, message: &[u8]) -> Option<(Self, &[u8])> {
        let tagged = if lane == Lane::Udp { message } else { message.strip_prefix(&[SEALED])? };
        let (tag, sealed) = tagged.split_first_chunk()?;
        Some((Self(u32::from_be_bytes(*tag)), sealed))
    }
}
