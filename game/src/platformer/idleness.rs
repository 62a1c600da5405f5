//! Who has stopped playing or lost their connection, so that no round waits for them.

use ledgehop_core::{Frame, Input, TICKS_PER_SECOND, Tick};

use super::cursor;
use super::game_mode::PlayRules;
use super::round::Stage;
use super::state::State;

/// Presses are noted to this many ticks, so that the state does not change with each.
const GRAIN_TICKS: Tick = 32;
/// While players vote or build, one who has pressed nothing for this many seconds is idle.
const CHOOSING_IDLE_S: Tick = 8;

pub(super) fn step(rules: &PlayRules, state: &mut State, frame: &Frame) {
    let Some(round) = &state.round else { return };
    let patience_s = match round.stage {
        Stage::Voting | Stage::Building => CHOOSING_IDLE_S,
        _ => rules.idle_after_s,
    };
    for player in &mut state.players {
        let is_excused = round.stage == Stage::Running && !player.in_play();
        let has_tapped = cursor::actions(frame, player.id).next().is_some();
        if is_excused || has_tapped || frame.input(player.id).with_claim(0) != Input::default() {
            player.last_input_at =
                frame.tick - frame.tick.saturating_sub(round.go_at) % GRAIN_TICKS;
        }
        let still_ticks = frame.tick.saturating_sub(player.last_input_at.max(round.go_at));
        player.is_idle = frame.is_away(player.id) || still_ticks >= patience_s * TICKS_PER_SECOND;
    }
}
