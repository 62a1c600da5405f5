//! The players' corner, the round's clock, and how a race stands.

use ledgehop_core::{PlayerId, Scene, TICKS_PER_SECOND, Tick};
use ledgehop_game::Platformer;
use ledgehop_game::platformer::{Kind, Round, SUDDEN_DEATH_TICKS, Stage};
use ledgehop_gfx::{Align, Canvas, Color};

use super::sheets::{SKULL, STANDING, Sheets, TROPHY};
use super::words::{ordinal, points, seconds, seconds_left};
use crate::clock::clock;

const MOST_ROWS: usize = 6;
const CORNER_WIDTH: f32 = 132.0;
const FLAG: [u32; 2] = [7, 4];

pub(super) fn draw(
    scene: &Scene<Platformer>,
    sheets: &Sheets,
    best_ticks: Option<u32>,
    canvas: &Canvas,
) {
    let state = scene.state();
    if state.is_at(Stage::Voting) || state.is_at(Stage::Leaving) {
        return;
    }
    let is_racing = scene.game().kind == Kind::Race && state.is_at(Stage::Running);
    let places = if is_racing { scene.game().places(state) } else { Vec::new() };
    draw_corner(scene, &places, sheets, canvas);
    let Some(round) = &state.round else { return };
    let hud = canvas.hud();
    // On a narrow screen the clock moves over for the corner.
    let middle = (hud.size()[0] / 2.0).max(CORNER_WIDTH + 104.0);
    let (time, beneath) = read_clock(scene, round, best_ticks);
    hud.large_text(&time, [middle, 0.0], Align::Centre, Color::WHITE, 2);
    hud.text(&beneath, [middle, 23.0], Align::Centre, Color::GOLD);
    if is_racing {
        draw_track(&places, sheets, canvas);
    }
}

/// In a race, `places` gives the order.
fn draw_corner(
    scene: &Scene<Platformer>,
    places: &[(PlayerId, f32)],
    sheets: &Sheets,
    canvas: &Canvas,
) {
    let game = scene.game();
    let state = scene.state();
    let hud = canvas.hud();
    let kind = if state.round.is_some() { game.kind } else { Kind::Free };
    let mut rows = Vec::from_iter(places.iter().map(|&(id, _)| id));
    if rows.is_empty() {
        rows.extend(game.standings(state).iter().map(|standing| standing.player));
    }
    rows.truncate(MOST_ROWS);
    if !rows.is_empty() {
        hud.panel([4.0, 4.0, CORNER_WIDTH, 6.0 + 13.0 * rows.len() as f32]);
    }
    for (at, player) in (0u8..).zip(rows.iter().filter_map(|&id| state.player(id))) {
        let y = 6.0 + 13.0 * f32::from(at);
        let score = player.tally.score;
        let flag = player.progress.finished.map(|_| sheets.object(FLAG));
        let (icon, value) = match kind {
            Kind::Free => (Some(sheets.object([0, 0])), score.to_string()),
            Kind::Tag => {
                ((state.it() == Some(player.id)).then(|| sheets.object([1, 4])), seconds(score))
            }
            Kind::Race if !places.is_empty() => (flag, ordinal(u32::from(at) + 1)),
            Kind::Race => (flag, score.to_string()),
            Kind::Coop if flag.is_some() => (flag, "out".into()),
            Kind::Coop => (
                Some(sheets.object([6 + u32::from(player.tally.lives == 0), 0])),
                player.tally.lives.to_string(),
            ),
            Kind::Brawl | Kind::Traps if player.hurt_at.is_some() => {
                (Some(sheets.party(SKULL)), score.to_string())
            }
            Kind::Brawl => (Some(sheets.party(TROPHY)).filter(|_| score > 0), score.to_string()),
            Kind::Traps => (flag, score.to_string()),
        };
        hud.text(&canvas.name_of(player.id), [9.0, y], Align::Left, canvas.color_of(player.id));
        hud.text(&value, [116.0, y], Align::Right, Color::WHITE);
        if let Some(icon) = icon {
            hud.sprite(icon, [126.0, y + 6.0]);
        }
    }
}

/// The time, and a line for under it.
fn read_clock(
    scene: &Scene<Platformer>,
    round: &Round,
    best_ticks: Option<u32>,
) -> (String, String) {
    let game = scene.game();
    let tick = scene.tick() as Tick;
    let is_timed = matches!(round.stage, Stage::Running | Stage::Building);
    let left = Some(seconds_left(round, tick)).filter(|_| is_timed);
    let countdown = left.map(|left| clock(left * TICKS_PER_SECOND, false)).unwrap_or_default();
    let number = match (round.target, game.rounds(round), &scene.state().party) {
        (0, 1, Some(party)) => format!("Game {} of {}", party.game, party.games.max(party.game)),
        (0, rounds, _) => format!("Round {} of {rounds}", round.number),
        (target, ..) => format!("First to {target}"),
    };
    match (game.kind, left, best_ticks) {
        (Kind::Tag | Kind::Traps, ..) => (countdown, number),
        (Kind::Brawl, ..) => {
            let calm = Tick::from(SUDDEN_DEATH_TICKS.saturating_sub(round.elapsed(tick)));
            let shown = Some(calm.div_ceil(TICKS_PER_SECOND)).filter(|&left| is_timed && left > 0);
            (shown.map(|left| left.to_string()).unwrap_or_default(), number)
        }
        (Kind::Race, Some(left @ ..=30), _) => {
            (clock(round.elapsed(tick).into(), true), format!("{left} s left to finish"))
        }
        (Kind::Race, _, best) => {
            let best = best
                .map(|best| format!("   Best {}", clock(best.into(), true)))
                .unwrap_or_default();
            (clock(round.elapsed(tick).into(), true), number + &best)
        }
        _ => {
            (clock(round.elapsed(tick).into(), false), format!("{} together", points(round.total)))
        }
    }
}

/// A bar from the start to the flag, with each racer on it.
fn draw_track(places: &[(PlayerId, f32)], sheets: &Sheets, canvas: &Canvas) {
    let hud = canvas.hud();
    let [width, _] = hud.size();
    let is_wide = width >= 480.0;
    let length = if is_wide { width / 2.0 - 100.0 } else { width - CORNER_WIDTH - 50.0 }.floor();
    let [left, y] = [width - 22.0 - length, if is_wide { 22.0 } else { 56.0 }];
    hud.rect([left - 1.0, y - 1.0, length + 2.0, 5.0], Color::INK.faded(0.8));
    hud.rect([left, y, length, 3.0], Color::WHITE.faded(0.5));
    hud.sprite(sheets.object(FLAG), [left + length + 9.0, y - 3.0]);
    let mut racers = Vec::from_iter(places.iter().take(16).rev());
    racers.sort_by_key(|(id, _)| canvas.watched().contains(id));
    for &(id, share) in racers {
        hud.sprite(sheets.player(id, STANDING, 1.0, canvas), [left + length * share, y - 11.0]);
    }
}
