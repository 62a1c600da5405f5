//! What a game maker writes.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{
    Body, Channel, Config, Content, Frame, Input, Layout, PlayerId, Saves, Setting, Signals, Tick,
    TuningFile,
};

/// Why a level could not be read or loaded. Any error, or a string, converts to it.
pub type LoadError = Box<dyn std::error::Error + Send + Sync>;

/// The rules of a game. `Self` is the unchanging level, and [`Game::State`] is everything else.
///
/// The same rules run on the server, in prediction, in lockstep, offline and in replays, so
/// [`Game::step`] must depend on nothing but its arguments: no clock, no `HashMap` iteration, no
/// `sin` or `cos` from `std` (use `libm`), and timers that count ticks.
pub trait Game: Sized + Send + Sync + 'static {
    /// The whole truth: plain data, best kept in integers. It is sent and stored by field name, so
    /// old replays open if new fields have `#[serde(default)]` and new enum variants come last.
    /// Keep what comes and goes in a list of [`Thing`](crate::Thing)s.
    type State: Clone + Serialize + DeserializeOwned + Send + Sync + 'static;
    /// What [`Game::step`] reports through [`Signals`]. Use `()` for nothing.
    type Signal: Serialize + DeserializeOwned;

    /// The name for `--game`.
    const NAME: &'static str;
    /// Raise it when the rules change. Programs with different versions refuse to play together,
    /// and checking an older replay says why it differs.
    const VERSION: u32 = 1;
    /// The ways to play. The first is the default.
    const MODES: &'static [Mode] = &[Mode::free("free", &[])];
    /// Channels beyond the four built in.
    const CHANNELS: &'static [Channel] = &[];
    /// The most players that the rules allow.
    const MAX_PLAYERS: usize = crate::limits::PLAYERS;
    /// What the room's leader sets between matches. The rules read it with [`Frame::option`].
    const OPTIONS: &'static [Setting] = &[];
    /// What each player picks between matches. The rules read it with [`Frame::choice`].
    const CHOICES: &'static [Setting] = &[];
    /// Whether frames tell of the room: options, choices, [`Frame::leader`], [`Frame::client_of`]
    /// and [`Frame::is_away`]. By default they do if the game has options or choices. With `false`, those keep their defaults.
    const KNOWS_ROOM: bool = !Self::OPTIONS.is_empty() || !Self::CHOICES.is_empty();
    /// How far back [`Frame::seen_by`] may look, up to 60. A 150 ms round trip with loss needs 24.
    /// With 0 it answers nothing.
    const REWIND_TICKS: Tick = 0;
    /// How long a player's input waits before it shows, unless they choose for themselves.
    const INPUT_DELAY: crate::InputDelay = crate::InputDelay::Ticks(0);
    /// Keeps parts of the state and some signals from some clients, who then get no input but their
    /// own either. Such a game plays only in the `state` sync mode, and a room that a player hosts
    /// ends when they leave. The host, its computer players and its replays know everything.
    const SECRETS: Option<Secrets<Self>> = None;
    /// The types of the progress that the host keeps for the room and for each player; see
    /// [`Save`](crate::Save).
    const SAVES: Saves = Saves::NONE;

    /// A TOML file of the game's numbers, made with [`tuning_file!`](crate::tuning_file) and read with
    /// [`Game::read_tuning`]. The server's copy reaches clients and replays as a level does. In
    /// development it reloads when it is saved, and the state stays as it is.
    const TUNING: Option<TuningFile> = None;

    /// Builds the unchanging part. On a client, `config` came from the server.
    ///
    /// # Errors
    /// If the level is not one that this game can play.
    fn load(config: &Config) -> Result<Self, LoadError>;

    /// The state before anyone has joined.
    fn start(&self, seed: u64) -> Self::State;

    /// Advances `state` by one tick.
    fn step(&self, state: &mut Self::State, frame: &Frame, signals: &mut Signals<Self::Signal>);

    /// Reads the [tuning file](Game::TUNING) into the game's own struct. Call it in [`Game::load`].
    ///
    /// # Errors
    /// If the file does not fit `T`. The error names the line.
    fn read_tuning<T: DeserializeOwned>(config: &Config) -> Result<T, LoadError> {
        Ok(Self::TUNING.ok_or("the game sets no Game::TUNING")?.parse(config)?)
    }

    /// The buttons, axes and pointer that the rules read. [`layout!`](crate::layout) declares them
    /// together with their constants.
    fn controls() -> Layout {
        Layout::arrows()
    }

    /// Reads the level that `--level` or a [`Mode`] names. Only the server calls this.
    ///
    /// # Errors
    /// If there is no such level, or it cannot be read.
    fn read_level(name: &str) -> Result<Content, LoadError> {
        Err(format!("{} has no levels, so it cannot play {name}", Self::NAME).into())
    }

    /// Reads a level that a room's leader has brought. Anyone may have written `file`, so hold it to
    /// limits that keep loading and playing it cheap.
    ///
    /// # Errors
    /// If the game takes no such levels, or not this one.
    fn read_brought_level(_file: &[u8]) -> Result<Content, LoadError> {
        Err(format!("{} takes no levels from players", Self::NAME).into())
    }

    /// Why no match can be played on this level in this mode. The room then says so, and starts none.
    fn objection(&self) -> Option<String> {
        None
    }

    /// Lists what moves, so that the engine can interpolate it and smooth its corrections.
    fn bodies(&self, _state: &Self::State, _tick: Tick, _bodies: &mut Vec<Body>) {}

    /// The plain protocol's `world`. By default it is the whole state.
    fn observe(&self, state: &Self::State, _tick: Tick) -> impl Serialize {
        state
    }

    /// The plain protocol's `level`.
    fn describe(&self) -> impl Serialize {}

    /// The same, for a game whose level changes as it is played. By default it is [`Game::describe`].
    fn describe_now(&self, _state: &Self::State) -> impl Serialize {
        self.describe()
    }

    /// Carries a state over to this level from the one that the rules have
    /// [moved on](Signals::change_level) from. `None` starts afresh. A reload comes here too, unless
    /// the game implements [`Game::adopt_reloaded`].
    fn adopt(&self, _state: Self::State, _tick: Tick) -> Option<Self::State> {
        None
    }

    /// Carries a state over a reload: this level's file was saved while the level was being played.
    /// `None` starts afresh. By default it is [`Game::adopt`].
    fn adopt_reloaded(&self, state: Self::State, tick: Tick) -> Option<Self::State> {
        self.adopt(state, tick)
    }

    /// Says what `player` has just seen happen in their own predicted `state`, or 0 for nothing.
    /// It travels with their input as [`Input::claim`], so the rules can honour what a lagging
    /// player saw. A client can lie, so the rules must check that it is plausible.
    fn claim(&self, _state: &Self::State, _tick: Tick, _player: PlayerId) -> u32 {
        0
    }

    /// A computer player, if the game has them.
    fn pilot(&self, _seed: u64) -> Option<Box<dyn Pilot<Self>>> {
        None
    }
}

