//! Joints, and the machines that are made with them.

use ledgehop_physics::*;
use ledgehop_sim::Rng;

use crate::scene::{Scene, assert_near, at, block, keys};

fn seesaw() -> (Scene, RigidId) {
    let mut scene = Scene::hall();
    let plank = scene.add(block(10.0, 17.5, 7.0, 0.4).with_mass(2.0));
    let hinge = Joint::hinge(plank, Anchor::Level, at(10.0, 17.5)).with_limits(-0.3, 0.3);
    scene.world.join(hinge).unwrap();
    (scene, plank)
}

#[test]
fn a_seesaw_tips_toward_whoever_stands_on_it_and_they_keep_their_footing() {
    let (mut scene, plank) = seesaw();
    scene.characters.push(Character::at(at(12.5, 17.0)));
    scene.hold_until("", 20, |scene| scene.hero().grounded());
    for (letters, ticks, angle) in [("", 60, 0.3), ("l", 20, 0.3), ("", 120, -0.3)] {
        for _ in 0..ticks {
            scene.hold(letters, 1);
            assert_eq!(scene.hero().footing, Footing::Mover(plank.0));
        }
        assert_near(scene.body(plank).angle(), angle, 0.1);
    }
}

#[test]
fn a_weight_that_drops_on_a_seesaw_throws_whoever_is_on_the_other_end() {
    let (mut scene, _) = seesaw();
    scene.characters.push(Character::at(at(13.0, 17.0)));
    scene.hold("", 60);
    scene.add(block(7.5, 8.0, 1.0, 1.0).with_mass(10.0));
    scene.hold_until("", 100, |scene| scene.feet()[1] < 14.0);
}

fn gorge() -> (Scene, Vec<RigidId>) {
    let bank = "#####               #####\n";
    let mut scene = Scene::new(&("\n".repeat(6) + &bank.repeat(8)));
    let bridge =
        Chain::bridge(at(5.0, 6.0), at(20.0, 6.0)).between(Anchor::Terrain, Anchor::Terrain);
    let links = bridge.add_to(&mut scene.world).unwrap();
    (scene, links)
}

/// The widest gap in any hinge, in tiles.
fn widest_gap(world: &RigidWorld) -> f32 {
    let gaps =
        world.joints().iter().map(|joint| world.ends_of(joint)).map(|[a, b]| (a - b).length());
    gaps.max().unwrap() as f32 / TILE as f32
}

#[test]
fn a_character_runs_over_a_bridge_without_leaving_it_and_can_drop_through() {
    let (mut scene, links) = gorge();
    assert_eq!(links.len(), 20);
    scene.characters.push(Character::at(at(2.0, 6.0)));
    scene.hold("", 60);
    let mut airborne = 0;
    for _ in 0..115 {
        scene.hold("r", 1);
        airborne += usize::from(!scene.hero().grounded());
    }
    assert!(scene.feet()[0] > 21.0 && airborne < 6, "{:?} {airborne}", scene.feet());
    scene.hold("l", 60);
    scene.hold("", 60);
    assert!(scene.feet()[1] > 7.0 && scene.hero().grounded());
    scene.hold("d", 20);
    assert!(scene.feet()[1] > 10.0);
}

#[test]
fn a_bridge_carries_four_who_run_and_jump_and_sleeps_when_they_leave() {
    let (mut scene, _) = gorge();
    scene.characters =
        Vec::from_iter((0..4).map(|at_x| Character::at(at(11.0 + at_x as f32, 5.0))));
    let mut rng = Rng::new(1);
    let mut held = [""; 4];
    for tick in 0..1800 {
        scene.step(|index, character| {
            if (tick + 5 * index) % 20 == 0 {
                held[index] = ["l", "r", "lj", "rj", "j", ""][rng.range(0..6) as usize];
            }
            let inward = [(8 * TILE, "r"), (17 * TILE, held[index]), (i32::MAX, "l")];
            keys(inward.iter().find(|(before, _)| character.position.x < *before).unwrap().1)
        });
        assert!(widest_gap(&scene.world) < 0.075, "{} at {tick}", widest_gap(&scene.world));
        assert!(scene.characters.iter().all(|it| it.position.y < 10 * TILE), "at {tick}");
    }
    scene.characters.clear();
    scene.hold_until("", 600, Scene::is_asleep);
}

#[test]
fn a_bridge_falls_when_its_bank_is_dug_away() {
    let (mut scene, links) = gorge();
    scene.hold_until("", 600, Scene::is_asleep);
    (5..8).for_each(|row| _ = scene.terrain.set(Vec2::new(20, row), TileId::EMPTY));
    scene.hold("", 1);
    assert_eq!(scene.last.broken.len(), 1);
    scene.hold("", 240);
    assert!(scene.tiles(links[19])[1] > 15.0);
}

#[test]
fn a_rope_holds_what_is_under_its_breaking_force_and_no_more() {
    for (mass, holds) in [(4.0, true), (6.0, false)] {
        let mut scene = Scene::hall();
        let id = scene.add(block(10.0, 10.0, 1.0, 1.0).with_mass(mass));
        let rope = Joint::rope(id, at(10.0, 9.5), Anchor::Level, at(10.0, 5.0));
        scene.world.join(rope.breaking_at(5.0)).unwrap();
        scene.hold_until("", 200, Scene::is_asleep);
        assert_eq!(scene.world.joints().len(), usize::from(holds));
        assert_near(scene.tiles(id)[1], if holds { 10.0 } else { 18.5 }, 0.03);
    }
}

