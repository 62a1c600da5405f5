//! The packets of Ledgehop's own client. Any of them may be lost, repeated or late.

use ledgehop_sim::clock::Timeline;
use ledgehop_sim::codec::Tree;
use ledgehop_sim::packed::{Input, Message};
use ledgehop_sim::{ClientId, PlayerId, Tick};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::control::Routed;
use super::stream::StreamPacket;

/// Input changes in one packet. They fit a datagram at their largest.
pub(crate) const MOST_CHANGES: usize = 28;
/// Frames in one update.
pub(crate) const MOST_FRAMES: usize = 120;

pub(crate) fn encode<T: Serialize>(packet: &T) -> Vec<u8> {
    postcard::to_stdvec(packet).expect("packets hold only plain data")
}

/// A decoded packet from a client.
#[derive(Debug)]
pub struct ClientPacket(pub(crate) ToHost);

impl ClientPacket {
    /// `None` if the bytes are not a packet.
    pub fn decode(bytes: &[u8]) -> Option<Self> {
        let packet = postcard::from_bytes(bytes).ok()?;
        let oversized = matches!(&packet, ToHost::Input(input) | ToHost::Aim(input, _) if input.changes.len() > MOST_CHANGES);
        (!oversized).then_some(Self(packet))
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum ToHost {
    Input(InputPacket),
    Stream(StreamPacket),
    Message(Routed),
    Leave,
    /// Input in a game that rewinds.
    Aim(InputPacket, Lag),
}

/// How far behind its own players a client draws the others, in eighths of a tick.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Lag(u16);

impl Lag {
    const PARTS: f64 = 8.0;

    pub(crate) fn new(ticks: f64) -> Self {
        Self((ticks * Self::PARTS).round() as u16)
    }

    pub(crate) fn ticks(self) -> f64 {
        f64::from(self.0) / Self::PARTS
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct InputPacket {
    pub(crate) sequence: u64,
    pub(crate) want: Want,
    /// The sequence number of the newest update received.
    pub(crate) seen: u8,
    /// The revision of the timeline that the client follows.
    pub(crate) timeline: u32,
    pub(crate) hears_udp: bool,
    pub(crate) ping: Option<Ping>,
    /// Every change that the confirmed world does not show yet, and each player's latest.
    pub(crate) changes: Vec<InputChange>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct InputChange {
    pub(crate) tick: Tick,
    /// Which of the client's players.
    pub(crate) local: u8,
    pub(crate) input: Input,
}

/// What a client needs in its next update. It doubles as the acknowledgement.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Want {
    /// It has no level yet, or does not want one.
    #[default]
    Nothing,
    /// A whole snapshot: of this tick if it can be had, to explain a desync.
    Snapshot(Option<Tick>),
    /// What follows `tick`. It also has the snapshot from `older` ticks before that.
    After { setup: u32, tick: Tick, older: u16 },
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Ping {
    pub(crate) id: u8,
    pub(crate) round_trip_ms: u16,
    pub(crate) lead_ms: u16,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum ToClient {
    Update(Update),
    Stream(StreamPacket),
    Message(Message),
    Fragment(Fragment),
}

/// A piece of a packet that is too large for its lane.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Fragment {
    pub(crate) id: u32,
    pub(crate) index: u16,
    pub(crate) count: u16,
    #[serde(with = "serde_bytes")]
    pub(crate) data: Vec<u8>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Update {
    pub(crate) sequence: u8,
    pub(crate) setup: u32,
    pub(crate) tick: Tick,
    pub(crate) extras: Vec<Extra>,
    pub(crate) news: News,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum News {
    Nothing,
    Snapshot(ByteBuf),
    /// A snapshot against the ones that are these gaps back; the second may be 0 for none.
    Delta(u16, u16, ByteBuf),
    /// This many frame deltas, ending at the update's tick.
    Frames(u8, ByteBuf),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Extra {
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

pub(crate) fn short_checksum(tree: &Tree) -> [u8; 4] {
    (tree.checksum() as u32).to_le_bytes()
}
