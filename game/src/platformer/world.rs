//! The order in which everything moves on one tick, in every mode.

use ledgehop_core::physics::{self, Crate, Mover, MoverKind};
use ledgehop_core::{TICKS_PER_SECOND, Tick, limits};
use smallvec::SmallVec;

use super::controllers::Controllers;
use super::course::Course;
use super::game_mode::{GameMode, TickContext};
use super::object_id::ObjectId;
use super::pieces::MOST_PIECES;
use super::player_step::PlayerStep;
use super::signal::Signal;
use super::state::{PerPlayer, State};
use super::{contact, destruction, doors, ground, throwing};

/// Outside a match, coins, enemies, broken ground and fallen bridges come back after this long.
const RETURN_TICKS: Tick = 15 * TICKS_PER_SECOND;

/// Most levels have so few that a tick needs no allocation.
type Movers = SmallVec<[Mover; 16]>;

pub(super) fn step(mode: &dyn GameMode, controllers: &Controllers, cx: &mut TickContext) {
    if cx.state.round.is_none() {
        cx.state.gone.retain(|&(_, since)| cx.tick.saturating_sub(since) < RETURN_TICKS);
        if cx.state.damaged_at.is_some_and(|at| cx.tick.saturating_sub(at) >= RETURN_TICKS) {
            destruction::repair(cx.course, cx.state);
        }
    }
    // A state from elsewhere may hold more than can be simulated in reasonable time.
    cx.state.crates.truncate(cx.course.crates.len());
    cx.state.players.truncate(limits::PLAYERS);
    cx.state.pieces.truncate(MOST_PIECES);
    doors::step(cx.rules, cx.course, cx.state, cx.tick);
    let mut movers = Movers::new();
    add_machinery(cx.course, cx.state, cx.tick, &mut movers);
    step_structures(&mut movers, cx);
    step_crates(cx.course, cx.state, &mut movers);

    let before = PerPlayer::from_iter(cx.state.players.iter().map(|player| player.body.position));
    let mut order = PerPlayer::from_iter(0..cx.state.players.len());
    let stacking = cx.rules.heads_are_solid(cx.state);
    if stacking {
        // Lowest first, so that a head has moved before whoever stands on it does.
        order.sort_by_key(|&at| std::cmp::Reverse(cx.state.players[at].body.position.y));
    }
    for at in order {
        PlayerStep { mode, at, cx }.run(controllers, &movers);
        let player = &cx.state.players[at];
        if stacking && player.in_play() {
            let id = ObjectId::Head(player.id).id();
            let moved = player.body.position - before[at];
            movers.push(Mover::new(id, MoverKind::OneWay, player.rect(), moved));
        }
    }
    if cx.state.has_contact {
        contact::step(mode, &before, cx);
    }
    throwing::step(&controllers.item, &movers, cx);
}

/// Adds the platforms, doors and pieces at `tick`.
fn add_machinery(course: &Course, state: &State, tick: Tick, movers: &mut Movers) {
    let time = state.course_time(tick);
    movers.extend((0..course.platforms.len()).map(|index| course.platform_mover(index, time)));
    movers.extend(doors::movers(course, state));
    movers.extend(state.pieces.iter().enumerate().filter_map(|(at, piece)| piece.mover(at, time)));
}

/// Moves the planks among `movers`, and adds them to those.
fn step_structures(movers: &mut Movers, cx: &mut TickContext) {
    let Some(world) = &mut cx.state.rigid else { return };
    let step = world.step(cx.course.terrain_now(&cx.state.terrain), movers);
    *movers = Movers::from_vec(step.movers);
    for (_, place) in step.broken {
        let [x, y] = place.in_tiles();
        cx.signals.emit(Signal::BridgeBroke { x, y });
    }
}

fn step_crates(course: &Course, state: &mut State, movers: &mut Movers) {
    let mut crates = SmallVec::<[_; 16]>::from_iter(state.crates.iter().map(|&(item, _)| item));
    let terrain = course.terrain_now(&state.terrain);
    physics::step_crates(&mut crates, terrain, movers);
    let homes = state.crates.iter_mut().zip(crates.iter().copied()).zip(&course.crates);
    for (index, (((item, warps), stepped), home)) in homes.enumerate() {
        let moved = stepped.position - item.position;
        *item = stepped;
        if ground::destroys(terrain, item.rect()) {
            *item = Crate::at(home.rect.feet());
            *warps = warps.wrapping_add(1);
        } else {
            let id = ObjectId::Crate(index).id();
            movers.push(Mover::new(id, MoverKind::Loose, item.rect(), moved));
        }
    }
}
