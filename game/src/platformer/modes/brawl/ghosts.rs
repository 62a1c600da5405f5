//! Those who are out of a brawl fly about, and blow at those who are not.

use ledgehop_core::physics::{TILE, Vec2};
use ledgehop_core::{TICKS_PER_SECOND, Tick};

use crate::platformer::buttons::{DASH, JUMP, pointing};
use crate::platformer::damage::{self, Knock, is_exposed, side_of};
use crate::platformer::game_mode::TickContext;
use crate::platformer::{Player, Signal, Stage, State};

const RISING_TICKS: Tick = 45;
const FLYING_SPEED: i32 = 36;
const GUST_REACH: i32 = 5 * TILE / 2;
/// The speed that a gust gives a small body right beside it.
const GUST_SPEED: i32 = 40;
const GUST_COOLDOWN_TICKS: Tick = 3 * TICKS_PER_SECOND;

/// Whether `player` is a ghost at `tick`.
pub(super) fn is_ghost(state: &State, player: &Player, tick: Tick) -> bool {
    let has_risen = player.hurt_at.is_some_and(|at| tick.saturating_sub(at) >= RISING_TICKS);
    has_risen && state.is_at(Stage::Running)
}

pub(super) fn step(cx: &mut TickContext) {
    let bounds = cx.course.terrain.bounds();
    for at in 0..cx.state.players.len() {
        if !is_ghost(cx.state, &cx.state.players[at], cx.tick) {
            continue;
        }
        let ghost = &mut cx.state.players[at];
        let input = cx.frame.input(ghost.id);
        let way = pointing(input);
        let Vec2 { x, y } = ghost.body.position + way.with_length(FLYING_SPEED);
        ghost.body.position = Vec2::new(x.clamp(0, bounds.max.x), y.clamp(TILE, bounds.max.y));
        if way.x != 0 {
            ghost.body.faces_left = way.x < 0;
        }
        if (input.held(DASH) || input.held(JUMP)) && cx.tick >= ghost.combat.cooldown_until {
            ghost.combat.cooldown_until = cx.tick.saturating_add(GUST_COOLDOWN_TICKS);
            cx.signals.cue(ghost.id, Signal::Gust);
            blow(at, cx);
        }
    }
}

fn blow(ghost: usize, cx: &mut TickContext) {
    let by = cx.state.players[ghost].id;
    let from = cx.state.players[ghost].body.position;
    if let Some(world) = &mut cx.state.rigid {
        world.blast(from, GUST_REACH, GUST_SPEED);
    }
    for at in 0..cx.state.players.len() {
        let player = &cx.state.players[at];
        let distance = || (player.body.position - from).length();
        let is_rival = !player.sides_with(&cx.state.players[ghost]);
        if is_rival && is_exposed(cx.state, player, cx.tick) && distance() <= GUST_REACH {
            let velocity = Vec2::new(side_of(player, from) * 56, -44);
            damage::knock(at, Knock { by, velocity, stun_ticks: 8 }, cx);
            let counts = &mut cx.state.players[ghost].counts;
            counts.gusts = counts.gusts.saturating_add(1);
        }
    }
}
