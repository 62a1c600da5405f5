//! The sound, the dust and the jolt of each thing that happens.

use ledgehop_core::{PlayerId, Scene};
use ledgehop_game::Platformer;
use ledgehop_game::platformer::{Signal, Stage};
use ledgehop_gfx::{Canvas, Color, Particles, Puff, Sound, Squashes};

use super::sheets::{Sheets, flicker};
use crate::puffs::{DUST, sparkle};

const FLASH_S: f64 = 0.3;

/// What a cue looks and sounds like.
struct Effect {
    sound: &'static str,
    /// How the body is squashed.
    squash: [f32; 2],
    /// How far the screen shakes, in tiles.
    shake: f32,
    /// What flies off, how many, and how fast across and down.
    puffs: Option<(Puff, usize, [f32; 2])>,
    is_at_feet: bool,
}

impl Effect {
    fn of(signal: &Signal, color: Color) -> Option<Self> {
        let quiet =
            |sound| Self { sound, squash: [1.0; 2], shake: 0.0, puffs: None, is_at_feet: false };
        let kicked = |sound, squash, puffs| Self {
            squash,
            puffs: Some(puffs),
            is_at_feet: true,
            ..quiet(sound)
        };
        let burst = |sound, color, count, speed| Self {
            puffs: Some((sparkle(color), count, [speed; 2])),
            ..quiet(sound)
        };
        Some(match signal {
            Signal::Jump => kicked("jump", [0.6, 1.4], (DUST, 3, [2.5, 0.4])),
            Signal::Kick => {
                Self { is_at_feet: false, ..kicked("wall_jump", [0.6, 1.4], (DUST, 3, [0.6, 2.5])) }
            }
            Signal::Land => kicked("land", [1.5, 0.55], (DUST, 4, [4.5, 0.3])),
            Signal::Spring => Self {
                shake: 0.06,
                ..kicked("spring", [0.5, 1.6], (sparkle(Color::WHITE), 5, [5.0, 1.5]))
            },
            Signal::Stomp => {
                Self { shake: 0.12, ..kicked("stomp", [1.4, 0.6], (DUST, 6, [6.0, 2.0])) }
            }
            Signal::Bonk => Self {
                shake: 0.15,
                ..kicked("bonk", [1.4, 0.6], (sparkle(Color::GOLD), 6, [8.0, 3.0]))
            },
            Signal::Dash => kicked("dash", [1.0; 2], (DUST, 5, [4.0, 1.5])),
            Signal::Coin => burst("coin", Color::GOLD, 5, 5.0),
            Signal::Flag => burst("checkpoint", Color::GREEN, 8, 7.0),
            Signal::Hurt => {
                Self { squash: [1.3; 2], shake: 0.25, ..burst("hurt", color, 14, 14.0) }
            }
            Signal::Shove | Signal::Struck => {
                Self { squash: [0.7, 1.2], shake: 0.3, ..burst("shove", Color::WHITE, 8, 13.0) }
            }
            Signal::Freeze => burst("freeze", Color::rgb(0xA0E0FF), 8, 7.0),
            Signal::Take => burst("pickup", Color::WHITE, 4, 4.0),
            Signal::Slip => quiet("slip"),
            Signal::Throw => quiet("throw"),
            Signal::Gust => quiet("gust"),
            Signal::Emote => quiet("emote"),
            _ => return None,
        })
    }
}

#[derive(Default)]
pub(super) struct Effects {
    pub(super) particles: Particles,
    pub(super) squashes: Squashes,
    /// Each gust and each blast of dynamite: where, since when, and whether it is a gust.
    flashes: Vec<([f32; 2], f64, bool)>,
}

impl Effects {
    pub(super) fn new(sheets: &Sheets) -> Self {
        Self { particles: Particles::with_sheet(sheets.objects.clone()), ..Self::default() }
    }

    pub(super) fn cue(
        &mut self,
        signal: &Signal,
        player: PlayerId,
        scene: &Scene<Platformer>,
        canvas: &mut Canvas,
    ) {
        let is_watched = canvas.watched().contains(&player);
        match signal {
            Signal::Point if is_watched => canvas.sound(Sound::new("select").volume(0.5)),
            Signal::Place => canvas.play("place"),
            _ => {}
        }
        let Some(body) = scene.body(player) else { return };
        let Some(effect) = Effect::of(signal, canvas.color_of(player)) else { return };
        // Someone who has fallen out of the level is seen to go at its edge.
        let bottom = scene.game().course.terrain.bounds().size().in_tiles()[1];
        let centre @ [x, y] = [body.position[0], body.position[1].min(bottom)];
        canvas.play_at(effect.sound, centre);
        if let Some((puff, count, speed)) = effect.puffs {
            let from = if effect.is_at_feet { [x, y + body.size[1] / 2.0 - 0.1] } else { centre };
            self.particles.burst(puff, from, count, speed);
        }
        if is_watched {
            canvas.shake(effect.shake);
        }
        if *signal == Signal::Gust {
            self.flashes.push((centre, canvas.time(), true));
        }
        if effect.squash != [1.0; 2] {
            self.squashes.start(player, effect.squash, canvas.time());
        }
    }

    pub(super) fn hear(&mut self, signal: &Signal, scene: &Scene<Platformer>, canvas: &mut Canvas) {
        match *signal {
            Signal::Tagged { player, .. } | Signal::Finished { player, .. }
                if let Some(body) = scene.body(player) =>
            {
                self.particles.burst(sparkle(Color::GOLD), body.position, 12, [10.0; 2]);
            }
            Signal::BridgeBroke { x, y } => {
                self.particles.burst(DUST, [x, y], 6, [4.0; 2]);
                canvas.play_at("burrow-snap", [x, y]);
            }
            Signal::Hit { player, .. } if canvas.watched().contains(&player) => canvas.shake(0.2),
            // A bomb's blast is in the state, and is drawn from there.
            Signal::Blast { x, y }
                if scene.state().is_at(Stage::Building)
                    || scene.state().is_at(Stage::Countdown) =>
            {
                self.flashes.push(([x, y], canvas.time(), false));
                canvas.play_at("explode", [x, y]);
                canvas.shake(0.25);
            }
            _ => {}
        }
    }

    pub(super) fn draw(&mut self, sheets: &Sheets, canvas: &Canvas) {
        self.particles.draw(canvas);
        self.flashes.retain(|&(_, since, _)| canvas.time() - since < FLASH_S);
        for &(place, since, is_gust) in &self.flashes {
            let share = (canvas.time() - since) / FLASH_S;
            let (sprite, size) = match is_gust {
                true => (sheets.party([2 + flicker(20.0, canvas), 1]), 2.0 + 3.0 * share as f32),
                false => (sheets.blast(share), 4.0),
            };
            canvas.sprite(sprite, place, [size; 2]);
        }
    }
}
