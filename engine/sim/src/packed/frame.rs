//! What goes into a frame.

use serde::{Deserialize, Serialize};

use super::message::Message;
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

impl From<Event> for crate::Event {
    fn from(event: Event) -> Self {
        match event {
            Event::Start => Self::Start,
            Event::Pause => Self::Pause,
            Event::Resume => Self::Resume,
            Event::End => Self::End,
            Event::Join { player, slot } => Self::Join { player, slot },
            Event::Leave { player } => Self::Leave { player },
            Event::Message(message) => Self::Message(message.into()),
            Event::Call(request) => Self::Call(request.into()),
        }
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
