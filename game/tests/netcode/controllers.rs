//! Phones that are the controllers of a shared screen.

use ledgehop_core::testkit::Peer;
use ledgehop_core::{Button, CallOutcome, Command, Input, Link, Profile, Stage};
use ledgehop_game::Platformer;

use crate::measure::*;

/// A local network's round trip of 6 ms, with some of Wi-Fi's unevenness.
const WIFI: &str = "delay=3ms,jitter=1ms";

fn living_room<const N: usize>() -> (Sim, Peer, [Peer; N]) {
    let (mut sim, screen) = Sim::hosted(1, room("arena"), Profile::new("Screen"), Link::default());
    sim.run(1.0);
    sim.session(screen).command(Command::BecomeScreen(true));
    sim.run(0.5);
    let mut profile = Profile::new("Phone");
    profile.controller_of = sim.session(screen).id();
    let phones = [(); N].map(|()| sim.join(profile.clone(), link(WIFI)).unwrap());
    sim.run(4.0);
    (sim, screen, phones)
}

fn is_refused(sim: &mut Sim, peer: Peer, command: Command) -> bool {
    let call = sim.session(peer).command(command);
    sim.run(0.5);
    let mut notices = std::iter::from_fn(|| sim.session(peer).poll_notice());
    notices.any(|it| matches!(it, ledgehop_core::Notice::Outcome(id, CallOutcome::Refused(_)) if id == call))
}

#[test]
fn the_screen_needs_no_seat_and_a_press_reaches_the_rules_within_three_ticks() {
    let (mut sim, _, phones) = living_room::<4>();
    assert_eq!(sim.server_state().players.len(), 4);
    for phone in phones.repeat(5) {
        let id = sim.session(phone).players()[0];
        let speed = |sim: &Sim| sim.server_state().player(id).unwrap().body.velocity.x;
        let way = if sim.server_state().player(id).unwrap().body.faces_left {
            Button::RIGHT
        } else {
            Button::LEFT
        };
        let pressed_at = sim.server_tick();
        assert_eq!(speed(&sim), 0);
        sim.session(phone).set_input(0, holding(way));
        while speed(&sim) == 0 {
            sim.run(0.001);
            assert!(sim.server_tick() <= pressed_at + 3);
        }
        sim.session(phone).set_input(0, Input::default());
        sim.run(0.507);
    }
}

#[test]
fn the_first_phone_runs_the_menus_and_no_phone_does_more_than_choose() {
    let (mut sim, _, [first, second]) = living_room();
    let victim = sim.session(second).id().unwrap();
    for command in [
        Command::Kick(victim),
        Command::Sit(1, "Bo".into(), 0),
        Command::JoinGroup("a".into()),
        Command::BecomeScreen(true),
    ] {
        assert!(is_refused(&mut sim, first, command.clone()), "{command:?}");
    }
    assert!(is_refused(&mut sim, second, Command::Mode("tag".into())));
    assert!(!is_refused(&mut sim, second, Command::Identify("Bo".into(), 3)));
    assert!(!is_refused(&mut sim, first, Command::Mode("brawl".into())));
    assert_eq!(sim.room().status().mode, "brawl");
}

#[test]
fn a_phone_that_sleeps_for_five_minutes_keeps_its_player() {
    let (mut sim, _, [phone]) = living_room();
    let before = sim.session(phone).players().to_vec();
    sim.freeze(phone, 300.0);
    sim.run(305.0);
    assert_eq!(sim.session(phone).players(), before);
    assert!(sim.room().player(before[0]).is_some_and(|(member, _)| !member.away));
}

/// A controller predicts nothing, so it shows the round some time after it has heard of it.
#[test]
fn a_round_waits_for_a_controller_to_read_its_briefing() {
    let (mut sim, _, [phone]) = living_room::<1>();
    sim.command(Command::Mode("race".into())).unwrap();
    sim.run(2.0);
    sim.session(phone).set_ready_to_play(true);
    sim.command(Command::Start).unwrap();
    sim.run_with(6.0, |sim, _| {
        let session = sim.session(phone);
        let has_round = |stage: Stage| stage.scene::<Platformer>().unwrap().state().round.is_some();
        let shows_round = session.stage().is_some_and(has_round);
        session.set_ready_to_play(!shows_round);
    });
    assert!(sim.server_state().is_at(ledgehop_game::platformer::Stage::Countdown));
}
