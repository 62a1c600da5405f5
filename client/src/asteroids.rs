//! Draws Asteroids.

use ledgehop_core::physics::Vec2;
use ledgehop_core::{Body, PlayerId, Rng, Scene, Tick};
use ledgehop_game::Asteroids;
use ledgehop_game::asteroids::{FIELD, Ship, Signal, State};
use ledgehop_gfx::{Align, Animation, Canvas, Color, Image, Particles, Scores, Sprite, View};

use crate::clock::clock;
use crate::files::art;
use crate::puffs::{DUST, sparkle};

const SPACE: Color = Color::rgb(0x0E0B1E);
const STARS: usize = 140;
const MOST_LISTED: usize = 8;
const FLAME: Animation = Animation::new([16; 2], 0, 4..6, 20.0);

pub(crate) struct AsteroidsView {
    sheet: Image,
    objects: Image,
    particles: Particles,
}

/// Draws a sprite, and again across any edge that it hangs over.
fn wrapped(canvas: &Canvas, sprite: Sprite, [x, y]: [f32; 2]) {
    let [width, height] = FIELD.in_tiles();
    let size = sprite.size().map(|pixels| pixels / 16.0);
    for across in [-width, 0.0, width] {
        for down in [-height, 0.0, height] {
            canvas.sprite(sprite, [x + across, y + down], size);
        }
    }
}

fn game_time(state: &State, tick: f64) -> String {
    clock(state.over_at.unwrap_or(tick as Tick).saturating_sub(state.started_at), false)
}

fn scores(state: &State, tick: f64) -> Scores {
    // A game is over when nobody has a life, so whoever has one then came afterward.
    let played = |ship: &&Ship| state.over_at.is_none() || ship.lives == 0;
    let (mut ships, newcomers): (Vec<_>, Vec<_>) = state.ships.iter().partition(played);
    ships.sort_by_key(|ship| std::cmp::Reverse(ship.score));
    let total = newcomers.iter().fold(state.total, |total, ship| total.saturating_sub(ship.score));
    let title = format!("{total} points together, in {}", game_time(state, tick));
    Scores::new(title, ships.iter().map(|ship| (ship.id, ship.score.to_string())))
}

impl AsteroidsView {
    fn draw_ship(&self, ship: &Ship, body: &Body, tick: f64, canvas: &Canvas) {
        let blinking = tick < ship.shielded_until as f64
            && (canvas.reduces_motion() || (canvas.time() * 8.0).fract() < 0.4);
        let [x, y] = body.position;
        if ship.thrusting {
            let (sin, cos) = body.angle.sin_cos();
            let flame = self.sheet.animate(FLAME, canvas.time());
            wrapped(canvas, flame.angle(body.angle), [x - cos * 0.85, y - sin * 0.85]);
        }
        let hull = self.sheet.cell([16, 16], u32::from(ship.slot % 4), 0).angle(body.angle);
        let opacity = if blinking { 0.35 } else { 1.0 };
        wrapped(canvas, hull.tint(Color::WHITE.faded(opacity)), body.position);
        canvas.name_tag(ship.id, [x, y - 0.7]);
    }

    fn draw_hud(&self, state: &State, tick: f64, canvas: &Canvas) {
        let hud = canvas.hud();
        let [width, height] = canvas.hud().size();
        let points = hud.translate(&format!("{} points", state.total));
        let mut top =
            2.0 + hud.headline(&points, 2.0, Color::GOLD, if hud.is_narrow() { 1 } else { 2 });
        let progress = format!("Wave {}, time {}", state.wave, game_time(state, tick));
        hud.phrase(&progress, [width / 2.0, top], Align::Centre, Color::MUTED);
        top = if hud.is_narrow() { top + 14.0 } else { 6.0 };
        for ship in state.ships.iter().take(MOST_LISTED) {
            let name = canvas.with_shape_of(ship.id, &canvas.name_of(ship.id));
            hud.text(&name, [4.0, top], Align::Left, canvas.color_of(ship.id));
            for life in 0..ledgehop_game::asteroids::LIVES {
                let heart = self.objects.cell([16, 16], if life < ship.lives { 6 } else { 7 }, 0);
                hud.sprite(heart, [96.0 + 13.0 * f32::from(life), top + 7.0]);
            }
            top += 14.0;
        }
        if state.over_at.is_some() {
            let top = top.max(height * 0.35);
            let below = top + hud.headline(&hud.translate("Game over"), top, Color::RED, 3);
            hud.headline(&hud.translate("A new game starts in a moment."), below, Color::WHITE, 1);
        }
    }
}

