//! The packets of Ledgehop's own client. Any of them may be lost, repeated or late.

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::control::Routed;
use super::fragments::Fragment;
use super::stream::StreamPacket;
use crate::clock::Timeline;
use crate::{ClientId, Input, Message, PlayerId, Tick};

/// Input changes in one packet. They fit a datagram at their largest.
pub const MOST_CHANGES: usize = 28;
/// Frames in one update.
pub const MOST_FRAMES: usize = 120;
pub use crate::ids::LAST_TICK;

pub fn encode<T: Serialize>(packet: &T) -> Vec<u8> {
    postcard::to_stdvec(packet).expect("packets hold only plain data")
}

/// A decoded packet from a client.
#[derive(Debug)]
pub struct ClientPacket(pub ToHost);

impl ClientPacket {
    /// `None` if the bytes are not a packet.
    pub fn decode(bytes: &[u8]) -> Option<Self> {
        let packet = postcard::from_bytes(bytes).ok()?;
        let oversized =
            matches!(&packet, ToHost::Input(input) if input.changes.len() > MOST_CHANGES);
        (!oversized).then_some(Self(packet))
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub enum ToHost {
    Input(InputPacket),
    Stream(StreamPacket),
    Message(Routed),
    Leave,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct InputPacket {
    pub sequence: u64,
    pub want: Want,
    /// The sequence number of the newest update received.
    pub seen: u8,
    /// The revision of the timeline that the client follows.
    pub timeline: u32,
    pub hears_udp: bool,
    pub ping: Option<Ping>,
    /// Every change that the confirmed world does not show yet, and each player's latest.
    pub changes: Vec<InputChange>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct InputChange {
    pub tick: Tick,
    /// Which of the client's players.
    pub local: u8,
    pub input: Input,
}

/// What a client needs in its next update. It doubles as the acknowledgement.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Want {
    /// It has no level yet, or does not want one.
    #[default]
    Nothing,
    /// A whole snapshot: of this tick if it can be had, to explain a desync.
    Snapshot(Option<Tick>),
    /// What follows `tick`. It also has the snapshot from `older` ticks before that.
    After { scene: u32, tick: Tick, older: u16 },
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Ping {
    pub id: u8,
    pub round_trip_ms: u16,
    pub lead_ms: u16,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum ToClient {
    Update(Update),
    Stream(StreamPacket),
    Message(Message),
    Fragment(Fragment),
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Update {
    pub sequence: u8,
    pub scene: u32,
    pub tick: Tick,
    pub extras: Vec<Extra>,
    pub news: News,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum News {
    Nothing,
    Snapshot(ByteBuf),
    /// A snapshot against the ones that are these gaps back; the second may be 0 for none.
    Delta(u16, u16, ByteBuf),
    /// This many frame deltas, ending at the update's tick.
    Frames(u8, ByteBuf),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Extra {
    Pong {
        id: u8,
        received_us: u64,
        held_us: u32,
    },
    Timeline(Timeline),
    Cue(PlayerId, ByteBuf),
    /// Of the world at the update's tick.
    Checksum([u8; 4]),
    PingOf(ClientId, u16),
}

pub fn short_checksum(tree: &crate::codec::Tree) -> [u8; 4] {
    (tree.checksum() as u32).to_le_bytes()
}
