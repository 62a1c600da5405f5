//! Who has stopped playing, so that no round waits for them.

use ledgehop_core::{Frame, Input, TICKS_PER_SECOND, Tick};

use crate::platformer::{Kind, Stage, State};

/// Presses are noted to this many ticks, so that the state does not change with each.
const GRAIN_TICKS: Tick = 32;

pub(super) fn step(kind: Kind, state: &mut State, frame: &Frame) {
    let Some(round) = &state.round else { return };
    let patience_s = match (round.stage, kind) {
        (Stage::Voting | Stage::Building, _) => 8,
        (_, Kind::Traps) => 6,
        (_, Kind::Coop) => 20,
        _ => 10,
    };
    for player in &mut state.players {
        let is_excused = round.stage == Stage::Running && !player.in_play();
        if is_excused || frame.input(player.id).with_claim(0) != Input::default() {
            player.last_input_at =
                frame.tick - frame.tick.saturating_sub(round.go_at) % GRAIN_TICKS;
        }
        let still_ticks = frame.tick.saturating_sub(player.last_input_at.max(round.go_at));
        player.is_idle = still_ticks >= patience_s * TICKS_PER_SECOND;
    }
}
