//! How players and items move.

use ledgehop_core::physics::{Controller, Tuning};

use super::game_mode::{Condition, PlayRules};
use super::item;

/// Units run in a tick.
pub(super) const RUN_SPEED: i32 = 48;
pub(super) const STOMP_BOUNCE: i32 = 90;
const DASH_TICKS: u8 = 9;
/// How many times faster a player runs with each [haste](Condition::haste).
pub(super) const HASTES: [f32; 5] = [1.2, 1.3, 1.4, 1.5, 1.6];

pub(super) struct Controllers {
    pub(super) normal: Controller,
    hasty: [Controller; HASTES.len()],
    pub(super) item: Controller,
}

impl Controllers {
    pub(super) fn new(rules: &PlayRules) -> Self {
        let player = |speed: f32| {
            let mut tuning = Tuning::default();
            tuning.run_speed *= speed;
            tuning.dash_ticks = DASH_TICKS;
            if rules.has_flat_dash {
                tuning.dash_end_speed = tuning.run_speed;
                tuning.dash_jump_speed = tuning.run_speed;
            }
            Controller::new(&tuning)
        };
        Self { normal: player(1.0), hasty: HASTES.map(player), item: item::controller() }
    }

    pub(super) fn for_player(&self, condition: Condition) -> &Controller {
        let hasty = |haste: u8| &self.hasty[usize::from(haste).min(HASTES.len() - 1)];
        condition.haste.map_or(&self.normal, hasty)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::platformer::state::Player;

    #[test]
    fn a_players_box_is_the_one_that_the_controller_moves() {
        let player = Player::default();
        assert_eq!(player.rect(), Controllers::new(&PlayRules::DEFAULT).normal.rect(&player.body));
    }
}
