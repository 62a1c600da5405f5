//! The character controller and crates, on small levels drawn as text.

use ledgehop_physics::*;
use ledgehop_sim::{Button, Input};

const LEFT: &[Button] = &[Button::LEFT];
const RIGHT: &[Button] = &[Button::RIGHT];
const UP: &[Button] = &[Button::UP];
const DOWN: &[Button] = &[Button::DOWN];

struct Gym {
    terrain: Terrain,
    controller: Controller,
    hero: Character,
    movers: Vec<Mover>,
}

impl Gym {
    /// The hero starts where `@` is.
    fn new(text: &str) -> Self {
        let found = (1..).zip(text.lines()).find_map(|(y, line)| Some((line.find('@')? as i32, y)));
        let (x, y) = found.unwrap();
        let hero = Character::at(Vec2::new(x * TILE + TILE / 2, y * TILE));
        let terrain = Terrain::from_text(text);
        let mut gym = Self { terrain, controller: Controller::default(), hero, movers: Vec::new() };
        gym.tick(&[]);
        gym
    }

    fn tick(&mut self, buttons: &[Button]) -> Moves {
        let input = buttons.iter().fold(Input::default(), |input, &held| input.with(held, true));
        let controls = Controls::from_arrows(input);
        let moves = self.controller.step(&mut self.hero, controls, &self.terrain, &self.movers);
        assert!(!self.terrain.touches(self.rect(), Surface::Solid), "inside: {:?}", self.hero);
        moves
    }

    fn hold(&mut self, buttons: &[Button], ticks: usize) -> Vec<Character> {
        (0..ticks).map(|_| (self.tick(buttons), self.hero).1).collect()
    }

    fn rect(&self) -> Rect {
        self.controller.rect(&self.hero)
    }

    fn place_mover(&mut self, kind: MoverKind, rect: Rect) {
        let moved = self.movers.first().map_or(Vec2::ZERO, |before| rect.min - before.rect.min);
        self.movers = vec![Mover::new(7, kind, rect, moved)];
    }
}

fn field() -> Gym {
    Gym::new(&format!("{}{:>30}\n{}", "\n".repeat(8), "@", "#".repeat(60)))
}

fn rise(path: &[Character], from: i32) -> f32 {
    (from - path.iter().map(|at| at.position.y).min().unwrap()) as f32 / TILE as f32
}

#[test]
fn top_speed_takes_six_ticks() {
    let speeds = Vec::from_iter(field().hold(RIGHT, 7).iter().map(|at| at.velocity.x));
    assert_eq!(speeds, [8, 16, 24, 32, 40, 48, 48]);
}

#[test]
fn a_held_jump_is_over_three_tiles_high_and_seven_across_and_a_tap_is_low() {
    let mut gym = field();
    gym.hold(RIGHT, 10);
    let start = gym.hero.position;
    let path = gym.hold(&[Button::UP, Button::RIGHT], 60);
    assert!((3.2..3.6).contains(&rise(&path, start.y)), "{}", rise(&path, start.y));
    let landing = path.iter().find(|at| at.grounded()).unwrap();
    assert_eq!((landing.position.x - start.x) / TILE, 7);

    gym.hold(&[], 10);
    gym.tick(UP);
    assert!((0.7..1.0).contains(&rise(&gym.hold(&[], 30), start.y)));
}

#[test]
fn coyote_time_lasts_six_ticks() {
    let jumps_on_air_tick = |wait: usize| {
        let mut gym = Gym::new("\n@\n##                \n\n\n\n");
        while gym.hero.grounded() {
            gym.tick(RIGHT);
        }
        gym.hold(RIGHT, wait - 1);
        gym.tick(&[Button::UP, Button::RIGHT]).jumped
    };
    assert_eq!([1, 6, 7].map(jumps_on_air_tick), [true, true, false]);
}

#[test]
fn a_press_up_to_six_ticks_early_jumps_on_landing() {
    let level = "  @  \n\n\n\n\n\n\n#####";
    let fall_ticks =
        Gym::new(level).hold(&[], 60).iter().position(Character::grounded).unwrap() + 1;
    let jumps = |early: usize| {
        let mut gym = Gym::new(level);
        gym.hold(&[], fall_ticks - early);
        (0..12).any(|_| gym.tick(UP).jumped)
    };
    assert_eq!([1, 6, 7].map(jumps), [true, true, false]);
}

