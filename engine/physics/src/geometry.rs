//! Points and boxes.

use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};

use ledgehop_sim::TICKS_PER_SECOND;
use serde::{Deserialize, Serialize};

/// Units in one tile.
pub const TILE: i32 = 256;

/// A point or a displacement. Its arithmetic wraps, so no received state can cause a panic.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Vec2 {
    /// Rightward.
    pub x: i32,
    /// Downward.
    pub y: i32,
}

impl Vec2 {
    /// No displacement.
    pub const ZERO: Self = Self::new(0, 0);

    /// The point `(x, y)`.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// Its coordinates in tiles, for drawing.
    pub fn in_tiles(self) -> [f32; 2] {
        [self.x as f32 / TILE as f32, self.y as f32 / TILE as f32]
    }

    /// The column and row of the cell that this point is in.
    #[must_use]
    pub fn cell(self) -> Self {
        Self::new(self.x.div_euclid(TILE), self.y.div_euclid(TILE))
    }

    /// Its length, rounded down.
    pub fn length(self) -> i32 {
        let square = |value: i32| u64::from(value.unsigned_abs()).pow(2);
        (square(self.x) + square(self.y)).isqrt().min(i32::MAX as u64) as i32
    }

    /// The point at these coordinates in tiles.
    pub fn from_tiles(x: f32, y: f32) -> Self {
        Self::new((x * TILE as f32).round() as i32, (y * TILE as f32).round() as i32)
    }

    /// A vector of this length, at `radians` clockwise from the right. It is the same on every machine.
    pub fn from_angle(radians: f32, length: i32) -> Self {
        let (sin, cos) = libm::sincos(radians.into());
        let part = |share: f64| nearest(share * f64::from(length));
        Self::new(part(cos), part(sin))
    }

    /// Its direction, in radians clockwise from the right. It is the same on every machine.
    pub fn angle(self) -> f32 {
        libm::atan2(self.y.into(), self.x.into()) as f32
    }

    /// The same direction at another length. Zero stays zero.
    #[must_use]
    pub fn with_length(self, length: i32) -> Self {
        let scale = f64::from(length) / libm::hypot(self.x.into(), self.y.into());
        let part = |value: i32| nearest(f64::from(value) * scale);
        Self::new(part(self.x), part(self.y))
    }

    /// The same vector turned clockwise by `radians`. It is the same on every machine.
    #[must_use]
    pub fn rotated(self, radians: f32) -> Self {
        Self::rotation(radians)(self)
    }

    /// [`Vec2::rotated`] for several vectors, with the sine and the cosine worked out once.
    pub(super) fn rotation(radians: f32) -> impl Fn(Self) -> Self {
        let sincos = (radians != 0.0).then(|| libm::sincos(radians.into()));
        move |vector| {
            let Some((sin, cos)) = sincos else { return vector };
            let [x, y] = [vector.x, vector.y].map(f64::from);
            Self::new(nearest(x * cos - y * sin), nearest(x * sin + y * cos))
        }
    }

    /// The dot product.
    pub fn dot(self, other: Self) -> i64 {
        let product = |a: i32, b: i32| i64::from(a) * i64::from(b);
        product(self.x, other.x).wrapping_add(product(self.y, other.y))
    }

    pub(super) fn along(axis: Axis, amount: i32) -> Self {
        match axis {
            Axis::X => Self::new(amount, 0),
            Axis::Y => Self::new(0, amount),
        }
    }

    pub(super) fn on(self, axis: Axis) -> i32 {
        match axis {
            Axis::X => self.x,
            Axis::Y => self.y,
        }
    }

    pub(super) fn clamped(self, reach: i32) -> Self {
        Self::new(self.x.clamp(-reach, reach), self.y.clamp(-reach, reach))
    }
}

/// Exactly `value.round() as i32`, which on x86-64 is a slow call.
fn nearest(value: f64) -> i32 {
    (value + 0.5_f64.next_down().copysign(value)) as i32
}

impl From<[i32; 2]> for Vec2 {
    fn from([x, y]: [i32; 2]) -> Self {
        Self::new(x, y)
    }
}

impl Add for Vec2 {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.x.wrapping_add(other.x), self.y.wrapping_add(other.y))
    }
}

impl AddAssign for Vec2 {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Vec2 {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::new(self.x.wrapping_sub(other.x), self.y.wrapping_sub(other.y))
    }
}

