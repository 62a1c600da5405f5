//! Race: points by finishing order, over several rounds.

use ledgehop_core::{Signals, TICKS_PER_SECOND, Tick};

use crate::platformer::{Signal, State};

pub(super) const TIME_LIMIT_TICKS: Tick = 300 * TICKS_PER_SECOND;
/// How long the others have once someone has finished.
const GRACE_TICKS: Tick = 30 * TICKS_PER_SECOND;
/// Points for first, second and third. Every other finisher gets one.
const POINTS: [u32; 3] = [5, 3, 2];

pub(super) fn finish(
    state: &mut State,
    at: usize,
    place: u32,
    tick: Tick,
    signals: &mut Signals<Signal>,
) {
    let score = &mut state.players[at].tally.score;
    *score = score.saturating_add(POINTS.get(place as usize - 1).copied().unwrap_or(1));
    if place == 1
        && let Some(round) = &mut state.round
    {
        round.deadline = Some(tick.saturating_add(GRACE_TICKS));
        signals.highlight();
    }
}

pub(super) fn is_decided(state: &State) -> bool {
    state.players.iter().all(|player| player.progress.finished.is_some())
}
