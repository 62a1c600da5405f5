//! Asteroids as the plain protocol shows it, in tiles, seconds and radians.

use ledgehop_core::{PlayerId, TICKS_PER_SECOND, Tick};
use serde::Serialize;

use super::flight::{FINE, Flight, TURN};
use super::ship::Ship;
use super::state::{Rock, State};

#[derive(Serialize)]
struct Motion {
    x: f32,
    y: f32,
    vx: f32,
    vy: f32,
}

fn motion(flight: &Flight) -> Motion {
    let [x, y] = flight.position().in_tiles();
    let [vx, vy] =
        flight.velocity.in_tiles().map(|speed| speed * TICKS_PER_SECOND as f32 / FINE as f32);
    Motion { x, y, vx, vy }
}

#[derive(Serialize)]
struct SeenShip {
    id: PlayerId,
    #[serde(flatten)]
    motion: Motion,
    angle: f32,
    alive: bool,
    lives: u8,
    score: u32,
}

#[derive(Serialize)]
struct SeenRock {
    #[serde(flatten)]
    motion: Motion,
    radius: f32,
}

#[derive(Serialize)]
pub(super) struct SeenWorld {
    players: Vec<SeenShip>,
    rocks: Vec<SeenRock>,
    shots: Vec<Motion>,
    total: u32,
    wave: u32,
    ticks: Tick,
}

pub(super) fn world(state: &State, tick: Tick) -> SeenWorld {
    let ship = |ship: &Ship| SeenShip {
        id: ship.id,
        motion: motion(&ship.flight),
        angle: f32::from(ship.angle) / f32::from(TURN) * std::f32::consts::TAU,
        alive: ship.wrecked_at.is_none(),
        lives: ship.lives,
        score: ship.score,
    };
    let rock = |rock: &Rock| SeenRock {
        motion: motion(&rock.flight),
        radius: rock.radius() as f32 / ledgehop_core::physics::TILE as f32,
    };
    SeenWorld {
        players: state.ships.iter().map(ship).collect(),
        rocks: state.rocks.iter().map(rock).collect(),
        shots: state.shots.iter().map(|shot| motion(&shot.flight)).collect(),
        total: state.total,
        wave: state.wave,
        ticks: state.over_at.unwrap_or(tick).saturating_sub(state.started_at),
    }
}
