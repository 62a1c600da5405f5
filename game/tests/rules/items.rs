use ledgehop_core::Button;
use ledgehop_core::physics::TILE;
use ledgehop_game::platformer::{DASH, ItemKind, Signal};

use crate::support::{Play, SECOND, drawn, tile};

const YARD: &str = "
    ########################################
    #......................................#
    #......................................#
    #......................................#
    #....S.....S...........................#
    ########################################";

/// Player 1 throws `kind` at player 2, who is six tiles to the right.
fn thrown(mode: &str, kind: ItemKind) -> Play {
    let mut play = Play::new(drawn(mode, YARD, &[]), 2);
    play.player_mut(1).combat.held = Some(kind);
    play.tap(1, &[DASH]);
    play
}

#[test]
fn the_button_throws_what_is_held_and_does_not_dash() {
    let play = thrown("race", ItemKind::Ball);
    assert_eq!((play.feet(1), play.player(1).combat.held), (tile(5, 4), None));
    assert!(play.state().items[0].body.velocity.x > 0);
}

#[test]
fn a_ball_knocks_someone_far_and_can_be_picked_up_again() {
    let mut play = thrown("race", ItemKind::Ball);
    play.run(2 * SECOND);
    assert!(play.feet(2).x > tile(16, 4).x);
    play.hold(1, &[Button::RIGHT]);
    play.until(SECOND, |play| play.player(1).combat.held == Some(ItemKind::Ball));
    assert_eq!(play.state().items, []);
}

#[test]
fn a_snowball_freezes_for_over_a_second() {
    let mut play = thrown("race", ItemKind::Snowball);
    play.until(SECOND, |play| play.player(2).combat.is_frozen);
    assert!(
        play.player(2).combat.is_stunned(play.tick() + SECOND) && play.state().items.is_empty()
    );
}

#[test]
fn a_peel_waits_for_someone_to_step_on_it() {
    let mut play = thrown("race", ItemKind::Peel);
    play.run(5 * SECOND);
    let peel = play.state().items[0].body.position;
    play.hold(2, &[Button::LEFT]);
    play.until(SECOND, |play| play.state().items.is_empty());
    play.hold(2, &[]);
    play.run(SECOND);
    assert!(play.feet(2).x < peel.x - 3 * TILE);
}

#[test]
fn a_bomb_knocks_out_in_a_brawl_and_elsewhere_only_throws() {
    let outcomes = ["brawl", "race"].map(|mode| {
        let mut play = thrown(mode, ItemKind::Bomb);
        play.until(SECOND, |play| play.count(|it| matches!(it, Signal::Blast { .. })) == 1);
        play.run(20);
        (play.player(2).in_play(), play.feet(2).x > tile(14, 4).x)
    });
    assert_eq!(outcomes, [(false, false), (true, true)]);
}
