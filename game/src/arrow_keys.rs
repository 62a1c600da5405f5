//! Between the arrow buttons and a direction.

use ledgehop_core::physics::Vec2;
use ledgehop_core::{Button, Input};

/// The way that the arrows point, each part from -1 to 1.
pub(crate) fn pointing(input: Input) -> Vec2 {
    let across = input.direction(Button::LEFT, Button::RIGHT);
    Vec2::new(across, input.direction(Button::UP, Button::DOWN))
}

/// The arrows that point that way.
pub(crate) fn arrows(way: Vec2) -> Input {
    Input::default()
        .with(Button::LEFT, way.x < 0)
        .with(Button::RIGHT, way.x > 0)
        .with(Button::UP, way.y < 0)
        .with(Button::DOWN, way.y > 0)
}
