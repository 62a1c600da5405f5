//! A room that nobody looks after: idle players, votes, and what the next visitor finds.

use ledgehop_core::testkit::Peer;
use ledgehop_core::*;

use crate::support::*;

const IDLE_S: f64 = 45.0;

fn unattended(mut settings: RoomSettings) -> RoomSettings {
    settings.idle_s = Some(IDLE_S as u32);
    settings
}

/// Lets time pass, while only the `busy` press anything.
fn pass(sim: &mut Sim, seconds: f64, busy: &[Peer]) {
    for second in 0..seconds as usize {
        for &peer in busy {
            sim.session(peer).set_input(0, holding([Button::LEFT, Button::RIGHT][second % 2]));
        }
        sim.run(1.0);
    }
}

fn seated(sim: &Sim) -> Vec<u32> {
    seats(sim).into_iter().map(|(id, _)| id).collect()
}

fn order(sim: &mut Sim, peer: Peer, line: &str) -> Vec<String> {
    sim.session(peer).command(line.parse().unwrap());
    refusals(sim, peer)
}

fn give(sim: &mut Sim, peer: Peer, line: &str) {
    assert_eq!(order(sim, peer, line), [""; 0], "{line}");
}

#[test]
fn the_lead_passes_from_an_idle_player_only_to_one_who_is_waiting_for_them() {
    let (mut sim, [first, second]) = playing(unattended(duel()), Link::default());
    pass(&mut sim, 1.0, &[first]);
    pass(&mut sim, 20.0, &[second]);
    assert_eq!(sim.room().status().leader, Some(ClientId(1)));
    sim.session(first).note_activity();
    sim.run(0.5);
    give(&mut sim, second, "ready");
    pass(&mut sim, 10.0, &[second]);
    assert_eq!(sim.room().status().leader, Some(ClientId(1)));
    pass(&mut sim, 6.0, &[second]);
    assert_eq!(sim.room().status().leader, Some(ClientId(2)));
    give(&mut sim, second, "start");
}

#[test]
fn one_who_has_waited_alone_is_not_overthrown_by_a_newcomer() {
    let (mut sim, [waiting]) = playing(unattended(duel()), Link::default());
    sim.run(3.0 * IDLE_S);
    let newcomer = player(&mut sim).unwrap();
    pass(&mut sim, 10.0, &[newcomer]);
    assert_eq!(sim.room().status().leader, Some(ClientId(1)));
    give(&mut sim, newcomer, "vote ban 1");
    pass(&mut sim, 25.0, &[newcomer]);
    assert_eq!((sim.room().status().vote.clone(), closed_for(&mut sim, waiting)), (None, None));
}

#[test]
fn a_ready_majority_starts_after_a_longer_count() {
    let (mut sim, all @ [first, second, _]) = playing(unattended(duel()), Link::default());
    give(&mut sim, first, "ready");
    pass(&mut sim, 20.0, &all);
    assert_eq!(sim.room().status().phase, Phase::Lobby);
    give(&mut sim, second, "ready");
    pass(&mut sim, 14.0, &all);
    assert_eq!(sim.room().status().phase, Phase::Countdown(1));
    pass(&mut sim, 1.0, &all);
    assert_eq!(sim.room().status().phase, Phase::Playing);
}

#[test]
fn one_who_stands_still_in_a_match_is_warned_then_watches_and_a_key_brings_them_back() {
    let (mut sim, [idle, busy]) = playing(unattended(duel()), Link::default());
    give(&mut sim, idle, "start");
    pass(&mut sim, IDLE_S - 2.0, &[busy]);
    assert_eq!(seated(&sim), [1, 2]);
    let is_warning = |line: &String| line.contains("Still there?");
    assert!(heard(&mut sim, idle).iter().any(is_warning));
    assert!(!heard(&mut sim, busy).iter().any(is_warning));
    pass(&mut sim, 4.0, &[busy]);
    assert_eq!(seated(&sim), [2]);
    assert_eq!(closed_for(&mut sim, idle), None);

    give(&mut sim, busy, "end");
    pass(&mut sim, 2.0, &[idle, busy]);
    assert_eq!(seated(&sim), [2, 1]);
    sim.converge().unwrap();
}

#[test]
fn a_match_that_only_the_idle_play_ends_so_that_a_newcomer_gets_a_turn() {
    let (mut sim, [idle]) = playing(unattended(duel()), Link::default());
    give(&mut sim, idle, "start");
    let newcomer = player(&mut sim).unwrap();
    pass(&mut sim, IDLE_S + 2.0, &[]);
    assert_eq!(seated(&sim), [2]);
    give(&mut sim, newcomer, "start");
}

