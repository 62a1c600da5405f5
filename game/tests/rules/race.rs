use ledgehop_core::{Button, Game, PlayerId};
use ledgehop_game::platformer::{Signal, Stage, State};

use crate::support::{Play, SECOND, drawn, tile};

const TRACK: &str = "
    ..............................
    .S.S.S.S....F.....F...o....G..
    ##############################";

fn race(players: u8) -> Play {
    Play::new(drawn("race", TRACK, &[]), players)
}

fn cross_the_line(play: &mut Play, players: &[u32]) {
    for &player in players.iter() {
        play.put(player, tile(27, 1));
    }
    play.step();
}

#[test]
fn nobody_moves_during_the_countdown() {
    let mut play = race(1);
    play.hold(1, &[Button::RIGHT]);
    let before = play.tick();
    let mut play = play.started();
    assert_eq!(play.tick() - before, 3 * SECOND + 1);
    assert_eq!(play.feet(1), tile(1, 1));
    play.step();
    assert!(play.feet(1).x > tile(1, 1).x);
}

#[test]
fn each_checkpoint_gives_one_split_and_coins_give_nothing() {
    let mut play = race(1).started();
    for column in [12, 18, 12, 22] {
        play.run(9);
        play.put(1, tile(column, 1));
        play.step();
    }
    let split = |checkpoint, ticks| Signal::Split { player: PlayerId(1), checkpoint, ticks };
    assert_eq!(play.heard, [split(0, 10), split(1, 20)]);
    assert_eq!(play.player(1).progress.checkpoint, Some(1));
    assert_eq!(play.scores(), [0]);
}

#[test]
fn points_follow_the_finishing_order() {
    let mut play = race(4).started();
    for player in [3, 1, 4, 2] {
        cross_the_line(&mut play, &[player]);
    }
    assert_eq!(play.scores(), [3, 1, 5, 2]);
    assert_eq!(play.heard[0], Signal::Finished { player: PlayerId(3), place: 1, ticks: 1 });
    assert_eq!(play.round().stage, Stage::Over);
}

#[test]
fn a_dead_heat_shares_the_place() {
    let mut play = race(3).started();
    cross_the_line(&mut play, &[1, 2]);
    cross_the_line(&mut play, &[3]);
    assert_eq!(play.scores(), [5, 5, 2]);
}

#[test]
fn stragglers_get_half_a_minute() {
    let mut play = race(2).started();
    play.hold(2, &[Button::LEFT]);
    cross_the_line(&mut play, &[1]);
    assert_eq!(play.until(60 * SECOND, |play| play.round().stage == Stage::Over), 30 * SECOND);
    assert_eq!(play.scores(), [5, 0]);
}

#[test]
fn points_add_up_over_three_rounds() {
    let mut play = race(2).started();
    for (number, order) in [(1, [1, 2]), (2, [2, 1]), (3, [2, 1])] {
        play.until(10 * SECOND, |play| play.round().stage == Stage::Running);
        assert_eq!((play.round().number, play.feet(1)), (number, tile(1, 1)));
        for player in order {
            cross_the_line(&mut play, &[player]);
        }
    }
    play.until(5 * SECOND, |play| play.state().round.is_none());
    let standings = play.state().results.clone().unwrap().standings;
    assert_eq!(
        Vec::from_iter(standings.iter().map(|it| (it.player.0, it.score))),
        [(2, 13), (1, 11)]
    );
}

#[test]
fn someone_who_never_moves_is_not_waited_for() {
    let mut play = race(2).started();
    play.run(20 * SECOND);
    assert_eq!(play.round().stage, Stage::Running);
    cross_the_line(&mut play, &[1]);
    assert_eq!(play.round().stage, Stage::Over);
}

#[test]
fn every_seat_starts_from_the_same_spot() {
    let play = race(4).started();
    assert_eq!([1, 2, 3, 4].map(|id| play.feet(id)), [tile(1, 1); 4]);
}

#[test]
fn places_follow_the_way_round_the_walls() {
    let hairpin = "
        .G............
        ############..
        .S............
        ##############";
    let mut play = Play::new(drawn("race", hairpin, &[]), 3).started();
    play.put(2, tile(12, 2));
    play.put(3, tile(7, 0));
    let places = play
        .game()
        .played()
        .places(&play.game().course, play.state())
        .into_iter()
        .map(|(id, share)| (id.0, (share * 100.0) as u32));
    assert_eq!(Vec::from_iter(places), [(3, 75), (2, 45), (1, 0)]);
}

#[test]
fn a_straggler_runs_faster_and_finds_something_to_throw_at_a_flag() {
    let track = format!(".S....F{}G\n{}", ".".repeat(72), "#".repeat(80));
    let mut play = Play::new(drawn("race", &track, &[]), 2).started();
    for column in [6, 40] {
        play.put(1, tile(column, 0));
        play.step();
    }
    play.hold(1, &[Button::RIGHT]);
    play.hold(2, &[Button::RIGHT]);
    play.run(SECOND);
    let seen =
        [1, 2].map(|id| (play.player(id).body.velocity.x, play.player(id).combat.held.is_some()));
    assert_eq!(seen, [(48, false), (58, true)]);
}

#[test]
fn the_least_time_settles_a_tie_on_points() {
    let mut play = race(2).started();
    for (order, gap_ticks) in [(&[1, 2][..], 5), (&[2, 1], 60), (&[], 0)] {
        play.until(10 * SECOND, |play| play.round().stage == Stage::Running);
        for &player in order {
            cross_the_line(&mut play, &[player]);
            play.run(gap_ticks);
        }
    }
    cross_the_line(&mut play, &[1, 2]);
    play.until(5 * SECOND, |play| play.state().round.is_none());
    let [first, second] = &play.state().results.clone().unwrap().standings[..] else {
        panic!("two raced")
    };
    assert_eq!((first.player.0, first.score, first.ties_with(second)), (2, second.score, false));
}

#[test]
fn a_new_level_ends_the_standings_but_a_reload_does_not() {
    let mut play = race(2).started();
    cross_the_line(&mut play, &[1, 2]);
    let round =
        |state: Option<State>| state.and_then(|it| it.round).map(|it| (it.number, it.stage));
    let moved_on = play.game().adopt(play.state().clone(), play.tick());
    let reloaded = play.game().adopt_reloaded(play.state().clone(), play.tick());
    assert_eq!(
        [moved_on, reloaded].map(round),
        [Some((2, Stage::Countdown)), Some((1, Stage::Over))]
    );
}
