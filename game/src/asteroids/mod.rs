//! Asteroids for up to four: one shared total, and a new game when the last life is gone.

mod flight;
mod observe;
mod pilot;

pub use flight::{FIELD, Flight, TURN, heading};
use ledgehop_core::physics::{TILE, Vec2};
use ledgehop_core::{
    Axis, Body, Button, Config, Event, Frame, Game, Input, Layout, LoadError, Pilot, PlayerId,
    Pointer, Rng, Signals, TICKS_PER_SECOND, Tick,
};
use serde::{Deserialize, Serialize};

pub const FIRE: Button = Button(4);
pub const STEER: Axis = Axis(0);
pub const LIVES: u8 = 3;
const SHIP_RADIUS: i32 = TILE * 3 / 8;
/// In 1/[`TURN`] of a circle a tick.
const TURN_RATE: i32 = 14;
const THRUST: i32 = 14;
const SHOT_SPEED: i32 = 1500;
const SHOT_TICKS: Tick = 50;
const RELOAD_TICKS: Tick = 12;
const RESPAWN_TICKS: Tick = 90;
const SHIELD_TICKS: Tick = 150;
const GAME_OVER_TICKS: Tick = 5 * TICKS_PER_SECOND;
/// Points for a rock, by size.
const POINTS: [u32; 3] = [100, 50, 20];

