//! Giving points, and ranking the players.

use ledgehop_core::Signals;

use super::game_mode::{GameMode, Scoring};
use super::signal::Signal;
use super::state::{Player, Standing, State};

/// Adds to `player`'s score, and reports it.
pub(super) fn give_points(player: &mut Player, points: u32, signals: &mut Signals<Signal>) {
    player.tally.score = player.tally.score.saturating_add(points);
    signals.emit(Signal::Collected { player: player.id, score: player.tally.score });
}

/// The players, best first, as `mode` ranks them. Outside a match, the most points are best.
pub fn standings(mode: &dyn GameMode, state: &State) -> Vec<Standing> {
    let scoring = if state.round.is_some() { mode.spec().rules.scoring } else { Scoring::Points };
    let standing = |Player { id, slot, tally, team, .. }: &Player| Standing {
        player: *id,
        slot: *slot,
        score: if scoring == Scoring::Crowns { tally.crowns.into() } else { tally.score },
        ticks: tally.ticks,
        team: *team,
    };
    let mut standings = Vec::from_iter(state.players.iter().map(standing));
    let order = if scoring == Scoring::LeastTime { 1 } else { -1 };
    standings
        .sort_by_key(|standing| (order * i64::from(standing.score), standing.ticks, standing.team));
    standings
}
