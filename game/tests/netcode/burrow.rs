//! Burrow over a network.

use ledgehop_core::physics::{TILE, Vec2};
use ledgehop_core::testkit::{Simulation, sync_test};
use ledgehop_core::{Button, Input, Link, Profile, Replay, Rng, RoomSettings, Rules, SyncMode};
use ledgehop_game::Burrow;
use ledgehop_game::burrow::BOMB;

#[test]
fn burrow_depends_on_nothing_outside_its_state() {
    sync_test::<Burrow>(1, &RoomSettings::default(), 200).unwrap();
}

#[test]
fn every_sync_mode_agrees_on_the_bad_link_and_a_late_joiner_sees_the_same_cave() {
    for (seed, sync) in (1..).zip([SyncMode::State, SyncMode::Lockstep, SyncMode::Rollback]) {
        let mut settings = RoomSettings::default();
        settings.sync = sync;
        settings.computers = 1;
        let mut sim = Simulation::<Burrow>::new(seed, settings);
        sim.record();
        let early = ["Ada", "Bo"].map(|name| sim.join(Profile::new(name), Link::bad()).unwrap());
        sim.session(early[1]).set_autopilot(Some(seed));
        sim.run(1.0);
        let untouched = sim.server_state().cave.terrain.clone();
        let mut rng = Rng::new(seed);
        let mut play = |sim: &mut Simulation<Burrow>, seconds| {
            sim.run_with(seconds, |sim, peer| {
                if peer == early[0] && rng.chance(0.08) {
                    let input = Input::default().with_buttons(rng.bits() as u32 & 0xFF);
                    sim.session(peer).set_input(0, input);
                }
            });
        };
        sim.session(early[0])
            .set_input(0, Input::default().with(Button::DOWN, true).with(BOMB, true));
        sim.run(0.5);
        play(&mut sim, 4.0);
        let late = sim.join(Profile::new("Cy"), Link::bad()).unwrap();
        sim.run(2.0);
        let seen = &sim.confirmed_state(late).unwrap().1.cave.terrain;
        assert!(!seen.changes_since(&untouched).unwrap().is_empty(), "{sync:?}");
        play(&mut sim, 6.0);

        sim.converge().unwrap();
        for peer in [early[0], early[1], late] {
            let stats = sim.session(peer).stats();
            assert_eq!((stats.desyncs, stats.fallbacks), (0, 0), "{sync:?}");
        }
        Replay::open(sim.recording().into(), &[Rules::of::<Burrow>()]).unwrap().verify().unwrap();
    }
}

#[test]
fn two_autopilots_do_not_wait_for_each_other() {
    let mut sim = Simulation::<Burrow>::new(1, RoomSettings::default());
    for (name, seed) in [("Ada", 1), ("Bo", 2)] {
        let peer = sim.join(Profile::new(name), Link::default()).unwrap();
        sim.session(peer).set_autopilot(Some(seed));
    }
    sim.run(5.0);
    let state = sim.server_state();
    let walked = |feet: Vec2| (feet - state.cave.landmarks.entrance).length();
    assert!(state.diggers.iter().all(|digger| walked(digger.body.position) > 6 * TILE));
}
