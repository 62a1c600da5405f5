//! Says what has just happened, and what is about to.

use ledgehop_core::{Game, Scene, TICKS_PER_SECOND, Tick};
use ledgehop_game::Platformer;
use ledgehop_game::platformer::{Clock, Lives, Round, Signal, Stage};
use ledgehop_gfx::{Canvas, Color};

use super::hud::scores_bottom;
use super::records::Comparison;
use super::words::{ordinal, spell_out, titled};
use crate::clock::clock;

const ANNOUNCE_S: f64 = 2.5;
const MOST_NEWS: usize = 3;
/// The kill feed grows upward from the bottom. A line is shown only if this much is free below the
/// scores, which is room for that line and for one more hint above it.
const ROOM_FOR_NEWS: f32 = 42.0;

/// A built-in level's name as the menus have it, or else the map's own.
fn level_name(scene: &Scene<Platformer>, canvas: &Canvas) -> String {
    let name = scene.config().level.as_str();
    let is_built_in = Platformer::MODES.iter().any(|mode| mode.levels.contains(&name));
    if is_built_in {
        canvas.hud().translate(&titled(name))
    } else {
        scene.game().level.name.clone()
    }
}

/// The level and the aim.
fn reminder(scene: &Scene<Platformer>, canvas: &Canvas) -> String {
    let viewer = match *canvas.watched() {
        [viewer] if canvas.is_live() => Some(viewer),
        _ => None,
    };
    let (aim, _) = spell_out(scene.game().played().briefing(scene.state(), viewer), canvas);
    format!("{}\n{aim}", level_name(scene, canvas))
}

/// How many times the usual size a headline may be, and still leave the arena in view.
fn largest_size(canvas: &Canvas) -> u8 {
    if canvas.hud().is_narrow() { 1 } else { 2 }
}

#[derive(Default)]
pub(super) struct Announcer {
    lines: Vec<(String, Color)>,
    until: f64,
    counted: Option<Tick>,
    /// Who has knocked whom out, the latest first, each with the time at which the line disappears.
    feed: Vec<(String, Color, f64)>,
}

impl Announcer {
    pub(super) fn hear(
        &mut self,
        signal: &Signal,
        comparison: Option<Comparison>,
        scene: &Scene<Platformer>,
        canvas: &mut Canvas,
    ) {
        let spec = scene.game().played().spec();
        let is_timed = spec.hud.clock == Clock::Stopwatch;
        let watched = |player| canvas.watched().contains(player);
        let headline = match signal {
            Signal::Split { player, ticks, .. } if is_timed && watched(player) => {
                format!("Checkpoint at {}", clock((*ticks).into(), true))
            }
            Signal::Finished { player, place, ticks }
                if is_timed && (watched(player) || *place == 1) =>
            {
                canvas.play("finish");
                let time = clock((*ticks).into(), true);
                format!("{}: {} in {time}", canvas.name_of(*player), ordinal(*place))
            }
            Signal::Finished { player, .. } if spec.hud.goal_is_exit => {
                canvas.play("finish");
                format!("{} is safe!", canvas.name_of(*player))
            }
            Signal::Tagged { player, .. } => {
                canvas.play("tag");
                let line = format!("{} is the chaser!", canvas.name_of(*player));
                canvas.shake(0.2);
                line
            }
            Signal::KnockedOut { player, by } => {
                let name = canvas.name_of(*player);
                let verb = spec.hud.knockout_verb;
                let news = by.map_or(format!("{name} is out"), |by| {
                    format!("{} {verb} {name}", canvas.name_of(by))
                });
                self.feed.truncate(MOST_NEWS - 1);
                let color = canvas.color_of(by.unwrap_or(*player));
                self.feed.insert(0, (news, color, canvas.time() + ANNOUNCE_S));
                return;
            }
            Signal::SuddenDeath => {
                canvas.play("alarm");
                canvas.shake(0.3);
                "The lava is rising! Climb!".into()
            }
            Signal::Crowned { .. } => return canvas.play("crown"),
            Signal::RoundOver { .. } => {
                self.until = 0.0;
                let lost = spec.rules.is_team
                    && scene.state().players.iter().all(|player| player.tally.lives == 0);
                canvas.play(if lost { "lose" } else { "win" });
                return;
            }
            _ => return,
        };
        let verdict = comparison.map(|Comparison { ticks, is_record }| {
            let gap = format!("{:.2}", ticks.abs() as f64 / TICKS_PER_SECOND as f64);
            match (is_record, ticks) {
                (true, 0) => ("Your best time so far".into(), Color::GREEN),
                (true, _) => (format!("A new best, by {gap} s"), Color::GREEN),
                (false, ..=0) => (format!("{gap} s ahead of your best"), Color::GREEN),
                (false, _) => (format!("{gap} s behind your best"), Color::RED),
            }
        });
        self.lines = [(headline, Color::WHITE)].into_iter().chain(verdict).collect();
        self.until = canvas.time() + ANNOUNCE_S;
    }

    /// `top` is where the HUD's own lines end.
    pub(super) fn draw(&mut self, scene: &Scene<Platformer>, mut top: f32, canvas: &Canvas) {
        let hud = canvas.hud();
        self.feed.retain(|&(.., until)| canvas.time() < until);
        if scene.confirmed().is_at(Stage::Running) {
            let opacity = ((self.until - canvas.time()) * 3.0) as f32;
            for (line, color) in self.lines.iter().filter(|_| opacity > 0.0) {
                top += hud.headline(
                    &hud.translate(line),
                    top,
                    color.faded(opacity),
                    largest_size(canvas),
                );
            }
        }
        let highest = scores_bottom(scene.state().players.len()) + ROOM_FOR_NEWS;
        for (news, color, _) in self.feed.iter().take(if hud.is_narrow() { 1 } else { MOST_NEWS }) {
            if hud.is_narrow() || canvas.ui().reserve_bottom(0.0) >= highest {
                canvas.ui().hint(&hud.translate(news), *color);
            }
        }
        match scene.state().round.as_ref().filter(|round| round.is_under_way()) {
            Some(round) => self.count_down(scene, round, top, canvas),
            None => self.counted = None,
        }
    }

    fn count_down(&mut self, scene: &Scene<Platformer>, round: &Round, top: f32, canvas: &Canvas) {
        let hud = canvas.hud();
        let tick = scene.tick() as Tick;
        let left = round.go_at.saturating_sub(tick).div_ceil(TICKS_PER_SECOND);
        if self.counted.is_some_and(|before| before != left) {
            canvas.play(if left == 0 { "go" } else { "count" });
        }
        self.counted = Some(left);
        if left > 0 {
            let below = top
                + hud.headline(&left.to_string(), top, Color::GOLD, 2 * largest_size(canvas) + 1);
            if round.number == 1 || scene.game().mode().rules().lives != Lives::OnePerRound {
                hud.note(
                    &reminder(scene, canvas),
                    [hud.size()[0] / 2.0, below],
                    200.0,
                    Color::WHITE,
                );
            }
        } else if tick < round.go_at.saturating_add(40) {
            hud.headline(&hud.translate("Go!"), top, Color::GREEN, 2 * largest_size(canvas) + 1);
        }
    }
}
