//! What passes from a client's session to the host that it becomes.

use std::sync::Arc;

use ledgehop_sim::rules::Loaded;
use ledgehop_sim::setup::Setup;
use ledgehop_sim::world::World;
use ledgehop_sim::{Config, LoadError, Rules, Seconds};

use crate::saves::SaveHostId;
use crate::wire::succession::{Handoff, WebExposure};

/// The last host's handoff, and the newest world that a successor has seen.
pub struct MigrationState {
    pub(crate) rules: Rules,
    pub(crate) handoff: Handoff,
    pub(crate) config: Config,
    pub(crate) game: Arc<dyn Loaded>,
    /// The level that a person chose, if the rules have moved on from it and all of it has arrived.
    pub(crate) chosen_level: Option<Config>,
    pub(crate) world: World,
    /// How many successors were ahead of this one.
    pub(crate) turn: usize,
    /// For how long the room that it knows has been out of touch with anyone else.
    pub(crate) apart_s: Seconds,
}

impl MigrationState {
    /// The level that is being played, and the one that a person chose. A chosen level that does not
    /// load is no reason to lose the room, so the level being played then stands in for it.
    pub(crate) fn load_levels(&self) -> Result<[Setup; 2], LoadError> {
        let level = Setup::new(self.rules, self.config.clone(), self.game.clone())?;
        let load = |config: &Config| {
            let game = self.rules.load(config).ok()?;
            Setup::new(self.rules, config.clone(), game).ok()
        };
        let chosen = self.chosen_level.as_ref().and_then(load).unwrap_or_else(|| level.clone());
        Ok([level, chosen])
    }

    /// The id of the saves that the room has been using, if it has any.
    pub fn save_host(&self) -> Option<SaveHostId> {
        self.handoff.saves.as_ref().filter(|_| self.rules.saves.any()).map(|saves| saves.host)
    }

    /// Where the last host took browsers, if it did.
    pub fn web_exposure(&self) -> Option<WebExposure> {
        self.handoff.web
    }
}
