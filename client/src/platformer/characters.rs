//! The players: poses, squash and stretch, names, and markers for those off the screen.

use ledgehop_core::physics::Footing;
use ledgehop_core::{Body, BodyId, PlayerId, Scene};
use ledgehop_game::Platformer;
use ledgehop_game::platformer::{Kind, Player, State};
use ledgehop_gfx::{Animation, Canvas, Color, Image, Particles, Sprite, Squashes};

use crate::puffs::{DUST, sparkle};

/// A cell of the sheet is this many tiles across.
const CELL: f32 = 1.5;
const FLAME: Animation = Animation::new([16; 2], 4, 1..3, 8.0);
/// With more players than this, only local ones are named.
const MOST_NAMED: usize = 12;
/// The room that panels take in the top corners, which markers keep out of.
const PANEL_SIZE: [f32; 2] = [170.0, 104.0];

pub(super) struct Characters {
    sheet: Image,
    objects: Image,
    squashes: Squashes,
}

/// Each player with their body, and the state and time that they are drawn from.
fn cast<'a>(
    scene: &'a Scene<Platformer>,
) -> impl Iterator<Item = (&'a Player, &'a Body, &'a State, f64)> {
    scene.bodies().iter().filter_map(|body| {
        let BodyId::Player(id) = body.id else { return None };
        let state = scene.state_of(id);
        Some((state.player(id)?, body, state, scene.tick_of(id)))
    })
}

/// The sheet's column for what a player is doing.
fn pose(player: &Player, place: [f32; 2], time: f64) -> u32 {
    let body = &player.body;
    // Stepping by distance keeps the feet from sliding.
    let stride =
        |axis: usize, per_tile: f32, frames: u32| (place[axis].abs() * per_tile) as u32 % frames;
    match body.footing {
        _ if player.hurt_at.is_some() => 17,
        _ if player.progress.finished.is_some() && body.grounded() => {
            [19, 0][(time * 4.0) as usize % 2]
        }
        Footing::Ladder => 13 + stride(1, 1.5, 2),
        _ if body.wall_sliding() => 12,
        Footing::Air if body.velocity.y < 0 => 10,
        Footing::Air => 11,
        _ if player.pushing => 15 + (time * 6.0) as u32 % 2,
        _ if body.velocity.x < 0 => 9 - stride(0, 1.6, 6),
        _ if body.velocity.x > 0 => 4 + stride(0, 1.6, 6),
        _ => (time * 5.0 + f64::from(player.slot)) as u32 % 4,
    }
}

/// Whether `player` cannot be seen: they are waiting to respawn, or through the exit.
fn is_hidden(game: &Platformer, player: &Player, tick: f64) -> bool {
    let vanished = player.hurt_at.is_some_and(|at| tick > at as f64 + 14.0);
    vanished || (game.kind == Kind::Coop && player.progress.finished.is_some())
}

impl Characters {
    pub(super) fn new(sheet: Image, objects: Image) -> Self {
        Self { sheet, objects, squashes: Squashes::default() }
    }

    pub(super) fn squash(&mut self, player: PlayerId, scale: [f32; 2], now: f64) {
        if scale != [1.0; 2] {
            self.squashes.start(player, scale, now);
        }
    }

