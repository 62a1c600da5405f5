//! Breakable ground: the cracks that mark it, and the rubble when it goes.

use ledgehop_core::Scene;
use ledgehop_core::physics::{Rect, Surface, Terrain, TileId, Vec2};
use ledgehop_game::Platformer;
use ledgehop_game::platformer::is_breakable;
use ledgehop_gfx::{Canvas, Particles};

use super::sheets::{CRACKS, Sheets};
use crate::puffs::{DUST, RUBBLE};

/// No more tiles than this are searched for cracks on one frame, whatever the window.
const MOST_TILES: usize = 20_000;

#[derive(Default)]
pub(super) struct BreakableGround {
    /// The terrain that the last frame showed.
    shown: Option<Terrain>,
}

impl BreakableGround {
    /// Throws rubble from the tiles that have gone since the last frame. It follows the predicted
    /// state and not the signal, so that the rubble appears together with the hole.
    pub(super) fn crumble(
        &mut self,
        scene: &Scene<Platformer>,
        particles: &mut Particles,
        canvas: &Canvas,
    ) {
        let terrain = &scene.state().terrain;
        let before = std::mem::replace(&mut self.shown, terrain.clone());
        let (Some(terrain), Some(before)) = (terrain, before) else { return };
        let mut gone = terrain.changes_since(&before).unwrap_or_default();
        gone.retain(|&cell| terrain.tile(cell) == TileId::EMPTY);
        for &cell in &gone {
            particles.burst(RUBBLE, middle(cell), 4, [9.0; 2]);
            particles.burst(DUST, middle(cell), 2, [3.0; 2]);
        }
        if let Some(&cell) = gone.first() {
            canvas.play_at("burrow-crumble", middle(cell));
        }
    }
}

fn middle(cell: Vec2) -> [f32; 2] {
    Rect::of_cell(cell).centre().in_tiles()
}

pub(super) fn draw_cracks(scene: &Scene<Platformer>, sheets: &Sheets, canvas: &Canvas) {
    let Some(terrain) = &scene.state().terrain else { return };
    let [min, max] = canvas.visible().map(|[x, y]| Vec2::from_tiles(x, y));
    for cell in terrain.cells_under(Rect { min, max }).take(MOST_TILES) {
        let kind = terrain.kind(cell);
        // A slope fills only part of its cell, so cracks would hang in the air over it.
        if kind.surface() == Some(Surface::Solid) && is_breakable(kind) {
            let cracks = sheets.party(CRACKS[(cell.x + cell.y) as usize % CRACKS.len()]);
            canvas.sprite(cracks.flip(cell.x % 3 == 0, false), middle(cell), [1.0; 2]);
        }
    }
}
