//! Why a request was turned down.

use std::fmt;

use ledgehop_sim::{limits, printable};
use serde::de::value::{self, StrDeserializer};
use serde::{Deserialize, Serialize};

/// Why a request was turned down.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("{}", printable(message))]
#[non_exhaustive]
pub struct Refusal {
    /// A word for programs, such as `full`. [`Refusal::kind`] gives it as a [`RefusalCode`].
    pub code: String,
    /// A sentence for people.
    pub message: String,
}

impl Refusal {
    pub(crate) fn bad_request(message: impl Into<String>) -> Self {
        RefusalCode::BadRequest.because(message)
    }

    /// Its code, unless it is one that only a later release knows.
    pub fn kind(&self) -> Option<RefusalCode> {
        RefusalCode::deserialize(StrDeserializer::<value::Error>::new(&self.code)).ok()
    }
}

/// The refusal for a code that names no room.
pub fn unknown_room() -> Refusal {
    RefusalCode::UnknownRoom.because("no room has that code; it may have ended")
}

pub(crate) fn too_many_neighbours(most: usize) -> Refusal {
    RefusalCode::RateLimited.because(format!("at most {most} clients may come from one address"))
}

pub(crate) fn no_kept_seat() -> Refusal {
    RefusalCode::BadToken.because("no seat is kept for this token; join without one")
}

pub(crate) fn draining() -> Refusal {
    RefusalCode::Full.because("the server is about to stop, and takes nobody new")
}

pub(crate) const NO_PLAYERS_LEVELS: &str =
    "this server takes no levels from players; it needs --allow-levels";

pub(crate) fn call_too_large() -> String {
    format!("a call holds at most {} bytes", limits::SMALL_PAYLOAD_BYTES)
}

/// The kinds of [`Refusal`]. Each prints as its name in [`Refusal::code`] and in the plain protocol.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum RefusalCode {
    /// The request is malformed, or makes no sense now.
    BadRequest,
    /// The server broke the protocol or a limit.
    BadServer,
    /// No seat is kept for the token.
    BadToken,
    /// The client is banned from the room.
    Banned,
    /// The room has gone, or can no longer be reached.
    Ended,
    /// There is no seat or port left.
    Full,
    /// The hosting player has gone, and another may take over.
    HostLeft,
    /// The leader or the operator removed the client.
    Kicked,
    /// The client left.
    Left,
    /// The room had two hosts, and this one has given way to the other.
    Merged,
    /// A fleet's front door sends the client on to one of its servers.
    Moved,
    /// The client lacks the right.
    NotAllowed,
    /// The client is not in a room.
    NotConnected,
    /// The client sent too much, or read too little.
    Overflow,
    /// It was asked too often, or the server is busy.
    RateLimited,
    /// The server was stopped.
    Shutdown,
    /// The system refused the client a socket.
    System,
    /// A message or a call is past its limit.
    TooLarge,
    /// The server's name cannot be found.
    UnknownHost,
    /// The server has no room with that code.
    UnknownRoom,
    /// The server runs a game that the client lacks.
    WrongGame,
    /// The password is wrong or missing.
    WrongPassword,
    /// The two speak different protocols.
    WrongProtocol,
    /// The server has another room than the one that was asked for.
    WrongRoom,
    /// The two have different versions of the game's rules.
    WrongVersion,
}

impl RefusalCode {
    /// A refusal of this kind, with a sentence for people.
    pub fn because(self, message: impl Into<String>) -> Refusal {
        Refusal { code: self.to_string(), message: message.into() }
    }
}

impl fmt::Display for RefusalCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_travels_in_snake_case_and_an_unknown_one_has_no_kind() {
        let refusal = RefusalCode::WrongPassword.because("no");
        assert_eq!(refusal.code, "wrong_password");
        assert_eq!(refusal.kind(), Some(RefusalCode::WrongPassword));
        assert_eq!(Refusal { code: "newer".into(), ..refusal }.kind(), None);
    }
}
