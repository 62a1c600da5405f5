//! The keys that play a move.

use ledgehop_core::Input;
use ledgehop_core::physics::navigation::Move;
use ledgehop_core::physics::{Controls, Vec2};

use crate::platformer::buttons::{DASH, JUMP, arrows};
use crate::platformer::controllers::RUN_SPEED;

/// Stands still for long enough to tell whether that is safe.
pub(super) const WAIT: Move = Move::run(0, 12);

/// The keys that ask for `controls`.
pub(super) fn keys(controls: Controls) -> Input {
    let way = Vec2::new(controls.run, i32::from(controls.down) - i32::from(controls.up));
    arrows(way).with(JUMP, controls.jump && !controls.up).with(DASH, controls.dash)
}

/// How long it takes to run between the columns of two points.
pub(super) fn running_ticks(from: Vec2, to: Vec2) -> u32 {
    let speed = RUN_SPEED as u32;
    ((to - from).x.unsigned_abs() + speed / 2) / speed
}