impl SubAssign for Vec2 {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl Neg for Vec2 {
    type Output = Self;
    fn neg(self) -> Self {
        Self::ZERO - self
    }
}

impl Mul<i32> for Vec2 {
    type Output = Self;
    fn mul(self, factor: i32) -> Self {
        Self::new(self.x.wrapping_mul(factor), self.y.wrapping_mul(factor))
    }
}

/// It rounds toward zero, and dividing by zero gives zero.
impl Div<i32> for Vec2 {
    type Output = Self;
    fn div(self, divisor: i32) -> Self {
        let part = |value: i32| value.checked_div(divisor).unwrap_or(0);
        Self::new(part(self.x), part(self.y))
    }
}

/// Positions are kept within this, so that sums of them cannot overflow.
pub(super) const MAX_COORDINATE: i32 = 1 << 29;
/// No speed is above this, which bounds the tiles that one sweep looks at.
pub(super) const SPEED_LIMIT: i32 = 4 * TILE;

/// A length in tiles, as units within [`SPEED_LIMIT`].
pub(super) fn short_length(tiles: f32) -> i32 {
    ((tiles * TILE as f32).round() as i32).clamp(0, SPEED_LIMIT)
}

/// A speed in tiles a second, as the units a tick that velocities are kept in.
pub fn units_per_tick(tiles_per_second: f32) -> i32 {
    (tiles_per_second * TILE as f32 / TICKS_PER_SECOND as f32).round() as i32
}

/// A speed in tiles a second, as units a tick from 0 to [`SPEED_LIMIT`].
pub(super) fn speed(per_second: f32) -> i32 {
    units_per_tick(per_second).clamp(0, SPEED_LIMIT)
}

/// An acceleration in tiles a second each second, as units a tick each tick.
pub(super) fn acceleration(per_second: f32) -> i32 {
    speed(per_second / TICKS_PER_SECOND as f32)
}

/// `value`, moved toward `target` by up to `step`.
pub(super) fn approach(value: i32, target: i32, step: i32) -> i32 {
    value + (target - value).clamp(-step, step)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Axis {
    X,
    Y,
}

impl Axis {
    pub(super) fn other(self) -> Self {
        if self == Self::X { Self::Y } else { Self::X }
    }
}

/// An upright box. Boxes that only touch do not overlap.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Rect {
    /// The top left corner.
    pub min: Vec2,
    /// The bottom right corner.
    pub max: Vec2,
}

impl Rect {
    /// The box with this top left corner and size.
    pub fn new(corner: Vec2, size: Vec2) -> Self {
        Self { min: corner, max: corner + size }
    }

    /// The box of this size around `centre`.
    pub fn around(centre: Vec2, size: Vec2) -> Self {
        Self::new(centre - size / 2, size)
    }

    /// The box of this size whose bottom centre is `feet`.
    pub fn standing(feet: Vec2, size: Vec2) -> Self {
        Self::new(feet - Vec2::new(size.x / 2, size.y), size)
    }

    /// The box that the cell at this column and row fills.
    pub fn of_cell(cell: Vec2) -> Self {
        Self::new(cell * TILE, Vec2::new(TILE, TILE))
    }

    /// Its width and height.
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// Its centre.
    pub fn centre(self) -> Vec2 {
        self.min + Vec2::new(self.size().x / 2, self.size().y / 2)
    }

    /// Its bottom centre.
    pub fn feet(self) -> Vec2 {
        Vec2::new(self.centre().x, self.max.y)
    }

    /// Whether the two share any area.
    pub fn overlaps(self, other: Self) -> bool {
        self.overlaps_on(other, Axis::X) && self.overlaps_on(other, Axis::Y)
    }

    /// Whether `point` is in it. Its right and bottom edges are outside.
    pub fn contains(self, point: Vec2) -> bool {
        (self.min.x..self.max.x).contains(&point.x) && (self.min.y..self.max.y).contains(&point.y)
    }

    /// The box moved by `offset`.
    #[must_use]
    pub fn moved(self, offset: Vec2) -> Self {
        Self { min: self.min + offset, max: self.max + offset }
    }

    /// The box with `margin` added on every side.
    #[must_use]
    pub fn grown(self, margin: i32) -> Self {
        let margin = Vec2::new(margin, margin);
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// The smallest box that holds both.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        self.including(other.min).including(other.max)
    }

    /// The box with its corners brought within [`MAX_COORDINATE`].
    pub(super) fn clamped(self) -> Self {
        Self { min: self.min.clamped(MAX_COORDINATE), max: self.max.clamped(MAX_COORDINATE) }
    }

    pub(super) fn including(self, point: Vec2) -> Self {
        Self {
            min: Vec2::new(self.min.x.min(point.x), self.min.y.min(point.y)),
            max: Vec2::new(self.max.x.max(point.x), self.max.y.max(point.y)),
        }
    }

    pub(super) fn overlaps_on(self, other: Self, axis: Axis) -> bool {
        self.min.on(axis) < other.max.on(axis) && other.min.on(axis) < self.max.on(axis)
    }

    /// The space between this box and `other`, if `other` lies ahead of it.
    pub(super) fn gap_to(self, other: Self, axis: Axis, sign: i32) -> Option<i32> {
        let gap = if sign > 0 { other.min - self.max } else { self.min - other.max }.on(axis);
        (gap >= 0 && self.overlaps_on(other, axis.other())).then_some(gap)
    }
}

#[cfg(test)]
mod tests {
    use super::nearest;

    #[test]
    fn nearest_rounds_as_the_standard_library_does_around_every_half() {
        let halves = (-2000..2000).chain([i32::MIN, i32::MAX]).map(|whole| f64::from(whole) + 0.5);
        let around = halves.flat_map(|half| [half.next_down(), half, half.next_up(), half + 0.5]);
        for value in around.chain([f64::NAN, f64::INFINITY, -1e300]) {
            assert_eq!(nearest(value), value.round() as i32, "{value}");
        }
    }
}
