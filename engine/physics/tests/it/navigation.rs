//! Routes, and the characters that follow them.

use ledgehop_physics::navigation::*;
use ledgehop_physics::*;
use ledgehop_sim::{Rng, Tick, pack};

use crate::caves::{any_floor, blast, cave, feet_in};

/// A terrain, and the feet of its letters `S` and `G`.
fn drawn(picture: &str) -> (Terrain, Vec2, Vec2) {
    let rows = Vec::from_iter(picture.lines().skip(1).map(str::trim));
    let feet = |letter| {
        let find = |(row, text): (i32, &&str)| Some(Vec2::new(text.find(letter)? as i32, row));
        feet_in((0..).zip(&rows).find_map(find).unwrap())
    };
    (Terrain::from_text(&rows.join("\n")), feet('S'), feet('G'))
}

#[derive(Clone, Debug, Default, PartialEq)]
struct Chaser {
    body: Character,
    follower: Follower,
    budget: RouteBudget,
    tick: Tick,
    has_jumped: bool,
    is_hurt: bool,
}

impl Chaser {
    fn at(feet: Vec2) -> Self {
        Self { body: Character::at(feet), ..Self::default() }
    }

    fn step(&mut self, navigator: &Navigator, terrain: &Terrain, target: Vec2) {
        let Self { body, follower, budget, tick, .. } = self;
        *tick += 1;
        let controls = navigator.steer(follower, body, target, terrain, budget, *tick);
        navigator.controller().step(body, controls, terrain, &[]);
        self.has_jumped |= controls.jump;
        self.is_hurt |= terrain.touches(navigator.controller().rect(body), Surface::Hazard);
    }

    fn is_at(&self, target: Vec2) -> bool {
        (self.body.position - target).length() < TILE / 2
    }

    fn arrives(&mut self, navigator: &Navigator, terrain: &Terrain, to: Vec2, ticks: u32) -> bool {
        (0..ticks).any(|_| {
            self.step(navigator, terrain, to);
            self.is_at(to)
        })
    }
}

/// Whether there is a route from `S` to `G`. A follower must arrive unhurt exactly if there is.
#[track_caller]
fn gets_there(navigator: &Navigator, picture: &str) -> bool {
    let (terrain, start, goal) = drawn(picture);
    let route = navigator.route(&terrain, start, goal);
    let mut chaser = Chaser::at(start);
    assert_eq!(chaser.arrives(navigator, &terrain, goal, 1500), route.is_ok(), "{chaser:?}");
    assert!(!chaser.is_hurt);
    route.is_ok()
}

fn tuned(change: impl FnOnce(&mut Tuning)) -> Tuning {
    let mut tuning = Tuning::default();
    change(&mut tuning);
    tuning
}

fn jumper() -> Navigator {
    Navigator::jumper(&Tuning::default())
}

#[test]
fn a_walker_of_any_speed_takes_slopes_shafts_ledges_and_ladders_and_never_jumps() {
    let picture = r"
        ....................
        .S../#\..........G..
        ##########.###H#####
        #.............H....#
        #.......-----#H....#
        #........^...#H....#
        #.............H....#
        ####################";
    for run_speed in [2.0, 5.0, 11.25] {
        let walker = Navigator::walker(&tuned(|it| it.run_speed = run_speed));
        let (mut terrain, start, goal) = drawn(picture);
        terrain.set(Vec2::new(11, 1), TileId::SOLID);
        let mut chaser = Chaser::at(start);
        assert!(chaser.arrives(&walker, &terrain, goal, 1500), "{run_speed}: {chaser:?}");
        assert!(!chaser.has_jumped && !chaser.is_hurt);
    }
}

#[test]
fn a_jumper_clears_spikes_that_a_walker_stops_before() {
    let picture = "
        ..............
        ..............
        .S...^^^....G.
        ##############";
    assert!(gets_there(&jumper(), picture));
    let walker = Navigator::walker(&Tuning::default());
    assert!(!gets_there(&walker, picture));
    let (terrain, start, goal) = drawn(picture);
    let mut chaser = Chaser::at(start);
    chaser.arrives(&walker, &terrain, goal, 120);
    assert_eq!((chaser.body.position.cell().x, chaser.follower.can_reach_target()), (4, false));
}

