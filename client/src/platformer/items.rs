//! What is thrown, and the lava that ends a brawl.

use ledgehop_core::physics::Vec2;
use ledgehop_core::{Scene, Tick};
use ledgehop_game::Platformer;
use ledgehop_game::platformer::{BLAST_TICKS, FUSE_TICKS, ItemKind};
use ledgehop_gfx::{Canvas, Color};

use super::sheets::{Sheets, flicker};
use crate::bodies::feet_of;

/// No more lava than this is drawn, whatever the window.
const MOST_TILES: usize = 200;

#[derive(Default)]
pub(super) struct Items {
    /// The blasts that have been heard.
    heard: Vec<u32>,
}

impl Items {
    pub(super) fn draw(&mut self, scene: &Scene<Platformer>, sheets: &Sheets, canvas: &mut Canvas) {
        for (item, body) in scene.things(|state| &state.items) {
            let [x, y] = [body.position[0], feet_of(body)[1] - 0.5];
            if let Some(at) = item.burst_at {
                let share = (scene.tick() - at as f64) / BLAST_TICKS as f64;
                canvas.sprite(sheets.blast(share), body.position, [4.0; 2]);
                self.hear(item.id, body.position, canvas);
                continue;
            }
            let Some((_, thrown_at)) = item.thrown else {
                // A halo tells what can be picked up from what has been thrown.
                let bob = (canvas.time() * 4.0).sin() as f32 * 0.08 - 0.15;
                canvas.circle([x, y + bob + 0.15], 0.6, Color::WHITE.faded(0.3));
                canvas.sprite(sheets.item(item.kind), [x, y + bob], [1.0; 2]);
                continue;
            };
            let burnt = (scene.tick() - thrown_at as f64) / FUSE_TICKS as f64;
            let sprite = match item.kind {
                ItemKind::Bomb => {
                    sheets.party([flicker(if burnt > 0.6 { 24.0 } else { 10.0 }, canvas), 0])
                }
                kind => sheets.item(kind),
            };
            canvas.sprite(sprite, [x, y], [1.0; 2]);
        }
    }

    fn hear(&mut self, blast: u32, place: [f32; 2], canvas: &mut Canvas) {
        if !self.heard.contains(&blast) {
            self.heard.truncate(15);
            self.heard.insert(0, blast);
            canvas.play_at("explode", place);
            canvas.shake(0.35);
        }
    }
}

pub(super) fn draw_lava(scene: &Scene<Platformer>, sheets: &Sheets, canvas: &Canvas) {
    let game = scene.game();
    let lava = game.played().lava(&game.course, scene.state(), scene.tick() as Tick);
    let Some(surface) = lava else { return };
    let top = Vec2::new(0, surface).in_tiles()[1] + 0.25;
    let [near, far] = canvas.visible();
    let first_row = (near[1] - top).max(0.0) as i32;
    for row in (first_row..(far[1] - top) as i32 + 2).take(MOST_TILES) {
        let sprite = sheets.party([if row == 0 { 2 + flicker(3.0, canvas) } else { 4 }, 4]);
        for column in (near[0].floor() as i32..far[0].ceil() as i32).take(MOST_TILES) {
            let centre = [column as f32 + 0.5, top + row as f32];
            canvas.sprite(sprite.tint(Color::WHITE.faded(0.92)), centre, [1.0; 2]);
        }
    }
}
