use ledgehop_core::physics::TILE;
use ledgehop_core::{Button, PlayerId};
use ledgehop_game::platformer::{Award, DASH, FIRST_TO, Signal, Stage};

use crate::support::{Play, SECOND, drawn, levels_of, load, tile};

const ISLAND: &str = "
    ..............................
    ..............................
    ..............................
    ....S..S..............S.......
    ...########################...";

fn brawl(players: u8) -> Play {
    Play::new(drawn("brawl", ISLAND, &[]), players).with_option(FIRST_TO, "2").started()
}

fn shove_off(play: &mut Play, by: u32, victim: u32) {
    play.until(6 * SECOND, |play| play.round().stage == Stage::Running);
    play.put(by, tile(6, 3));
    play.put(victim, tile(3, 3));
    play.tap(by, &[Button::LEFT, DASH]);
    play.until(2 * SECOND, |play| !play.player(victim).in_play());
}

#[test]
fn the_last_one_standing_scores_and_the_first_to_the_target_wins() {
    let mut play = brawl(2);
    for (by, victim, scores) in [(1, 2, [1, 0]), (2, 1, [1, 1]), (2, 1, [1, 2])] {
        shove_off(&mut play, by, victim);
        assert_eq!(play.scores(), scores);
    }
    assert!(
        play.heard.contains(&Signal::KnockedOut { player: PlayerId(2), by: Some(PlayerId(1)) })
    );
    play.until(2 * SECOND, |play| play.state().round.is_none());
    let results = play.state().results.clone().unwrap();
    assert_eq!(
        (results.standings[0].player, results.awards[0]),
        (PlayerId(2), (Award::Bully, PlayerId(2)))
    );
}

#[test]
fn each_hit_sends_someone_further() {
    let mut play = brawl(2);
    let flights = [(); 3].map(|()| {
        play.put(1, tile(4, 3));
        play.put(2, tile(7, 3));
        play.tap(1, &[Button::RIGHT, DASH]);
        play.run(50);
        (play.feet(2) - tile(7, 3)).x
    });
    assert!(
        flights[0] + TILE / 2 < flights[1] && flights[1] + TILE / 2 < flights[2],
        "{flights:?}"
    );
}

#[test]
fn someone_who_is_out_flies_about_and_blows_the_others_away() {
    let mut play = brawl(3);
    play.put(3, tile(20, 3));
    shove_off(&mut play, 1, 2);
    play.hold(2, &[Button::RIGHT]);
    play.until(5 * SECOND, |play| play.feet(2).x > tile(19, 3).x);
    play.tap(2, &[DASH]);
    play.run(30);
    assert!(play.feet(3).x > tile(21, 3).x && !play.player(2).in_play());
}

#[test]
fn lava_ends_every_round_within_half_a_minute_and_a_match_of_nothing_but_draws_ends_too() {
    for level in levels_of("brawl") {
        let mut play = Play::new(load("brawl", level), 4).started();
        let ticks = play.until(30 * SECOND, |play| play.round().stage == Stage::Over);
        assert!(ticks > 18 * SECOND && play.heard.contains(&Signal::SuddenDeath), "{level}");
    }
    let results =
        Play::new(drawn("brawl", ISLAND, &[]), 2).with_option(FIRST_TO, "1").play_out(200);
    assert_eq!(Vec::from_iter(results.standings.iter().map(|it| it.score)), [0, 0]);
}

#[test]
fn things_to_throw_turn_up() {
    let mut play = brawl(2);
    play.run(12 * SECOND);
    assert_eq!(play.state().items.len(), 3);
}
