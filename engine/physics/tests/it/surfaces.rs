//! Ice, conveyors, water, ledge grabs and the grappling rope.

use ledgehop_physics::*;

use crate::scene::{Scene, assert_near, at, block};

#[test]
fn a_runner_stops_far_later_on_ice() {
    let stopping_distance = |floor: &str| {
        let mut scene = Scene::new(&format!("@\n{}", floor.repeat(40)));
        scene.hold("r", 60);
        let [start, _] = scene.feet();
        scene.hold("", 100);
        scene.feet()[0] - start
    };
    assert!(stopping_distance("#") < 0.6);
    assert!(stopping_distance("*") > 4.0);
}

#[test]
fn a_conveyor_carries_a_character_and_adds_to_their_jump() {
    let mut scene = Scene::new("\n\n\n\n@\n>>>>>>>>>>>>");
    scene.hold("", 61);
    assert_near(scene.feet()[0], 4.25, 0.01);
    scene.hold("j", 1);
    assert!(scene.hero().velocity.x > 0);
}

const POOL: &str = "\n\n\n@\n##~~~~~~##\n##~~~~~~##\n##~~~~~~##\n##~~~~~~##\n##########";

#[test]
fn a_swimmer_splashes_once_sinks_slowly_rests_at_the_surface_and_jumps_out() {
    let mut scene = Scene::new(POOL);
    let moves = [scene.hold("r", 22), scene.hold("", 40)].concat();
    assert_eq!(moves.iter().filter(|moves| moves.splashed).count(), 1);
    assert!(scene.hero().swimming());
    assert_eq!(scene.hero().velocity.y, 4);
    assert!(scene.hold("d", 60).iter().all(|moves| moves.landed.is_none() && !moves.splashed));
    assert_near(scene.feet()[1], 8.0, 0.0);
    assert!(scene.hold("j", 10).iter().all(|moves| !moves.jumped));

    scene.hold("u", 60);
    let surface = scene.feet()[1];
    scene.hold("u", 7);
    assert!(scene.hero().swimming() && scene.feet()[1] == surface && surface < 4.6);
    scene.hold_until("rj", 120, |scene| scene.hero().grounded() && scene.feet()[0] > 8.0);
}

const CLIFF: &str = "\n\n\n    ###\n    ###\n    ###\n  @ ###\n#######";

#[test]
fn a_jump_that_falls_short_catches_the_ledge_and_another_gets_up() {
    let mut scene = Scene::new(CLIFF);
    scene.hold("", 1);
    scene.hold_until("rj", 60, |scene| scene.hero().hanging());
    scene.hold("", 60);
    assert_eq!(scene.hero().footing, Footing::Ledge);
    assert_eq!(scene.controller.rect(scene.hero()).max.x, 4 * TILE);

    let mut dropping = scene.clone();
    dropping.hold_until("d", 30, |scene| scene.feet()[1] == 7.0);
    let mut undermined = scene.clone();
    undermined.terrain.set(Vec2::new(4, 3), TileId::EMPTY);
    undermined.hold_until("", 30, |scene| scene.feet()[1] == 7.0);
    scene.hold_until("rj", 60, |scene| scene.hero().grounded() && scene.feet()[1] == 3.0);
}

#[test]
fn the_default_tuning_has_no_ledge_grab_and_no_rope() {
    let mut scene = Scene::new(CLIFF);
    scene.controller = Controller::default();
    scene.hold("", 1);
    assert!(scene.hold("rjg", 90).iter().all(|moves| !moves.grabbed && moves.hooked.is_none()));
}

const CHASM: &str = "####################\n\n\n\n\n   @\n####        ########\n\n\n\n\n";

#[test]
fn a_swing_on_the_rope_crosses_a_gap_that_no_jump_does() {
    let mut scene = Scene::new(CHASM);
    scene.hold("", 1);
    let mut jumping = scene.clone();
    jumping.hold("rj", 90);
    assert!(jumping.feet()[1] > 8.0);

    assert_eq!(scene.hold("rg", 1)[0].hooked, Some(true));
    let hook = scene.hero().hook().unwrap();
    scene.hold_until("r", 100, |scene| {
        assert!((scene.controller.rect(scene.hero()).centre() - hook).length() < 7 * TILE);
        scene.feet()[0] > 10.0
    });
    scene.hold_until("rj", 60, |scene| scene.hero().grounded());
    assert!(scene.feet()[0] > 12.0 && scene.hero().hook().is_none());
}

#[test]
fn the_rope_is_climbed_comes_to_rest_and_falls_with_the_tile_that_holds_it() {
    let mut scene = Scene::new(CHASM);
    scene.hold("g", 1);
    scene.hold("u", 20);
    scene.hold("r", 20);
    scene.hold("", 900);
    assert!(scene.hero().hanging() && scene.feet()[1] < 4.5);
    assert_eq!(scene.hero().velocity, Vec2::ZERO);
    scene.terrain.set(Vec2::new(3, 0), TileId::EMPTY);
    scene.hold_until("", 30, |scene| scene.hero().grounded());
}

#[test]
fn a_throw_at_nothing_misses_and_one_at_a_ledge_leads_up_onto_it() {
    let mut scene = Scene::new("\n\n\n\n-----\n\n\n\n\n  @         @\n###############");
    let moves = scene.step(|_, _| crate::scene::keys("g"));
    assert_eq!([moves[0].hooked, moves[1].hooked], [Some(true), Some(false)]);
    assert_near(scene.hero().hook().unwrap().in_tiles()[1], 4.0, 0.1);
    scene.hold("u", 60);
    scene.hold_until("j", 60, |scene| scene.hero().grounded());
    assert_near(scene.feet()[1], 4.0, 0.0);
}

#[test]
fn hanging_by_the_rope_pulls_a_body_down() {
    let mut scene = Scene::hall();
    let beam = scene.add(block(10.0, 13.0, 6.0, 0.5));
    let hinge = Joint::hinge(beam, Anchor::Level, at(10.0, 13.0)).with_limits(-0.3, 0.3);
    scene.world.join(hinge).unwrap();
    scene.characters.push(Character::at(at(12.5, 19.0)));
    scene.hold("g", 1);
    scene.hold("u", 35);
    scene.hold("", 90);
    assert_near(scene.body(beam).angle(), 0.3, 0.02);
    assert!(scene.hero().hanging());
}
