//! Sending a point or a box along a straight line, to find what it meets first.

use super::edge::Edge;
use super::geometry::{Rect, TILE, Vec2};
use super::mover::Mover;
use super::terrain::{Surface, Terrain};

/// Terrain is searched in stretches of this length, so a long cast looks only along its own line.
const STRETCH: i32 = 2 * TILE;
const LONGEST_CAST: i32 = 4096 * TILE;

/// Where a cast stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hit {
    /// How far it got from where it began.
    pub offset: Vec2,
    /// The way out of what it hit, a tile long. It is zero if the cast began inside.
    pub normal: Vec2,
}

/// A share of the motion, and the direction that it was stopped along.
type Contact = (f64, Vec2);

fn corners(rect: Rect) -> [Vec2; 4] {
    [rect.min, rect.max, Vec2::new(rect.min.x, rect.max.y), Vec2::new(rect.max.x, rect.min.y)]
}

fn projection(points: &[Vec2], axis: Vec2) -> [f64; 2] {
    let along = points.iter().map(|point| point.dot(axis) as f64);
    along.fold([f64::INFINITY, f64::NEG_INFINITY], |[low, high], at| [low.min(at), high.max(at)])
}

/// Two convex shapes overlap while their projections do on every one of `axes`.
fn meet(moving: Rect, motion: Vec2, still: &[Vec2], axes: &[Vec2]) -> Option<Contact> {
    let mut entry = (f64::NEG_INFINITY, Vec2::ZERO);
    let mut exit = f64::INFINITY;
    for &axis in axes {
        let axis = if motion.dot(axis) < 0 { -axis } else { axis };
        let speed = motion.dot(axis) as f64;
        let [back, front] = projection(&corners(moving), axis);
        let [near, far] = projection(still, axis);
        if speed == 0.0 && (front <= near || back >= far) {
            return None;
        }
        if speed > 0.0 {
            exit = exit.min((far - back) / speed);
            if (near - front) / speed > entry.0 {
                entry = ((near - front) / speed, -axis);
            }
        }
    }
    let contact = if entry.0 < 0.0 { (0.0, Vec2::ZERO) } else { entry };
    (contact.0 < exit.min(1.0)).then_some(contact)
}

const ACROSS: Vec2 = Vec2::new(1, 0);
const DOWN: Vec2 = Vec2::new(0, 1);

fn meet_box(moving: Rect, motion: Vec2, still: Rect) -> Option<Contact> {
    meet(moving, motion, &corners(still), &[ACROSS, DOWN])
}

fn meet_edge(moving: Rect, motion: Vec2, edge: Edge) -> Option<Contact> {
    let run = edge.to - edge.from;
    meet(moving, motion, &[edge.from, edge.to], &[ACROSS, DOWN, Vec2::new(-run.y, run.x)])
}

fn share_of(motion: Vec2, share: f64) -> Vec2 {
    // The nudge keeps a whole number from being rounded down to the one before.
    let part = |length: i32| (f64::from(length) * share * (1.0 + 1e-12)) as i32;
    Vec2::new(part(motion.x), part(motion.y))
}

fn hit(motion: Vec2, (share, normal): Contact) -> Hit {
    Hit { offset: share_of(motion, share), normal: normal.with_length(TILE) }
}

/// A point has the area of one unit, so that it cannot slip between two tiles.
fn point_box(at: Vec2) -> Rect {
    Rect::new(at, Vec2::new(1, 1))
}

impl Rect {
    /// Where a point that moves from `from` by `motion` first meets this box.
    pub fn cast_ray(self, from: Vec2, motion: Vec2) -> Option<Hit> {
        self.cast_box(point_box(from), motion)
    }

    /// Where the box `moving`, as it moves by `motion`, first meets this box.
    pub fn cast_box(self, moving: Rect, motion: Vec2) -> Option<Hit> {
        meet_box(moving, motion, self).map(|contact| hit(motion, contact))
    }
}

impl Mover {
    /// Where a point that moves from `from` by `motion` first meets its outline, whatever its kind.
    pub fn cast_ray(&self, from: Vec2, motion: Vec2) -> Option<Hit> {
        let edges = self.edges().filter(|edge| edge.from != edge.to);
        let contacts = edges.filter_map(|edge| meet_edge(point_box(from), motion, edge));
        contacts.min_by(|a, b| a.0.total_cmp(&b.0)).map(|contact| hit(motion, contact))
    }
}

impl Terrain {
    /// Where a point that moves from `from` by `motion` first meets [`Surface::Solid`], within
    /// 4,096 tiles. The level's left and right edges do not stop it.
    pub fn cast_ray(&self, from: Vec2, motion: Vec2) -> Option<Hit> {
        self.cast_box(point_box(from), motion)
    }

    /// Like [`cast_ray`](Self::cast_ray), for the box `moving`.
    pub fn cast_box(&self, moving: Rect, motion: Vec2) -> Option<Hit> {
        let moving = moving.clamped();

        if self.touches(moving, Surface::Solid) {
            return Some(hit(motion, (0.0, Vec2::ZERO)));
        }
        let length = motion.length();
        let motion = if length > LONGEST_CAST { motion.with_length(LONGEST_CAST) } else { motion };
        let stretches = length.min(LONGEST_CAST) / STRETCH + 1;
        let after = |stretch: i32| f64::from(stretch) / f64::from(stretches);
        let contact = (0..stretches).find_map(|stretch| {
            let [start, end] =
                [stretch, stretch + 1].map(|at| moving.moved(share_of(motion, after(at))));
            let near = start.union(end).grown(1);
            self.first_contact(moving, motion, near)
                .filter(|&(share, _)| share <= after(stretch + 1))
        });
        contact.map(|contact| hit(motion, contact))
    }

    fn first_contact(&self, moving: Rect, motion: Vec2, near: Rect) -> Option<Contact> {
        let mut nearest = None;
        let mut meet = |met| {
            nearest = nearest.into_iter().chain(met).min_by(|a: &(f64, _), b| a.0.total_cmp(&b.0));
        };
        self.for_each_cell_in(near, |cell, surface| {
            if surface == Surface::Solid {
                meet(meet_box(moving, motion, Rect::of_cell(cell)));
            }
        });
        self.for_each_shape_near(near, |shape| {
            let edges = shape.edges().filter(|_| shape.surface() == Surface::Solid);
            for edge in edges.filter(|edge| edge.from != edge.to) {
                meet(meet_edge(moving, motion, edge));
            }
        });
        nearest
    }
}
