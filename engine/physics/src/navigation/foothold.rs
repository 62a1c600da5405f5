//! The places where a character can be between moves.

use serde::{Deserialize, Serialize};

use crate::geometry::{Axis, MAX_COORDINATE};
use crate::surroundings::{Obstacle, Surroundings};
use crate::{Character, Controller, Controls, Footing, Rect, Surface, TILE, Terrain, Vec2};

/// Heights on a wall are rounded to this.
const WALL_STEP: i32 = TILE / 2;
/// Where feet are tried in a column, in sixteenths of a tile from its left. The middle comes first.
const SIXTEENTHS: [i32; 10] = [8, 6, 10, 4, 12, 2, 14, 0, 15, 1];

/// A place to be between moves, rounded so that nearby ones are the same.
///
/// Most hold a column, and the number of the line between rows that is at or below the feet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Foothold {
    /// Standing.
    Ground(Vec2),
    /// Holding a ladder.
    Ladder(Vec2),
    /// Swimming.
    Water(Vec2),
    /// Sliding down a wall.
    Wall {
        /// The column, and the height in half tiles.
        place: Vec2,
        /// Whether the wall is to the left.
        on_left: bool,
    },
    /// Hanging from a ledge.
    Ledge {
        /// The column, and the height in half tiles.
        place: Vec2,
        /// Whether the ledge is to the left.
        on_left: bool,
    },
    /// Flying. It holds the top left cell of those that the body fills.
    Air(Vec2),
    /// A place that only the game knows, such as a spring or a lift, in the game's own numbering.
    Custom([u32; 3]),
}

/// Heights are rounded downhill, so that rounding never promises a climb.
fn rounded(feet: Vec2, step: i32) -> Vec2 {
    Vec2::new(feet.x.div_euclid(TILE), feet.y.saturating_add(step - 1).div_euclid(step))
}

impl Foothold {
    /// The foothold of someone who stands with their feet at `feet`.
    pub fn ground(feet: Vec2) -> Self {
        Self::Ground(rounded(feet, TILE))
    }

    /// The part of `terrain` that `body` is on. It is `None` in mid-air and on a mover.
    pub fn of(body: &Character, controller: &Controller, terrain: &Terrain) -> Option<Self> {
        let feet = body.position;
        match body.footing {
            Footing::Ladder => Some(Self::Ladder(rounded(feet, TILE))),
            Footing::Water => Some(Self::Water(rounded(feet, TILE))),
            Footing::Ledge => {
                Some(Self::Ledge { place: rounded(feet, WALL_STEP), on_left: body.faces_left })
            }
            Footing::Ground => Some(Self::ground(feet)),
            Footing::Air if body.wall_sliding() => {
                let on_left = body.faces_left;
                let beside =
                    controller.rect(body).moved(Vec2::new(if on_left { -2 } else { 2 }, 0));
                let wall = Self::Wall { place: rounded(feet, WALL_STEP), on_left };
                terrain.touches(beside, Surface::Solid).then_some(wall)
            }
            _ => None,
        }
    }

    /// Whether it is a place to stand.
    pub fn is_ground(self) -> bool {
        matches!(self, Self::Ground(_))
    }

    /// Whether it is on a wall, where nobody can wait.
    pub fn is_wall(self) -> bool {
        matches!(self, Self::Wall { .. })
    }

    /// Where it is, to within a tile, whatever the terrain.
    pub(super) fn rough_position(self) -> Vec2 {
        let (place, step) = match self {
            Self::Ground(at) | Self::Ladder(at) | Self::Water(at) | Self::Air(at) => (at, TILE),
            Self::Wall { place, .. } | Self::Ledge { place, .. } => (place, WALL_STEP),
            Self::Custom(_) => (Vec2::ZERO, 0),
        };
        let place = place.clamped(MAX_COORDINATE / TILE);
        Vec2::new(place.x * TILE + TILE / 2, place.y * step)
    }

