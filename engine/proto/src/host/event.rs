//! What each of the host's three owners reports. The host passes every event to the other two.

use std::collections::{BTreeMap, VecDeque};

use ledgehop_sim::codec::Timed;
use ledgehop_sim::replay::PackedStretch;
use ledgehop_sim::rules::{DeclaredChannel, LevelChange};
use ledgehop_sim::save::{PackedSave, SaveOwner};
use ledgehop_sim::seating::Seating;
use ledgehop_sim::setup::Setup;
use ledgehop_sim::{
    CallOutcome, ClientId, Event, Member, Message, Phase, PlayerId, RoomStatus, Seconds, TickResult,
};

use super::output::Output;
use crate::wire::control::{CallBody, Routed};
use crate::wire::succession::{Candidate, Handoff, HostStatus};
use crate::{ChatLine, DebugRequest, Refusal, RefusalCode};

/// Something that has happened in the room.
pub(super) enum RoomEvent {
    /// A client is on the roster, or has gained the players that are listed.
    Added(Member),
    /// A player has a slot in the game.
    Seated {
        player: PlayerId,
        slot: u8,
        is_computer: bool,
    },
    /// The listed players leave the game, and their client stays.
    PlayersRemoved(Member),
    /// A client has new lanes.
    Connected {
        client: ClientId,
        protocol: Protocol,
        chat_only: bool,
    },
    /// A client's lanes close. It is told the reason, if there is one.
    Disconnected {
        client: ClientId,
        reason: Option<Refusal>,
    },
    /// A client is off the roster.
    Removed(Member),
    /// Everyone is told that a client came or went.
    PresenceChanged {
        member: Member,
        change: PresenceChange,
    },

    MatchStarted,
    MatchEnded,
    /// The room runs at this speed, which is zero in a pause.
    SpeedChanged(f64),
    /// The game starts afresh on this level.
    LevelChosen(Setup),
    /// The game goes on on this level, if it can adopt its state.
    LevelContinued(Setup, LevelChange),
    /// The game starts afresh from this seed.
    Reset(u64),
    /// A message or a call for the next frame.
    ForRules(Event),
    SeatingChanged(Seating),
    /// A save for the frame that starts the world or seats the player.
    SaveForRules(SaveOwner, PackedSave),
    /// The last host's players have all been added.
    Inherited,
    /// A client that may debug the room asks something of the simulation.
    Debug(ClientId, DebugRequest),
    /// The host itself stood still for this long.
    Stalled(Seconds),
    Closed,

    /// The room as clients see it has changed.
    StatusChanged {
        before: Box<RoomStatus>,
        after: Box<RoomStatus>,
    },
    MemberChanged(Member),
    MemberGone(ClientId),
    /// The host says something to everyone.
    Announced(String),
    /// The host says something to one client.
    Told {
        client: ClientId,
        text: String,
    },
    Chat {
        line: ChatLine,
        hearers: Vec<ClientId>,
    },
    Message {
        message: Message,
        channel: DeclaredChannel,
        hearers: Vec<ClientId>,
    },
    Chose {
        player: PlayerId,
        name: String,
        value: String,
    },
    /// A native client's call has its outcome.
    CallEnded {
        client: ClientId,
        serial: u64,
        outcome: CallOutcome,
    },
    /// A plain client's request has its result.
    RequestEnded {
        client: ClientId,
        ticket: u64,
        result: Result<(), Refusal>,
    },

    SuccessionChanged {
        order: Vec<Candidate>,
        handoff: Box<Handoff>,
        /// The clients that are sent the handoff.
        recipients: Vec<ClientId>,
    },
    HostStatusChanged(HostStatus),

    /// Something for the loop around the host.
    Output(Output),
}

pub(super) type RoomEvents = VecDeque<RoomEvent>;

impl RoomEvent {
    /// Tells a client why its message was not delivered. If the rules sent it, the log is told.
    pub(super) fn undelivered(
        from: Option<ClientId>,
        channel: &str,
        why: &Refusal,
    ) -> Option<Self> {
        let Some(client) = from else {
            tracing::warn!("the rules' message was not sent: {why}");
            return None;
        };
        let text = format!("a message on {channel} was not delivered: {why}");
        Some(Self::Told { client, text })
    }
}

