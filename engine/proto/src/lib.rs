//! Ledgehop's protocol, as state machines. Each is given the time and what arrived, and hands back
//! what to send: none owns a socket, a thread or a clock.
//!
//! | On the server | On a client | |
//! |---|---|---|
//! | [`lobby::Lobby`] | [`connection::Connection`] | The handshake, and for a client finding its way back |
//! | [`lobby::Guard`] | | Checking what an admitted client sends |
//! | [`rooms::Directory`] | [`connection::RoomListReply`] | The rooms of a server that has many |
//! | [`host::Host`] | [`Session`] | The room and its game |
//! | [`relay::Endpoint`] | [`relay::Endpoint`] | Reaching each other through a relay, and then directly |
//!
//! This is the engine's inner crate, and is outside the compatibility promise. Games use what
//! `ledgehop-core` and `ledgehop-net` re-export from it.

mod address;
mod chat;
pub mod cipher;
mod command;
pub mod connection;
mod debug_request;
#[cfg(test)]
mod fixture;
pub mod host;
mod lane;
mod line_event;
mod link;
pub mod lobby;
mod migration_state;
pub mod offline;
mod peer_key;
pub mod pipe;
mod profile;
mod refusal;
pub mod relay;
mod room_choice;
mod room_code;
mod room_snapshot;
pub mod rooms;
mod saved_rooms;
pub mod saves;
pub mod session;
mod settings;
mod stored_form;
pub mod token_bucket;
pub mod web;
pub mod wire;

pub use address::{Address, Identity, PeerName};
pub use chat::ChatLine;
pub use command::Command;
pub use debug_request::DebugRequest;
pub use lane::Lane;
pub use line_event::LineEvent;
pub use link::Link;
pub use migration_state::MigrationState;
pub use peer_key::PeerKey;
pub use profile::Profile;
pub use refusal::{Refusal, RefusalCode, unknown_room};
pub use room_snapshot::{LevelSource, RoomSnapshot};
pub use saved_rooms::{SavedMatch, SavedRoom, SavedRooms};
pub use session::{Notice, Session, Stats, Status};
pub use settings::{RoomSettings, SyncMode};
