//! Rigid bodies among terrain and characters.

use ledgehop_physics::*;
use ledgehop_sim::Rng;
use ledgehop_sim::codec::{Tree, from_tree, to_tree};

use crate::scene::{Scene, assert_near, at, block, keys};

#[test]
fn a_tilted_box_falls_flat_reports_its_impact_and_sleeps() {
    let mut scene = Scene::hall();
    let id = scene.add(block(10.0, 5.0, 2.0, 1.0).with_angle(0.4));
    scene.hold_until("", 100, |scene| !scene.last.impacts.is_empty());
    scene.hold_until("", 200, Scene::is_asleep);
    assert_near(scene.tiles(id)[1], 18.5, 0.02);
    assert_near(scene.body(id).angle().sin(), 0.0, 0.01);
    let asleep = scene.world.clone();
    scene.hold("", 10);
    assert_eq!(scene.world, asleep);
}

#[test]
fn a_stack_stands_and_falls_when_the_ground_or_a_box_is_taken_from_under_it() {
    let mut scene = Scene::hall();
    let stack =
        Vec::from_iter((0..6).map(|at| scene.add(block(10.5, 18.55 - 0.9 * at as f32, 0.9, 0.9))));
    scene.hold_until("", 300, Scene::is_asleep);
    assert_near(scene.tiles(stack[5])[0], 10.5, 0.1);
    assert_near(scene.tiles(stack[5])[1], 14.05, 0.1);

    scene.world.remove(stack[0]);
    scene.hold("", 30);
    assert_near(scene.tiles(stack[5])[1], 14.95, 0.1);
    scene.hold_until("", 300, Scene::is_asleep);
    scene.world.body_mut(stack[1]).unwrap().teleport(at(30.0, 25.0), 0.0);
    scene.hold("", 30);
    assert_near(scene.tiles(stack[5])[1], 15.85, 0.1);
    scene.hold_until("", 300, Scene::is_asleep);
    (9..12).for_each(|column| assert!(scene.terrain.set(Vec2::new(column, 19), TileId::EMPTY)));
    scene.hold_until("", 200, |scene| scene.world.is_empty());
    assert_eq!(scene.last.lost.len(), 1);
}

#[test]
fn a_ball_bounces_by_its_bounce() {
    for (bounce, share) in [(0.0, 0.0), (0.7, 0.49)] {
        let mut scene = Scene::hall();
        let id = scene.add(RigidBody::circle(at(10.0, 10.5), TILE / 2).with_bounce(bounce));
        scene.hold_until("", 100, |scene| !scene.last.impacts.is_empty());
        scene.hold("", 2);
        let mut highest: f32 = 19.0;
        for _ in 0..40 {
            scene.hold("", 1);
            highest = highest.min(scene.tiles(id)[1]);
        }
        assert_near((18.5 - highest) / 8.0, share, 0.1);
        scene.hold_until("", 600, Scene::is_asleep);
    }
}

#[test]
fn a_ball_rolls_down_slopes_and_a_triangle_rests_on_a_side() {
    let mut scene = Scene::new("\n\n#\\\n##\\\n###\\\n########################################");
    let ball = scene.add(RigidBody::circle(at(1.6, 1.5), TILE / 2));
    let wedge = scene.add(RigidBody::convex(&[at(38.0, 1.0), at(37.0, 0.0), at(39.0, 0.2)]));
    scene.hold("", 90);
    assert!(scene.tiles(ball)[0] > 10.0 && scene.body(ball).angular_velocity() > 5.0);
    scene.world.remove(ball);
    scene.hold_until("", 300, Scene::is_asleep);
    assert_near(scene.body(wedge).rect().max.in_tiles()[1], 5.0, 0.02);
}

#[test]
fn a_box_slides_far_on_ice_rides_a_conveyor_and_catches_on_no_seam() {
    let slid = |floor: &str, speed: i32| {
        let mut scene = Scene::new(&format!("\n\n{}", floor.repeat(60)));
        let id = scene.add(block(2.0, 1.5, 1.0, 1.0));
        scene.world.body_mut(id).unwrap().set_velocity(Vec2::new(speed, 0));
        scene.hold("", 120);
        assert_near(scene.body(id).angle(), 0.0, 0.02);
        scene.tiles(id)[0] - 2.0
    };
    assert_near(slid("#", 64), 2.7, 0.4);
    assert!(slid("*", 64) > 18.0);
    assert_near(slid(">", 0), 7.3, 0.3);
}

