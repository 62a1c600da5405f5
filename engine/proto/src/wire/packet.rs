//! The packets of Ledgehop's own client. Any of them may be lost, repeated or late.

use ledgehop_sim::clock::Timeline;
use ledgehop_sim::codec::{CodecError, Timed, Tree, decode_timed, encode_timed};
use ledgehop_sim::packed::{Input, Message};
use ledgehop_sim::world::World;
use ledgehop_sim::{ClientId, Event, PlayerId, Tick};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::control::Routed;
use super::stream::StreamPacket;
use crate::SyncMode;

/// Input changes in one packet. They fit a datagram at their largest.
pub(crate) const MOST_CHANGES: usize = 28;
/// Inputs that are passed on early in one packet.
pub(crate) const MOST_EARLY: usize = 96;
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
        let packet = match postcard::from_bytes(bytes).ok()? {
            ToHost::Brief(brief) => brief.expand()?,
            packet => packet,
        };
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
    /// `Input` or `Aim`, for a host that has steps.
    Brief(BriefInput),
}

impl ToHost {
    pub(crate) fn input(packet: InputPacket, lag: Option<Lag>) -> Self {
        match lag {
            Some(lag) => Self::Aim(packet, lag),
            None => Self::Input(packet),
        }
    }
}

/// An input packet with its changes taken out and coded.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct BriefInput {
    packet: InputPacket,
    takes_steps: bool,
    lag: Option<Lag>,
    changes: ByteBuf,
}

impl BriefInput {
    pub(crate) fn new(mut packet: InputPacket, lag: Option<Lag>) -> Self {
        let timed = |InputChange { tick, local, input }| Timed {
            who: local.into(),
            tick,
            input: input.into(),
        };
        let changes = Vec::from_iter(packet.changes.drain(..).map(timed));
        let changes = encode_timed(&changes, packet.want.tick()).into();
        Self { takes_steps: packet.takes_steps, packet, lag, changes }
    }

    fn expand(self) -> Option<ToHost> {
        let Self { packet, takes_steps, lag, changes } = self;
        let change = |Timed { who, tick, input }| {
            Some(InputChange { tick, local: who.try_into().ok()?, input: input.into() })
        };
        let changes = decode_timed(&changes, packet.want.tick(), MOST_CHANGES)?;
        let changes = changes.into_iter().map(change).collect::<Option<_>>()?;
        Some(ToHost::input(InputPacket { takes_steps, changes, ..packet }, lag))
    }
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
    /// The changes that the host may still need, and each player's latest.
    pub(crate) changes: Vec<InputChange>,
    /// Whether the client steps the world itself, if it is sent the steps.
    #[serde(skip)]
    pub(crate) takes_steps: bool,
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

impl Want {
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
    Update(Update),
    Stream(StreamPacket),
    Message(Message),
    Fragment(Fragment),
    Brief(BriefUpdate),
    /// A neighbour's inputs for the ticks after this one.
    Early(Tick, ByteBuf),
}

/// An update of steps. It follows a tick that the client has acknowledged, and so needs to name
/// neither its setup nor more than the low bits of its own tick.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct BriefUpdate {
    sequence: u8,
    tick: [u8; 2],
    checksum: [u8; 4],
    extras: Vec<Extra>,
    steps: ByteBuf,
}

impl BriefUpdate {
    /// The update, for a client whose newest world is of `near` in `setup`.
    pub(crate) fn expand(self, setup: u32, near: Tick) -> Update {
        let later = u16::from_le_bytes(self.tick).wrapping_sub(near as u16) as i16;
        Update {
            sequence: self.sequence,
            setup,
            tick: near.saturating_add_signed(later.into()),
            extras: self.extras,
            news: News::Steps(self.steps, self.checksum),
        }
    }
}

impl From<Update> for ToClient {
    fn from(update: Update) -> Self {
        let Update { sequence, tick, extras, news: News::Steps(steps, checksum), .. } = update
        else {
            return Self::Update(update);
        };
        let tick = (tick as u16).to_le_bytes();
        Self::Brief(BriefUpdate { sequence, tick, checksum, extras, steps })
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
    /// Steps that end at the update's tick, and the checksum of the world that they lead to.
    Steps(ByteBuf, [u8; 4]),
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
    /// Players' inputs for the ticks after the update's.
    Early(ByteBuf),
    /// A cue of the client's own player, this many ticks before the update's. It is repeated until
    /// its tick is acknowledged.
    OwnCue(u16, PlayerId, ByteBuf),
    /// What is to happen this many ticks after the update's.
    Coming(u8, Turning),
}

/// The start or the end of a match.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Turning {
    Start,
    End,
}

impl Turning {
    pub(crate) fn event(self) -> Event {
        match self {
            Self::Start => Event::Start,
            Self::End => Event::End,
        }
    }
}

pub(crate) fn short_checksum(tree: &Tree) -> [u8; 4] {
    (tree.checksum() as u32).to_le_bytes()
}

/// What goes with steps. Only in `state` is a false alarm harmless, so only that takes the quick way.
pub(crate) fn checksum_for_steps(world: &World, sync: SyncMode) -> Result<[u8; 4], CodecError> {
    match sync {
        SyncMode::State => Ok(world.quick_checksum()?.to_le_bytes()),
        _ => Ok(short_checksum(&world.to_tree()?)),
    }
}