pub struct Asteroids;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct State {
    pub ships: Vec<Ship>,
    pub rocks: Vec<Rock>,
    pub shots: Vec<Shot>,
    pub total: u32,
    pub wave: u32,
    pub started_at: Tick,
    /// When the last life was lost.
    pub over_at: Option<Tick>,
    next_id: u32,
    rng: Rng,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Ship {
    pub id: PlayerId,
    pub slot: u8,
    pub flight: Flight,
    pub angle: u16,
    pub thrusting: bool,
    pub lives: u8,
    pub score: u32,
    pub wrecked_at: Option<Tick>,
    pub shielded_until: Tick,
    loaded_at: Tick,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Rock {
    pub id: u32,
    pub flight: Flight,
    /// From 0 for the smallest to 2.
    pub size: u8,
}

impl Rock {
    pub fn radius(&self) -> i32 {
        (TILE * 7 / 16) << self.size.min(2)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Shot {
    pub id: u32,
    pub owner: PlayerId,
    pub flight: Flight,
    spent_at: Tick,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Signal {
    Fire,
    Burst { x: i32, y: i32 },
    Scored { player: PlayerId, total: u32 },
    Wrecked { player: PlayerId, lives: u8 },
    GameOver { total: u32 },
}

impl Ship {
    fn launch(&mut self, tick: Tick) {
        self.angle = (u16::from(self.slot % 4) * (TURN / 4) + TURN * 3 / 4) % TURN;
        let place = Vec2::new(FIELD.x / 2, FIELD.y / 2) + heading(self.angle, 2 * TILE);
        self.flight.restart(place);
        (self.wrecked_at, self.shielded_until) = (None, tick.saturating_add(SHIELD_TICKS));
    }

    /// How far it must turn to face `offset`, the shorter way round.
    fn turn_toward(&self, offset: Vec2) -> i32 {
        let (full, radians) = (i32::from(TURN), libm::atan2(offset.y.into(), offset.x.into()));
        let wanted = (radians / std::f64::consts::TAU * f64::from(TURN)) as i32;
        (wanted - i32::from(self.angle) + full / 2).rem_euclid(full) - full / 2
    }

    fn steer(&mut self, input: Input) {
        let stick = input.direction(Button::LEFT, Button::RIGHT) * 127 + input.axis(STEER);
        let turn = match input.pointer() {
            Some(pointer) if stick == 0 => {
                self.turn_toward(Vec2::from(pointer) - self.flight.position())
            }
            _ => stick * TURN_RATE / 127,
        };
        let angle = i32::from(self.angle) + turn.clamp(-TURN_RATE, TURN_RATE);
        self.angle = angle.rem_euclid(TURN.into()) as u16;
        self.thrusting = input.held(Button::UP);
        self.flight.accelerate(heading(self.angle, if self.thrusting { THRUST } else { 0 }));
    }
}

impl State {
    fn take_id(&mut self) -> u32 {
        self.next_id = self.next_id.wrapping_add(1);
        self.next_id
    }

    fn new_game(&mut self, tick: Tick) {
        (self.total, self.wave, self.started_at, self.over_at) = (0, 0, tick, None);
        self.rocks.clear();
        self.shots.clear();
        for ship in &mut self.ships {
            (ship.lives, ship.score) = (LIVES, 0);
            ship.launch(tick);
        }
    }

    fn add_rock(&mut self, position: Vec2, size: u8) {
        let speed = self.rng.range(90..190) * (4 - i32::from(size)) / 2;
        let velocity = heading(self.rng.range(0..TURN.into()) as u16, speed);
        let id = self.take_id();
        self.rocks.push(Rock { id, flight: Flight::new(position, velocity), size });
    }

    fn next_wave(&mut self, tick: Tick) {
        self.wave = self.wave.saturating_add(1);
        for _ in 0..self.wave.min(6) as usize + self.ships.len() + 1 {
            let along = Vec2::new(self.rng.range(0..FIELD.x), self.rng.range(0..FIELD.y));
            let edge =
                if self.rng.chance(0.5) { Vec2::new(along.x, 0) } else { Vec2::new(0, along.y) };
            self.add_rock(edge, 2);
        }
        self.ships
            .iter_mut()
            .for_each(|ship| ship.shielded_until = tick.saturating_add(SHIELD_TICKS));
    }

    fn fly(&mut self, at: usize, frame: &Frame, signals: &mut Signals<Signal>) {
        let (ship, tick) = (&mut self.ships[at], frame.tick);
        if let Some(wrecked_at) = ship.wrecked_at {
            if ship.lives > 0 && tick.saturating_sub(wrecked_at) >= RESPAWN_TICKS {
                ship.launch(tick);
            }
            return;
        }
        let input = frame.input(ship.id);
        ship.steer(input);
        ship.flight.advance();
        if (input.held(FIRE) || input.held(Button::DOWN)) && tick >= ship.loaded_at {
            ship.loaded_at = tick.saturating_add(RELOAD_TICKS);
            let nose = ship.flight.position() + heading(ship.angle, SHIP_RADIUS);
            let flight = Flight::new(nose, heading(ship.angle, SHOT_SPEED));
            let (owner, spent_at) = (ship.id, tick.saturating_add(SHOT_TICKS));
            // Numbered by owner and tick, so that others' shots do not renumber a predicted one.
            let id = 1 << 31 | u32::from(ship.slot) << 16 | (tick & 0xFFFF) as u32;
            self.shots.push(Shot { id, owner, flight, spent_at });
            signals.cue(owner, Signal::Fire);
        }
    }

    /// Breaks the rock that a circle hits, if there is one, and returns its size.
    fn strike(
        &mut self,
        from: Flight,
        radius: i32,
        by: PlayerId,
        signals: &mut Signals<Signal>,
    ) -> Option<u8> {
        let hit = |rock: &Rock| from.offset_to(&rock.flight).length() < rock.radius() + radius;
        let rock = self.rocks.remove(self.rocks.iter().position(hit)?);
        let place = rock.flight.position();
        signals.cue(by, Signal::Burst { x: place.x, y: place.y });
        if let Some(smaller) = rock.size.min(2).checked_sub(1) {
            self.add_rock(place, smaller);
            self.add_rock(place, smaller);
        }
        Some(rock.size.min(2))
    }

    fn collide(&mut self, tick: Tick, signals: &mut Signals<Signal>) {
        for shot in std::mem::take(&mut self.shots) {
            let Some(size) = self.strike(shot.flight, TILE / 8, shot.owner, signals) else {
                self.shots.extend((tick < shot.spent_at).then_some(shot));
                continue;
            };
            let points = POINTS[usize::from(size)];
            self.total = self.total.saturating_add(points);
            for ship in self.ships.iter_mut().filter(|ship| ship.id == shot.owner) {
                ship.score = ship.score.saturating_add(points);
            }
            signals.emit(Signal::Scored { player: shot.owner, total: self.total });
        }
        for at in 0..self.ships.len() {
            let Ship { id, flight, wrecked_at, shielded_until, .. } = self.ships[at];
            let exposed = wrecked_at.is_none() && tick >= shielded_until;
            if exposed && self.strike(flight, SHIP_RADIUS, id, signals).is_some() {
                let ship = &mut self.ships[at];
                (ship.lives, ship.wrecked_at) = (ship.lives.saturating_sub(1), Some(tick));
                signals.emit(Signal::Wrecked { player: id, lives: ship.lives });
            }
        }
    }
}

impl Game for Asteroids {
    type State = State;
    type Signal = Signal;

    const NAME: &'static str = "asteroids";
    const MAX_PLAYERS: usize = 4;

    fn controls() -> Layout {
        Layout::arrows().button("fire").axis("steer").with_pointer(Pointer::Own)
    }

    fn load(_: &Config) -> Result<Self, LoadError> {
        Ok(Self)
    }

    fn start(&self, seed: u64) -> State {
        State { rng: Rng::new(seed), ..State::default() }
    }

    fn step(&self, state: &mut State, frame: &Frame, signals: &mut Signals<Signal>) {
        let tick = frame.tick;
        for event in &frame.events {
            match *event {
                Event::Join { player, slot } => {
                    if state.ships.is_empty() {
                        state.new_game(tick);
                    }
                    let mut ship = Ship { id: player, slot, lives: LIVES, ..Ship::default() };
                    ship.launch(tick);
                    state.ships.push(ship);
                }
                Event::Leave { player } => {
                    state.ships.retain(|ship| ship.id != player);
                    state.shots.retain(|shot| shot.owner != player);
                }
                Event::Start => state.new_game(tick),
                _ => {}
            }
        }
        match state.over_at {
            Some(over_at) if tick.saturating_sub(over_at) >= GAME_OVER_TICKS => {
                state.new_game(tick)
            }
            None if !state.ships.is_empty() && state.ships.iter().all(|ship| ship.lives == 0) => {
                state.over_at = Some(tick);
                signals.emit(Signal::GameOver { total: state.total });
            }
            _ => {}
        }
        if state.rocks.is_empty() && !state.ships.is_empty() {
            state.next_wave(tick);
        }
        state.rocks.iter_mut().for_each(|rock| rock.flight.advance());
        state.shots.iter_mut().for_each(|shot| shot.flight.advance());
        (0..state.ships.len()).for_each(|at| state.fly(at, frame, signals));
        state.collide(tick, signals);
    }

    fn bodies(&self, state: &State, _tick: Tick, bodies: &mut Vec<Body>) {
        for ship in &state.ships {
            let angle = f32::from(ship.angle) / f32::from(TURN) * std::f32::consts::TAU;
            bodies.push(ship.flight.body(ship.id, SHIP_RADIUS).angle(angle));
        }
        bodies.extend(state.rocks.iter().map(|rock| rock.flight.body(rock.id, rock.radius())));
        bodies.extend(state.shots.iter().map(|shot| shot.flight.body(shot.id, TILE / 8)));
    }

    fn observe(&self, state: &State, tick: Tick) -> impl Serialize {
        observe::world(state, tick)
    }

    fn describe(&self) -> impl Serialize {
        let [width, height] = FIELD.in_tiles();
        std::collections::BTreeMap::from([("width", width), ("height", height)])
    }

    fn pilot(&self, _seed: u64) -> Option<Box<dyn Pilot<Self>>> {
        Some(Box::new(pilot::Gunner))
    }
}