/// A computer player. It lives outside the state, and gives the same inputs as a person.
pub trait Pilot<G: Game>: Send {
    /// The input for the tick after `tick`, at which `state` holds.
    fn steer(&mut self, game: &G, state: &G::State, tick: Tick, player: PlayerId) -> Input;

    /// Another for the same world, which may share what this one learns. With `None`, it comes from
    /// [`Game::pilot`]. Pilots must leave nothing in the game, which outlives their world.
    fn recruit(&self, _seed: u64) -> Option<Box<dyn Pilot<G>>> {
        None
    }
}

/// A way to play a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mode {
    /// The name for `--mode`.
    pub name: &'static str,
    /// Its built-in levels. The first is the default.
    pub levels: &'static [&'static str],
    /// Whether it is played in matches, with a lobby between them.
    pub has_matches: bool,
    /// See [`Mode::touring`].
    pub tours: bool,
    /// See [`Mode::counting_in`].
    pub counts_in: bool,
    /// See [`Mode::making_levels`].
    pub makes_levels: bool,
}

impl Mode {
    /// A mode that needs no start, where anyone drops in or out at any time.
    pub const fn free(name: &'static str, levels: &'static [&'static str]) -> Self {
        Self {
            name,
            levels,
            has_matches: false,
            tours: false,
            counts_in: false,
            makes_levels: false,
        }
    }

    /// A mode played from [`Event::Start`](crate::Event::Start) to
    /// [`Event::End`](crate::Event::End).
    pub const fn matches(name: &'static str, levels: &'static [&'static str]) -> Self {
        Self { has_matches: true, ..Self::free(name, levels) }
    }

    /// The same, with its levels played in turn; see [`Signals::next_level`].
    #[must_use]
    pub const fn touring(self) -> Self {
        Self { tours: true, ..self }
    }

    /// The same, for rules that begin a match with a countdown of their own. The room then shows none.
    #[must_use]
    pub const fn counting_in(self) -> Self {
        Self { counts_in: true, ..self }
    }

    /// The same, for a mode in which players make a level. Players on a dedicated server can choose it
    /// only if the server allows their levels.
    #[must_use]
    pub const fn making_levels(self) -> Self {
        Self { makes_levels: true, ..self }
    }
}

/// What each client may know; see [`Game::SECRETS`]. Both functions are given that client's
/// players, of which a spectator has none.
pub struct Secrets<G: Game> {
    pub(crate) conceal: fn(&G, &mut G::State, &[PlayerId]),
    pub(crate) may_hear: fn(&G::Signal, &[PlayerId]) -> bool,
}

impl<G: Game> Secrets<G> {
    /// `conceal` takes out of a copy of the state whatever the client may not know, or has no need
    /// of. Blank any [`Rng`](crate::Rng) too, since it foretells. The client predicts from what is
    /// left, so `step` must cope with that.
    ///
    /// `may_hear` says whether it gets a signal. A cue also goes only to those who can see the body
    /// of the player that it is at.
    pub const fn new(
        conceal: fn(&G, &mut G::State, &[PlayerId]),
        may_hear: fn(&G::Signal, &[PlayerId]) -> bool,
    ) -> Self {
        Self { conceal, may_hear }
    }
}