#[test]
fn what_a_jumper_can_reach_follows_its_tuning() {
    let cliff = "
        ..........G.
        ........####
        ........####
        ........####
        ........####
        .S......####
        ############";
    let reaches = |tuning| gets_there(&Navigator::jumper(&tuning), cliff);
    assert!(!reaches(Tuning::default()));
    assert!(reaches(tuned(|it| it.jump_speed = 19.0)));
    assert!(reaches(tuned(|it| it.air_jumps = 1)));
    assert!(reaches(tuned(|it| it.dash_ticks = 9)));
    let lower_cliff = cliff.replacen("        ........####\n", "", 1);
    for ledge_grabs in [false, true] {
        let navigator = Navigator::jumper(&tuned(|it| it.ledge_grabs = ledge_grabs));
        assert_eq!(gets_there(&navigator, &lower_cliff), ledge_grabs);
    }

    let chimney = "
        .....G.
        #...###
        #...###
        #...###
        #...###
        #...###
        #...###
        #...###
        #.S.###
        #######";
    assert!(gets_there(&jumper(), chimney));
    assert!(!gets_there(&Navigator::jumper(&tuned(|it| it.wall_reach = 0.0)), chimney));
}

#[test]
fn a_jumper_dives_under_a_wall_and_climbs_out() {
    let picture = "
        ##############
        #......##....#
        #.S....##..G.#
        ####~~~##~~###
        ####~~~##~~###
        ####~~~##~~###
        ####~~~~~~~###
        ####~~~##~~###
        ##############";
    assert!(gets_there(&jumper(), picture));
}

#[test]
fn a_jumper_crosses_spikes_from_ice_and_from_conveyors() {
    let floor = TileKind::new("floor", Surface::Solid);
    let belt = |speed| floor.clone().with_conveyor(speed);
    for kind in [floor.clone().with_grip(0.1), belt(4.0), belt(-4.0)] {
        let mut tileset = Tileset::default();
        let floor = tileset.add(kind.clone());
        let legend = |letter| if letter == '=' { floor } else { TileId::from_letter(letter) };
        let terrain = Terrain::from_letters(tileset, "\n\n\n##=======^^^======^^^#####", legend);
        let mut chaser = Chaser::at(feet_in(Vec2::new(0, 2)));
        let arrives = chaser.arrives(&jumper(), &terrain, feet_in(Vec2::new(24, 2)), 600);
        assert!(arrives && !chaser.is_hurt, "{kind:?}: {chaser:?}");
    }
}

#[test]
fn a_route_that_is_not_found_says_why() {
    let (terrain, start, goal) = drawn("\n.S........G...\n############..");
    let route = jumper().route(&terrain, start, goal).unwrap();
    let ends = [route.waypoints.first(), route.waypoints.last()].map(|it| it.unwrap().position);
    assert_eq!(ends, [start, goal]);
    let limited = jumper().with_search_limit(3);
    assert_eq!(limited.route(&terrain, start, goal), Err(NoRoute::OverLimit(3)));
    let in_the_sky = goal - Vec2::new(0, 9 * TILE);
    assert_eq!(jumper().route(&terrain, start, in_the_sky), Err(NoRoute::Unreachable));
    assert_eq!(jumper().route(&terrain, feet_in(Vec2::new(13, 0)), goal), Err(NoRoute::NoStart));
}

#[test]
fn a_follower_takes_a_way_that_is_dug_and_stops_at_one_that_is_mined() {
    let (mut terrain, start, goal) = drawn("\n###############\n#S.....#.....G#\n###############");
    let navigator = jumper();
    let mut chaser = Chaser::at(start);
    assert!(!chaser.arrives(&navigator, &terrain, goal, 120));
    terrain.set(Vec2::new(7, 1), TileId::EMPTY);
    assert!(chaser.arrives(&navigator, &terrain, goal, 70));

    assert!(!chaser.arrives(&navigator, &terrain, start, 5));
    terrain.set(Vec2::new(10, 1), TileId::HAZARD);
    assert!(!chaser.arrives(&navigator, &terrain, start, 120) && !chaser.is_hurt);
}

/// Runs `play` on each of some journeys that a route is found for, and lists those that it fails.
fn failed_journeys(
    navigator: &Navigator,
    seeds: std::ops::Range<u64>,
    play: impl Fn(&mut Terrain, &mut Chaser, Vec2, &NavRoute, &mut Rng) -> bool,
) -> Vec<String> {
    let mut failures = Vec::new();
    let mut journeys = 0;
    for seed in seeds.clone() {
        let mut rng = Rng::new(seed);
        let untouched = cave(seed);
        for _ in 0..6 {
            let mut terrain = untouched.clone();
            let [start, goal] = [(); 2].map(|()| any_floor(&terrain, &mut rng));
            let Ok(route) = navigator.route(&terrain, start, goal) else { continue };
            journeys += 1;
            let mut chaser = Chaser::at(start);
            if !play(&mut terrain, &mut chaser, goal, &route, &mut rng) {
                failures.push(format!("seed {seed}, {start:?} to {goal:?}: {chaser:?}"));
            }
        }
    }
    assert!(journeys >= seeds.count(), "only {journeys} journeys");
    failures
}

