//! How a connection starts, which settles its version.
//!
//! The versions agree on the first 11 bytes: a signature and a major version. ZMTP 3 goes on with a
//! mechanism, up to 64 bytes. ZMTP 2.0 goes on with a socket type and a frame of identity.

use super::broken::Broken;
use super::frames::{COMMAND, write_frame};

const PREFIX: &[u8; 11] = b"\xFF\0\0\0\0\0\0\0\x01\x7F\x03";
const VERSION_3_BYTES: usize = 64;
/// In the order of their numbers in ZMTP 2.0.
const SOCKET_TYPES: [&str; 11] =
    ["PAIR", "PUB", "SUB", "REQ", "REP", "DEALER", "ROUTER", "PULL", "PUSH", "XPUB", "XSUB"];
/// A ROUTER's number, and an empty identity.
const VERSION_2_ROUTER: [u8; 3] = [6, 0, 0];
const SOCKET_TYPE_PROPERTY: &[u8] = b"\x0BSocket-Type";

/// Which end of a connection this is.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Role {
    /// It listens, and speaks whichever version its peer does.
    #[default]
    Router,
    /// It connects to a Ledgehop server, which speaks ZMTP 3.
    Dealer,
}

impl Role {
    /// What it sends first. A ROUTER holds back the rest until it knows its peer's version.
    pub fn opening(self) -> Vec<u8> {
        match self {
            Self::Router => PREFIX.to_vec(),
            Self::Dealer => [&PREFIX[..], &rest_of_version_3("DEALER")].concat(),
        }
    }

    /// Refuses a `READY` command from a kind of socket that this cannot talk to.
    pub(super) fn check_ready(self, command: &[u8]) -> Result<(), Broken> {
        let is_named = |name: &&str| {
            let property = socket_type_property(name);
            command.windows(property.len()).any(|window| window == property)
        };
        self.check_peer(SOCKET_TYPES.into_iter().find(is_named))
    }

    fn check_peer(self, socket_type: Option<&'static str>) -> Result<(), Broken> {
        match (self, socket_type) {
            (Self::Dealer, _) | (_, None | Some("REQ" | "DEALER" | "ROUTER")) => Ok(()),
            (Self::Router, Some(other)) => Err(Broken::SocketType(other)),
        }
    }
}

fn socket_type_property(name: &str) -> Vec<u8> {
    [SOCKET_TYPE_PROPERTY, &(name.len() as u32).to_be_bytes(), name.as_bytes()].concat()
}

/// The minor version, no security mechanism, and the `READY` command.
pub(super) fn rest_of_version_3(socket_type: &str) -> Vec<u8> {
    let mut bytes = b"\x01NULL".to_vec();
    bytes.resize(VERSION_3_BYTES - PREFIX.len(), 0);
    let ready = [&b"\x05READY"[..], &socket_type_property(socket_type)].concat();
    write_frame(&mut bytes, COMMAND, &ready);
    bytes
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Version {
    /// It has no commands, so its peer is ready as soon as it has greeted.
    Two,
    Three,
}

/// What the latest byte of a greeting brings about.
pub(super) enum Progress {
    Nothing,
    /// The peer's version is known, and these bytes finish this side's greeting in it.
    Answer(Vec<u8>),
    Done(Version),
}

/// Judges a greeting so far. Call it after each byte; it is done or broken within 269.
pub(super) fn read(role: Role, so_far: &[u8]) -> Result<Progress, Broken> {
    if so_far.first() != PREFIX.first() {
        return Err(Broken::Protocol);
    }
    match (role, so_far.get(PREFIX.len() - 1..).unwrap_or_default()) {
        (_, []) | (Role::Dealer, [3..=255]) => Ok(Progress::Nothing),
        (Role::Router, [3..=255]) => Ok(Progress::Answer(rest_of_version_3("ROUTER"))),
        (_, [3..=255, rest @ ..]) if so_far.len() == VERSION_3_BYTES => {
            let is_null = rest[1..].starts_with(b"NULL\0");
            is_null.then_some(Progress::Done(Version::Three)).ok_or(Broken::Mechanism)
        }
        (_, [3..=255, ..]) => Ok(Progress::Nothing),
        (Role::Router, [1 | 2, rest @ ..]) => read_version_2(rest),
        _ => Err(Broken::Protocol),
    }
}

/// The identity is not kept, since a reply goes back on the connection of its request.
fn read_version_2(after_prefix: &[u8]) -> Result<Progress, Broken> {
    match *after_prefix {
        [] => Ok(Progress::Answer(VERSION_2_ROUTER.into())),
        [socket_type] => {
            Role::Router.check_peer(SOCKET_TYPES.get(usize::from(socket_type)).copied())?;
            Ok(Progress::Nothing)
        }
        [_, 0, length, ref identity @ ..] if identity.len() == usize::from(length) => {
            Ok(Progress::Done(Version::Two))
        }
        [_, 0, ..] => Ok(Progress::Nothing),
        _ => Err(Broken::OutOfTurn),
    }
}
