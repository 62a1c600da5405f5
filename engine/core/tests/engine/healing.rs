//! Rooms that a player hosts outlive their host, and never stay split.

use ledgehop_core::testkit::Peer;
use ledgehop_core::*;

use crate::support::*;

fn able(name: &str) -> Profile {
    let mut profile = Profile::new(name);
    profile.can_host = true;
    profile
}

/// A match that the first of `names` hosts, in which everyone has walked a different way.
fn party<const N: usize>(names: [&str; N]) -> (Sim, [Peer; N]) {
    let mut settings = duel();
    settings.max_players = Some(N);
    let (mut sim, host) = Sim::hosted(1, settings, able(names[0]), Link::wifi());
    let mut peers = [host; N];
    for (peer, name) in peers.iter_mut().zip(names).skip(1) {
        *peer = sim.join(able(name), Link::wifi()).unwrap();
    }
    sim.run(2.0);
    sim.command(Command::Start).unwrap();
    for peer in peers {
        sim.session(peer).set_input(0, holding(Button::RIGHT));
        sim.run(0.2);
    }
    sim.converge().unwrap();
    for peer in peers {
        notices(&mut sim, peer);
    }
    (sim, peers)
}

/// Each player's id, slot and how far they have walked.
fn scores(sim: &Sim) -> Vec<(u32, u8, i32)> {
    sim.server_state().walkers.iter().map(|it| (it.id.0, it.slot, it.x)).collect()
}

/// The one host, and the names of those who are playing with it.
#[track_caller]
fn the_room(sim: &mut Sim, peers: &[Peer]) -> (Peer, Vec<String>) {
    let [host] = sim.hosts()[..] else { panic!("the hosts are {:?}", sim.hosts()) };
    for &peer in peers {
        assert_eq!(sim.session(peer).status(), Status::Playing, "{peer:?}");
    }
    let here = sim.room().members().filter(|member| !member.away);
    (host, here.map(|member| member.name.clone()).collect())
}

#[test]
fn within_five_seconds_of_a_cut_or_a_freeze_of_the_host_there_is_one_room_with_every_score() {
    type Fault = fn(&mut Sim, Peer, Seconds);
    let faults: [(Fault, _); 2] = [(Sim::cut, 3.0), (Sim::freeze, 2.5)];
    for (fault, seconds) in faults {
        let (mut sim, peers @ [ada, bo, _]) = party(["Ada", "Bo", "Cy"]);
        let before = scores(&sim);
        fault(&mut sim, ada, seconds);
        sim.run(seconds - 0.1);
        assert_eq!(sim.hosts().len(), 2);
        sim.run(5.0);
        assert_eq!(the_room(&mut sim, &peers), (bo, vec!["Ada".into(), "Bo".into(), "Cy".into()]));
        assert_eq!((scores(&sim), sim.room().status().phase), (before, Phase::Playing));
        assert_eq!(heard(&mut sim, ada), ["system: Bo is the host now"]);
    }
}

#[test]
fn a_successor_that_was_cut_off_goes_back_and_is_a_newcomer_if_its_seat_has_lapsed() {
    for (seconds, id) in [(29.0, 2), (40.0, 4)] {
        let (mut sim, peers @ [ada, bo, _]) = party(["Ada", "Bo", "Cy"]);
        sim.cut(bo, seconds);
        sim.run(seconds - 0.1);
        assert_eq!(sim.hosts(), [ada, bo]);
        sim.run(5.0);
        assert_eq!(the_room(&mut sim, &peers).0, ada);
        assert_eq!(sim.session(bo).id(), Some(ClientId(id)));
    }
}

#[test]
fn of_two_alone_the_one_that_took_over_goes_back() {
    for seconds in [3.0, 40.0] {
        let (mut sim, peers @ [ada, bo]) = party(["Ada", "Bo"]);
        sim.cut(bo, seconds);
        sim.run(seconds + 5.0);
        assert_eq!(the_room(&mut sim, &peers).0, ada);
    }
}

