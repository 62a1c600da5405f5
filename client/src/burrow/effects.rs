//! The sounds, particles and flashes that go with what the rules report.

use ledgehop_core::physics::{Rect, Vec2};
use ledgehop_core::{PlayerId, Scene};
use ledgehop_game::Burrow;
use ledgehop_game::burrow::Signal;
use ledgehop_gfx::{Canvas, Color, Image, Light, Particles, Puff};

use super::sheets::{Sheets, size_in_tiles};
use crate::files::art;
use crate::puffs::{DUST, RUBBLE, sparkle};

const SPRAY: Puff = Puff::new(Color::rgb(0x9CD8FF), 0.14).falling(3.0);
const FUSE_SOUND_S: f64 = 0.5;
const FLASH_S: f64 = 0.35;

#[derive(Clone, Copy, PartialEq)]
enum Flash {
    Blast,
    Poof,
}

pub(super) struct Effects {
    particles: Particles,
    /// Each with where it is, and when it began.
    flashes: Vec<(Flash, [f32; 2], f64)>,
    fuse_played_at: f64,
}

impl Effects {
    pub(super) fn new() -> Self {
        let particles = Particles::with_sheet(Image::load(art("objects")));
        Self { particles, flashes: Vec::new(), fuse_played_at: 0.0 }
    }

    pub(super) fn hear(
        &mut self,
        signal: &Signal,
        player: Option<PlayerId>,
        scene: &Scene<Burrow>,
        canvas: &mut Canvas,
    ) {
        let place_of = |id| scene.body(id).map_or([0.0; 2], |body| body.position);
        let place = match *signal {
            Signal::Bonk(at)
            | Signal::Squash(at)
            | Signal::Squeak(at)
            | Signal::Thud(at)
            | Signal::Snap(at) => at.in_tiles(),
            Signal::Blast { x, y } => [x, y],
            Signal::Unlocked { player }
            | Signal::Bought { player }
            | Signal::Revived { player } => place_of(player),
            _ => player.map(place_of).unwrap_or_default(),
        };
        let is_own = player.is_some_and(|id| canvas.watched().contains(&id));
        let mut burst = |puff, count, speed| self.particles.burst(puff, place, count, [speed; 2]);
        match signal {
            Signal::Land | Signal::Dash => burst(DUST, 3, 2.0),
            Signal::Splash => burst(SPRAY, 12, 6.0),
            Signal::Gem | Signal::Take | Signal::Bonk(_) => burst(sparkle(Color::WHITE), 3, 4.0),
            Signal::Unlocked { .. } | Signal::Bought { .. } | Signal::Revived { .. } => {
                burst(sparkle(Color::GOLD), 14, 9.0)
            }
            Signal::Squash(_) => self.flashes.push((Flash::Poof, place, canvas.time())),
            Signal::Hurt | Signal::Thud(_) | Signal::Roar if is_own => canvas.shake(0.2),
            Signal::Blast { .. } => {
                self.flashes.push((Flash::Blast, place, canvas.time()));
                let [near, far] = canvas.visible();
                if (0..2).all(|axis| (near[axis]..far[axis]).contains(&place[axis])) {
                    canvas.shake(0.35);
                }
            }
            Signal::Tiles { cells } => {
                for &(column, row, _) in cells {
                    let centre = Rect::of_cell(Vec2::new(column, row)).centre().in_tiles();
                    self.particles.burst(RUBBLE, centre, 4, [5.0, 7.0]);
                }
            }
            _ => {}
        }
        play(signal, place, canvas);
    }

    pub(super) fn draw(
        &mut self,
        scene: &Scene<Burrow>,
        sheets: &Sheets,
        lights: &mut Vec<Light>,
        canvas: &Canvas,
    ) {
        let now = canvas.time();
        self.particles.draw(canvas);
        self.flashes.retain(|&(_, _, began)| now - began < FLASH_S);
        for &(flash, [x, y], began) in &self.flashes {
            if flash == Flash::Blast {
                canvas.sprite(sheets.large.animate_once("blast", now - began), [x, y], [5.0, 5.0]);
                lights.push(Light::new([x, y], 10.0));
            } else {
                let sprite = sheets.creatures.animate_once("poof", now - began);
                canvas.sprite(sprite, [x, y - 0.25], size_in_tiles(&sprite));
            }
        }
        if let Some(bomb) = scene.state().cave.bombs.first()
            && now - self.fuse_played_at >= FUSE_SOUND_S
        {
            self.fuse_played_at = now;
            canvas.play_at("burrow-fuse", bomb.body.position.in_tiles());
        }
    }
}

fn play(signal: &Signal, place: [f32; 2], canvas: &Canvas) {
    let name = match signal {
        Signal::Jump => "jump",
        Signal::Land => "land",
        Signal::Dash => "dash",
        Signal::Splash => "burrow-splash",
        Signal::Throw => "burrow-throw",
        Signal::Hook => "burrow-rope",
        Signal::Hurt => "hurt",
        Signal::Gem => "burrow-gem",
        Signal::Take => "pickup",
        Signal::Refused => "burrow-refuse",
        Signal::Bonk(_) => "bonk",
        Signal::Squash(_) => "burrow-squash",
        Signal::Squeak(_) => "burrow-squeak",
        Signal::Thud(_) => "burrow-thud",
        Signal::Snap(_) => "burrow-snap",
        Signal::Roar => "burrow-roar",
        Signal::Blast { .. } => "explode",
        Signal::Bought { .. } => "burrow-buy",
        Signal::Revived { .. } => "burrow-revive",
        Signal::Tiles { cells } => {
            let place = cells.first().map_or(place, |&(x, y, _)| [x as f32, y as f32]);
            return canvas.play_at("burrow-crumble", place);
        }
        // Everyone hears these in full, wherever they are.
        Signal::Entered { .. } => return canvas.play("burrow-descend"),
        Signal::Unlocked { .. } => return canvas.play("checkpoint"),
        Signal::Died { .. } => return canvas.play("alarm"),
        Signal::Defeated => return canvas.play("lose"),
        Signal::Won { .. } => return canvas.play("win"),
    };
    canvas.play_at(name, place);
}
