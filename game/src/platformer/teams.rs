//! Two teams against each other. Every member has the team's score.

use ledgehop_core::Frame;

use super::game_mode::GameMode;
use super::options::{TEAM, TEAMS};
use super::state::State;

/// Puts each player in the team that they have chosen. If all chose the same, each plays alone.
pub(super) fn assign(mode: &dyn GameMode, state: &mut State, frame: &Frame) {
    let team_of = |id| frame.choice(id, TEAM) as u8;
    let is_wanted = TEAMS.is_for(mode.spec().listing.name) && frame.option(TEAMS) == 1;
    let has_both =
        is_wanted && state.players.windows(2).any(|it| team_of(it[0].id) != team_of(it[1].id));
    for player in &mut state.players {
        player.team = has_both.then(|| team_of(player.id));
    }
}

/// Gives each member the highest score in their team. Scores only rise, so that is the team's.
pub(super) fn share_scores(state: &mut State) {
    if state.round.is_none() || state.players.iter().all(|player| player.team.is_none()) {
        return;
    }
    for team in [Some(0), Some(1)] {
        let members = state.players.iter().filter(|player| player.team == team);
        let score = members.map(|player| player.tally.score).max().unwrap_or(0);
        for player in state.players.iter_mut().filter(|player| player.team == team) {
            player.tally.score = score;
        }
    }
}
