//! A fleet of servers on Agones, which does the scheduling and keeps the only record of who has what.

#[cfg(not(feature = "fleet"))]
mod absent;
#[cfg(feature = "fleet")]
mod allocator;
#[cfg(feature = "fleet")]
mod front_door;
#[cfg(feature = "fleet")]
mod lookups;
#[cfg(feature = "fleet")]
mod rest;
#[cfg(feature = "fleet")]
mod sidecar;

#[cfg(not(feature = "fleet"))]
pub(super) use absent::{FrontDoor, Sidecar};
#[cfg(feature = "fleet")]
pub(super) use {front_door::FrontDoor, sidecar::Sidecar};
