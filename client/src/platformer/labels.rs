//! Names and emotes over the players, and markers for those off the screen.

use std::f32::consts::FRAC_PI_2;

use ledgehop_core::Scene;
use ledgehop_game::Platformer;
use ledgehop_game::platformer::{MOST_BRUISES, Player, Stage};
use ledgehop_gfx::{Animation, Canvas, Color};

use super::characters::{drawn_players, is_hidden};
use super::hud::scores_bottom;
use super::sheets::{STANDING, Sheets};

const FLAME: Animation = Animation::new([16; 2], 4, 1..3, 8.0);
/// With more players than this, only local ones are named.
const MOST_NAMED: usize = 12;
/// The room that panels take in the top corners, which markers keep out of.
const PANEL_SIZE: [f32; 2] = [170.0, 104.0];
/// The same on a narrow screen, where the scores go across the top.
const STRIP_HEIGHT: f32 = 64.0;
/// More markers than this in a row would reach the middle of a phone's screen.
const LONGEST_QUEUE: usize = 3;
const EMOTE_TICKS: f64 = 120.0;

pub(super) fn draw(scene: &Scene<Platformer>, sheets: &Sheets, canvas: &Canvas) {
    let hud = canvas.hud();
    let crowded = scene.state().players.len() > MOST_NAMED;
    let [[left, top], [right, bottom]] = canvas.visible().map(|corner| canvas.to_hud(corner));
    let mut marked = Vec::new();
    let flame = sheets.objects.animate(FLAME, canvas.time());
    for (player, body, state, tick) in drawn_players(scene) {
        let condition = scene.game().played().condition(state, player, tick as u64);
        let is_it = condition.is_chaser;
        let is_watched = canvas.watched().contains(&player.id);
        let [x, y] = canvas.to_hud(body.position);
        let emote = player.emote.filter(|&(_, at)| tick < at as f64 + EMOTE_TICKS);
        let is_named = match condition.is_ghost {
            true => is_watched || emote.is_some(),
            false => !is_hidden(scene.game(), player, tick) && (!crowded || is_it || is_watched),
        };
        if !is_named || state.is_at(Stage::Building) {
            continue;
        }
        let arrow = sheets.object([3, 4]).tint(canvas.color_of(player.id));
        if (left..right).contains(&x) && (top..bottom).contains(&y) {
            let [x, mut above] =
                canvas.name_tag(player.id, [body.position[0], body.position[1] - 0.85]);
            draw_bruises(player, [x, above + 12.0], canvas);
            let is_pointed_out = is_watched && canvas.is_live() && state.is_at(Stage::Countdown);
            let marks = [
                is_it.then_some(flame),
                emote.map(|(face, _)| sheets.face(face)),
                is_pointed_out.then_some(arrow.angle(FRAC_PI_2)),
            ];
            for mark in marks.into_iter().flatten() {
                hud.sprite(mark, [x, above - 7.0]);
                above -= 15.0;
            }
        } else if !canvas.is_backdrop() {
            let in_corner = top < 1.0 && x.min(hud.size()[0] - x) < PANEL_SIZE[0];
            let highest = match in_corner {
                true if hud.is_narrow() => STRIP_HEIGHT,
                true => PANEL_SIZE[1].max(scores_bottom(scene.state().players.len()) + 10.0),
                false => top + 10.0,
            };
            let edge = [x.min(right - 10.0).max(left + 10.0), y.min(bottom - 10.0).max(highest)];
            let angle = (y - (top + bottom) / 2.0).atan2(x - (left + right) / 2.0);
            // Markers that would cover each other queue up behind the arrow.
            let near = |other: &&[f32; 2]| (other[0] - edge[0]).hypot(other[1] - edge[1]) < 16.0;
            let ahead = marked.iter().filter(near).count();
            if ahead >= LONGEST_QUEUE && !is_it {
                continue;
            }
            let inward = 16.0 * (1 + ahead) as f32;
            marked.push(edge);
            let inner = [edge[0] - inward * angle.cos(), edge[1] - inward * angle.sin()];
            hud.sprite(arrow.angle(angle), edge);
            // It is small and on a tile of its own, so that nobody takes it for the player.
            hud.rect([inner[0] - 7.0, inner[1] - 7.0, 14.0, 14.0], Color::INK.faded(0.8));
            hud.picture(
                sheets.player(player.id, STANDING, 1.0, canvas),
                [inner[0] - 6.0, inner[1] - 8.0, 12.0, 12.0],
            );
            if is_it {
                hud.sprite(flame, [inner[0], inner[1] - 16.0]);
            }
        }
    }
}

/// A bar under the name, which fills and reddens as they get easier to throw.
fn draw_bruises(player: &Player, [middle, top]: [f32; 2], canvas: &Canvas) {
    let bruises = player.combat.bruises.min(MOST_BRUISES);
    if bruises == 0 || !player.in_play() {
        return;
    }
    let width = 3.0 * f32::from(MOST_BRUISES);
    let left = (middle - width / 2.0).round();
    let color = if bruises > MOST_BRUISES / 2 { Color::RED } else { Color::GOLD };
    canvas.hud().rect([left - 1.0, top, width + 2.0, 3.0], Color::INK.faded(0.6));
    canvas.hud().rect([left, top, 3.0 * f32::from(bruises), 2.0], color);
}
