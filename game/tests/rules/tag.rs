use ledgehop_core::physics::{TILE, Vec2};
use ledgehop_core::{Button, Event, Game, Input, PlayerId};
use ledgehop_game::platformer::{Signal, Stage};

use crate::support::{Play, SECOND, drawn, tile};

const FIELD: &str = "
    ........................................
    .S.........S.........S.........S........
    ########################################";

/// A round in which "it" has just thawed, with their id and a runner's.
fn tag(players: u8) -> (Play, u32, u32) {
    let mut play = Play::new(drawn("tag", FIELD, &[]), players).started();
    play.run(3 * SECOND);
    let it = play.state().it().unwrap().0;
    (play, it, if it == 1 { 2 } else { 1 })
}

#[test]
fn it_runs_faster() {
    let (mut play, it, runner) = tag(2);
    for player in [it, runner] {
        play.hold(player, &[Button::RIGHT]);
    }
    play.run(15);
    assert_eq!([it, runner].map(|player| play.player(player).body.velocity.x), [58, 48]);
}

#[test]
fn it_speeds_up_every_four_seconds_to_three_fifths_faster() {
    let (mut play, it, runner) = tag(2);
    play.put(runner, tile(1, 1));
    let mut speeds = Vec::new();
    for _ in 0..6 {
        play.put(it, tile(10, 1));
        play.hold(it, &[Button::RIGHT]);
        play.run(SECOND);
        speeds.push(play.player(it).body.velocity.x);
        play.hold(it, &[]);
        play.run(3 * SECOND);
    }
    assert_eq!(speeds, [58, 62, 67, 72, 77, 77]);
}

#[test]
fn whoever_is_tagged_is_frozen_and_cannot_tag_back() {
    let (mut play, it, runner) = tag(2);
    let place = play.feet(runner);
    play.put(it, place);
    play.step();
    assert_eq!(play.heard, [Signal::Tagged { by: PlayerId(it), player: PlayerId(runner) }]);
    play.hold(runner, &[Button::RIGHT]);
    play.run(3 * SECOND - 1);
    assert_eq!((play.feet(runner), play.state().it()), (place, Some(PlayerId(runner))));
    assert_eq!(play.player(runner).tally.score, 0);
    play.step();
    assert_eq!(play.state().it(), Some(PlayerId(it)));
}

#[test]
fn the_least_time_as_it_wins() {
    let (mut play, it, runner) = tag(2);
    play.until(50 * SECOND, |play| {
        play.round().number == 2 && play.round().stage == Stage::Running
    });
    assert_eq!(play.state().it(), Some(PlayerId(runner)), "the second round is the other's");
    play.run(5 * SECOND);
    play.put(runner, play.feet(it));
    play.step();
    play.put(runner, tile(35, 1));
    play.until(50 * SECOND, |play| play.state().round.is_none());
    let standings = play.state().results.clone().unwrap().standings;
    assert_eq!((standings[0].player.0, standings[1].player.0), (runner, it));
    assert_eq!(u64::from(standings[0].score) / SECOND, 2);
}

#[test]
fn when_it_leaves_someone_else_is_it() {
    let (mut play, it, _) = tag(3);
    play.happen(Event::Leave { player: PlayerId(it) });
    let next = play.state().player(play.state().it().unwrap()).unwrap();
    assert!(play.game().played().condition(play.state(), next, play.tick() + SECOND).is_frozen);
}

#[test]
fn a_claim_counts_only_within_reach() {
    for (tiles_apart, counts) in [(5, true), (7, false)] {
        let (mut play, it, runner) = tag(2);
        play.put(it, play.feet(runner) + Vec2::new(tiles_apart * TILE, 0));
        play.run(2);
        assert_eq!(play.heard, []);
        play.give(it, Input::default().with_claim(runner));
        play.step();
        assert_eq!(play.state().it() == Some(PlayerId(runner)), counts);
    }
}

#[test]
fn a_chaser_claims_a_tag_for_a_moment() {
    let (mut play, it, runner) = tag(2);
    let claim = |play: &Play, id| play.game().claim(play.state(), play.tick(), PlayerId(id));
    play.put(it, play.feet(runner));
    play.step();
    assert_eq!((claim(&play, it), claim(&play, runner)), (runner, 0));
    play.run(19);
    assert_eq!(claim(&play, it), runner);
    play.step();
    assert_eq!(claim(&play, it), 0);
}

#[test]
fn a_newcomer_in_its_seat_is_not_it() {
    let (mut play, it, _) = tag(4);
    play.hold(it, &[Button::RIGHT]);
    play.run(20);
    let slot = play.player(it).slot;
    play.happen(Event::Leave { player: PlayerId(it) });
    play.happen(Event::Join { player: PlayerId(5), slot });
    assert_ne!(play.state().it(), Some(PlayerId(5)));
    assert_eq!(play.player(5).tally.score, 0);
}
