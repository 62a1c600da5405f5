//! The platformer: free play, making a level, and matches of race, tag, co-op, brawl, traps and party.

mod awards;
mod bodies;
mod buttons;
mod combat;
mod contact;
mod course;
mod cursor;
mod dash;
mod distances;
mod emotes;
mod game;
mod graph;
mod item;
mod kind;
mod knock;
mod levels;
mod making;
mod modes;
mod object_id;
mod observe;
pub mod options;
mod pieces;
mod pilot;
mod signal;
mod sketch_cache;
mod sparse;
mod state;
mod throwing;
mod world;

pub use awards::Award;
pub use buttons::{DASH, JUMP};
pub use combat::Combat;
pub use course::{Course, Door, Patrol, Plate, Platform, Prop};
pub use cursor::Cursor;
pub use emotes::Emote;
pub use game::Platformer;
pub use item::{Item, ItemKind};
pub use kind::Kind;
pub use knock::MOST_BRUISES;
use ledgehop_core::{
    Body, Channel, Config, Content, Event, Frame, Game, Layout, LoadError, Mode, Pilot, PlayerId,
    Setting, Signals, Tick,
};
pub use levels::Minigame;
pub use modes::{LIVES, SUDDEN_DEATH_TICKS, TrapsVerdict};
pub use object_id::ObjectId;
use options::Skill;
pub use pieces::{Piece, PieceKind};
use serde::Serialize;
pub use signal::Signal;
pub use state::{
    DoorState, Face, Party, Player, Progress, Results, Round, Stage, Standing, State, Tally,
};
pub use throwing::{BLAST_TICKS, FUSE_TICKS};

use crate::sketch::{Sketch, Workshop};

impl Game for Platformer {
    type State = State;
    type Signal = Signal;

    const NAME: &'static str = "platformer";
    const VERSION: u32 = 2;
    const MODES: &'static [Mode] = levels::MODES;
    const CHANNELS: &'static [Channel] = &[Workshop::CURSORS];
    const OPTIONS: &'static [Setting] = options::OPTIONS;

    fn controls() -> Layout {
        Layout::arrows().button("jump").button("dash")
    }

    fn read_level(name: &str) -> Result<Content, LoadError> {
        Ok(levels::import_level(name)?.into_content())
    }

    fn read_brought_level(file: &[u8]) -> Result<Content, LoadError> {
        Ok(Sketch::from_bytes(file)?.import()?.into_content())
    }

    fn objection(&self) -> Option<String> {
        let needs_goal =
            matches!(self.kind, Kind::Race | Kind::Coop | Kind::Traps) && !self.is_party;
        (needs_goal && self.course.goals.is_empty())
            .then(|| "the level has no goal, so race, co-op and traps cannot start on it".into())
    }

    fn load(config: &Config) -> Result<Self, LoadError> {
        Self::new(config)
    }

    fn start(&self, seed: u64) -> State {
        let mut state = State { rng: ledgehop_core::Rng::new(seed), ..State::default() };
        self.furnish(&mut state);
        state.custom_level.clone_from(&self.custom_level);
        state.workshop =
            self.sketch_cache.as_ref().map(|it| Workshop::new(seed as u32, it.first.clone()));
        state
    }

    fn step(&self, state: &mut State, frame: &Frame, signals: &mut Signals<Signal>) {
        self.take_orders(state, frame, signals);
        let sketch = state.sketch().cloned();
        self.as_of(sketch.as_ref(), |game| game.play_tick(state, frame, signals));
    }

    fn bodies(&self, state: &State, tick: Tick, bodies: &mut Vec<Body>) {
        self.as_of(state.sketch(), |game| game.list_bodies(state, tick, bodies));
    }

    fn observe(&self, state: &State, tick: Tick) -> impl Serialize {
        self.as_of(state.sketch(), |game| observe::world(game, state, tick))
    }

    fn describe(&self) -> impl Serialize {
        observe::level(self)
    }

    fn adopt(&self, mut state: State, tick: Tick) -> Option<State> {
        if self.custom_level.is_some() {
            state.custom_level.clone_from(&self.custom_level);
        }
        if self.arrive(&mut state, tick) {
            return Some(state);
        }
        self.move_in(&mut state);
        self.sketch_cache.is_none().then_some(state)
    }

    fn claim(&self, state: &State, tick: Tick, player: PlayerId) -> u32 {
        match modes::tag::claim(state, tick, player) {
            0 => contact::claim(state, tick, player),
            tagged => tagged,
        }
    }

    fn pilot(&self, seed: u64) -> Option<Box<dyn Pilot<Self>>> {
        Some(Box::new(pilot::Computer::new(seed)))
    }
}

impl Platformer {
    fn play_tick(&self, state: &mut State, frame: &Frame, signals: &mut Signals<Signal>) {
        for event in &frame.events {
            match *event {
                Event::Call(ref request) => emotes::take(state, request, frame, signals),
                Event::Join { player, slot } => self.join(state, player, slot, frame.tick),
                Event::Leave { player } => state.players.retain(|other| other.id != player),
                Event::Start => self.start_match(state, frame),
                Event::End => self.end_match(state, frame.tick),
                _ => {}
            }
        }
        state.has_contact = options::has_contact(frame, self.kind);
        for player in &mut state.players {
            player.skill = Skill::of_slot(frame, player.slot);
        }
        self.step_world(state, frame, signals);
        self.step_round(state, frame, signals);
    }
}
