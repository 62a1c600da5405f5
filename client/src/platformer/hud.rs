//! The players' corner, the round's clock, and how a race stands.

use ledgehop_core::{PlayerId, Scene, TICKS_PER_SECOND, Tick};
use ledgehop_game::Platformer;
use ledgehop_game::platformer::{Clock, FreePlay, GameMode, Icon, Round, Stage, standings};
use ledgehop_gfx::{Align, Canvas, Color};

use super::sheets::{STANDING, Sheets};
use super::words::{ordinal, seconds_left};
use crate::clock::clock;

const MOST_ROWS: usize = 6;
const CORNER_WIDTH: f32 = 132.0;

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
    let game = scene.game();
    let is_running = state.is_at(Stage::Running);
    let places = if is_running { game.played().places(&game.course, state) } else { Vec::new() };
    draw_corner(scene, &places, sheets, canvas);
    let Some(round) = &state.round else { return };
    let hud = canvas.hud();
    // On a narrow screen the clock moves over for the corner.
    let middle = (hud.size()[0] / 2.0).max(CORNER_WIDTH + 104.0);
    let (time, beneath) = read_clock(scene, round, best_ticks);
    hud.large_text(&time, [middle, 0.0], Align::Centre, Color::WHITE, 2);
    hud.text(&beneath, [middle, 23.0], Align::Centre, Color::GOLD);
    if !places.is_empty() {
        draw_track(&places, sheets, canvas);
    }
}

/// Lists the players in the order of `places`, or by score if that is empty.
fn draw_corner(
    scene: &Scene<Platformer>,
    places: &[(PlayerId, f32)],
    sheets: &Sheets,
    canvas: &Canvas,
) {
    let game = scene.game();
    let state = scene.state();
    let hud = canvas.hud();
    let mode: &dyn GameMode = if state.round.is_some() { game.played() } else { &FreePlay };
    let mut rows = Vec::from_iter(places.iter().map(|&(id, _)| id));
    if rows.is_empty() {
        rows.extend(standings(mode, state).iter().map(|standing| standing.player));
    }
    rows.truncate(MOST_ROWS);
    if !rows.is_empty() {
        hud.panel([4.0, 4.0, CORNER_WIDTH, 6.0 + 13.0 * rows.len() as f32]);
    }
    for (at, player) in (0u8..).zip(rows.iter().filter_map(|&id| state.player(id))) {
        let y = 6.0 + 13.0 * f32::from(at);
        let (icon, score) = mode.badge(state, player);
        let value = if places.is_empty() { score } else { ordinal(u32::from(at) + 1) };
        hud.text(&canvas.name_of(player.id), [9.0, y], Align::Left, canvas.color_of(player.id));
        hud.text(&value, [116.0, y], Align::Right, Color::WHITE);
        if let Some(icon) = icon {
            hud.sprite(sheets.icon(icon), [126.0, y + 6.0]);
        }
    }
}

/// The time, and a line for under it.
fn read_clock(
    scene: &Scene<Platformer>,
    round: &Round,
    best_ticks: Option<u32>,
) -> (String, String) {
    let mode = scene.game().mode();
    let tick = scene.tick() as Tick;
    let elapsed = round.elapsed(tick);
    let is_timed = matches!(round.stage, Stage::Running | Stage::Building);
    let left = Some(seconds_left(round, tick)).filter(|_| is_timed);
    let caption = mode.caption(scene.state(), round).unwrap_or_else(|| match round.target {
        0 => format!("Round {} of {}", round.number, mode.length().most_rounds(0)),
        target => format!("First to {target}"),
    });
    match mode.played().spec().hud.clock {
        Clock::TimeLeft => {
            (left.map(|left| clock(left * TICKS_PER_SECOND, false)).unwrap_or_default(), caption)
        }
        Clock::SecondsUntil(ticks) => {
            let seconds = Tick::from(ticks.saturating_sub(elapsed)).div_ceil(TICKS_PER_SECOND);
            (if is_timed && seconds > 0 { seconds.to_string() } else { String::new() }, caption)
        }
        Clock::Elapsed => (clock(elapsed.into(), false), caption),
        Clock::Stopwatch => {
            let beneath = match (left, best_ticks) {
                (Some(left @ ..=30), _) => format!("{left} s left to finish"),
                (_, Some(best)) => format!("{caption}   Best {}", clock(best.into(), true)),
                _ => caption,
            };
            (clock(elapsed.into(), true), beneath)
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
    hud.sprite(sheets.icon(Icon::Flag), [left + length + 9.0, y - 3.0]);
    let mut racers = Vec::from_iter(places.iter().take(16).rev());
    racers.sort_by_key(|(id, _)| canvas.watched().contains(id));
    for &(id, share) in racers {
        hud.sprite(sheets.player(id, STANDING, 1.0, canvas), [left + length * share, y - 11.0]);
    }
}
