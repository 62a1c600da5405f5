//! Why a request was turned down.

use ledgehop_sim::{limits, printable};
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
        RefusalCode::from_wire_name(&self.code)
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

macro_rules! refusal_codes {
    ($($(#[$doc:meta])+ $variant:ident = $name:literal,)+) => {
        /// The kinds of [`Refusal`].
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum RefusalCode {
            $($(#[$doc])+ $variant,)+
        }

        impl RefusalCode {
            /// Its name in [`Refusal::code`] and in the plain protocol.
            pub fn wire_name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)+
                }
            }

            fn from_wire_name(name: &str) -> Option<Self> {
                match name {
                    $($name => Some(Self::$variant),)+
                    _ => None,
                }
            }
        }
    };
}

refusal_codes! {
    /// The request is malformed, or makes no sense now.
    BadRequest = "bad_request",
    /// The server broke the protocol or a limit.
    BadServer = "bad_server",
    /// No seat is kept for the token.
    BadToken = "bad_token",
    /// The client is banned from the room.
    Banned = "banned",
    /// The room has gone, or can no longer be reached.
    Ended = "ended",
    /// There is no seat or port left.
    Full = "full",
    /// The hosting player has gone, and another may take over.
    HostLeft = "host_left",
    /// The leader or the operator removed the client.
    Kicked = "kicked",
    /// The client left.
    Left = "left",
    /// The room had two hosts, and this one has given way to the other.
    Merged = "merged",
    /// A fleet's front door sends the client on to one of its servers.
    Moved = "moved",
    /// The client lacks the right.
    NotAllowed = "not_allowed",
    /// The client is not in a room.
    NotConnected = "not_connected",
    /// The client sent too much, or read too little.
    Overflow = "overflow",
    /// It was asked too often, or the server is busy.
    RateLimited = "rate_limited",
    /// The server was stopped.
    Shutdown = "shutdown",
    /// The system refused the client a socket.
    System = "system",
    /// A message or a call is past its limit.
    TooLarge = "too_large",
    /// The server's name cannot be found.
    UnknownHost = "unknown_host",
    /// The server has no room with that code.
    UnknownRoom = "unknown_room",
    /// The server runs a game that the client lacks.
    WrongGame = "wrong_game",
    /// The password is wrong or missing.
    WrongPassword = "wrong_password",
    /// The two speak different protocols.
    WrongProtocol = "wrong_protocol",
    /// The server has another room than the one that was asked for.
    WrongRoom = "wrong_room",
    /// The two have different versions of the game's rules.
    WrongVersion = "wrong_version",
}

impl RefusalCode {
    /// A refusal of this kind, with a sentence for people.
    pub fn because(self, message: impl Into<String>) -> Refusal {
        Refusal { code: self.wire_name().into(), message: message.into() }
    }
}
