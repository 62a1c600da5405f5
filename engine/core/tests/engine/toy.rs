//! A game that does little but write down what the engine tells it.

use std::cell::{Cell, RefCell};

use ledgehop_core::*;
use serde::{Deserialize, Serialize};

pub(crate) const DASH: Button = Button(4);
pub(crate) const LEAN: Axis = Axis(0);
pub(crate) const FILES: Channel = Channel::reliable("files");
pub(crate) const VOICE: Channel = Channel::unreliable("voice");
/// The level `forked` goes its own way in each copy of the game on this tick.
pub(crate) const FORK_TICK: Tick = 300;

thread_local! {
    /// What the level `saved` holds, as if it were a file.
    pub(crate) static SAVED: RefCell<Vec<Vec<u8>>> = const { RefCell::new(Vec::new()) };
    static COPIES: Cell<i32> = const { Cell::new(0) };
}

/// `SPEED` stands for the tuning that a later release changes.
pub(crate) struct Toy<const SPEED: u32 = 1> {
    pub(crate) config: Config,
    copy: i32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct State {
    pub(crate) walkers: Vec<Walker>,
    /// Every event but a call, with its tick.
    pub(crate) log: Vec<(Tick, String)>,
    pub(crate) bank: u32,
    /// On the level `noisy`, more change on every tick than a datagram holds, and no client
    /// can work out how.
    noise: Vec<u32>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Walker {
    pub(crate) id: PlayerId,
    pub(crate) slot: u8,
    pub(crate) x: i32,
    pub(crate) input: Input,
    /// How many times up has gone down.
    pub(crate) jumps: u32,
}

/// Adds to the bank, and gives the balance.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Deposit(pub(crate) u32);

impl Call for Deposit {
    const NAME: &str = "deposit";
    type Reply = u32;
}

impl<const SPEED: u32> Game for Toy<SPEED> {
    type State = State;
    /// Every tenth tick.
    type Signal = Tick;

    const NAME: &str = "toy";
    const VERSION: u32 = SPEED;
    const MODES: &[Mode] = &[Mode::free("free", &["plain"]), Mode::matches("duel", &["plain"])];
    const CHANNELS: &[Channel] = &[FILES, VOICE];

    fn controls() -> Layout {
        Layout::arrows().button("dash").axis("lean").with_pointer(Pointer::Own)
    }

    fn read_level(name: &str) -> Result<Content, LoadError> {
        let mut content = Content::default();
        if name == "saved" {
            content.parts =
                SAVED.with_borrow(|files| files.iter().map(|file| Blob::new(&file[..])).collect());
        }
        Ok(content)
    }

    fn load(config: &Config) -> Result<Self, LoadError> {
        if config.parts.iter().any(|part| part.bytes() == b"half") {
            return Err("line 1 stops short".into());
        }
        Ok(Self { config: config.clone(), copy: COPIES.replace(COPIES.get() + 1) })
    }

    fn start(&self, _: u64) -> State {
        State::default()
    }

    fn step(&self, state: &mut State, frame: &Frame, signals: &mut Signals<Tick>) {
        for event in &frame.events {
            let note = match event {
                Event::Join { player, slot } => {
                    state.walkers.push(Walker { id: *player, slot: *slot, ..Walker::default() });
                    format!("join {player}")
                }
                Event::Leave { player } => {
                    state.walkers.retain(|walker| walker.id != *player);
                    format!("leave {player}")
                }
                Event::Message(message) => format!("{} {:?}", message.channel, message.data),
                Event::Call(request) => {
                    if let Some(Deposit(amount)) = request.read() {
                        state.bank += amount;
                        signals.reply::<Deposit>(request, &state.bank);
                    }
                    continue;
                }
                other => format!("{other:?}").to_lowercase(),
            };
            state.log.push((frame.tick, note));
        }
        let forks = self.config.level == "forked" && frame.tick == FORK_TICK;
        for walker in &mut state.walkers {
            let was_up = walker.input.held(Button::UP);
            walker.input = frame.input(walker.id);
            walker.jumps += u32::from(walker.input.held(Button::UP) && !was_up);
            walker.x += walker.input.direction(Button::LEFT, Button::RIGHT) * SPEED as i32;
            walker.x += i32::from(forks) * self.copy;
        }
        if self.config.level == "noisy" {
            let mut rng = Rng::new(frame.tick + self.copy as u64);
            state.noise = (0..600).map(|_| rng.bits() as u32).collect();
        }
        if frame.tick.is_multiple_of(10) {
            signals.emit(frame.tick);
        }
    }

    fn bodies(&self, state: &State, _: Tick, bodies: &mut Vec<Body>) {
        bodies.extend(state.walkers.iter().map(|it| Body::new(it.id, [it.x as f32, 0.0])));
    }

    fn adopt(&self, state: State, _: Tick) -> Option<State> {
        Some(state)
    }

    fn adopt_reloaded(&self, mut state: State, tick: Tick) -> Option<State> {
        state.log.push((tick, "reload".into()));
        Some(state)
    }
}
