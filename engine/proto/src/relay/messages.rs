//! What the two ends of a tunnel say to each other.

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::credentials::Credentials;
use super::io::TunnelId;
use super::signal::Signal;

/// What a relay or a data channel carries.
#[derive(Serialize, Deserialize)]
pub(super) struct Packet<'a> {
    pub(super) tunnel: TunnelId,
    pub(super) kind: PacketKind,
    #[serde(with = "serde_bytes")]
    pub(super) body: &'a [u8],
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) enum PacketKind {
    /// The two messages of the handshake.
    Hello,
    Accept,
    /// A sealed piece of the stream of [`Message`]s.
    Stream,
    /// A sealed [`Datagram`].
    Datagram,
    /// The sender has no such tunnel. Nothing proves this, so it ends only a tunnel that is silent.
    Unknown,
}

pub(super) fn packet(tunnel: TunnelId, kind: PacketKind, body: &[u8]) -> Vec<u8> {
    crate::wire::packet::encode(&Packet { tunnel, kind, body })
}

/// What arrives once and in order. A number names a line, unless it is said to be an attempt.
#[derive(Serialize, Deserialize)]
pub(super) enum Message {
    Open(u32),
    Data(u32, ByteBuf),
    Close(u32),
    /// From a host to a guest whom it has let in.
    Credentials(Credentials),
    /// From a guest: whether the host may set up a direct path.
    WantsDirect(bool),
    /// For the attempt at a direct path that has this number.
    Signal(u32, Signal),
}

/// What may be lost.
#[derive(Serialize, Deserialize)]
pub(super) enum Datagram {
    Data(u32, ByteBuf),
    /// The stream has a gap, so all that is unacknowledged must be sent again.
    Resend,
    /// It goes by the direct path alone, and says whether the sender hears that path.
    Heartbeat(bool),
}
