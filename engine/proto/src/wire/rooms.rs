//! What a server of many rooms, and a fleet's front door, add to joining.

use rmpv::Value;
use serde::{Deserialize, Serialize};

use super::join::Info;
use super::plain;
use crate::RefusalCode;
use crate::rooms;

/// A list of rooms leaves this much of a message for its own keys.
const LIST_BYTES: usize = ledgehop_sim::limits::MESSAGE_BYTES - 1024;

/// How friends find a room.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct RoomLink {
    /// Its code.
    pub code: String,
    /// The server's page, if its operator has said where that is.
    pub link: Option<String>,
    /// Or else the port that the page is served on, if it is.
    pub web_port: Option<u16>,
}

/// Where a front door sends a client.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Directions {
    /// The server's lobby, as an IP address and a port.
    pub address: String,
    /// Its page, if it has one.
    pub link: Option<String>,
}

impl Directions {
    /// The reply that gives them. To a client that knows nothing of fleets it is an error.
    pub fn encode(&self) -> Vec<u8> {
        let message = format!("this is a fleet's front door; ask again at {}", self.address);
        let reply = plain::map([
            ("code", RefusalCode::Moved.to_string().into()),
            ("message", message.into()),
            ("address", self.address.as_str().into()),
            ("link", self.link.as_deref().map_or(Value::Nil, Value::from)),
        ]);
        plain::tagged("error", &reply)
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct RoomList {
    pub(crate) rooms: Vec<Info>,
}

/// The reply to `rooms`, with as many of these as fit in a message.
pub fn list(rooms: impl IntoIterator<Item = Info>) -> Vec<u8> {
    let mut bytes = 0;
    let fits = |info: &Info| {
        bytes += ledgehop_sim::pack::encode(info).len();
        bytes <= LIST_BYTES
    };
    plain::tagged("rooms", &RoomList { rooms: rooms.into_iter().take_while(fits).collect() })
}

/// The reply to `create`.
pub fn created(code: rooms::Code) -> Vec<u8> {
    plain::tagged("room", &plain::map([("code", code.to_string().into())]))
}
