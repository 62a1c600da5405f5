//! A game with its types erased, so that the netcode is compiled once and picks games at run time.

use std::any::Any;
use std::sync::Arc;

use crate::codec::{self, CodecError, Tree};
use crate::signals::Said;
use crate::{
    Body, Channel, Config, Content, Frame, Game, Input, Layout, LoadError, Mode, Pilot, PlayerId,
    Signals, Tick, pack,
};

/// One game that a server or client can play.
#[derive(Clone, Copy, Debug)]
pub struct Rules {
    pub name: &'static str,
    pub version: u32,
    modes: &'static [Mode],
    channels: &'static [Channel],
    pub max_players: usize,
    controls: fn() -> Layout,
    read_level: fn(&str) -> Result<Content, LoadError>,
    pub load: fn(&Config) -> Result<Arc<dyn Loaded>, LoadError>,
}

impl Rules {
    /// The rules of `G`.
    pub fn of<G: Game>() -> Self {
        const { assert!(!G::MODES.is_empty(), "a game needs at least one mode") };
        const { assert!(G::CHANNELS.len() <= 200, "a game has at most 200 channels") };
        Self {
            name: G::NAME,
            version: G::VERSION,
            modes: G::MODES,
            channels: G::CHANNELS,
            max_players: G::MAX_PLAYERS.min(crate::limits::PLAYERS),
            controls: G::controls,
            read_level: G::read_level,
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

    pub fn mode(&self, name: &str) -> Result<Mode, String> {
        self.modes.iter().find(|mode| mode.name == name).copied().ok_or_else(|| {
            let names = Vec::from_iter(self.modes.iter().map(|mode| mode.name)).join(", ");
            let name = String::from_iter(name.chars().take(crate::limits::LABEL_BYTES));
            format!("{} has no mode {name:?}; choose from {names}", self.name)
        })
    }

    /// A channel, and its place among them all.
    pub fn channel(&self, name: &str) -> Option<(u8, Channel)> {
        let all = Channel::BUILT_IN.iter().chain(self.channels).copied();
        (0..).zip(all).find(|(_, channel)| channel.name == name)
    }
}

pub trait AnyState: Any + Send + Sync {
    fn duplicate(&self) -> Box<dyn AnyState>;
    fn to_tree(&self) -> Result<Tree, CodecError>;
}

impl<S: Clone + serde::Serialize + Send + Sync + 'static> AnyState for S {
    fn duplicate(&self) -> Box<dyn AnyState> {
        Box::new(self.clone())
    }

    fn to_tree(&self) -> Result<Tree, CodecError> {
        codec::to_tree(self)
    }
}

pub type AnyPilot = Box<dyn FnMut(&dyn Loaded, &dyn AnyState, Tick, PlayerId) -> Input + Send>;

/// [`Game`], for a game whose type is not known. Each is only given states that it made.
pub trait Loaded: Any + Send + Sync {
    fn start(&self, seed: u64) -> Box<dyn AnyState>;
    fn read_state(&self, tree: &Tree) -> Result<Box<dyn AnyState>, CodecError>;
    fn step(&self, state: &mut dyn AnyState, frame: &Frame, muted: bool) -> Said;
    fn bodies(&self, state: &dyn AnyState, tick: Tick) -> Vec<Body>;
    fn observe(&self, state: &dyn AnyState, tick: Tick) -> Vec<u8>;
    fn describe(&self) -> Vec<u8>;
    fn adopt(&self, state: &dyn AnyState, tick: Tick) -> Option<Box<dyn AnyState>>;
    fn claim(&self, state: &dyn AnyState, tick: Tick, player: PlayerId) -> u32;
    fn pilot(&self, seed: u64) -> Option<AnyPilot>;
}

const OWN_STATE: &str = "a game is only given its own states";

pub fn state_of<G: Game>(state: &dyn AnyState) -> &G::State {
    (state as &dyn Any).downcast_ref().expect(OWN_STATE)
}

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

    fn step(&self, state: &mut dyn AnyState, frame: &Frame, muted: bool) -> Said {
        let mut signals = Signals::muted(muted);
        Game::step(
            self,
            (state as &mut dyn Any).downcast_mut().expect(OWN_STATE),
            frame,
            &mut signals,
        );
        signals.said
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

    fn adopt(&self, state: &dyn AnyState, tick: Tick) -> Option<Box<dyn AnyState>> {
        Some(Box::new(Game::adopt(self, state_of::<G>(state).clone(), tick)?))
    }

    fn claim(&self, state: &dyn AnyState, tick: Tick, player: PlayerId) -> u32 {
        Game::claim(self, state_of::<G>(state), tick, player)
    }

    fn pilot(&self, seed: u64) -> Option<AnyPilot> {
        let mut pilot: Box<dyn Pilot<G>> = Game::pilot(self, seed)?;
        Some(Box::new(move |game, state, tick, player| {
            let steer = |game| pilot.steer(game, state_of::<G>(state), tick, player);
            game_of::<G>(game).map(steer).unwrap_or_default()
        }))
    }
}