#[test]
fn a_head_bump_on_a_corner_is_steered_round() {
    let height_with_overlap = |overlap: i32| {
        let mut gym = Gym::new("\n\n\n###\n\n   @   \n#######");
        gym.hero.position.x = 3 * TILE + gym.rect().size().x / 2 - overlap;
        rise(&gym.hold(UP, 30), 6 * TILE)
    };
    assert!(height_with_overlap(TILE / 2) > 3.0);
    assert!(height_with_overlap(TILE / 2 + 8) < 1.1);
}

#[test]
fn seams_never_snag_and_both_walls_behave_alike() {
    for toward in [LEFT, RIGHT] {
        let path = field().hold(toward, 120);
        assert!(path[5..].iter().all(|at| at.velocity.x.abs() == 48 && at.grounded()));
    }
    let shaft = format!("#  @  #\n{}#######", "#     #\n".repeat(14));
    let [left, right] = [Button::LEFT, Button::RIGHT].map(|toward| {
        let mut gym = Gym::new(&shaft);
        let mut path = gym.hold(&[toward], 200);
        assert!(path.iter().any(Character::wall_sliding) && gym.hero.grounded());
        path.extend(gym.hold(&[toward, Button::UP], 120));
        assert!(rise(&path[200..], 15 * TILE) > 3.2 && gym.hero.grounded());
        Vec::from_iter(path.iter().map(|at| ((at.position.x - 7 * TILE / 2).abs(), at.position.y)))
    });
    assert_eq!(left, right);
}

#[test]
fn a_wall_jump_throws_outward_whatever_is_held() {
    let mut gym = Gym::new("#@          \n#\n#\n#\n#\n#\n#\n#");
    gym.hold(LEFT, 20);
    assert!(gym.tick(&[Button::LEFT, Button::UP]).wall_jumped);
    assert_eq!(gym.hero.velocity, Vec2::new(69, -56));
    assert!(gym.hold(LEFT, 10).iter().all(|at| at.velocity.x >= 48));
}

#[test]
fn slopes_are_run_up_and_down_without_leaving_the_ground() {
    let mut gym =
        Gym::new("\n      /##\\\n     /####\\\n @  /######\\        \n####################");
    for toward in [RIGHT, LEFT] {
        let path = gym.hold(toward, 80);
        assert!(path.iter().all(Character::grounded));
        assert_eq!(rise(&path, 4 * TILE), 3.0);
        assert_eq!(gym.hero.position.y, 4 * TILE);
        gym.hold(&[], 10);
    }
    gym.hold(RIGHT, 22);
    gym.hold(&[], 10);
    let resting = gym.hero.position;
    assert!(resting.y < 4 * TILE && gym.hold(&[], 60).iter().all(|at| at.position == resting));
}

#[test]
fn a_steep_slope_is_slid_down_and_cannot_be_walked_up() {
    let mut gym = Gym::new("      @   \n\n\n\n\n\n\n\n##########");
    let corners = [(5, 8), (7, 2), (7, 8)].map(|(x, y)| Vec2::new(x * TILE, y * TILE));
    gym.terrain.add_shape(Surface::Solid, &corners, true);
    gym.hold(&[], 90);
    assert_eq!(gym.hero.position.y, 8 * TILE);
    assert!(rise(&gym.hold(RIGHT, 60), 8 * TILE) < 0.5);
}

#[test]
fn one_way_platforms_are_jumped_through_and_dropped_through() {
    let mut gym = Gym::new("\n\n-----\n  @\n#####");
    gym.hold(UP, 60);
    assert_eq!(gym.hero.position.y, 2 * TILE);
    gym.hold(DOWN, 40);
    assert_eq!(gym.hero.position.y, 4 * TILE);
}

#[test]
fn a_ladder_is_climbed_through_a_hole_and_back() {
    let mut gym = Gym::new("\n\n##H##\n  H\n  H\n  H\n  H\n @H\n#####");
    gym.hero.position.x += TILE * 2 / 3;
    gym.hold(UP, 20);
    let hanging = gym.hero.position;
    assert!(gym.hold(&[], 20).iter().all(|at| at.position == hanging));
    gym.hold(UP, 90);
    assert_eq!((gym.hero.position.y, gym.hero.grounded()), (2 * TILE, true));
    gym.hold(DOWN, 90);
    assert_eq!((gym.hero.position.y, gym.hero.grounded()), (8 * TILE, true));
}