    /// The exact spot for the feet from which this foothold's moves are tried. It depends only on the
    /// terrain nearby, and is `None` if that has no such place with safe room for the character.
    pub fn feet(self, controller: &Controller, terrain: &Terrain) -> Option<Vec2> {
        let middle = self.rough_position();
        let rect = |feet| controller.rect(&Character::at(feet));
        let sweep = |feet, axis, distance| {
            Surroundings::new(terrain, &[]).sweep(rect(feet), axis, distance)
        };
        let mut across = SIXTEENTHS.iter().map(|at| middle + Vec2::new((at - 8) * TILE / 16, 0));
        let fits = |feet: &Vec2| has_room(rect(*feet), terrain);
        match self {
            Self::Ground(_) => across.find_map(|lowest| {
                let highest = lowest - Vec2::new(0, TILE - 1);
                let fall = sweep(highest, Axis::Y, TILE);
                (fall.hit == Some(Obstacle::Ground)).then_some(highest + fall.offset).filter(fits)
            }),
            Self::Ladder(_) => across.find(|feet| {
                let spine = Rect::standing(*feet, Vec2::new(2, rect(*feet).size().y));
                terrain.touches(spine, Surface::Ladder) && fits(feet)
            }),
            // Away from the cell's edge, a swimmer who sinks a little is still at this foothold.
            Self::Water(_) => across
                .flat_map(|lowest| [TILE / 2, TILE / 4, 0].map(|rise| lowest - Vec2::new(0, rise)))
                .find(|feet| {
                    let centre = Rect::new(rect(*feet).centre(), Vec2::new(1, 1));
                    terrain.touches(centre, Surface::Water) && fits(feet)
                }),
            Self::Wall { on_left, .. } | Self::Ledge { on_left, .. } => {
                let side = if on_left { -1 } else { 1 };
                let far = middle - Vec2::new(side * TILE / 2, 0);
                let lean = sweep(far, Axis::X, side * (TILE + 1));
                let beside = lean.hit.map(|_| far + lean.offset).filter(fits)?;
                if self.is_wall() {
                    Some(beside)
                } else {
                    catch_ledge(beside, side, controller, terrain)
                }
            }
            Self::Air(_) | Self::Custom(_) => None,
        }
    }

    /// A character at rest on this foothold with their feet at `feet`, who is ready to move.
    pub fn pose(self, feet: Vec2, controller: &Controller, terrain: &Terrain) -> Character {
        let (footing, run) = match self {
            Self::Ground(_) | Self::Custom(_) => (Footing::Ground, 0),
            Self::Ladder(_) => (Footing::Ladder, 0),
            Self::Wall { on_left, .. } => (Footing::Air, if on_left { -1 } else { 1 }),
            Self::Ledge { on_left, .. } => (Footing::Ledge, if on_left { -1 } else { 1 }),
            Self::Water(_) => (Footing::Water, 0),
            Self::Air(_) => (Footing::Air, 0),
        };
        let mut body = Character { footing, faces_left: run < 0, ..Character::at(feet) };
        // One tick sets the controller's timers.
        controller.step(&mut body, Controls { run, ..Controls::default() }, terrain, &[]);
        Character { position: feet, footing, ..body }
    }
}

/// Where a character hangs after falling down the wall on `side` from half a tile above `lowest`.
fn catch_ledge(
    lowest: Vec2,
    side: i32,
    controller: &Controller,
    terrain: &Terrain,
) -> Option<Vec2> {
    let mut body = Character::at(lowest - Vec2::new(0, WALL_STEP));
    body.velocity.y = WALL_STEP * 3 / 2;
    controller.step(&mut body, Controls { run: side, ..Controls::default() }, terrain, &[]);
    (body.footing == Footing::Ledge).then_some(body.position)
}

fn has_room(mut body: Rect, terrain: &Terrain) -> bool {
    // Feet on a slope can be within a rounding error of it.
    body.max.y -= 2;
    let is_inside = body.min.x >= 0 && body.max.x <= terrain.bounds().max.x;
    is_inside && !terrain.touches(body, Surface::Solid) && !terrain.touches(body, Surface::Hazard)
}