#[test]
fn the_fastest_small_body_stays_inside_walls() {
    let mut rng = Rng::new(3);
    for _ in 0..20 {
        let mut scene = Scene::new("\n ######\n #    #\n #    #\n #    #\n ######  ");
        let id = scene.add(RigidBody::circle(at(4.0, 3.5), TILE / 8).with_bounce(0.9));
        let velocity = Vec2::from_angle(rng.fraction() as f32 * 6.3, 4 * TILE);
        scene.world.body_mut(id).unwrap().set_velocity(velocity);
        for _ in 0..40 {
            scene.hold("", 1);
            assert!(Rect::new(at(2.0, 2.0), at(4.0, 3.0)).contains(scene.body(id).position()));
        }
    }
}

#[test]
fn a_one_way_ledge_stops_a_body_only_from_above() {
    let mut scene = Scene::new("\n\n\n\n-----\n\n\n#####");
    let id = scene.add(block(2.5, 6.5, 1.0, 1.0));
    scene.world.body_mut(id).unwrap().apply_impulse(Vec2::new(0, -110), at(2.5, 6.5));
    scene.hold_until("", 200, Scene::is_asleep);
    assert_near(scene.tiles(id)[1], 3.5, 0.02);
}

#[test]
fn a_light_body_floats_level_and_a_heavy_one_sinks() {
    let mut scene = Scene::new("\n\n\n~~~~~~~~~~\n~~~~~~~~~~\n~~~~~~~~~~\n##########");
    let raft = scene.add(block(3.0, 1.0, 3.0, 0.5).with_angle(0.5));
    let stone = scene.add(block(8.0, 1.0, 1.0, 1.0).with_mass(3.0));
    scene.hold_until("", 600, Scene::is_asleep);
    assert_near(scene.tiles(raft)[1], 3.0, 0.1);
    assert_near(scene.body(raft).angle(), 0.0, 0.05);
    assert_near(scene.tiles(stone)[1], 5.5, 0.02);
}

#[test]
fn a_platform_wakes_and_lifts_a_body_and_a_blast_throws_it() {
    let mut scene = Scene::hall();
    let id = scene.add(block(10.0, 14.5, 1.0, 1.0));
    let mut rect = Rect::new(at(8.0, 15.0), at(4.0, 1.0));
    scene.platforms = vec![Mover::new(1, MoverKind::Solid, rect, Vec2::ZERO)];
    scene.hold_until("", 100, Scene::is_asleep);
    for _ in 0..64 {
        rect = rect.moved(Vec2::new(0, -8));
        scene.platforms = vec![Mover::new(1, MoverKind::Solid, rect, Vec2::new(0, -8))];
        scene.hold("", 1);
    }
    assert_near(scene.tiles(id)[1], 12.5, 0.05);
    scene.platforms.clear();
    scene.hold_until("", 200, Scene::is_asleep);
    scene.world.blast(at(9.0, 18.8), 3 * TILE, TILE / 2);
    scene.hold("", 30);
    assert!(scene.tiles(id)[0] > 14.0, "{:?}", scene.tiles(id));
}

#[test]
fn a_character_pushes_a_light_box_and_not_a_heavy_one_and_stands_on_both() {
    for (mass, is_moved) in [(1.0, true), (20.0, false)] {
        let mut scene = Scene::hall();
        let id = scene.add(block(10.0, 18.5, 1.0, 1.0).with_mass(mass));
        scene.characters.push(Character::at(at(8.0, 19.0)));
        scene.hold("r", 120);
        let [x, _] = scene.tiles(id);
        assert!(if is_moved { x > 15.0 } else { x < 10.1 }, "{x}");
        assert_near(scene.feet()[0], x - 0.875, 0.15);
        scene.hold("", 30);
        scene.characters[0] = Character::at(at(scene.tiles(id)[0], 15.0));
        scene.hold("", 60);
        for _ in 0..60 {
            scene.hold("", 1);
            assert_eq!(scene.hero().footing, Footing::Mover(id.0));
            assert_near(scene.feet()[1], 18.0, 0.03);
        }
    }
}

#[test]
fn a_rolling_boulder_strikes_a_character_and_never_puts_them_in_a_wall() {
    let mut scene = Scene::new("\n\n               #\n          @    #\n################");
    let id = scene.add(RigidBody::circle(at(3.0, 3.25), TILE * 3 / 4).with_mass(8.0));
    scene.world.body_mut(id).unwrap().set_velocity(Vec2::new(90, 0));
    let mut blows = Vec::new();
    for _ in 0..120 {
        blows.extend(scene.hold("", 1)[0].struck);
        assert!(!scene.terrain.touches(scene.controller.rect(scene.hero()), Surface::Solid));
    }
    assert!(blows[0].0 == id.0 && blows[0].1.x > 40, "{blows:?}");
}

