//! Enemies that follow routes through ground that players dig, on the simulated network.

use ledgehop_core::physics::navigation::{FlightNavigator, Follower, Navigator, RouteBudget};
use ledgehop_core::physics::{Character, TILE, Terrain, TileId, Tuning, Vec2};
use ledgehop_core::testkit::{Simulation, sync_test};
use ledgehop_core::*;
use serde::{Deserialize, Serialize};

use crate::support::{SYNCS, holding};

const CAVE: &str = "\
########################
#......................#
#......................#
#....---....H#####.....#
#...........H#####.....#
#..........#H#####--...#
#..##......#H#####.....#
#..##..^...#H#####.....#
########################";
/// Where the bait goes, in turn.
const BAIT_TILES: [[f32; 2]; 2] = [[21.5, 8.0], [1.5, 8.0]];

struct Chase {
    on_foot: [Navigator; 2],
    bats: FlightNavigator,
}

#[derive(Clone, Serialize, Deserialize)]
struct ChaseState {
    terrain: Terrain,
    budget: RouteBudget,
    enemies: Vec<(Character, Follower)>,
    catches: usize,
}

impl Game for Chase {
    type State = ChaseState;
    type Signal = ();
    const NAME: &str = "chase";

    fn load(_: &Config) -> Result<Self, LoadError> {
        let tuning = Tuning::default();
        let bats = FlightNavigator::flyer(Vec2::new(TILE / 2, TILE / 2), 12);
        Ok(Self { on_foot: [Navigator::walker(&tuning), Navigator::jumper(&tuning)], bats })
    }

    fn start(&self, _: u64) -> ChaseState {
        let enemy =
            |at: i32| (Character::at(Vec2::new((2 + at) * TILE, 2 * TILE)), Follower::default());
        // The budget is so small that enemies have to wait for their turns.
        let budget = RouteBudget::new(12);
        let enemies = (0..6).map(enemy).collect();
        ChaseState { terrain: Terrain::from_text(CAVE), budget, enemies, catches: 0 }
    }

    fn step(&self, state: &mut ChaseState, frame: &Frame, _: &mut Signals<()>) {
        let ChaseState { terrain, budget, enemies, catches } = state;
        let tick = frame.tick;
        let is_digging = frame.inputs.iter().any(|(_, input)| input.held(Button::DOWN));
        if is_digging && tick.is_multiple_of(10) {
            let place = (tick / 10 % 25) as i32;
            terrain.set(Vec2::new(13 + place % 5, 3 + place / 5), TileId::EMPTY);
        }
        let [x, y] = BAIT_TILES[*catches % 2];
        let bait = Vec2::from_tiles(x, y);
        for (at, (body, follower)) in enemies.iter_mut().enumerate() {
            if let Some(navigator) = self.on_foot.get(at % 3) {
                let controls = navigator.steer(follower, body, bait, terrain, budget, tick);
                navigator.controller().step(body, controls, terrain, &[]);
            } else {
                body.position +=
                    self.bats.steer(follower, body.position, bait, terrain, budget, tick);
            }
        }
        *catches += usize::from(enemies.iter().any(|(it, _)| (it.position - bait).length() < TILE));
    }
}

#[test]
fn enemies_that_navigate_pass_the_sync_test() {
    sync_test::<Chase>(1, &RoomSettings::default(), 400).unwrap();
}

#[test]
fn a_late_joiner_sees_the_same_chase_in_every_sync_mode() {
    for sync in SYNCS {
        let mut settings = RoomSettings::default();
        settings.sync = sync;
        let mut sim = Simulation::<Chase>::new(1, settings);
        let digger = sim.join(Profile::new("Ada"), Link::bad()).unwrap();
        sim.session(digger).set_input(0, holding(Button::DOWN));
        sim.run(2.0);
        let late = sim.join(Profile::new("Bo"), Link::bad()).unwrap();
        sim.run(5.0);
        sim.converge().unwrap();
        assert_eq!(sim.session(late).stats().fallbacks, 0);
        let state = sim.server_state();
        assert!(state.catches >= 2, "{}", state.catches);
        assert_ne!(state.terrain, Terrain::from_text(CAVE));
    }
}
