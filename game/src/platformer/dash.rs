//! The dash button: when it dashes, and when it throws.

use ledgehop_core::physics::TILE;
use ledgehop_core::{Button, Input, Signals, TICKS_PER_SECOND, Tick};

use super::buttons::{DASH, pointing};
use super::game::{Platformer, RUN_SPEED};
use super::kind::Kind;
use super::signal::Signal;
use super::state::{Player, State};

/// From the start of one dash to the next.
const REST_TICKS: Tick = 27;
/// In co-op, nobody dashes this near a door that is about to shut.
const DOOR_RANGE: i32 = 40 * TILE;
/// A door that is open for longer than this is no race.
const OPEN_FOR_GOOD_TICKS: Tick = 60 * TICKS_PER_SECOND;

impl Platformer {
    /// What is left of `input` for the controller. It has dash only on the tick that one begins.
    pub(super) fn use_dash_button(
        &self,
        state: &mut State,
        at: usize,
        input: Input,
        tick: Tick,
        signals: &mut Signals<Signal>,
    ) -> Input {
        let combat = &mut state.players[at].combat;
        let is_pressed = input.held(DASH) && !combat.is_dash_held;
        combat.is_dash_held = input.held(DASH);
        if is_pressed {
            combat.pressed_at = tick;
        }
        if combat.is_stunned(tick) || tick < combat.stopped_until {
            return Input::default();
        }
        if is_pressed && combat.held.is_some() {
            self.throw(state, at, pointing(input), tick, signals);
        } else if is_pressed && self.can_dash(state, &state.players[at], tick) {
            state.players[at].combat.cooldown_until = tick.saturating_add(REST_TICKS);
            let is_level = self.kind == Kind::Coop;
            return if is_level {
                input.with(Button::UP, false).with(Button::DOWN, false)
            } else {
                input
            };
        }
        input.with(DASH, false)
    }

    /// Whether the button would dash at `tick`.
    pub(super) fn can_dash(&self, state: &State, player: &Player, tick: Tick) -> bool {
        let combat = &player.combat;
        let has_one = player.body.grounded() || !player.body.has_dashed();
        let is_free = combat.held.is_none() && !combat.is_stunned(tick);
        has_one
            && is_free
            && tick >= combat.cooldown_until
            && !self.would_cheat(state, player, tick)
    }

    /// Co-op's puzzles rest on how high a jump is, and how far one can run before a door shuts.
    fn would_cheat(&self, state: &State, player: &Player, tick: Tick) -> bool {
        if self.kind != Kind::Coop {
            return false;
        }
        let mut doors = self.course.doors.iter().zip(&state.doors);
        !player.body.grounded()
            || doors.any(|(door, shut)| {
                shut.opening > 0
                    && shut.held_until.saturating_sub(tick) < OPEN_FOR_GOOD_TICKS
                    && (door.rect.feet() - player.body.position).length() < DOOR_RANGE
                    && !self.is_powered(state, door, |plate| self.is_occupied(state, plate.rect))
            })
    }

    /// Cuts short a dash that has come to where none is allowed.
    pub(super) fn rein_in(&self, state: &mut State, at: usize, tick: Tick) {
        let player = &state.players[at];
        if player.body.dashing() && self.would_cheat(state, player, tick) {
            let body = &mut state.players[at].body;
            body.stop_dash();
            body.velocity.x = body.velocity.x.clamp(-RUN_SPEED, RUN_SPEED);
        }
    }
}
