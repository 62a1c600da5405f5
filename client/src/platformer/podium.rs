//! The end of a match: the winner, the podium and the awards.

use ledgehop_core::{PlayerId, Rng, Scene};
use ledgehop_game::Platformer;
use ledgehop_game::platformer::{Award, Results};
use ledgehop_gfx::{Align, Canvas, Color};

use super::sheets::{CHEERING, CREATURE_COLORS, MEDAL, STANDING, STUNNED, Sheets, flicker};

/// The window's table takes this much of the left, or on a narrow screen of the top.
const TABLE_SIZE: [f32; 2] = [222.0, 146.0];
const STEP_WIDTH: f32 = 62.0;

fn results<'a>(scene: &Scene<'a, Platformer>) -> Option<&'a Results> {
    scene.confirmed().results.as_ref().filter(|_| scene.confirmed().round.is_none())
}

/// Those who share the best score, or the whole team.
fn winners(is_team: bool, results: &Results) -> Vec<PlayerId> {
    let standings = &results.standings;
    let winners = standings.iter().filter(|it| is_team || standings[0].ties_with(it));
    winners.map(|standing| standing.player).take(6).collect()
}

fn confetti(canvas: &Canvas) {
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
    hud.rect([0.0, 0.0, width + 1.0, height + 1.0], Color::INK.faded(0.6));
    let Some(results) = results(scene) else { return };
    let mode = scene.game().mode();
    let outcome = mode.team_outcome(results);
    let winners = winners(mode.rules().is_team, results);
    let is_lost = outcome.as_ref().is_some_and(|outcome| !outcome.is_won);
    let (headline, color) = match (&outcome, &winners[..]) {
        (Some(team), _) => (team.headline.into(), if is_lost { Color::RED } else { Color::GREEN }),
        (None, &[winner]) => (format!("{} wins!", canvas.name_of(winner)), canvas.color_of(winner)),
        (None, _) => ("A draw".into(), Color::WHITE),
    };
    let floor = (height / 2.0 + 50.0).floor();
    hud.large_text(&headline, [width / 2.0, floor - 140.0], Align::Centre, color, 3);
    let column =
        if is_lost { STUNNED } else { [CHEERING, STANDING][flicker(4.0, canvas) as usize] };
    for (at, &id) in winners.iter().enumerate() {
        let x = width / 2.0 + (at as f32 - (winners.len() as f32 - 1.0) / 2.0) * 56.0;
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
        Award::Trapper => "Trapper: caught the most",
        Award::Bully => "Bully: the most shoves",
        Award::DeadEye => "Dead eye: the best throws",
        Award::Pogo => "Pogo: the most stomps",
        Award::Poltergeist => "Spook: the most gusts",
        Award::Punchbag => "Punchbag: hit the most",
        Award::Daredevil => "Daredevil: the most falls",
        Award::Blur => "Blur: the most dashes",
    }
}

/// Beside the window's table, or under it.
pub(super) fn draw_podium(scene: &Scene<Platformer>, sheets: &Sheets, canvas: &Canvas) {
    let hud = canvas.hud();
    let [width, height] = hud.size();
    hud.rect([0.0, 0.0, width + 1.0, height + 1.0], Color::INK.faded(0.6));
    let Some(results) = results(scene) else { return };
    let is_wide = width >= 2.0 * TABLE_SIZE[0];
    let middle = if is_wide { (TABLE_SIZE[0] + width) / 2.0 } else { width / 2.0 }.floor();
    let floor = if is_wide { height / 2.0 + 10.0 } else { TABLE_SIZE[1] + 120.0 }.floor();
    let standings = &results.standings;
    for (standing, side) in standings.iter().zip([0.0, -1.0, 1.0]) {
        let is_team = scene.game().mode().rules().is_team;
        let place = standings.iter().position(|it| is_team || it.ties_with(standing)).unwrap_or(0);
        let tall = 50.0 - 13.0 * place as f32;
        let x = middle + side * (STEP_WIDTH + 2.0);
        hud.panel([x - STEP_WIDTH / 2.0, floor - tall, STEP_WIDTH, tall]);
        let color = if place == 0 { Color::GOLD } else { Color::MUTED };
        hud.rect([x - STEP_WIDTH / 2.0, floor - tall, STEP_WIDTH, 3.0], color);
        let number = (place + 1).to_string();
        hud.large_text(&number, [x, floor - tall / 2.0 - 11.0], Align::Centre, Color::WHITE, 2);
        let column = if place == 0 && flicker(4.0, canvas) == 0 { CHEERING } else { STANDING };
        stand(standing.player, column, [x, floor - tall], 2.0, sheets, canvas);
        let name = hud.shorten(&canvas.name_of(standing.player), STEP_WIDTH);
        hud.text(&name, [x, floor - tall - 58.0], Align::Centre, canvas.color_of(standing.player));
    }
    for (at, &(award, id)) in results.awards.iter().take(4).enumerate() {
        let y = floor + 12.0 + 17.0 * at as f32;
        hud.text(&canvas.name_of(id), [middle - 46.0, y], Align::Right, canvas.color_of(id));
        hud.sprite(sheets.party(MEDAL), [middle - 36.0, y + 6.0]);
        hud.text(describe(award), [middle - 26.0, y], Align::Left, Color::WHITE);
    }
}