#[test]
fn free_play_takes_an_idle_seat_only_when_the_room_is_full() {
    let (mut sim, [_, second, third]) = playing(unattended(free_play()), Link::default());
    pass(&mut sim, 2.0 * IDLE_S, &[second, third]);
    assert_eq!(seated(&sim), [1, 2, 3]);
    let fourth = player(&mut sim).unwrap();
    pass(&mut sim, IDLE_S + 2.0, &[second, third, fourth]);
    assert_eq!(seated(&sim), [2, 3, 4]);
}

#[test]
fn nobody_is_idle_without_a_limit_and_a_bot_never_is() {
    let mut bot = Profile::new("Bot");
    bot.bot = true;
    for (settings, profile) in [(duel(), Profile::new("Ada")), (unattended(duel()), bot)] {
        let mut sim = Sim::new(1, settings);
        sim.join(profile, Link::default()).unwrap();
        sim.command(Command::Start).unwrap();
        sim.run(2.0 * IDLE_S);
        assert_eq!(seated(&sim), [1]);
    }
}

#[test]
fn a_majority_can_vote_the_leader_out() {
    let (mut sim, [leader, second, third]) = playing(unattended(duel()), Link::default());
    assert_eq!(order(&mut sim, second, "kick 1"), ["only the host can do that"]);
    give(&mut sim, second, "vote kick 1");
    assert_eq!(sim.session(third).room().status().vote.as_deref(), Some("kick Ada"));
    assert_eq!(order(&mut sim, third, "vote start"), ["a vote is on already"]);
    give(&mut sim, leader, "no");
    assert_eq!(closed_for(&mut sim, leader), None);
    give(&mut sim, third, "yes");
    assert_eq!(closed_for(&mut sim, leader).as_deref(), Some("kicked"));
    assert_eq!(sim.room().status().vote, None);
}

#[test]
fn a_tie_fails_and_its_caller_must_rest() {
    let (mut sim, all @ [first, second]) = playing(unattended(duel()), Link::default());
    give(&mut sim, second, "vote mode free");
    give(&mut sim, first, "no");
    assert_eq!(sim.room().status().mode, "duel");
    assert!(order(&mut sim, second, "vote start")[0].starts_with("after losing a vote"));
    let same_person = sim.join_from(second, Profile::new("Bo"), Link::default()).unwrap();
    sim.run(0.5);
    assert!(order(&mut sim, same_person, "vote start")[0].starts_with("after losing a vote"));
    pass(&mut sim, 30.0, &all);
    give(&mut sim, second, "vote start");
}

#[test]
fn those_who_say_nothing_for_twenty_seconds_do_not_count() {
    let (mut sim, all @ [_, second]) = playing(unattended(duel()), Link::default());
    give(&mut sim, second, "vote mode free");
    pass(&mut sim, 19.0, &all);
    assert_eq!(sim.room().status().mode, "duel");
    pass(&mut sim, 2.0, &all);
    assert_eq!(sim.room().status().mode, "free");
}

#[test]
fn latecomers_cannot_swing_a_vote_and_no_vote_names_a_path() {
    let (mut sim, [_, second]) = playing(unattended(duel()), Link::default());
    assert_eq!(order(&mut sim, second, "vote level ../saved"), ["choose a level from plain"]);
    give(&mut sim, second, "vote kick 1");
    let late = player(&mut sim).unwrap();
    sim.run(0.5);
    assert_eq!(order(&mut sim, late, "yes").len(), 1);
    assert_eq!(seated(&sim), [1, 2, 3]);
}

#[test]
fn an_empty_room_returns_to_the_operators_settings_and_forgets_its_leaders_bans() {
    let (mut sim, [leader, banned]) = playing(free_play(), Link::default());
    sim.command(Command::Speed(2.0)).unwrap();
    for line in ["speed 0.25", "mode duel", "ban 2", "pause"] {
        give(&mut sim, leader, line);
    }
    let come_back = |sim: &mut Sim| sim.join_from(banned, Profile::new("Bo"), Link::default());
    assert_eq!(come_back(&mut sim).unwrap_err().code, "banned");
    sim.leave(leader);
    sim.run(2.0);
    let status = sim.room().status();
    assert_eq!((status.mode.as_str(), status.speed, status.paused), ("free", 2.0, false));
    come_back(&mut sim).unwrap();
}

#[test]
fn a_leader_cannot_lift_the_operators_bans() {
    let (mut sim, [leader, banned]) = playing(free_play(), Link::default());
    sim.command(Command::Ban(ClientId(2))).unwrap();
    give(&mut sim, leader, "unban");
    sim.leave(leader);
    sim.run(2.0);
    let refusal = sim.join_from(banned, Profile::new("Bo"), Link::default()).unwrap_err();
    assert_eq!(refusal.code, "banned");
}
