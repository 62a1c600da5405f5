//! The character controller: from a velocity to a position.

use super::Controller;
use crate::geometry::Axis;
use crate::surroundings::{Obstacle, Surroundings};
use crate::{Character, Controls, Footing, MoverKind, Moves, TILE, Vec2};

/// A ledge this low is stepped over at any speed.
const STEP_HEIGHT: i32 = TILE / 10;
const CORNER_PROBE: i32 = TILE / 32;

/// The most that ground which can be stood on rises or falls over `run`.
fn slope_over(run: i32) -> i32 {
    run.abs() * 5 / 4 + STEP_HEIGHT
}

impl Controller {
    /// Moves a character as far as they can go, and says what stopped them.
    fn slide(
        &self,
        character: &mut Character,
        axis: Axis,
        by: i32,
        world: Surroundings,
    ) -> Option<Obstacle> {
        let sweep = world.sweep(self.rect(character), axis, by);
        character.position += sweep.offset;
        sweep.hit
    }

    /// Carries a character with what they stand on, and returns its velocity.
    pub(super) fn ride(&self, character: &mut Character, world: Surroundings) -> Vec2 {
        let Footing::Mover(id) = character.footing else { return Vec2::ZERO };
        let Some(mover) = world.movers.iter().find(|mover| mover.id == id) else {
            return Vec2::ZERO;
        };
        self.slide(character, Axis::Y, mover.moved.y, world.ignoring(id));
        self.slide(character, Axis::X, mover.moved.x, world.ignoring(id));
        mover.moved
    }

    /// Pushes a character out of the movers that ran into them. False if they are crushed.
    pub(super) fn yield_to_movers(&self, character: &mut Character, world: Surroundings) -> bool {
        for mover in world.movers {
            let body = self.rect(character);
            let before = mover.rect_before();
            if !body.overlaps(mover.rect) {
                continue;
            }
            let (axis, distance) = if body.max.y <= before.min.y {
                (Axis::Y, mover.rect.min.y - body.max.y)
            } else if mover.kind == MoverKind::OneWay {
                continue;
            } else if body.min.x >= before.max.x {
                (Axis::X, mover.rect.max.x - body.min.x)
            } else if body.max.x <= before.min.x {
                (Axis::X, mover.rect.min.x - body.max.x)
            } else if body.min.y >= before.max.y {
                (Axis::Y, mover.rect.max.y - body.min.y)
            } else {
                continue;
            };
            self.slide(character, axis, distance, world.ignoring(mover.id));
        }
        let body = self.rect(character);
        !world
            .movers
            .iter()
            .any(|mover| mover.kind == MoverKind::Solid && mover.rect.overlaps(body))
    }

    pub(super) fn move_across(
        &self,
        character: &mut Character,
        controls: Controls,
        world: Surroundings,
        moves: &mut Moves,
    ) {
        let start = *character;
        let run = character.velocity.x;
        let mut hit = self.slide(character, Axis::X, run, world);
        if hit.is_some() {
            // Up, across and down again takes slopes and low ledges.
            let mut over = start;
            self.slide(&mut over, Axis::Y, -slope_over(run), world);
            let hit_above = self.slide(&mut over, Axis::X, run, world);
            let raised = start.position.y - over.position.y;
            let landing = self.slide(&mut over, Axis::Y, raised, world);
            let further = (over.position.x - character.position.x) * run.signum() > 0;
            if further && !matches!(landing, Some(Obstacle::Steep(_))) {
                character.position = over.position;
                hit = hit_above;
            }
        }
        if let Some(obstacle) = hit {
            character.velocity.x = 0;
            if let Obstacle::Mover(at) = obstacle
                && world.movers[at].kind == MoverKind::Loose
                && character.grounded()
                && controls.run == run.signum()
            {
                character.velocity.x = controls.run * self.push_speed;
                moves.pushing = Some((world.movers[at].id, character.velocity.x));
            }
        }
        if character.grounded() && run != 0 {
            // Down keeps the feet on a descent. Up first finds a one-way slope, which did not block.
            let mut settled = *character;
            self.slide(&mut settled, Axis::Y, -run.abs() * 5 / 4, world);
            let depth = character.position.y - settled.position.y + slope_over(run);
            if self.slide(&mut settled, Axis::Y, depth, world).is_some() {
                character.position = settled.position;
            }
        }
    }

    pub(super) fn move_vertically(
        &self,
        character: &mut Character,
        world: Surroundings,
        moves: &mut Moves,
    ) {
        let was_grounded = character.grounded();
        let speed = character.velocity.y;
        character.footing = Footing::Air;
        if speed < 0 {
            let goal = character.position.y + speed;
            if self.slide(character, Axis::Y, speed, world).is_some()
                && !self.round_corner(character, goal, world)
            {
                character.velocity.y = 0;
                character.sustain = 0;
            }
            return;
        }
        self.slide(character, Axis::Y, speed.max(world.through_one_way.into()), world);
        character.footing = match world.sweep(self.rect(character), Axis::Y, 1).hit {
            None => return,
            Some(Obstacle::Mover(at)) => Footing::Mover(world.movers[at].id),
            Some(Obstacle::Steep(downhill)) => {
                // Wedged between two steep slopes counts as standing, or there would be no way out.
                if self.slide(character, Axis::X, downhill * (speed / 2).max(4), world).is_none() {
                    self.slide(character, Axis::Y, speed, world);
                    return;
                }
                Footing::Ground
            }
            Some(Obstacle::Ground | Obstacle::LevelEdge) => Footing::Ground,
        };
        moves.landed = (!was_grounded).then_some(speed);
        character.velocity.y = 0;
        character.sustain = 0;
        character.sliding = 0;
    }

    /// Nudges a rising character round the corner that their head hit, never against their run.
    fn round_corner(&self, character: &mut Character, goal_y: i32, world: Surroundings) -> bool {
        for nudge in (1..=self.corner_correction / CORNER_PROBE).map(|step| step * CORNER_PROBE) {
            for side in [-1, 1].into_iter().filter(|side| side * character.velocity.x >= 0) {
                let mut nudged = *character;
                self.slide(&mut nudged, Axis::X, side * nudge, world);
                let rise = goal_y - nudged.position.y;
                if self.slide(&mut nudged, Axis::Y, rise, world).is_none() {
                    *character = nudged;
                    return true;
                }
            }
        }
        false
    }
}