impl View for AsteroidsView {
    type Game = Asteroids;

    fn new() -> Self {
        let objects = Image::load(art("objects"));
        Self {
            sheet: Image::load(art("space")),
            particles: Particles::with_sheet(objects.clone()),
            objects,
        }
    }

    fn draw(&mut self, scene: &Scene<Asteroids>, canvas: &mut Canvas) {
        let [width, height] = FIELD.in_tiles();
        let state = scene.state();
        canvas.show([width, height]);
        canvas.clear(SPACE);
        let mut sky = Rng::new(5);
        for _ in 0..STARS {
            let [x, y, glow] = [width, height, 1.0].map(|most| sky.fraction() as f32 * most);
            let twinkle = 0.25 + 0.5 * glow + 0.2 * (canvas.time() as f32 * 2.0 + x * 7.0).sin();
            let size = if glow > 0.9 { 0.125 } else { 0.0625 };
            canvas.rect([x, y], [size; 2], Color::rgb(0xC8D4FF).faded(twinkle));
        }
        for (rock, body) in scene.things(|state| &state.rocks) {
            let source =
                [[112.0, 0.0, 16.0, 16.0], [0.0, 16.0, 32.0, 32.0], [32.0, 16.0, 64.0, 64.0]]
                    [usize::from(rock.size.min(2))];
            let spin = (f64::from(rock.id % 7) - 3.2) * 0.2 * canvas.time() + f64::from(rock.id);
            wrapped(canvas, self.sheet.part(source).angle(spin as f32), body.position);
        }
        for (_, body) in scene.things(|state| &state.shots) {
            wrapped(canvas, self.sheet.cell([16, 16], 6, 0), body.position);
        }
        for ship in state.ships.iter().filter(|ship| ship.wrecked_at.is_none()) {
            if let Some(body) = scene.body(ship.id) {
                self.draw_ship(ship, body, scene.tick(), canvas);
            }
        }
        self.particles.draw(canvas);
        // Bars hide what hangs over the edges in a window of another shape.
        for [x, y] in [[-0.5, 0.5], [1.5, 0.5], [0.5, -0.5], [0.5, 1.5]] {
            canvas.rect([x * width, y * height], [width, height], Color::INK);
        }
        if !canvas.is_backdrop() {
            self.draw_hud(state, scene.tick(), canvas);
        }
    }

    fn signal(
        &mut self,
        signal: Signal,
        player: Option<PlayerId>,
        scene: &Scene<Asteroids>,
        canvas: &mut Canvas,
    ) {
        let place = |player| scene.body(player).map_or([0.0; 2], |body| body.position);
        match signal {
            Signal::Fire => {
                if let Some(player) = player {
                    canvas.play_at("shot", place(player));
                }
            }
            Signal::Burst { x, y } => {
                let position = Vec2::new(x, y).in_tiles();
                self.particles.burst(DUST, position, 8, [7.0; 2]);
                canvas.play_at("explode", position);
            }
            Signal::Wrecked { player, .. } => {
                self.particles.burst(sparkle(Color::GOLD), place(player), 14, [11.0; 2]);
                canvas.play("hurt");
                canvas.shake(0.25);
            }
            Signal::GameOver { .. } => canvas.play("lose"),
            Signal::Scored { .. } => {}
        }
    }

    fn scores(&self, scene: &Scene<Asteroids>, _finished: bool) -> Scores {
        scores(scene.confirmed(), scene.tick())
    }
}

#[cfg(test)]
mod tests {
    use ledgehop_core::{Event, Frame, Game, Signals};

    use super::*;

    #[test]
    fn a_game_that_is_over_neither_ranks_nor_counts_a_newcomer() {
        let join = |state: &mut State, slot: u8| {
            let event = Event::Join { player: PlayerId(u32::from(slot) + 1), slot };
            let frame = Frame::new(Tick::from(slot) + 1, Vec::new(), vec![event]);
            Asteroids.step(state, &frame, &mut Signals::default());
        };
        let mut state = Asteroids.start(1);
        join(&mut state, 0);
        state.ships[0].lives = 0;
        state.ships[0].score = 70;
        state.over_at = Some(1);
        join(&mut state, 1);
        state.ships[1].score = 100;
        state.total = 170;
        let expected = Scores::new("70 points together, in 0:00", [(PlayerId(1), "70".into())]);
        assert_eq!(scores(&state, 2.0), expected);
    }
}
