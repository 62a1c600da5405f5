//! What a dedicated room goes back to when it empties: its settings, as the operator has left them.

use ledgehop_sim::{Mode, Picks, RoomStatus};

use super::setup::Setup;
use crate::{Command, RoomSettings};

pub(super) struct Home {
    pub(super) mode: Mode,
    pub(super) source: Option<String>,
    pub(super) is_level_named: bool,
    pub(super) speed: f64,
    pub(super) computers: usize,
    pub(super) options: Picks,
}

impl Home {
    pub(super) fn new(setup: &Setup, settings: &RoomSettings, options: Picks) -> Self {
        Self {
            mode: setup.mode,
            source: setup.source.clone(),
            is_level_named: settings.level.is_some(),
            speed: 1.0,
            computers: settings.computers,
            options,
        }
    }

    /// Takes in a command of the operator's that has been carried out.
    pub(super) fn follow(&mut self, command: &Command, result: &RoomStatus) {
        match *command {
            Command::Set(ref typed, _) => {
                let is_it = |(name, _): &(String, String)| name.eq_ignore_ascii_case(typed);
                self.options.extend(result.options.clone().into_iter().filter(is_it));
            }
            Command::Speed(speed) => self.speed = speed,
            Command::Computers(count) => self.computers = count,
            _ => {}
        }
    }

    pub(super) fn settle_on(&mut self, setup: &Setup, is_named: bool) {
        self.is_level_named = is_named;
        self.mode = setup.mode;
        self.source.clone_from(&setup.source);
    }

    pub(super) fn is(&self, setup: &Setup) -> bool {
        self.mode.name == setup.mode.name && self.source == setup.source
    }
}
