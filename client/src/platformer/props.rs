//! Everything in a level but its tiles and its players.

use ledgehop_core::Scene;
use ledgehop_core::physics::{MoverKind, Rect, TILE, Vec2};
use ledgehop_game::Platformer;
use ledgehop_game::platformer::{ObjectId, Prop, active_plates};
use ledgehop_gfx::{Canvas, Color, Sprite};
use ledgehop_level::{Entity, Level};

use super::sheets::Sheets;
use super::words::LINE_HEIGHT;
use crate::bodies::feet_of;

const LINK_COLOURS: [u32; 6] = [0xFF8A7A, 0x7CC4FF, 0xFFE070, 0x96EB96, 0xD9A0FF, 0xFFB060];
const SPRING_S: f64 = 0.22;
/// A stomped enemy stays flat for this long.
const SQUASHED_TICKS: f64 = 24.0;
/// A sign is read from this many tiles away.
const READING_DISTANCE: f32 = 2.5;
/// No door or platform is drawn from more pieces than this, whatever its size.
const MOST_PIECES: f32 = 64.0;

#[derive(Default)]
pub(super) struct Props {
    /// Where and when springs were last jumped on.
    bounces: Vec<([f32; 2], f64)>,
    /// How many plates were down and doors were shut on the last frame, for their sounds.
    plates_down: usize,
    doors_shut: usize,
    /// The doors that nothing opens, which are only scenery.
    idle_doors: Vec<Prop>,
}

fn link_colour(link: usize) -> Color {
    Color::rgb(LINK_COLOURS[link % LINK_COLOURS.len()])
}

/// Draws a sprite at its own size, standing at the bottom of `rect`.
fn stand(sprite: Sprite, rect: Rect, canvas: &Canvas) {
    let [x, y] = rect.feet().in_tiles();
    let size = sprite.size().map(|pixels| pixels / 16.0);
    canvas.sprite(sprite, [x, y - size[1] / 2.0], size);
}

/// Draws the map's own picture for something. False if it has none.
fn draw_own_tile(
    prop: &Prop,
    centre: [f32; 2],
    scene: &Scene<Platformer>,
    canvas: &Canvas,
) -> bool {
    let Some(tile) = prop.tile else { return false };
    canvas.level_tile(&scene.game().level.art, tile, centre, prop.rect.size().in_tiles());
    true
}

/// Fills an area with sprites of about one tile each, chosen by column and by number of columns.
pub(super) fn pave<'a>(
    centre: [f32; 2],
    size: [f32; 2],
    canvas: &Canvas,
    piece: impl Fn(u32, u32) -> Sprite<'a>,
) {
    let count = size.map(|tiles| tiles.round().clamp(1.0, MOST_PIECES));
    let cell = [0, 1].map(|axis| size[axis] / count[axis]);
    for at in
        (0..count[1] as u32).flat_map(|row| (0..count[0] as u32).map(move |column| [column, row]))
    {
        let middle = [0, 1]
            .map(|axis| centre[axis] - size[axis] / 2.0 + (at[axis] as f32 + 0.5) * cell[axis]);
        canvas.sprite(piece(at[0], count[0] as u32), middle, cell);
    }
}

impl Props {
    pub(super) fn choose_level(&mut self, level: &Level) {
        let prop = |door: &Entity| Prop {
            rect: Rect::new(door.position.into(), door.size.into()),
            tile: door.tile,
        };
        self.idle_doors =
            level.unlinked_doors().map(prop).filter(|door| door.tile.is_some()).collect();
    }

    pub(super) fn bounce(&mut self, feet: [f32; 2], time: f64) {
        self.bounces.retain(|(_, at)| time - at < SPRING_S);
        self.bounces.push((feet, time));
    }

    pub(super) fn draw(&mut self, scene: &Scene<Platformer>, sheets: &Sheets, canvas: &Canvas) {
        for door in &self.idle_doors {
            draw_own_tile(door, door.rect.centre().in_tiles(), scene, canvas);
        }
        self.draw_fixtures(scene, sheets, canvas);
        self.draw_locks(scene, sheets, canvas);
        draw_movers(scene, sheets, canvas);
    }

