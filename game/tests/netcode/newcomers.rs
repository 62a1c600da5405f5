//! What makes a match easy to come to: rounds that wait, taps, and computer players who give way.

use ledgehop_core::testkit::Peer;
use ledgehop_core::{Command, Link, RoomSettings};
use ledgehop_game::Platformer;
use ledgehop_game::platformer::{Cursor, CursorAction, CursorCall, Stage};

use crate::measure::*;

fn in_lobby<const N: usize>(mode: &str, computers: usize, seed: u64) -> (Sim, [Peer; N]) {
    let mut settings = RoomSettings::default();
    settings.mode = Some(mode.into());
    settings.computers = computers;
    playing::<Platformer, N>(seed, settings, [Link::default(); N])
}

fn started<const N: usize>(mode: &str, computers: usize, seed: u64) -> (Sim, [Peer; N]) {
    let (mut sim, peers) = in_lobby(mode, computers, seed);
    sim.command(Command::Start).unwrap();
    (sim, peers)
}

fn tap(sim: &mut Sim, by: Peer, owner: Peer, action: CursorAction) {
    let player = sim.session(owner).players()[0];
    sim.session(by).call(&CursorCall { player, action });
    sim.run(0.3);
}

fn cursor(sim: &mut Sim, peer: Peer) -> Cursor {
    let id = sim.session(peer).players()[0];
    sim.server_state().player(id).unwrap().cursor.unwrap()
}

/// The ticks that pass while `reader` is or is not ready for so many seconds.
fn ticks_while(sim: &mut Sim, reader: Peer, is_ready: bool, seconds: f64) -> u64 {
    let before = sim.server_tick();
    sim.run_with(seconds, |sim, _| sim.session(reader).set_ready_to_play(is_ready));
    sim.server_tick() - before
}

#[test]
fn a_round_waits_for_whoever_is_reading_and_for_twenty_seconds_at_most() {
    for (reading_s, is_ready_then) in [(10.0, true), (19.0, false)] {
        let (mut sim, [_, reader]) = in_lobby("race", 0, 1);
        sim.session(reader).set_ready_to_play(false);
        sim.command(Command::Start).unwrap();
        assert!(ticks_while(&mut sim, reader, false, reading_s) < 30);
        assert!(sim.server_state().is_at(Stage::Countdown));
        assert!(ticks_while(&mut sim, reader, is_ready_then, 5.0) > 200);
        assert!(sim.server_state().is_at(Stage::Running));
        sim.converge().unwrap();
    }
}

/// A window has a briefing to show only once its world has the round.
#[test]
fn word_of_a_wait_that_overtakes_the_round_does_not_skip_the_briefing() {
    for seed in 0..12 {
        let (mut sim, [reader]) = in_lobby("race", 0, seed);
        sim.set_link(reader, link("delay=20ms,loss=50%"));
        sim.session(reader).set_ready_to_play(true);
        sim.command(Command::Start).unwrap();
        sim.run_with(6.0, |sim, _| {
            let session = sim.session(reader);
            let has_round = session.confirmed_world().is_some_and(|world| world.in_match);
            session.set_ready_to_play(!has_round);
        });
        assert!(sim.server_state().is_at(Stage::Countdown), "seed {seed}");
    }
}

#[test]
fn a_round_waits_for_a_client_that_is_too_slow_to_have_drawn_it() {
    let (mut sim, [_, slow]) = started("race", 0, 1);
    sim.freeze(slow, 2.5);
    sim.run(4.0);
    assert!(sim.server_state().is_at(Stage::Countdown));
    sim.run(2.0);
    assert!(sim.server_state().is_at(Stage::Running));
}

#[test]
fn one_persons_tap_outvotes_three_computer_players() {
    for (seed, choice) in (0..6).zip([0, 1, 2].repeat(2)) {
        let (mut sim, [me]) = started("party", 3, seed);
        sim.run(4.0);
        let wanted = sim.game().offers(sim.server_state())[usize::from(choice)].mode.to_owned();
        tap(&mut sim, me, me, CursorAction::Choose(choice));
        sim.run(3.0);
        assert_eq!(sim.game().played().spec().listing.name, wanted);
    }
}

#[test]
fn people_pick_their_pieces_first_and_a_tap_moves_only_ones_own() {
    let (mut sim, [ada, bo]) = started("traps", 2, 1);
    sim.run(5.0);
    let toolbox = sim.server_state().round.as_ref().unwrap().toolbox.clone();
    assert!(toolbox.iter().all(Option::is_some));
    tap(&mut sim, bo, ada, CursorAction::Choose(2));
    tap(&mut sim, ada, ada, CursorAction::Choose(200));
    assert!(cursor(&mut sim, ada).piece.is_none());

    tap(&mut sim, ada, ada, CursorAction::Choose(2));
    tap(&mut sim, ada, ada, CursorAction::MoveTo([i16::MAX, i16::MIN]));
    tap(&mut sim, ada, ada, CursorAction::MoveTo([18, 3]));
    assert_eq!(
        cursor(&mut sim, ada).piece.map(|it| (Some(it.kind), it.cell)),
        Some((toolbox[2], [18, 3]))
    );
    tap(&mut sim, ada, ada, CursorAction::Place);
    assert!(cursor(&mut sim, ada).is_done);
}
