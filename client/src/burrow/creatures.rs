//! Draws the diggers, their enemies and the queen.

use std::f32::consts::FRAC_PI_2;

use ledgehop_core::physics::{Footing, Vec2};
use ledgehop_core::{Scene, TICKS_PER_SECOND, Tick};
use ledgehop_game::Burrow;
use ledgehop_game::burrow::{Digger, EnemyKind, Queen, QueenAction};
use ledgehop_gfx::{Canvas, Color, Light};

use super::scenery::draw_rope;
use super::sheets::{Sheets, centred, standing};
use crate::bodies::feet_of;

const LAMP_TILES: f32 = 8.0;
/// A lunge is shown for longer than it lasts, so that its swing can be seen.
const SWIPE_TICKS: f64 = 12.0;

/// Whatever cannot be hurt for now blinks, or stays dim for a player who wants less flashing.
fn blinking(until: Tick, tick: f64, canvas: &Canvas) -> Color {
    let is_dim = tick < until as f64 && (canvas.reduces_motion() || tick as Tick % 10 < 5);
    Color::WHITE.faded(if is_dim { 0.45 } else { 1.0 })
}

/// The name of a digger's animation, and how far into it they are.
fn pose(digger: &Digger, tick: f64, time: f64) -> (&'static str, f64) {
    let body = &digger.body;
    let lunging = tick - digger.dashed_at as f64;
    let name = match body.footing {
        _ if !digger.is_alive() => "ghost",
        _ if digger.dashed_at > 0 && (-1.0..SWIPE_TICKS).contains(&lunging) => {
            return ("swipe", lunging.max(0.0) / TICKS_PER_SECOND as f64);
        }
        _ if body.hanging() => "hang",
        Footing::Water => "swim",
        Footing::Ladder => return ("climb", f64::from(body.position.in_tiles()[1]) / 4.0),
        Footing::Air if digger.safe_until as f64 - tick > 70.0 => "hurt",
        Footing::Air if body.velocity.y < 0 => "jump",
        Footing::Air => "fall",
        _ if body.velocity.x != 0 => "run",
        _ => "idle",
    };
    (name, time)
}

/// Draws the diggers who are alive, or else those who are ghosts.
pub(super) fn draw_diggers(
    scene: &Scene<Burrow>,
    are_alive: bool,
    sheets: &Sheets,
    lights: &mut Vec<Light>,
    canvas: &Canvas,
) {
    for digger in scene.state().diggers.iter().filter(|digger| digger.is_alive() == are_alive) {
        let Some(body) = scene.body(digger.id) else { continue };
        let [x, y] = body.position;
        if let Some(hook) = digger.body.hook().map(Vec2::in_tiles) {
            draw_rope([x, y - 0.2], hook, sheets, canvas);
            let angle = (hook[1] - y).atan2(hook[0] - x) + FRAC_PI_2;
            centred(sheets.thing("hook").angle(angle), hook, canvas);
        }
        let (name, seconds) = pose(digger, scene.tick(), canvas.time());
        let sprite = sheets.diggers.animate(&format!("{}-{name}", digger.slot % 4), seconds);
        let tint = if are_alive {
            blinking(digger.safe_until, scene.tick(), canvas)
        } else {
            Color::WHITE
        };
        standing(sprite.flip(digger.body.faces_left, false).tint(tint), feet_of(body), canvas);
        lights.push(Light::new([x, y], if are_alive { LAMP_TILES } else { LAMP_TILES / 2.0 }));
    }
}

pub(super) fn draw_names(scene: &Scene<Burrow>, canvas: &Canvas) {
    let diggers = &scene.state().diggers;
    for digger in diggers.iter().filter(|_| diggers.len() > 1) {
        if let Some(&[x, y]) = scene.body(digger.id).map(|body| &body.position) {
            canvas.name_tag(digger.id, [x, y - 0.9]);
        }
    }
}

pub(super) fn draw_enemies(scene: &Scene<Burrow>, sheets: &Sheets, canvas: &Canvas) {
    for (enemy, body) in scene.things(|state| &state.cave.enemies) {
        let is_moving = enemy.is_awake() && scene.tick() >= enemy.stunned_until as f64;
        let seconds = if is_moving { canvas.time() + f64::from(enemy.id) } else { 0.0 };
        // Those that do not walk are drawn around their middle.
        let (name, lowered) = match enemy.kind {
            EnemyKind::Beetle => ("beetle", 0.0),
            EnemyKind::Frog if enemy.body.grounded() && enemy.body.velocity.x == 0 => {
                ("frog-sit", 0.0)
            }
            EnemyKind::Frog => ("frog-jump", 0.0),
            EnemyKind::Bat if enemy.is_awake() => ("bat", 0.2),
            EnemyKind::Bat => ("bat-sleep", 0.25),
            EnemyKind::Fish => ("fish", 0.2),
            EnemyKind::Grub => ("grub", 0.2),
        };
        let sprite = sheets.creatures.animate(name, seconds).flip(enemy.body.faces_left, false);
        let [x, y] = feet_of(body);
        standing(
            sprite.tint(blinking(enemy.stunned_until, scene.tick(), canvas)),
            [x, y + lowered],
            canvas,
        );
    }
}

pub(super) fn draw_queen(
    scene: &Scene<Burrow>,
    sheets: &Sheets,
    lights: &mut Vec<Light>,
    canvas: &Canvas,
) {
    let Some((queen, body)) = scene.state().cave.queen.as_ref().zip(scene.body(Queen::ID)) else {
        return;
    };
    let name = match queen.action {
        _ if queen.health == 0 => "beaten",
        QueenAction::Walk => "walk",
        QueenAction::Leap => "leap",
        QueenAction::Roar => "roar",
        QueenAction::Charge => "charge",
        QueenAction::Dazed => "dazed",
    };
    if queen.action == QueenAction::Leap {
        let [x, y] = queen.landing.in_tiles();
        canvas.rect([x, y - 0.1], [body.size[0], 0.2], Color::RED.faded(0.7));
    }
    let sprite = sheets.boss.animate(name, canvas.time()).flip(queen.faces_left, false);
    standing(
        sprite.tint(blinking(queen.flinches_until, scene.tick(), canvas)),
        feet_of(body),
        canvas,
    );
    lights.push(Light::new(body.position, 16.0));
}
