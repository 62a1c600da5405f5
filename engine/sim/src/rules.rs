//! A game with its types erased, so that the netcode is compiled once and picks games at run time.

use std::any::Any;
use std::mem::discriminant;
use std::sync::Arc;

use crate::codec::{self, CodecError, Tree};
use crate::signals::StepOutput;
use crate::{
    Body, Channel, Config, Content, Frame, Game, Input, InputDelay, Layout, LoadError, Mode, Pilot,
    PlayerId, Setting, Signals, Tick, limits, pack, text,
};

/// One game that a server or client can play.
#[derive(Clone, Copy, Debug)]
pub struct Rules(Definition);

impl Rules {
    /// The rules of `G`.
    pub fn of<G: Game>() -> Self {
        const { assert!(!G::MODES.is_empty(), "a game needs at least one mode") };
        const { assert!(G::CHANNELS.len() <= 200, "a game has at most 200 channels") };
        const { assert!(G::OPTIONS.len() <= limits::SETTINGS, "a game has at most 32 options") };
        const { assert!(G::CHOICES.len() <= limits::SETTINGS, "a game has at most 32 choices") };
        const { assert!(G::REWIND_TICKS <= limits::REWIND_TICKS, "a game rewinds at most 60 ticks") };
        Self(Definition {
            options: G::OPTIONS,
            choices: G::CHOICES,
            knows_room: G::KNOWS_ROOM,
            rewind_ticks: G::REWIND_TICKS,
            input_delay: G::INPUT_DELAY,
            has_secrets: G::SECRETS.is_some(),
            name: G::NAME,
            version: G::VERSION,
            unstated_version: G::UNSTATED_VERSION,
            max_players: G::MAX_PLAYERS.min(limits::PLAYERS),
            modes: G::MODES,
            channels: G::CHANNELS,
            controls: G::controls,
            read_level: G::read_level,
            read_brought_level: G::read_brought_level,
            load: |config| Ok(Arc::new(G::load(config)?)),
        })
    }

    /// Its [`Game::NAME`].
    pub fn name(&self) -> &'static str {
        self.0.name
    }

    /// Its [`Game::MODES`].
    pub fn modes(&self) -> &'static [Mode] {
        self.0.modes
    }

    /// Its [`Game::OPTIONS`].
    pub fn options(&self) -> &'static [Setting] {
        self.0.options
    }

    /// Its [`Game::CHOICES`].
    pub fn choices(&self) -> &'static [Setting] {
        self.0.choices
    }

    /// Its [`Game::controls`].
    pub fn controls(&self) -> Layout {
        (self.0.controls)()
    }

    /// Calls its [`Game::read_level`].
    ///
    /// # Errors
    /// If there is no such level, or it cannot be read.
    pub fn read_level(&self, name: &str) -> Result<Content, LoadError> {
        (self.0.read_level)(name)
    }
}

