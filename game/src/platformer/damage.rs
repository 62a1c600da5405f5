//! Being knocked back by a hit, and being hurt.

use ledgehop_core::physics::{Footing, Vec2};
use ledgehop_core::{PlayerId, Tick};

use super::game_mode::{Lives, TickContext};
use super::round::Stage;
use super::signal::Signal;
use super::state::{Player, State};

/// Both sides of a blow stand still for this long.
pub(super) const HIT_STOP_TICKS: Tick = 4;
/// Each bruise adds this many hundredths to how hard a player is thrown.
const BRUISE_PERCENT: i32 = 14;
/// The most bruises that count.
pub const MOST_BRUISES: u8 = 6;

/// What a hit does to whoever takes it.
#[derive(Clone, Copy)]
pub(super) struct Knock {
    pub(super) by: PlayerId,
    pub(super) velocity: Vec2,
    pub(super) stun_ticks: Tick,
}

/// -1 or 1, for the side of `from` that `player` is on.
pub(super) fn side_of(player: &Player, from: Vec2) -> i32 {
    match (player.body.position - from).x.signum() {
        0 if player.body.faces_left => 1,
        0 => -1,
        side => side,
    }
}

/// Whether `player` can hit and be hit.
pub(super) fn is_exposed(state: &State, player: &Player, tick: Tick) -> bool {
    let is_on = state.round.is_none() || state.is_at(Stage::Running);
    is_on
        && player.in_play()
        && tick >= player.progress.shielded_until.max(player.combat.truce_until)
}

pub(super) fn knock(at: usize, knock: Knock, cx: &mut TickContext) {
    let bruises = cx.rules.has_damage && cx.state.round.is_some();
    let player = &mut cx.state.players[at];
    let combat = &mut player.combat;
    let percent = 100 + BRUISE_PERCENT * i32::from(combat.bruises.min(MOST_BRUISES));
    let percent = if player.is_assisted { percent / 2 } else { percent };
    player.body.launch(-knock.velocity.y);
    player.body.velocity.x = knock.velocity.x * percent / 100;
    combat.stopped_until = cx.tick.saturating_add(HIT_STOP_TICKS + 1);
    combat.stunned_until = combat.stopped_until.saturating_add(knock.stun_ticks);
    combat.is_frozen = false;
    combat.bruises = combat.bruises.saturating_add(bruises.into()).min(MOST_BRUISES);
    if knock.by != player.id {
        combat.hit_by = Some((knock.by, cx.tick));
        player.counts.knocks = player.counts.knocks.saturating_add(1);
    }
}

/// Takes the player at `at` out of play until they respawn. `trapper` owns the piece that did it.
pub(super) fn hurt(at: usize, trapper: Option<PlayerId>, cx: &mut TickContext) {
    let is_running = cx.state.is_at(Stage::Running);
    let player = &mut cx.state.players[at];
    player.body.stop_dash();
    player.hurt_at = Some(cx.tick);
    player.body.velocity = Vec2::ZERO;
    player.body.footing = Footing::Air;
    cx.signals.cue(player.id, Signal::Hurt);
    cx.signals.emit(Signal::Died { player: player.id });
    if !is_running {
        return;
    }
    player.tally.lives = player.tally.lives.saturating_sub(1);
    player.counts.falls = player.counts.falls.saturating_add(1);
    if cx.rules.lives != Lives::OnePerRound {
        return;
    }
    let trapper = trapper.filter(|&owner| owner != player.id);
    let by = trapper.or(player.combat.blamed_for_fall(cx.tick));
    cx.signals.emit(Signal::KnockedOut { player: player.id, by });
    cx.signals.highlight();
    if let Some(owner) = cx.state.players.iter_mut().find(|other| Some(other.id) == trapper) {
        owner.progress.catches = owner.progress.catches.saturating_add(1);
        owner.counts.catches = owner.counts.catches.saturating_add(1);
    }
}
