//! Asteroids for up to four: one shared total, and a new game when the last life is gone.

mod flight;
mod observe;
mod pilot;
mod ship;
mod state;

pub use flight::{FIELD, Flight, TURN};
use ledgehop_core::physics::TILE;
use ledgehop_core::{
    Body, Config, Event, Frame, Game, Layout, LoadError, Pilot, Pointer, Signals, TICKS_PER_SECOND,
    Tick,
};
use serde::Serialize;
use ship::SHIP_RADIUS;
pub use ship::{FIRE, LIVES, STEER, Ship};
pub use state::{Rock, Shot, Signal, State};

const GAME_OVER_TICKS: Tick = 5 * TICKS_PER_SECOND;

/// The rules of Asteroids, which has one mode and no levels.
pub struct Asteroids;

impl Game for Asteroids {
    type State = State;
    type Signal = Signal;

    const NAME: &'static str = "asteroids";
    const MAX_PLAYERS: usize = 4;

    fn controls() -> Layout {
        ship::layout().with_pointer(Pointer::Own)
    }

    fn load(_: &Config) -> Result<Self, LoadError> {
        Ok(Self)
    }

    fn start(&self, seed: u64) -> State {
        State::new(seed)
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
        for rock in &mut state.rocks {
            rock.flight.advance();
        }
        for shot in &mut state.shots {
            shot.flight.advance();
        }
        for at in 0..state.ships.len() {
            state.fly(at, frame, signals);
        }
        state.collide(tick, signals);
    }

    fn bodies(&self, state: &State, _tick: Tick, bodies: &mut Vec<Body>) {
        for ship in &state.ships {
            let angle = f32::from(ship.angle) / f32::from(TURN) * std::f32::consts::TAU;
            bodies.push(ship.flight.body(ship.id, SHIP_RADIUS).angle(angle));
        }
        bodies.extend(state.rocks.iter().map(|rock| rock.flight.body(rock.id, rock.radius())));
        for shot in &state.shots {
            bodies.push(shot.flight.body(shot.id, TILE / 8).fired_by(shot.owner));
        }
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
