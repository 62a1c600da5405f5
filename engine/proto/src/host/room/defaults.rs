//! What a dedicated room goes back to when it empties: its settings, as the operator has left them.

use ledgehop_sim::{Mode, Picks, RoomStatus};

use super::levels::Levels;
use crate::Command;

pub(super) struct RoomDefaults {
    pub(super) mode: Mode,
    pub(super) source: Option<String>,
    pub(super) is_level_named: bool,
    pub(super) speed: f64,
    pub(super) computers: usize,
    pub(super) options: Picks,
}

impl RoomDefaults {
    pub(super) fn new(levels: &Levels, status: &RoomStatus) -> Self {
        Self {
            mode: levels.current().mode,
            source: levels.current().source.clone(),
            is_level_named: levels.is_named(),
            speed: status.speed,
            computers: status.computers,
            options: status.options.clone(),
        }
    }

    /// Keeps what an operator's command has set, which led to `status`.
    pub(super) fn keep_result(&mut self, command: &Command, status: &RoomStatus) {
        match *command {
            Command::Set(ref typed, _) => {
                let is_it = |(name, _): &(String, String)| name.eq_ignore_ascii_case(typed);
                self.options.extend(status.options.clone().into_iter().filter(is_it));
            }
            Command::Speed(speed) => self.speed = speed,
            Command::Computers(count) => self.computers = count,
            _ => {}
        }
    }

    /// Keeps the level that the operator has just chosen.
    pub(super) fn keep_level(&mut self, levels: &Levels) {
        self.is_level_named = levels.is_named();
        self.mode = levels.current().mode;
        self.source.clone_from(&levels.current().source);
    }
}
