//! Prometheus metrics, and the HTTP endpoint that serves them with the health check.

#[cfg(not(target_family = "wasm"))]
mod endpoint;
mod registry;

#[cfg(not(target_family = "wasm"))]
pub(crate) use endpoint::{Endpoint, Page};
pub(crate) use registry::{Metrics, lane_name};

#[cfg(target_family = "wasm")]
pub(crate) use crate::sockets::{Endpoint, Page};
