//! What goes into a frame.

use serde::{Deserialize, Serialize};

use super::message::Message;
use crate::seating::Seating;
use crate::sight::Sighting;
use crate::{ClientId, PlayerId, limits};

/// The packed form of [`crate::Input`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "its parts are documented on the public type")]
pub struct Input {
    pub buttons: u32,
    pub axes: [i8; limits::AXES],
    pub pointer: Option<[i32; 2]>,
    pub claim: u32,
}

impl From<crate::Input> for Input {
    fn from(input: crate::Input) -> Self {
        Self {
            buttons: input.buttons,
            axes: input.axes,
            pointer: input.pointer,
            claim: input.claim,
        }
    }
}

impl From<Input> for crate::Input {
    fn from(input: Input) -> Self {
        let Input { buttons, axes, pointer, claim } = input;
        Self { buttons, axes, pointer: None, claim }.with_pointer(pointer)
    }
}

/// The packed form of [`crate::Event`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "its parts are documented on the public type")]
pub enum Event {
    Start,
    Pause,
    Resume,
    End,
    Join { player: PlayerId, slot: u8 },
    Leave { player: PlayerId },
    Message(Message),
    Call(Request),
    // These two are other parts of a frame, and only a game that asks for them has them.
    Seating(Box<Seating>),
    Seen(Vec<Sighting>),
}

impl From<crate::Event> for Event {
    fn from(event: crate::Event) -> Self {
        match event {
            crate::Event::Start => Self::Start,
            crate::Event::Pause => Self::Pause,
            crate::Event::Resume => Self::Resume,
            crate::Event::End => Self::End,
            crate::Event::Join { player, slot } => Self::Join { player, slot },
            crate::Event::Leave { player } => Self::Leave { player },
            crate::Event::Message(message) => Self::Message(message.into()),
            crate::Event::Call(request) => Self::Call(request.into()),
        }
    }
}

impl Event {
    pub(crate) fn into_public(self) -> Option<crate::Event> {
        Some(match self {
            Self::Start => crate::Event::Start,
            Self::Pause => crate::Event::Pause,
            Self::Resume => crate::Event::Resume,
            Self::End => crate::Event::End,
            Self::Join { player, slot } => crate::Event::Join { player, slot },
            Self::Leave { player } => crate::Event::Leave { player },
            Self::Message(message) => crate::Event::Message(message.into()),
            Self::Call(request) => crate::Event::Call(request.into()),
            Self::Seating(_) | Self::Seen(_) => return None,
        })
    }
}

/// The packed form of [`crate::Request`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "its parts are documented on the public type")]
pub struct Request {
    pub from: ClientId,
    pub serial: u64,
    pub name: String,
    #[serde(with = "serde_bytes")]
    pub data: Vec<u8>,
}

impl From<crate::Request> for Request {
    fn from(request: crate::Request) -> Self {
        Self { from: request.from, serial: request.serial, name: request.name, data: request.data }
    }
}

impl From<Request> for crate::Request {
    fn from(request: Request) -> Self {
        Self { from: request.from, serial: request.serial, name: request.name, data: request.data }
    }
}
