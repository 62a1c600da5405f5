//! The players' scores, the round's clock, and how a race stands.

use ledgehop_core::{PlayerId, Scene, TICKS_PER_SECOND, Tick};
use ledgehop_game::Platformer;
use ledgehop_game::platformer::{Clock, FreePlay, GameMode, Icon, Round, Stage, standings};
use ledgehop_gfx::{Align, Canvas, Color};

use super::sheets::{STANDING, Sheets};
use super::tables::Entrants;
use super::words::{LINE_HEIGHT, marked_name, ordinal, seconds_left, shape_of};
use crate::clock::clock;

const MOST_ROWS: usize = 8;
const ROW: f32 = 13.0;
const CORNER_WIDTH: f32 = 132.0;
/// How many players are side by side at the top of a narrow screen.
const STRIP_COLUMNS: usize = 4;

/// What the numbers are, and each player's.
struct ScoreRows {
    label: String,
    rows: Vec<(PlayerId, Option<Icon>, String)>,
}

#[derive(Default)]
struct ClockFace {
    label: String,
    time: String,
    caption: String,
}

/// Returns how far down the middle of the HUD is taken.
pub(super) fn draw(
    scene: &Scene<Platformer>,
    entrants: &Entrants,
    sheets: &Sheets,
    best_ticks: Option<u32>,
    canvas: &Canvas,
) -> f32 {
    let (game, state) = (scene.game(), scene.state());
    let is_running = state.is_at(Stage::Running);
    let places = if is_running { game.played().places(&game.course, state) } else { Vec::new() };
    let rows = ScoreRows::read(scene, &places, entrants, canvas);
    let face = state.round.as_ref().map(|round| ClockFace::read(scene, round, best_ticks, canvas));
    let face = face.unwrap_or_default();
    let hud = canvas.hud();
    let [width, _] = hud.size();
    if hud.is_narrow() {
        let bottom = draw_strip(&rows, &face, canvas);
        draw_track(&places, [8.0, bottom + 20.0, width - 30.0], sheets, canvas);
        return bottom + if places.is_empty() { 0.0 } else { 26.0 };
    }
    draw_corner(&rows, sheets, canvas);
    let (middle, room) = (width / 2.0, width - 2.0 * (CORNER_WIDTH + 6.0));
    hud.large_text(&face.time, [middle, 0.0], Align::Centre, Color::WHITE, 2);
    hud.text(&face.label, [middle, 23.0], Align::Centre, Color::WHITE);
    let length = (middle - 100.0).floor();
    draw_track(&places, [width - 22.0 - length, 22.0, length], sheets, canvas);
    35.0 + hud.paragraph(&face.caption, [middle, 35.0], room, Align::Centre, Color::GOLD)
}

impl ScoreRows {
    /// Lists the players in the order of `places`, or by score if that is empty.
    fn read(
        scene: &Scene<Platformer>,
        places: &[(PlayerId, f32)],
        entrants: &Entrants,
        canvas: &Canvas,
    ) -> Self {
        let (state, hud) = (scene.state(), canvas.hud());
        let mode: &dyn GameMode =
            if state.round.is_some() { scene.game().played() } else { &FreePlay };
        let mut ids = Vec::from_iter(places.iter().map(|&(id, _)| id));
        if ids.is_empty() {
            ids.extend(standings(mode, state).iter().map(|standing| standing.player));
        }
        let players = ids.iter().take(MOST_ROWS).filter_map(|&id| state.player(id));
        let rows = (1..).zip(players).map(|(place, player)| {
            let (icon, score) = mode.badge(state, player);
            let value = match &state.round {
                Some(round)
                    if round.stage == Stage::Over && !entrants.include(player.id, round) =>
                {
                    "waiting".into()
                }
                _ if places.is_empty() => score,
                _ => ordinal(place),
            };
            (player.id, icon, hud.translate(&value))
        });
        let label = if places.is_empty() { mode.spec().hud.score_label } else { "Position" };
        Self { label: hud.translate(label), rows: rows.collect() }
    }
}

impl ClockFace {
    fn read(
        scene: &Scene<Platformer>,
        round: &Round,
        best_ticks: Option<u32>,
        canvas: &Canvas,
    ) -> Self {
        let (mode, hud) = (scene.game().mode(), canvas.hud());
        let tick = scene.tick() as Tick;
        let elapsed = round.elapsed(tick);
        let is_timed = matches!(round.stage, Stage::Running | Stage::Building);
        let left = Some(seconds_left(round, tick)).filter(|_| is_timed);
        let mut caption =
            hud.translate(&mode.caption(scene.state(), round).unwrap_or_else(
                || match round.target {
                    0 => format!("Round {} of {}", round.number, mode.length().most_rounds(0)),
                    target => format!("First to {target} wins"),
                },
            ));
        let (label, time) = match mode.played().spec().hud.clock {
            Clock::TimeLeft => {
                ("Time left", left.map(|left| clock(left * TICKS_PER_SECOND, false)))
            }
            Clock::SecondsUntil(ticks) => {
                let seconds = Tick::from(ticks.saturating_sub(elapsed)).div_ceil(TICKS_PER_SECOND);
                (
                    "Lava in",
                    (is_timed && seconds > 0).then(|| hud.translate(&format!("{seconds} s"))),
                )
            }
            Clock::Elapsed => ("Time", Some(clock(elapsed.into(), false))),
            Clock::Stopwatch => {
                match (left, best_ticks) {
                    (Some(left @ ..=30), _) => {
                        caption = hud.translate(&format!("{left} s left to finish"))
                    }
                    (_, Some(best)) => {
                        caption = format!(
                            "{caption}   {}",
                            hud.translate(&format!("Best {}", clock(best.into(), true)))
                        )
                    }
                    _ => {}
                }
                ("Time", Some(clock(elapsed.into(), true)))
            }
        };
        let label = if time.is_some() { hud.translate(label) } else { String::new() };
        Self { label, time: time.unwrap_or_default(), caption }
    }
}

