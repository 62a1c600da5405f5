//! A player's ship, and how it answers the controls.

use ledgehop_core::physics::{TILE, Vec2};
use ledgehop_core::{Axis, Button, Input, PlayerId, Tick, layout};
use serde::{Deserialize, Serialize};

use super::flight::{FIELD, Flight, TURN, heading};

layout! {
    pub(super) fn layout: arrows;
    /// Fires, as down does.
    pub const FIRE: Button = "fire";
    /// Turns, as left and right do.
    pub const STEER: Axis = "steer";
}

/// Each ship's lives at the start.
pub const LIVES: u8 = 3;
pub(super) const SHIP_RADIUS: i32 = TILE * 3 / 8;
/// In 1/[`TURN`] of a circle a tick.
pub(super) const TURN_RATE: i32 = 14;
const THRUST: i32 = 14;
pub(super) const SHIELD_TICKS: Tick = 150;

/// One player's ship.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Ship {
    /// Who flies it.
    pub id: PlayerId,
    /// Their slot, which picks its colour.
    pub slot: u8,
    /// Where it is and how it drifts.
    pub flight: Flight,
    /// Where it points, in 1/[`TURN`] of a circle clockwise from the right.
    pub angle: u16,
    /// Whether its engine is on.
    pub thrusting: bool,
    /// Lives left.
    pub lives: u8,
    /// Its share of the total.
    pub score: u32,
    /// When it was hit, until it is launched again.
    pub wrecked_at: Option<Tick>,
    /// Until when rocks cannot hurt it.
    pub shielded_until: Tick,
    pub(super) loaded_at: Tick,
}

impl Ship {
    pub(super) fn launch(&mut self, tick: Tick) {
        self.angle = (u16::from(self.slot % 4) * (TURN / 4) + TURN * 3 / 4) % TURN;
        let place = FIELD / 2 + heading(self.angle, 2 * TILE);
        self.flight.restart(place);
        self.wrecked_at = None;
        self.shielded_until = tick.saturating_add(SHIELD_TICKS);
    }

    /// How far it must turn to face `offset`, the shorter way round.
    pub(super) fn turn_toward(&self, offset: Vec2) -> i32 {
        let full = i32::from(TURN);
        let radians = libm::atan2(offset.y.into(), offset.x.into());
        let wanted = (radians / std::f64::consts::TAU * f64::from(TURN)) as i32;
        (wanted - i32::from(self.angle) + full / 2).rem_euclid(full) - full / 2
    }

    pub(super) fn steer(&mut self, input: Input) {
        let stick = input.direction(Button::LEFT, Button::RIGHT) * 127 + input.axis(STEER);
        let turn = match input.pointer() {
            Some(pointer) if stick == 0 => {
                self.turn_toward(Vec2::from(pointer) - self.flight.position())
            }
            _ => stick * TURN_RATE / 127,
        };
        let angle = i32::from(self.angle) + turn.clamp(-TURN_RATE, TURN_RATE);
        self.angle = angle.rem_euclid(TURN.into()) as u16;
        self.thrusting = input.held(Button::UP);
        self.flight.accelerate(heading(self.angle, if self.thrusting { THRUST } else { 0 }));
    }
}
