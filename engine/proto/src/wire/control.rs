//! The messages on the reliable stream.

use std::net::IpAddr;

use serde::{Deserialize, Serialize};

use crate::host::Legacy;
use crate::{
    CallOutcome, ChatLine, ClientId, Command, Member, Message, Refusal, Request, RoomStatus, Route,
    Signal, Tick,
};

#[derive(Debug, Serialize, Deserialize)]
pub enum Up {
    /// Asks for these parts of a scene's level.
    Fetch {
        scene: u32,
        parts: Vec<u32>,
    },
    /// A `retry` went to an earlier host too, so it may be answered but never run.
    Call {
        serial: u64,
        retry: bool,
        ask: Ask,
    },
    /// Answers a command.
    Answer {
        serial: u64,
        outcome: CallOutcome,
    },
    Message(Routed),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Ask {
    Chat { to: Route, text: String },
    Room(Command),
    Rules { name: String, data: serde_bytes::ByteBuf },
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Routed {
    pub to: Route,
    pub channel: String,
    #[serde(with = "serde_bytes")]
    pub data: Vec<u8>,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Down {
    /// The whole room, for a newcomer.
    Room(RoomStatus, Vec<Member>),
    Status(RoomStatus),
    Member(Member),
    Gone(ClientId),
    Scene(SceneInfo),
    Chat(ChatLine),
    Message(Message),
    Signal(Signal),
    Highlight(Tick),
    Outcome {
        serial: u64,
        outcome: CallOutcome,
    },
    Command(Request),
    /// Who takes over if the host goes, in order. Only they are sent the legacy.
    Succession {
        order: Vec<Successor>,
        legacy: Option<Box<Legacy>>,
    },
    Closed(Refusal),
}

pub use crate::content::SceneInfo;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Successor {
    pub client: ClientId,
    /// Its address as the host sees it. A loopback address means the host's own machine.
    pub address: IpAddr,
}
