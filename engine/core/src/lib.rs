//! The heart of Ledgehop: write a [`Game`] once, and it runs with prediction, in lockstep, with
//! rollback, offline and from a replay.
//!
//! Nothing here opens a socket, starts a thread or reads a clock. `ledgehop-net` puts it on a real
//! network and `ledgehop-gfx` in a window, while [`testkit`] runs it in virtual time.
//!
//! [`PlayerId`], [`ClientId`], [`Input`], [`Rng`] and the types in [`physics`] may be kept in a game's
//! state. Other types implement serde's traits for the engine's own use, and may gain fields.

mod body;
mod budget;
mod channel;
mod clock;
mod codec;
mod command_line;
mod content;
#[cfg(test)]
mod fixture;
mod frame;
mod game;
#[allow(missing_docs)]
mod host;
mod ids;
mod input;
#[doc(hidden)]
pub mod limits;
#[allow(missing_docs)]
mod link;
mod pack;
pub mod physics;
mod replay;
mod rng;
mod room;
mod rules;
mod scene;
mod session;
mod settings;
mod signals;
pub mod testkit;
mod text;
#[allow(missing_docs)]
mod wire;
mod world;

pub use body::{Body, BodyId};
pub use channel::{Call, CallId, CallOutcome, Channel, Message, Route};
pub use clock::Seconds;
pub use content::{Blob, Config, Content, Digest};
pub use frame::{Event, Frame, Request};
pub use game::{Game, LoadError, Mode, Pilot};
pub use ids::{ClientId, PlayerId, TICKS_PER_SECOND, Tick};
pub use input::{Axis, Button, Input, Layout, Pointer};
pub use link::Link;
pub use replay::{Replay, ReplayError, Verified};
pub use rng::Rng;
pub use room::{ChatLine, Command, Member, Phase, PlayerInfo, Refusal, Room, RoomStatus, SyncMode};
pub use rules::Rules;
pub use scene::{Scene, Stage};
pub use session::{Notice, Session, Stats, Status};
pub use settings::RoomSettings;
pub use signals::{Signal, Signals};
pub use text::printable;
pub use wire::Lane;
pub use wire::join::Profile;

/// What the engine's other crates need. It is not part of the public interface, and changes
/// without notice.
#[doc(hidden)]
pub mod internal {
    pub use crate::budget::Budget;
    pub use crate::content::Cache;
    pub use crate::host::{Arrival, Host, Inheritance, Origin, Output, Wake};
    pub use crate::link::Pipe;
    pub use crate::pack::{decode, encode};
    pub use crate::session::Decoded;
    pub use crate::wire::PROTOCOL;
    pub use crate::wire::control::Successor;
    pub use crate::wire::join::{Info, JoinRequest, Welcome};
    pub use crate::wire::packet::ClientPacket;
    pub use crate::wire::plain::{self, Fields, PlainRequest};
}
