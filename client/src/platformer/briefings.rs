//! What teaches the game: each mode's card, and advice during a round.

use ledgehop_core::{PlayerId, Scene, Tick};
use ledgehop_game::Platformer;
use ledgehop_game::platformer::{Condition, Icon, ItemKind, PieceKind, Stage};
use ledgehop_gfx::{Briefing, Canvas, Color, Sprite};

use super::pieces;
use super::sheets::{CHEERING, CROWN, RUNNING, SHOVING, STANDING, STUNNED, Sheets};
use super::words::titled;

/// A scene that shows the goal of the mode with this name.
fn picture<'a>(
    mode: &str,
    [me, rival]: [PlayerId; 2],
    sheets: &'a Sheets,
    canvas: &Canvas,
) -> Vec<Sprite<'a>> {
    let pose = |id, column| sheets.player(id, column, 1.0, canvas);
    let piece = |kind| pieces::sprite(kind, 0, sheets, canvas);
    let (arrow, flag, door) = (sheets.object([3, 4]), sheets.flag(4), sheets.doorway(1));
    match mode {
        "race" => vec![pose(rival, RUNNING), pose(me, RUNNING), arrow, flag],
        "brawl" => vec![
            sheets.item(ItemKind::Bomb),
            pose(me, SHOVING),
            pose(rival, STUNNED),
            arrow,
            piece(PieceKind::Spikes),
        ],
        "tag" => vec![sheets.icon(Icon::Flame), pose(rival, RUNNING), arrow, pose(me, RUNNING)],
        "traps" => {
            vec![pose(me, RUNNING), piece(PieceKind::Spring), piece(PieceKind::Saw), arrow, flag]
        }
        "coop" => vec![pose(rival, RUNNING), pose(me, RUNNING), arrow, door],
        _ => vec![pose(rival, STANDING), pose(me, CHEERING), sheets.party(CROWN)],
    }
}

/// The card for what is about to be played, which in a party is first the party itself.
pub(super) fn card<'a>(
    scene: &Scene<Platformer>,
    sheets: &'a Sheets,
    canvas: &Canvas,
) -> Option<Briefing<'a>> {
    let (game, state) = (scene.game(), scene.state());
    let is_voting = state.is_at(Stage::Voting);
    let spec = if is_voting { game.mode() } else { game.played() }.spec();
    if state.round.is_none() || state.is_at(Stage::Leaving) || spec.hud.how_to_win.is_empty() {
        return None;
    }
    let mut ids = state.players.iter().map(|player| player.id);
    let me = scene.local_players().first().copied().or(ids.clone().next())?;
    let rival = ids.find(|&id| id != me).unwrap_or(me);
    let name = spec.listing.name;
    let card = Briefing::new(titled(name), spec.hud.how_to_win).picture(picture(
        name,
        [me, rival],
        sheets,
        canvas,
    ));
    if is_voting {
        return Some(card);
    }
    let dash = if state.has_contact { "Dash, shove or throw" } else { "Dash" };
    Some(
        card.control(&["left", "right"], "Run").control(&["jump"], "Jump").control(&["dash"], dash),
    )
}

/// Tells a player here why they cannot run as usual, and what they can do.
pub(super) fn advise(scene: &Scene<Platformer>, canvas: &Canvas) {
    let state = scene.state();
    let own = canvas.watched().iter().filter_map(|&id| state.player(id));
    let mut conditions =
        own.map(|it| scene.game().played().condition(state, it, scene.tick() as Tick));
    let advice = conditions.find_map(|condition| match condition {
        Condition { is_ghost: true, .. } => Some(format!(
            "You are a ghost. Fly to a rival, and press {} to blow them away.",
            canvas.key_for("jump")
        )),
        Condition { is_chaser: true, is_frozen: true, .. } => {
            Some("A new chaser is frozen for a moment.".into())
        }
        _ => None,
    });
    if let Some(advice) = advice.filter(|_| canvas.is_live() && state.is_at(Stage::Running)) {
        canvas.ui().hint(&canvas.hud().translate(&advice), Color::WHITE);
    }
}
