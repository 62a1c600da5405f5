//! Ledgehop on real sockets: a [`Server`] that gives each client its own port and thread, and a
//! [`Client`] that never blocks, rejoins by itself and takes over when a hosting player goes.
//!
//! [`serve`] is a whole dedicated server, flags and all. Both sides can also run over a
//! [`transport`] of your own. In a browser the crate is the same, but nothing can listen.

#![cfg_attr(target_family = "wasm", expect(dead_code, reason = "a browser serves nothing"))]

mod address;
pub mod cli;
mod client;
mod discovery;
mod error;
mod invitation;
mod limits;
mod metrics;
mod platform;
mod queue;
mod server;
mod settings;
mod storage;
mod system;
pub mod transport;
mod watcher;

pub use address::DEFAULT_PORT;
pub use cli::dedicated::serve;
pub use client::{Client, ClientSettings};
pub use discovery::{Browser, FoundRoom};
pub use error::Error;
pub use invitation::{Audience, Invitation};
pub use server::Server;
pub use settings::{ServerSettings, WebSettings};
pub use storage::Stored;
