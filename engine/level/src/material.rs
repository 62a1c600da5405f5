//! What a level's collision is made of.

use ledgehop_core::physics::Surface;
use serde::{Deserialize, Serialize};

use crate::geometry::Rect;

/// What a cell or shape does to a character.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Material {
    /// Blocks from every side.
    Solid,
    /// Blocks only from above.
    OneWay,
    /// Hurts on touch.
    Hazard,
    /// Can be climbed.
    Ladder,
    /// Can be swum in.
    Water,
}

impl Material {
    pub(crate) const ALL: [Self; 5] =
        [Self::Solid, Self::OneWay, Self::Hazard, Self::Ladder, Self::Water];

    pub(crate) fn surface(self) -> Surface {
        match self {
            Self::Solid => Surface::Solid,
            Self::OneWay => Surface::OneWay,
            Self::Hazard => Surface::Hazard,
            Self::Ladder => Surface::Ladder,
            Self::Water => Surface::Water,
        }
    }

    pub(crate) fn of_surface(surface: Option<Surface>) -> Option<Self> {
        Self::ALL.into_iter().find(|material| Some(material.surface()) == surface)
    }

    /// The colour that stands for it where a map has no picture.
    pub(crate) fn plain_colour(self) -> [u8; 4] {
        match self {
            Self::Solid => [104, 112, 132, 255],
            Self::OneWay => [190, 150, 90, 255],
            Self::Hazard => [220, 60, 60, 255],
            Self::Ladder => [110, 180, 120, 160],
            Self::Water => [60, 120, 220, 140],
        }
    }
}

/// A polygon, which may be concave, or a polyline.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CollisionShape {
    /// What it is made of.
    pub material: Material,
    /// Its corners, in level units.
    pub points: Vec<[i32; 2]>,
    /// Whether the last point joins the first.
    pub closed: bool,
    /// Whether the tiles under it have it as their own, so that it goes when they are dug away.
    pub(crate) belongs_to_tiles: bool,
}

impl CollisionShape {
    pub(crate) fn new(material: Material, points: Vec<[i32; 2]>, closed: bool) -> Self {
        Self { material, points, closed, belongs_to_tiles: false }
    }

    pub(crate) fn of_rect(rect: Rect, material: Material) -> Self {
        Self::new(material, rect.corners().to_vec(), true)
    }

    /// The box that it is, if it is an upright one.
    pub(crate) fn as_rect(&self) -> Option<Rect> {
        let points = <&[[i32; 2]; 4]>::try_from(&self.points[..]).ok().filter(|_| self.closed)?;
        let rect = Rect::around(*points).filter(|rect| !rect.size().contains(&0))?;
        rect.corners().iter().all(|corner| points.contains(corner)).then_some(rect)
    }

    /// The shape without repeated corners. One that has collapsed is a line, or `None` for a point.
    pub(crate) fn simplified(mut self) -> Option<Self> {
        self.points.dedup();
        if self.closed && self.points.first() == self.points.last() {
            self.points.pop();
        }
        (self.points.len() >= 2)
            .then(|| Self { closed: self.closed && !is_straight(&self.points), ..self })
    }
}

/// Whether all points lie on the line through the first two.
fn is_straight(points: &[[i32; 2]]) -> bool {
    let from_first = |point: [i32; 2]| [0, 1].map(|axis| i64::from(point[axis] - points[0][axis]));
    let [dx, dy] = from_first(points[1]);
    points.iter().map(|&point| from_first(point)).all(|[x, y]| dx * y == dy * x)
}
