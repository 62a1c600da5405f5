//! What Ledgehop's own client and the lobby say to each other.
//!
//! `hello` carries each side's SPAKE2 message. `knock` carries the Noise handshake with the request
//! inside, and its reply carries the rest of the handshake and a sealed verdict.

use serde::{Deserialize, Serialize};
use serde_bytes::{ByteBuf, Bytes};

use super::join::{JoinRequest, Welcome};
use super::plain;
use super::rooms::RoomLink;
use super::tag::Tag;
use super::versions::NATIVE_PROTOCOL;
use crate::Refusal;
use crate::room_choice::RoomChoice;

#[derive(Serialize, Deserialize)]
pub(crate) struct Knock {
    pub(crate) request: JoinRequest,
    /// Proves that the client is the program that runs this server.
    pub(crate) owner_key: Option<String>,
    /// Proves whose saves are the client's, if the lobby's `hello` asked.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) save_proof: Option<ByteBuf>,
}

pub(crate) type Verdict = Result<Admission, Refusal>;

#[derive(Serialize, Deserialize)]
pub(crate) struct Admission {
    pub(crate) welcome: Welcome,
    /// The client's dedicated port, or 0 if it stays on the connection that it came by.
    pub(crate) port: u16,
    /// What its packets start with, if it shares that connection's port with others.
    pub(crate) tag: Option<Tag>,
    pub(crate) exposure: Exposure,
    pub(crate) room_link: Option<RoomLink>,
}

/// How widely a room listens, so that a successor listens no more widely.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Exposure {
    /// Whether it listens on every interface.
    pub everywhere: bool,
    /// Whether it is announced on the LAN.
    pub announced: bool,
    /// Whether its clients share the lobby's port.
    pub one_port: bool,
}

/// What `room` holds in a hello, when it is not a code.
pub(crate) const ANY_ROOM: &str = "any";
pub(crate) const NEW_ROOM: &str = "new";

#[derive(Serialize)]
struct Step<'a> {
    protocol: u32,
    #[serde(with = "serde_bytes")]
    message: &'a [u8],
    #[serde(with = "serde_bytes")]
    sealed: &'a [u8],
    #[serde(skip_serializing_if = "Option::is_none")]
    room: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    saves: Option<&'a Bytes>,
}

impl<'a> Step<'a> {
    fn new(message: &'a [u8]) -> Self {
        Self { protocol: NATIVE_PROTOCOL, message, sealed: &[], room: None, saves: None }
    }
}

/// A step of the handshake, in either direction.
pub(crate) fn step(kind: &str, message: &[u8], sealed: &[u8]) -> Vec<u8> {
    plain::tagged(kind, &Step { sealed, ..Step::new(message) })
}

/// The reply to a `hello`. A server that keeps saves adds its challenge.
pub(crate) fn hello_reply(message: &[u8], save_challenge: Option<&[u8]>) -> Vec<u8> {
    plain::tagged("hello", &Step { saves: save_challenge.map(Bytes::new), ..Step::new(message) })
}

/// The reply to a `hello` in another protocol. It gives the server's number for the client to compare.
pub(crate) fn wrong_protocol(refusal: &Refusal) -> Vec<u8> {
    let reply = plain::map([
        ("code", refusal.code.as_str().into()),
        ("message", refusal.message.as_str().into()),
        ("protocol", NATIVE_PROTOCOL.into()),
    ]);
    plain::tagged("error", &reply)
}

/// A client's first step. With a password it must say which room's that is, where anyone can read
/// it. Without one, the code is the room's only secret, and stays inside the knock.
pub(crate) fn hello(message: &[u8], has_password: bool, choice: &RoomChoice) -> Vec<u8> {
    let room = has_password.then_some(match choice {
        RoomChoice::Any => ANY_ROOM,
        RoomChoice::Code(code) => code,
        RoomChoice::New(_) => NEW_ROOM,
    });
    plain::tagged("hello", &Step { room, ..Step::new(message) })
}
