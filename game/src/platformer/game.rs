//! A level and a mode, loaded and ready to play.

use std::sync::Arc;

use ledgehop_core::physics::Vec2;
use ledgehop_core::{Config, LoadError};
use ledgehop_level::Level;

use super::controllers::Controllers;
use super::course::Course;
use super::game_mode::{GameMode, ModeSetup};
use super::modes::{self, FreePlay, Minigame};
use super::sketch_cache::SketchCache;
use super::spawning;
use super::state::{Player, State};
use super::survey_cache::SurveyCache;
use crate::sketch::Sketch;

/// A level and a mode, ready to play.
pub struct Platformer {
    /// The level as it was read, with its art.
    pub level: Level,
    /// The level as the rules see it.
    pub course: Arc<Course>,
    mode: Box<dyn GameMode>,
    pub(super) controllers: Controllers,
    pub(super) surveys: SurveyCache,
    /// The games on levels that are being edited.
    edited: SketchCache<Self>,
}

impl Platformer {
    pub(super) fn from_config(config: &Config) -> Result<Self, LoadError> {
        let found = modes::ALL.iter().find(|spec| spec.listing.name == config.mode);
        let spec = found.ok_or_else(|| format!("this version has no mode {:?}", config.mode))?;
        let level = (spec.read_level)(config)?;
        let course = Course::new(&level)?;
        let mode = (spec.load)(ModeSetup { config, course: &course, all_modes: modes::ALL })?;
        Ok(Self::new(level, course, mode))
    }

    fn new(level: Level, course: Course, mode: Box<dyn GameMode>) -> Self {
        let controllers = Controllers::new(mode.rules());
        let (surveys, edited) = (SurveyCache::default(), SketchCache::new());
        Self { level, course: course.into(), mode, controllers, surveys, edited }
    }

    /// The room's mode.
    pub fn mode(&self) -> &dyn GameMode {
        &*self.mode
    }

    /// The mode whose rounds are played. In a party, that is the one that this level is for.
    pub fn played(&self) -> &dyn GameMode {
        self.mode.played()
    }

    /// Where `player` would come back after a death.
    pub fn respawn_point(&self, state: &State, player: &Player) -> Vec2 {
        spawning::respawn_point(self.mode.rules(), &self.course, state, player)
    }

    /// The mode and level that a party's vote means by `number`.
    pub fn minigame(state: &State, number: u8) -> Option<Minigame<'_>> {
        modes::minigame(modes::ALL, state, number)
    }

    /// What a party is voting on.
    pub fn offers<'a>(&self, state: &'a State) -> Vec<Minigame<'a>> {
        let numbers = state.party.iter().flat_map(|party| &party.offers);
        numbers.filter_map(|&number| Self::minigame(state, number)).collect()
    }

    /// What a party's last vote chose.
    pub fn chosen_minigame<'a>(&self, state: &'a State) -> Option<Minigame<'a>> {
        modes::chosen_minigame(modes::ALL, state)
    }

    /// Free play on a level that is being edited.
    pub fn built_from(&self, sketch: &Arc<Sketch>) -> Option<Arc<Self>> {
        self.edited.get(sketch, || {
            let level = sketch.import().ok()?.level;
            let course = Course::new(&level).ok()?;
            Some(Self::new(level, course, Box::new(FreePlay)))
        })
    }

    /// Free play on the level that `state` holds, if it holds one.
    pub fn on_edited_level(&self, state: &State) -> Option<Arc<Self>> {
        self.built_from(state.sketch()?)
    }
}
