//! The whole numbers in which a state keeps the solver's results.
//!
//! A joint's error is corrected within a tick, so rounding to 1/256 tile would shake a chain.

use ledgehop_sim::TICKS_PER_SECOND;
use rapier2d::prelude::{Rotation, Vector};
use serde::{Deserialize, Serialize};

use crate::geometry::{MAX_COORDINATE, TILE, Vec2};
use crate::mover::RADIAN;

/// Steps in one of the usual units.
const STEPS: i64 = 256;
/// A quantity in tiles and seconds is kept in this many parts.
const WHOLE: f32 = (STEPS * TILE as i64) as f32;
pub(super) const TICK_RATE: f32 = TICKS_PER_SECOND as f32;

/// A point in 1/65,536 tile, or a velocity in as many a tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Fine {
    x: i64,
    y: i64,
}

impl From<Vec2> for Fine {
    fn from(units: Vec2) -> Self {
        Self { x: i64::from(units.x) * STEPS, y: i64::from(units.y) * STEPS }
    }
}

impl Fine {
    fn parts(self) -> [i64; 2] {
        let reach = i64::from(MAX_COORDINATE) * STEPS;
        [self.x, self.y].map(|part| part.clamp(-reach, reach))
    }

    pub(super) fn rounded(self) -> Vec2 {
        self.parts().map(|part| (part + STEPS / 2).div_euclid(STEPS) as i32).into()
    }

    /// Its distance from `origin`, in tiles.
    pub(super) fn tiles_from(self, origin: Vec2) -> Vector {
        let ([x, y], [left, top]) = (self.parts(), Self::from(origin).parts());
        Vector::new((x - left) as f32, (y - top) as f32) / WHOLE
    }

    /// The point that is so many `tiles` from `origin`.
    pub(super) fn at(origin: Vec2, tiles: Vector) -> Self {
        let Self { x, y } = origin.into();
        Self { x: x + i64::from(to_fixed(tiles.x)), y: y + i64::from(to_fixed(tiles.y)) }
    }

    pub(super) fn tiles_per_second(self) -> Vector {
        self.tiles_from(Vec2::ZERO) * TICK_RATE
    }

    pub(super) fn from_tiles_per_second(velocity: Vector) -> Self {
        Self::at(Vec2::ZERO, velocity / TICK_RATE)
    }
}

/// Keeps any quantity from -32,768 to 32,768. NaN becomes zero.
pub(super) fn to_fixed(value: f32) -> i32 {
    (value * WHOLE).round() as i32
}

pub(super) fn from_fixed(value: i32) -> f32 {
    value as f32 / WHOLE
}

pub(super) fn to_steps(radians: f32) -> i32 {
    (radians * RADIAN).round() as i32
}

pub(super) fn to_radians(steps: i32) -> f32 {
    steps as f32 / RADIAN
}

/// The same direction, from -π to π.
pub(super) fn wrapped(radians: f32) -> f32 {
    libm::remainderf(radians, std::f32::consts::TAU)
}

/// libm gives the same bits on every machine.
pub(super) fn rotation(radians: f32) -> Rotation {
    let (sin, cos) = libm::sincosf(radians);
    Rotation::from_cos_sin_unchecked(cos, sin)
}

pub(super) fn angle_of(rotation: &Rotation) -> f32 {
    libm::atan2f(rotation.im, rotation.re)
}

pub(super) fn tiles(units: Vec2) -> Vector {
    units.in_tiles().into()
}
