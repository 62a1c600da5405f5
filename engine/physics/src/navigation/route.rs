//! A route, as a game keeps it.

use serde::{Deserialize, Serialize};

use super::foothold::Foothold;
use crate::Vec2;

/// How a waypoint is reached from the one before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Travel {
    /// By heading straight for it, along the ground, through water or in flight.
    #[default]
    Direct,
    /// By the move with this number in the navigator's set.
    Move(u8),
}

/// A place on a route.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Waypoint {
    /// What kind of place it is.
    pub foothold: Foothold,
    /// Where a character's feet are, or a flyer's centre.
    pub position: Vec2,
    pub(super) travel: Travel,
}

/// The way from one place to another.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct NavRoute {
    /// Its places in order, from the start.
    pub waypoints: Vec<Waypoint>,
    /// About how long it takes.
    pub ticks: u32,
}

/// Why no route was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NoRoute {
    /// Whoever started there would be inside a wall, or would fall to their death.
    #[error("there is no foothold at the start of the route")]
    NoStart,
    /// Every place that can be reached was looked at.
    #[error("the target cannot be reached")]
    Unreachable,
    /// The search gave up, so there may yet be a route.
    #[error("no route was found within the search limit of {0} footholds")]
    OverLimit(u32),
}
