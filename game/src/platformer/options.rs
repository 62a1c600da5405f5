//! What a room's leader can set in every mode.

use ledgehop_core::{Frame, Setting};
use serde::{Deserialize, Serialize};

/// Whether players shove and stomp each other. With `auto`, the mode decides.
pub const CONTACT: Setting = Setting::one_of("contact", &["auto", "on", "off"]);
/// How well computer players play.
pub const SKILL: Setting = Setting::one_of("skill", &["normal", "easy", "hard", "mixed"]);

pub(super) const COMMON_OPTIONS: &[Setting] = &[CONTACT, SKILL];

pub(super) fn has_contact(frame: &Frame, by_default: bool) -> bool {
    match frame.option(CONTACT) {
        0 => by_default,
        picked => picked == 1,
    }
}

/// How well the computer plays someone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Skill {
    #[default]
    Normal,
    Easy,
    Hard,
}

impl Skill {
    pub(super) fn of_slot(frame: &Frame, slot: u8) -> Self {
        let all = [Self::Normal, Self::Easy, Self::Hard];
        let mixed = all[usize::from(slot) % all.len()];
        all.get(frame.option(SKILL) as usize).copied().unwrap_or(mixed)
    }
}
