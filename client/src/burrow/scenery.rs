//! Draws a cave and what lies in it.

use std::f32::consts::FRAC_PI_2;

use ledgehop_core::physics::{Rect, Surface, TILE, Terrain, Vec2};
use ledgehop_core::{Body, Rng, Scene};
use ledgehop_game::Burrow;
use ledgehop_game::burrow::{Cave, LootKind, Prop, Ware};
use ledgehop_gfx::{Canvas, Color, Light};

use super::sheets::{Sheets, centred, size_in_tiles, standing};
use crate::bodies::feet_of;

/// The back wall moves this much less than the ground does.
const WALL_PARALLAX: f32 = 0.3;
/// A server could send a rope of any length.
const MOST_ROPE_PIECES: f32 = 40.0;
const CRYSTAL_COLOR: Color = Color::rgb(0xFFE27A);
const FLOOR_DECOR: [[&str; 3]; 3] = [
    ["grass", "grass", "mushroom"],
    ["crystal", "crystal", "rubble"],
    ["bones", "rubble", "mushroom"],
];

pub(super) fn draw_wall(zone: u8, sheets: &Sheets, canvas: &Canvas) {
    let wall = sheets.walls[usize::from(zone)].whole();
    let size = size_in_tiles(&wall);
    let [near, far] = canvas.visible();
    let copies = |axis: usize| {
        let drift = (near[axis] + far[axis]) / 2.0 * WALL_PARALLAX;
        let [first, last] =
            [near, far].map(|edge| ((edge[axis] - drift) / size[axis]).floor() as i32);
        (first..=last).map(move |copy| drift + (copy as f32 + 0.5) * size[axis])
    };
    for y in copies(1) {
        copies(0).for_each(|x| canvas.sprite(wall, [x, y], size));
    }
}

/// Draws plants, stalactites and torches. They are picked by each cell's place, so they need no state.
/// Nothing grows in a hole that has been dug.
pub(super) fn draw_decor(
    [terrain, undug]: [&Terrain; 2],
    zone: u8,
    sheets: &Sheets,
    lights: &mut Vec<Light>,
    canvas: &Canvas,
) {
    let [min, max] = canvas.visible().map(|[x, y]| Vec2::from_tiles(x, y));
    for cell in terrain.cells_under(Rect { min, max }.grown(4 * TILE)) {
        let surface = |down| terrain.cell(cell.x, cell.y + down);
        if undug.kind(cell).surface().is_some() {
            continue;
        }
        let roll = Rng::new((cell.x as u64) << 32 | cell.y as u64).range(0..36) as usize;
        let [x, y] = Rect::of_cell(cell).centre().in_tiles();
        let is_ground = |down| {
            surface(down) == Some(Surface::Solid)
                && terrain.kind(cell + Vec2::new(0, down)).conveyor_speed() == 0
        };
        if is_ground(1) && roll < 9 {
            centred(sheets.thing(FLOOR_DECOR[usize::from(zone)][roll % 3]), [x, y], canvas);
        } else if is_ground(-1) && roll < 8 {
            centred(sheets.thing(if zone == 0 { "roots" } else { "stalactite" }), [x, y], canvas);
        } else if surface(1).is_none() && is_ground(2) && roll < 3 {
            centred(sheets.things.animate("torch", canvas.time() + roll as f64), [x, y], canvas);
            lights.push(Light::new([x, y], 4.5).strength(0.7));
        }
    }
}

fn ware_sprite(ware: Ware) -> &'static str {
    match ware {
        Ware::Heal => "heart",
        Ware::Bombs => "bombs",
        Ware::Helmet => "helmet",
        Ware::Pick => "pick",
        Ware::Boots => "boots",
    }
}

fn bob(seconds: f64, phase: f32) -> f32 {
    (seconds as f32 * 3.0 + phase).sin() * 0.07
}

pub(super) fn draw_landmarks(
    cave: &Cave,
    sheets: &Sheets,
    lights: &mut Vec<Light>,
    canvas: &Canvas,
) {
    let landmarks = &cave.landmarks;
    standing(sheets.large.animate("entrance", 0.0), landmarks.entrance.in_tiles(), canvas);
    if let Some([x, y]) = landmarks.exit.map(Vec2::in_tiles) {
        standing(sheets.large.animate("exit", 0.0), [x, y], canvas);
        lights.push(Light::new([x, y - 1.0], 4.0));
        if cave.crystal().is_some() {
            for (height, angle) in [(0.45, 0.2), (0.8, -0.15), (1.15, 0.1)] {
                canvas.sprite(sheets.thing("plank").angle(angle), [x, y - height], [1.6, 1.0]);
            }
        }
    }
    if let Some([x, y]) = landmarks.keeper.map(Vec2::in_tiles) {
        standing(sheets.creatures.animate("keeper", canvas.time()), [x, y - 3.0 / 16.0], canvas);
        standing(sheets.large.animate("stall", 0.0), [x, y], canvas);
        lights.push(Light::new([x + 5.0, y - 2.0], 14.0));
    }
    for &(ware, feet) in &landmarks.wares {
        let [x, y] = feet.in_tiles();
        standing(sheets.thing("pedestal"), [x, y], canvas);
        centred(sheets.thing(ware_sprite(ware)), [x, y - 1.1 + bob(canvas.time(), x)], canvas);
    }
    for &post in &landmarks.posts {
        let beneath = Rect::new(post, Vec2::ZERO).grown(2);
        if cave.terrain.touches(beneath, Surface::Solid) {
            standing(sheets.thing("post"), post.in_tiles(), canvas);
        }
    }
}

