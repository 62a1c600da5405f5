//! What one walker or jumper remembers, and how it goes from waypoint to waypoint.

use ledgehop_sim::Tick;
use ledgehop_sim::debug::{self, Layer};
use serde::{Deserialize, Serialize};

use super::budget::RouteBudget;
use super::foothold::Foothold;
use super::plan::MovePlan;
use super::progress::RouteProgress;
use super::route::{Travel, Waypoint};
use super::router::{Query, Router};
use super::steering::{Steering, TriedMove, straight_walk};
use crate::debug_shapes;
use crate::{Controls, Footing, TILE, Vec2};

/// While the route's own move does not work, every other move is tried this often.
const RETRY_TICKS: Tick = 16;
/// A follower that has been held up on one foothold for this long looks for another way.
const PATIENCE_TICKS: Tick = 90;
const MAX_FAILED_EDGES: usize = 8;
/// A follower that has left its route keeps to it from this near, until it is given another.
const NEAR_ROUTE: i32 = 2 * TILE;

/// One character's route and its progress along it. Keep one in the state for each character that a
/// [`Navigator`](super::Navigator) or a [`FlightNavigator`](super::FlightNavigator) steers.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Follower {
    pub(super) route: RouteProgress,
    /// The move that is being played, and the foothold that it will end at.
    playing: Option<(MovePlan, Option<Foothold>)>,
    /// The foothold that the character was last on, and since when it has tried to leave.
    stay: Option<(Foothold, Tick)>,
    /// The last few edges that it could not take, each by its two ends.
    failed: Vec<[Foothold; 2]>,
}

impl Follower {
    /// The next few places on its route, starting with the last that it was at.
    pub fn waypoints(&self) -> &[Waypoint] {
        self.route.remaining()
    }

    /// Whether its route leads all the way to the target, or to the ground below the target. If not,
    /// it goes as near as it can.
    pub fn can_reach_target(&self) -> bool {
        self.route.leads_to_target()
    }

    /// The tick on which its route was found.
    pub fn routed_at(&self) -> Option<Tick> {
        self.route.found_at
    }

    /// Draws what is left of its route for the debugger, starting `from` whoever follows it.
    pub(super) fn draw(&self, from: Vec2) {
        debug::draw(|drawing| {
            let ahead = self.waypoints().iter().map(|waypoint| waypoint.position);
            drawing.add(Layer::Routes, debug_shapes::path([from].into_iter().chain(ahead)));
        });
    }

    /// Notes where the character has got to, and finds a way to land if it has been knocked off course.
    pub(super) fn observe(&mut self, steering: Steering, tick: Tick) {
        let body = steering.body;
        let Some((plan, _)) = &self.playing else { return self.locate(steering, None, tick) };
        if !plan.holds(tick, body.position) {
            let ongoing = self.playing.take().map(|(plan, _)| plan);
            self.locate(steering, ongoing, tick);
        }
    }

    fn locate(&mut self, steering: Steering, ongoing: Option<MovePlan>, tick: Tick) {
        let body = steering.body;
        if let Some(here) = steering.foothold() {
            if self.stay.is_none_or(|(foothold, _)| foothold != here) {
                self.stay = Some((here, tick));
            }
            match self.route.steps_to(here) {
                Some(steps) => self.route.advance(steps),
                None => self.route.is_broken = true,
            }
        } else if body.grounded() {
            // Ground with no foothold of its own, such as a bridge, may lie along the route.
            let distance =
                |at: usize| Some((self.waypoints().get(at)?.position - body.position).length());
            if distance(1).is_some_and(|next| next < TILE && Some(next) < distance(0)) {
                self.route.advance(1);
            }
        } else {
            let resumed = ongoing.and_then(|plan| {
                Some(steering.try_move(&self.route, plan.action(), plan.age(tick)?))
            });
            let toward = self.waypoints().iter().take(2).next_back().map(|it| it.position);
            let best = || steering.best_move(&self.route, toward.unwrap_or(body.position));
            if let Some(tried) = resumed.filter(|it| it.steps.is_some()).or_else(best) {
                self.play(tried, tick);
            }
        }
    }

    /// Finds a new route, if one is needed and `budget` allows it.
    pub(super) fn reroute(
        &mut self,
        steering: Steering,
        router: &Router,
        target: Vec2,
        budget: &mut RouteBudget,
        tick: Tick,
    ) {
        if !budget.grants(tick, self.route.needs_search(target, tick, router.refresh_ticks)) {
            return;
        }
        let Steering { mobility, terrain, body } = steering;
        let start = match &self.playing {
            Some((_, landing)) => *landing,
            None => {
                steering.foothold().or_else(|| mobility.foothold_beside(body.position, terrain))
            }
        };
        let Some(start) = start.and_then(|start| mobility.waypoint(start, terrain)) else { return };
        let goal = mobility.foothold_under(target, terrain).unwrap_or(Foothold::ground(target));
        self.failed.truncate(MAX_FAILED_EDGES);
        let query = Query { start, goal: goal.rough_position(), failed: &self.failed };
        let found = router.find(mobility, terrain, &query);
        budget.spend(found.footholds);
        self.route = RouteProgress::new(found, target, tick);
    }

