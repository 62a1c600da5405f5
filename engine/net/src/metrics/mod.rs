//! Prometheus metrics, and the HTTP endpoint that serves them with the health check.

#[cfg(any(not(feature = "metrics"), target_family = "wasm"))]
mod absent;
#[cfg(all(feature = "metrics", not(target_family = "wasm")))]
mod endpoint;
mod labels;
#[cfg(all(feature = "metrics", not(target_family = "wasm")))]
mod registry;

#[cfg(any(not(feature = "metrics"), target_family = "wasm"))]
pub(crate) use absent::{Endpoint, Metrics};
pub(crate) use labels::lane_name;
#[cfg(all(feature = "metrics", not(target_family = "wasm")))]
pub(crate) use {endpoint::Endpoint, registry::Metrics};
