//! The platformer: free play, and matches of race, tag and co-op.

mod course;
mod levels;
mod modes;
mod observe;
mod pilot;
mod state;
mod world;

pub use course::{Course, Door, Patrol, Plate, Platform, Prop, Thing};
use ledgehop_core::physics::{Controller, Crate, Rect, TILE, Tuning, Vec2};
use ledgehop_core::{
    Body, BodyId, Button, Config, Content, Event, Frame, Game, Layout, LoadError, Mode, Pilot,
    PlayerId, Signals, Tick,
};
use ledgehop_level::Level;
pub use levels::import_level;
pub use modes::{Kind, LIVES};
use serde::Serialize;
pub use state::{Player, Results, Round, Signal, Stage, Standing, State};

/// Jumps like up, but never climbs.
pub const JUMP: Button = Button(4);
/// How much faster whoever is "it" runs.
const IT_SPEED: f32 = 1.2;

/// A level and a mode, ready to play.
pub struct Platformer {
    pub kind: Kind,
    pub level: Level,
    pub course: Course,
    runner: Controller,
    chaser: Controller,
    atlas: pilot::Atlas,
}

impl Platformer {
    /// The box that `player` fills.
    pub fn rect(&self, player: &Player) -> Rect {
        self.runner.rect(&player.body)
    }

    fn controller(&self, state: &State, player: PlayerId) -> &Controller {
        if state.it() == Some(player) { &self.chaser } else { &self.runner }
    }

    fn join(&self, state: &mut State, id: PlayerId, slot: u8, tick: Tick) {
        if state.players.is_empty() && state.round.is_none() {
            // The same inputs then give the same game, whenever it begins.
            self.reset(state, tick);
        }
        let mut player = Player { id, slot, ..Player::default() };
        self.kind.admit(state, &mut player);
        player.place(self.course.return_point(&player));
        state.players.push(player);
    }

    /// Puts the level and the players back at the start. Scores stay.
    fn reset(&self, state: &mut State, tick: Tick) {
        state.epoch = tick;
        state.resets = state.resets.wrapping_add(1);
        self.furnish(state);
        for player in &mut state.players {
            player.progress = Default::default();
            player.place(self.course.spawn(player.slot));
        }
    }

    fn furnish(&self, state: &mut State) {
        let placed = |home: &Prop| (Crate::at(home.rect.feet()), state.resets);
        state.crates = self.course.crates.iter().map(placed).collect();
        state.doors = vec![Default::default(); self.course.doors.len()];
        state.gone.clear();
    }
}

impl Game for Platformer {
    type State = State;
    type Signal = Signal;

    const NAME: &'static str = "platformer";
    const MODES: &'static [Mode] = levels::MODES;

    fn controls() -> Layout {
        Layout::arrows().button("jump")
    }

    fn read_level(name: &str) -> Result<Content, LoadError> {
        Ok(import_level(name)?.into_content())
    }

    fn load(config: &Config) -> Result<Self, LoadError> {
        let level = Level::from_config(config)?;
        let mut tuning = Tuning::default();
        let runner = Controller::new(&tuning);
        tuning.run_speed *= IT_SPEED;
        Ok(Self {
            kind: Kind::named(&config.mode)?,
            course: Course::new(&level)?,
            level,
            runner,
            chaser: Controller::new(&tuning),
            atlas: pilot::Atlas::default(),
        })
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
            let room =
                raised.into_iter().find(|&by| self.course.has_room(self.rect(player).moved(by)));
            match room {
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
