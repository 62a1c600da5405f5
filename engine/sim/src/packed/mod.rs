//! The fixed forms in which public types are sent and stored.
//!
//! A public type may gain a field or a variant without changing a byte of the wire or of a replay.
//! These change only by what older readers skip: a new field with a default, in MessagePack alone.

mod frame;
mod list;
mod message;
mod room;

pub use frame::{Event, Input, Request};
pub use list::convert_all;
pub use message::{CallOutcome, Message, Route, Signal};
pub use room::{Layout, Member, Phase, PlayerInfo, Pointer, RoomStatus};
