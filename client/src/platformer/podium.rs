//! The end of a match: the winner, the podium and the awards.

use ledgehop_core::{PlayerId, Rng, Scene};
use ledgehop_game::Platformer;
use ledgehop_game::platformer::{Award, Results, Standing};
use ledgehop_gfx::{Align, Canvas, Color};

use super::sheets::{CHEERING, CREATURE_COLORS, MEDAL, STANDING, STUNNED, Sheets, flicker};
use super::tables::place_of;
use super::words::{LINE_HEIGHT, marked_name, shape_of};

const WIDEST_STEP: f32 = 62.0;
const MOST_WINNERS: usize = 8;

fn results<'a>(scene: &Scene<'a, Platformer>) -> Option<&'a Results> {
    scene.confirmed().results.as_ref().filter(|_| scene.confirmed().round.is_none())
}

/// Those who share the best score, or the whole team.
fn winners(is_team: bool, results: &Results) -> Vec<PlayerId> {
    let standings = &results.standings;
    let winners = standings.iter().filter(|it| is_team || standings[0].ties_with(it));
    winners.map(|standing| standing.player).take(MOST_WINNERS).collect()
}

/// The team that all of the best players are in.
fn winning_team(standings: &[Standing]) -> Option<u8> {
    let first = standings.first()?;
    first.team.filter(|_| standings.iter().all(|it| !it.ties_with(first) || it.sides_with(first)))
}

fn confetti(canvas: &Canvas) {
    if canvas.reduces_motion() {
        return;
    }
    let hud = canvas.hud();
    let [width, height] = hud.size();
    let mut rng = Rng::new(3);
    for color in CREATURE_COLORS.into_iter().cycle().take(80) {
        let [across, down, pace] = [(); 3].map(|()| rng.fraction());
        let fallen = (down + canvas.time() * (0.15 + 0.2 * pace)).fract() as f32;
        let sway = (canvas.time() * 3.0 + pace * 20.0).sin() as f32;
        let x = across as f32 * width + 6.0 * sway;
        hud.rect([x, fallen * height, 3.0, 1.0 + 2.0 * sway.abs()], color);
    }
}

/// Draws `id` at `times` their size, standing at `feet`.
fn stand(
    id: PlayerId,
    column: u32,
    [x, y]: [f32; 2],
    times: f32,
    sheets: &Sheets,
    canvas: &Canvas,
) {
    let side = 24.0 * times;
    let sprite = sheets.player(id, column, 1.0, canvas);
    canvas.hud().picture(sprite, [x - side / 2.0, y - side, side, side]);
}

pub(super) fn draw_winner(scene: &Scene<Platformer>, sheets: &Sheets, canvas: &Canvas) {
    let hud = canvas.hud();
    let [width, height] = hud.size();
    hud.dim(0.6);
    let Some(results) = results(scene) else { return };
    let mode = scene.game().mode();
    let outcome = mode.team_outcome(results);
    let winners = winners(mode.rules().is_team, results);
    let is_lost = outcome.as_ref().is_some_and(|outcome| !outcome.is_won);
    let (headline, color) = match (&outcome, &winners[..]) {
        (Some(team), _) => (team.headline.into(), if is_lost { Color::RED } else { Color::GREEN }),
        (None, &[winner]) => (format!("{} wins!", canvas.name_of(winner)), canvas.color_of(winner)),
        (None, _) => match winning_team(&results.standings) {
            Some(0) => ("The red team wins!".into(), canvas.color_of(winners[0])),
            Some(_) => ("The blue team wins!".into(), canvas.color_of(winners[0])),
            None => ("A draw".into(), Color::WHITE),
        },
    };
    let floor = (height / 2.0 + 55.0).floor();
    hud.headline(&hud.translate(&headline), floor - 144.0, color, 3);
    let column =
        if is_lost { STUNNED } else { [CHEERING, STANDING][flicker(4.0, canvas) as usize] };
    let pitch = ((width - 40.0) / winners.len() as f32).min(56.0);
    for (at, &id) in winners.iter().enumerate() {
        let x = width / 2.0 + (at as f32 - (winners.len() as f32 - 1.0) / 2.0) * pitch;
        stand(id, column, [x, floor], 3.0, sheets, canvas);
    }
    if winners.len() == 1 && outcome.is_none() {
        let prize = sheets.icon(mode.spec().hud.prize);
        hud.picture(prize, [width / 2.0 - 16.0, floor - 98.0, 32.0, 32.0]);
    }
    if !is_lost {
        confetti(canvas);
    }
}

