//! The relay's side of the protocol. It checks no signature.

use crate::relay::frames::{CHALLENGE, CONFIRMED, FROM_PEER, LOGIN, PING, PONG, TO_PEER};

/// The first frame on a new connection.
pub(super) const GREETING: [u8; 17] = [CHALLENGE; 17];

/// Each connection has a number.
#[derive(Default)]
pub(super) struct Relay {
    /// Of two connections with one key, the later gets the packets.
    logins: Vec<([u8; 32], usize)>,
}

impl Relay {
    /// Takes a frame, and gives the frame that it leads to and where that goes.
    pub(super) fn receive(&mut self, from: usize, frame: &[u8]) -> Option<(usize, Vec<u8>)> {
        let (&kind, body) = frame.split_first()?;
        match (kind, body.split_first_chunk::<32>()) {
            (PING, _) => Some((from, [&[PONG], body].concat())),
            (LOGIN, Some((key, _))) => {
                self.logins.push((*key, from));
                Some((from, vec![CONFIRMED]))
            }
            (TO_PEER, Some((key, packet))) => {
                let (sender, _) = self.logins.iter().find(|(_, socket)| *socket == from)?;
                let (_, to) = self.logins.iter().rfind(|(login, _)| login == key)?;
                Some((*to, [&[FROM_PEER][..], sender, packet].concat()))
            }
            _ => None,
        }
    }

    pub(super) fn disconnect(&mut self, socket: usize) {
        self.logins.retain(|(_, other)| *other != socket);
    }
}
