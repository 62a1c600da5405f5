//! Drifting on a screen that wraps.

use ledgehop_core::physics::{TILE, Vec2};
use ledgehop_core::{Body, BodyId};
use serde::{Deserialize, Serialize};

/// The size of the screen.
pub const FIELD: Vec2 = Vec2::new(40 * TILE, 45 * TILE / 2);
/// A full circle.
pub const TURN: u16 = 1024;
/// Drifting is slow, so it is kept in units this much finer.
pub(super) const FINE: i32 = 16;
/// A ship loses one part in this many of its speed each tick.
const DRAG: i32 = 64;

/// A vector of this length, at `angle` clockwise from the right.
pub(crate) fn heading(angle: u16, length: i32) -> Vec2 {
    let (sin, cos) = libm::sincos(f64::from(angle) / f64::from(TURN) * std::f64::consts::TAU);
    let part = |share: f64| libm::round(share * f64::from(length)) as i32;
    Vec2::new(part(cos), part(sin))
}

/// A place and a velocity.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Flight {
    fine_position: Vec2,
    pub(super) velocity: Vec2,
    /// Counts wraps and restarts.
    warps: u8,
}

fn wrap(position: Vec2, size: Vec2) -> Vec2 {
    Vec2::new(position.x.rem_euclid(size.x), position.y.rem_euclid(size.y))
}

impl Flight {
    pub(super) fn new(position: Vec2, velocity: Vec2) -> Self {
        Self { fine_position: position * FINE, velocity, warps: 0 }
    }

    /// Where it is on the screen.
    pub fn position(&self) -> Vec2 {
        self.fine_position / FINE
    }

    pub(super) fn restart(&mut self, position: Vec2) {
        *self = Self { warps: self.warps.wrapping_add(1), ..Self::new(position, Vec2::ZERO) };
    }

    pub(super) fn accelerate(&mut self, push: Vec2) {
        let drag = |speed: i32| speed / DRAG + speed.signum();
        self.velocity += push - Vec2::new(drag(self.velocity.x), drag(self.velocity.y));
    }

    pub(super) fn advance(&mut self) {
        let moved = self.fine_position + self.velocity;
        self.fine_position = wrap(moved, FIELD * FINE);
        self.warps = self.warps.wrapping_add((self.fine_position != moved).into());
    }

    /// The shortest way to `other`, across the edges if that is nearer.
    pub(super) fn offset_to(&self, other: &Self) -> Vec2 {
        let half = FIELD / 2;
        wrap(other.position() - self.position() + half, FIELD) - half
    }

    pub(super) fn body(&self, id: impl Into<BodyId>, radius: i32) -> Body {
        let size = Vec2::new(2 * radius, 2 * radius).in_tiles();
        Body::new(id, self.position().in_tiles()).size(size).warps(self.warps).touchable(true)
    }
}
