//! Frogs that jump after the players, and bats that fly after them.

use ledgehop_core::Tick;
use ledgehop_core::physics::navigation::{FlightNavigator, Follower, Navigator, RouteBudget};
use ledgehop_core::physics::{Character, Mover, Rect, TILE, Terrain, Tuning, Vec2};
use ledgehop_level::ObjectId;
use serde::{Deserialize, Serialize};

const BAT_SIZE: Vec2 = Vec2::new(TILE * 3 / 4, TILE / 2);
/// An enemy chases the players who are this near its home.
const RANGE: i32 = 8 * TILE;

/// These belong in the game, and not in the state.
pub(crate) struct Navigators {
    frogs: Navigator,
    bats: FlightNavigator,
}

impl Navigators {
    pub(crate) fn new() -> Self {
        let frog = Tuning { run_speed: 5.0, ..Tuning::default() };
        let frogs = Navigator::jumper(&frog).with_search_limit(300);
        let bats = FlightNavigator::flyer(BAT_SIZE, TILE / 20).with_search_limit(300);
        Self { frogs, bats }
    }

    pub(crate) fn rect(&self, enemy: &Enemy) -> Rect {
        match &enemy.species {
            Species::Frog(body) => self.frogs.controller().rect(body),
            Species::Bat(centre) => Rect::around(*centre, BAT_SIZE),
        }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) enum Species {
    Frog(Character),
    Bat(Vec2),
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Enemy {
    pub(crate) id: ObjectId,
    pub(crate) species: Species,
    home: Vec2,
    follower: Follower,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Enemies {
    pub(crate) all: Vec<Enemy>,
    budget: RouteBudget,
}

impl Enemies {
    pub(crate) fn add(&mut self, id: ObjectId, home: Vec2, species: Species) {
        self.all.push(Enemy { id, species, home, follower: Follower::default() });
    }

    /// `players` are the players' centres.
    pub(crate) fn chase(
        &mut self,
        Navigators { frogs, bats }: &Navigators,
        players: &[Vec2],
        terrain: &Terrain,
        movers: &[Mover],
        tick: Tick,
    ) {
        let budget = &mut self.budget;
        for Enemy { species, home, follower, .. } in &mut self.all {
            let in_range = players.iter().find(|&&player| (player - *home).length() < RANGE);
            let target = *in_range.unwrap_or(home);
            match species {
                Species::Frog(body) => {
                    let controls = frogs.steer(follower, body, target, terrain, budget, tick);
                    frogs.controller().step(body, controls, terrain, movers);
                }
                Species::Bat(centre) => {
                    *centre += bats.steer(follower, *centre, target, terrain, budget, tick);
                }
            }
        }
    }
}