/// All that the engine knows of a game before it is loaded.
#[derive(Clone, Copy, Debug)]
pub struct Definition {
    name: &'static str,
    /// Its [`Game::VERSION`].
    pub version: u32,
    /// Its [`Game::UNSTATED_VERSION`].
    pub unstated_version: Option<u32>,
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

/// What lies behind `rules`.
pub fn definition(rules: &Rules) -> &Definition {
    &rules.0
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

impl Definition {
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

    /// The mode called `name`, or with no name the first.
    ///
    /// # Errors
    /// A sentence that lists the modes.
    pub fn mode(&self, name: Option<&str>) -> Result<Mode, String> {
        let Some(name) = name else { return Ok(self.modes[0]) };
        self.modes.iter().find(|mode| mode.name == name).copied().ok_or_else(|| {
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

/// A game's state, whose type is not known.
pub trait AnyState: Any + Send + Sync {
    /// A copy.
    fn duplicate(&self) -> Box<dyn AnyState>;
    /// It as the codec sees it.
    fn to_tree(&self, before: Option<&Tree>) -> Result<Tree, CodecError>;
    /// `bytes`, and then its own, unless other states could have the same.
    fn append_to(&self, bytes: Vec<u8>) -> Option<Vec<u8>>;
}

impl<S: Clone + serde::Serialize + serde::de::DeserializeOwned + Send + Sync + 'static> AnyState
    for S
{
    fn duplicate(&self) -> Box<dyn AnyState> {
        Box::new(self.clone())
    }

    fn to_tree(&self, before: Option<&Tree>) -> Result<Tree, CodecError> {
        codec::state_to_tree(self, before)
    }

    fn append_to(&self, bytes: Vec<u8>) -> Option<Vec<u8>> {
        // An untagged enum does not say which variant it is.
        if codec::asks_the_data::<S>() { None } else { postcard::to_extend(self, bytes).ok() }
    }
}

/// A [`Pilot`] whose game's type is not known.
pub trait AnyPilot: Send {
    /// Calls [`Pilot::steer`].
    fn steer(
        &mut self,
        game: &dyn Loaded,
        state: &dyn AnyState,
        tick: Tick,
        player: PlayerId,
    ) -> Input;
    /// Calls [`Pilot::recruit`].
    fn recruit(&self, seed: u64) -> Option<Box<dyn AnyPilot>>;
}

struct TypedPilot<G: Game>(Box<dyn Pilot<G>>);

impl<G: Game> AnyPilot for TypedPilot<G> {
    fn steer(
        &mut self,
        game: &dyn Loaded,
        state: &dyn AnyState,
        tick: Tick,
        player: PlayerId,
    ) -> Input {
        let steer = |game| self.0.steer(game, state_of::<G>(state), tick, player);
        game_of::<G>(game).map(steer).unwrap_or_default()
    }

    fn recruit(&self, seed: u64) -> Option<Box<dyn AnyPilot>> {
        Some(Box::new(Self(self.0.recruit(seed)?)))
    }
}

/// [`Game`], for a game whose type is not known. Each is only given states that it made.
pub trait Loaded: Any + Send + Sync {
    /// Calls [`Game::start`].
    fn start(&self, seed: u64) -> Box<dyn AnyState>;
    /// The state that `tree` holds.
    fn read_state(&self, tree: &Tree) -> Result<Box<dyn AnyState>, CodecError>;
    /// Calls [`Game::step`]. A `muted` step collects no signals.
    fn step(&self, state: &mut dyn AnyState, frame: &Frame, muted: bool) -> StepOutput;
    /// Calls [`Game::bodies`], and puts them in order of id.
    fn bodies(&self, state: &dyn AnyState, tick: Tick) -> Vec<Body>;
    /// [`Game::observe`], as MessagePack.
    fn observe(&self, state: &dyn AnyState, tick: Tick) -> Vec<u8>;
    /// [`Game::describe`], as MessagePack.
    fn describe(&self) -> Vec<u8>;
    /// Calls [`Game::objection`].
    fn objection(&self) -> Option<String>;
    /// Calls [`Game::adopt`].
    fn adopt(&self, state: &dyn AnyState, tick: Tick) -> Option<Box<dyn AnyState>>;
    /// Calls [`Game::claim`].
    fn claim(&self, state: &dyn AnyState, tick: Tick, player: PlayerId) -> u32;
    /// Calls [`Game::pilot`].
    fn pilot(&self, seed: u64) -> Option<Box<dyn AnyPilot>>;
    /// Takes out of `state` what a client with these players may not know.
    fn conceal(&self, state: &mut dyn AnyState, viewers: &[PlayerId]);
    /// Whether that client may hear a signal.
    fn may_hear(&self, signal: &[u8], viewers: &[PlayerId]) -> bool;
    /// Whether two signals are the same variant.
    fn is_same_kind(&self, signals: [&[u8]; 2]) -> bool;
}

const OWN_STATE: &str = "a game is only given its own states";

/// `state`, which must be a `G`'s, with its type.
pub fn state_of<G: Game>(state: &dyn AnyState) -> &G::State {
    (state as &dyn Any).downcast_ref().expect(OWN_STATE)
}

/// `game` with its type, if it is a `G`.
pub fn game_of<G: Game>(game: &dyn Loaded) -> Option<&G> {
    (game as &dyn Any).downcast_ref()
}

impl<G: Game> Loaded for G {
    fn start(&self, seed: u64) -> Box<dyn AnyState> {
        Box::new(Game::start(self, seed))
    }

    fn read_state(&self, tree: &Tree) -> Result<Box<dyn AnyState>, CodecError> {
        Ok(Box::new(codec::from_tree::<G::State>(tree)?))
    }

    fn step(&self, state: &mut dyn AnyState, frame: &Frame, muted: bool) -> StepOutput {
        let mut signals = Signals::muted(muted);
        let state = (state as &mut dyn Any).downcast_mut().expect(OWN_STATE);
        Game::step(self, state, frame, &mut signals);
        signals.output
    }

    fn bodies(&self, state: &dyn AnyState, tick: Tick) -> Vec<Body> {
        let mut bodies = Vec::new();
        Game::bodies(self, state_of::<G>(state), tick, &mut bodies);
        bodies.retain(|body| {
            body.position.iter().chain([&body.angle]).all(|value| value.is_finite())
        });
        bodies.sort_by_key(|body| body.id);
        bodies
    }

    fn observe(&self, state: &dyn AnyState, tick: Tick) -> Vec<u8> {
        pack::encode(&Game::observe(self, state_of::<G>(state), tick))
    }

    fn describe(&self) -> Vec<u8> {
        pack::encode(&Game::describe(self))
    }

    fn objection(&self) -> Option<String> {
        Game::objection(self)
    }

    fn adopt(&self, state: &dyn AnyState, tick: Tick) -> Option<Box<dyn AnyState>> {
        Some(Box::new(Game::adopt(self, state_of::<G>(state).clone(), tick)?))
    }

    fn claim(&self, state: &dyn AnyState, tick: Tick, player: PlayerId) -> u32 {
        Game::claim(self, state_of::<G>(state), tick, player)
    }

    fn conceal(&self, state: &mut dyn AnyState, viewers: &[PlayerId]) {
        if let Some(secrets) = G::SECRETS {
            let state = (state as &mut dyn Any).downcast_mut().expect(OWN_STATE);
            (secrets.conceal)(self, state, viewers);
        }
    }

    fn may_hear(&self, signal: &[u8], viewers: &[PlayerId]) -> bool {
        let Some(secrets) = G::SECRETS else { return true };
        pack::decode(signal).is_ok_and(|signal| (secrets.may_hear)(&signal, viewers))
    }

    fn is_same_kind(&self, signals: [&[u8]; 2]) -> bool {
        let kind = |bytes| pack::decode::<G::Signal>(bytes).ok().as_ref().map(discriminant);
        kind(signals[0]) == kind(signals[1])
    }

    fn pilot(&self, seed: u64) -> Option<Box<dyn AnyPilot>> {
        Some(Box::new(TypedPilot(Game::pilot(self, seed)?)))
    }
}
