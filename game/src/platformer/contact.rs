//! Shoves and stomps, both those that happen and those that a lagging player saw happen.

use ledgehop_core::physics::{TILE, Vec2};
use ledgehop_core::{Frame, PlayerId, Tick};

use super::combat::Blow;
use super::controllers::STOMP_BOUNCE;
use super::damage::{self, HIT_STOP_TICKS, Knock, is_exposed, side_of};
use super::game_mode::{GameMode, TickContext};
use super::signal::Signal;
use super::state::{PerPlayer, Player, State};

const SHOVE_SPEED: i32 = 112;
const SHOVE_LIFT: i32 = 48;
const SHOVE_STUN_TICKS: Tick = 22;
const RECOIL_SPEED: i32 = 24;
const STOMP_SPEED: i32 = 70;
const STOMP_STUN_TICKS: Tick = 36;
/// After a stun, a stomp only bounces for this long, so that nobody can be held down.
const STOMP_IMMUNITY_TICKS: Tick = 50;
/// A dash hits this far outside the body.
const DASH_REACH: i32 = TILE / 8;
/// The least time between two blows of one player's.
const BLOW_GAP_TICKS: Tick = 12;

/// How far off a victim may really be from where they were seen. One who dashes away gets this far in
/// the time that a 150 ms link hides.
const CLAIM_REACH: i32 = 7 * TILE;
/// A blow is claimed for this long: an update can reveal one anywhere in the ticks being predicted.
const CLAIM_TICKS: Tick = 20;
/// How long after the press a dash may be claimed to have hit.
const LUNGE_TICKS: Tick = 10 + CLAIM_TICKS;
/// Sets a blow's claim apart from a tag's, which is a player's id.
const BLOW_CLAIM: u8 = 0xFF;

#[derive(Clone, Copy)]
struct Strike {
    attacker: usize,
    victim: usize,
    is_stomp: bool,
    /// The way that the attacker was going, each part from -1 to 1.
    heading: Vec2,
}

/// The blow that `player` has just seen themselves land.
pub(super) fn claim(state: &State, tick: Tick, player: PlayerId) -> u32 {
    let Some(Player { combat, .. }) = state.player(player) else { return 0 };
    let fresh = combat.last_blow.filter(|blow| tick.saturating_sub(blow.at) < CLAIM_TICKS);
    fresh.map_or(0, |blow| {
        u32::from_be_bytes([BLOW_CLAIM, blow.is_stomp.into(), combat.blows, blow.victim_slot])
    })
}

/// `before` has where each player's feet were before this tick. All blows are found before any lands,
/// so that a player's place in the list gives no advantage.
pub(super) fn step(mode: &dyn GameMode, before: &[Vec2], cx: &mut TickContext) {
    let TickContext { ref state, frame, tick, .. } = *cx;
    // A touch of whoever is "it" is a tag.
    let can_meet = |&at: &usize| {
        let player = &state.players[at];
        is_exposed(state, player, tick) && !mode.condition(state, player, tick).is_chaser
    };
    let present = PerPlayer::from_iter((0..state.players.len()).filter(can_meet));
    let strike = |&attacker: &usize| {
        let player = &state.players[attacker];
        let last_blow = player.combat.last_blow;
        if last_blow.is_some_and(|blow| tick.saturating_sub(blow.at) < BLOW_GAP_TICKS) {
            return None;
        }
        let victims =
            present.iter().copied().filter(|&victim| !state.players[victim].sides_with(player));
        let (victim, is_stomp) = claimed(state, player, victims.clone(), frame)
            .or_else(|| touched(state, attacker, victims, before))?;
        let facing = player.body.facing();
        let heading = match player.body.velocity {
            Vec2 { x: 0, y } if player.body.dashing() && y != 0 => Vec2::new(0, y.signum()),
            Vec2 { y, .. } if player.body.dashing() => Vec2::new(facing, y.signum()),
            _ => Vec2::new(facing, 0),
        };
        Some(Strike { attacker, victim, is_stomp, heading })
    };
    let strikes = Vec::from_iter(present.iter().filter_map(strike));
    for &strike in &strikes {
        deal_blow(strike, cx);
    }
    for strike in strikes {
        take_blow(strike, cx);
    }
}

