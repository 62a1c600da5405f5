//! Picking things up and throwing them, and what they do.

use ledgehop_core::physics::{Character, Controller, Controls, Mover, TILE, Terrain, Vec2};
use ledgehop_core::{PlayerId, Things, Tick};

use super::damage::{self, Knock, is_exposed, side_of};
use super::game_mode::TickContext;
use super::item::{Item, ItemKind};
use super::signal::Signal;
use super::state::State;
use super::{destruction, ground};

const MOST_ITEMS: usize = 48;
/// From the throw to the blast.
pub const FUSE_TICKS: Tick = 60;
/// How long a blast is seen for.
pub const BLAST_TICKS: Tick = 20;
/// Whoever threw something, and their team, are safe from it for this long.
const OWN_GRACE_TICKS: Tick = 45;
const PEEL_TICKS: Tick = 900;
/// In a mode with damage, a bomb knocks out whoever is this near.
const DEADLY_REACH: i32 = 3 * TILE / 2;
/// A bomb throws whoever is this near.
const BLAST_REACH: i32 = 7 * TILE / 2;
/// The slot that makes the level's own items.
const NOBODY: u8 = u8::MAX;

pub(super) fn put(state: &mut State, kind: ItemKind, feet: Vec2, tick: Tick) {
    let item = Item { kind, body: Character::at(feet), ..Item::default() };
    state.items.spawn(NOBODY, tick, |id| Item { id, ..item });
}

/// Throws what the player at `at` holds. Each part of `aim` is from -1 to 1. If both are 0, the item
/// goes the way that the player faces.
pub(super) fn throw(at: usize, aim: Vec2, cx: &mut TickContext) {
    let player = &mut cx.state.players[at];
    let Some(kind) = player.combat.held.take() else { return };
    let facing = Vec2::new(player.body.facing(), 0);
    let aim = if aim == Vec2::ZERO { facing } else { aim };
    let mut body = Character::at(player.body.position - Vec2::new(0, TILE / 4));
    body.velocity = aim.with_length(kind.throwing_speed());
    if aim.y == 0 {
        body.velocity.y = -28;
    }
    player.combat.threw_at = cx.tick;
    cx.signals.cue(player.id, Signal::Throw);
    let item = Item { kind, body, thrown: Some((player.id, cx.tick)), ..Item::default() };
    cx.state.items.spawn(player.slot, cx.tick, |id| Item { id, ..item });
}

/// One tick of all the items that nobody holds.
pub(super) fn step(controller: &Controller, movers: &[Mover], cx: &mut TickContext) {
    let mut items = std::mem::take(&mut cx.state.items);
    items.drain(..items.len().saturating_sub(MOST_ITEMS));
    items.retain_mut(|item| {
        if let Some(at) = item.burst_at {
            return cx.tick.saturating_sub(at) < BLAST_TICKS;
        }
        let terrain = cx.course.terrain_now(&cx.state.terrain);
        let has_bumped = fly(terrain, controller, item, movers);
        if ground::destroys(terrain, item.rect()) {
            return false;
        }
        match item.thrown {
            None => !is_taken(item, cx),
            Some(throw) => act(item, throw, has_bumped, cx),
        }
    });
    cx.state.items = items;
}

fn is_taken(item: &Item, cx: &mut TickContext) -> bool {
    let takers = cx.state.players.iter_mut().filter(|player| {
        let is_able = player.combat.held.is_none() && !player.combat.is_stunned(cx.tick);
        is_able && player.in_play() && player.rect().overlaps(item.rect())
    });
    let nearest = takers.min_by_key(|player| (player.body.position - item.body.position).length());
    let Some(player) = nearest else { return false };
    player.combat.held = Some(item.kind);
    cx.signals.cue(player.id, Signal::Take);
    true
}

