//! Sound, captions and motion, as the player wants them.

use std::cell::RefCell;

use ledgehop_platform::{IS_BROWSER, system};

use super::program::AppConfig;
use crate::audio::Speaker;
use crate::preferences::{LOUDEST, Preferences};
use crate::world::{Captions, Feedback};

pub(super) struct FeedbackOutputs {
    pub(super) speaker: Option<Speaker>,
    pub(super) captions: RefCell<Captions>,
    system_reduces_motion: bool,
}

impl FeedbackOutputs {
    /// Takes the program's sounds. A controller has none, since the shared screen plays them.
    pub(super) fn open(program: &mut AppConfig, is_controller: bool) -> Self {
        let sounds = std::mem::take(&mut program.sounds);
        Self {
            speaker: (!is_controller).then(|| Speaker::open(sounds)).flatten(),
            captions: RefCell::new(Captions::new(std::mem::take(&mut program.captions))),
            system_reduces_motion: system::prefers_less_motion(),
        }
    }

    pub(super) fn update(&mut self, passed: f32, preferences: &Preferences) {
        // Only a browser answers quickly enough to be asked on every frame.
        if IS_BROWSER {
            self.system_reduces_motion = system::prefers_less_motion();
        }
        // Squaring makes equal steps sound equal.
        let share = |volume: u8| (f32::from(volume) / f32::from(LOUDEST)).powi(2);
        if let Some(speaker) = &mut self.speaker {
            speaker.update(passed, share(preferences.sound), share(preferences.music));
        }
    }

    pub(super) fn as_wanted(&self, preferences: &Preferences) -> Feedback<'_> {
        Feedback {
            speaker: self.speaker.as_ref(),
            captions: preferences.captions.then_some(&self.captions),
            shakes: preferences.shake,
            reduces_motion: preferences.reduce_motion.unwrap_or(self.system_reduces_motion),
        }
    }
}
