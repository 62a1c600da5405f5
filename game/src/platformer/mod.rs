//! The platformer: free play, and matches of race, tag and co-op.

mod course;
mod game;
mod graph;
mod kind;
mod levels;
mod modes;
mod observe;
mod pilot;
mod signal;
mod state;
mod thing;
mod world;

pub use course::{Course, Door, Patrol, Plate, Platform, Prop};
pub use game::Platformer;
pub use kind::Kind;
use ledgehop_core::physics::{Rect, TILE, Vec2};
use ledgehop_core::{
    Body, BodyId, Config, Content, Event, Frame, Game, Layout, LoadError, Mode, Pilot, PlayerId,
    Signals, Tick,
};
pub use modes::LIVES;
use serde::Serialize;
pub use signal::Signal;
pub use state::{DoorState, Player, Progress, Results, Round, Stage, Standing, State, Tally};
pub use thing::Thing;

impl Game for Platformer {
    type State = State;
    type Signal = Signal;

    const NAME: &'static str = "platformer";
    const UNSTATED_VERSION: Option<u32> = Some(1);
    const MODES: &'static [Mode] = levels::MODES;

    fn controls() -> Layout {
        Layout::arrows().button("jump")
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
                Event::Join { player, slot } => self.join(state, player, slot, frame.tick),
                Event::Leave { player } => state.players.retain(|other| other.id != player),
                Event::Start => self.start_match(state, frame.tick),
                Event::End => self.end_match(state, frame.tick),
                _ => {}
            }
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
        let players_touch = state.round.is_some() && matches!(self.kind, Kind::Tag | Kind::Coop);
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

    fn adopt(&self, mut state: State, _tick: Tick) -> Option<State> {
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
        modes::tag::claim(state, tick, player)
    }

    fn pilot(&self, seed: u64) -> Option<Box<dyn Pilot<Self>>> {
        Some(Box::new(pilot::Computer::new(seed)))
    }
}
