//! A game of which one copy has the wrong rules.

use std::cell::Cell;

use ledgehop_core::*;

thread_local! {
    /// How many sound copies load before the wrong one.
    pub(crate) static WRONG_AFTER: Cell<Option<u32>> = const { Cell::new(None) };
}

pub(crate) struct Flawed<G> {
    game: G,
    is_wrong: bool,
}

impl<G: Game> Game for Flawed<G> {
    type State = G::State;
    type Signal = G::Signal;
    const NAME: &str = G::NAME;
    const VERSION: u32 = G::VERSION;
    const MODES: &[Mode] = G::MODES;
    const OPTIONS: &[Setting] = G::OPTIONS;
    const MAX_PLAYERS: usize = G::MAX_PLAYERS;

    fn controls() -> Layout {
        G::controls()
    }

    fn read_level(name: &str) -> Result<Content, LoadError> {
        G::read_level(name)
    }

    fn load(config: &Config) -> Result<Self, LoadError> {
        let before = WRONG_AFTER.get();
        WRONG_AFTER.set(before.and_then(|copies| copies.checked_sub(1)));
        Ok(Self { game: G::load(config)?, is_wrong: before == Some(0) })
    }

    fn start(&self, seed: u64) -> G::State {
        self.game.start(seed)
    }

    fn step(&self, state: &mut G::State, frame: &Frame, signals: &mut Signals<G::Signal>) {
        if !(self.is_wrong && frame.tick.is_multiple_of(7)) {
            self.game.step(state, frame, signals);
        }
    }

    fn bodies(&self, state: &G::State, tick: Tick, bodies: &mut Vec<Body>) {
        self.game.bodies(state, tick, bodies);
    }

    fn adopt(&self, state: G::State, tick: Tick) -> Option<G::State> {
        self.game.adopt(state, tick)
    }

    fn adopt_reloaded(&self, state: G::State, tick: Tick) -> Option<G::State> {
        self.game.adopt_reloaded(state, tick)
    }

    fn claim(&self, state: &G::State, tick: Tick, player: PlayerId) -> u32 {
        self.game.claim(state, tick, player)
    }
}