#[test]
fn a_jumper_finishes_every_route_that_is_found_in_a_cave_unhurt_and_in_good_time() {
    let climber = tuned(|it| (it.wall_reach, it.run_speed, it.ledge_grabs) = (0.0, 7.0, true));
    for tuning in [Tuning::default(), climber] {
        let navigator = Navigator::jumper(&tuning).with_refresh_ticks(120);
        let failures = failed_journeys(&navigator, 20..30, |terrain, chaser, goal, route, _| {
            chaser.arrives(&navigator, terrain, goal, 2 * route.ticks + 300) && !chaser.is_hurt
        });
        assert_eq!(failures, [""; 0]);
    }
}

#[test]
fn a_jumper_that_is_knocked_about_in_a_changing_cave_arrives_if_it_still_can() {
    let navigator = jumper();
    let failures = failed_journeys(&navigator, 20..25, |terrain, chaser, goal, _, rng| {
        for _ in 0..4 {
            chaser.arrives(&navigator, terrain, goal, 40);
            blast(terrain, chaser.body.position.cell() + Vec2::new(rng.range(-4..5), 1));
            chaser.body.launch(rng.range(0..80));
            chaser.body.velocity.x = rng.range(-90..90);
        }
        terrain.set(goal.cell(), TileId::SOLID);
        chaser.arrives(&navigator, terrain, goal, 1800)
            || navigator.route(terrain, chaser.body.position, goal).is_err()
            || terrain.touches(navigator.controller().rect(&chaser.body), Surface::Hazard)
    });
    assert_eq!(failures, [""; 0]);
}

#[test]
fn a_warm_cache_that_has_seen_other_terrains_gives_the_routes_that_a_cold_one_does() {
    for make in [Navigator::walker, Navigator::jumper] {
        let new = || make(&Tuning::default()).with_search_limit(150);
        let warm = new();
        let mut rng = Rng::new(1);
        let mut terrains = vec![cave(1), cave(2)];
        let places = [(); 3].map(|()| any_floor(&terrains[0], &mut rng));
        for round in 0..20 {
            let mut terrain = terrains[rng.range(0..terrains.len() as i32) as usize].clone();
            let [start, goal] = [places[round % 3], places[(round + 1) % 3]];
            blast(&mut terrain, start.cell() + Vec2::new(rng.range(-12..13), rng.range(-8..9)));
            let [with_cold, with_warm] = [&new(), &warm].map(|navigator| {
                let mut chaser = Chaser::at(start);
                chaser.arrives(navigator, &terrain, goal, 45);
                chaser
            });
            assert_eq!(with_cold, with_warm, "round {round}");
            terrains.push(terrain);
        }
    }
}

#[test]
fn a_cache_that_is_patched_after_each_change_agrees_with_one_that_is_filled_afresh() {
    let tuning = tuned(|it| it.ledge_grabs = true);
    let new = || Navigator::jumper(&tuning).with_search_limit(120);
    let warm = new();
    let mut rng = Rng::new(2);
    let mut terrain = cave(15);
    let start = any_floor(&terrain, &mut rng);
    let near = |rng: &mut Rng| start.cell() + Vec2::new(rng.range(-9..10), rng.range(-6..7));
    let mut routes = 0;
    for round in 0..20 {
        for _ in 0..3 {
            terrain.set(near(&mut rng), TileId(rng.range(0..8) as u16));
        }
        let cold = new();
        for goal in [(); 30].map(|()| feet_in(near(&mut rng))) {
            let route = warm.route(&terrain, start, goal);
            assert_eq!(route, cold.route(&terrain, start, goal), "round {round}");
            routes += usize::from(route.is_ok());
        }
    }
    assert!(routes > 30, "{routes}");
}

