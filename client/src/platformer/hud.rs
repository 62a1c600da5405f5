//! Scores, clocks and announcements.

use ledgehop_core::{PlayerId, Scene, TICKS_PER_SECOND, Tick};
use ledgehop_game::Platformer;
use ledgehop_game::platformer::{Kind, Round, Signal, Stage, State};
use ledgehop_gfx::{Align, Canvas, Color, Image, Scores};

use super::records::Comparison;
use crate::clock::clock;

const MOST_ROWS: usize = 6;
const ANNOUNCE_S: f64 = 2.5;

fn seconds(ticks: u32) -> String {
    format!("{:.1} s", f64::from(ticks) / TICKS_PER_SECOND as f64)
}

fn ordinal(place: u32) -> String {
    let teen = (11..=13).contains(&(place % 100));
    let ending =
        ["th", "st", "nd", "rd"].get(place as usize % 10).filter(|_| !teen).unwrap_or(&"th");
    format!("{place}{ending}")
}

fn points(count: u32) -> String {
    format!("{count} point{}", if count == 1 { "" } else { "s" })
}

pub(super) fn scores(scene: &Scene<Platformer>, finished: bool) -> Scores {
    let game = scene.game();
    let state = scene.confirmed();
    // The drawn state is a moment behind the room, so the match may not have ended in it yet.
    let results = state.results.as_ref().filter(|_| finished && state.round.is_none());
    let standings =
        results.map_or_else(|| game.standings(state), |results| results.standings.clone());
    let kind = if results.is_some() || state.round.is_some() { game.kind } else { Kind::Free };
    let title = match (kind, results) {
        (Kind::Free, _) => "Coins".into(),
        (Kind::Race, _) => "Points by finishing order".into(),
        (Kind::Tag, _) => "The least time as it wins".into(),
        (Kind::Coop, Some(end)) if end.escaped => {
            format!("Everyone got out! {} in {}", points(end.total), clock(end.ticks.into(), false))
        }
        (Kind::Coop, Some(end)) => format!(
            "No way out this time. {} in {}",
            points(end.total),
            clock(end.ticks.into(), false)
        ),
        (Kind::Coop, None) => "Everyone must reach the exit".into(),
    };
    let shown = |score: u32| if kind == Kind::Tag { seconds(score) } else { score.to_string() };
    Scores::new(title, standings.iter().map(|standing| (standing.player, shown(standing.score))))
}

/// The players' corner, and the round's clock.
pub(super) fn draw(
    scene: &Scene<Platformer>,
    objects: &Image,
    best_ticks: Option<u32>,
    canvas: &Canvas,
) {
    let game = scene.game();
    let state = scene.state();
    let hud = canvas.hud();
    let kind = if state.round.is_some() { game.kind } else { Kind::Free };
    let rows = game.standings(state);
    let rows = &rows[..rows.len().min(MOST_ROWS)];
    if !rows.is_empty() {
        hud.panel([4.0, 4.0, 132.0, 6.0 + 13.0 * rows.len() as f32]);
    }
    for (at, standing) in rows.iter().enumerate() {
        let Some(player) = state.player(standing.player) else { continue };
        let y = 6.0 + 13.0 * at as f32;
        let (icon, value) = match (kind, player.progress.finished) {
            (Kind::Free, _) => (Some((0, 0)), standing.score.to_string()),
            (Kind::Tag, _) => {
                ((state.it() == Some(player.id)).then_some((1, 4)), seconds(standing.score))
            }
            (Kind::Race, finished) => (finished.map(|_| (7, 4)), standing.score.to_string()),
            (Kind::Coop, Some(_)) => (Some((7, 4)), "out".into()),
            (Kind::Coop, None) => {
                (Some((6 + u32::from(player.tally.lives == 0), 0)), player.tally.lives.to_string())
            }
        };
        hud.text(&canvas.name_of(player.id), [9.0, y], Align::Left, Color::of_slot(player.slot));
        hud.text(&value, [116.0, y], Align::Right, Color::WHITE);
        if let Some((column, row)) = icon {
            hud.sprite(objects.cell([16, 16], column, row), [126.0, y + 6.0]);
        }
    }
    let Some(round) = &state.round else { return };
    let tick = scene.tick() as Tick;
    let middle = hud.size()[0] / 2.0;
    let left = round
        .deadline
        .filter(|_| round.stage == Stage::Running)
        .map(|end| end.saturating_sub(tick) + TICKS_PER_SECOND - 1);
    let number = format!("Round {} of {}", round.number, game.kind.rounds());
    let (time, beneath) = match game.kind {
        Kind::Tag => (left.map(|left| clock(left, false)).unwrap_or_default(), number),
        Kind::Race => (
            clock(round.elapsed(tick).into(), true),
            match (left.filter(|&left| left < 31 * TICKS_PER_SECOND), best_ticks) {
                (Some(left), _) => format!("{} s left to finish", left / TICKS_PER_SECOND),
                (None, Some(best)) => format!("{number}   Best {}", clock(best.into(), true)),
                (None, None) => number,
            },
        ),
        _ => {
            (clock(round.elapsed(tick).into(), false), format!("{} together", points(round.total)))
        }
    };
    hud.large_text(&time, [middle, 0.0], Align::Centre, Color::WHITE, 2);
    hud.text(&beneath, [middle, 23.0], Align::Centre, Color::GOLD);
}

/// Who played the round. Those who waited take their seats as it ends, before its table shows.
#[derive(Default)]
struct Entrants {
    /// Tells the round that was last seen being played from any other.
    go_at: Option<Tick>,
    players: Vec<PlayerId>,
}

