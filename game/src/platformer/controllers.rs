//! How players and items move.

use ledgehop_core::physics::{Controller, Tuning};

use super::game_mode::{Condition, PlayRules};
use super::item;
use super::state::Player;

/// Units run in a tick.
pub(super) const RUN_SPEED: i32 = 48;
pub(super) const STOMP_BOUNCE: i32 = 90;
const DASH_TICKS: u8 = 9;
/// How many times faster a player runs with each [haste](Condition::haste).
pub(super) const HASTES: [f32; 5] = [1.2, 1.3, 1.4, 1.5, 1.6];

/// One controller for each running speed, the usual one first.
type BySpeed = [Controller; HASTES.len() + 1];

pub(super) struct Controllers {
    unassisted: BySpeed,
    assisted: BySpeed,
    pub(super) item: Controller,
}

impl Controllers {
    pub(super) fn new(rules: &PlayRules) -> Self {
        let player = |speed: f32, air_jumps: u8| {
            let mut tuning = Tuning::default();
            tuning.run_speed *= speed;
            tuning.dash_ticks = DASH_TICKS;
            tuning.air_jumps = air_jumps;
            if rules.has_flat_dash {
                tuning.dash_end_speed = tuning.run_speed;
                tuning.dash_jump_speed = tuning.run_speed;
            }
            Controller::new(&tuning)
        };
        let speed = |at: usize| at.checked_sub(1).map_or(1.0, |haste| HASTES[haste]);
        let by_speed = |air_jumps| std::array::from_fn(|at| player(speed(at), air_jumps));
        Self { unassisted: by_speed(0), assisted: by_speed(1), item: item::controller() }
    }

    /// The controller of a player who has neither haste nor help.
    pub(super) fn normal(&self) -> &Controller {
        &self.unassisted[0]
    }

    pub(super) fn for_player(&self, player: &Player, condition: Condition) -> &Controller {
        let by_speed = if player.is_assisted { &self.assisted } else { &self.unassisted };
        &by_speed[condition.haste.map_or(0, |haste| usize::from(haste) + 1).min(HASTES.len())]
    }
}
