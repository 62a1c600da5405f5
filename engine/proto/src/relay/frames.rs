//! Version 2 of iroh's relay protocol. Each WebSocket message is one frame, whose first byte is its type.

use ledgehop_sim::{printable, text};

use crate::peer_key::{PeerKey, SecretKey};

/// The WebSocket subprotocol that a relay must be asked for.
pub const SUBPROTOCOL: &str = "iroh-relay-v2";

pub(super) const CHALLENGE: u8 = 0;
pub(super) const LOGIN: u8 = 1;
pub(super) const CONFIRMED: u8 = 2;
const DENIED: u8 = 3;
pub(super) const TO_PEER: u8 = 4;
pub(super) const FROM_PEER: u8 = 6;
pub(super) const PING: u8 = 9;
pub(super) const PONG: u8 = 10;

const CHALLENGE_CONTEXT: &str = "iroh-relay handshake v1 challenge signature";
/// A packet's header has a byte for explicit congestion notification, which only QUIC uses.
const NO_ECN: u8 = 0;
const REASON_CHARS: usize = 100;

/// What a relay sends.
#[derive(Debug, PartialEq)]
pub(super) enum Frame<'a> {
    Challenge([u8; 16]),
    Confirmed,
    Denied(String),
    /// Only the relay vouches for the sender.
    Packet(PeerKey, &'a [u8]),
    Ping([u8; 8]),
    Pong,
}

impl<'a> Frame<'a> {
    /// `None` for a frame that is malformed, or that a game has no use for.
    pub(super) fn decode(bytes: &'a [u8]) -> Option<Self> {
        let (&kind, body) = bytes.split_first()?;
        Some(match kind {
            CHALLENGE => Self::Challenge(body.try_into().ok()?),
            CONFIRMED => Self::Confirmed,
            DENIED => {
                let reason: &str = postcard::from_bytes(body).unwrap_or_default();
                Self::Denied(printable(&text::cut(reason, REASON_CHARS)))
            }
            FROM_PEER => {
                let (key, rest) = body.split_first_chunk()?;
                Self::Packet(PeerKey(*key), rest.get(1..)?)
            }
            PING => Self::Ping(body.try_into().ok()?),
            PONG => Self::Pong,
            _ => return None,
        })
    }
}

/// The answer to a challenge. What is signed is a hash, so a relay cannot choose it.
pub(super) fn login(key: &SecretKey, challenge: &[u8; 16]) -> Vec<u8> {
    let signature = key.sign(&blake3::derive_key(CHALLENGE_CONTEXT, challenge));
    [&[LOGIN][..], &key.public().0, &[signature.len() as u8], &signature].concat()
}

pub(super) fn packet(to: PeerKey, bytes: &[u8]) -> Vec<u8> {
    [&[TO_PEER][..], &to.0, &[NO_ECN], bytes].concat()
}

pub(super) fn ping() -> Vec<u8> {
    [&[PING][..], &[0; 8]].concat()
}

pub(super) fn pong(payload: [u8; 8]) -> Vec<u8> {
    [&[PONG][..], &payload].concat()
}
