//! The platformer's buttons, and what they ask of the character controller.

use ledgehop_core::physics::{Character, Controls, Vec2};
use ledgehop_core::{Button, Input, layout};

layout! {
    pub(super) fn layout: arrows;
    /// Jumps like up, but never climbs. It also confirms a choice.
    pub const JUMP: Button = "jump";
    /// Dashes, or throws what is held. It also turns a piece.
    pub const DASH: Button = "dash";
}

/// The way that the arrows point, each part from -1 to 1.
pub(super) fn pointing(input: Input) -> Vec2 {
    let across = input.direction(Button::LEFT, Button::RIGHT);
    Vec2::new(across, input.direction(Button::UP, Button::DOWN))
}

/// The arrows that point that way.
pub(super) fn arrows(way: Vec2) -> Input {
    Input::default()
        .with(Button::LEFT, way.x < 0)
        .with(Button::RIGHT, way.x > 0)
        .with(Button::UP, way.y < 0)
        .with(Button::DOWN, way.y > 0)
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
