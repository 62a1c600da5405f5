//! Those who are out of a brawl fly about, and blow at those who are not.

use ledgehop_core::physics::{TILE, Vec2};
use ledgehop_core::{Frame, Signals, TICKS_PER_SECOND, Tick};

use crate::platformer::buttons::{DASH, JUMP, pointing};
use crate::platformer::damage::{self, Knock, is_exposed, side_of};
use crate::platformer::game_mode::PlayRules;
use crate::platformer::{Course, Player, Signal, Stage, State};

const RISING_TICKS: Tick = 45;
const FLYING_SPEED: i32 = 36;
const GUST_REACH: i32 = 5 * TILE / 2;
const GUST_COOLDOWN_TICKS: Tick = 3 * TICKS_PER_SECOND;

/// Whether `player` is a ghost at `tick`.
pub(super) fn is_ghost(state: &State, player: &Player, tick: Tick) -> bool {
    let has_risen = player.hurt_at.is_some_and(|at| tick.saturating_sub(at) >= RISING_TICKS);
    has_risen && state.is_at(Stage::Running)
}

pub(super) fn step(
    rules: &PlayRules,
    course: &Course,
    state: &mut State,
    frame: &Frame,
    signals: &mut Signals<Signal>,
) {
    let bounds = course.terrain.bounds();
    for at in 0..state.players.len() {
        if !is_ghost(state, &state.players[at], frame.tick) {
            continue;
        }
        let ghost = &mut state.players[at];
        let input = frame.input(ghost.id);
        let way = pointing(input);
        let Vec2 { x, y } = ghost.body.position + way.with_length(FLYING_SPEED);
        ghost.body.position = Vec2::new(x.clamp(0, bounds.max.x), y.clamp(TILE, bounds.max.y));
        if way.x != 0 {
            ghost.body.faces_left = way.x < 0;
        }
        if (input.held(DASH) || input.held(JUMP)) && frame.tick >= ghost.combat.cooldown_until {
            ghost.combat.cooldown_until = frame.tick.saturating_add(GUST_COOLDOWN_TICKS);
            signals.cue(ghost.id, Signal::Gust);
            blow(rules, state, at, frame.tick);
        }
    }
}

fn blow(rules: &PlayRules, state: &mut State, ghost: usize, tick: Tick) {
    let by = state.players[ghost].id;
    let from = state.players[ghost].body.position;
    for at in 0..state.players.len() {
        let player = &state.players[at];
        if is_exposed(state, player, tick) && (player.body.position - from).length() <= GUST_REACH {
            let velocity = Vec2::new(side_of(player, from) * 56, -44);
            damage::knock(rules, state, at, Knock { by, velocity, stun_ticks: 8 }, tick);
            let counts = &mut state.players[ghost].counts;
            counts.gusts = counts.gusts.saturating_add(1);
        }
    }
}