/// Lets a thrown item hit, explode or come to rest. Returns false once it is used up.
fn act(item: &mut Item, throw: (PlayerId, Tick), has_bumped: bool, cx: &mut TickContext) -> bool {
    let (by, thrown_at) = throw;
    let age = cx.tick.saturating_sub(thrown_at);
    let thrower = cx.state.player(by);
    let struck = cx.state.players.iter().enumerate().filter(|(_, player)| {
        (!thrower.is_some_and(|it| it.sides_with(player)) || age > OWN_GRACE_TICKS)
            && is_exposed(cx.state, player, cx.tick)
            && player.rect().overlaps(item.rect())
    });
    let nearest = struck.min_by_key(|(_, it)| (it.body.position - item.body.position).length());
    let victim = nearest.map(|(at, _)| at);
    match (item.kind, victim) {
        (ItemKind::Bomb, _) if victim.is_some() || age >= FUSE_TICKS => {
            explode(item.rect().centre(), by, cx);
            item.burst_at = Some(cx.tick);
            true
        }
        (_, Some(at)) => {
            strike(at, item, by, cx);
            item.body.velocity = Vec2::new(item.body.velocity.x / -6, -40);
            item.thrown = None;
            item.kind == ItemKind::Ball
        }
        (ItemKind::Ball, None) => {
            if item.body.velocity.length() < 30 && item.body.grounded() {
                item.thrown = None;
            }
            true
        }
        (ItemKind::Snowball, None) => !has_bumped,
        (ItemKind::Bomb | ItemKind::Peel, None) => age < PEEL_TICKS,
    }
}

fn strike(at: usize, item: &Item, by: PlayerId, cx: &mut TickContext) {
    let player = &cx.state.players[at];
    let facing = player.body.facing();
    let away = match item.body.velocity.x.signum() {
        0 => side_of(player, item.body.position),
        side => side,
    };
    let (velocity, stun_ticks, cue) = match item.kind {
        ItemKind::Peel => (Vec2::new(facing * 100, -64), 50, Signal::Slip),
        ItemKind::Snowball => (Vec2::new(away * 40, -20), 80, Signal::Freeze),
        ItemKind::Ball | ItemKind::Bomb => (Vec2::new(away * 140, -56), 28, Signal::Struck),
    };
    cx.signals.cue(player.id, cue);
    damage::knock(at, Knock { by, velocity, stun_ticks }, cx);
    cx.state.players[at].combat.is_frozen = item.kind == ItemKind::Snowball;
    credit_hit(cx.state, by, at);
}

fn explode(centre: Vec2, by: PlayerId, cx: &mut TickContext) {
    let [x, y] = centre.in_tiles();
    cx.signals.emit(Signal::Blast { x, y });
    destruction::set_off_bomb(cx.state, centre, cx.tick);
    for at in 0..cx.state.players.len() {
        let player = &cx.state.players[at];
        let gap = (player.rect().centre() - centre).length();
        if gap > BLAST_REACH || !is_exposed(cx.state, player, cx.tick) {
            continue;
        }
        let velocity = Vec2::new(side_of(player, centre) * 120, -90);
        damage::knock(at, Knock { by, velocity, stun_ticks: 30 }, cx);
        credit_hit(cx.state, by, at);
        if gap <= DEADLY_REACH && cx.rules.has_damage {
            damage::hurt(at, None, cx);
        }
    }
}

/// Moves `item`. Returns true if it has met a wall or the ground.
fn fly(terrain: &Terrain, controller: &Controller, item: &mut Item, movers: &[Mover]) -> bool {
    let across = item.body.velocity.x;
    let was_flying = !item.body.grounded();
    let moves = controller.step(&mut item.body, Controls::default(), terrain, movers);
    let has_met_wall = was_flying && across != 0 && item.body.velocity.x == 0;
    if has_met_wall {
        item.body.velocity.x = across / -3;
    }
    if item.kind == ItemKind::Peel && moves.landed.is_some() {
        item.body.velocity.x = 0;
    }
    has_met_wall || moves.landed.is_some()
}

fn credit_hit(state: &mut State, by: PlayerId, victim: usize) {
    let victim = state.players[victim].id;
    if let Some(player) = state.players.iter_mut().find(|it| it.id == by && it.id != victim) {
        player.counts.hits = player.counts.hits.saturating_add(1);
    }
}
