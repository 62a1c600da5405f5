//! Picks what to press next on a route, by trying moves from exactly where the character is.

use super::foothold::Foothold;
use super::mobility::Mobility;
use super::moves::Move;
use super::progress::RouteProgress;
use super::route::{Travel, Waypoint};
use super::trial::{Fate, Sandbox, Trial};
use crate::{Character, Controls, TILE, Terrain, Vec2};

/// A move that was tried from where the character is.
pub(super) struct TriedMove {
    pub(super) action: Move,
    /// How far into the move it starts.
    pub(super) age: u32,
    pub(super) trial: Trial,
    /// How many waypoints further on it ends. It is `None` if it ends off the route.
    pub(super) steps: Option<usize>,
}

impl TriedMove {
    pub(super) fn advances(&self) -> bool {
        self.steps.is_some_and(|steps| steps > 0)
    }
}

/// One character on one tick.
#[derive(Clone, Copy)]
pub(super) struct Steering<'a> {
    pub(super) mobility: &'a Mobility,
    pub(super) terrain: &'a Terrain,
    pub(super) body: &'a Character,
}

impl Steering<'_> {
    pub(super) fn foothold(self) -> Option<Foothold> {
        self.mobility.sandbox(self.terrain, self.body).foothold(self.body)
    }

    pub(super) fn try_move(self, route: &RouteProgress, action: Move, age: u32) -> TriedMove {
        // Jump has to be let go before it can be pressed again.
        let action = action.after_run_up(u32::from(self.body.jump_held && age == 0));
        let trial = self.mobility.try_move(self.terrain, self.body, action, age);
        let steps = trial.foothold().and_then(|foothold| route.steps_to(foothold));
        TriedMove { action, age, trial, steps }
    }

    /// The move that the route names for its next waypoint, if it works from here.
    pub(super) fn planned_move(self, route: &RouteProgress) -> Option<TriedMove> {
        let Travel::Move(number) = route.remaining().get(1)?.travel else { return None };
        Some(self.try_move(route, self.mobility.moves.get(number)?, 0)).filter(TriedMove::advances)
    }

    /// The move that ends furthest along the route, or else safely and nearest to `toward`.
    pub(super) fn best_move(self, route: &RouteProgress, toward: Vec2) -> Option<TriedMove> {
        let moves = self.mobility.moves.available(self.body, self.terrain);
        moves.map(|action| self.try_move(route, action, 0)).min_by_key(|tried| {
            let steps = tried.steps.filter(|_| tried.advances() || self.is_airborne());
            let miss = steps.map_or((tried.trial.body.position - toward).length(), |_| 0);
            (tried.trial.landing.is_none(), std::cmp::Reverse(steps), miss, tried.trial.ticks())
        })
    }

    fn is_airborne(self) -> bool {
        !self.body.grounded() && self.foothold().is_none()
    }

    /// Runs toward `x` as fast as still lets the character stop there, on the ground and unhurt.
    pub(super) fn run_to(self, x: i32) -> Controls {
        let body = self.body;
        let toward = if x < body.position.x { -1 } else { 1 };
        let miss = |run| {
            let mut sandbox = self.mobility.sandbox(self.terrain, body);
            let mut after = *body;
            let fate = sandbox.step(&mut after, Controls { run, ..Controls::default() });
            let rest = sandbox.brake(after).filter(|_| fate == Fate::Continues)?;
            Some((i64::from(x) - i64::from(rest.x)) * i64::from(toward))
        };
        let running_on = miss(toward);
        let run = if running_on.is_some_and(|short_by| short_by >= 0) {
            toward
        } else {
            let options = [(0, miss(0)), (toward, running_on), (-toward, miss(-toward))];
            let safe = options.into_iter().filter_map(|(run, miss)| Some((run, miss?.abs())));
            safe.min_by_key(|&(_, miss)| miss).map_or(-body.velocity.x.signum(), |(run, _)| run)
        };
        Controls { run, ..Controls::default() }
    }

    /// Swims straight toward `feet`.
    pub(super) fn swim_to(self, feet: Vec2) -> Controls {
        let offset = feet - self.body.position;
        let way = offset / (TILE / 8);
        Controls { run: way.x.signum(), up: offset.y < 0, down: way.y > 0, ..Controls::default() }
    }
}

/// How many of `waypoints` after the first are reached by walking on in one direction.
pub(super) fn straight_walk(waypoints: &[Waypoint]) -> usize {
    let side = |pair: &[Waypoint]| pair[1].position.x.cmp(&pair[0].position.x);
    let first = waypoints.windows(2).next().map(side);
    let goes_on =
        |pair: &&[Waypoint]| pair[1].travel == Travel::Direct && Some(side(pair)) == first;
    waypoints.windows(2).take_while(goes_on).count()
}
