//! The platformer's buttons, and what they ask of the character controller.

use ledgehop_core::physics::{Character, Controls};
use ledgehop_core::{Button, Input, layout};

pub(super) use crate::arrow_keys::{arrows, pointing};

layout! {
    pub(super) fn layout: arrows;
    /// Jumps like up, but never climbs. It also confirms a choice.
    pub const JUMP: Button = "jump";
    /// Dashes, or throws what is held. It also turns a piece.
    pub const DASH: Button = "dash";
}

pub(super) fn controls(input: Input, body: &Character) -> Controls {
    let mut controls = Controls::from_arrows(input);
    controls.jump |= input.held(JUMP);
    controls.dash = input.held(DASH);
    // Up is jump too, and a jump would cut an upward dash short.
    if (controls.dash && controls.up) || (body.dashing() && body.velocity.y < 0) {
        controls.jump = false;
    }
    controls
}
