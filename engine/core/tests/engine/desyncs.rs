//! A broken game is caught, and explained.

use ledgehop_core::testkit::sync_test;
use ledgehop_core::*;

use crate::support::*;
use crate::toy::{FORK_TICK, Toy};

#[test]
fn the_sync_test_passes_a_sound_game_and_names_the_fault_in_a_broken_one() {
    let broken = sync_test::<Toy>(7, &room("free", "forked", SyncMode::State), 600).unwrap_err();
    let expected = format!("seed 7: tick {FORK_TICK} differs when simulated again: walkers[0].x: ");
    assert!(broken.to_string().starts_with(&expected), "{broken}");
    sync_test::<Toy>(7, &duel(), 600).unwrap();
}

#[test]
fn a_desync_is_reported_with_its_tick_and_field_and_is_repaired() {
    for sync in [SyncMode::Lockstep, SyncMode::Rollback] {
        let (mut sim, [me]) = playing(room("free", "forked", sync), link("delay=50ms"));
        sim.run(5.0);
        let report = |notice| if let Notice::Desync(report) = notice { Some(report) } else { None };
        let reports = Vec::from_iter(notices(&mut sim, me).into_iter().filter_map(report));
        let x = sim.server_state().walkers[0].x;
        let expected = |tick| {
            format!("desync at tick {tick}: walkers[0].x: {} here, {x} on the server", x + 1)
        };
        assert!(
            [FORK_TICK, FORK_TICK + 1].iter().any(|tick| reports == [expected(tick)]),
            "{reports:?}"
        );
        let unexpected = sim.converge().unwrap_err().to_string();
        assert_eq!(unexpected, "seed 1: client 0 desynced, and was repaired (1 in all)");
        sim.expect_fault(me);
        sim.converge().unwrap();
    }
}

#[test]
fn converge_fails_for_a_client_that_cannot_read_the_state_unless_that_is_expected() {
    /// It can be written, and never read.
    #[derive(Clone, serde::Serialize, serde::Deserialize)]
    struct Lopsided(#[serde(deserialize_with = "refuse")] u8);

    fn refuse<'de, D: serde::Deserializer<'de>>(_: D) -> Result<u8, D::Error> {
        Err(serde::de::Error::custom("no"))
    }

    struct Unreadable;

    impl Game for Unreadable {
        type State = Lopsided;
        type Signal = ();
        const NAME: &str = "unreadable";

        fn load(_: &Config) -> Result<Self, LoadError> {
            Ok(Self)
        }

        fn start(&self, _: u64) -> Lopsided {
            Lopsided(0)
        }

        fn step(&self, _: &mut Lopsided, _: &Frame, _: &mut Signals<()>) {}
    }

    let mut sim = testkit::Simulation::<Unreadable>::new(1, free_play());
    let me = sim.join(Profile::new("Ada"), Link::default()).unwrap();
    let error = sim.converge().unwrap_err().to_string();
    assert!(error.starts_with("seed 1: client 0 closed with bad_server"), "{error}");
    sim.expect_fault(me);
    sim.converge().unwrap();
}
