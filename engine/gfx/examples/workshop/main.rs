//! Workshop, which tries every part of the platformer kit: its window.

mod rules;

use ledgehop_core::physics::{Rect, RigidShape, RigidWorld, Vec2};
use ledgehop_core::{PlayerId, Scene, TICKS_PER_SECOND};
use ledgehop_gfx::*;
use rules::enemies::Species;
use rules::objects::Class;
use rules::{Explosion, Player, Workshop};

const WOOD: Color = Color::rgb(0xC98F58);
const STEEL: Color = Color::rgb(0x8A94B0);
const SAMPLE_RATE: u32 = 22_050;

struct WorkshopView {
    hero: SpriteSheet,
    sparks: Particles,
}

/// A rectangle's left, top, width and height, in tiles.
fn area(rect: Rect) -> [f32; 4] {
    let ([left, top], [width, height]) = (rect.min.in_tiles(), rect.size().in_tiles());
    [left, top, width, height]
}

fn aim_camera(scene: &Scene<Workshop>, canvas: &mut Canvas) {
    let level = &scene.state().level;
    let zones = level.objects.iter().filter(|object| matches!(object.data, Class::CameraZone));
    canvas.camera_zones(zones.map(|zone| CameraZone::new(area(zone.rect)).shown_whole()));
    let [width, height] = level.terrain.bounds().size().in_tiles();
    // This hides the bottom row, which is bedrock.
    canvas.camera_bounds([0.0, 0.0, width, height - 1.0]);
    let players = canvas.watched().iter().filter_map(|&player| scene.body(player));
    canvas.follow(&Vec::from_iter(players.map(|body| body.position)), [width, height]);
}

fn draw_rigid_bodies(rigid: &RigidWorld, scene: &Scene<Workshop>, canvas: &Canvas) {
    for rope in rigid.joints().iter().filter(|joint| joint.length().is_some()) {
        let [from, to] = rigid.ends_of(rope).map(Vec2::in_tiles);
        canvas.thick_line(from, to, 0.1, WOOD);
    }
    for part in rigid.bodies() {
        let Some(body) = scene.body(part.id()) else { continue };
        match part.shape() {
            RigidShape::Circle(_) => canvas.circle(body.position, body.size[0] / 2.0, STEEL),
            _ => canvas.rotated_rect(body.position, body.size, body.angle, WOOD),
        }
    }
}

fn draw_objects(scene: &Scene<Workshop>, canvas: &Canvas) {
    let level = &scene.state().level;
    for object in level.objects.iter().filter(|object| !level.taken_gems.contains(&object.id)) {
        let (centre, size) = (object.rect.centre().in_tiles(), object.rect.size().in_tiles());
        match (&object.data, scene.body(object.id.0)) {
            (Class::Gem, _) => canvas.circle(centre, 0.3, Color::GOLD),
            (Class::Sign { .. }, _) => canvas.rect(centre, size, WOOD),
            (Class::Lever { .. }, _) => canvas.rotated_rect(centre, [0.2, 1.0], 0.5, Color::RED),
            (Class::Exit { .. }, _) => canvas.rect(centre, size, Color::GREEN.faded(0.5)),
            (Class::Lift { .. }, Some(body)) => canvas.rect(body.position, body.size, STEEL),
            _ => {}
        }
    }
    for enemy in &level.enemies.all {
        let Some(body) = scene.body(enemy.id.0) else { continue };
        let is_frog = matches!(enemy.species, Species::Frog(_));
        canvas.rect(body.position, body.size, if is_frog { Color::GREEN } else { Color::RED });
    }
    for (_, body) in scene.things(|state| &state.level.bombs) {
        canvas.circle(body.position, 0.25, Color::WHITE);
    }
}

fn draw_hud(scene: &Scene<Workshop>, canvas: &Canvas) {
    let state = scene.state();
    let Some(player) = canvas.watched().first().and_then(|id| state.players.get(id)) else {
        return;
    };
    let level = &state.level;
    let gems = level.objects.iter().filter(|object| matches!(object.data, Class::Gem)).count();
    let label = format!("{} gems, {} dug", player.purse.gems, state.totals.cells_dug);
    let found = level.taken_gems.len() as f32 / gems.max(1) as f32;
    canvas.ui().bar([4.0, 4.0, 120.0, 14.0], &label, found, Color::GREEN);
    if let Some((sign, since)) = player.reading
        && let Some(Class::Sign { text }) = level.objects.get(sign.index()).map(|it| &it.data)
    {
        let seconds = (scene.tick() - since as f64) / TICKS_PER_SECOND as f64;
        canvas.ui().dialogue(&Dialogue::new(text).speaker("Sign").revealed_for(seconds));
    }
}

impl WorkshopView {
    fn draw_player(&self, id: PlayerId, player: &Player, scene: &Scene<Workshop>, canvas: &Canvas) {
        let Some(body) = scene.body(id) else { return };
        if let Some(hook) = player.body.hook() {
            canvas.thick_line(hook.in_tiles(), body.position, 0.08, Color::WHITE);
        }
        let animation = if player.body.velocity.x == 0 { "idle" } else { "run" };
        let sprite = self.hero.animate(animation, canvas.time()).tint(canvas.color_of(id));
        canvas.sprite(sprite.flip(player.body.faces_left, false), body.position, [1.0, 1.0]);
    }
}

impl View for WorkshopView {
    type Game = Workshop;

    fn new() -> Self {
        let json = include_bytes!("assets/hero.json");
        let hero = SpriteSheet::from_aseprite(include_bytes!("assets/hero.png"), json);
        Self { hero, sparks: Particles::default() }
    }

    fn draw(&mut self, scene: &Scene<Workshop>, canvas: &mut Canvas) {
        let (game, state) = (scene.game(), scene.state());
        canvas.music(match game.is_cave() {
            true => Music::new("cave").fade(3.0),
            false => Music::new("yard"),
        });
        aim_camera(scene, canvas);
        canvas.terrain(&game.map, &state.level.terrain, Depth::Back);
        draw_objects(scene, canvas);
        draw_rigid_bodies(&state.level.rigid, scene, canvas);
        for (&id, player) in &state.players {
            self.draw_player(id, player, scene, canvas);
        }
        canvas.terrain(&game.map, &state.level.terrain, Depth::Front);
        self.sparks.draw(canvas);
        draw_hud(scene, canvas);
    }

    fn signal(
        &mut self,
        Explosion(at): Explosion,
        _: Option<PlayerId>,
        _: &Scene<Workshop>,
        canvas: &mut Canvas,
    ) {
        self.sparks.burst(Puff::new(Color::GOLD, 0.3), at.in_tiles(), 40, [16.0; 2]);
        canvas.shake(0.3);
    }
}

/// A block of samples for each note, which lasts half a second and fades as it goes.
fn tune(notes_hz: &'static [f32]) -> impl Iterator<Item = Vec<f32>> {
    notes_hz.iter().map(|hz| {
        let times = (0..SAMPLE_RATE / 2).map(|sample| sample as f32 / SAMPLE_RATE as f32);
        times.map(|time| (time * hz * std::f32::consts::TAU).sin() * (0.5 - time) / 2.0).collect()
    })
}

fn main() -> std::process::ExitCode {
    let yard = tune(&[262.0, 330.0, 392.0, 330.0, 349.0, 440.0, 392.0, 294.0]);
    let cave = tune(&[110.0, 131.0, 165.0, 156.0]);
    App::new::<WorkshopView>("Workshop")
        .generated_sounds(SAMPLE_RATE, [("yard", yard), ("cave", cave)])
        .run()
}
