use ledgehop_core::physics::{TILE, Vec2};
use ledgehop_core::{Button, Event, Game, PlayerId};
use ledgehop_game::platformer::{ObjectId, Signal};

use crate::support::{Play, SECOND, drawn, tile};

const LANE: &str = "
    ..............................
    .S.S.o..F..^..J..G..C.........
    #######################~~###.#
    #######################~~###.#";

fn free(players: u8) -> Play {
    Play::new(drawn("free", LANE, &[]), players)
}

#[test]
fn a_spring_throws_a_player_seven_tiles_up() {
    let mut play = free(1);
    play.put(1, tile(14, 1));
    play.step();
    play.until(SECOND, |play| play.player(1).body.velocity.y >= 0);
    assert_eq!((tile(14, 1).y - play.feet(1).y + TILE / 2) / TILE, 7);
}

#[test]
fn spikes_liquid_and_falls_send_a_player_back_to_the_start() {
    for column in [11, 23, 28] {
        let mut play = free(1);
        play.put(1, tile(column, 1));
        play.run(2 * SECOND);
        assert_eq!(play.heard, [Signal::Died { player: PlayerId(1) }]);
        assert_eq!(play.feet(1), tile(1, 1));
    }
}

#[test]
fn a_checkpoint_is_where_a_player_comes_back() {
    let mut play = free(1);
    play.hold(1, &[Button::RIGHT]);
    play.until(2 * SECOND, |play| !play.player(1).in_play());
    play.until(SECOND, |play| play.player(1).in_play());
    assert_eq!(play.feet(1), tile(8, 1));
}

#[test]
fn a_coin_goes_to_one_player_and_comes_back_later() {
    let mut play = free(2);
    for player in [1, 2] {
        play.put(player, tile(5, 1));
    }
    play.run(14 * SECOND);
    assert_eq!(play.heard, [Signal::Collected { player: PlayerId(1), score: 1 }]);
    play.run(2 * SECOND);
    assert_eq!(play.player(1).tally.score, 2);
}

#[test]
fn in_free_play_the_goal_scores_a_lap() {
    let mut play = free(1);
    play.put(1, tile(17, 1));
    play.step();
    assert_eq!((play.feet(1), play.player(1).tally.score), (tile(1, 1), 10));
}

#[test]
fn in_free_play_players_pass_through_each_other() {
    let mut play = free(2);
    play.put(2, tile(1, -1));
    play.run(SECOND);
    assert_eq!(play.feet(2), play.feet(1));
}

#[test]
fn a_crate_that_sinks_goes_home() {
    let mut play = free(1);
    play.put(1, tile(19, 1));
    play.hold(1, &[Button::RIGHT]);
    play.until(3 * SECOND, |play| play.state().crates[0].1 == 1);
    assert_eq!(play.state().crates[0].0.position, tile(20, 1));
}

#[test]
fn a_solid_platform_crushes_and_a_deck_does_not() {
    for (platform, deaths) in [("moving_platform dy=2", 1), ("moving_platform dy=2 oneway=true", 0)]
    {
        let mut play = Play::new(drawn("free", ".p. ... .S. ###", &[('p', platform)]), 1);
        play.run(SECOND);
        assert_eq!(play.count(|signal| matches!(signal, Signal::Died { .. })), deaths);
    }
}

#[test]
fn an_edited_level_keeps_players_where_there_is_still_room() {
    let mut play = Play::new(drawn("free", "...... ...... ...... S.o... ######", &[]), 3);
    for player in 1..=3 {
        play.put(player, tile(player as i32 + 1, 3));
    }
    play.step();
    let edited = drawn("free", "....#. ....#. ....#. S..##C ######", &[]);
    let state = edited.adopt_reloaded(play.state().clone(), play.tick()).unwrap();
    let places = Vec::from_iter(state.players.iter().map(|player| player.body.position));
    assert_eq!(places, [tile(2, 3), tile(3, 2), tile(0, 3)]);
    assert_eq!((state.players[0].tally.score, state.crates.len()), (1, 1));
    assert_eq!(state.gone_since(ObjectId::Coin(0)), None);
}

#[test]
fn a_newcomer_inherits_nothing_from_the_last_in_their_seat() {
    let mut play = free(4);
    play.hold(1, &[Button::RIGHT]);
    play.until(SECOND, |play| play.player(1).progress.checkpoint.is_some());
    assert_eq!(play.player(1).tally.score, 1);
    play.happen(Event::Leave { player: PlayerId(1) });
    play.happen(Event::Join { player: PlayerId(5), slot: 0 });
    play.run(10);
    let newcomer = play.player(5);
    assert_eq!((newcomer.body.position, newcomer.body.velocity), (tile(1, 1), Vec2::ZERO));
    assert_eq!((newcomer.tally.score, newcomer.progress.checkpoint), (0, None));
}