/// Where the panel of scores ends, on a screen that is not narrow.
pub(super) fn scores_bottom(players: usize) -> f32 {
    10.0 + ROW * (1 + players.min(MOST_ROWS)) as f32
}

fn draw_corner(rows: &ScoreRows, sheets: &Sheets, canvas: &Canvas) {
    let hud = canvas.hud();
    if rows.rows.is_empty() {
        return;
    }
    hud.panel([4.0, 4.0, CORNER_WIDTH, scores_bottom(rows.rows.len()) - 4.0]);
    hud.text(&rows.label, [CORNER_WIDTH, 6.0], Align::Right, Color::MUTED);
    for (at, (id, icon, value)) in (1u8..).zip(&rows.rows) {
        let y = 6.0 + ROW * f32::from(at);
        let name = marked_name(*id, 103.0 - hud.width(value), canvas);
        hud.text(&name, [9.0, y], Align::Left, canvas.color_of(*id));
        hud.text(value, [116.0, y], Align::Right, Color::WHITE);
        if let Some(icon) = icon {
            hud.sprite(sheets.icon(*icon), [126.0, y + 6.0]);
        }
    }
}

/// The scores and the clock in a few lines across the top, with shapes for names. Returns its bottom.
fn draw_strip(rows: &ScoreRows, face: &ClockFace, canvas: &Canvas) -> f32 {
    let hud = canvas.hud();
    let [width, _] = hud.size();
    let clock = format!("{} {}", face.label, face.time);
    let pitch = ((width - 4.0) / STRIP_COLUMNS as f32).floor();
    let scores_end = ROW * (1 + rows.rows.len().div_ceil(STRIP_COLUMNS)) as f32;
    let fits_above = hud.width(&rows.label) + hud.width(&clock) + 14.0 <= width;
    let beneath =
        if fits_above { face.caption.clone() } else { format!("{clock}   {}", face.caption) };
    let lines = if beneath.is_empty() { 0 } else { hud.wrap(&beneath, width - 6.0).len() };
    let bottom = scores_end + LINE_HEIGHT * lines as f32 + 2.0;
    hud.rect([0.0, 0.0, width + 1.0, bottom], Color::INK.faded(0.7));
    hud.text(&rows.label, [3.0, 0.0], Align::Left, Color::MUTED);
    if fits_above {
        hud.text(&clock, [width - 3.0, 0.0], Align::Right, Color::WHITE);
    }
    for (at, (id, _, value)) in rows.rows.iter().enumerate() {
        let [x, y] =
            [3.0 + pitch * (at % STRIP_COLUMNS) as f32, ROW * (1 + at / STRIP_COLUMNS) as f32];
        if canvas.watched().contains(id) {
            hud.rect([x - 2.0, y + 1.0, pitch - 1.0, ROW - 1.0], Color::WHITE.faded(0.2));
        }
        hud.text(&shape_of(*id, canvas), [x, y], Align::Left, canvas.color_of(*id));
        hud.text(&hud.shorten(value, pitch - 11.0), [x + 10.0, y], Align::Left, Color::WHITE);
    }
    hud.paragraph(&beneath, [3.0, scores_end], width - 6.0, Align::Left, Color::GOLD);
    bottom
}

/// A bar from the start to the flag, with each racer on it.
fn draw_track(
    places: &[(PlayerId, f32)],
    [left, y, length]: [f32; 3],
    sheets: &Sheets,
    canvas: &Canvas,
) {
    if places.is_empty() {
        return;
    }
    let hud = canvas.hud();
    hud.rect([left - 1.0, y - 1.0, length + 2.0, 5.0], Color::INK.faded(0.8));
    hud.rect([left, y, length, 3.0], Color::WHITE.faded(0.5));
    hud.sprite(sheets.icon(Icon::Flag), [left + length + 9.0, y - 3.0]);
    let mut racers = Vec::from_iter(places.iter().take(16).rev());
    racers.sort_by_key(|(id, _)| canvas.watched().contains(id));
    for &(id, share) in racers {
        hud.sprite(sheets.player(id, STANDING, 1.0, canvas), [left + length * share, y - 11.0]);
    }
}
