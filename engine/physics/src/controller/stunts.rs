//! The character controller: dashes and jumps in the air.

use super::Controller;
use crate::{Character, Controls, Footing, Moves, Vec2};

impl Controller {
    /// Gives back what a landing does, and begins a dash if one is asked for.
    pub(super) fn ready_stunts(
        &self,
        character: &mut Character,
        controls: Controls,
        moves: &mut Moves,
    ) {
        if self.tuning.dash_ticks == 0 && self.tuning.air_jumps == 0 {
            character.stunts = None;
            return;
        }
        if character.stunts.is_none() && !controls.dash && self.tuning.air_jumps == 0 {
            return;
        }
        let stunts = character.stunts.get_or_insert_default();
        if character.footing != Footing::Air && stunts.dash_ticks_left == 0 {
            stunts.air_jumps_used = 0;
            stunts.has_dashed = false;
        }
        let is_pressed = controls.dash && !stunts.dash_held;
        stunts.dash_held = controls.dash;
        if !is_pressed || stunts.has_dashed || self.tuning.dash_ticks == 0 {
            return;
        }
        let facing = if character.faces_left { -1 } else { 1 };
        stunts.dash_direction =
            match [controls.run as i8, i8::from(controls.down) - i8::from(controls.up)] {
                [0, 0] => [facing, 0],
                pointed => pointed,
            };
        stunts.has_dashed = true;
        stunts.dash_ticks_left = self.tuning.dash_ticks;
        if controls.run != 0 {
            character.faces_left = controls.run < 0;
        }
        character.sustain = 0;
        character.forced = 0;
        character.sliding = 0;
        moves.dashed = true;
    }

    /// Sets the velocity of a character who is dashing, and gives its direction across.
    pub(super) fn dash(&self, character: &mut Character) -> Option<i32> {
        let stunts = character.stunts.as_mut().filter(|stunts| stunts.dash_ticks_left > 0)?;
        let direction = Vec2::from(stunts.dash_direction.map(i32::from));
        character.velocity = direction.with_length(self.dash_speed);
        Some(direction.x.signum())
    }

    /// Counts off a tick of a dash, and slows the character after its last.
    pub(super) fn spend_dash(&self, character: &mut Character) {
        let Some(stunts) = character.stunts.as_mut().filter(|it| it.dash_ticks_left > 0) else {
            return;
        };
        stunts.dash_ticks_left -= 1;
        if stunts.dash_ticks_left == 0 && character.velocity.length() > self.dash_end_speed {
            character.velocity = character.velocity.with_length(self.dash_end_speed);
        }
    }

    /// Uses up a jump in the air. False if there is none.
    pub(super) fn spend_air_jump(&self, character: &mut Character) -> bool {
        let Some(stunts) = &mut character.stunts else { return false };
        if stunts.dash_ticks_left > 0 || stunts.air_jumps_used >= self.tuning.air_jumps {
            return false;
        }
        stunts.air_jumps_used += 1;
        true
    }
}
