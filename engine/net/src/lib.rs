//! Ledgehop on real sockets: a [`Server`] that gives each client its own port and thread, and a
//! [`Client`] that never blocks, rejoins by itself and takes over when a hosting player goes.
//!
//! [`serve`] is a whole dedicated server, flags and all. Both sides can also run over a
//! [`transport`] of your own, and a [`RoomDriver`] is a room with no thread or port at all. In a
//! browser the crate is the same, but no port can be opened.
//!
//! # Features
//!
//! All are on by default. Asking for something whose feature is off gives an error that names it.
//!
//! | Feature | Gives |
//! |---|---|
//! | `web` | `--web`, invitations by link, and joining by a link from a desktop. Play goes over a WebSocket |
//! | `webrtc` | `web`, with datagrams over WebRTC, which play better on a lossy link, and direct paths for invites |
//! | `https` | `web`, with links and relays on `https`, as the default relays are |
//! | `metrics` | `--metrics`: Prometheus metrics and the health check |
//! | `fleet` | `--agones` and `--front-door` |

#![cfg_attr(
    any(
        target_family = "wasm",
        not(all(feature = "fleet", feature = "metrics", feature = "webrtc"))
    ),
    allow(
        dead_code,
        unused_imports,
        reason = "some shared parts serve only what this build leaves out"
    )
)]

mod address;
mod bans;
pub mod cli;
mod client;
mod crowding;
#[cfg(not(target_family = "wasm"))]
mod dedicated;
mod discovery;
mod error;
mod invitation;
mod limits;
mod metrics;
mod relay_settings;
mod room;
mod saves;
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
pub use discovery::{FoundRoom, LanBrowser};
pub use error::Error;
pub use invitation::{Audience, Invitation};
pub use ledgehop_proto::relay::{PathCounts, RelayUrl, StunServer};
pub use ledgehop_proto::rooms::{NewRoom, RoomChoice};
pub use relay_settings::RelaySettings;
pub use room::RoomDriver;
pub use serve::{serve, serve_as};
pub use server::Server;
pub use settings::{ServerSettings, WebSettings};
pub use storage::Stored;
