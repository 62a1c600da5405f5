//! What the host and its clients say to each other.
//!
//! Frequent packets use postcard, which is compact but fixed for a protocol version. The rest is
//! MessagePack with field names, where later versions may add fields and messages.

pub mod control;
pub mod fragments;
pub mod join;
pub mod packet;
pub mod plain;
pub mod stream;

use crate::{Channel, Refusal, Route, Rules, limits};

/// The version of both the plain protocol and Ledgehop's own.
pub const PROTOCOL: u32 = 1;

/// One of the two ways to a client's port.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Lane {
    /// ZeroMQ over TCP. It carries what must arrive, and can carry everything.
    #[default]
    ZeroMq,
    /// UDP. It carries inputs and updates when it gets through.
    Udp,
}

/// How long UDP may be silent, when packets come this far apart, before it counts as blocked.
pub fn udp_patience_s(interval_s: f64) -> f64 {
    0.2 + 3.0 * interval_s
}

/// The stream's queue for the channel at `index`.
pub fn channel_queue(index: u8) -> u8 {
    stream::LEVEL + 1 + index
}

/// Finds a channel, and checks that `data` is small enough for it and for its route.
pub fn check_payload(
    rules: &Rules,
    channel: &str,
    to: &Route,
    data: &[u8],
) -> Result<(u8, Channel), Refusal> {
    let unknown =
        || Refusal::bad_request(format!("{} declares no channel {channel:?}", rules.name));
    let (index, known) = rules.channel(channel).ok_or_else(unknown)?;
    let most = if known.reliable && *to != Route::Rules {
        limits::PAYLOAD_BYTES
    } else {
        limits::SMALL_PAYLOAD_BYTES
    };
    if data.len() > most {
        return Err(Refusal::new(
            "too_large",
            format!("this message may hold at most {most} bytes"),
        ));
    }
    Ok((index, known))
}
