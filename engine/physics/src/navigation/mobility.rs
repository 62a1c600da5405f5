//! What a walker or a jumper can do in the bare terrain.

use super::cache::MoveOutcome;
use super::foothold::Foothold;
use super::move_set::{LADDER_REACH, MoveSet};
use super::moves::Move;
use super::route::{Travel, Waypoint};
use super::router::Locomotion;
use super::survey::{Survey, SurveyExit};
use super::trial::{Fate, Landing, Sandbox, Trial};
use crate::{
    Character, Controller, Controls, Footing, Mover, MoverKind, Rect, Surface, TILE, Terrain,
    Tuning, Vec2,
};

/// Added to every jump, so that level ground is run and not hopped.
const JUMP_EFFORT: u32 = 5;
/// Added to every move that ends on a wall, where a slip costs most.
const WALL_EFFORT: u32 = 15;
/// A character who is still sliding after this long, as on ice, is taken to stop there.
const MAX_BRAKING_TICKS: u32 = 90;

#[derive(Debug)]
pub(super) struct Mobility {
    pub(super) controller: Controller,
    pub(super) moves: MoveSet,
    pub(super) can_jump: bool,
    can_wall_jump: bool,
    /// The speeds across and down that routes are estimated by.
    pace: Vec2,
    /// How far beyond a character's box the terrain can matter to a step or a foothold.
    reach: i32,
}

impl Mobility {
    pub(super) fn new(tuning: &Tuning, can_jump: bool) -> Self {
        let controller = Controller::new(tuning);
        Self {
            moves: if can_jump { MoveSet::jumping(tuning) } else { MoveSet::walking() },
            can_jump,
            can_wall_jump: can_jump && tuning.wall_reach > 0.0,
            pace: controller.pace(),
            // Finding a foothold's exact spot looks over the whole of its cell, and a little further.
            reach: controller.reach().max(TILE * 3 / 2),
            controller,
        }
    }

    /// A sandbox for one move by `body`.
    pub(super) fn sandbox<'a>(&'a self, terrain: &'a Terrain, body: &Character) -> BareSandbox<'a> {
        let floor = match body.footing {
            Footing::Mover(id) => {
                let deck = Rect::new(body.position - Vec2::new(TILE, 0), Vec2::new(2 * TILE, TILE));
                Some(Mover::new(id, MoverKind::OneWay, deck, Vec2::ZERO))
            }
            _ => None,
        };
        let visited = Rect::new(body.position, Vec2::ZERO);
        BareSandbox { mobility: self, terrain, floor, visited, has_left_ground: false, last: None }
    }

    pub(super) fn try_move(
        &self,
        terrain: &Terrain,
        body: &Character,
        action: Move,
        age: u32,
    ) -> Trial {
        Trial::run(&mut self.sandbox(terrain, body), *body, action, age)
    }

    /// The start of a route from `foothold`, if a character can be there.
    pub(super) fn waypoint(&self, foothold: Foothold, terrain: &Terrain) -> Option<Waypoint> {
        let position = foothold.feet(&self.controller, terrain)?;
        Some(Waypoint { foothold, position, travel: Travel::Direct })
    }

    /// The foothold that a character at `feet` is on, or would drop to.
    pub(super) fn foothold_under(&self, feet: Vec2, terrain: &Terrain) -> Option<Foothold> {
        let mut body = Character::at(feet);
        if terrain.touches(Rect::standing(feet, Vec2::new(2, TILE / 2)), Surface::Ladder) {
            body.footing = Footing::Ladder;
        }
        let mut sandbox = self.sandbox(terrain, &body);
        for _ in 0..Trial::MAX_TICKS {
            sandbox.step(&mut body, Controls::default());
            if let Some(foothold) = sandbox.foothold(&body) {
                return Some(foothold);
            } else if body.grounded() {
                return self.foothold_beside(body.position, terrain);
            }
        }
        None
    }

    /// The ground that is nearest to `feet`, within a tile.
    pub(super) fn foothold_beside(&self, feet: Vec2, terrain: &Terrain) -> Option<Foothold> {
        let around = (0..9).map(|at| feet + Vec2::new(at % 3 - 1, at / 3 - 1) * TILE);
        let places = around.filter_map(|feet| self.waypoint(Foothold::ground(feet), terrain));
        places.min_by_key(|it| (it.position - feet).length()).map(|it| it.foothold)
    }

    /// The terrain that matters to a character whose feet stay within `visited`.
    fn area_around(&self, visited: Rect) -> Rect {
        let rect = |feet| self.controller.rect(&Character::at(feet));
        rect(visited.min).union(rect(visited.max)).grown(self.reach)
    }

