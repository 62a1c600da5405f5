//! The protocol.
#![allow(missing_docs, unreachable_pub)]

use ledgehop_sim::*;

pub mod budget;
mod chat;
mod command;
#[cfg(test)]
mod fixture;
pub mod host;
pub mod link;
mod refusal;
pub mod session;
mod settings;
pub mod wire;

pub use chat::ChatLine;
pub use command::Command;
pub use link::Link;
pub use refusal::Refusal;
pub use session::{Notice, Session, Stats, Status};
pub use settings::{RoomSettings, SyncMode};
pub use wire::Lane;
pub use wire::join::Profile;
