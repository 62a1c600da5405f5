//! What 200 enemies that chase cost, over 20, with no route older than half a second.
//!
//! The target is at most 12. Walkers, jumpers and flyers chase four players who roam a cave of 50 by 40
//! tiles. The figure for 20 is the mean of the same 200 enemies, taken 20 at a time.

#[path = "../tests/it/caves.rs"]
mod caves;

use std::hint::black_box;
use std::time::{Duration, Instant};

use caves::{any_floor, blast, cave};
use ledgehop_physics::navigation::{FlightNavigator, Follower, Navigator, RouteBudget};
use ledgehop_physics::{Character, TILE, Terrain, Tuning, Vec2};
use ledgehop_sim::{Rng, TICKS_PER_SECOND, Tick};

const TICKS: Tick = 5 * TICKS_PER_SECOND;
const PLAYERS: usize = 4;
const HALF_TILE: Vec2 = Vec2::new(0, TILE / 2);

struct Navigators {
    on_foot: [Navigator; 2],
    bats: FlightNavigator,
}

#[derive(Clone)]
struct Enemy {
    number: usize,
    body: Character,
    follower: Follower,
}

/// Where the players are on each tick.
fn roam(terrain: &Terrain, rng: &mut Rng) -> Vec<[Vec2; PLAYERS]> {
    let navigator = Navigator::jumper(&Tuning::default());
    let mut budget = RouteBudget::default();
    let mut players = [(); PLAYERS].map(|()| {
        (Character::at(any_floor(terrain, rng)), Follower::default(), any_floor(terrain, rng))
    });
    let step = |tick| {
        players.each_mut().map(|(body, follower, goal)| {
            let controls = navigator.steer(follower, body, *goal, terrain, &mut budget, tick);
            navigator.controller().step(body, controls, terrain, &[]);
            body.position
        })
    };
    (1..=TICKS).map(step).collect()
}

/// The time that a tick takes with a clone of the enemies, and the age of the oldest route.
fn chase(
    navigators: &Navigators,
    terrain: &Terrain,
    players: &[[Vec2; PLAYERS]],
    enemies: &[Enemy],
) -> (Duration, Tick) {
    let mut enemies = enemies.to_vec();
    let mut budget = RouteBudget::default();
    let mut oldest = 0;
    let started = Instant::now();
    for (tick, players) in (1..).zip(players) {
        for Enemy { number, body, follower } in &mut enemies {
            let target = players[*number % PLAYERS];
            if let Some(navigator) = navigators.on_foot.get(*number % 3) {
                let controls = navigator.steer(follower, body, target, terrain, &mut budget, tick);
                navigator.controller().step(body, controls, terrain, &[]);
            } else {
                let [centre, target] = [body.position, target].map(|feet| feet - HALF_TILE);
                body.position +=
                    navigators.bats.steer(follower, centre, target, terrain, &mut budget, tick);
            }
            oldest = oldest.max(tick - follower.routed_at().unwrap_or(0));
        }
        black_box(enemies.clone());
    }
    (started.elapsed() / TICKS as u32, oldest)
}

/// Times a search that looks at everywhere a jumper can get to, with each state of the cache.
fn time_whole_search(terrain: &Terrain, from: Vec2) {
    let navigator = Navigator::jumper(&Tuning::default());
    let time = |terrain: &Terrain| {
        let started = Instant::now();
        // Nothing gets onto the cave's roof.
        assert!(navigator.route(terrain, from, Vec2::new(TILE / 2, 0)).is_err());
        started.elapsed()
    };
    let mut dug = terrain.clone();
    blast(&mut dug, from.cell());
    let [cold, warm, after_blast, rolled_back] = [terrain, terrain, &dug, terrain].map(time);
    println!(
        "a search of the whole cave: {cold:.1?} at first, then {warm:.1?}, \
         {after_blast:.1?} after a blast and {rolled_back:.1?} after rolling that back"
    );
}

fn main() {
    let terrain = cave(15);
    let mut rng = Rng::new(1);
    let players = roam(&terrain, &mut rng);
    let tuning = Tuning { run_speed: 6.0, ..Tuning::default() };
    let navigators = Navigators {
        on_foot: [Navigator::walker(&tuning), Navigator::jumper(&tuning)],
        bats: FlightNavigator::flyer(Vec2::new(TILE * 3 / 4, TILE / 2), 20),
    };
    let enemies = Vec::from_iter((0..200).map(|number| {
        let body = Character::at(any_floor(&terrain, &mut rng));
        Enemy { number, body, follower: Follower::default() }
    }));
    let chase = |enemies: &[Enemy]| chase(&navigators, &terrain, &players, enemies);

    // The first run fills the caches.
    let (_, oldest) = chase(&enemies);
    let few = enemies.chunks(20).map(|group| chase(group).0).sum::<Duration>() / 10;
    let (many, _) = chase(&enemies);
    println!("a tick of 20 enemies: {few:.1?}; of 200: {many:.1?}");
    println!(
        "{:.1} times the cost, and the oldest route was {oldest} ticks old",
        many.div_duration_f64(few)
    );
    time_whole_search(&terrain, players[0][0]);
    assert!(oldest <= TICKS_PER_SECOND / 2);
}
