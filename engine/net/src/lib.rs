//! Ledgehop on real sockets: a [`Server`] that gives each client its own port and thread, and a
//! [`Client`] that never blocks, rejoins by itself and takes over when a hosting player goes.
//!
//! [`serve`] is a whole dedicated server, flags and all.

mod address;
mod bots;
mod cli;
mod client;
mod discovery;
mod error;
mod gate;
mod handshake;
mod limits;
mod secure;
mod server;
mod storage;
mod wait;
mod zmtp;

pub use address::DEFAULT_PORT;
pub use cli::serve;
pub use client::{Client, ClientSettings};
pub use discovery::{Browser, FoundRoom};
pub use error::Error;
pub use server::{Server, ServerSettings};
pub use storage::Stored;

/// What the engine's other crates need. It is not part of the public interface, and changes
/// without notice.
#[doc(hidden)]
pub mod internal {
    pub use crate::address::split_address;
    pub use crate::bots::{BotFlags, BotReport, run_bots};
    pub use crate::cli::flags::{RoomFlags, pick_game};
    pub use crate::cli::logging::{LogFormat, start_logging};
    pub use crate::cli::{Failure, finish, interrupts, parse_flags};
    pub use crate::discovery::read_beacon;
    pub use crate::storage::cache_folder;
    pub use crate::wait::now;
    pub use crate::zmtp::Parser;
}
