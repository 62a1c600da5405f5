use ledgehop_core::physics::TILE;
use ledgehop_core::{Button, Game, Input, PlayerId};
use ledgehop_game::platformer::options::CONTACT;
use ledgehop_game::platformer::{DASH, Signal};

use crate::support::{Play, SECOND, drawn, tile};

const YARD: &str = "
    ........................................
    ........................................
    ........................................
    ........................................
    ..........S..S..........................
    ########################################";

/// Player 1 is three tiles to the left of player 2.
fn facing_off(mode: &str) -> Play {
    Play::new(drawn(mode, YARD, &[]), 2)
}

fn hits(play: &Play) -> Vec<[u32; 2]> {
    let hit = |signal: &Signal| match signal {
        Signal::Hit { by, player } => Some([by.0, player.0]),
        _ => None,
    };
    play.heard.iter().filter_map(hit).collect()
}

fn is_shoved(mut play: Play) -> bool {
    play.tap(1, &[Button::RIGHT, DASH]);
    play.run(SECOND);
    play.feet(2).x > tile(13, 4).x + 3 * TILE
}

#[test]
fn contact_is_on_but_in_free_play_and_co_op_unless_the_room_says() {
    let modes = ["free", "coop", "race", "tag", "brawl", "traps", "party"];
    assert_eq!(
        modes.map(|mode| is_shoved(facing_off(mode))),
        [false, false, true, true, true, true, true]
    );
    assert!(is_shoved(facing_off("free").with_option(CONTACT, "on")));
    assert!(!is_shoved(facing_off("race").with_option(CONTACT, "off")));
}

#[test]
fn a_shove_holds_both_still_for_a_moment_and_then_the_victim_cannot_steer() {
    let mut play = facing_off("race");
    play.tap(1, &[Button::RIGHT, DASH]);
    play.until(SECOND, |play| hits(play) == [[1, 2]]);
    let places = [1, 2].map(|id| play.feet(id));
    play.hold(2, &[Button::LEFT]);
    play.run(4);
    assert_eq!([1, 2].map(|id| play.feet(id)), places);
    play.run(18);
    assert!(play.feet(1).x < places[0].x && play.player(2).body.velocity.x >= 0);
}

#[test]
fn two_who_dash_at_each_other_fly_equally_far() {
    let mut play = facing_off("race");
    play.hold(1, &[Button::RIGHT, DASH]);
    play.tap(2, &[Button::LEFT, DASH]);
    play.hold(1, &[]);
    play.run(SECOND);
    assert_eq!(hits(&play), [[1, 2], [2, 1]]);
    assert_eq!(tile(10, 4).x - play.feet(1).x, play.feet(2).x - tile(13, 4).x);
}

#[test]
fn landing_on_a_head_bounces_and_stuns_but_cannot_hold_someone_down() {
    let mut play = facing_off("race");
    play.run(SECOND);
    play.put(1, tile(13, 1));
    play.until(SECOND, |play| hits(play) == [[1, 2]]);
    assert!(
        play.player(1).body.velocity.y < 0 && play.player(2).combat.is_stunned(play.tick() + 30)
    );
    play.run(45);
    assert!(hits(&play).len() > 1 && !play.player(2).combat.is_stunned(play.tick()));
}

/// What player 1 claims after seeing their dash hit.
fn claim_of_a_shove() -> u32 {
    let mut play = facing_off("race");
    play.tap(1, &[Button::RIGHT, DASH]);
    play.until(SECOND, |play| !hits(play).is_empty());
    play.game().claim(play.state(), play.tick(), PlayerId(1))
}

#[test]
fn a_shove_that_was_seen_to_land_counts_once_if_it_could_have() {
    let outcome = |dashes: bool, column: i32| {
        let mut play = facing_off("race");
        play.run(SECOND);
        play.put(2, tile(column, 4));
        play.give(1, Input::default().with(DASH, dashes));
        play.run(3);
        play.give(1, Input::default().with_claim(claim_of_a_shove()));
        play.run(SECOND);
        hits(&play).len()
    };
    assert_eq!([outcome(true, 7), outcome(false, 7), outcome(true, 30)], [1, 0, 0]);
}
