//! The scores: for the window's tables, and between rounds.

use ledgehop_core::{PlayerId, Scene, Tick};
use ledgehop_game::Platformer;
use ledgehop_game::platformer::{
    FreePlay, GameMode, Round, Stage, Standing, State, points, standings,
};
use ledgehop_gfx::{Align, Canvas, Color, Scores};

use super::sheets::{CROWN, Sheets};
use super::words::{marked_name, spell_out};
use crate::clock::clock;

const ROW: f32 = 13.0;
const MOST_ROWS: usize = 8;

pub(super) fn scores(scene: &Scene<Platformer>, finished: bool) -> Scores {
    let game = scene.game();
    let state = scene.confirmed();
    // The drawn state is a moment behind the room, so the match may not have ended in it yet.
    let results = state.results.as_ref().filter(|_| finished && state.round.is_none());
    let is_match = results.is_some() || state.round.is_some();
    let mode: &dyn GameMode = if is_match { game.mode() } else { &FreePlay };
    let rows = results.map_or_else(|| standings(mode, state), |results| results.standings.clone());
    let title = match results.and_then(|end| Some((end, mode.team_outcome(end)?))) {
        Some((end, outcome)) => {
            let time = clock(end.ticks.into(), false);
            format!("{} {} in {time}", outcome.summary, points(end.total))
        }
        None => mode.spec().hud.scores_title.into(),
    };
    let scoring = mode.spec().rules.scoring;
    Scores::new(title, rows.iter().map(|standing| (standing.player, scoring.show(standing.score))))
        .with_tie_breaks(
            rows.iter().map(|standing| (standing.player, place_of(standing, &rows) as u32)),
        )
}

/// A player's place, counted from 0. Those who tie share it.
pub(super) fn place_of(standing: &Standing, standings: &[Standing]) -> usize {
    standings.iter().position(|other| other.ties_with(standing)).unwrap_or(0)
}

/// Who played the round. Those who waited take their seats as it ends, before its table shows.
#[derive(Default)]
pub(super) struct Entrants {
    /// The start of the round that was last seen being played, which identifies it.
    go_at: Option<Tick>,
    players: Vec<PlayerId>,
}

impl Entrants {
    pub(super) fn observe(&mut self, state: &State) {
        if let Some(round) = state.round.as_ref().filter(|round| round.stage != Stage::Over) {
            self.go_at = Some(round.go_at);
            self.players = state.players.iter().map(|player| player.id).collect();
        }
    }

    /// Whether `player` played `round`. If this window never saw that round, everyone is included.
    pub(super) fn include(&self, player: PlayerId, round: &Round) -> bool {
        self.go_at != Some(round.go_at) || self.players.contains(&player)
    }
}

/// The table between rounds. It waits for the server, since a prediction could name the wrong winner.
pub(super) fn draw_standings(
    scene: &Scene<Platformer>,
    entrants: &Entrants,
    sheets: &Sheets,
    canvas: &Canvas,
) {
    let game = scene.game();
    let state = scene.confirmed();
    let Some(round) = state.round.as_ref().filter(|_| is_between_rounds(scene)) else { return };
    let hud = canvas.hud();
    let [width, height] = hud.size();
    let (headline, color) = match game.mode().verdict(state, round) {
        Some(verdict) => spell_out(verdict, canvas),
        None => (hud.translate(&format!("After round {}", round.number)), Color::GOLD),
    };
    let played = game.played();
    hud.dim(0.7);
    if played.rules().has_quick_rounds && !round.is_last {
        hud.headline(&headline, (height * 0.3).floor(), color, 2);
        return;
    }
    let mut rows = standings(played, state);
    rows.retain(|standing| entrants.include(standing.player, round));
    rows.truncate(MOST_ROWS);
    let panel_height = 8.0 + ROW * (1 + rows.len()) as f32;
    let mut top = ((height - panel_height - 28.0) * 0.4).floor().max(0.0);
    top += hud.headline(&headline, top, color, 2) + 4.0;
    let room = (width - 16.0).min(280.0);
    let [left, right] = [(width - room) / 2.0, (width + room) / 2.0 - 18.0].map(f32::floor);
    hud.panel([left - 6.0, top, room + 12.0, panel_height]);
    hud.phrase(played.spec().hud.score_label, [right, top + 3.0], Align::Right, Color::MUTED);
    for (at, standing) in (1u8..).zip(&rows) {
        let Some(player) = state.player(standing.player) else { continue };
        let y = top + 3.0 + ROW * f32::from(at);
        let name = marked_name(player.id, 84.0, canvas);
        hud.text(&name, [left, y], Align::Left, canvas.color_of(player.id));
        let score = hud.translate(&played.rules().scoring.show(standing.score));
        hud.text(&score, [right, y], Align::Right, Color::WHITE);
        let time =
            || player.progress.finished.map(|ticks| format!("in {}", clock(ticks.into(), true)));
        let summary =
            hud.translate(&played.round_summary(player).or_else(time).unwrap_or_default());
        let end = right - hud.width(&score).max(14.0) - 8.0;
        // The summary only explains the score, so a narrow screen does without it.
        if left + hud.width(&name) + 6.0 + hud.width(&summary) <= end {
            hud.text(&summary, [end, y], Align::Right, Color::MUTED);
        }
        if round.is_last
            && state.party.as_ref().is_some_and(|party| party.winners.contains(&player.id))
        {
            hud.sprite(sheets.party(CROWN), [right + 11.0, y + 4.0]);
        }
    }
}

/// Whether [`draw_standings`] has the screen.
fn is_between_rounds(scene: &Scene<Platformer>) -> bool {
    let is_shown = |round: &Round| {
        round.stage == Stage::Over && (!round.is_last || scene.game().mode().inner().is_some())
    };
    scene.confirmed().round.as_ref().is_some_and(is_shown)
}
#[cfg(test)]
mod tests {
    use ledgehop_core::{Config, Event, Frame, Game, Signals};

    use ledgehop_core::TICKS_PER_SECOND;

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
