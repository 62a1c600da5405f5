//! The platformer: free play, and matches of race, tag, co-op, brawl, traps and party.

mod awards;
mod buttons;
mod contact;
mod course;
mod dash;
mod distances;
mod emotes;
mod game;
mod graph;
mod hand;
mod item;
mod kind;
mod knock;
mod levels;
mod modes;
mod observe;
pub mod options;
mod pieces;
mod pilot;
mod signal;
mod sparse;
mod state;
mod thing;
mod throwing;
mod tussle;
mod world;

pub use awards::Award;
pub use buttons::{DASH, JUMP};
pub use course::{Course, Door, Patrol, Plate, Platform, Prop};
pub use emotes::Emote;
pub use game::Platformer;
pub use hand::Hand;
pub use item::{Item, ItemKind};
pub use kind::Kind;
pub use knock::MOST_BRUISES;
use ledgehop_core::physics::{Rect, TILE, Vec2};
use ledgehop_core::{
    Body, BodyId, Config, Content, Event, Frame, Game, Layout, LoadError, Mode, Pilot, PlayerId,
    Setting, Signals, Tick,
};
pub use levels::Venue;
pub use modes::{FINISH_POINTS, LIVES, SUDDEN_DEATH_TICKS, TrapsVerdict};
use options::Skill;
pub use pieces::{Piece, PieceKind};
use serde::Serialize;
pub use signal::Signal;
pub use state::{
    DoorState, Face, Party, Player, Progress, Results, Round, Stage, Standing, State, Tally,
};
pub use thing::Thing;
pub use throwing::{BLAST_TICKS, FUSE_TICKS};
pub use tussle::Tussle;

impl Game for Platformer {
    type State = State;
    type Signal = Signal;

    const NAME: &'static str = "platformer";
    const VERSION: u32 = 2;
    const UNSTATED_VERSION: Option<u32> = Some(1);
    const MODES: &'static [Mode] = levels::MODES;
    const OPTIONS: &'static [Setting] = options::OPTIONS;

    fn controls() -> Layout {
        Layout::arrows().button("jump").button("dash")
    }

    fn read_level(name: &str) -> Result<Content, LoadError> {
        Ok(levels::import_level(name)?.into_content())
    }

    fn load(config: &Config) -> Result<Self, LoadError> {
        Self::new(config)
    }

    fn start(&self, seed: u64) -> State {
        let mut state = State { rng: ledgehop_core::Rng::new(seed), ..State::default() };
        self.furnish(&mut state);
        state
    }

    fn step(&self, state: &mut State, frame: &Frame, signals: &mut Signals<Signal>) {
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

    fn bodies(&self, state: &State, tick: Tick, bodies: &mut Vec<Body>) {
        let body = |id: BodyId, rect: Rect| {
            Body::new(id, rect.centre().in_tiles()).size(rect.size().in_tiles()).touchable(true)
        };
        let time = state.course_time(tick);
        for (index, platform) in self.course.platforms.iter().enumerate() {
            bodies
                .push(body(Thing::Platform(index).into(), platform.rect(time)).warps(state.resets));
        }
        for (index, enemy) in self.course.enemies.iter().enumerate() {
            bodies.push(body(Thing::Enemy(index).into(), enemy.rect(time)).warps(state.resets));
        }
        for (index, (item, warps)) in state.crates.iter().enumerate() {
            bodies.push(body(Thing::Crate(index).into(), item.rect()).warps(*warps));
        }
        for (index, piece) in state.pieces.iter().enumerate() {
            let is_moving = piece.swing() != Vec2::ZERO;
            let placed = body(Thing::Piece(index).into(), piece.rect(time)).warps(state.resets);
            if is_moving {
                bodies.push(placed);
            }
        }
        for item in &state.items {
            bodies.push(body(item.id.into(), item.rect()));
        }
        let is_close_play = state.round.is_some() && matches!(self.kind, Kind::Tag | Kind::Coop);
        let players_touch = is_close_play || state.has_contact;
        for player in &state.players {
            let placed = body(player.id.into(), self.rect(player)).warps(player.warps);
            bodies.push(placed.touchable(players_touch).riding(player.riding().map(BodyId::from)));
        }
    }

    fn observe(&self, state: &State, tick: Tick) -> impl Serialize {
        observe::world(self, state, tick)
    }

    fn describe(&self) -> impl Serialize {
        observe::level(self)
    }

    fn adopt(&self, mut state: State, tick: Tick) -> Option<State> {
        if self.arrive(&mut state, tick) {
            return Some(state);
        }
        state.resets = state.resets.wrapping_add(1);
        self.furnish(&mut state);
        for player in &mut state.players {
            player.progress.checkpoint = None;
            // Ground may have been drawn under their feet, so a little higher counts as staying.
            let raised = (0..=4).map(|half_tiles| Vec2::new(0, -half_tiles * TILE / 2));
            let lift =
                raised.into_iter().find(|&by| self.course.has_room(self.rect(player).moved(by)));
            match lift {
                Some(by) => player.body.position += by,
                None => player.place(self.course.spawn(player.slot)),
            }
        }
        Some(state)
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
