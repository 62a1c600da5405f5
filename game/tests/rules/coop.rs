use ledgehop_core::physics::{TILE, Vec2};
use ledgehop_core::{Button, Event, PlayerId};
use ledgehop_game::platformer::{Door, LIVES, ObjectId, Signal, Stage};

use crate::support::{Play, SECOND, drawn, tile};

const YARD: &str = "
    ........................................
    ........................................
    ........................................
    .S.S..o..^..F..p..q..C..d..G.....E......
    ########################################";
const SPIKES: Vec2 = Vec2::new(9 * TILE + TILE / 2, 4 * TILE);

fn coop(players: u8, door: &str) -> Play {
    let legend = [('p', "plate"), ('q', "plate players=2"), ('d', door)];
    Play::new(drawn("coop", YARD, &legend), players).started()
}

fn visit(play: &mut Play, player: u32, column: i32) {
    play.put(player, tile(column, 3));
    play.run(SECOND);
}

fn die(play: &mut Play, player: u32, times: u8) {
    for _ in 0..times {
        play.put(player, SPIKES);
        play.run(SECOND);
    }
}

fn is_open(play: &Play) -> bool {
    play.state().doors[0].opening == Door::OPEN
}

#[test]
fn the_match_is_lost_when_every_life_is() {
    let mut play = coop(2, "door");
    die(&mut play, 1, LIVES);
    die(&mut play, 2, LIVES - 1);
    assert!(!play.player(1).in_play());
    assert_eq!((play.player(2).tally.lives, play.round().stage), (1, Stage::Running));
    die(&mut play, 2, 1);
    play.until(2 * SECOND, |play| play.state().round.is_none());
    assert!(!play.state().results.clone().unwrap().escaped);
}

#[test]
fn a_flag_brings_back_the_fallen_and_is_where_latecomers_start() {
    let mut play = coop(2, "door");
    die(&mut play, 1, LIVES);
    visit(&mut play, 2, 12);
    assert_eq!((play.feet(1), play.player(1).tally.lives), (tile(12, 3), 1));
    play.happen(Event::Join { player: PlayerId(3), slot: 2 });
    assert_eq!((play.feet(3), play.player(3).tally.lives), (tile(12, 3), LIVES));
}

#[test]
fn coins_and_stomps_add_to_a_total_that_outlasts_a_leaver() {
    let mut play = coop(2, "door");
    visit(&mut play, 1, 6);
    let enemy = play.game().course.enemies[0].rect(play.state().course_time(play.tick()));
    play.put(2, enemy.feet() - Vec2::new(0, TILE));
    play.until(20, |play| play.state().gone_since(ObjectId::Enemy(0)).is_some());
    assert!(play.player(2).body.velocity.y < 0, "a stomp bounces");
    play.happen(Event::Leave { player: PlayerId(1) });
    assert_eq!((play.round().total, play.player(2).tally.lives), (3, LIVES));
}

#[test]
fn an_enemy_met_from_the_side_costs_a_life() {
    let mut play = coop(1, "door");
    play.put(1, tile(37, 3));
    play.until(10 * SECOND, |play| !play.player(1).in_play());
    assert_eq!(play.heard, [Signal::Died { player: PlayerId(1) }]);
    assert_eq!(play.player(1).tally.lives, LIVES - 1);
}

#[test]
fn a_door_blocks_until_its_plate_is_pressed_and_shuts_after_its_hold() {
    let mut play = coop(2, "door height=3 hold=2");
    play.hold(1, &[Button::RIGHT]);
    visit(&mut play, 1, 23);
    assert!(play.feet(1).x < 24 * TILE);
    visit(&mut play, 2, 15);
    assert!(play.feet(1).x > 25 * TILE);
    visit(&mut play, 2, 1);
    assert!(is_open(&play));
    play.run(2 * SECOND);
    assert_eq!(play.state().doors[0].opening, 0);
}

#[test]
fn a_door_never_shuts_on_anyone() {
    let mut play = coop(1, "door height=3");
    visit(&mut play, 1, 15);
    visit(&mut play, 1, 24);
    play.run(2 * SECOND);
    assert!(is_open(&play) && play.player(1).tally.lives == LIVES);
}

#[test]
fn a_door_that_needs_all_plates_needs_only_those_there_are_players_for() {
    let mut play = coop(2, "door all=true");
    visit(&mut play, 1, 15);
    assert!(!is_open(&play));
    visit(&mut play, 2, 18);
    assert!(is_open(&play));
    visit(&mut play, 2, 1);
    assert!(!is_open(&play));
    play.happen(Event::Leave { player: PlayerId(2) });
    play.until(SECOND, is_open);
}

#[test]
fn a_pushed_crate_holds_a_plate() {
    let mut play = coop(1, "door");
    play.put(1, tile(22, 3));
    play.hold(1, &[Button::LEFT]);
    play.until(3 * SECOND, |play| play.state().crates[0].0.position.x < 16 * TILE);
    play.hold(1, &[]);
    visit(&mut play, 1, 1);
    play.run(2 * SECOND);
    assert!(is_open(&play));
}

#[test]
fn a_head_carries_whoever_stands_on_it() {
    let mut play = coop(2, "door");
    play.put(2, tile(1, 1));
    play.run(SECOND);
    assert_eq!(play.player(2).riding(), Some(ObjectId::Head(PlayerId(1))));
    play.hold(1, &[Button::RIGHT]);
    play.run(15);
    assert!(play.feet(1).x > 3 * TILE);
    assert_eq!(play.feet(2), Vec2::new(play.feet(1).x, play.player(1).rect().min.y));
}

#[test]
fn everyone_must_reach_the_exit() {
    let mut play = coop(2, "door");
    die(&mut play, 2, LIVES);
    visit(&mut play, 1, 27);
    assert_eq!(play.round().stage, Stage::Running);
    assert!(play.player(2).in_play(), "the first one out brings back the fallen");
    visit(&mut play, 2, 27);
    play.until(2 * SECOND, |play| play.state().round.is_none());
    let results = play.state().results.clone().unwrap();
    assert_eq!((results.escaped, results.total), (true, 3 * (u32::from(LIVES) + 1)));
}

#[test]
fn the_exit_waits_twenty_seconds_for_someone_who_never_moves() {
    let mut play = coop(2, "door");
    play.hold(1, &[Button::DOWN]);
    visit(&mut play, 1, 27);
    play.run(18 * SECOND);
    assert_eq!(play.round().stage, Stage::Running);
    play.until(4 * SECOND, |play| play.state().round.is_none());
    assert!(play.state().results.clone().unwrap().escaped);
}
