//! Says what has just happened, and what is about to.

use ledgehop_core::{Scene, TICKS_PER_SECOND, Tick};
use ledgehop_game::Platformer;
use ledgehop_game::platformer::{Clock, Lives, Round, Signal, Stage};
use ledgehop_gfx::{Align, Canvas, Color};

use super::records::Comparison;
use super::words::{ordinal, spell_out};
use crate::clock::clock;

const ANNOUNCE_S: f64 = 2.5;
const MOST_NEWS: usize = 3;

/// The level, the aim, and what the dash is for.
fn briefing(scene: &Scene<Platformer>, canvas: &Canvas) -> String {
    let viewer = match *canvas.watched() {
        [viewer] if canvas.is_live() => Some(viewer),
        _ => None,
    };
    let (aim, _) = spell_out(scene.game().played().briefing(scene.state(), viewer), canvas);
    let uses = if scene.state().has_contact { "dashes, shoves and throws" } else { "dashes" };
    format!("{}\n{aim}\n{} {uses}", scene.game().level.name, canvas.key_for("dash"))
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
                clock((*ticks).into(), true)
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
                format!("{} is out!", canvas.name_of(*player))
            }
            Signal::Tagged { player, .. } => {
                canvas.play("tag");
                let line = format!("{} is it!", canvas.name_of(*player));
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
                "Sudden death! Climb!".into()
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
            let gap = format!("{:+.2}", ticks as f64 / TICKS_PER_SECOND as f64);
            match (is_record, ticks) {
                (true, 0) => ("Your best time so far".into(), Color::GREEN),
                (true, _) => (format!("A new best! {gap}"), Color::GREEN),
                (false, _) => (gap, if ticks <= 0 { Color::GREEN } else { Color::RED }),
            }
        });
        self.lines = [(headline, Color::WHITE)].into_iter().chain(verdict).collect();
        self.until = canvas.time() + ANNOUNCE_S;
    }

    pub(super) fn draw(&mut self, scene: &Scene<Platformer>, canvas: &Canvas) {
        let hud = canvas.hud();
        let [width, height] = canvas.hud().size();
        let opacity = ((self.until - canvas.time()) * 3.0) as f32;
        for ((line, color), y) in self.lines.iter().zip([42.0, 64.0]).filter(|_| opacity > 0.0) {
            hud.large_text(line, [width / 2.0, y], Align::Centre, color.faded(opacity), 2);
        }
        self.feed.retain(|&(.., until)| canvas.time() < until);
        for (at, (news, color, _)) in self.feed.iter().enumerate() {
            let top = 40.0 + 13.0 * at as f32;
            let length = hud.width(news);
            hud.rect([width - length - 8.0, top, length + 4.0, 12.0], Color::INK.faded(0.85));
            hud.text(news, [width - 6.0, top], Align::Right, *color);
        }
        let is_counting = |round: &&Round| matches!(round.stage, Stage::Countdown | Stage::Running);
        match scene.state().round.as_ref().filter(is_counting) {
            Some(round) => self.count_down(scene, round, [width / 2.0, height * 0.14], canvas),
            None => self.counted = None,
        }
    }

    fn count_down(
        &mut self,
        scene: &Scene<Platformer>,
        round: &Round,
        [x, y]: [f32; 2],
        canvas: &Canvas,
    ) {
        let hud = canvas.hud();
        let tick = scene.tick() as Tick;
        let left = round.go_at.saturating_sub(tick).div_ceil(TICKS_PER_SECOND);
        if self.counted.is_some_and(|before| before != left) {
            canvas.play(if left == 0 { "go" } else { "count" });
        }
        self.counted = Some(left);
        if left > 0 {
            hud.large_text(&left.to_string(), [x, y], Align::Centre, Color::GOLD, 5);
            if round.number == 1 || scene.game().mode().rules().lives != Lives::OnePerRound {
                hud.note(&briefing(scene, canvas), [x, y + 60.0], 300.0, Color::WHITE);
            }
        } else if tick < round.go_at.saturating_add(40) {
            hud.large_text("Go!", [x, y], Align::Centre, Color::GREEN, 5);
        }
    }
}
