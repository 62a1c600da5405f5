//! Routes for flyers and fish.

use ledgehop_sim::Tick;

use super::airspace::{Airspace, CELL_COST};
use super::budget::RouteBudget;
use super::follower::Follower;
use super::progress::RouteProgress;
use super::route::{NavRoute, NoRoute};
use super::router::{Query, Router};
use crate::geometry::{MAX_COORDINATE, SPEED_LIMIT};
use crate::{TILE, Terrain, Vec2};

/// A flyer cuts the corners of its route by heading for up to this many waypoints ahead.
const LOOKAHEAD: usize = 3;
/// A flyer that is further than this from its last waypoint has been knocked off its route.
const NEAR_ROUTE: i32 = 3 * TILE;

/// Finds and follows routes for a box that moves freely in every direction, such as a bat or a fish.
/// Keep it in the game, and not in the state.
///
/// Positions are those of the box's centre. Routes stay inside the level, keep clear of hazards, and
/// pass one-way ledges only upward. It caches its work as a [`Navigator`](super::Navigator) does.
#[derive(Debug)]
pub struct FlightNavigator {
    airspace: Airspace,
    speed: i32,
    router: Router,
}

impl FlightNavigator {
    /// For a flyer of this `size`, up to four tiles a side, that moves `speed` units a tick.
    pub fn flyer(size: Vec2, speed: i32) -> Self {
        let speed = speed.clamp(1, SPEED_LIMIT);
        Self { airspace: Airspace::new(size, false), speed, router: Router::default() }
    }

    /// For a swimmer that never leaves the water.
    pub fn swimmer(size: Vec2, speed: i32) -> Self {
        Self { airspace: Airspace::new(size, true), ..Self::flyer(size, speed) }
    }

    /// Sets the most cells that one search looks at, from 1 to 16,384. The default is 2,048.
    #[must_use]
    pub fn with_search_limit(mut self, cells: u32) -> Self {
        self.router.set_search_limit(cells);
        self
    }

    /// Sets how old a route gets before its follower asks for another. The default is 20 ticks.
    #[must_use]
    pub fn with_refresh_ticks(mut self, ticks: Tick) -> Self {
        self.router.refresh_ticks = ticks;
        self
    }

    /// The velocity on this `tick` that takes a flyer at `centre` toward `target`, or as near as it can
    /// get. Call it once a tick. Adding it to the position never takes the box into the terrain.
    pub fn steer(
        &self,
        follower: &mut Follower,
        centre: Vec2,
        target: Vec2,
        terrain: &Terrain,
        budget: &mut RouteBudget,
        tick: Tick,
    ) -> Vec2 {
        let [centre, target] = [centre, target].map(|point| point.clamped(MAX_COORDINATE));
        let route = &mut follower.route;
        if budget.grants(tick, route.needs_search(target, tick, self.router.refresh_ticks))
            && let Some(query) = self.query(centre, target, terrain)
        {
            let found = self.router.find(&self.airspace, terrain, &query);
            budget.spend(found.footholds);
            *route = RouteProgress::new(found, target, tick);
        }
        let offset = self.heading(route, centre, target, terrain).map(|point| point - centre);
        route.is_broken |= offset.is_none();
        follower.draw(centre);
        let offset = offset.unwrap_or_default();
        if offset.length() > self.speed { offset.with_length(self.speed) } else { offset }
    }

    /// The furthest point along the route that the flyer can head straight for.
    fn heading(
        &self,
        route: &mut RouteProgress,
        centre: Vec2,
        target: Vec2,
        terrain: &Terrain,
    ) -> Option<Vec2> {
        let distance = |point: Vec2| (point - centre).length();
        let ahead = route.remaining().iter().take(LOOKAHEAD + 1).map(|it| it.position);
        let is_open = |point: Vec2| {
            distance(point) <= 2 * NEAR_ROUTE && self.airspace.is_clear(centre, point, terrain)
        };
        let nearest = ahead.clone().enumerate().min_by_key(|&(_, point)| distance(point))?;
        let is_last = route.ends_at_target() && route.remaining().len() <= LOOKAHEAD + 1;
        let open = ahead.chain(is_last.then_some(target)).rev().find(|&point| is_open(point));
        if is_open(nearest.1) {
            route.advance(nearest.0);
        }
        // A flyer that is already in a wall or out of the water makes for the nearest waypoint.
        let is_caught = || distance(nearest.1) < NEAR_ROUTE && !is_open(centre);
        open.or_else(|| is_caught().then_some(nearest.1))
    }

    fn query(&self, from: Vec2, to: Vec2, terrain: &Terrain) -> Option<Query<'static>> {
        let start = self.airspace.waypoint_near(from, terrain)?;
        let end = self.airspace.waypoint_near(to, terrain).map(|it| it.foothold);
        let goal = end.unwrap_or(self.airspace.foothold_at(to)).rough_position();
        Some(Query { start, goal, failed: &[] })
    }

    /// The shortest route between two centres. Its work is bounded by the
    /// [search limit](Self::with_search_limit), and no budget.
    ///
    /// # Errors
    /// If there is no route, or none within the search limit.
    pub fn route(&self, terrain: &Terrain, from: Vec2, to: Vec2) -> Result<NavRoute, NoRoute> {
        let query = self.query(from.clamped(MAX_COORDINATE), to.clamped(MAX_COORDINATE), terrain);
        let found = self.router.find(&self.airspace, terrain, &query.ok_or(NoRoute::NoStart)?);
        let mut route = found.into_result()?;
        route.ticks = route.ticks * TILE.unsigned_abs() / (CELL_COST * self.speed.unsigned_abs());
        Ok(route)
    }
}
