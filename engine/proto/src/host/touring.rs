//! How the host moves to the levels that the rules ask for.

use super::Host;
use super::levels::Loading;
use super::setup::LevelJob;

impl Host {
    pub(super) fn is_touring(&self) -> bool {
        self.ticker.setup().mode.tours && !self.levels.is_named && !self.settings.step_on_input
    }

    pub(super) fn move_on(&mut self) {
        let setup = self.ticker.setup();
        let round_trip = setup.mode.levels.iter().chain(setup.mode.levels.first());
        let next = round_trip.skip_while(|&&level| level != setup.config.level).nth(1);
        if let Some(level) = next.filter(|_| self.is_touring()) {
            self.move_on_to(level);
        }
    }

    /// Starts back to the level that the rules moved on from, if they have.
    pub(super) fn return_to_departure(&mut self) {
        if !self.levels.is_loading()
            && let Some(job) = self.levels.departure.take()
        {
            let why = Loading::Chosen { by: None, is_named: self.levels.is_named };
            self.begin_loading(why, job);
        }
    }

    pub(super) fn move_on_to(&mut self, level: &str) {
        if !self.rules.modes().iter().any(|mode| mode.levels.contains(&level)) {
            tracing::warn!("the rules ask for the level {level:?}, which no mode lists");
            return;
        }
        // What someone has chosen wins.
        if !self.levels.is_loading() {
            self.note_departure();
            self.load(Loading::Onward, self.ticker.setup().mode, Some(level.into()), None);
        }
    }

    pub(super) fn move_back(&mut self) {
        if !self.levels.is_loading() {
            let job = self.note_departure().clone();
            self.begin_loading(Loading::Onward, job);
        }
    }

    fn note_departure(&mut self) -> &LevelJob {
        let here = || LevelJob::repeating(self.rules, self.ticker.setup());
        self.levels.departure.get_or_insert_with(here)
    }
}
