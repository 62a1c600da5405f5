//! The messages on the reliable stream.

use ledgehop_sim::content::SetupInfo;
use ledgehop_sim::replay::PackedStretch;
use ledgehop_sim::{
    CallOutcome, ClientId, Member, Message, Request, RoomStatus, Route, Signal, Tick,
};
use serde::{Deserialize, Serialize};

use super::succession::{Candidate, Handoff, HostStatus};
use crate::{ChatLine, Command, DebugRequest, Refusal};

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum ClientMessage {
    Fetch(Fetch),
    /// A `retry` went to an earlier host too, so it may be answered but never run.
    Call {
        serial: u64,
        retry: bool,
        ask: CallBody,
    },
    /// Answers a command.
    Answer {
        serial: u64,
        outcome: CallOutcome,
    },
    Message(Routed),
    /// Someone is using the program, though perhaps not playing.
    Active,
    /// Answers a round that waits for this client. False asks it to wait, while a briefing is read.
    ReadyToPlay(bool),
}

/// Asks for files by their places in a level.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Fetch {
    /// The number of the setup that is being played.
    pub(crate) setup: u32,
    /// Files of that setup's level.
    pub(crate) parts: Vec<u32>,
    /// Files of the level that a person chose, which a successor needs while the rules are on another.
    pub(crate) chosen_parts: Vec<u32>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum CallBody {
    Chat { to: Route, text: String },
    Room(Command),
    Rules { name: String, data: serde_bytes::ByteBuf },
    Debug(DebugRequest),
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Routed {
    pub(crate) to: Route,
    pub(crate) channel: String,
    #[serde(with = "serde_bytes")]
    pub(crate) data: Vec<u8>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum HostMessage {
    /// The whole room, for a newcomer.
    Room(RoomStatus, Vec<Member>),
    Status(RoomStatus),
    Member(Member),
    Gone(ClientId),
    Setup(SetupInfo),
    Chat(ChatLine),
    Message(Message),
    Signal(Signal),
    Highlight(Tick),
    Outcome {
        serial: u64,
        outcome: CallOutcome,
    },
    Command(Request),
    /// Who takes over if the host goes, in order. Only they and the host's own player are sent
    /// the handoff.
    Succession {
        order: Vec<Candidate>,
        handoff: Option<Box<Handoff>>,
    },
    Closed(Refusal),
    HostStatus(HostStatus),
    /// Answers [`DebugRequest::Stretch`], with nothing if the host has none of those ticks.
    Stretch(Option<PackedStretch>),
}
