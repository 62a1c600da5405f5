//! Ledgehop on real sockets: a [`Server`] that gives each client its own port and thread, and a
//! [`Client`] that never blocks, rejoins by itself and takes over when a hosting player goes.
//!
//! [`serve`] is a whole dedicated server, flags and all. Both sides can also run over a
//! [`transport`] of your own, and a [`RoomDriver`] is a room with no thread or port at all. In a browser the crate is the same, but nothing can listen.

#![cfg_attr(target_family = "wasm", expect(dead_code, reason = "a browser serves nothing"))]

mod address;
mod bans;
pub mod cli;
mod client;
#[cfg(not(target_family = "wasm"))]
mod dedicated;
mod discovery;
mod error;
mod invitation;
mod limits;
mod metrics;
mod room;
mod serve;
mod server;
mod settings;
mod sockets;
mod storage;
mod system;
mod toml_file;
pub mod transport;

pub use address::DEFAULT_PORT;
pub use client::{Client, ClientSettings};
pub use discovery::{Browser, FoundRoom};
pub use error::Error;
pub use invitation::{Audience, Invitation};
pub use ledgehop_proto::rooms::{NewRoom, RoomChoice};
pub use room::RoomDriver;
pub use serve::{serve, serve_as};
pub use server::Server;
pub use settings::{ServerSettings, WebSettings};
pub use storage::Stored;