    /// The exit that `trial` shows, of the move with this `number`.
    fn exit(
        &self,
        from: Foothold,
        (number, action): (u8, Move),
        trial: &Trial,
        terrain: &Terrain,
    ) -> Option<SurveyExit<Travel>> {
        let Waypoint { foothold: to, position: feet, .. } =
            self.waypoint(trial.foothold()?, terrain)?;
        let offset = to.rough_position() - from.rough_position();
        let least = self.least_ticks(offset) + 1;
        let ticks = least.max(trial.ticks());
        let effort =
            JUMP_EFFORT * u32::from(action.jumps()) + WALL_EFFORT * u32::from(to.is_wall());
        let (ticks, label) = match (from, to) {
            // A walk is timed at full speed, since it is seldom started from rest.
            (Foothold::Ground(_), Foothold::Ground(_)) if !trial.left_ground => {
                (least, Travel::Direct)
            }
            (Foothold::Water(_), Foothold::Water(_)) if offset.length() <= TILE => {
                (ticks, Travel::Direct)
            }
            _ => (ticks + effort, Travel::Move(number)),
        };
        Some(SurveyExit { to, feet, ticks, rank: 0, label })
    }
}

impl Locomotion for Mobility {
    fn survey(
        &self,
        from: Foothold,
        terrain: &Terrain,
        outcomes: &mut Vec<MoveOutcome>,
    ) -> Survey<Travel> {
        let known = std::mem::take(outcomes);
        let mut survey = Survey::new(from, from.rough_position());
        survey.area = self.area_around(survey.area);
        let Some(feet) = from.feet(&self.controller, terrain) else { return survey };
        survey.depend_on(&[feet], if self.can_jump { LADDER_REACH } else { TILE });
        let body = from.pose(feet, &self.controller, terrain);
        for (number, action) in self.moves.numbered(&body, terrain) {
            let outcome =
                known.iter().copied().find(|it| it.number == number).unwrap_or_else(|| {
                    let mut sandbox = self.sandbox(terrain, &body);
                    let trial = Trial::run(&mut sandbox, body, action, 0);
                    let exit = self.exit(from, (number, action), &trial, terrain);
                    MoveOutcome { number, area: self.area_around(sandbox.visited), exit }
                });
            survey.area = survey.area.union(outcome.area);
            if let Some(exit) = outcome.exit {
                survey.join(exit);
            }
            outcomes.push(outcome);
        }
        survey
    }

    fn least_ticks(&self, offset: Vec2) -> u32 {
        let ticks = |length: i32, speed: i32| length.unsigned_abs() / speed.max(1).unsigned_abs();
        ticks(offset.x, self.pace.x).max(ticks(offset.y, self.pace.y))
    }
}

/// The terrain alone, in which hazards and the bottom of the level are deadly.
pub(super) struct BareSandbox<'a> {
    mobility: &'a Mobility,
    terrain: &'a Terrain,
    /// Stands in for the mover that the character starts on.
    floor: Option<Mover>,
    /// Everywhere that the feet have been.
    visited: Rect,
    has_left_ground: bool,
    /// The last foothold that was found to have room.
    last: Option<Foothold>,
}

impl BareSandbox<'_> {
    /// The foothold that `body` is on, if routes can pass through it.
    pub(super) fn foothold(&mut self, body: &Character) -> Option<Foothold> {
        let Mobility { controller, can_wall_jump, .. } = self.mobility;
        let foothold = Foothold::of(body, controller, self.terrain)?;
        if self.last != Some(foothold) {
            foothold
                .feet(controller, self.terrain)
                .filter(|_| *can_wall_jump || !foothold.is_wall())?;
            self.last = Some(foothold);
        }
        self.last
    }

    /// Where `body` comes to rest if it lets go, unless it slides off the ground or into a hazard.
    pub(super) fn brake(&mut self, mut body: Character) -> Option<Vec2> {
        for _ in 0..MAX_BRAKING_TICKS {
            if body.velocity.x == 0 || !body.grounded() {
                break;
            } else if self.step(&mut body, Controls::default()) == Fate::Dies {
                return None;
            }
        }
        body.grounded().then_some(body.position)
    }
}

impl Sandbox for BareSandbox<'_> {
    fn terrain(&self) -> &Terrain {
        self.terrain
    }

    fn step(&mut self, body: &mut Character, mut controls: Controls) -> Fate {
        let controller = &self.mobility.controller;
        controls.jump &= self.mobility.can_jump;
        controller.step(body, controls, self.terrain, self.floor.as_slice());
        self.visited = self.visited.including(body.position);
        self.has_left_ground |= !body.grounded();
        let rect = controller.rect(body);
        let is_lost = rect.min.y > self.terrain.bounds().max.y;
        if is_lost || self.terrain.touches(rect, Surface::Hazard) {
            Fate::Dies
        } else {
            Fate::Continues
        }
    }

    fn landing(&mut self, body: &Character) -> Option<Landing> {
        if matches!(body.footing, Footing::Mover(_)) {
            return Some(Landing::Elsewhere);
        }
        let foothold = self.foothold(body)?;
        let skids = foothold.is_ground() && self.has_left_ground && self.brake(*body).is_none();
        (!skids).then_some(Landing::On(foothold))
    }
}
