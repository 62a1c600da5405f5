use ledgehop_core::physics::{TILE, Vec2};
use ledgehop_core::{Button, Input, Rng};
use ledgehop_game::platformer::{DASH, JUMP};

use crate::support::{Play, SECOND, drawn, tile};

/// One player, with open air all round and a floor at row 19.
fn in_the_open() -> Play {
    let air = format!("{}\n", ".".repeat(60)).repeat(19);
    let picture = format!("{air}{:.^60}\n{}", "S", "#".repeat(60));
    Play::new(drawn("free", &picture, &[]), 1)
}

#[test]
fn a_dash_goes_four_and_a_half_tiles_in_any_of_eight_directions() {
    for way in [[1, 0], [-1, 0], [0, 1], [0, -1], [1, 1], [1, -1], [-1, 1], [-1, -1]] {
        let mut play = in_the_open();
        play.put(1, tile(30, 9));
        let arrows = [
            (Button::LEFT, way[0] < 0),
            (Button::RIGHT, way[0] > 0),
            (Button::UP, way[1] < 0),
            (Button::DOWN, way[1] > 0),
        ];
        play.give(
            1,
            arrows.into_iter().fold(Input::default().with(DASH, true), |all, (it, is_down)| {
                all.with(it, is_down)
            }),
        );
        play.run(9);
        let error = play.feet(1) - tile(30, 9) - Vec2::from(way).with_length(9 * TILE / 2);
        assert!(error.length() < TILE / 16, "{way:?}: {error:?}");
    }
}

#[test]
fn up_and_dash_together_dash_upward_from_the_ground_and_do_not_jump() {
    let mut play = in_the_open();
    let start = play.feet(1);
    play.hold(1, &[Button::UP, DASH]);
    play.run(9);
    assert_eq!(start - play.feet(1), Vec2::new(0, 9 * TILE / 2));
}

#[test]
fn there_is_one_dash_between_landings() {
    let mut play = in_the_open();
    play.put(1, tile(30, 3));
    let dashes_after = |play: &mut Play, ticks| {
        play.run(ticks);
        play.tap(1, &[DASH]);
        play.player(1).body.dashing()
    };
    assert_eq!([0, 35, 60].map(|ticks| dashes_after(&mut play, ticks)), [true, false, true]);
}

#[test]
fn a_jump_out_of_a_dash_keeps_its_speed() {
    let mut play = in_the_open();
    play.hold(1, &[Button::RIGHT, DASH]);
    play.run(3);
    play.hold(1, &[Button::RIGHT, JUMP]);
    play.step();
    let velocity = play.player(1).body.velocity;
    assert_eq!(((velocity.in_tiles()[0] * 60.0).round(), velocity.y < 0), (32.0, true));
}

/// Whether anyone gets to the goal in a hundred tries at pressing everything, mostly rightward.
fn is_beaten_by_mashing(mode: &str, picture: &str, legend: &[(char, &str)]) -> bool {
    let mut play = Play::new(drawn(mode, picture, legend), 1).started();
    let mut rng = Rng::new(1);
    for attempt in 0..4000 {
        if attempt % 40 == 0 {
            play.put(1, play.game().course.spawns[0]);
        }
        let chances = [
            (Button::RIGHT, 0.8),
            (Button::LEFT, 0.15),
            (Button::UP, 0.3),
            (JUMP, 0.5),
            (DASH, 0.4),
        ];
        let pressed = chances.into_iter().filter(|&(_, chance)| rng.chance(chance));
        play.hold(1, &Vec::from_iter(pressed.map(|(button, _)| button)));
        play.run(rng.range(1..12) as u64);
        if play.player(1).progress.finished.is_some() {
            return true;
        }
    }
    false
}

#[test]
fn in_co_op_a_dash_climbs_no_ledge_that_takes_a_crate_or_a_friend() {
    let ledge = "
        ................
        ................
        ................
        .............G..
        ..........######
        ..........######
        ..........######
        ..S.......######
        ################";
    assert_eq!(["race", "coop"].map(|mode| is_beaten_by_mashing(mode, ledge, &[])), [true, false]);
}

#[test]
fn in_co_op_a_dash_beats_no_door_that_a_run_does_not() {
    let corridor = "
        ####################
        #..............#...#
        #..................#
        #Sp............d.G.#
        ####################";
    let legend = [('p', "plate"), ('d', "door height=2 hold=0.5")];
    let results = ["race", "coop"].map(|mode| is_beaten_by_mashing(mode, corridor, &legend));
    assert_eq!(results, [true, false]);
}

#[test]
fn in_co_op_there_is_still_a_dash_along_the_ground() {
    let mut play = Play::new(drawn("coop", ".S.......G\n##########", &[]), 1).started();
    play.run(SECOND);
    play.hold(1, &[DASH]);
    play.run(9);
    assert_eq!(play.feet(1) - tile(1, 0), Vec2::new(9 * TILE / 2, 0));
}
