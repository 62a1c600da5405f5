//! A relay's sockets on a desktop, each a task on the relay's one thread.

mod direct;
mod runner;
mod socket;
#[cfg(feature = "webrtc")]
mod stun;
#[cfg(feature = "webrtc")]
mod webrtc;

pub(super) use direct::Direct;
pub(super) use runner::{Runner, Waker};
pub(super) use socket::{Socket, check_relay};

pub(super) const HAS_WEBRTC: bool = cfg!(feature = "webrtc");
