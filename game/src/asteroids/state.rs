//! Everything that changes, and what ships, shots and rocks do to each other.

use ledgehop_core::physics::{TILE, Vec2};
use ledgehop_core::{Button, Frame, PlayerId, Rng, Signals, Thing, Things, Tick};
use serde::{Deserialize, Serialize};

use super::flight::{FIELD, Flight, TURN, heading};
use super::ship::{FIRE, LIVES, SHIELD_TICKS, SHIP_RADIUS, Ship};

pub(super) const SHOT_SPEED: i32 = 1500;
const SHOT_TICKS: Tick = 50;
const RELOAD_TICKS: Tick = 12;
const RESPAWN_TICKS: Tick = 90;
/// Points for a rock, by size.
const POINTS: [u32; 3] = [100, 50, 20];

/// Everything that changes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct State {
    /// One for each player.
    pub ships: Vec<Ship>,
    /// The rocks that are left of this wave.
    pub rocks: Vec<Rock>,
    /// The shots in flight.
    pub shots: Vec<Shot>,
    /// Everyone's points together.
    pub total: u32,
    /// Counted from 1.
    pub wave: u32,
    /// When this game began.
    pub started_at: Tick,
    /// When the last life was lost.
    pub over_at: Option<Tick>,
    next_id: u32,
    rng: Rng,
}

/// An asteroid.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Rock {
    /// Names its body.
    pub id: u32,
    pub(crate) flight: Flight,
    /// From 0 for the smallest to 2.
    pub size: u8,
}

impl Rock {
    pub(crate) fn radius(&self) -> i32 {
        (TILE * 7 / 16) << self.size.min(2)
    }
}

impl Thing for Rock {
    fn id(&self) -> u32 {
        self.id
    }
}

/// A shot in flight.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Shot {
    /// Names its body.
    pub id: u32,
    /// Who fired it.
    pub owner: PlayerId,
    pub(crate) flight: Flight,
    spent_at: Tick,
}

impl Thing for Shot {
    fn id(&self) -> u32 {
        self.id
    }
}

/// `Fire` and `Burst` are cues, and the rest are emitted.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Signal {
    /// A ship fired.
    Fire,
    /// A rock broke.
    Burst {
        /// How far across it was.
        x: i32,
        /// How far down it was.
        y: i32,
    },
    /// A shot hit a rock.
    Scored {
        /// Who fired it.
        player: PlayerId,
        /// The new total.
        total: u32,
    },
    /// A rock hit a ship.
    Wrecked {
        /// Whose ship.
        player: PlayerId,
        /// The lives that they have left.
        lives: u8,
    },
    /// The last life is gone.
    GameOver {
        /// The final total.
        total: u32,
    },
}

impl State {
    pub(super) fn new(seed: u64) -> Self {
        Self { rng: Rng::new(seed), ..Self::default() }
    }

    pub(super) fn new_game(&mut self, tick: Tick) {
        self.total = 0;
        self.wave = 0;
        self.started_at = tick;
        self.over_at = None;
        self.rocks.clear();
        self.shots.clear();
        for ship in &mut self.ships {
            ship.lives = LIVES;
            ship.score = 0;
            ship.launch(tick);
        }
    }

    fn add_rock(&mut self, position: Vec2, size: u8) {
        let speed = self.rng.range(90..190) * (4 - i32::from(size)) / 2;
        let velocity = heading(self.rng.range(0..TURN.into()) as u16, speed);
        self.next_id = self.next_id.wrapping_add(1);
        self.rocks.push(Rock { id: self.next_id, flight: Flight::new(position, velocity), size });
    }

    pub(super) fn next_wave(&mut self, tick: Tick) {
        self.wave = self.wave.saturating_add(1);
        for _ in 0..self.wave.min(6) as usize + self.ships.len() + 1 {
            let along = Vec2::new(self.rng.range(0..FIELD.x), self.rng.range(0..FIELD.y));
            let edge =
                if self.rng.chance(0.5) { Vec2::new(along.x, 0) } else { Vec2::new(0, along.y) };
            self.add_rock(edge, 2);
        }
        for ship in &mut self.ships {
            ship.shielded_until = tick.saturating_add(SHIELD_TICKS);
        }
    }

    pub(super) fn fly(&mut self, at: usize, frame: &Frame, signals: &mut Signals<Signal>) {
        let ship = &mut self.ships[at];
        let tick = frame.tick;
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
            let owner = ship.id;
            let spent_at = tick.saturating_add(SHOT_TICKS);
            self.shots.spawn(ship.slot, tick, |id| Shot { id, owner, flight, spent_at });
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

    pub(super) fn collide(&mut self, tick: Tick, signals: &mut Signals<Signal>) {
        for shot in std::mem::take(&mut self.shots) {
            let Some(size) = self.strike(shot.flight, TILE / 8, shot.owner, signals) else {
                if tick < shot.spent_at {
                    self.shots.push(shot);
                }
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
                ship.lives = ship.lives.saturating_sub(1);
                ship.wrecked_at = Some(tick);
                signals.emit(Signal::Wrecked { player: id, lives: ship.lives });
            }
        }
    }
}