    /// The four creatures come round again in later slots, washed with the slot's own colour.
    pub(super) fn sprite(&self, slot: u8, column: u32, opacity: f32) -> Sprite<'_> {
        let tint = if slot < 4 { Color::WHITE } else { Color::of_slot(slot) };
        self.sheet.cell([24, 24], column, u32::from(slot % 4)).tint(tint.faded(opacity))
    }

    pub(super) fn stand(sprite: Sprite, [x, y]: [f32; 2], [wide, tall]: [f32; 2], canvas: &Canvas) {
        canvas.sprite(sprite, [x, y - CELL * tall / 2.0], [CELL * wide, CELL * tall]);
    }

    pub(super) fn draw(
        &self,
        scene: &Scene<Platformer>,
        particles: &mut Particles,
        canvas: &Canvas,
    ) {
        let mut players = Vec::from_iter(
            cast(scene).filter(|(player, _, _, tick)| !is_hidden(scene.game(), player, *tick)),
        );
        players.sort_by_key(|(player, ..)| scene.local_players().contains(&player.id));
        for (player, body, state, tick) in players {
            let feet = [body.position[0], body.position[1] + body.size[1] / 2.0];
            let away = canvas.room().player(player.id).is_some_and(|(member, _)| member.away);
            let shielded = tick < player.progress.shielded_until as f64
                && (canvas.time() * 10.0).fract() < 0.4;
            let sprite = self.sprite(
                player.slot,
                pose(player, feet, canvas.time()),
                if away || shielded { 0.45 } else { 1.0 },
            );
            let squash = self.squashes.scale(player.id, canvas.time());
            Self::stand(sprite.flip(player.body.faces_left, false), feet, squash, canvas);

            let is_it = state.it() == Some(player.id);
            if is_it && state.round.as_ref().is_some_and(|round| tick < round.frozen_until as f64) {
                canvas.sprite(
                    self.objects.cell([16, 16], 4, 4),
                    [feet[0], feet[1] - 0.62],
                    [1.25; 2],
                );
            } else if is_it {
                particles.trickle(
                    sparkle(Color::rgb(0xFF9040)),
                    body.position,
                    25.0,
                    [2.0; 2],
                    canvas,
                );
            }
            let running = player.body.grounded() && player.body.velocity.x.abs() > 40;
            if running || player.body.wall_sliding() {
                particles.trickle(DUST, [feet[0], feet[1] - 0.1], 7.0, [0.5; 2], canvas);
            }
        }
    }

    pub(super) fn label(&self, scene: &Scene<Platformer>, canvas: &Canvas) {
        let hud = canvas.hud();
        let crowded = scene.state().players.len() > MOST_NAMED;
        let [width, height] = hud.size();
        let mut marked = Vec::new();
        let flame = self.objects.animate(FLAME, canvas.time());
        for (player, body, state, tick) in cast(scene) {
            let is_it = state.it() == Some(player.id);
            let colour = Color::of_slot(player.slot);
            if is_hidden(scene.game(), player, tick)
                || (crowded && !is_it && !canvas.watched().contains(&player.id))
            {
                continue;
            }
            let [x, y] = canvas.to_hud(body.position);
            if (0.0..width).contains(&x) && (0.0..height).contains(&y) {
                let [x, top] =
                    canvas.name_tag(player.id, [body.position[0], body.position[1] - 0.85]);
                if is_it {
                    hud.sprite(flame, [x, top - 6.0]);
                }
            } else if !canvas.is_backdrop() {
                let in_corner = x.min(width - x) < PANEL_SIZE[0];
                let top = if in_corner { PANEL_SIZE[1] } else { 10.0 };
                let edge = [x.min(width - 10.0).max(10.0), y.min(height - 10.0).max(top)];
                let angle = (y - height / 2.0).atan2(x - width / 2.0);
                // Markers that would cover each other queue up behind the arrow.
                let near =
                    |other: &&[f32; 2]| (other[0] - edge[0]).hypot(other[1] - edge[1]) < 16.0;
                let inward = 16.0 * (1 + marked.iter().filter(near).count()) as f32;
                marked.push(edge);
                let inner = [edge[0] - inward * angle.cos(), edge[1] - inward * angle.sin()];
                hud.sprite(self.objects.cell([16, 16], 3, 4).tint(colour).angle(angle), edge);
                hud.sprite(self.sprite(player.slot, 0, 0.9), [inner[0], inner[1] - 4.0]);
                if is_it {
                    hud.sprite(flame, [inner[0], inner[1] - 16.0]);
                }
            }
        }
    }
}