    /// What to press on this tick.
    pub(super) fn controls(&mut self, steering: Steering, target: Vec2, tick: Tick) -> Controls {
        let mut controls = Controls::default();
        if self.playing.is_none() {
            controls = match steering.foothold() {
                Some(here) if !here.is_ground() => self.leave(steering, here, target, tick),
                _ => self.walk(steering, target, tick),
            };
        }
        self.playing.as_ref().map_or(controls, |(plan, _)| {
            plan.action().controls(plan.age(tick).unwrap_or(0), steering.body, steering.terrain)
        })
    }

    fn play(&mut self, tried: TriedMove, tick: Tick) {
        let landing = tried.trial.foothold();
        self.route.is_broken |= tried.steps.is_none();
        self.playing =
            Some((MovePlan::new(tried.action, tried.age, tried.trial.path, tick), landing));
    }

    fn waited_ticks(&self, tick: Tick) -> Tick {
        self.stay.map_or(0, |(_, since)| tick.abs_diff(since))
    }

    fn restart_wait(&mut self, tick: Tick) {
        self.stay = self.stay.map(|(foothold, _)| (foothold, tick));
    }

    /// Makes the way from one waypoint to the next cost more, and asks for a new route.
    fn give_up(&mut self, from: Waypoint, to: Waypoint, tick: Tick) {
        self.failed.insert(0, [from.foothold, to.foothold]);
        self.failed.truncate(MAX_FAILED_EDGES);
        self.route.is_broken = true;
        self.restart_wait(tick);
    }

    /// Starts a move along the route if one works from here, for a character who can wait until one does.
    fn plays_onward(
        &mut self,
        steering: Steering,
        [last, next]: [Waypoint; 2],
        waited: Tick,
        tick: Tick,
    ) -> bool {
        let retry = || {
            let is_due = waited % RETRY_TICKS == RETRY_TICKS - 1;
            is_due
                .then(|| steering.best_move(&self.route, next.position))?
                .filter(TriedMove::advances)
        };
        if let Some(tried) = steering.planned_move(&self.route).or_else(retry) {
            self.play(tried, tick);
        } else if waited > PATIENCE_TICKS {
            self.give_up(last, next, tick);
        }
        self.playing.is_some()
    }

    /// Goes on from the ground: walks to where the next move starts, and plays it as soon as it works.
    fn walk(&mut self, steering: Steering, target: Vec2, tick: Tick) -> Controls {
        let body = steering.body;
        let is_near = |it: &Waypoint| (it.position - body.position).length() < NEAR_ROUTE;
        let is_on_mover = matches!(body.footing, Footing::Mover(_));
        let (last, next) = match *self.waypoints() {
            [last, next, ..] if is_near(&last) || !self.route.is_broken => (last, next),
            ref rest => {
                let is_there = rest.len() == 1 && self.route.ends_at_target();
                let x = match rest.first().filter(|it| is_near(it)) {
                    Some(last) if !is_there => last.position.x,
                    None if !is_on_mover => body.position.x,
                    _ => target.x,
                };
                self.restart_wait(tick);
                return steering.run_to(x);
            }
        };
        let is_held_up = next.travel != Travel::Direct || body.velocity.x == 0;
        let waited = if is_held_up { self.waited_ticks(tick) } else { 0 };
        if self.plays_onward(steering, [last, next], waited, tick) {
            return Controls::default();
        }
        let waypoints = self.waypoints();
        let end = straight_walk(waypoints);
        let is_last = end + 1 == waypoints.len() && self.route.ends_at_target();
        let stop = match end {
            0 if is_on_mover => next.position.x,
            _ => waypoints[end].position.x,
        };
        let is_at_stop = stop.abs_diff(target.x) < TILE.unsigned_abs() / 2;
        steering.run_to(if is_last && is_at_stop { target.x } else { stop })
    }

    /// Goes on from a ladder, a wall, a ledge or water.
    fn leave(&mut self, steering: Steering, here: Foothold, target: Vec2, tick: Tick) -> Controls {
        let edge = self.waypoints().first_chunk().copied().filter(|_| !self.route.is_broken);
        let Some([last, next]) = edge else {
            self.restart_wait(tick);
            let position = steering.body.position;
            if here.is_wall()
                && let Some(tried) = steering.best_move(&self.route, position)
            {
                self.play(tried, tick);
            }
            let is_there = self.route.ends_at_target() && !self.route.is_broken;
            return match here {
                Foothold::Water(_) if is_there => steering.swim_to(target),
                Foothold::Water(_) => {
                    steering.swim_to(here.rough_position() - Vec2::new(0, TILE / 2))
                }
                _ => Controls::default(),
            };
        };
        if matches!(here, Foothold::Water(_)) {
            if self.plays_onward(steering, [last, next], self.waited_ticks(tick), tick) {
                return Controls::default();
            }
            return steering
                .swim_to(if next.travel == Travel::Direct { next } else { last }.position);
        }
        let planned = steering.planned_move(&self.route);
        let can_pause = matches!(here, Foothold::Ladder(_) | Foothold::Ledge { .. });
        if planned.is_none() && can_pause && steering.body.jump_held {
            // The move may work once jump has been let go.
            return Controls::default();
        }
        let tried = planned.or_else(|| steering.best_move(&self.route, next.position));
        if !tried.as_ref().is_some_and(TriedMove::advances) {
            self.give_up(last, next, tick);
        }
        if let Some(tried) = tried.filter(|it| it.trial.landing.is_some()) {
            self.play(tried, tick);
        }
        Controls::default()
    }
}
