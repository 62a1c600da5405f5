//! The two lanes, and what must arrive.

use ledgehop_core::*;
use ledgehop_sim::limits;

use crate::support::*;
use crate::toy::Toy;

#[test]
fn after_random_faults_all_converge_with_every_reliable_event_once_and_in_order() {
    for seed in 0..24 {
        let mut rng = Rng::new(seed);
        let mut sim = Sim::new(seed, room("free", "plain", SYNCS[seed as usize % 3]));
        let peers = [(); 3].map(|()| player(&mut sim).unwrap());
        sim.run(1.0);
        for round in 0..8u8 {
            for (number, peer) in (0..).zip(peers) {
                // An outage of two rounds is long enough for the server to close the port.
                let out = round / 2 == number && seed % 2 == 0;
                sim.set_link(peer, if out { Link::down() } else { Link::random(&mut rng) });
                let session = sim.session(peer);
                session.set_input(0, holding(Button(round % 2)));
                session.send(Route::Everyone, Channel::USER, &[number, round]).unwrap();
            }
            sim.run(3.0);
        }
        sim.converge().unwrap();
        for peer in peers {
            let mut ticks = Vec::new();
            let mut rounds = [vec![], vec![], vec![]];
            for notice in notices(&mut sim, peer) {
                match notice {
                    Notice::Signal(signal) => ticks.extend(signal.read::<Toy>()),
                    Notice::Message(message) if message.is_on(Channel::USER) => {
                        rounds[usize::from(message.data[0])].push(message.data[1]);
                    }
                    _ => {}
                }
            }
            assert!(ticks.len() > 150 && ticks.iter().zip(1..).all(|(&tick, n)| tick == 10 * n));
            assert_eq!(rounds, [0, 1, 2].map(|_| Vec::from_iter(0..8)));
        }
    }
}

#[test]
fn play_moves_to_udp_leaves_it_when_it_stops_and_returns() {
    let (mut sim, [me]) = playing(free_play(), link("delay=40ms"));
    sim.session(me).set_input(0, holding(Button::RIGHT));
    for (faults, lane) in [("", Lane::Udp), ("udp=off", Lane::ZeroMq), ("", Lane::Udp)] {
        sim.set_link(me, link(&format!("delay=40ms,{faults}")));
        sim.run(1.0);
        let stats = sim.session(me).stats();
        let traffic = sim.traffic(me);
        sim.run(2.0);
        let stats_after = sim.session(me).stats();
        let traffic_after = sim.traffic(me);
        assert_eq!((stats_after.lane, stats_after.updates - stats.updates), (lane, 60));
        assert_eq!(
            traffic_after.datagrams - traffic.datagrams,
            if lane == Lane::Udp { 60 } else { 0 }
        );
    }
    assert_eq!(sim.session(me).stats().rejoins, 0);
}

#[test]
fn nothing_goes_by_udp_to_a_client_whose_datagrams_never_came() {
    let (sim, [me]) = playing(free_play(), link("udp=off"));
    assert!(sim.traffic(me).datagrams == 0 && sim.traffic(me).zeromq_packets > 50);
}

#[test]
fn datagrams_stay_small_however_large_the_state() {
    let (mut sim, [me]) = playing(room("free", "noisy", SyncMode::State), Link::wifi());
    sim.run(3.0);
    let traffic = sim.traffic(me);
    let updates = sim.session(me).stats().updates;
    assert!(traffic.datagrams > 2 * updates && updates > 100, "{traffic:?} for {updates}");
    assert!((1000..=limits::DATAGRAM_BYTES).contains(&traffic.largest_datagram));
    // No client can work out the noise, which is what makes the server send it.
    sim.expect_fault(me);
    sim.converge().unwrap();
}

#[test]
fn little_is_sent_to_a_client_that_has_stopped_reading() {
    let (mut sim, [frozen, other]) =
        playing(room("free", "noisy", SyncMode::State), link("udp=off"));
    sim.freeze(frozen, f64::INFINITY);
    let before = [frozen, other].map(|peer| sim.traffic(peer).bytes);
    sim.run(20.0);
    let [to_frozen, to_other] =
        [(frozen, 0), (other, 1)].map(|(peer, at)| sim.traffic(peer).bytes - before[at]);
    assert!(to_frozen * 5 < to_other, "{to_frozen} and {to_other}");
}

#[test]
fn a_late_players_last_input_is_repeated_and_stalls_nobody() {
    for sync in SYNCS {
        let (mut sim, [late, other]) = playing(room("free", "plain", sync), link("delay=20ms"));
        sim.session(late).set_input(0, holding(Button::RIGHT));
        sim.run(0.5);
        sim.freeze(late, 2.0);
        let x = |sim: &Sim| sim.confirmed_state(other).unwrap().1.walkers[0].x;
        let before = x(&sim);
        sim.run(2.0);
        assert_eq!(x(&sim) - before, 120, "{sync}");
    }
}

#[test]
fn a_first_input_that_is_late_counts_as_neutral_on_every_peer() {
    for sync in SYNCS {
        let (mut sim, [other]) = playing(room("free", "plain", sync), Link::default());
        let late = sim.join(Profile::new("Bo"), Link::down()).unwrap();
        sim.session(late).set_input(0, holding(Button::RIGHT));
        sim.run(1.0);
        for state in [sim.server_state(), sim.confirmed_state(other).unwrap().1] {
            assert_eq!((state.walkers[1].x, state.walkers[1].input), (0, Input::default()));
        }
        sim.set_link(late, Link::default());
        sim.run(2.0);
        sim.converge().unwrap();
        assert!(sim.server_state().walkers[1].x > 0, "{sync}");
        assert_eq!([other, late].map(|peer| sim.session(peer).stats().desyncs), [0, 0]);
    }
}

#[test]
fn everyone_removes_a_vanished_player_on_the_same_tick() {
    let (mut sim, [first, second, vanishing]) =
        playing(room("free", "plain", SyncMode::Lockstep), Link::bad());
    let watcher = spectator(&mut sim).unwrap();
    sim.freeze(vanishing, f64::INFINITY);
    sim.run(40.0);
    let last = sim.server_state().log.last().unwrap().clone();
    assert_eq!(last.1, "leave 3");
    for peer in [first, second, watcher] {
        assert_eq!(sim.confirmed_state(peer).unwrap().1.log.last(), Some(&last));
        assert_eq!(sim.session(peer).stats().desyncs, 0);
    }
}

#[test]
fn a_client_gets_in_and_stays_in_over_a_round_trip_of_700_ms() {
    let (mut sim, [far]) = playing(free_play(), link("delay=350ms"));
    sim.run(10.0);
    let session = sim.session(far);
    assert_eq!((session.status(), session.stats().rejoins), (Status::Playing, 0));
}