/// How a client that has just connected is spoken to.
pub(super) enum Protocol {
    Plain,
    Native {
        /// The reliable stream that the client would like to go on with.
        resume: Option<u64>,
        /// Updates of more bytes than this take the reliable lane.
        datagram_update_bytes: Option<u16>,
        /// What the client is told if its stream starts over, because it has come from another host.
        new_host_notice: Option<String>,
    },
}

/// Something that has happened in the simulation.
pub(super) enum SimulationEvent {
    Ticked(Box<TickResult>),
    /// The world is on another level, or has started afresh on this one.
    SetupChanged {
        is_reset: bool,
    },
    /// The game could not adopt its state on the level that it moved to, and has started afresh.
    StateDropped,
    /// Ticks were skipped, so no frames lead from an earlier world to this one.
    Skipped,
    /// A player's buttons will change on a tick that has yet to run.
    Pressed(PlayerId),
    /// The stretch that a client's debugger has asked for, if any of it is kept.
    StretchFound(ClientId, Option<PackedStretch>),
    /// Something for the loop around the host.
    Output(Output),
}

pub(super) type SimulationEvents = VecDeque<SimulationEvent>;

/// Something that a client has sent, or that has been learnt of its connection.
pub(super) enum ReplicationEvent {
    Input {
        client: ClientId,
        /// In order of tick. Each names its player by their place among the client's own.
        changes: Vec<Timed>,
        /// How far behind its own players the client draws the others.
        lag_ticks: Option<f64>,
        /// Whether the packet answers a recent update, and so was not held up in an outage.
        is_keeping_up: bool,
    },
    Message {
        client: ClientId,
        routed: Routed,
        came_reliably: bool,
    },
    Call {
        client: ClientId,
        serial: u64,
        /// Whether the call went to an earlier host too.
        is_retry: bool,
        ask: CallBody,
    },
    /// Someone is using a client's program.
    Active(ClientId),
    /// A client says whether a round that waits for it may begin.
    ReadyToPlay(ClientId, bool),
    /// A client has said goodbye, or has broken a limit.
    Gone(ClientId, PresenceChange),
    /// A plain client has been sent the state that it was waiting for.
    Answered(ClientId),
    PingsMeasured(BTreeMap<ClientId, u16>),
}

/// A client's coming or going.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum PresenceChange {
    Joined,
    Watching,
    Returned,
    Dropped,
    Left,
    Lapsed,
    Kicked,
    Banned,
    Flooded,
    FellBehind,
    Idled,
}

impl PresenceChange {
    /// What follows the client's name in a sentence.
    pub(super) fn words(self) -> &'static str {
        match self {
            Self::Joined => "joined",
            Self::Watching => "is watching",
            Self::Returned => "is back",
            Self::Dropped => "lost the connection",
            Self::Left => "left",
            Self::Lapsed => "did not come back",
            Self::Kicked => "was kicked",
            Self::Banned => "was banned",
            Self::Flooded => "sent too much at once",
            Self::FellBehind => "fell too far behind",
            Self::Idled => "was idle for too long",
        }
    }

    /// What a client that is removed for breaking a limit is told.
    pub(super) fn refusal(self) -> Option<Refusal> {
        let code = match self {
            Self::Flooded | Self::FellBehind => RefusalCode::Overflow,
            Self::Idled => RefusalCode::Kicked,
            _ => return None,
        };
        Some(code.because(format!("this client {}", self.words())))
    }
}

/// The words for a match that has started or ended, and for a pause that has started or ended.
pub(super) fn status_words(before: &RoomStatus, after: &RoomStatus) -> Vec<&'static str> {
    let mut words = Vec::new();
    match (before.phase == Phase::Playing, after.phase == Phase::Playing) {
        (false, true) => words.push("start"),
        (true, false) => words.push("end"),
        _ => {}
    }
    match (before.paused, after.paused) {
        (false, true) => words.push("pause"),
        (true, false) => words.push("resume"),
        _ => {}
    }
    words
}
