//! The packets of Ledgehop's own client. Any of them may be lost, repeated or late.

use ledgehop_sim::clock::Timeline;
use ledgehop_sim::{ClientId, Event, Message, PlayerId, Tick};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::control::Routed;
use super::stream::StreamPacket;

/// Input changes in one packet. They fit a datagram at their largest.
pub(crate) const MOST_CHANGES: usize = 28;
/// Inputs that are passed on early in one packet.
pub(crate) const MOST_EARLY: usize = 96;

pub(crate) fn encode<T: Serialize>(packet: &T) -> Vec<u8> {
    postcard::to_stdvec(packet).expect("packets hold only plain data")
}

/// A decoded packet from a client.
#[derive(Debug)]
pub struct ClientPacket(pub(crate) ToHost);

impl ClientPacket {
    /// `None` if the bytes are not a packet.
    pub fn decode(bytes: &[u8]) -> Option<Self> {
        postcard::from_bytes(bytes).ok().map(Self)
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum ToHost {
    Input(InputPacket),
    Stream(StreamPacket),
    Message(Routed),
    Leave,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct InputPacket {
    pub(crate) sequence: u64,
    pub(crate) want: WantedUpdate,
    /// Whether the client can step the world itself, and so may be sent inputs in place of state.
    pub(crate) can_step: bool,
    /// The sequence number of the newest update received.
    pub(crate) seen: u8,
    /// The revision of the timeline that the client follows.
    pub(crate) timeline: u32,
    pub(crate) hears_udp: bool,
    pub(crate) ping: Option<Ping>,
    /// Set in a game that has lag compensation.
    pub(crate) lag: Option<Lag>,
    /// The changes of input that the host may still need, coded near the tick that `want`
    /// acknowledges. Each names its player by their place among the client's own.
    pub(crate) changes: ByteBuf,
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

/// What a client needs in its next update. It doubles as the acknowledgement.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum WantedUpdate {
    /// The client has no level yet, or does not want one.
    #[default]
    Nothing,
    /// The whole state: of this tick if the host still has it, to explain a desync.
    Snapshot(Option<Tick>),
    /// What follows `tick`. The client also has the state from `older` ticks before that.
    After { setup: u32, tick: Tick, older: u16 },
}

impl WantedUpdate {
    /// The tick that it acknowledges, or 0.
    pub(crate) fn tick(self) -> Tick {
        if let Self::After { tick, .. } = self { tick } else { 0 }
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Ping {
    pub(crate) id: u8,
    pub(crate) round_trip_ms: u16,
    pub(crate) lead_ms: u16,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum ToClient {
    State(UpdateHeader, StateUpdate),
    Steps(UpdateHeader, StepsUpdate),
    /// An update for a client that has no world to follow. It still needs the clock.
    KeepAlive(UpdateHeader),
    Stream(StreamPacket),
    Message(Message),
    Fragment(Fragment),
    /// A neighbour's inputs for the ticks after this one.
    Early(Tick, ByteBuf),
}

/// The part of an update that is made for each client.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct UpdateHeader {
    pub(crate) sequence: u8,
    pub(crate) extras: Vec<Extra>,
}

/// The world at `tick`, whole or as a delta.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct StateUpdate {
    pub(crate) setup: u32,
    pub(crate) tick: Tick,
    /// For a delta: the ticks back to its baseline, and from there to an older one, or 0 for none.
    pub(crate) gaps: Option<(u16, u16)>,
    pub(crate) bytes: ByteBuf,
}

/// Everyone's inputs since a tick that the client has acknowledged, and the checksum of the world
/// that they lead to. The client knows the setup and roughly the tick, so neither is sent in full.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct StepsUpdate {
    low_tick: [u8; 2],
    checksum: [u8; 4],
    pub(crate) steps: ByteBuf,
}

impl StepsUpdate {
    pub(crate) fn new(tick: Tick, checksum: u32, steps: Vec<u8>) -> Self {
        let low_tick = (tick as u16).to_le_bytes();
        Self { low_tick, checksum: checksum.to_le_bytes(), steps: steps.into() }
    }

    /// The tick that it ends at, for a client whose newest world is of the tick `near`.
    pub(crate) fn tick(&self, near: Tick) -> Tick {
        let later = u16::from_le_bytes(self.low_tick).wrapping_sub(near as u16) as i16;
        near.saturating_add_signed(later.into())
    }

    pub(crate) fn checksum(&self) -> u32 {
        u32::from_le_bytes(self.checksum)
    }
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

/// Something that only some updates carry.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Extra {
    Pong {
        id: u8,
        received_us: u64,
        held_us: u32,
    },
    Timeline(Timeline),
    /// A cue from `age` ticks before the update's.
    Cue {
        age: u16,
        player: PlayerId,
        data: ByteBuf,
    },
    PingOf(ClientId, u16),
    /// Players' inputs for the ticks after the update's.
    Early(ByteBuf),
    /// What is to happen this many ticks after the update's.
    Coming(u8, MatchChange),
    /// The world has stopped changing, so updates are fewer until it changes again.
    AtRest,
}

/// The start or the end of a match.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum MatchChange {
    Start,
    End,
}

impl MatchChange {
    pub(crate) fn event(self) -> Event {
        match self {
            Self::Start => Event::Start,
            Self::End => Event::End,
        }
    }
}
