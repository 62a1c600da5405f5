//! Co-op: everyone to the exit, on limited lives, for one total.

use crate::platformer::{Player, State};

/// Each player's lives at the start.
pub const LIVES: u8 = 5;
const POINTS_PER_LIFE_LEFT: u32 = 3;

/// A flag counts for the whole team, and brings back those who are out.
pub(super) fn share_checkpoint(state: &mut State, checkpoint: u32, bit: u64) {
    for player in &mut state.players {
        player.progress.checkpoint = Some(checkpoint);
        player.progress.passed |= bit;
        player.tally.lives = player.tally.lives.max(1);
    }
}

/// Someone who joins late shares the team's flag, since doors may be waiting for them.
pub(super) fn catch_up(state: &State, player: &mut Player) {
    if let Some(mate) = state.players.first() {
        player.progress.checkpoint = mate.progress.checkpoint;
        player.progress.passed = mate.progress.passed;
    }
}

pub(super) fn exit_bonus(player: &Player) -> u32 {
    u32::from(player.tally.lives) * POINTS_PER_LIFE_LEFT
}

pub(super) fn anyone_escaped(state: &State) -> bool {
    state.players.iter().any(|player| player.progress.finished.is_some())
}

/// Everyone must get out, so the first to do so also brings back those who have no lives.
pub(super) fn revive_for_exit(state: &mut State) {
    if anyone_escaped(state) {
        for player in &mut state.players {
            player.tally.lives = player.tally.lives.max(1);
        }
    }
}

pub(super) fn is_decided(state: &State) -> bool {
    let players = || state.players.iter().filter(|player| !player.is_idle);
    let is_deserted = players().next().is_none() && !state.players.is_empty();
    let is_over = players().all(|player| player.progress.finished.is_some())
        || players().all(|player| player.tally.lives == 0);
    is_over && !is_deserted
}
