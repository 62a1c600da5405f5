//! Moving in water.

use crate::geometry::{acceleration, approach, speed};
use crate::{Character, Controls, Footing, Moves, Rect, Surface, TILE, Terrain, Tuning, Vec2};

/// A swimmer whose centre is less deep than this can jump out.
const SURFACE_DEPTH: i32 = TILE * 3 / 4;

#[derive(Clone, Debug)]
pub(super) struct Swimming {
    height: i32,
    speed: i32,
    acceleration: i32,
    sink_speed: i32,
}

impl Swimming {
    pub(super) fn new(tuning: &Tuning, size: Vec2) -> Self {
        Self {
            height: size.y,
            speed: speed(tuning.swim_speed),
            acceleration: acceleration(tuning.swim_acceleration).max(1),
            sink_speed: speed(tuning.sink_speed) - speed(-tuning.sink_speed),
        }
    }

    /// Whether there is water `above` the centre of a character whose feet are at `feet`.
    fn is_water(&self, feet: Vec2, above: i32, terrain: &Terrain) -> bool {
        let point = feet - Vec2::new(0, self.height / 2 + above);
        terrain.touches(Rect::new(point, Vec2::new(1, 1)), Surface::Water)
    }

    /// Sets the velocity of a character who is swimming. False if they are not.
    pub(super) fn stroke(
        &self,
        character: &mut Character,
        controls: Controls,
        terrain: &Terrain,
    ) -> bool {
        if !character.swimming() {
            return false;
        }
        let vertical = match i32::from(controls.down) - i32::from(controls.up || controls.jump) {
            0 => self.sink_speed,
            way => way * self.speed,
        };
        let velocity = &mut character.velocity;
        velocity.x = approach(velocity.x, controls.run * self.speed, self.acceleration);
        velocity.y = approach(velocity.y, vertical, self.acceleration);
        if velocity.y < 0 && !self.is_water(character.position, -velocity.y, terrain) {
            // Only a jump leaves the water, so a swimmer rests at the surface and does not bob.
            velocity.y = 0;
        }
        if controls.run != 0 {
            character.faces_left = controls.run < 0;
        }
        let is_at_surface = !self.is_water(character.position, SURFACE_DEPTH, terrain);
        character.buffer = (is_at_surface && controls.jump).into();
        character.forced = 0;
        character.sliding = 0;
        true
    }

    /// Gives a character who has just moved their footing in water, unless they are jumping out of it.
    pub(super) fn enter_or_leave(
        &self,
        character: &mut Character,
        before: &Character,
        terrain: &Terrain,
        moves: &mut Moves,
    ) {
        let is_leaping = character.velocity.y < -self.speed || character.hanging();
        if !is_leaping && self.is_water(character.position, 0, terrain) {
            character.footing = Footing::Water;
            character.sustain = 0;
            moves.landed = None;
            moves.splashed = !before.swimming();
        }
    }
}
