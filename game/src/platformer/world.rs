//! The order in which everything moves on one tick, in every mode.

use ledgehop_core::physics::{self, Crate, Mover, MoverKind};
use ledgehop_core::{TICKS_PER_SECOND, Tick, limits};

use super::controllers::Controllers;
use super::course::Course;
use super::game_mode::{GameMode, TickContext};
use super::ground;
use super::object_id::ObjectId;
use super::pieces::MOST_PIECES;
use super::player_step::PlayerStep;
use super::state::State;
use super::{contact, doors, throwing};

/// Outside a match, coins and enemies come back after this long.
const RETURN_TICKS: Tick = 15 * TICKS_PER_SECOND;

pub(super) fn step(mode: &dyn GameMode, controllers: &Controllers, cx: &mut TickContext) {
    if cx.state.round.is_none() {
        cx.state.gone.retain(|&(_, since)| cx.tick.saturating_sub(since) < RETURN_TICKS);
    }
    // A state from elsewhere may hold more than can be simulated in reasonable time.
    cx.state.crates.truncate(cx.course.crates.len());
    cx.state.players.truncate(limits::PLAYERS);
    cx.state.pieces.truncate(MOST_PIECES);
    doors::step(cx.rules, cx.course, cx.state, cx.tick);
    let mut movers = machinery(cx.course, cx.state, cx.tick);
    step_crates(cx.course, cx.state, &mut movers);

    let before = Vec::from_iter(cx.state.players.iter().map(|player| player.body.position));
    let mut order = Vec::from_iter(0..cx.state.players.len());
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

/// The platforms, doors and pieces at `tick`.
fn machinery(course: &Course, state: &State, tick: Tick) -> Vec<Mover> {
    let time = state.course_time(tick);
    let platforms = (0..course.platforms.len()).map(|index| course.platform_mover(index, time));
    let pieces = state.pieces.iter().enumerate();
    let pieces = pieces.filter_map(|(index, piece)| piece.mover(index, time));
    platforms.chain(doors::movers(course, state)).chain(pieces).collect()
}

fn step_crates(course: &Course, state: &mut State, movers: &mut Vec<Mover>) {
    let mut crates = Vec::from_iter(state.crates.iter().map(|&(item, _)| item));
    physics::step_crates(&mut crates, &course.terrain, movers);
    let homes = state.crates.iter_mut().zip(crates).zip(&course.crates);
    for (index, (((item, warps), stepped), home)) in homes.enumerate() {
        let moved = stepped.position - item.position;
        *item = stepped;
        if ground::destroys(&course.terrain, item.rect()) {
            *item = Crate::at(home.rect.feet());
            *warps = warps.wrapping_add(1);
        } else {
            let id = ObjectId::Crate(index).id();
            movers.push(Mover::new(id, MoverKind::Loose, item.rect(), moved));
        }
    }
}