#[test]
fn a_successor_behind_a_firewall_follows_the_others() {
    let (mut sim, [ada, bo, cy]) = party(["Ada", "Bo", "Cy"]);
    let before = scores(&sim);
    sim.firewall(bo, true);
    sim.kill(ada);
    sim.run(5.0);
    assert_eq!(the_room(&mut sim, &[bo, cy]), (cy, vec!["Bo".into(), "Cy".into()]));
    assert_eq!(scores(&sim), before);
}

#[test]
fn a_host_that_its_rival_cannot_reach_goes_to_the_rival_though_it_outranks_it() {
    let (mut sim, peers @ [ada, bo]) = party(["Ada", "Bo"]);
    sim.firewall(ada, true);
    sim.cut(bo, 3.0);
    sim.run(10.0);
    assert_eq!(the_room(&mut sim, &peers).0, bo);
}

#[test]
fn the_half_with_more_players_survives_and_the_other_half_joins_it_with_their_seats() {
    let (mut sim, peers) = party(["Ada", "Bo", "Cy", "Di", "Ed"]);
    let before = scores(&sim);
    let (smaller, larger) = peers.split_at(2);
    for &one in smaller {
        for &other in larger {
            sim.block(one, other, 12.0);
            sim.block(other, one, 12.0);
        }
    }
    sim.run(11.9);
    assert_eq!(sim.hosts(), [larger[0], smaller[0]]);
    sim.run(5.0);
    let (host, names) = the_room(&mut sim, &peers);
    assert_eq!((host, names.len(), scores(&sim)), (larger[0], 5, before));
}

#[test]
fn a_lone_host_whose_seat_has_been_taken_is_told_that_the_room_is_full() {
    let (mut sim, [ada, bo, _]) = party(["Ada", "Bo", "Cy"]);
    sim.cut(bo, 40.0);
    sim.run(39.0);
    sim.join(able("Di"), Link::default()).unwrap();
    sim.run(6.0);
    assert_eq!((closed_for(&mut sim, bo).as_deref(), sim.hosts()), (Some("full"), vec![ada]));
}

#[test]
fn when_the_host_quits_everyone_is_told_who_has_the_room_and_nobody_is_said_to_be_back() {
    let (mut sim, [ada, bo, cy]) = party(["Ada", "Bo", "Cy"]);
    sim.leave(ada);
    sim.run(8.0);
    assert_eq!(heard(&mut sim, bo), ["system: Ada left", "system: You are the host now"]);
    assert_eq!(heard(&mut sim, cy), ["system: Ada left", "system: Bo is the host now"]);
}

#[test]
fn a_client_that_stood_still_does_not_take_its_host_for_gone() {
    let (mut sim, [ada, bo, _]) = party(["Ada", "Bo", "Cy"]);
    // Nothing is waiting for it when it wakes, as after a laptop's sleep.
    sim.set_link(bo, Link::down());
    sim.freeze(bo, 3.0);
    sim.run(3.2);
    assert_eq!(sim.hosts(), [ada]);
}

#[test]
fn a_line_that_is_slow_to_open_is_no_reason_to_join_again() {
    let (mut sim, [ada]) = party(["Ada"]);
    let mut watching = able("Bo");
    watching.players.clear();
    let bo = sim.join(watching, Link::wifi()).unwrap();
    sim.cut(bo, 3.2);
    sim.run_with(6.0, |sim, _| assert_ne!(sim.session(bo).status(), Status::CutOff));
    assert_eq!(the_room(&mut sim, &[ada, bo]).0, ada);
    assert_eq!(sim.session(bo).stats().rejoins, 0);
}

#[test]
fn a_successor_whose_new_line_is_slow_to_open_does_not_take_over() {
    let (mut sim, [ada, bo, cy]) = party(["Ada", "Bo", "Cy"]);
    sim.leave(ada);
    while sim.session(cy).stats().rejoins == 0 {
        sim.run(0.001);
    }
    sim.cut(cy, 3.2);
    sim.run_with(6.0, |sim, _| assert_eq!(sim.hosts(), [bo]));
    assert_eq!(the_room(&mut sim, &[bo, cy]).0, bo);
    assert_eq!(sim.session(cy).stats().rejoins, 1);
}
