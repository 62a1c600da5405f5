//! A fleet of servers on Agones, which does the scheduling and keeps the only record of who has what.

mod allocator;
mod clerks;
mod door;
mod rest;
mod sidecar;

pub(crate) use allocator::FleetSettings;
pub(crate) use door::FrontDoor;
pub(crate) use sidecar::Sidecar;
