//! Points and boxes, in whatever unit the caller works in.

pub(crate) type Point = [f64; 2];

/// The corners of a tile as fractions of its size, clockwise from the top left.
pub(crate) const UNIT_SQUARE: [Point; 4] = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]];

pub(crate) fn add(a: Point, b: Point) -> Point {
    [a[0] + b[0], a[1] + b[1]]
}

pub(crate) fn sub(a: Point, b: Point) -> Point {
    [a[0] - b[0], a[1] - b[1]]
}

pub(crate) fn mul(a: Point, b: Point) -> Point {
    [a[0] * b[0], a[1] * b[1]]
}

pub(crate) fn div(a: Point, b: Point) -> Point {
    [a[0] / b[0], a[1] / b[1]]
}

/// Turns a point clockwise about the origin, with y pointing down.
pub(crate) fn rotate([x, y]: Point, radians: f64) -> Point {
    if radians == 0.0 {
        return [x, y];
    }
    // libm gives the same bits everywhere, so a map has one hash on every platform.
    let (sin, cos) = libm::sincos(radians);
    [x * cos - y * sin, x * sin + y * cos]
}

/// A polygon that stands in for the ellipse inside [`UNIT_SQUARE`].
pub(crate) fn unit_ellipse() -> impl Iterator<Item = Point> {
    const CORNERS: u32 = 16;
    let step = std::f64::consts::TAU / f64::from(CORNERS);
    (0..CORNERS).map(move |corner| add([0.5; 2], rotate([0.5, 0.0], step * f64::from(corner))))
}

/// The sides of a polygon, or the segments of a polyline.
pub(crate) fn edges<T: Copy>(points: &[T], closed: bool) -> impl Iterator<Item = (T, T)> {
    let closing = points.last().zip(points.first()).filter(|_| closed);
    points.windows(2).map(|pair| (pair[0], pair[1])).chain(closing.map(|(&a, &b)| (a, b)))
}

/// An upright box of whole units.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Rect {
    pub(crate) min: [i32; 2],
    pub(crate) max: [i32; 2],
}

impl Rect {
    pub(crate) fn around(points: impl IntoIterator<Item = [i32; 2]>) -> Option<Self> {
        points.into_iter().map(|point| Self { min: point, max: point }).reduce(Self::union)
    }

    /// The box of this size whose bottom centre is `feet`.
    pub(crate) fn standing([x, y]: [i32; 2], [width, height]: [i32; 2]) -> Self {
        Self { min: [x - width / 2, y - height], max: [x - width / 2 + width, y] }
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self {
            min: [0, 1].map(|axis| self.min[axis].min(other.min[axis])),
            max: [0, 1].map(|axis| self.max[axis].max(other.max[axis])),
        }
    }

    pub(crate) fn size(self) -> [i32; 2] {
        [0, 1].map(|axis| self.max[axis] - self.min[axis])
    }

    pub(crate) fn corners(self) -> [[i32; 2]; 4] {
        [self.min, [self.max[0], self.min[1]], self.max, [self.min[0], self.max[1]]]
    }

    /// The squares of side `step` that it touches, counted in those squares.
    pub(crate) fn in_steps(self, step: i32) -> Self {
        Self {
            min: self.min.map(|value| value.div_euclid(step)),
            max: self.max.map(|value| (value + step - 1).div_euclid(step)),
        }
    }
}