#[test]
fn a_follower_with_any_numbers_in_it_causes_no_panic() {
    let (terrain, start, goal) = drawn("\n..............\n.S...^^^....G.\n##############");
    let navigator = jumper();
    let bats = FlightNavigator::flyer(BAT, 30);
    let mut sound = Chaser::at(start);
    sound.arrives(&navigator, &terrain, goal, 25);
    let bytes = pack::encode(&(&sound.follower, &sound.budget));
    // In MessagePack, these are the least and greatest `i32`, and the greatest `u32` and `u64`.
    let extremes: [&[u8]; 4] = [
        b"\xd2\x80\0\0\0",
        b"\xce\x7f\xff\xff\xff",
        b"\xce\xff\xff\xff\xff",
        b"\xcf\xff\xff\xff\xff\xff\xff\xff\xff",
    ];
    let mut tried = 0;
    for (at, extreme) in (0..bytes.len()).flat_map(|at| extremes.map(|it| (at, it))) {
        let length = match bytes[at] {
            0xcc => 2,
            0xcd => 3,
            0xce => 5,
            _ => 1,
        };
        let damaged =
            [&bytes[..at], extreme, bytes.get(at + length..).unwrap_or_default()].concat();
        let Ok((follower, budget)) = pack::decode(&damaged) else { continue };
        let mut chaser = Chaser { follower, budget, ..sound.clone() };
        let Chaser { mut follower, mut budget, .. } = chaser.clone();
        bats.steer(&mut follower, start, goal, &terrain, &mut budget, sound.tick);
        chaser.arrives(&navigator, &terrain, goal, 40);
        tried += 1;
    }
    assert!(tried > 100, "{tried}");
}

const BAT: Vec2 = Vec2::new(TILE * 3 / 4, TILE / 2);

/// Where a flyer is after `ticks`. `is_allowed` must hold for its box all the way.
fn fly(
    navigator: &FlightNavigator,
    terrain: &Terrain,
    [mut centre, target]: [Vec2; 2],
    ticks: u32,
    is_allowed: impl Fn(Rect) -> bool,
) -> Vec2 {
    let (mut follower, mut budget) = Default::default();
    for tick in 1..=ticks.into() {
        centre += navigator.steer(&mut follower, centre, target, terrain, &mut budget, tick);
        assert!(is_allowed(Rect::around(centre, BAT)), "at {centre:?}");
    }
    centre
}

#[test]
fn a_flyer_crosses_caves_without_touching_rock_or_spikes() {
    let bats = FlightNavigator::flyer(BAT, 30);
    let mut flights = 0;
    for seed in 0..30 {
        let terrain = cave(seed);
        let mut rng = Rng::new(seed);
        let ends = [(); 2].map(|()| any_floor(&terrain, &mut rng) - Vec2::new(0, TILE / 2));
        let Ok(route) = bats.route(&terrain, ends[0], ends[1]) else { continue };
        let is_clear = |body| {
            !terrain.touches(body, Surface::Solid) && !terrain.touches(body, Surface::Hazard)
        };
        assert_eq!(
            fly(&bats, &terrain, ends, route.ticks * 5 / 4 + 10, is_clear),
            ends[1],
            "{seed}"
        );
        flights += 1;
    }
    assert!(flights >= 15, "{flights}");
}

#[test]
fn a_fish_comes_as_near_as_the_water_lets_it() {
    let (terrain, _, goal) = drawn("\nS.......G.\n#~~#~~~###\n#~~#~~~###\n#~~~~~~###\n##########");
    let is_wet = |body| terrain.cells_under(body).all(|cell| terrain.tile(cell) == TileId::WATER);
    let ends = [Vec2::from_tiles(1.5, 1.5), goal];
    let end = fly(&FlightNavigator::swimmer(BAT, 20), &terrain, ends, 200, is_wet);
    assert_eq!(end.cell(), Vec2::new(6, 1));
}

#[test]
fn positions_and_tunings_at_their_extremes_cause_no_panic() {
    let terrain = cave(3);
    let extremes = [i32::MIN, -1, 5 * TILE, i32::MAX];
    let points = Vec::from_iter(extremes.iter().flat_map(|&x| extremes.map(|y| Vec2::new(x, y))));
    for value in [0.0, f32::NAN, 1e9] {
        let tuning = tuned(|it| (it.run_speed, it.gravity, it.width) = (value, value, value));
        let navigator = Navigator::jumper(&tuning).with_search_limit(8);
        let bats = FlightNavigator::flyer(Vec2::new(value as i32, i32::MIN), value as i32);
        let mut chaser = Chaser::default();
        for (&from, &to) in points.iter().zip(points.iter().rev()) {
            (chaser.body.position, chaser.body.velocity) = (from, to);
            chaser.step(&navigator, &terrain, to);
            let Chaser { follower, budget, .. } = &mut chaser;
            let velocity = bats.steer(follower, from, to, &terrain, budget, Tick::MAX);
            assert!(velocity.length() <= 4 * TILE);
            assert!(bats.route(&terrain, from, to).is_err());
            assert!(navigator.route(&terrain, from, to).is_err());
        }
    }
}