fn touched(
    state: &State,
    attacker: usize,
    victims: impl Iterator<Item = usize>,
    before: &[Vec2],
) -> Option<(usize, bool)> {
    let player = &state.players[attacker];
    let is_falling = !player.body.grounded() && player.body.position.y > before[attacker].y;
    if !is_falling && !player.body.dashing() {
        return None;
    }
    let body = player.rect();
    let blow = |victim: usize| {
        let target = state.players[victim].rect();
        let was_above = (before[victim] - before[attacker]).y >= target.size().y * 3 / 4;
        if is_falling && was_above && body.overlaps(target) {
            return Some((victim, true));
        }
        let is_ahead = (before[victim] - before[attacker]).dot(player.body.velocity) >= 0;
        let is_hit = player.body.dashing() && body.grown(DASH_REACH).overlaps(target);
        (is_hit && is_ahead).then_some((victim, false))
    };
    let gap = |&(victim, _): &(usize, bool)| (before[victim] - before[attacker]).length();
    victims.filter_map(blow).min_by_key(gap)
}

/// The victim's side of a blow.
fn take_blow(strike: Strike, cx: &mut TickContext) {
    let attacker = &cx.state.players[strike.attacker];
    let victim = &cx.state.players[strike.victim];
    let by = attacker.id;
    let knock = if strike.is_stomp {
        if cx.tick < victim.combat.stunned_until.saturating_add(STOMP_IMMUNITY_TICKS) {
            return;
        }
        Knock { by, velocity: Vec2::new(0, STOMP_SPEED), stun_ticks: STOMP_STUN_TICKS }
    } else {
        let across = match strike.heading.x {
            0 => side_of(victim, attacker.body.position) * SHOVE_SPEED / 2,
            side => side * SHOVE_SPEED,
        };
        let lift = if strike.heading.y < 0 { 2 * SHOVE_LIFT } else { SHOVE_LIFT };
        Knock { by, velocity: Vec2::new(across, -lift), stun_ticks: SHOVE_STUN_TICKS }
    };
    damage::knock(strike.victim, knock, cx);
}

/// The victim that `player` claims, and whether it was a stomp, if that could have been so.
fn claimed(
    state: &State,
    player: &Player,
    mut victims: impl Iterator<Item = usize>,
    frame: &Frame,
) -> Option<(usize, bool)> {
    let [mark, is_stomp, blows, slot] = frame.input(player.id).claim().to_be_bytes();
    let combat = &player.combat;
    if mark != BLOW_CLAIM || blows != combat.blows.wrapping_add(1) {
        return None;
    }
    let since = |then: Tick| frame.tick.saturating_sub(then);
    let is_stomp = is_stomp != 0;
    let could_have = match is_stomp {
        true => !player.body.grounded() || since(combat.landed_at) <= CLAIM_TICKS,
        false => {
            let is_unspent = combat.last_blow.is_none_or(|blow| blow.at < combat.pressed_at);
            is_unspent && since(combat.pressed_at) <= LUNGE_TICKS
        }
    };
    // They cannot yet have heard of a blow that has just stunned them.
    let is_able = !combat.is_stunned(frame.tick) || since(combat.stopped_until) <= CLAIM_TICKS;
    let victim = victims.find(|&at| state.players[at].slot == slot)?;
    let is_near =
        (state.players[victim].body.position - player.body.position).length() <= CLAIM_REACH;
    (could_have && is_able && is_near).then_some((victim, is_stomp))
}

/// The attacker's side of a blow.
fn deal_blow(strike: Strike, cx: &mut TickContext) {
    let Player { id: victim, slot: victim_slot, .. } = cx.state.players[strike.victim];
    let is_stomp = strike.is_stomp;
    let player = &mut cx.state.players[strike.attacker];
    player.combat.blows = player.combat.blows.wrapping_add(1);
    player.combat.last_blow = Some(Blow { victim_slot, is_stomp, at: cx.tick });
    if is_stomp {
        player.body.launch(STOMP_BOUNCE);
        player.counts.stomps = player.counts.stomps.saturating_add(1);
    } else if !player.combat.is_stunned(cx.tick) {
        player.body.stop_dash();
        player.body.velocity = strike.heading * -RECOIL_SPEED;
        player.combat.stopped_until = cx.tick.saturating_add(HIT_STOP_TICKS + 1);
    }
    player.counts.shoves = player.counts.shoves.saturating_add((!is_stomp).into());
    cx.signals.cue(player.id, if is_stomp { Signal::Bonk } else { Signal::Shove });
    cx.signals.emit(Signal::Hit { by: player.id, player: victim });
}
