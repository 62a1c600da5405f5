//! Tag: the least time as "it" wins.

use ledgehop_core::physics::TILE;
use ledgehop_core::{Frame, PlayerId, Signals, TICKS_PER_SECOND, Tick};

use crate::platformer::game::HASTES;
use crate::platformer::{Platformer, Player, Round, Signal, Stage, State};

pub(super) const ROUND_TICKS: Tick = 45 * TICKS_PER_SECOND;
const FROZEN_TICKS: Tick = 3 * TICKS_PER_SECOND;
/// The chaser speeds up this often.
const HASTE_TICKS: Tick = 4 * TICKS_PER_SECOND;
/// How far off a tag that the chaser saw may really be. A runner who turns round gets this far
/// from where they were predicted in the time that a 150 ms link hides.
const CLAIM_REACH: i32 = 6 * TILE;
/// A tag is claimed for this long: an update can reveal one anywhere in the ticks being predicted.
const CLAIM_TICKS: Tick = 20;

pub(super) fn step(
    game: &Platformer,
    state: &mut State,
    frame: &Frame,
    signals: &mut Signals<Signal>,
) {
    let is_on = |round: &&mut Round| matches!(round.stage, Stage::Countdown | Stage::Running);
    let Some(round) = state.round.as_mut().filter(is_on) else { return };
    let tick = frame.tick;
    let hastes = tick.saturating_sub(round.frozen_until) / HASTE_TICKS;
    round.haste = hastes.min(HASTES.len() as Tick - 1) as u8;
    let players = &mut state.players;
    let Some(it) = players.iter().position(|player| Some(player.id) == round.it) else {
        // Whoever has had the least of it is next, with ties broken by chance.
        let next = players.iter().min_by_key(|player| (player.tally.score, state.rng.bits()));
        round.it = next.map(|player| player.id);
        round.frozen_until = tick.max(round.go_at).saturating_add(FROZEN_TICKS);
        return;
    };
    if round.stage != Stage::Running || tick < round.frozen_until {
        return;
    }
    players[it].tally.score = players[it].tally.score.saturating_add(1);
    let chaser = &players[it];
    let claim = frame.input(chaser.id).claim();
    let caught = |runner: &&Player| {
        let near = (runner.body.position - chaser.body.position).length() <= CLAIM_REACH;
        let touched = game.rect(runner).overlaps(game.rect(chaser))
            || (claim != 0 && claim == runner.id.0 && near);
        touched && runner.id != chaser.id && runner.in_play() && chaser.in_play()
    };
    if let Some(runner) = players.iter().find(caught) {
        round.it = Some(runner.id);
        round.frozen_until = tick.saturating_add(FROZEN_TICKS);
        round.last_tag = Some((chaser.id, tick));
        signals.emit(Signal::Tagged { by: chaser.id, player: runner.id });
        signals.highlight();
    }
}

/// Whom `player` has just seen themselves tag.
pub(in crate::platformer) fn claim(state: &State, tick: Tick, player: PlayerId) -> u32 {
    let Some(round) = &state.round else { return 0 };
    let fresh =
        |&(by, at): &(PlayerId, Tick)| by == player && tick.saturating_sub(at) < CLAIM_TICKS;
    round.last_tag.filter(fresh).and(round.it).map_or(0, |it| it.0)
}