    fn draw_fixtures(&self, scene: &Scene<Platformer>, sheets: &Sheets, canvas: &Canvas) {
        let own = |prop: &Prop| draw_own_tile(prop, prop.rect.centre().in_tiles(), scene, canvas);
        let game = scene.game();
        let state = scene.state();
        let time = canvas.time();
        let course = &game.course;
        let wave = (time * 8.0) as u32;
        for (rect, _) in &course.signs {
            stand(sheets.object([7, 1]), *rect, canvas);
        }
        for (index, flag) in (0..).zip(&course.checkpoints).filter(|(_, flag)| !own(flag)) {
            let mut watched = canvas.watched().iter().filter_map(|&id| state.player(id));
            let raised = watched.any(|player| player.progress.checkpoint == Some(index));
            stand(sheets.flag(if raised { 1 + wave % 3 } else { 0 }), flag.rect, canvas);
        }
        for goal in course.goals.iter().filter(|goal| !own(goal)) {
            let doorway = sheets.doorway(1 + wave / 3 % 2);
            let is_exit = game.played().spec().hud.goal_is_exit;
            stand(if is_exit { doorway } else { sheets.flag(4 + wave % 4) }, goal.rect, canvas);
        }
        for (spring, _) in course.springs.iter().filter(|(spring, _)| !own(spring)) {
            let [x, y] = spring.rect.feet().in_tiles();
            let near = |(feet, _): &&([f32; 2], f64)| {
                (feet[0] - x).abs() < 1.5 && (feet[1] - y).abs() < 3.0
            };
            let bounce = self.bounces.iter().rfind(near);
            let since = bounce.map_or(f64::INFINITY, |(_, at)| (time - at) / SPRING_S);
            let column = if since < 0.7 { 2 } else { u32::from(since < 1.0) };
            stand(sheets.object([column, 1]), spring.rect, canvas);
        }
        let [near, far] = canvas.visible();
        for (index, coin) in course.coins.iter().enumerate() {
            let [x, y] = coin.rect.centre().in_tiles();
            let in_view = (near[0] - 4.0..far[0] + 4.0).contains(&x)
                && (near[1] - 4.0..far[1] + 4.0).contains(&y);
            if in_view && state.gone_since(ObjectId::Coin(index)).is_none() && !own(coin) {
                let phase = time + f64::from(x) * 0.1;
                let bob = (phase * 4.0).sin() as f32 * 0.06;
                let sprite = sheets.object([(phase * 10.0) as u32 % 6, 0]);
                canvas.sprite(sprite, [x, y + bob], [1.0; 2]);
            }
        }
    }

    fn draw_locks(&mut self, scene: &Scene<Platformer>, sheets: &Sheets, canvas: &Canvas) {
        let game = scene.game();
        let state = scene.state();
        let mut plates_down = 0;
        let mut doors_shut = 0;
        for plate in active_plates(game.mode().rules(), &game.course, state) {
            let down = state.is_occupied(plate.rect);
            let [x, y] = plate.rect.feet().in_tiles();
            plates_down += usize::from(down);
            let sprite = sheets.object([4 + u32::from(down), 1]).tint(link_colour(plate.link));
            pave([x, y - 0.5], [plate.rect.size().in_tiles()[0], 1.0], canvas, |_, _| sprite);
        }
        for (door, shut) in game.course.doors.iter().zip(&state.doors) {
            let tint = link_colour(door.link);
            let whole = door.rect;
            doors_shut += usize::from(shut.opening == 0);
            canvas.rect(whole.centre().in_tiles(), whole.size().in_tiles(), tint.faded(0.18));
            if let Some(rect) = door.blocking(shut.opening) {
                pave(rect.centre().in_tiles(), rect.size().in_tiles(), canvas, |_, _| {
                    sheets.object([6, 1]).tint(tint)
                });
            }
        }
        if plates_down > self.plates_down {
            canvas.play("plate");
        }
        if doors_shut < self.doors_shut {
            canvas.play("door");
        }
        self.plates_down = plates_down;
        self.doors_shut = doors_shut;
    }
}

