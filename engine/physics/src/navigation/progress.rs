//! A follower's route, and how far along it the follower has come.

use ledgehop_sim::{Shared, Tick};
use serde::{Deserialize, Serialize};

use super::foothold::Foothold;
use super::route::Waypoint;
use super::router::Found;
use crate::{TILE, Vec2};

/// A follower keeps only the start of a long route, so that the state stays small.
const MAX_WAYPOINTS: usize = 24;
/// A target that has moved this far needs a new route at once.
const TARGET_DRIFT: i32 = 6 * TILE;

/// What a route leads to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
enum RouteEnd {
    /// The target.
    Target,
    /// A place on the way, from which the rest has to be found again.
    Midway,
    /// The place nearest to a target that cannot be reached.
    #[default]
    Nearest,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct RouteProgress {
    waypoints: Shared<Vec<Waypoint>>,
    /// The place in `waypoints` of the last one that the follower was at.
    reached: u8,
    end: RouteEnd,
    leads_to_target: bool,
    target: Vec2,
    pub(super) found_at: Option<Tick>,
    /// Whether the follower has left the route, or cannot go on along it.
    pub(super) is_broken: bool,
}

impl RouteProgress {
    pub(super) fn new(found: Found, target: Vec2, tick: Tick) -> Self {
        let mut waypoints = found.route.waypoints;
        let leads_to_target = found.failure.is_none();
        let end = match leads_to_target {
            _ if waypoints.len() > MAX_WAYPOINTS => RouteEnd::Midway,
            true => RouteEnd::Target,
            false => RouteEnd::Nearest,
        };
        waypoints.truncate(MAX_WAYPOINTS);
        let waypoints = Shared::new(waypoints);
        Self { waypoints, end, leads_to_target, target, found_at: Some(tick), ..Self::default() }
    }

    /// The last waypoint that the follower was at, and those after it.
    pub(super) fn remaining(&self) -> &[Waypoint] {
        let kept = &self.waypoints[..self.waypoints.len().min(MAX_WAYPOINTS)];
        kept.get(usize::from(self.reached)..).unwrap_or_default()
    }

    pub(super) fn leads_to_target(&self) -> bool {
        self.leads_to_target
    }

    /// Whether the last of the waypoints is where the target is.
    pub(super) fn ends_at_target(&self) -> bool {
        self.end == RouteEnd::Target
    }

    pub(super) fn needs_search(&self, target: Vec2, tick: Tick, refresh_ticks: Tick) -> bool {
        self.is_broken
            || self.found_at.is_none_or(|found_at| tick.abs_diff(found_at) >= refresh_ticks)
            || (target - self.target).length() > TARGET_DRIFT
            || (self.end == RouteEnd::Midway && self.remaining().len() < MAX_WAYPOINTS / 4)
    }

    /// How many waypoints ahead `foothold` is, if it is among those that remain.
    pub(super) fn steps_to(&self, foothold: Foothold) -> Option<usize> {
        let remaining = self.remaining();
        let exact = remaining.iter().position(|it| it.foothold == foothold);
        exact.or_else(|| remaining.iter().rposition(|it| is_above_on_wall(foothold, it.foothold)))
    }

    pub(super) fn advance(&mut self, steps: usize) {
        self.reached = self.reached.saturating_add(steps as u8);
    }
}

/// Whoever is a little higher on a wall than their route says can do all that it asks.
fn is_above_on_wall(actual: Foothold, planned: Foothold) -> bool {
    let (Foothold::Wall { on_left, .. }, Foothold::Wall { on_left: side, .. }) = (actual, planned)
    else {
        return false;
    };
    let drop = planned.rough_position() - actual.rough_position();
    on_left == side && drop.x == 0 && (0..=TILE).contains(&drop.y)
}
