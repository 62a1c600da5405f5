use ledgehop_core::{Button, Event, PlayerId};
use ledgehop_game::platformer::{GAMES, JUMP, Signal, Stage};

use crate::support::{Play, SECOND, load};

fn voting(players: u8) -> Play {
    let mut play = Play::new(load("party", "arena"), players);
    play.happen(Event::Start);
    play.step();
    play
}

#[test]
fn the_most_votes_pick_the_mode_and_the_level() {
    let mut play = voting(3);
    let before = play.state().clone();
    let wanted = play.game().offers(&before)[2];
    for (player, way) in [(1, Button::LEFT), (2, Button::RIGHT), (3, Button::RIGHT)] {
        assert_eq!(play.round().stage, Stage::Voting);
        play.tap(player, &[way]);
        play.tap(player, &[JUMP]);
    }
    play.until(2 * SECOND, |play| play.round().stage != Stage::Leaving);
    assert_eq!(play.game().played().spec().listing.name, wanted.mode);
    assert_eq!(play.game().level.name, load("free", wanted.level).level.name);
}

#[test]
fn someone_who_never_moves_has_no_vote() {
    let mut play = voting(3);
    let before = play.state().clone();
    let wanted = play.game().offers(&before)[0];
    play.tap(1, &[Button::LEFT]);
    play.run(5 * SECOND);
    play.tap(1, &[Button::UP]);
    play.until(4 * SECOND, |play| play.round().stage == Stage::Leaving);
    assert_eq!(play.game().chosen_minigame(play.state()), Some(wanted));
}

#[test]
fn each_game_is_of_another_mode_and_the_crowns_add_up_to_a_winner() {
    let mut play = Play::new(load("party", "arena"), 3).with_option(GAMES, "3").piloted(1);
    play.hold(3, &[]);
    play.happen(Event::Start);
    let mut played = Vec::new();
    while play.state().round.is_some() {
        play.until(15 * SECOND, |play| play.round().number == 1);
        played.push(play.game().played().spec().listing.name);
        play.until(200 * SECOND, |play| {
            play.state().round.as_ref().is_none_or(|it| it.number == 0)
        });
    }
    assert!(played.len() >= 3 && played.windows(2).all(|pair| pair[0] != pair[1]), "{played:?}");
    let standings = &play.state().results.as_ref().unwrap().standings;
    let [winner, second] = [&standings[0], &standings[1]];
    let last_crown = Signal::Crowned { player: winner.player, crowns: winner.score as u8 };
    assert!(play.heard.contains(&last_crown) && winner.score > second.score, "{standings:?}");
    assert_ne!(winner.player, PlayerId(3));
}
