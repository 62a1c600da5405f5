//! Catching a ledge, and hanging from it.

use crate::geometry::Axis;
use crate::surroundings::{Obstacle, Surroundings};
use crate::{Character, Controls, Footing, Rect, Surface, TILE, Tuning, Vec2};

/// The side of the square that stands for a hand. It reaches this far ahead of the top of the body.
const HAND: i32 = TILE / 8;
/// Nobody hangs with the floor nearer than this to their feet.
const LEAST_DROP: i32 = TILE / 2;

#[derive(Clone, Debug)]
pub(super) struct Ledges {
    size: Vec2,
    is_enabled: bool,
}

impl Ledges {
    pub(super) fn new(tuning: &Tuning, size: Vec2) -> Self {
        Self { size, is_enabled: tuning.ledge_grabs }
    }

    /// Where the feet are when a hand on `side`, lowered by up to `reach`, rests on solid terrain.
    fn rest(&self, feet: Vec2, side: i32, reach: i32, world: Surroundings) -> Option<Vec2> {
        let body = Rect::standing(feet, self.size);
        let left = if side > 0 { body.max.x } else { body.min.x - HAND };
        let hand = Rect::new(Vec2::new(left, body.min.y), Vec2::new(HAND, HAND));
        let solid = Surroundings { movers: &[], through_one_way: true, ..world };
        let lowered = solid.sweep(hand, Axis::Y, reach + 1);
        let rests =
            lowered.hit == Some(Obstacle::Ground) && !world.terrain.touches(hand, Surface::Solid);
        rests.then_some(feet + lowered.offset)
    }

    /// Has a character who has just fallen past a ledge hang from it. True if they do.
    pub(super) fn catch(
        &self,
        character: &mut Character,
        before: &Character,
        controls: Controls,
        world: Surroundings,
    ) -> bool {
        let fallen = character.position.y - before.position.y;
        let is_free =
            character.footing == Footing::Air && !character.hanging() && !character.dashing();
        if !self.is_enabled || !is_free || fallen <= 0 || controls.run == 0 || controls.down {
            return false;
        }
        let start = Vec2::new(character.position.x, before.position.y);
        let Some(feet) = self.rest(start, controls.run, fallen, world) else { return false };
        let body = Rect::standing(feet, self.size);
        if world.sweep(body, Axis::Y, LEAST_DROP).hit.is_some()
            || world.terrain.touches(body, Surface::Solid)
        {
            return false;
        }
        character.position = feet + world.sweep(body, Axis::X, controls.run * HAND).offset;
        character.velocity = Vec2::ZERO;
        character.footing = Footing::Ledge;
        character.faces_left = controls.run < 0;
        character.forced = 0;
        character.sliding = 0;
        true
    }

    /// Keeps a character on their ledge. False if they have none, or have just let go of it.
    pub(super) fn hang(
        &self,
        character: &mut Character,
        controls: Controls,
        world: Surroundings,
    ) -> bool {
        if character.footing != Footing::Ledge {
            return false;
        }
        let side = character.facing();
        let lets_go = controls.down || controls.run == -side || character.buffer > 0;
        if lets_go || self.rest(character.position, side, 0, world).is_none() {
            character.footing = Footing::Air;
            return false;
        }
        true
    }
}
