//! A loaded level and mode, which the rules, the observer and the computer players all work on.

use ledgehop_core::physics::{Controller, Crate, Rect, Tuning};
use ledgehop_core::{Config, LoadError, PlayerId, Tick};
use ledgehop_level::Level;

use super::course::{Course, Prop};
use super::kind::Kind;
use super::state::{Player, State};

/// How much faster whoever is "it" runs.
const IT_SPEED: f32 = 1.2;

/// A level and a mode, ready to play.
pub struct Platformer {
    /// The mode.
    pub kind: Kind,
    /// The level as it was read, with its art.
    pub level: Level,
    /// The level as the rules see it.
    pub course: Course,
    pub(super) runner: Controller,
    chaser: Controller,
}

impl Platformer {
    pub(super) fn new(config: &Config) -> Result<Self, LoadError> {
        let level = Level::from_config(config)?;
        let mut tuning = Tuning::default();
        let runner = Controller::new(&tuning);
        tuning.run_speed *= IT_SPEED;
        Ok(Self {
            kind: Kind::named(&config.mode)?,
            course: Course::new(&level)?,
            level,
            runner,
            chaser: Controller::new(&tuning),
        })
    }

    /// The box that `player` fills.
    pub fn rect(&self, player: &Player) -> Rect {
        self.runner.rect(&player.body)
    }

    pub(super) fn controller(&self, state: &State, player: PlayerId) -> &Controller {
        if state.it() == Some(player) { &self.chaser } else { &self.runner }
    }

    /// Puts the level and the players back at the start. Scores stay.
    pub(super) fn reset(&self, state: &mut State, tick: Tick) {
        state.epoch = tick;
        state.resets = state.resets.wrapping_add(1);
        self.furnish(state);
        for player in &mut state.players {
            player.progress = Default::default();
            player.place(self.course.spawn(player.slot));
        }
    }

    pub(super) fn furnish(&self, state: &mut State) {
        let placed = |home: &Prop| (Crate::at(home.rect.feet()), state.resets);
        state.crates = self.course.crates.iter().map(placed).collect();
        state.doors = vec![Default::default(); self.course.doors.len()];
        state.gone.clear();
    }
}
