//! The outline of a rigid body.

use rapier2d::prelude::SharedShape;
use serde::{Deserialize, Serialize};
use smallvec::{SmallVec, smallvec};

use super::error::RigidError;
use super::fixed::tiles;
use crate::geometry::{Rect, TILE, Vec2};
use crate::mover::MAX_CORNERS;

/// The least and the greatest width or height of a body.
pub(super) const SIDES: std::ops::RangeInclusive<i32> = TILE / 16..=32 * TILE;

/// The outline of a rigid body, around its centre and before it is turned.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum RigidShape {
    /// A rectangle of this width and height.
    Rectangle(Vec2),
    /// A circle of this radius.
    Circle(i32),
    /// A convex polygon with these corners, clockwise.
    Convex(Vec<Vec2>),
}

fn cross(from: Vec2, to: Vec2, point: Vec2) -> i64 {
    let side = to - from;
    Vec2::new(side.y.wrapping_neg(), side.x).dot(point - from)
}

impl RigidShape {
    /// `corners` may go round either way.
    pub(super) fn convex(mut corners: Vec<Vec2>) -> Self {
        if let [first, second, third, ..] = corners[..]
            && cross(first, second, third) < 0
        {
            corners.reverse();
        }
        Self::Convex(corners)
    }

    /// The upright box around it.
    pub fn bounds(&self) -> Rect {
        match self {
            Self::Rectangle(size) => Rect::around(Vec2::ZERO, *size),
            Self::Circle(radius) => Rect::default().grown(*radius),
            Self::Convex(corners) => {
                corners.iter().fold(Rect::default(), |all, &at| all.including(at))
            }
        }
    }

    pub(super) fn check(&self) -> Result<(), RigidError> {
        let Rect { min, max } = self.bounds();
        let sides = [i64::from(max.x) - i64::from(min.x), i64::from(max.y) - i64::from(min.y)];
        if !sides.iter().all(|&side| i32::try_from(side).is_ok_and(|side| SIDES.contains(&side))) {
            return Err(RigidError::Size(self.bounds().size()));
        }
        let Self::Convex(corners) = self else { return Ok(()) };
        let count = corners.len();
        // Every other corner lies well inside each side, which also rules out a sliver or a star.
        let is_convex = |at: usize| {
            let (from, to) = (corners[at], corners[(at + 1) % count]);
            let depth = |other| cross(from, to, corners[(at + other) % count]);
            let least_depth = i64::from((to - from).length()) * i64::from(*SIDES.start());
            (2..count).all(|other| depth(other) > 0)
                && (2..count).any(|it| depth(it) >= least_depth)
        };
        let is_valid = (3..=MAX_CORNERS).contains(&count) && (0..count).all(is_convex);
        if is_valid { Ok(()) } else { Err(RigidError::NotConvex) }
    }

    /// The polygon that characters meet, once the shape has been checked. A circle's polygon does not
    /// turn, so it always has a flat top to stand on.
    pub(super) fn corners(&self, radians: f32) -> SmallVec<[Vec2; MAX_CORNERS]> {
        let Rect { min, max } = self.bounds();
        let mut corners = match self {
            Self::Rectangle(_) => {
                smallvec![min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)]
            }
            Self::Convex(corners) => SmallVec::from_slice(corners),
            Self::Circle(radius) => {
                // One quarter of a twelve-sided polygon whose sides touch the circle, in thousandths.
                let quarter = [[268, -1000], [732, -732], [1000, -268]].map(Vec2::from);
                let turn = |corners: &[Vec2; 3]| Some(corners.map(|at| Vec2::new(-at.y, at.x)));
                let all = std::iter::successors(Some(quarter), turn).take(4).flatten();
                return all.map(|corner| corner * *radius / 1000).collect();
            }
        };
        let rotate = Vec2::rotation(radians);
        corners.iter_mut().for_each(|corner| *corner = rotate(*corner));
        corners
    }

    pub(super) fn to_rapier(&self) -> Option<SharedShape> {
        match self {
            Self::Rectangle(size) => {
                let half = tiles(*size) / 2.0;
                Some(SharedShape::cuboid(half.x, half.y))
            }
            Self::Circle(radius) => Some(SharedShape::ball(*radius as f32 / TILE as f32)),
            Self::Convex(corners) => {
                SharedShape::convex_polyline(corners.iter().map(|&at| tiles(at)).collect())
            }
        }
    }
}