#[test]
fn a_body_with_no_size_or_a_dent_is_refused_and_so_is_one_too_many() {
    let mut world = RigidWorld::default();
    let dented = [at(0.0, 0.0), at(2.0, 0.0), at(1.0, 0.5), at(1.0, 2.0)];
    let flat = [at(0.0, 0.0), at(1.0, 1.0), at(2.0, 2.0)];
    for corners in [&dented[..], &flat, &flat[..2]] {
        assert_eq!(world.add(RigidBody::convex(corners)), Err(RigidError::NotConvex));
    }
    let sizeless = [block(0.0, 0.0, 0.0, 1.0), block(0.0, 0.0, -1.0, 1.0), RigidBody::convex(&[])];
    let circles = [0, -5, i32::MAX, i32::MIN].map(|radius| RigidBody::circle(Vec2::ZERO, radius));
    for body in sizeless.into_iter().chain(circles) {
        assert!(matches!(world.add(body), Err(RigidError::Size(_))));
    }
    assert!(world.is_empty());
    for _ in 0..MAX_RIGID_BODIES {
        world.add(block(0.0, 0.0, 1.0, 1.0).with_mass(f32::NAN)).unwrap();
    }
    assert_eq!(world.add(block(0.0, 0.0, 1.0, 1.0)), Err(RigidError::TooManyBodies));
}

/// Some of everything, in motion.
fn playground() -> Scene {
    let mut scene = Scene::new("\n\n##########\n\n   @ @\n##      ##\n#~~~~~~~~#\n####>>####");
    Chain::bridge(at(2.0, 5.0), at(8.0, 5.0)).add_to(&mut scene.world).unwrap();
    Chain::rope(at(6.0, 3.0), at(7.0, 4.5)).add_to(&mut scene.world).unwrap();
    let ball = scene.add(RigidBody::circle(at(1.0, 4.0), TILE / 2));
    let wedge = scene.add(RigidBody::convex(&[at(8.0, 4.0), at(9.0, 4.0), at(8.5, 3.3)]));
    scene.world.join(Joint::spring(ball, at(1.0, 4.0), wedge, at(8.5, 4.0), 1.0)).unwrap();
    scene
}

fn random_keys(rng: &mut Rng) -> Controls {
    keys(&String::from_iter("lrudjg".chars().filter(|_| rng.chance(0.3))))
}

#[test]
fn a_world_that_is_sent_on_every_tick_goes_on_exactly_as_one_that_is_not() {
    let [mut kept, mut sent] = [playground(), playground()];
    let mut rng = Rng::new(1);
    let mut controls = [Controls::default(); 2];
    for tick in 0..300 {
        if tick % 10 == 0 {
            controls = controls.map(|_| random_keys(&mut rng));
        }
        kept.step(|at, _| controls[at]);
        sent.step(|at, _| controls[at]);
        (sent.world, sent.characters) =
            from_tree(&to_tree(&(&sent.world, &sent.characters)).unwrap()).unwrap();
    }
    assert_eq!((&sent.world, &sent.characters), (&kept.world, &kept.characters));
}

fn damaged(tree: &Tree, rng: &mut Rng) -> Tree {
    let extremes = [0, 1, -1, 255, 65_535, i32::MAX.into(), i32::MIN.into(), i64::MAX, i64::MIN];
    let mut children = |children: &[Tree]| children.iter().map(|it| damaged(it, rng)).collect();
    match tree {
        Tree::List(items) => Tree::List(children(items)),
        Tree::Record(names, fields) => Tree::Record(names.clone(), children(fields)),
        Tree::Int(_) if rng.chance(0.01) => Tree::Int(extremes[rng.range(0..9) as usize]),
        Tree::Int(_) => tree.clone(),
    }
}

#[test]
fn no_state_from_a_peer_causes_a_panic() {
    let mut rng = Rng::new(2);
    let mut scene = playground();
    scene.hold("gu", 20);
    let tree = to_tree(&(&scene.world, &scene.characters, &scene.terrain)).unwrap();
    let mut readable = 0;
    for _ in 0..3000 {
        let Ok(state) = from_tree(&damaged(&tree, &mut rng)) else { continue };
        (scene.world, scene.characters, scene.terrain) = state;
        readable += 1;
        for _ in 0..3 {
            scene.step(|_, _| random_keys(&mut rng));
            scene.world.blast(at(5.0, 5.0), 3 * TILE, TILE);
            scene.world.list_bodies(&mut Vec::new());
        }
    }
    assert!(readable > 100, "{readable}");
}
