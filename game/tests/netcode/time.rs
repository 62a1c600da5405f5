//! Freezes, large ticks, pauses and cheating clocks.

use ledgehop_core::{Button, Command, Link, Profile, SyncMode};
use ledgehop_game::Platformer;

use crate::measure::*;

#[test]
fn a_frozen_client_counts_again_within_a_second_with_no_lasting_lag() {
    let freeze = |sim: &mut Sim, me| {
        sim.freeze(me, 3.0);
        sim.run(3.0);
    };
    assert!(recovery_s(1, Link::bad(), freeze) < 1.0);

    let (mut sim, [me]) = playing::<Platformer, 1>(1, room("arena"), [link("delay=40ms")]);
    let before = sim.session(me).stats();
    freeze(&mut sim, me);
    sim.run(2.0);
    let after = sim.session(me).stats();
    assert!(
        after.lead <= before.lead + 0.005 && after.delay <= before.delay + 0.005,
        "{before:?} then {after:?}"
    );
}

#[test]
fn nothing_changes_at_a_power_of_two() {
    for sync in [SyncMode::State, SyncMode::Rollback] {
        let play_from = |tick| {
            let mut settings = room("arena");
            settings.sync = sync;
            let mut sim = Sim::starting_at(2, settings, tick);
            let me = sim.join(Profile::new("Ada"), link("delay=60ms")).unwrap();
            sim.run(3.0);
            play_at_random(&mut sim, &[me], 2, 10.0);
            let stats = sim.session(me).stats();
            let state = sim.server_state();
            (
                state.players.clone(),
                state.crates.clone(),
                stats.mispredictions,
                stats.desyncs,
                stats.updates,
            )
        };
        let usual = play_from(1000);
        assert_eq!((usual.2, usual.3), (0, 0));
        assert_eq!([(1 << 16) - 400, (1 << 32) - 400].map(play_from), [usual.clone(), usual]);
    }
}

#[test]
fn a_pause_stops_every_timeline_on_the_same_tick() {
    let (mut sim, peers) =
        playing::<Platformer, 3>(3, room("arena"), [Link::default(), Link::wifi(), Link::bad()]);
    for speed in [4.0, 0.25, 1.0] {
        sim.command(Command::Speed(speed)).unwrap();
        play_at_random(&mut sim, &peers, 3, 2.0);
        let before = sim.server_tick();
        sim.run(2.0);
        assert!((sim.server_tick() - before).abs_diff((120.0 * speed) as u64) <= 1);

        sim.command(Command::Pause).unwrap();
        sim.run(2.0);
        let paused_at = sim.server_tick() as f64;
        for peer in peers {
            let session = sim.session(peer);
            let other = ledgehop_core::PlayerId(if peer == peers[0] { 2 } else { 1 });
            let clock = session.logical_time();
            let stage = session.stage().unwrap();
            assert_eq!(
                [clock, stage.tick(), stage.tick_of(other)],
                [paused_at; 3],
                "at speed {speed}"
            );
        }
        sim.command(Command::Resume).unwrap();
    }
    assert!(
        sim.command(Command::Speed(4.1)).is_err() && sim.command(Command::Speed(f64::NAN)).is_err()
    );
    sim.converge().unwrap();
}

#[test]
fn a_fast_clock_and_a_flood_of_inputs_gain_nothing() {
    let (mut sim, [honest, cheat]) =
        playing::<Platformer, 2>(4, room("meadow"), [Link::default(), link("drift=100000ppm")]);
    sim.set_frame_rate(cheat, 1000.0);
    for peer in [honest, cheat] {
        sim.session(peer).set_input(0, holding(Button::RIGHT));
    }
    let mut last = (sim.server_tick(), sim.server_state().players[1].body.position.x);
    let mut fastest = 0;
    sim.run_with(3.0, |sim, _| {
        let now = (sim.server_tick(), sim.server_state().players[1].body.position.x);
        let down = Button::DOWN;
        let flutter =
            holding(Button::RIGHT).with(down, ((sim.now() * 1000.0) as u64).is_multiple_of(2));
        sim.session(cheat).set_input(0, flutter);
        if now.0 > last.0 {
            fastest = fastest.max((now.1 - last.1) / (now.0 - last.0) as i32);
            last = now;
        }
    });
    assert_eq!(fastest, 48);
}

#[test]
fn a_world_at_rest_is_sent_ten_times_a_second_and_the_first_move_is_sent_at_once() {
    let (mut sim, [mover, watcher]) =
        playing::<Platformer, 2>(5, room("arena"), [Link::default(); 2]);
    let updates_in = |sim: &mut Sim, seconds| {
        let before = sim.session(watcher).stats().updates;
        sim.run(seconds);
        sim.session(watcher).stats().updates - before
    };
    sim.run(5.0);
    // An update that carries a ping does not wait its turn.
    let at_rest = updates_in(&mut sim, 3.0);
    assert!((30..=36).contains(&at_rest), "{at_rest}");
    sim.session(mover).set_input(0, holding(Button::RIGHT));
    assert!(updates_in(&mut sim, 0.5) >= 13);
    assert_eq!(sim.session(watcher).stats().desyncs, 0);
    sim.converge().unwrap();
}
