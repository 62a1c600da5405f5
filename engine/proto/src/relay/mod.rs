//! Playing through a relay that speaks iroh's relay protocol, and directly where WebRTC finds a way.
//!
//! An [`Endpoint`] is one program's part in that. `docs/architecture.md` explains the layers:
//!
//! | Layer | Files | Gives |
//! |---|---|---|
//! | Relays | `frames`, `login`, `relays` | Packets to a public key, which may be dropped |
//! | Direct paths | `direct`, `signal` | The same packets over WebRTC, for as long as that works |
//! | Tunnels | `handshake`, `channel`, `tunnel`, `tunnels` | Lines between two programs that hold the link |

mod channel;
mod credentials;
mod direct;
mod endpoint;
mod frames;
mod handshake;
mod io;
mod lines;
mod link;
mod login;
mod messages;
mod relays;
mod role;
mod servers;
mod signal;
mod simulated;
#[cfg(test)]
mod tests;
mod tunnel;
mod tunnels;

pub use credentials::Credentials;
pub use endpoint::{Activity, Endpoint, PathCounts};
pub use frames::SUBPROTOCOL;
pub use io::{Command, DirectEvent, DirectId, Output, SocketEvent, SocketId, TunnelLine};
pub use link::InviteLink;
pub use servers::{RelayUrl, StunServer};
pub use signal::Signal;
pub use simulated::{Conditions, SimulatedNetwork};
