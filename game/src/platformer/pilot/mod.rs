//! Computer players.

use ledgehop_core::{Input, Pilot, PlayerId, Tick};

use super::{Platformer, State};

/// What all of a level's computer players have learned about getting around it.
#[derive(Default)]
pub(super) struct Atlas;

pub(super) struct Computer;

impl Computer {
    pub(super) fn new(_seed: u64) -> Self {
        Self
    }
}

impl Pilot<Platformer> for Computer {
    fn steer(&mut self, _: &Platformer, _: &State, _: Tick, _: PlayerId) -> Input {
        Input::default()
    }
}