impl Entrants {
    fn observe(&mut self, state: &State) {
        if let Some(round) = state.round.as_ref().filter(|round| round.stage != Stage::Over) {
            self.go_at = Some(round.go_at);
            self.players = state.players.iter().map(|player| player.id).collect();
        }
    }

    /// Of a round that was never seen, anyone may have been one.
    fn include(&self, player: PlayerId, round: &Round) -> bool {
        self.go_at != Some(round.go_at) || self.players.contains(&player)
    }
}

/// Says what has just happened, in the middle of the screen.
#[derive(Default)]
pub(super) struct Announcer {
    lines: Vec<(String, Color)>,
    until: f64,
    counted: Option<Tick>,
    entrants: Entrants,
}

impl Announcer {
    pub(super) fn hear(
        &mut self,
        signal: &Signal,
        comparison: Option<Comparison>,
        scene: &Scene<Platformer>,
        canvas: &mut Canvas,
    ) {
        let kind = scene.game().kind;
        let watched = |player| canvas.watched().contains(player);
        let headline = match signal {
            Signal::Split { player, ticks, .. } if kind == Kind::Race && watched(player) => {
                clock((*ticks).into(), true)
            }
            Signal::Finished { player, place, ticks }
                if kind == Kind::Race && (watched(player) || *place == 1) =>
            {
                canvas.play("finish");
                format!(
                    "{}: {} in {}",
                    canvas.name_of(*player),
                    ordinal(*place),
                    clock((*ticks).into(), true)
                )
            }
            Signal::Finished { player, .. } if kind == Kind::Coop => {
                canvas.play("finish");
                format!("{} is out!", canvas.name_of(*player))
            }
            Signal::Tagged { player, .. } => {
                canvas.play("tag");
                let line = format!("{} is it!", canvas.name_of(*player));
                canvas.shake(0.2);
                line
            }
            Signal::RoundOver { .. } => {
                let lost = kind == Kind::Coop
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
        self.entrants.observe(scene.state());
        match &scene.state().round {
            Some(round) if round.stage == Stage::Over => {
                standings(scene, round, &self.entrants, canvas)
            }
            Some(round) => self.count_down(scene, round, [width / 2.0, height * 0.14], canvas),
            None => {}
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
            let aim = match scene.game().kind {
                Kind::Tag if Vec::from_iter(round.it) == scene.local_players() => {
                    "You are it. Catch someone!".into()
                }
                Kind::Tag => format!(
                    "{} is it. Keep away!",
                    round.it.map(|it| canvas.name_of(it)).unwrap_or_default()
                ),
                Kind::Coop => "Get everyone to the exit".into(),
                _ => "First to the chequered flag".into(),
            };
            hud.note(
                &format!("{}\n{aim}", scene.game().level.name),
                [x, y + 60.0],
                260.0,
                Color::WHITE,
            );
        } else if tick < round.go_at.saturating_add(40) {
            hud.large_text("Go!", [x, y], Align::Centre, Color::GREEN, 5);
        }
    }
}

/// The table between rounds.
fn standings(scene: &Scene<Platformer>, round: &Round, entrants: &Entrants, canvas: &Canvas) {
    if round.number >= scene.game().kind.rounds() {
        return;
    }
    let hud = canvas.hud();
    let [width, height] = canvas.hud().size();
    let mut rows = scores(scene, false).rows;
    rows.retain(|&(player, _)| entrants.include(player, round));
    let left = width / 2.0 - 100.0;
    let top = (height * 0.36).floor();
    hud.panel([left - 8.0, top, 216.0, 22.0 + 13.0 * rows.len().min(MOST_ROWS) as f32]);
    hud.text(
        &format!("After round {}", round.number),
        [width / 2.0, top + 3.0],
        Align::Centre,
        Color::GOLD,
    );
    for (at, (id, score)) in rows.iter().take(MOST_ROWS).enumerate() {
        let Some(player) = scene.confirmed().player(*id) else { continue };
        let y = top + 18.0 + 13.0 * at as f32;
        hud.text(&canvas.name_of(*id), [left, y], Align::Left, Color::of_slot(player.slot));
        let time =
            player.progress.finished.map(|ticks| clock(ticks.into(), true)).unwrap_or_default();
        hud.text(&time, [left + 150.0, y], Align::Right, Color::MUTED);
        hud.text(score, [left + 200.0, y], Align::Right, Color::WHITE);
    }
}

#[cfg(test)]
mod tests {
    use ledgehop_core::{Config, Event, Frame, Game, Signals};

    use super::*;

    #[test]
    fn the_table_after_a_round_leaves_out_whoever_was_seated_as_it_ended() {
        let level = Platformer::read_level("orchard").unwrap();
        let game = Platformer::load(&Config::new("tag", "orchard", level)).unwrap();
        let join = |slot: u8| Event::Join { player: PlayerId(u32::from(slot) + 1), slot };
        let mut state = game.start(1);
        let mut entrants = Entrants::default();
        let mut events = vec![join(0), join(1), Event::Start];
        for tick in 1..50 * TICKS_PER_SECOND {
            let frame = Frame::new(tick, Vec::new(), std::mem::take(&mut events));
            game.step(&mut state, &frame, &mut Signals::default());
            entrants.observe(&state);
            if state.round.as_ref().unwrap().stage == Stage::Over && state.players.len() == 2 {
                events.push(join(2));
            }
        }
        let round = state.round.as_ref().unwrap();
        let listed = state.players.iter().map(|player| entrants.include(player.id, round));
        assert_eq!(Vec::from_iter(listed), [true, true, false]);
        assert!(Entrants::default().include(PlayerId(1), round));
    }
}
