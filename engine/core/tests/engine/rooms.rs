//! Seats, the lobby, and coming and going.

use ledgehop_core::*;
use ledgehop_sim::limits;

use crate::support::*;

fn phase(sim: &Sim) -> Phase {
    sim.room().status().phase
}

#[test]
fn a_fifth_is_told_that_the_room_is_full_and_may_watch_and_chat() {
    let (mut sim, [first, ..]) = playing::<4>(free_play(), Link::default());
    assert_eq!(
        player(&mut sim).unwrap_err().to_string(),
        "the room is full: 4 of 4 seats are taken"
    );
    let watcher = spectator(&mut sim).unwrap();
    sim.session(watcher).chat(Route::Everyone, "go on");
    sim.run(1.0);
    assert_eq!(heard(&mut sim, first), ["system: Bo is watching", "chat: go on"]);
    assert_eq!(sim.session(watcher).stage().unwrap().bodies().len(), 4);
}

#[test]
fn a_newcomer_gets_the_free_slot_a_new_id_and_no_held_key() {
    let (mut sim, [first, ..]) = playing::<4>(free_play(), Link::default());
    sim.session(first).set_input(0, holding(Button::RIGHT));
    sim.run(0.5);
    sim.leave(first);
    sim.run(0.1);
    player(&mut sim).unwrap();
    sim.run(1.0);
    assert_eq!(seats(&sim), [(2, 1), (3, 2), (4, 3), (5, 0)]);
    assert_eq!(sim.server_state().walkers[3].x, 0);
}

#[test]
fn a_match_starts_three_seconds_after_all_are_ready_and_a_join_restarts_the_count() {
    let (mut sim, [me]) = playing(duel(), Link::default());
    sim.run(5.0);
    assert_eq!(phase(&sim), Phase::Lobby);
    sim.session(me).command(Command::Ready(true));
    sim.run(2.5);
    assert_eq!(phase(&sim), Phase::Countdown(1));
    let mut bot = Profile::new("Bot");
    bot.bot = true;
    sim.join(bot, Link::default()).unwrap();
    sim.run(2.9);
    assert_eq!(phase(&sim), Phase::Countdown(1));
    sim.run(0.2);
    assert_eq!(phase(&sim), Phase::Playing);
}

#[test]
fn the_match_waits_for_a_newcomer_who_comes_as_the_last_unready_player_leaves() {
    for gap_s in [0.0, 0.02, 1.0] {
        let (mut sim, [ready, unready]) = playing(duel(), Link::default());
        sim.session(ready).command(Command::Ready(true));
        sim.run(0.5);
        sim.leave(unready);
        sim.run(gap_s);
        let newcomer = player(&mut sim).unwrap();
        sim.run(10.0);
        assert_eq!(phase(&sim), Phase::Lobby);
        sim.session(newcomer).command(Command::Ready(true));
        sim.run(3.2);
        assert_eq!(phase(&sim), Phase::Playing);
    }
}

#[test]
fn someone_who_comes_during_a_match_watches_until_it_ends() {
    let (mut sim, [_]) = playing(duel(), Link::default());
    sim.command(Command::Start).unwrap();
    let late = player(&mut sim).unwrap();
    sim.run(1.0);
    assert_eq!((seats(&sim), sim.session(late).status()), (vec![(1, 0)], Status::Playing));
    sim.command(Command::End).unwrap();
    sim.run(0.1);
    assert_eq!(seats(&sim), [(1, 0), (2, 1)]);
}

#[test]
fn a_dropped_player_stands_still_and_finds_their_seat_for_thirty_seconds() {
    for (away_s, kept) in [(33.0, true), (36.0, false)] {
        let (mut sim, [me, other]) = playing(duel(), Link::default());
        sim.session(me).set_input(0, holding(Button::RIGHT));
        sim.run(0.5);
        sim.set_link(me, Link::down());
        sim.run(6.0);
        let x = sim.server_state().walkers[0].x;
        sim.run(away_s - 6.0);
        assert_eq!(sim.session(me).status(), Status::CutOff);
        sim.converge().unwrap();
        let ending = if kept { "system: Ada is back" } else { "system: Ada did not come back" };
        assert_eq!(heard(&mut sim, other), ["system: Ada lost the connection", ending]);
        let walker = sim.server_state().walkers.iter().find(|walker| walker.id == PlayerId(1));
        assert_eq!(walker.map(|walker| walker.x), kept.then_some(x));
    }
}

#[test]
fn a_kept_seat_yields_to_a_newcomer_in_free_play_only() {
    for (settings, yields) in [(free_play(), true), (duel(), false)] {
        let (mut sim, [dropped, ..]) = playing::<4>(settings, Link::default());
        sim.set_link(dropped, Link::down());
        sim.run(4.0);
        assert!(player(&mut sim).is_err());
        sim.run(2.0);
        assert_eq!(player(&mut sim).is_ok(), yields);
    }
}

#[test]
fn joins_that_never_connect_do_not_keep_a_room_full() {
    let mut sim = Sim::new(1, duel());
    for _ in 0..4 {
        sim.join(Profile::new("Ghost"), Link::down()).unwrap();
    }
    sim.run(limits::SILENCE_S + 0.5);
    assert_eq!([(); 5].map(|()| player(&mut sim).is_ok()), [true, true, true, true, false]);
}

#[test]
fn a_kicked_client_is_told_and_does_not_come_back() {
    let (mut sim, [leader, kicked, banned]) = playing(free_play(), Link::default());
    sim.session(leader).command(Command::Kick(ClientId(2)));
    sim.session(leader).command(Command::Ban(ClientId(3)));
    sim.run(8.0);
    assert_eq!(
        [kicked, banned].map(|peer| closed_for(&mut sim, peer).unwrap()),
        ["kicked", "banned"]
    );
    assert_eq!(seats(&sim), [(1, 0)]);
}

#[test]
fn everyone_learns_everyones_ping() {
    let (mut sim, [near]) = playing(free_play(), Link::default());
    sim.join(Profile::new("Bo"), link("delay=60ms")).unwrap();
    sim.run(4.0);
    let pings = [1, 2].map(|id| sim.session(near).room().ping_ms(ClientId(id)).unwrap());
    assert!(pings[0] < 5 && (118..125).contains(&pings[1]), "{pings:?}");
}
