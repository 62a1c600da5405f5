//! A broken game is caught, and explained.

use std::cell::Cell;
use std::collections::HashMap;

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
    for sync in SYNCS {
        let (mut sim, [me]) = playing(room("free", "forked", sync), link("delay=50ms"));
        // A world at rest is checked only ten times a second, so the walker jumps on the spot.
        sim.run_with(5.0, |sim, _| {
            let is_up = (sim.server_tick() / 10).is_multiple_of(2);
            sim.session(me).set_input(0, Input::default().with(Button::UP, is_up));
        });
        let report = |notice| if let Notice::Desync(report) = notice { Some(report) } else { None };
        let reports = Vec::from_iter(notices(&mut sim, me).into_iter().filter_map(report));
        let x = sim.server_state().walkers[0].x;
        let expected = |tick| {
            format!("desync at tick {tick}: walkers[0].x: {} here, {x} on the server. ", x + 1)
        };
        let [report] = &reports[..] else { panic!("{sync}: {reports:?}") };
        assert!(
            [FORK_TICK, FORK_TICK + 1].iter().any(|it| report.starts_with(&expected(it))),
            "{report}"
        );
        assert_eq!(sim.session(me).first_desync(), Some(report.as_str()));
        let unexpected = sim.converge().unwrap_err().to_string();
        assert_eq!(
            unexpected,
            format!("seed 1: client 0 desynced, and was repaired (1 in all): {report}")
        );
        sim.expect_fault(me);
        sim.converge().unwrap();
    }
}

/// The level names the fault that it has.
struct Faulty {
    level: String,
    speed: f32,
}

thread_local! {
    /// The constant that the next copy of `Faulty` is built with.
    static SPEED: Cell<f32> = const { Cell::new(1.5) };
}

#[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
struct Kart {
    laps: u32,
    distance: f32,
    first_prize: Option<u32>,
    stock: HashMap<u32, u32>,
    #[serde(skip)]
    momentum: u32,
}

impl Game for Faulty {
    type State = Kart;
    type Signal = ();
    const NAME: &str = "faulty";

    fn read_level(_: &str) -> Result<Content, LoadError> {
        Ok(Content::default())
    }

    fn load(config: &Config) -> Result<Self, LoadError> {
        Ok(Self { level: config.level.clone(), speed: SPEED.get() })
    }

    fn start(&self, _: u64) -> Kart {
        Kart::default()
    }

    fn step(&self, kart: &mut Kart, _: &Frame, _: &mut Signals<()>) {
        let prizes = HashMap::from_iter((0..50).map(|prize| (prize, 1)));
        kart.distance = self.speed;
        match self.level.as_str() {
            "iterated" => kart.first_prize = prizes.into_keys().next(),
            "stored" => kart.stock = prizes,
            "skipped" => {
                kart.momentum += 1;
                kart.laps = kart.momentum;
            }
            _ => {}
        }
    }
}

/// Why `converge` fails, for a client that is built with `speed`.
fn failure(level: &str, sync: SyncMode, speed: f32) -> String {
    SPEED.set(1.5);
    let mut sim = testkit::Simulation::<Faulty>::new(1, room("free", level, sync));
    SPEED.set(speed);
    sim.join(Profile::new("Ada"), link("delay=20ms")).unwrap();
    sim.run(1.0);
    sim.converge().unwrap_err().to_string()
}

#[test]
fn a_hash_map_and_a_skipped_field_fail_converge_with_the_first_field_that_differs() {
    for sync in SYNCS {
        for (level, field) in
            [("iterated", ": first_prize: "), ("stored", ": stock["), ("skipped", ": laps: ")]
        {
            let failure = failure(level, sync, 1.5);
            let is_named = failure.contains(" tick ") && failure.contains(field);
            assert!(is_named && failure.contains("are not deterministic"), "{sync}: {failure}");
        }
    }
}

#[test]
fn a_client_with_another_constant_says_that_the_server_runs_other_rules() {
    for sync in SYNCS {
        let failure = failure("sound", sync, 2.25);
        let expected = "distance: 2.25 here, 1.5 on the server. The server runs other rules";
        assert!(failure.contains(expected), "{sync}: {failure}");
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
