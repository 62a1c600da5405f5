//! Decides when a player is shown the game's keys.

use ledgehop_core::Session;

use crate::app::couch;
use crate::app::overlays::Chat;
use crate::app::window::Window;
use crate::titles::titled;

/// The game's keys count as learnt after this many presses.
const PRESSES_TO_LEARN: u32 = 12;

#[derive(Default)]
pub(in crate::app) struct KeyHints {
    /// Whether the keys are shown even to someone who has played before, since these keys are new.
    pub(in crate::app) is_forced: bool,
    presses: u32,
    /// The places on the couch that were taken on the last frame.
    places: Vec<usize>,
}

impl KeyHints {
    pub(super) fn count_press(&mut self) {
        self.presses = self.presses.saturating_add(1);
    }

    pub(super) fn players_here(&self) -> usize {
        self.places.len()
    }

    /// Tells whoever has just joined at this machine how to play, and how to leave.
    pub(super) fn follow_couch(&mut self, session: &Session, chat: &mut Chat, window: &Window) {
        let places = couch::places(session);
        let newcomer = places.iter().find(|place| !self.places.contains(place));
        if let (Some(&place), Some(rules)) = (newcomer, session.rules())
            && places.len() == self.places.len() + 1
            && places.len() > 1
        {
            let mapping = window.mapping(&rules);
            let text = format!(
                "Player {} can leave by holding Down and {}.",
                place + 1,
                titled(mapping.main_button())
            );
            chat.inform(&text, window.time);
            self.is_forced = true;
            self.presses = 0;
        }
        self.places = places;
    }

    /// Whether to show the keys. Once they are learnt, that is saved in the settings.
    pub(super) fn are_wanted(&self, window: &mut Window) -> bool {
        let is_learnt = self.presses >= PRESSES_TO_LEARN;
        if is_learnt && window.preferences.value.show_controls {
            // The player was told at the start if their settings cannot be saved.
            window.preferences.update(|preferences| preferences.show_controls = false).ok();
        }
        !is_learnt && (self.is_forced || window.preferences.value.show_controls)
    }
}