pub(super) fn draw_ore(cave: &Cave, sheets: &Sheets, canvas: &Canvas) {
    for &cell in &cave.ore {
        centred(sheets.thing("ore"), Rect::of_cell(cell).centre().in_tiles(), canvas);
    }
}

/// Draws a rope's picture again and again along a line.
pub(super) fn draw_rope(from: [f32; 2], to: [f32; 2], sheets: &Sheets, canvas: &Canvas) {
    let [across, down] = [to[0] - from[0], to[1] - from[1]];
    let length = across.hypot(down);
    let pieces = length.round().clamp(1.0, MOST_ROPE_PIECES);
    let rope = sheets.thing("rope").angle(down.atan2(across) - FRAC_PI_2);
    for piece in 0..pieces as u32 {
        let share = (piece as f32 + 0.5) / pieces;
        canvas.sprite(
            rope,
            [from[0] + across * share, from[1] + down * share],
            [1.0, length / pieces],
        );
    }
}

fn draw_prop(prop: Prop, body: &Body, sheets: &Sheets, canvas: &Canvas) {
    let [x, y] = body.position;
    let (sin, cos) = body.angle.sin_cos();
    let along = |length: f32| [x + cos * length, y + sin * length];
    let plank = sheets.thing("plank").angle(body.angle);
    // A link is a little shorter than the distance between its hinges.
    let half_link = (body.size[0] + body.size[1]) / 2.0;
    match prop {
        Prop::Boulder => {
            centred(sheets.large.animate("boulder", 0.0).angle(body.angle), [x, y], canvas)
        }
        Prop::Crate => canvas.sprite(sheets.thing("crate").angle(body.angle), [x, y], body.size),
        Prop::Rope => draw_rope(along(-half_link), along(half_link), sheets, canvas),
        Prop::Plank => {
            canvas.thick_line(along(-half_link), along(half_link), 0.08, Color::rgb(0xC9A66B));
            canvas.sprite(plank, [x, y], [body.size[0] + 0.08, 1.0]);
        }
        Prop::Seesaw => {
            canvas.polygon(
                &[[x, y], [x + 0.45, y + 0.875], [x - 0.45, y + 0.875]],
                Color::rgb(0x6E6A86),
            );
            for piece in 0..body.size[0] as u32 {
                centred(plank, along(piece as f32 + 0.5 - body.size[0] / 2.0), canvas);
            }
        }
    }
}

pub(super) fn draw_props(scene: &Scene<Burrow>, sheets: &Sheets, canvas: &Canvas) {
    for rigid in scene.state().cave.rigid.bodies() {
        if let Some(body) = scene.body(rigid.id()) {
            draw_prop(Prop::of(rigid), body, sheets, canvas);
        }
    }
}

fn draw_crystal(centre: [f32; 2], sheets: &Sheets, canvas: &Canvas) {
    let pulse = 0.85 + bob(canvas.time(), 0.0) * 2.0;
    canvas.circle(centre, pulse, CRYSTAL_COLOR.faded(0.15));
    canvas.circle(centre, pulse * 0.7, CRYSTAL_COLOR.faded(0.2));
    canvas.sprite(sheets.thing("crystal"), [centre[0], centre[1] - 0.4], [2.0, 2.0]);
}

pub(super) fn draw_loot(
    scene: &Scene<Burrow>,
    sheets: &Sheets,
    lights: &mut Vec<Light>,
    canvas: &Canvas,
) {
    for (loot, body) in scene.things(|state| &state.cave.loot) {
        let [x, y] = body.position;
        let centre = [x, y - 0.1 + bob(canvas.time(), loot.id as f32)];
        let name = match loot.kind {
            LootKind::Gem => "gem",
            LootKind::BigGem => "big-gem",
            LootKind::Heart => "heart",
            LootKind::Bombs => "bombs",
            LootKind::Crystal => {
                lights.push(Light::new(centre, 5.0));
                draw_crystal([x, centre[1] - 0.3], sheets, canvas);
                continue;
            }
        };
        centred(
            sheets.things.animate(name, canvas.time() + f64::from(loot.id) * 0.37),
            centre,
            canvas,
        );
    }
    for (bomb, body) in scene.things(|state| &state.cave.bombs) {
        let is_flashing = bomb.fuse < 40 && (canvas.reduces_motion() || bomb.fuse % 10 < 5);
        let tint = if is_flashing { Color::RED } else { Color::WHITE };
        standing(sheets.things.animate("bomb", canvas.time()).tint(tint), feet_of(body), canvas);
        lights.push(Light::new(body.position, 2.5));
    }
}
