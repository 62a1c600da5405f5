//! Casts, vectors, dashes and jumps in the air.

use ledgehop_physics::*;

const HALL: &str = "\
................................
................................
................................
................................
................................
................................
................................
.....#...-......................
.....#.../......................
################################";

fn tiles(x: f32, y: f32) -> Vec2 {
    Vec2::from_tiles(x, y)
}

#[test]
fn a_ray_stops_at_walls_and_slopes_and_passes_one_way_ledges() {
    let terrain = Terrain::from_text(HALL);
    let cast = |from, motion| terrain.cast_ray(from, motion).map(|hit| (hit.offset, hit.normal));
    let along_a_seam = cast(tiles(1.0, 8.0), tiles(900.0, 0.0));
    assert_eq!(along_a_seam, Some((Vec2::new(4 * TILE - 1, 0), tiles(-1.0, 0.0))));
    let onto_the_slope = cast(tiles(9.5, 0.0), tiles(0.0, 20.0));
    assert_eq!(onto_the_slope, Some((Vec2::new(0, 17 * TILE / 2 - 2), Vec2::new(-181, -181))));
    assert_eq!(cast(tiles(1.0, 8.5), tiles(3.5, 0.0)), None);
    assert_eq!(cast(tiles(5.5, 8.5), tiles(3.0, 0.0)), Some((Vec2::ZERO, Vec2::ZERO)));
    assert_eq!(cast(Vec2::new(i32::MIN, i32::MAX), Vec2::new(i32::MIN, i32::MAX)), None);
}

#[test]
fn a_box_slides_along_the_floor_and_meets_what_a_ray_would_miss() {
    let terrain = Terrain::from_text(HALL);
    let on_the_floor = Rect::standing(tiles(1.0, 9.0), tiles(1.0, 1.0));
    assert_eq!(terrain.cast_box(on_the_floor, tiles(9.0, 0.0)).unwrap().offset, tiles(3.5, 0.0));
    let target = Rect::around(tiles(5.0, 1.0), tiles(1.0, 1.0));
    assert_eq!(target.cast_ray(Vec2::ZERO, tiles(9.0, 0.0)), None);
    let wide = Rect::around(Vec2::ZERO, tiles(2.0, 2.0));
    assert_eq!(target.cast_box(wide, tiles(9.0, 0.0)).unwrap().offset, tiles(3.5, 0.0));
}

#[test]
fn vectors_scale_turn_and_never_panic() {
    assert_eq!(Vec2::new(3, -4).with_length(10), Vec2::new(6, -8));
    assert_eq!(Vec2::from_angle(Vec2::new(3, 4).angle(), 50), Vec2::new(30, 40));
    assert_eq!(
        (-Vec2::new(3, 4) * 3 / 2, Vec2::new(1, 2).dot(Vec2::new(3, 4))),
        (Vec2::new(-4, -6), 11)
    );
    let hostile = Vec2::new(i32::MIN, i32::MIN);
    assert_eq!([hostile / 0, hostile / -1, Vec2::ZERO.with_length(5)], [Vec2::ZERO; 3]);
}

struct Acrobat {
    controller: Controller,
    terrain: Terrain,
    body: Character,
}

impl Acrobat {
    fn new() -> Self {
        let tuning = Tuning { air_jumps: 1, dash_ticks: 9, ..Tuning::default() };
        let body = Character::at(tiles(14.0, 9.0));
        let mut acrobat =
            Self { controller: Controller::new(&tuning), terrain: Terrain::from_text(HALL), body };
        acrobat.hold("", 2);
        acrobat
    }

    /// Gives what happened on the first tick.
    fn hold(&mut self, keys: &str, ticks: usize) -> Moves {
        let mut controls = Controls::default();
        controls.run = i32::from(keys.contains("right")) - i32::from(keys.contains("left"));
        controls.jump = keys.contains("jump");
        controls.up = keys.contains("up");
        controls.dash = keys.contains("dash");
        let step = |_| self.controller.step(&mut self.body, controls, &self.terrain, &[]);
        Vec::from_iter((0..ticks).map(step))[0]
    }
}

#[test]
fn there_is_one_jump_in_the_air_between_landings() {
    let mut acrobat = Acrobat::new();
    for _ in 0..2 {
        let presses = [(); 3].map(|()| [acrobat.hold("jump", 8), acrobat.hold("", 1)][0]);
        let jumps = presses.map(|moves| (moves.jumped, moves.air_jumped));
        assert_eq!(jumps, [(true, false), (false, true), (false, false)]);
        acrobat.hold("", 90);
    }
}

#[test]
fn a_dash_goes_as_far_in_every_direction_and_refills_on_landing() {
    let mut acrobat = Acrobat::new();
    for keys in ["dash", "dash up", "dash up right", "dash left"] {
        let start = acrobat.body.position;
        assert!(acrobat.hold(keys, 9).dashed, "{keys}");
        assert!((acrobat.body.position - start).length().abs_diff(9 * TILE / 2) < 12, "{keys}");
        assert!(acrobat.body.velocity.length().abs_diff(20 * TILE / 60) <= 1, "{keys}");
        acrobat.hold("", 1);
        assert_eq!(acrobat.hold("dash", 1).dashed, !keys.contains("up"), "{keys}");
        acrobat.hold("", 90);
        acrobat.body.position = tiles(20.0, 9.0);
    }
}

#[test]
fn a_jump_out_of_a_dash_keeps_its_speed() {
    let mut acrobat = Acrobat::new();
    acrobat.hold("dash right", 3);
    assert!(acrobat.hold("jump right", 1).jumped);
    assert_eq!((acrobat.body.velocity.x, acrobat.body.dashing()), (137, false));
}