#[test]
fn a_lift_is_ridden_for_a_hundred_cycles() {
    for kind in [MoverKind::Solid, MoverKind::OneWay] {
        let track = Track::new(&[Vec2::new(0, 9 * TILE), Vec2::new(3 * TILE, TILE)], 60, 10);
        let deck = |tick| Rect::new(track.at(tick), Vec2::new(3 * TILE, TILE / 2));
        let mut gym = Gym::new(&format!("{} @        ", "\n".repeat(8)));
        gym.hero = Character::at(deck(0).min + Vec2::new(TILE, 0));
        for tick in 0..100 * track.period() {
            gym.place_mover(kind, deck(tick));
            assert!(!gym.tick(&[]).crushed && gym.hero.grounded());
            assert_eq!(gym.hero.position, deck(tick).min + Vec2::new(TILE, 0));
        }
    }
}

#[test]
fn a_platform_adds_its_speed_to_a_jump_but_never_downward() {
    let jump_from = |moved: Vec2| {
        let mut gym = Gym::new("\n\n\n    @      ");
        let deck = Rect::standing(gym.hero.position + Vec2::new(0, TILE), Vec2::new(900, TILE));
        gym.place_mover(MoverKind::Solid, deck);
        gym.tick(&[]);
        gym.place_mover(MoverKind::Solid, deck.moved(moved));
        gym.tick(UP);
        gym.hero.velocity
    };
    assert_eq!(jump_from(Vec2::new(20, -10)), Vec2::new(20, -66));
    assert_eq!(jump_from(Vec2::new(0, 10)), Vec2::new(0, -56));
}

#[test]
fn a_platform_crushes_against_a_wall_and_never_pushes_through() {
    for speed in [5, 40, 200] {
        let mut gym = Gym::new("\n     @  #\n#########");
        let crushed = (0..500).any(|tick| {
            let block = Rect::new(Vec2::new(tick * speed, TILE), Vec2::new(2 * TILE, TILE));
            gym.place_mover(MoverKind::Solid, block);
            gym.tick(&[]).crushed
        });
        assert!(crushed);
        assert_eq!(gym.rect().max.x, 8 * TILE);
    }
}

fn play_with_crates(gym: &mut Gym, crates: &mut [Crate], buttons: &[Button], ticks: usize) {
    for _ in 0..ticks {
        let before = crates.to_vec();
        step_crates(crates, &gym.terrain, &[]);
        let mover = |(id, (now, then)): (u32, (&Crate, &Crate))| {
            Mover::new(id, MoverKind::Loose, now.rect(), now.position - then.position)
        };
        gym.movers = (0..).zip(crates.iter().zip(&before)).map(mover).collect();
        if let Some((id, speed)) = gym.tick(buttons).pushing {
            crates[id as usize].velocity.x = speed;
        }
    }
}

#[test]
fn crates_are_pushed_into_a_hole_and_over_one_another() {
    let mut gym = Gym::new("\n@               \n########-# #####\n################");
    let mut crates = [3, 6].map(|x| Crate::at(Vec2::new(x * TILE, 2 * TILE)));
    play_with_crates(&mut gym, &mut crates, RIGHT, 400);
    let sunk = crates[1].position;
    assert!(sunk.x / TILE == 10 && (sunk.y - 3 * TILE).abs() < 12, "{crates:?}");
    assert!((crates[0].rect().max.x - 16 * TILE).abs() < 12, "{crates:?}");
}

#[test]
fn a_stack_of_five_stands_still_with_a_player_on_it() {
    let mut gym = Gym::new("  @  \n\n\n\n\n\n\n\n\n#####");
    let mut crates = [0, 1, 2, 3, 4].map(|at| Crate::at(Vec2::new(640, 8 * TILE - at * 280)));
    play_with_crates(&mut gym, &mut crates, &[], 240);
    let settled = crates;
    play_with_crates(&mut gym, &mut crates, &[], 600);
    assert_eq!(crates, settled);
    assert!((crates[4].position.y - 5 * TILE).abs() < TILE / 6, "{crates:?}");
    assert_eq!(gym.hero.footing, Footing::Mover(4));
}

#[test]
fn a_crate_rides_a_platform() {
    let terrain = Terrain::from_text(&" ".repeat(30));
    let track = Track::new(&[Vec2::new(TILE, 9 * TILE), Vec2::new(9 * TILE, 5 * TILE)], 14, 30);
    let mut crates = [Crate::at(track.at(0) + Vec2::new(384, 0))];
    for tick in 1..=5 * track.period() {
        let deck = Rect::new(track.at(tick), Vec2::new(3 * TILE, TILE / 2));
        let lift = Mover::new(0, MoverKind::OneWay, deck, track.at(tick) - track.at(tick - 1));
        step_crates(&mut crates, &terrain, &[lift]);
        let aboard = crates[0].position - deck.min;
        assert!(aboard.y.abs() < 16 && (aboard.x - 384).abs() < TILE, "{tick}: {aboard:?}");
    }
}
