//! The players: poses, squash and stretch, and what is happening to them.

use ledgehop_core::physics::Footing;
use ledgehop_core::{Body, BodyId, Scene, Tick};
use ledgehop_game::Platformer;
use ledgehop_game::platformer::{Condition, Player, State};
use ledgehop_gfx::{Canvas, Color, Particles, Sprite};

use super::effects::Effects;
use super::sheets::{CHEERING, STANDING, STUNNED, Sheets, flicker};
use crate::bodies::feet_of;
use crate::puffs::{DUST, sparkle};

/// A cell of the sheet is this many tiles across.
const CELL: f32 = 1.5;

/// Each player with their body, and the state and time that they are drawn from.
pub(super) fn drawn_players<'a>(
    scene: &'a Scene<Platformer>,
) -> impl Iterator<Item = (&'a Player, &'a Body, &'a State, f64)> {
    scene.bodies().iter().filter_map(|body| {
        let BodyId::Player(id) = body.id else { return None };
        let state = scene.state_of(id);
        Some((state.player(id)?, body, state, scene.tick_of(id)))
    })
}

/// The sheet's column for what a player is doing.
fn pose(player: &Player, place: [f32; 2], tick: Tick, time: f64) -> u32 {
    let body = &player.body;
    // Stepping by distance keeps the feet from sliding.
    let stride =
        |axis: usize, per_tile: f32, frames: u32| (place[axis].abs() * per_tile) as u32 % frames;
    match body.footing {
        _ if player.hurt_at.is_some() => 17,
        _ if player.progress.finished.is_some() && body.grounded() => {
            [CHEERING, STANDING][(time * 4.0) as usize % 2]
        }
        _ if player.combat.is_stunned(tick) => STUNNED,
        _ if body.dashing() && body.velocity.x == 0 => 21,
        _ if body.dashing() || tick < player.combat.stopped_until => 20,
        _ if player.combat.threw_at > 0 && tick.saturating_sub(player.combat.threw_at) < 10 => 23,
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
pub(super) fn is_hidden(game: &Platformer, player: &Player, tick: f64) -> bool {
    let vanished = player.hurt_at.is_some_and(|at| tick > at as f64 + 14.0);
    vanished || (game.played().spec().hud.goal_is_exit && player.progress.finished.is_some())
}

pub(super) fn stand(sprite: Sprite, [x, y]: [f32; 2], [wide, tall]: [f32; 2], canvas: &Canvas) {
    canvas.sprite(sprite, [x, y - CELL * tall / 2.0], [CELL * wide, CELL * tall]);
}

pub(super) fn draw(
    scene: &Scene<Platformer>,
    effects: &mut Effects,
    sheets: &Sheets,
    canvas: &Canvas,
) {
    let mut players = Vec::from_iter(drawn_players(scene));
    players.sort_by_key(|(player, ..)| scene.local_players().contains(&player.id));
    for (player, body, state, tick) in players {
        if is_hidden(scene.game(), player, tick) {
            continue;
        }
        let is_stopped = !canvas.reduces_motion() && tick < player.combat.stopped_until as f64;
        let tremble = if is_stopped { 0.12 * flicker(40.0, canvas) as f32 - 0.06 } else { 0.0 };
        let [x, y] = feet_of(body);
        let feet = [x + tremble, y];
        let squash = effects.squashes.scale(player.id, canvas.time());
        draw_body(player, feet, squash, tick, sheets, canvas);
        let condition = scene.game().played().condition(state, player, tick as Tick);
        draw_condition(player, condition, feet, tick, sheets, canvas);
        leave_trail(player, condition, feet, tick, &mut effects.particles, canvas);
    }
}

fn draw_body(
    player: &Player,
    feet: [f32; 2],
    squash: [f32; 2],
    tick: f64,
    sheets: &Sheets,
    canvas: &Canvas,
) {
    let away = canvas.room().player(player.id).is_some_and(|(member, _)| member.away);
    let shielded = tick < player.progress.shielded_until as f64
        && (canvas.reduces_motion() || (canvas.time() * 10.0).fract() < 0.4);
    let column = pose(player, feet, tick as Tick, canvas.time());
    let sprite = |opacity| {
        sheets.player(player.id, column, opacity, canvas).flip(player.body.faces_left, false)
    };
    if player.body.dashing() {
        let [across, down] = player.body.velocity.in_tiles();
        for (ticks, opacity) in [(3.0, 0.15), (1.5, 0.35)] {
            let behind = [feet[0] - across * ticks, feet[1] - down * ticks];
            stand(sprite(opacity), behind, [1.0; 2], canvas);
        }
    }
    stand(sprite(if away || shielded { 0.45 } else { 1.0 }), feet, squash, canvas);
}

/// What a player holds, and what has hit them.
fn draw_condition(
    player: &Player,
    condition: Condition,
    [x, y]: [f32; 2],
    tick: f64,
    sheets: &Sheets,
    canvas: &Canvas,
) {
    let combat = &player.combat;
    if let Some(kind) = combat.held {
        let side = if player.body.faces_left { -0.5 } else { 0.5 };
        canvas.sprite(sheets.item(kind), [x + side, y - 0.7], [1.0; 2]);
    }
    if condition.is_frozen {
        canvas.sprite(sheets.object([4, 4]), [x, y - 0.62], [1.25; 2]);
    }
    if !combat.is_stunned(tick as Tick) || player.hurt_at.is_some() {
        return;
    }
    let since_stop = tick - combat.stopped_until as f64;
    if since_stop < 6.0 {
        let frame = ((since_stop + 5.0) / 3.0).clamp(0.0, 3.0) as u32;
        canvas.sprite(sheets.party([4 + frame, 1]), [x, y - 0.5], [2.0; 2]);
    }
    match combat.is_frozen {
        true => canvas.sprite(sheets.party([5, 0]), [x, y - 0.7], [1.5; 2]),
        false => {
            canvas.sprite(sheets.party([6 + flicker(8.0, canvas), 0]), [x, y - 1.35], [1.0; 2])
        }
    }
}

fn leave_trail(
    player: &Player,
    condition: Condition,
    [x, y]: [f32; 2],
    tick: f64,
    particles: &mut Particles,
    canvas: &Canvas,
) {
    if condition.is_chaser && !condition.is_frozen {
        let per_s = 25.0 + 15.0 * f32::from(condition.haste.unwrap_or(0));
        particles.trickle(sparkle(Color::rgb(0xFF9040)), [x, y - 0.5], per_s, [2.0; 2], canvas);
    }
    let is_running = player.body.grounded() && player.body.velocity.x.unsigned_abs() > 40;
    if is_running && player.progress.is_helped {
        particles.trickle(sparkle(Color::GREEN), [x, y - 0.3], 14.0, [1.0; 2], canvas);
    }
    if is_running || player.body.wall_sliding() {
        particles.trickle(DUST, [x, y - 0.1], 7.0, [0.5; 2], canvas);
    }
    if player.combat.is_stunned(tick as Tick) && player.body.velocity.x.unsigned_abs() > 60 {
        particles.trickle(DUST, [x, y - 0.5], 50.0, [1.0; 2], canvas);
    }
}

/// Ghosts go over everything, even lava.
pub(super) fn draw_ghosts(scene: &Scene<Platformer>, sheets: &Sheets, canvas: &Canvas) {
    for (player, body, state, tick) in drawn_players(scene) {
        if !scene.game().played().condition(state, player, tick as Tick).is_ghost {
            continue;
        }
        let opacity = if tick >= player.combat.cooldown_until as f64 { 0.85 } else { 0.35 };
        let sprite = sheets.party([flicker(4.0, canvas), 1]).flip(player.body.faces_left, false);
        let [x, y] = body.position;
        let bob = (canvas.time() * 4.0).sin() as f32 * 0.1;
        let tint = canvas.color_of(player.id).faded(opacity);
        canvas.sprite(sprite.tint(tint), [x, y + bob], [1.0; 2]);
    }
}
