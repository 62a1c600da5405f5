//! A game with its types erased, so that the netcode is compiled once and picks games at run time.

mod loaded;

use std::sync::Arc;

pub use loaded::{AnyPilot, AnyState, LevelChange, Loaded, game_of, state_of};
pub(crate) use loaded::{erase_pilot, state_mut_of};

use crate::{
    Channel, Config, Content, Game, InputDelay, Layout, LoadError, Mode, Saves, Setting, Tick,
    TuningFile, limits, text,
};

/// One game that a server or client can play: all that the engine knows of it before it is loaded.
#[derive(Clone, Copy, Debug)]
pub struct Rules {
    name: &'static str,
    /// Its [`Game::VERSION`].
    pub version: u32,
    /// The most players that both the game and the engine allow.
    pub max_players: usize,
    /// Its [`Game::KNOWS_ROOM`].
    pub knows_room: bool,
    /// Its [`Game::REWIND_TICKS`].
    pub rewind_ticks: Tick,
    /// Its [`Game::INPUT_DELAY`].
    pub input_delay: InputDelay,
    /// Whether it has [`Game::SECRETS`].
    pub has_secrets: bool,
    /// Its [`Game::SAVES`].
    pub saves: Saves,
    /// Its [`Game::TUNING`].
    pub tuning: Option<TuningFile>,
    options: &'static [Setting],
    choices: &'static [Setting],
    modes: &'static [Mode],
    channels: &'static [Channel],
    controls: fn() -> Layout,
    read_level: fn(&str) -> Result<Content, LoadError>,
    /// Its [`Game::read_brought_level`].
    pub read_brought_level: fn(&[u8]) -> Result<Content, LoadError>,
    load: fn(&Config) -> Result<Arc<dyn Loaded>, LoadError>,
}

impl Rules {
    /// The rules of `G`.
    pub fn of<G: Game>() -> Self {
        const { assert!(!G::MODES.is_empty(), "a game needs at least one mode") };
        const { assert!(G::CHANNELS.len() <= 200, "a game has at most 200 channels") };
        const { assert!(G::OPTIONS.len() <= limits::SETTINGS, "a game has at most 32 options") };
        const { assert!(G::CHOICES.len() <= limits::SETTINGS, "a game has at most 32 choices") };
        const { assert!(G::REWIND_TICKS <= limits::REWIND_TICKS, "a game rewinds at most 60 ticks") };
        Self {
            options: G::OPTIONS,
            choices: G::CHOICES,
            knows_room: G::KNOWS_ROOM,
            rewind_ticks: G::REWIND_TICKS,
            input_delay: G::INPUT_DELAY,
            has_secrets: G::SECRETS.is_some(),
            saves: G::SAVES,
            tuning: G::TUNING,
            name: G::NAME,
            version: G::VERSION,
            max_players: G::MAX_PLAYERS.min(limits::PLAYERS),
            modes: G::MODES,
            channels: G::CHANNELS,
            controls: G::controls,
            read_level: G::read_level,
            read_brought_level: G::read_brought_level,
            load: |config| Ok(Arc::new(G::load(config)?)),
        }
    }

    /// Its [`Game::NAME`].
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Its [`Game::MODES`].
    pub fn modes(&self) -> &'static [Mode] {
        self.modes
    }

    /// Its [`Game::OPTIONS`].
    pub fn options(&self) -> &'static [Setting] {
        self.options
    }

    /// Its [`Game::CHOICES`].
    pub fn choices(&self) -> &'static [Setting] {
        self.choices
    }

    /// Its [`Game::controls`].
    pub fn controls(&self) -> Layout {
        (self.controls)()
    }

    /// Calls its [`Game::read_level`].
    ///
    /// # Errors
    /// If there is no such level, or it cannot be read.
    pub fn read_level(&self, name: &str) -> Result<Content, LoadError> {
        (self.read_level)(name)
    }

    /// Reads the level with this built-in name or path, if one is given, and the tuning file.
    ///
    /// # Errors
    /// If there is no such level, or a file cannot be read.
    pub fn read_content(&self, level: Option<&str>) -> Result<Content, LoadError> {
        self.tuned(level.map(self.read_level).transpose()?.unwrap_or_default())
    }

    /// `content`, with the tuning file as it is now.
    pub(crate) fn tuned(&self, mut content: Content) -> Result<Content, LoadError> {
        if let Some(tuning) = self.tuning {
            tuning.add_to(&mut content)?;
        }
        Ok(content)
    }

    /// Whether any of its modes lists this level.
    pub fn lists_level(&self, name: &str) -> bool {
        self.modes.iter().any(|mode| mode.levels.contains(&name))
    }

    /// Calls the game's [`Game::load`].
    ///
    /// # Errors
    /// If the level is not one that the game can play.
    pub fn load(&self, config: &Config) -> Result<Arc<dyn Loaded>, LoadError> {
        (self.load)(config)
    }

    /// Whether the game has computer players. It loads the first level to find out.
    pub fn has_pilots(&self) -> bool {
        let mode = self.modes[0];
        let level = mode.levels.first().copied();
        let content = level.and_then(|level| (self.read_level)(level).ok()).unwrap_or_default();
        let config = Config::new(mode.name, level.unwrap_or_default(), content);
        self.load(&config).is_ok_and(|game| game.pilot(0).is_some())
    }

    /// The mode called `name` in either case, or with no name the first.
    ///
    /// # Errors
    /// A sentence that lists the modes.
    pub fn mode(&self, name: Option<&str>) -> Result<Mode, String> {
        let Some(name) = name else { return Ok(self.modes[0]) };
        text::find_named(self.modes, |mode| mode.name, name).copied().ok_or_else(|| {
            let names = Vec::from_iter(self.modes.iter().map(|mode| mode.name)).join(", ");
            let name = text::cut(name, limits::LABEL_BYTES);
            format!("{} has no mode {name:?}; choose from {names}", self.name)
        })
    }

    /// The channel called `name`.
    pub fn channel(&self, name: &str) -> Option<DeclaredChannel> {
        let all = Channel::BUILT_IN.iter().chain(self.channels).copied();
        let (index, channel) = (0..).zip(all).find(|(_, channel)| channel.name == name)?;
        Some(DeclaredChannel { channel, index, reliable: channel.reliable })
    }
}

/// A channel that a game has.
#[derive(Clone, Copy, Debug)]
pub struct DeclaredChannel {
    /// The channel.
    pub channel: Channel,
    /// Its place among the game's channels, the built-in ones first.
    pub index: u8,
    /// Whether its messages arrive once and in order.
    pub reliable: bool,
}