fn describe(award: Award) -> &'static str {
    match award {
        Award::Trapper => "the most catches with a trap",
        Award::Bully => "the most shoves",
        Award::DeadEye => "the most hits with a throw",
        Award::Pogo => "the most stomps",
        Award::Poltergeist => "the most gusts",
        Award::Punchbag => "was hit the most",
        Award::Daredevil => "the most falls",
        Award::Blur => "the most dashes",
    }
}

/// Beside the window's table, or under it.
pub(super) fn draw_podium(scene: &Scene<Platformer>, sheets: &Sheets, canvas: &Canvas) {
    canvas.hud().dim(0.85);
    let Some(results) = results(scene) else { return };
    let [left, top, width, height] = canvas.beside_results();
    let times = if height >= 200.0 && width >= 170.0 { 2.0 } else { 1.0 };
    let podium_height = 12.0 + 49.0 * times;
    let floor = (top + podium_height + ((height - podium_height - 100.0) / 2.0).max(2.0)).floor();
    let step_width = ((width - 10.0) / 3.0).min(WIDEST_STEP).floor();
    let is_team = scene.game().mode().rules().is_team;
    let standings = &results.standings;
    let steps = standings.chunk_by(|a, b| is_team || a.ties_with(b));
    for (sharers, side) in steps.zip([0.0, -1.0, 1.0]) {
        let place = if is_team { 0 } else { place_of(&sharers[0], standings) };
        let tall = times * if side == 0.0 { 25.0 } else { 15.5 - 2.5 * side };
        let x = (left + width / 2.0 + side * (step_width + 2.0)).floor();
        let area = [x - step_width / 2.0, floor - tall, step_width, tall];
        draw_step(sharers, place, area, times, sheets, canvas);
    }
    draw_awards(results, [left + 4.0, floor + 6.0, width - 8.0, top + height], sheets, canvas);
}

/// A step with everyone who shares its `place`, counted from 0.
fn draw_step(
    sharers: &[Standing],
    place: usize,
    area @ [left, top, width, height]: [f32; 4],
    times: f32,
    sheets: &Sheets,
    canvas: &Canvas,
) {
    let hud = canvas.hud();
    let middle = left + width / 2.0;
    hud.panel(area);
    hud.rect([left, top, width, 2.0], if place == 0 { Color::GOLD } else { Color::MUTED });
    let number_top = top + height / 2.0 - 6.0 * times;
    hud.large_text(
        &(place + 1).to_string(),
        [middle, number_top],
        Align::Centre,
        Color::WHITE,
        times as u8,
    );
    let column = if place == 0 && flicker(4.0, canvas) == 0 { CHEERING } else { STANDING };
    let sharers = &sharers[..sharers.len().min(MOST_WINNERS)];
    let pitch = (width - 6.0) / sharers.len() as f32;
    let shapes_fit = sharers.iter().all(|it| hud.width(&shape_of(it.player, canvas)) <= pitch);
    for (at, &Standing { player, .. }) in (0u8..).zip(sharers) {
        let x = left + 3.0 + pitch * (f32::from(at) + 0.5);
        stand(player, column, [x, top], times, sheets, canvas);
        let name = match sharers.len() {
            1 => marked_name(player, width, canvas),
            _ if shapes_fit => shape_of(player, canvas),
            _ => continue,
        };
        hud.text(&name, [x, top - 24.0 * times - 10.0], Align::Centre, canvas.color_of(player));
    }
}

/// As many as fit above `bottom`.
fn draw_awards(
    results: &Results,
    [left, mut top, width, bottom]: [f32; 4],
    sheets: &Sheets,
    canvas: &Canvas,
) {
    let hud = canvas.hud();
    let room = width.min(230.0) - 18.0;
    let left = (left + (width - room - 18.0) / 2.0).floor();
    for &(award, id) in results.awards.iter().take(4) {
        let text = format!("{}: {}", marked_name(id, 84.0, canvas), hud.translate(describe(award)));
        if top + LINE_HEIGHT * hud.wrap(&text, room).len() as f32 > bottom {
            return;
        }
        hud.sprite(sheets.party(MEDAL), [left + 8.0, top + 7.0]);
        top +=
            hud.paragraph(&text, [left + 18.0, top], room, Align::Left, canvas.color_of(id)) + 4.0;
    }
}