fn draw_movers(scene: &Scene<Platformer>, sheets: &Sheets, canvas: &Canvas) {
    let course = &scene.game().course;
    let state = scene.state();
    let placed = |object_id: ObjectId, home: &Prop| {
        scene.body(object_id).filter(|body| !draw_own_tile(home, body.position, scene, canvas))
    };
    for (index, platform) in course.platforms.iter().enumerate() {
        let Some(body) = placed(ObjectId::Platform(index), &platform.patrol.home) else {
            continue;
        };
        if platform.kind == MoverKind::OneWay {
            let deck = [body.position[0], body.position[1] - body.size[1] / 2.0 + 0.5];
            let piece = |column, columns| {
                sheets.object([u32::from(column > 0) + u32::from(column + 1 == columns), 2])
            };
            pave(deck, [body.size[0], 1.0], canvas, piece);
        } else {
            pave(body.position, body.size, canvas, |_, _| sheets.object([3, 2]));
        }
    }
    for (index, home) in course.crates.iter().enumerate() {
        if let Some(body) = placed(ObjectId::Crate(index), home) {
            canvas.sprite(sheets.object([3, 1]), body.position, [1.0; 2]);
        }
    }
    let time = state.course_time(scene.tick() as u64);
    for (index, enemy) in course.enemies.iter().enumerate() {
        let object_id = ObjectId::Enemy(index);
        match state.gone_since(object_id) {
            Some(since) if scene.tick() < since as f64 + SQUASHED_TICKS => {
                stand(sheets.object([7, 2]), enemy.rect(state.course_time(since)), canvas)
            }
            Some(_) => {}
            None => {
                let Some(body) = placed(object_id, &enemy.home) else { continue };
                let leftward = enemy.rect(time + 2).min.x < enemy.rect(time).min.x;
                let sprite =
                    sheets.object([4 + (canvas.time() * 7.0) as u32 % 3, 2]).flip(leftward, false);
                let centre = [body.position[0], feet_of(body)[1] - 0.5];
                canvas.sprite(sprite, centre, [1.0; 2]);
            }
        }
    }
}

/// Shows the words on the sign that a watched player is nearest to.
pub(super) fn read_signs(scene: &Scene<Platformer>, canvas: &Canvas) {
    let distance = |rect: &Rect| {
        let [x, y] = rect.centre().in_tiles();
        let readers = canvas.watched().iter().filter_map(|&player| scene.body(player));
        readers
            .map(|body| (body.position[0] - x).hypot(body.position[1] - y))
            .fold(f32::INFINITY, f32::min)
    };
    let signs = scene.game().course.signs.iter().map(|(rect, text)| (distance(rect), rect, text));
    let [near, far] = canvas.visible().map(|[x, y]| Vec2::from_tiles(x, y));
    let nearest = signs
        .filter(|(_, rect, _)| rect.overlaps(Rect { min: near, max: far }))
        .filter(|(distance, _, text)| *distance < READING_DISTANCE && !text.is_empty())
        .min_by(|a, b| a.0.total_cmp(&b.0));
    if let Some((_, rect, text)) = nearest {
        let hud = canvas.hud();
        let text = &canvas.hud().translate(text);
        let [x, y] = canvas.to_hud(rect.grown(TILE * 5 / 4).min.in_tiles());
        let x = (x + canvas.to_hud(rect.grown(TILE * 5 / 4).max.in_tiles())[0]) / 2.0;
        let height = LINE_HEIGHT * hud.wrap(text, 150.0).len() as f32 + 14.0;
        let on_screen = [
            x.min(hud.size()[0] - 84.0).max(84.0),
            (y - height).max(if hud.is_narrow() { 68.0 } else { 48.0 }),
        ];
        hud.note(text, on_screen, 150.0, Color::WHITE);
    }
}
