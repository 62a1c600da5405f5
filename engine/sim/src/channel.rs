//! Messages between clients and the host, and typed remote calls.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::ClientId;

/// A named stream of messages. Order holds within a reliable channel, and a large message on one
/// channel never holds up another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Channel {
    pub(crate) name: &'static str,
    pub(crate) reliable: bool,
}

impl Channel {
    /// Announcements. Only the host sends on it.
    pub const SYSTEM: Self = Self::reliable("system");
    /// Chat lines, sent with `Session::chat`.
    pub const CHAT: Self = Self::reliable("chat");
    /// For the game's rules.
    pub const GAME: Self = Self::reliable("game");
    /// For whatever else clients want to exchange.
    pub const USER: Self = Self::reliable("user");

    pub(crate) const BUILT_IN: [Self; 4] = [Self::SYSTEM, Self::CHAT, Self::GAME, Self::USER];

    /// A channel whose messages arrive once and in order.
    pub const fn reliable(name: &'static str) -> Self {
        Self { name, reliable: true }
    }

    /// A channel whose messages may be lost or reordered, and are never waited for.
    pub const fn unreliable(name: &'static str) -> Self {
        Self { name, reliable: false }
    }

    /// Its name.
    pub const fn name(self) -> &'static str {
        self.name
    }
}

/// Whom a message is for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Route {
    /// Every client, the sender included.
    Everyone,
    /// One client.
    Client(ClientId),
    /// The clients in a group.
    Group(String),
    /// The game's `step`, as an [`Event::Message`](crate::Event::Message).
    Rules,
}

/// A message as it arrives.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Message {
    /// The sender, or `None` for the host.
    pub from: Option<ClientId>,
    /// The name of its channel.
    pub channel: String,
    /// Its content.
    #[serde(with = "serde_bytes")]
    pub data: Vec<u8>,
}

impl Message {
    /// A message made by hand, for testing rules.
    pub fn new(from: Option<ClientId>, channel: Channel, data: &[u8]) -> Self {
        Self { from, channel: channel.name.into(), data: data.into() }
    }

    /// Whether it came on `channel`.
    pub fn is_on(&self, channel: Channel) -> bool {
        self.channel == channel.name
    }
}

/// A typed remote call. A client's call is a request to the rules, and the host's is a command to
/// a client. Either runs at most once, and ends in a [`CallOutcome`].
pub trait Call: Serialize + DeserializeOwned {
    /// Tells this call from the game's others.
    const NAME: &'static str;
    /// Its result.
    type Reply: Serialize + DeserializeOwned;
}

/// Names a call until its outcome arrives. It holds the serial number that the caller gave it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct CallId(pub u64);

/// How a call ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum CallOutcome {
    /// It ran, and gave no result.
    Acknowledged,
    /// It ran; [`CallOutcome::reply`] reads the result.
    Replied(#[serde(with = "serde_bytes")] Vec<u8>),
    /// It did not run, for this reason.
    Refused(String),
    /// No answer came. It ran once or not at all.
    TimedOut,
}

impl CallOutcome {
    /// The result of a `C`, if there is one.
    pub fn reply<C: Call>(&self) -> Option<C::Reply> {
        match self {
            Self::Replied(data) => crate::pack::decode(data).ok(),
            _ => None,
        }
    }
}
