//! A loaded game, its states and its pilots, with their types erased.

use std::any::Any;
use std::mem::discriminant;

use crate::codec::{self, CodecError, Tree};
use crate::signals::StepOutput;
use crate::{Body, Frame, Game, Input, Pilot, PlayerId, Signals, Tick, pack};

/// A game's state, whose type is not known.
pub trait AnyState: Any + Send + Sync {
    /// A copy.
    fn duplicate(&self) -> Box<dyn AnyState>;
    /// It as the codec sees it.
    fn to_tree(&self, before: Option<&Tree>) -> Result<Tree, CodecError>;
    /// The same, with the kind of each value [marked](codec::to_marked_tree).
    fn to_marked_tree(&self) -> Result<Tree, CodecError>;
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

    fn to_marked_tree(&self) -> Result<Tree, CodecError> {
        codec::to_marked_tree(self)
    }

    fn append_to(&self, bytes: Vec<u8>) -> Option<Vec<u8>> {
        // An untagged enum does not say which variant it is.
        if codec::asks_the_data::<S>() {
            None
        } else {
            codec::append_for_checksum(self, bytes).ok()
        }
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

pub(crate) fn erase_pilot<G: Game>(pilot: Box<dyn Pilot<G>>) -> Box<dyn AnyPilot> {
    Box::new(TypedPilot(pilot))
}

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

/// Why a state is carried over to a level that has just been loaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LevelChange {
    /// The rules asked for the level.
    NewLevel,
    /// The file of the level that was being played has been saved.
    Reload,
    /// Only the tuning file has been saved, so the state stays as it is.
    Retune,
}

/// [`Game`], for a game whose type is not known. Each is only given states that it made.
pub trait Loaded: Any + Send + Sync {
    /// Calls [`Game::start`].
    fn start(&self, seed: u64) -> Box<dyn AnyState>;
    /// The state that `tree` holds.
    fn read_state(&self, tree: &Tree) -> Result<Box<dyn AnyState>, CodecError>;
    /// The state that a marked tree holds, which other rules may have written.
    fn read_marked_state(&self, tree: &Tree) -> Result<Box<dyn AnyState>, CodecError>;
    /// Calls [`Game::step`]. A `muted` step collects no signals.
    fn step(&self, state: &mut dyn AnyState, frame: &Frame, muted: bool) -> StepOutput;
    /// Calls [`Game::bodies`], and puts them in order of id.
    fn bodies(&self, state: &dyn AnyState, tick: Tick) -> Vec<Body>;
    /// [`Game::observe`], as MessagePack.
    fn observe(&self, state: &dyn AnyState, tick: Tick) -> Vec<u8>;
    /// [`Game::describe_now`], as MessagePack.
    fn describe(&self, state: &dyn AnyState) -> Vec<u8>;
    /// Calls [`Game::objection`].
    fn objection(&self) -> Option<String>;
    /// Calls [`Game::adopt`] or [`Game::adopt_reloaded`].
    fn adopt(
        &self,
        state: &dyn AnyState,
        tick: Tick,
        change: LevelChange,
    ) -> Option<Box<dyn AnyState>>;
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

pub(crate) fn state_mut_of<G: Game>(state: &mut dyn AnyState) -> &mut G::State {
    (state as &mut dyn Any).downcast_mut().expect(OWN_STATE)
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

    fn read_marked_state(&self, tree: &Tree) -> Result<Box<dyn AnyState>, CodecError> {
        Ok(Box::new(codec::from_marked_tree::<G::State>(tree)?))
    }

    fn step(&self, state: &mut dyn AnyState, frame: &Frame, muted: bool) -> StepOutput {
        let mut signals = Signals::muted(muted);
        Game::step(self, state_mut_of::<G>(state), frame, &mut signals);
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

    fn describe(&self, state: &dyn AnyState) -> Vec<u8> {
        pack::encode(&Game::describe_now(self, state_of::<G>(state)))
    }

    fn objection(&self) -> Option<String> {
        Game::objection(self)
    }

    fn adopt(
        &self,
        state: &dyn AnyState,
        tick: Tick,
        change: LevelChange,
    ) -> Option<Box<dyn AnyState>> {
        let adopt = match change {
            LevelChange::NewLevel => <G as Game>::adopt,
            LevelChange::Reload => G::adopt_reloaded,
            LevelChange::Retune => return Some(state.duplicate()),
        };
        Some(Box::new(adopt(self, state_of::<G>(state).clone(), tick)?))
    }

    fn claim(&self, state: &dyn AnyState, tick: Tick, player: PlayerId) -> u32 {
        Game::claim(self, state_of::<G>(state), tick, player)
    }

    fn conceal(&self, state: &mut dyn AnyState, viewers: &[PlayerId]) {
        if let Some(secrets) = G::SECRETS {
            (secrets.conceal)(self, state_mut_of::<G>(state), viewers);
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
        Game::pilot(self, seed).map(erase_pilot)
    }
}
