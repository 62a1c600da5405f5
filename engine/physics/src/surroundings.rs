//! Sliding a box through terrain and moving obstacles.

use super::edge::Edge;
use super::geometry::{Axis, Rect, TILE, Vec2};
use super::mover::{Mover, MoverKind};
use super::terrain::{Surface, Terrain};

/// What stopped a box. When two do at once, the earlier variant counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Obstacle {
    /// By its place in the list of movers.
    Mover(usize),
    Ground,
    /// A slope too steep to stand on, with the way down it.
    Steep(i32),
    LevelEdge,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Sweep {
    pub(super) offset: Vec2,
    pub(super) hit: Option<Obstacle>,
}

#[derive(Clone, Copy)]
pub(super) struct Surroundings<'a> {
    pub(super) terrain: &'a Terrain,
    pub(super) movers: &'a [Mover],
    /// A mover that is carrying or pushing, and so does not block.
    pub(super) ignored: Option<u32>,
    pub(super) through_one_way: bool,
}

impl<'a> Surroundings<'a> {
    pub(super) fn new(terrain: &'a Terrain, movers: &'a [Mover]) -> Self {
        Self { terrain, movers, ignored: None, through_one_way: false }
    }

    pub(super) fn ignoring(self, mover: u32) -> Self {
        Self { ignored: Some(mover), ..self }
    }

    /// Slides `rect` by up to `distance`. Whatever it already overlaps lets it go.
    pub(super) fn sweep(&self, rect: Rect, axis: Axis, distance: i32) -> Sweep {
        if distance == 0 {
            return Sweep { offset: Vec2::ZERO, hit: None };
        }
        let sign = distance.signum();
        let end = rect.moved(Vec2::along(axis, distance));
        let swept = rect.union(end);
        let landing = axis == Axis::Y && sign > 0 && !self.through_one_way;
        let mut nearest: Option<(i32, Obstacle)> = None;
        let mut meet = |gap: Option<i32>, obstacle: Obstacle| {
            if let Some(gap) = gap.filter(|&gap| gap < distance.abs()) {
                nearest = Some(nearest.map_or((gap, obstacle), |best| best.min((gap, obstacle))));
            }
        };

        self.terrain.for_each_cell_in(cells_entered(rect, end, axis, sign), |cell, surface| {
            let blocks = match surface {
                Surface::Solid => true,
                Surface::OneWay => landing,
                Surface::Ladder => {
                    landing && self.terrain.cell(cell.x, cell.y - 1) != Some(surface)
                }
                Surface::Hazard | Surface::Water => false,
            };
            meet(rect.gap_to(Rect::of_cell(cell), axis, sign).filter(|_| blocks), Obstacle::Ground);
        });
        self.terrain.for_each_shape_near(swept, |shape| {
            for edge in shape.edges() {
                let blocks = match shape.surface() {
                    Surface::Solid => true,
                    Surface::OneWay => landing && edge.faces_up(),
                    Surface::Ladder | Surface::Hazard | Surface::Water => false,
                };
                if let Some(contact) = blocks.then(|| edge.contact(rect, axis, sign)).flatten() {
                    let steep = edge.slide_direction().filter(|_| contact.on_face);
                    meet(Some(contact.gap), steep.map_or(Obstacle::Ground, Obstacle::Steep));
                }
            }
        });
        for (at, mover) in self.movers.iter().enumerate() {
            let blocks = match mover.kind {
                MoverKind::Solid | MoverKind::Loose => true,
                MoverKind::OneWay => landing,
                MoverKind::Handhold => false,
            };
            if !blocks || Some(mover.id) == self.ignored {
                continue;
            }
            if !mover.is_rigid() {
                meet(rect.gap_to(mover.rect, axis, sign), Obstacle::Mover(at));
            } else if mover.rect.grown(1).overlaps(swept) {
                let is_open = |edge: &Edge| mover.kind == MoverKind::OneWay && !edge.faces_up();
                for edge in mover.edges().filter(|edge| !is_open(edge)) {
                    let Some(contact) = edge.contact(rect, axis, sign) else { continue };
                    // From the side, even a steep face is the mover's, so that it can be pushed.
                    let steep =
                        edge.slide_direction().filter(|_| contact.on_face && axis == Axis::Y);
                    meet(Some(contact.gap), steep.map_or(Obstacle::Mover(at), Obstacle::Steep));
                }
            }
        }
        if axis == Axis::X {
            let room = if sign > 0 { self.terrain.bounds().max.x - rect.max.x } else { rect.min.x };
            meet(Some(room.max(0)), Obstacle::LevelEdge);
        }
        let travelled = nearest.map_or(distance, |(gap, _)| gap * sign);
        Sweep { offset: Vec2::along(axis, travelled), hit: nearest.map(|(_, obstacle)| obstacle) }
    }
}

/// A box over the cells that `start` newly reaches on its way to `end`. Most moves reach none.
fn cells_entered(start: Rect, end: Rect, axis: Axis, sign: i32) -> Rect {
    let Rect { mut min, mut max } = end;
    let round_down = |at: i32| at.div_euclid(TILE) * TILE;
    match (axis, sign > 0) {
        (Axis::X, true) => min.x = round_down(start.max.x.saturating_add(TILE - 1)),
        (Axis::Y, true) => min.y = round_down(start.max.y.saturating_add(TILE - 1)),
        (Axis::X, false) => max.x = round_down(start.min.x),
        (Axis::Y, false) => max.y = round_down(start.min.y),
    }
    Rect { min, max }
}
