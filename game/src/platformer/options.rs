//! What a room's leader can set in several modes, and what each player can choose.

use ledgehop_core::{Frame, Setting};
use serde::{Deserialize, Serialize};

/// Whether players shove and stomp each other. With `auto`, the mode decides.
pub const CONTACT: Setting = Setting::one_of("contact", &["auto", "on", "off"])
    .shown_as("Shoving", &[(0, "As the mode has it"), (1, "On"), (2, "Off")]);
/// How well computer players play.
pub const SKILL: Setting =
    Setting::one_of("skill", &["normal", "easy", "hard", "mixed"]).shown_as("Computer skill", &[]);
const TEAM_MODES: &[&str] = &["brawl", "tag"];
/// Whether two teams play against each other.
pub const TEAMS: Setting = Setting::switch("teams", false).for_modes(TEAM_MODES);
/// A player's team.
pub const TEAM: Setting =
    Setting::one_of("team", &["red", "blue"]).spread().for_modes(TEAM_MODES).only_with(TEAMS);
/// Whether a player has a second jump in the air, and is thrown only half as far by a hit.
pub const ASSIST: Setting = Setting::switch("assist", false).shown_as("Extra help", &[]);

pub(super) const COMMON_OPTIONS: &[Setting] = &[CONTACT, SKILL, TEAMS];
pub(super) const CHOICES: &[Setting] = &[TEAM, ASSIST];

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
    /// `picked` is the value of [`SKILL`].
    pub(super) fn of_slot(picked: i32, slot: u8) -> Self {
        let all = [Self::Normal, Self::Easy, Self::Hard];
        let mixed = all[usize::from(slot) % all.len()];
        all.get(picked as usize).copied().unwrap_or(mixed)
    }
}
