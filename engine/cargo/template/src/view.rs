//! The drawing, in tiles. Nothing here changes the game.

#![allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "only rules must be exact")]

use std::cmp::Reverse;

use ledgehop_core::physics::Character;
use ledgehop_core::{Body, PlayerId, Scene};
use ledgehop_gfx::{Canvas, Color, Depth, Image, Particles, Puff, Scores, View};

use crate::rules::{Gems, Player, Signal};

const ENEMY_COLOR: Color = Color::rgb(0x8A2BB8);

pub(crate) struct GemsView {
    tiles: Image,
    sparks: Particles,
}

fn draw_character(character: &Character, body: &Body, color: Color, canvas: &Canvas) {
    let [x, y] = body.position;
    canvas.rect([x, y], body.size, color);
    let ahead = if character.faces_left { -0.1 } else { 0.1 };
    for side in [-0.15, 0.15] {
        canvas.rect([x + ahead + side, y - 0.15], [0.14, 0.24], Color::WHITE);
    }
}

fn draw_player(player: &Player, scene: &Scene<Gems>, canvas: &Canvas) {
    let Some(body) = scene.body(player.id) else { return };
    let [x, y] = body.position;
    let color = canvas.color_of(player.id);
    draw_character(&player.character, body, color, canvas);
    let label = format!("{}: {}", canvas.name_of(player.id), player.score);
    canvas.label(&label, [x, y - 0.7], color);
}

impl View for GemsView {
    type Game = Gems;

    fn new() -> Self {
        let tiles = Image::load(include_bytes!("../assets/tiles.png"));
        Self { tiles, sparks: Particles::default() }
    }

    fn draw(&mut self, scene: &Scene<Gems>, canvas: &mut Canvas) {
        let level = &scene.game().level;
        canvas.show([level.width as f32, level.height as f32]);
        canvas.level(&level.art, Depth::Back);
        for gem in &scene.state().gems {
            canvas.sprite(self.tiles.cell([16, 16], 2, 0), gem.in_tiles(), [1.0, 1.0]);
        }
        for lift in scene.game().objects.lifts(scene.tick() as u64) {
            let Some(body) = scene.body(lift.id) else { continue };
            canvas.rect(body.position, body.size, Color::MUTED);
        }
        for enemy in &scene.state().enemies {
            let Some(body) = scene.body(enemy.id) else { continue };
            draw_character(&enemy.character, body, ENEMY_COLOR, canvas);
        }
        for player in &scene.state().players {
            draw_player(player, scene, canvas);
        }
        canvas.level(&level.art, Depth::Front);
        self.sparks.draw(canvas);
    }

    fn signal(&mut self, signal: Signal, _: Option<PlayerId>, _: &Scene<Gems>, _: &mut Canvas) {
        let (at, color) = match signal {
            Signal::Collected(at) => (at, Color::GOLD),
            Signal::Caught(at) => (at, Color::RED),
        };
        self.sparks.burst(Puff::new(color, 0.2), at.in_tiles(), 12, [9.0, 9.0]);
    }

    fn scores(&self, scene: &Scene<Gems>, _finished: bool) -> Scores {
        let mut players = Vec::from_iter(&scene.confirmed().players);
        players.sort_by_key(|player| Reverse(player.score));
        Scores::new("Gems", players.iter().map(|player| (player.id, player.score.to_string())))
    }
}
