//! The forms in which the plain protocol shows tiles and bodies, in the games that have them.

use ledgehop_core::physics::{Rect, RigidBody, Surface, Terrain, Vec2};
use serde::Serialize;

/// A centre and a size, in tiles.
#[derive(Serialize)]
pub(crate) struct Area {
    x: f32,
    y: f32,
    w: f32,
    h: f32,
}

pub(crate) fn area(rect: Rect) -> Area {
    let [x, y] = rect.centre().in_tiles();
    let [w, h] = rect.size().in_tiles();
    Area { x, y, w, h }
}

fn letter(terrain: &Terrain, cell: Vec2) -> char {
    match terrain.cell(cell.x, cell.y) {
        None => '.',
        Some(Surface::OneWay) => '-',
        Some(Surface::Hazard) => '^',
        Some(Surface::Ladder) => 'H',
        Some(Surface::Water) => '~',
        Some(_) => '#',
    }
}

/// A string of letters for each row of tiles.
pub(crate) fn rows(terrain: &Terrain) -> Vec<String> {
    let row = |y| (0..terrain.size().x).map(|x| letter(terrain, Vec2::new(x, y))).collect();
    (0..terrain.size().y).map(row).collect()
}

/// The column, row and present letter of each cell that has changed since `earlier`.
pub(crate) fn changed_cells(terrain: &Terrain, earlier: &Terrain) -> Vec<(i32, i32, char)> {
    let cells = terrain.changes_since(earlier).into_iter().flatten();
    cells.map(|cell| (cell.x, cell.y, letter(terrain, cell))).collect()
}

/// A rigid body. Its size is that before it is turned.
#[derive(Serialize)]
pub(crate) struct SeenBody<K> {
    id: u32,
    kind: K,
    #[serde(flatten)]
    area: Area,
    angle: f32,
}

pub(crate) fn seen_body<K>(body: &RigidBody, kind: K) -> SeenBody<K> {
    let area = area(body.shape().bounds().moved(body.position()));
    SeenBody { id: body.id().0, kind, area, angle: body.angle() }
}
