//! "Just pressed" and "just released", wherever the rules are stepped.

use ledgehop_core::testkit::{Simulation, sync_test};
use ledgehop_core::*;

use crate::support::{SYNCS, holding};

/// Counts the first player's presses and releases of up.
struct Counter;

impl Game for Counter {
    type State = [u32; 2];
    type Signal = ();
    const NAME: &str = "counter";

    fn load(_: &Config) -> Result<Self, LoadError> {
        Ok(Self)
    }

    fn start(&self, _: u64) -> [u32; 2] {
        [0; 2]
    }

    fn step(&self, [presses, releases]: &mut [u32; 2], frame: &Frame, _: &mut Signals<()>) {
        *presses += u32::from(frame.pressed(PlayerId(1), Button::UP));
        *releases += u32::from(frame.released(PlayerId(1), Button::UP));
    }
}

#[test]
fn each_press_counts_once_for_its_player_a_late_joiner_and_a_replay() {
    for sync in SYNCS {
        let mut settings = RoomSettings::default();
        settings.sync = sync;
        let mut sim = Simulation::<Counter>::new(1, settings);
        let mut peers = vec![sim.join(Profile::new("Ada"), Link::bad()).unwrap()];
        sim.run(3.0);
        for presses in 1..=3 {
            sim.session(peers[0]).set_input(0, holding(Button::UP));
            sim.run(1.0);
            // The recording and the late joiner both start while the button is down.
            if presses == 1 {
                sim.record();
                peers.push(sim.join(Profile::new("Bo"), Link::bad()).unwrap());
            }
            sim.run_with(3.0, |sim, peer| {
                let Some(stage) = sim.session(peer).stage() else { return };
                assert!(stage.scene::<Counter>().unwrap().state()[0] <= presses, "{sync:?}");
            });
            assert_eq!(*sim.server_state(), [presses, presses - 1]);
            sim.session(peers[0]).set_input(0, Input::default());
            sim.run(1.0);
        }
        sim.converge().unwrap();
        assert_eq!(*sim.server_state(), [3, 3]);
        for peer in peers {
            let stats = sim.session(peer).stats();
            assert_eq!((stats.desyncs, stats.fallbacks), (0, 0), "{sync:?}");
        }
        let mut replay = Replay::open(sim.recording().into(), &[Rules::of::<Counter>()]).unwrap();
        assert!(replay.verify().unwrap().ticks > 600);
    }
}

#[test]
fn presses_are_the_same_after_a_rollback_through_the_wire() {
    sync_test::<Counter>(1, &RoomSettings::default(), 600).unwrap();
}
