//! What the physics draws for the debugger. Whatever moves draws itself and its surroundings.

use ledgehop_sim::debug::{Drawing, Layer, Shape};

use crate::edge::Edge;
use crate::geometry::{Rect, TILE, Vec2};
use crate::mover::Mover;
use crate::terrain::{Surface, Terrain};

pub(crate) fn path(points: impl IntoIterator<Item = Vec2>) -> Shape {
    Shape::Path(points.into_iter().map(Vec2::in_tiles).collect())
}

pub(crate) fn outline(rect: Rect) -> Shape {
    Shape::rect(rect.centre().in_tiles(), rect.size().in_tiles())
}

fn line(Edge { from, to }: Edge) -> Shape {
    path([from, to])
}

/// Draws a moving box, and the terrain and the movers around it unless those have been drawn.
pub(crate) fn add_box(drawing: &mut Drawing, rect: Rect, terrain: &Terrain, movers: &[Mover]) {
    drawing.add(Layer::Bodies, outline(rect));
    add_surroundings(drawing, terrain, movers);
}

pub(crate) fn add_surroundings(drawing: &mut Drawing, terrain: &Terrain, movers: &[Mover]) {
    if drawing.is_new(terrain) {
        add_terrain(drawing, terrain);
    }
    // A rigid body draws itself, whether or not characters can touch it.
    if movers.first().is_some_and(|first| drawing.is_new(first)) {
        for edge in movers.iter().filter(|mover| !mover.is_rigid()).flat_map(Mover::edges) {
            drawing.add(Layer::Collision, line(edge));
        }
    }
}

/// What blocks nothing is drawn as a trigger is.
fn layer_of(surface: Surface) -> Layer {
    match surface {
        Surface::Solid | Surface::OneWay => Layer::Collision,
        Surface::Hazard | Surface::Ladder | Surface::Water => Layer::Triggers,
    }
}

/// Draws the edges between cells of different surfaces, and every shape.
fn add_terrain(drawing: &mut Drawing, terrain: &Terrain) {
    let [min, max] = drawing.visible.map(|[x, y]| Vec2::from_tiles(x, y));
    let visible = Rect { min, max }.clamped();
    terrain.for_each_cell_in(visible, |cell, surface| {
        let corners = [[0, 0], [1, 0], [1, 1], [0, 1], [0, 0]].map(|at| (cell + at.into()) * TILE);
        let neighbours = [[0, -1], [1, 0], [0, 1], [-1, 0]].map(|step| cell + step.into());
        for (side, next) in neighbours.into_iter().enumerate() {
            let is_edge = match surface {
                Surface::OneWay => side == 0,
                _ => terrain.cell(next.x, next.y) != Some(surface),
            };
            if is_edge {
                drawing.add(layer_of(surface), path([corners[side], corners[side + 1]]));
            }
        }
    });
    terrain.for_each_shape_near(visible, |shape| {
        shape.edges().for_each(|edge| drawing.add(layer_of(shape.surface()), line(edge)));
    });
}
