//! Prometheus metrics, and the HTTP endpoint that serves them with the health check.

#[cfg(any(not(feature = "metrics"), target_family = "wasm"))]
mod absent;
#[cfg(all(feature = "metrics", not(target_family = "wasm")))]
mod endpoint;
#[cfg(all(feature = "metrics", not(target_family = "wasm")))]
mod registry;

#[cfg(any(not(feature = "metrics"), target_family = "wasm"))]
pub(crate) use absent::{Endpoint, Metrics};
use ledgehop_core::Lane;
#[cfg(all(feature = "metrics", not(target_family = "wasm")))]
pub(crate) use {endpoint::Endpoint, registry::Metrics};

/// What carries a client's updates, in the metrics and the operator's listings. A client of the plain
/// protocol has no lane.
pub(crate) fn lane_name(lane: Option<Lane>) -> &'static str {
    match lane {
        Some(Lane::Udp) => "datagram",
        Some(_) => "reliable",
        None => "plain",
    }
}
