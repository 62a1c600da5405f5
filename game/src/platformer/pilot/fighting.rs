//! When a computer player shoves or throws, and what it does as a ghost.

use ledgehop_core::physics::navigation::Move;
use ledgehop_core::physics::{TILE, Vec2};
use ledgehop_core::{Input, Rng, Tick};

use super::aim::Aim;
use super::barrier::BarrierField;
use super::choice::{Choice, MoveEvaluator};
use super::personality::Personality;
use super::situation::Situation;
use crate::platformer::buttons::{DASH, arrows};
use crate::platformer::damage::is_exposed;
use crate::platformer::options::Skill;
use crate::platformer::{ItemKind, Player, State, Tactic};

const DASH_RANGE: i32 = 4 * TILE;
const DASH_SPEED: i32 = 128;
/// A lunge is a dash that steers back after this long.
const LUNGE_TICKS: u32 = 9;
/// Outside a fight, a shove may lengthen the way to the aim by this much.
const DETOUR_TICKS: i64 = 12;

/// Which of the eight directions passes within `width` of `offset`.
fn way_to(offset: Vec2, width: i32) -> Option<Vec2> {
    let ways = [[1, 0], [-1, 0], [1, -1], [-1, -1], [1, 1], [-1, 1], [0, -1]].map(Vec2::from);
    ways.into_iter().find(|&way| (way.with_length(offset.length()) - offset).length() <= width)
}

/// Where each possible victim will be, relative to the player, when something of this speed arrives.
/// The nearest is first, so that no seat is picked on.
fn targets(situation: Situation<'_>, speed: i32) -> impl Iterator<Item = Vec2> {
    let Situation { state, tick, me, .. } = situation;
    let can_be_hit =
        move |other: &&Player| is_exposed(state, other, tick) && !situation.is_chaser(other);
    let mut offsets = Vec::from_iter(situation.rivals().filter(can_be_hit).map(|other| {
        let offset = other.body.position - me.body.position;
        offset + Vec2::new(other.body.velocity.x, 0) * (offset.length() / speed).min(20)
    }));
    offsets.sort_by_key(|offset| offset.length());
    offsets.into_iter()
}

pub(super) fn shove(
    situation: Situation,
    aim: Aim,
    field: &BarrierField,
    rng: &mut Rng,
) -> Option<Choice> {
    let Situation { state, tick, me, personality, .. } = situation;
    let is_chaser = situation.is_chaser(me);
    if !state.has_contact || is_chaser || !situation.can_dash() || !is_exposed(state, me, tick) {
        return None;
    }
    let mut near = targets(situation, DASH_SPEED).filter(|offset| offset.length() <= DASH_RANGE);
    let way = near.find_map(|offset| way_to(offset, TILE * 3 / 4))?;
    let is_fight = matches!(situation.tactic(), Tactic::Fight { .. });
    if !rng.chance(if is_fight { personality.aggression } else { personality.aggression / 4.0 }) {
        return None;
    }
    let evaluator = MoveEvaluator::new(situation, aim, field);
    if is_fight {
        let lunge = evaluator.evaluate(Move::dash(way).returning(LUNGE_TICKS), 0);
        return (lunge.is_safe() || personality.skill == Skill::Easy).then_some(lunge);
    }
    let dash = evaluator.evaluate(Move::dash(way), 0);
    let is_on_the_way =
        evaluator.remaining().is_some_and(|now| dash.remaining <= now + DETOUR_TICKS);
    (dash.is_safe() && is_on_the_way).then_some(dash)
}

pub(super) fn throw(situation: Situation, rng: &mut Rng) -> Option<Input> {
    let Situation { me, personality, .. } = situation;
    let kind = me.combat.held.filter(|_| !me.combat.is_dash_held)?;
    let range = match kind {
        ItemKind::Bomb if personality.skill == Skill::Easy => 0..8 * TILE,
        ItemKind::Bomb => 4 * TILE..9 * TILE,
        ItemKind::Peel => 0..6 * TILE,
        ItemKind::Ball | ItemKind::Snowball => 0..9 * TILE,
    };
    let mut near =
        targets(situation, kind.throwing_speed()).filter(|it| range.contains(&it.length()));
    let way = near.find_map(|offset| way_to(offset, TILE));
    // Full hands cannot dash, so what finds no target is thrown away in the end.
    let chance = if way.is_some() { personality.aggression } else { 0.003 };
    rng.chance(chance).then(|| arrows(way.unwrap_or_default()).with(DASH, true))
}

/// A ghost goes for whoever is winning.
pub(super) fn steer_ghost(
    state: &State,
    me: &Player,
    tick: Tick,
    personality: &Personality,
    rng: &mut Rng,
) -> Input {
    let offset_of = |other: &Player| other.body.position - me.body.position;
    let living = state.players.iter().filter(|other| other.in_play() && !other.sides_with(me));
    let target = living.max_by_key(|other| (other.tally.score, -offset_of(other).length()));
    let Some(offset) = target.map(offset_of) else { return Input::default() };
    let is_near = offset.length() < 2 * TILE;
    let blows =
        is_near && tick >= me.combat.cooldown_until && rng.chance(personality.aggression / 2.0);
    arrows(offset / (3 * TILE / 2)).with(DASH, blows)
}
