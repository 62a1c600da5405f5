//! Routes for walkers and jumpers.

use ledgehop_sim::{Tick, debug};

use super::budget::RouteBudget;
use super::follower::Follower;
use super::mobility::Mobility;
use super::route::{NavRoute, NoRoute};
use super::router::{Query, Router};
use super::steering::Steering;
use crate::geometry::{MAX_COORDINATE, SPEED_LIMIT};
use crate::{Character, Controller, Controls, TILE, Terrain, Tuning, Vec2};

/// Finds and follows routes for one kind of character, by trying moves with its [`Controller`].
/// Keep it in the game, and not in the state.
///
/// Routes keep clear of hazards and of the bottom of the level. They know only the terrain: a follower
/// can cross a mover, but no route counts on one. A navigator caches the moves that it has tried, in
/// bounded memory. The cache changes how long a search takes, and never what it finds.
#[derive(Debug)]
pub struct Navigator {
    mobility: Mobility,
    router: Router,
}

impl Navigator {
    /// For a character who walks, drops off ledges, climbs ladders and swims, but never jumps.
    pub fn walker(tuning: &Tuning) -> Self {
        Self { mobility: Mobility::new(tuning, false), router: Router::default() }
    }

    /// For a character who also jumps, with any wall jumps, air jumps and dashes that `tuning` has.
    pub fn jumper(tuning: &Tuning) -> Self {
        Self { mobility: Mobility::new(tuning, true), router: Router::default() }
    }

    /// Sets the most footholds that one search looks at, from 1 to 16,384. The default is 2,048.
    /// A level has about one foothold for each tile of floor, and two for each tile of wall.
    #[must_use]
    pub fn with_search_limit(mut self, footholds: u32) -> Self {
        self.router.set_search_limit(footholds);
        self
    }

    /// Sets how old a route gets before its follower asks for another. The default is 20 ticks.
    /// A follower asks sooner if it is knocked off its route, or if its target moves six tiles.
    #[must_use]
    pub fn with_refresh_ticks(mut self, ticks: Tick) -> Self {
        self.router.refresh_ticks = ticks;
        self
    }

    /// The controller that its routes are made for.
    pub fn controller(&self) -> &Controller {
        &self.mobility.controller
    }

    /// What `body` should press on this `tick` to get its feet to `target`. Call it once a tick.
    ///
    /// If the target is in mid-air, the character goes to the ground below it. If there is no way
    /// there, the character goes as near as it can.
    pub fn steer(
        &self,
        follower: &mut Follower,
        body: &Character,
        target: Vec2,
        terrain: &Terrain,
        budget: &mut RouteBudget,
        tick: Tick,
    ) -> Controls {
        let position = body.position.clamped(MAX_COORDINATE);
        let body = &Character { position, velocity: body.velocity.clamped(SPEED_LIMIT), ..*body };
        let target = target.clamped(MAX_COORDINATE);
        let steering = Steering { mobility: &self.mobility, terrain, body };
        let controls = debug::hidden(|| {
            follower.observe(steering, tick);
            follower.reroute(steering, &self.router, target, budget, tick);
            follower.controls(steering, target, tick)
        });
        follower.draw(position);
        Controls { jump: controls.jump && self.mobility.can_jump, ..controls }
    }

    /// The quickest route for a character whose feet are at `from`, to stand at `to` or up to a tile
    /// below it. Its work is bounded by the [search limit](Self::with_search_limit), and no budget.
    ///
    /// # Errors
    /// If there is no route, or none within the search limit.
    pub fn route(&self, terrain: &Terrain, from: Vec2, to: Vec2) -> Result<NavRoute, NoRoute> {
        debug::hidden(|| self.find_route(terrain, from, to))
    }

    fn find_route(&self, terrain: &Terrain, from: Vec2, to: Vec2) -> Result<NavRoute, NoRoute> {
        let place = |feet: Vec2| {
            let foothold = self.mobility.foothold_under(feet.clamped(MAX_COORDINATE), terrain)?;
            self.mobility.waypoint(foothold, terrain)
        };
        let start = place(from).ok_or(NoRoute::NoStart)?;
        let end = place(to).filter(|end| end.position.y.saturating_sub(to.y) <= TILE);
        let goal = end.ok_or(NoRoute::Unreachable)?.foothold.rough_position();
        self.router.find(&self.mobility, terrain, &Query { start, goal, failed: &[] }).into_result()
    }
}
