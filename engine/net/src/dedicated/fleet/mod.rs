//! A fleet of servers on Agones, which does the scheduling and keeps the only record of who has what.

mod allocator;
mod front_door;
mod lookups;
mod rest;
mod sidecar;

pub(super) use allocator::Allocator;
pub(super) use front_door::FrontDoor;
pub(super) use sidecar::Sidecar;
