//! What a room's leader can set.

use ledgehop_core::{Frame, Setting};
use serde::{Deserialize, Serialize};

use super::kind::Kind;

/// Whether players shove and stomp each other. With `auto` they do, except in free play and co-op.
pub const CONTACT: Setting = Setting::one_of("contact", &["auto", "on", "off"]);
/// How well computer players play.
pub const SKILL: Setting = Setting::one_of("skill", &["normal", "easy", "hard", "mixed"]);
/// The rounds that win a brawl.
pub const FIRST_TO: Setting = Setting::number("first-to", 1, 20, 5).for_modes(&["brawl"]);
/// The games in a party.
pub const GAMES: Setting = Setting::number("party-games", 1, 30, 14).for_modes(&["party"]);

pub(super) const OPTIONS: &[Setting] = &[CONTACT, SKILL, FIRST_TO, GAMES];

pub(super) fn has_contact(frame: &Frame, kind: Kind) -> bool {
    match frame.option(CONTACT) {
        0 => !matches!(kind, Kind::Free | Kind::Coop),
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
