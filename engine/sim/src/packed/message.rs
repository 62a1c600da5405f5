//! What clients and the rules say to each other.

use serde::{Deserialize, Serialize};

use crate::{ClientId, PlayerId};

/// The packed form of [`crate::Message`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "its parts are documented on the public type")]
pub struct Message {
    pub from: Option<ClientId>,
    pub channel: String,
    #[serde(with = "serde_bytes")]
    pub data: Vec<u8>,
}

impl From<crate::Message> for Message {
    fn from(message: crate::Message) -> Self {
        Self { from: message.from, channel: message.channel, data: message.data }
    }
}

impl From<Message> for crate::Message {
    fn from(message: Message) -> Self {
        Self { from: message.from, channel: message.channel, data: message.data }
    }
}

/// The packed form of [`crate::Route`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "its parts are documented on the public type")]
pub enum Route {
    Everyone,
    Client(ClientId),
    Group(String),
    Rules,
}

impl From<crate::Route> for Route {
    fn from(route: crate::Route) -> Self {
        match route {
            crate::Route::Everyone => Self::Everyone,
            crate::Route::Client(id) => Self::Client(id),
            crate::Route::Group(name) => Self::Group(name),
            crate::Route::Rules => Self::Rules,
        }
    }
}

impl From<Route> for crate::Route {
    fn from(route: Route) -> Self {
        match route {
            Route::Everyone => Self::Everyone,
            Route::Client(id) => Self::Client(id),
            Route::Group(name) => Self::Group(name),
            Route::Rules => Self::Rules,
        }
    }
}

/// The packed form of [`crate::CallOutcome`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "its parts are documented on the public type")]
pub enum CallOutcome {
    Acknowledged,
    Replied(#[serde(with = "serde_bytes")] Vec<u8>),
    Refused(String),
    TimedOut,
}

impl From<crate::CallOutcome> for CallOutcome {
    fn from(outcome: crate::CallOutcome) -> Self {
        match outcome {
            crate::CallOutcome::Acknowledged => Self::Acknowledged,
            crate::CallOutcome::Replied(data) => Self::Replied(data),
            crate::CallOutcome::Refused(why) => Self::Refused(why),
            crate::CallOutcome::TimedOut => Self::TimedOut,
        }
    }
}

impl From<CallOutcome> for crate::CallOutcome {
    fn from(outcome: CallOutcome) -> Self {
        match outcome {
            CallOutcome::Acknowledged => Self::Acknowledged,
            CallOutcome::Replied(data) => Self::Replied(data),
            CallOutcome::Refused(why) => Self::Refused(why),
            CallOutcome::TimedOut => Self::TimedOut,
        }
    }
}

/// The packed form of [`crate::Signal`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "its parts are documented on the public type")]
pub struct Signal {
    pub player: Option<PlayerId>,
    #[serde(with = "serde_bytes")]
    pub data: Vec<u8>,
}

impl From<crate::Signal> for Signal {
    fn from(signal: crate::Signal) -> Self {
        Self { player: signal.player, data: signal.data }
    }
}

impl From<Signal> for crate::Signal {
    fn from(signal: Signal) -> Self {
        Self { player: signal.player, data: signal.data }
    }
}
