//! What the terrain does to players and things.

use ledgehop_core::physics::{Rect, Surface, TILE, Terrain, TileKind, Vec2};

/// The most that a terrain with breakable ground takes when it is stored. A larger one would crowd
/// the state that a late joiner is sent, so its ground does not break.
const MOST_BREAKABLE_BYTES: usize = 100_000;

/// Whether blasts destroy tiles of this kind.
pub fn is_breakable(kind: &TileKind) -> bool {
    kind.property("breakable") == Some(true)
}

/// Whether `terrain` has breakable tiles, and is small enough to be kept in the state.
pub(super) fn can_break(terrain: &Terrain) -> bool {
    terrain.tileset().iter().any(|(_, kind)| is_breakable(kind))
        && rmp_serde::to_vec(terrain).is_ok_and(|bytes| bytes.len() <= MOST_BREAKABLE_BYTES)
        && terrain.cells_under(terrain.bounds()).any(|cell| is_breakable(terrain.kind(cell)))
}

/// Whether `body` is inside the level, and clear of walls and hazards.
pub(super) fn has_room(terrain: &Terrain, body: Rect) -> bool {
    let bounds = terrain.bounds();
    let inside = body.min.x >= 0 && body.max.x <= bounds.max.x && body.max.y <= bounds.max.y;
    inside && !touches_any(terrain, body, &[Surface::Solid, Surface::Hazard])
}

pub(super) fn touches_any(terrain: &Terrain, rect: Rect, surfaces: &[Surface]) -> bool {
    surfaces.iter().any(|&surface| terrain.touches(rect, surface))
}

/// Whether a crate has fallen out of the level or sunk in a hazard. It can rest on spikes.
pub(super) fn destroys(terrain: &Terrain, item: Rect) -> bool {
    let core = Rect::new(item.centre(), Vec2::new(1, 1));
    is_lost(terrain, item) || terrain.touches(core, Surface::Hazard)
}

/// Whether a player's `body` is in a hazard or out of the level. A graze is forgiven.
pub(super) fn is_deadly(terrain: &Terrain, body: Rect) -> bool {
    is_lost(terrain, body) || terrain.touches(body.grown(-TILE / 8), Surface::Hazard)
}

/// Whether something has fallen out of the level.
fn is_lost(terrain: &Terrain, rect: Rect) -> bool {
    rect.min.y > terrain.bounds().max.y + TILE
}
