//! The one stream of what happens in a room. The host's parts report to it and read it, so none
//! needs to know another, and Ledgehop's own clients and plain ones hear of the same things.

use std::collections::VecDeque;

use ledgehop_sim::content::SetupInfo;
use ledgehop_sim::rules::DeclaredChannel;
use ledgehop_sim::{CallOutcome, ClientId, Member, Message, PlayerId, Request, RoomStatus, Tick};

use crate::wire::succession::{Candidate, Handoff, Standing};
use crate::{ChatLine, Refusal};

pub(super) enum RoomEvent {
    /// A client is on the roster, or these players of its are.
    Added(Member),
    /// One of its players has a slot in the game.
    Seated {
        player: PlayerId,
        slot: u8,
    },
    /// These players leave the game, and their client stays. If they come back, they are added again.
    Benched(Member),
    /// A client's lanes close, with a last word if it can hear one.
    Disconnected {
        member: Member,
        reason: Option<Refusal>,
    },
    /// A client is off the roster.
    Removed(Member),
    /// Everyone is told that a client came or went.
    Moved {
        member: Member,
        movement: Movement,
    },

    /// The room as clients see it has changed.
    StatusChanged {
        before: Box<RoomStatus>,
        after: Box<RoomStatus>,
    },
    MemberChanged(Member),
    MemberGone(ClientId),
    /// The world starts over, on a level that was just loaded or on the same one.
    SetupChanged {
        info: SetupInfo,
        is_loaded: bool,
    },

    /// The operator says something to everyone.
    Announced(String),
    /// The host has a word for one client.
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
    Emitted {
        data: Vec<u8>,
        /// If it is not for everyone.
        hearers: Option<Vec<ClientId>>,
    },
    Chose {
        player: PlayerId,
        name: String,
        value: String,
    },
    Highlight(Tick),
    CallEnded {
        client: ClientId,
        serial: u64,
        outcome: CallOutcome,
    },
    Commanded {
        client: ClientId,
        request: Request,
    },

    SuccessionChanged {
        order: Vec<Candidate>,
        handoff: Box<Handoff>,
        heirs: Vec<ClientId>,
    },
    StandingChanged(Standing),
}

pub(super) type RoomEvents = VecDeque<RoomEvent>;

/// A client's coming or going.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Movement {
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

impl Movement {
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
}
