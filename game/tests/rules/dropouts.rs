//! No mode waits for a player whose connection has dropped.

use ledgehop_core::{Event, Frame, Game, PlayerId, Signals, Tick};
use ledgehop_game::platformer::{JUMP, Stage, State};

use crate::support::{Play, SECOND, drawn, load, tile};

const FIELD: &str = "
    ..............................
    .S.......S.......S.........G..
    ##############################";

/// The state after `ticks` more, during which nobody presses anything and these players are away.
fn without(play: &Play, away: &[u32], ticks: Tick) -> State {
    let mut state = play.state().clone();
    for tick in play.tick() + 1..=play.tick() + ticks {
        let frame = Frame::new(tick, Vec::new(), Vec::new());
        let frame = away.iter().fold(frame, |frame, &id| frame.with_away(PlayerId(id)));
        play.game().step(&mut state, &frame, &mut Signals::default());
    }
    state
}

/// Checks that the round waits for player 2 while they are here, and not once they are away.
#[track_caller]
fn assert_moves_on(play: &Play, from: Stage, to: Stage) {
    assert!(without(play, &[], 2).is_at(from));
    assert!(without(play, &[2], 2).is_at(to));
}

#[test]
fn a_race_or_coop_ends_when_everyone_who_is_here_has_finished() {
    for mode in ["race", "coop"] {
        let mut play = Play::new(drawn(mode, FIELD, &[]), 2).started();
        play.put(1, tile(27, 1));
        play.step();
        assert_moves_on(&play, Stage::Running, Stage::Over);
    }
}

#[test]
fn a_vote_ends_when_everyone_who_is_here_has_voted() {
    let mut play = Play::new(load("party", "arena"), 2);
    play.happen(Event::Start);
    play.step();
    play.tap(1, &[JUMP]);
    assert_moves_on(&play, Stage::Voting, Stage::Leaving);
}

#[test]
fn traps_waits_neither_for_their_piece_nor_for_their_run() {
    let mut play = Play::new(drawn("traps", FIELD, &[]), 2);
    play.happen(Event::Start);
    for id in [1, 2] {
        play.player_mut(id).cursor.as_mut().unwrap().is_done = true;
        if id == 1 {
            assert_moves_on(&play, Stage::Building, Stage::Countdown);
        }
    }
    play.until(4 * SECOND, |play| play.round().stage == Stage::Running);
    play.put(1, tile(27, 1));
    play.step();
    assert_moves_on(&play, Stage::Running, Stage::Over);
}

#[test]
fn a_brawler_who_drops_is_out_of_the_round_unless_everyone_has_dropped() {
    let play = Play::new(drawn("brawl", FIELD, &[]), 2).started();
    assert_moves_on(&play, Stage::Running, Stage::Over);
    assert_eq!(without(&play, &[2], 2).round.unwrap().survivor, Some(PlayerId(1)));
    assert!(without(&play, &[1, 2], 2).is_at(Stage::Running));
}

#[test]
fn a_runner_who_drops_cannot_be_tagged_and_gains_nothing_by_it() {
    let mut play = Play::new(drawn("tag", FIELD, &[]), 2).started();
    play.run(3 * SECOND);
    let it = play.state().it().unwrap();
    let runner = 3 - it.0;
    play.put(it.0, play.feet(runner));
    assert_eq!(without(&play, &[], 1).it(), Some(PlayerId(runner)));
    let after = without(&play, &[runner], SECOND);
    assert_eq!(after.it(), Some(it));
    assert_eq!(Tick::from(after.player(PlayerId(runner)).unwrap().tally.score), SECOND);
}
