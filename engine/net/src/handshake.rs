//! What Ledgehop's own client and the lobby say to each other.
//!
//! `hello` carries each side's SPAKE2 message. `knock` carries the Noise handshake with a [`Knock`]
//! inside, and its reply carries the rest of the handshake and a sealed [`Verdict`].

use ledgehop_core::Refusal;
use ledgehop_core::internal::{JoinRequest, PROTOCOL, Welcome, plain};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub(crate) struct Knock {
    pub(crate) request: JoinRequest,
    /// Proves that the client is the program that runs this server.
    pub(crate) owner_key: Option<String>,
}

pub(crate) type Verdict = Result<Admission, Refusal>;

#[derive(Serialize, Deserialize)]
pub(crate) struct Admission {
    pub(crate) welcome: Welcome,
    pub(crate) port: u16,
    pub(crate) reach: Reach,
}

/// How widely a room listens, so that a successor listens no more widely.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Reach {
    pub(crate) everywhere: bool,
    pub(crate) announced: bool,
}

/// A step of the handshake, in either direction.
pub(crate) fn step(kind: &str, message: &[u8], sealed: &[u8]) -> Vec<u8> {
    #[derive(Serialize)]
    struct Step<'a> {
        protocol: u32,
        message: &'a serde_bytes::Bytes,
        sealed: &'a serde_bytes::Bytes,
    }
    plain::tagged(
        kind,
        &Step { protocol: PROTOCOL, message: message.into(), sealed: sealed.into() },
    )
}
