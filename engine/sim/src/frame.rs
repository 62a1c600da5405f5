//! The only way into a game: one frame per tick.

use serde::{Deserialize, Serialize};

use crate::{Call, ClientId, Input, Message, PlayerId, Tick, pack};

/// Everything from outside that one tick depends on.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Frame {
    /// The logical clock's tick. It skips ahead while a server is empty.
    pub tick: Tick,
    /// Each seated player's input, in order of id.
    pub inputs: Vec<(PlayerId, Input)>,
    /// What else happened, in the order it reached the server.
    pub events: Vec<Event>,
}

impl Frame {
    /// A frame made by hand, for testing rules.
    pub fn new(tick: Tick, mut inputs: Vec<(PlayerId, Input)>, events: Vec<Event>) -> Self {
        inputs.sort_by_key(|&(player, _)| player);
        Self { tick, inputs, events }
    }

    /// A player's input, which is neutral if they have none.
    pub fn input(&self, player: PlayerId) -> Input {
        let found = self.inputs.binary_search_by_key(&player, |&(id, _)| id);
        found.map(|at| self.inputs[at].1).unwrap_or_default()
    }
}

/// Something that a game handles in its one `match`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Event {
    /// A match begins. Free play has none.
    Start,
    /// This is the last tick before a pause.
    Pause,
    /// This is the first tick after a pause.
    Resume,
    /// The match is over, because the rules or the host said so.
    End,
    /// A player takes a seat.
    Join {
        /// Who.
        player: PlayerId,
        /// The lowest free slot, counted from 0. It picks their colour, and is reused.
        slot: u8,
    },
    /// A player gives up their seat for good.
    Leave {
        /// Who.
        player: PlayerId,
    },
    /// A client sent a message to [`Route::Rules`](crate::Route::Rules).
    Message(Message),
    /// A client asks for something; see [`Call`].
    Call(Request),
}

/// A [`Call`] as it arrives.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Request {
    pub(crate) from: ClientId,
    pub(crate) serial: u64,
    pub(crate) name: String,
    #[serde(with = "serde_bytes")]
    pub(crate) data: Vec<u8>,
}

impl Request {
    /// A request made by hand, for testing rules.
    pub fn new<C: Call>(from: ClientId, call: &C) -> Self {
        Self { from, serial: 0, name: C::NAME.into(), data: pack::encode(call) }
    }

    /// The caller. A command from the host comes from client 0.
    pub fn from(&self) -> ClientId {
        self.from
    }

    /// The call, if it is a well-formed `C`.
    pub fn read<C: Call>(&self) -> Option<C> {
        (self.name == C::NAME).then(|| pack::decode(&self.data).ok()).flatten()
    }
}

/// The number that its caller gave a request.
pub fn serial_of(request: &Request) -> u64 {
    request.serial
}