#[test]
fn a_rope_that_is_shortened_lifts_its_load_and_one_that_is_removed_drops_it() {
    let mut scene = Scene::hall();
    let id = scene.add(block(10.0, 10.0, 1.0, 1.0));
    let rope = Joint::rope(id, at(10.0, 9.5), Anchor::Level, at(10.0, 5.0));
    let rope = scene.world.join(rope).unwrap();
    scene.hold_until("", 200, Scene::is_asleep);
    scene.world.joint_mut(rope).unwrap().set_length(4 * TILE);
    scene.hold("", 200);
    assert_near(scene.tiles(id)[1], 9.5, 0.03);
    scene.world.remove_joint(rope).unwrap();
    scene.hold("", 200);
    assert_near(scene.tiles(id)[1], 18.5, 0.03);
}

#[test]
fn a_wrecking_ball_knocks_a_tower_down() {
    let mut scene = Scene::hall();
    let tower = Vec::from_iter((0..4).map(|at| scene.add(block(21.0, 18.5 - at as f32, 1.0, 1.0))));
    let ball = scene.add(RigidBody::circle(at(12.0, 9.0), TILE).with_mass(30.0));
    scene.world.join(Joint::rope(ball, at(12.0, 9.0), Anchor::Level, at(20.0, 9.0))).unwrap();
    for _ in 0..120 {
        scene.hold("", 1);
        assert!((scene.body(ball).position() - at(20.0, 9.0)).length() < 8 * TILE + TILE / 16);
    }
    assert!(scene.tiles(tower[3])[1] > 17.0);
}

#[test]
fn a_spring_stretches_by_its_load_and_a_weld_does_not() {
    let mut scene = Scene::hall();
    let weight = scene.add(block(10.0, 10.0, 1.0, 1.0).with_mass(3.0));
    let spring = Joint::spring(weight, at(10.0, 10.0), Anchor::Level, at(10.0, 5.0), 2.0);
    scene.world.join(spring.with_damping(0.2)).unwrap();
    let beam = scene.add(block(20.0, 10.0, 4.0, 0.5).with_angle(0.5));
    scene.world.join(Joint::weld(beam, Anchor::Level, at(18.5, 9.2))).unwrap();
    scene.hold_until("", 600, Scene::is_asleep);
    assert_near(scene.tiles(weight)[1], 11.5, 0.05);
    assert_near(scene.body(beam).angle(), 0.5, 0.01);
}

#[test]
fn a_cart_with_a_motor_carries_its_rider_and_brakes() {
    let mut scene = Scene::hall();
    let cart = scene.add(block(5.0, 18.2, 3.0, 0.5).with_mass(2.0));
    let axles = [4.0, 6.0].map(|x| {
        let wheel = scene.add(RigidBody::circle(at(x, 18.6), TILE * 2 / 5).with_friction(1.5));
        scene.world.join(Joint::hinge(wheel, cart, at(x, 18.6)).with_motor(10.0, 0.5)).unwrap()
    });
    scene.characters.push(Character::at(at(5.0, 17.9)));
    scene.hold("", 180);
    assert_near(scene.tiles(cart)[0], 16.5, 0.7);
    assert_near(scene.feet()[0], scene.tiles(cart)[0], 0.3);
    axles.iter().for_each(|&axle| scene.world.joint_mut(axle).unwrap().set_motor(0.0, 0.5));
    scene.hold("", 60);
    assert_eq!(scene.body(cart).velocity(), Vec2::ZERO);
}

#[test]
fn a_character_catches_a_hanging_rope_swings_it_climbs_it_and_leaps_off() {
    let mut scene = Scene::hall();
    Chain::rope(at(20.0, 8.0), at(20.0, 15.5)).add_to(&mut scene.world).unwrap();
    scene.characters.push(Character::at(at(18.5, 12.0)));
    scene.hold_until("ru", 40, |scene| scene.hero().hanging());
    scene.hold("d", 6);
    let mut widest: f32 = 0.0;
    for _ in 0..300 {
        let letters = if scene.hero().velocity.x < 0 { "l" } else { "r" };
        scene.hold(letters, 1);
        assert!(scene.hero().hanging() && widest_gap(&scene.world) < 0.075);
        widest = widest.max((scene.feet()[0] - 20.0).abs());
    }
    assert!(widest > 3.0, "{widest}");
    scene.hold_until("u", 200, |scene| scene.feet()[1] < 9.2);
    scene.hold("u", 30);
    assert!(scene.hero().hanging());
    assert!(scene.hold("rj", 1)[0].jumped);
    scene.hold_until("r", 100, |scene| scene.hero().grounded());
    scene.hold_until("", 1800, Scene::is_asleep);
}

#[test]
fn a_joint_to_nothing_is_refused_and_a_removed_body_takes_its_joints() {
    let (mut scene, plank) = seesaw();
    let before = scene.world.clone();
    for other in [Anchor::Body(RigidId(7)), Anchor::Body(plank)] {
        let refusal = scene.world.join(Joint::hinge(plank, other, at(10.0, 17.0)));
        assert_eq!(refusal, Err(RigidError::NothingToJoin));
    }
    let far = Joint::hinge(plank, Anchor::Level, at(500.0, 0.0));
    assert_eq!(scene.world.join(far), Err(RigidError::FarFromBody));
    let rope = Chain::rope(at(1.0, 1.0), at(1.0, 5.0));
    assert!(
        rope.clone()
            .between(Anchor::Level, Anchor::Body(RigidId(7)))
            .add_to(&mut scene.world)
            .is_err()
    );
    for links in [0, 400, usize::MAX] {
        assert!(rope.clone().with_links(links).add_to(&mut scene.world).is_err());
    }
    assert_eq!(scene.world, before);
    scene.world.remove(plank);
    assert!(scene.world.joints().is_empty());
}
