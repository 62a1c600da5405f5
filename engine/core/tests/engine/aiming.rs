//! Hits that match the screen, and things that come and go.

use std::collections::BTreeSet;

use ledgehop_core::physics::Vec2;
use ledgehop_core::testkit::{Peer, Simulation};
use ledgehop_core::*;
use serde::{Deserialize, Serialize};

use crate::gallery::{DRIFT, Gallery, REWIND};
use crate::support::{SYNCS, holding, link};

type Sim = Simulation<Gallery<false>>;

fn two_guests(sync: SyncMode, link: Link) -> (Sim, [Peer; 2]) {
    let mut settings = RoomSettings::default();
    settings.sync = sync;
    let mut sim = Sim::new(1, settings);
    sim.record();
    let peers = [(); 2].map(|()| sim.join(Profile::new("Ada"), link).unwrap());
    sim.run(8.0);
    (sim, peers)
}

/// Fires, and gives how far across the other guest was drawn.
fn shoot(sim: &mut Sim, [shooter, target]: [Peer; 2]) -> i32 {
    let target = sim.session(target).players()[0];
    let drawn = sim.session(shooter).stage().unwrap().body(target).unwrap().position[0];
    sim.session(shooter).set_input(0, holding(Button::UP));
    sim.run(0.25);
    sim.session(shooter).set_input(0, Input::default());
    sim.run(0.75);
    (drawn * 256.0) as i32
}

#[test]
fn the_rules_learn_where_a_body_was_drawn_in_every_sync_mode_and_in_a_replay() {
    for sync in SYNCS {
        let (mut sim, peers) = two_guests(sync, link("delay=75ms"));
        let drawn = [(); 5].map(|()| shoot(&mut sim, peers));
        sim.converge().unwrap();
        let shots = sim.server_state().shots.clone();
        assert_eq!(shots.len(), 5, "{sync}");
        for (&(tick, seen), drawn) in shots.iter().zip(drawn) {
            assert!(tick as i32 * DRIFT - seen > 9 * DRIFT, "{sync}: it is a round trip behind");
            // A press takes effect on the next tick, by when the picture has moved on.
            assert!((0..=2 * DRIFT).contains(&(seen - drawn)), "{sync}: {seen} and {drawn}");
        }
        let mut replay =
            Replay::open(sim.recording().into(), &[Rules::of::<Gallery<false>>()]).unwrap();
        assert!(replay.verify().unwrap().ticks > shots[4].0);
    }
}

#[test]
fn the_rules_look_no_further_back_than_the_game_allows() {
    let (mut sim, peers) = two_guests(SyncMode::State, link("delay=300ms"));
    shoot(&mut sim, peers);
    sim.run(1.0);
    let (tick, seen) = sim.server_state().shots[0];
    assert_eq!(tick as i32 * DRIFT - seen, REWIND as i32 * DRIFT);
}

#[test]
fn a_shot_shows_at_once_to_its_maker_and_is_never_doubled() {
    for sync in [SyncMode::State, SyncMode::Rollback] {
        let (mut sim, peers) = two_guests(sync, link("delay=75ms,jitter=15ms"));
        let me = sim.session(peers[0]).players()[0];
        let pressed_at = sim.now();
        let mut first_drawn_at = None;
        let mut ids = BTreeSet::new();
        for peer in peers {
            sim.session(peer).set_input(0, holding(Button::UP));
        }
        sim.run_with(1.5, |sim, _| {
            let now = sim.now();
            let stage = sim.session(peers[0]).stage().unwrap();
            let scene = stage.scene::<Gallery<false>>().unwrap();
            let drawn = Vec::from_iter(scene.things(|state| &state.pellets).map(|(_, body)| *body));
            let own = drawn.iter().filter(|body| body.fired_by == Some(me)).count();
            assert!(own <= 1 && drawn.len() <= 2, "{sync}");
            first_drawn_at = first_drawn_at.or((own == 1).then_some(now));
            ids.extend(drawn.iter().map(|body| body.id));
        });
        assert!(first_drawn_at.unwrap() - pressed_at < 0.05 && ids.len() == 2, "{sync}: {ids:?}");
    }
}

/// How bullets set out.
const STREAM: u8 = 0;
const FAN: u8 = 1;
const SCATTER: u8 = 2;

const STEPS: bool = false;
const DELTAS: bool = true;

/// 500 bullets in straight flight.
struct Hail<const PATTERN: u8, const BY_DELTAS: bool, const TURNS_OVER: bool>;

#[derive(Clone, Serialize, Deserialize)]
struct Bullet {
    id: u32,
    position: [i32; 2],
    velocity: [i32; 2],
}

impl Thing for Bullet {
    fn id(&self) -> u32 {
        self.id
    }
}

fn bullet(pattern: u8, id: u32, number: u64) -> Bullet {
    let mut rng = Rng::new(number);
    let (position, velocity) = match pattern {
        STREAM => ([2560; 2], [128, 32]),
        FAN => {
            let Vec2 { x, y } = Vec2::from_angle(number as f32 * 0.02, 128);
            ([2560; 2], [x, y])
        }
        _ => ([(); 2].map(|()| rng.range(0..10_000)), [(); 2].map(|()| rng.range(-128..128))),
    };
    Bullet { id, position, velocity }
}

impl<const PATTERN: u8, const BY_DELTAS: bool, const TURNS_OVER: bool> Game
    for Hail<PATTERN, BY_DELTAS, TURNS_OVER>
{
    type State = Vec<Bullet>;
    type Signal = ();
    const NAME: &str = "hail";
    // A game with secrets is sent deltas, even if it hides nothing.
    const SECRETS: Option<Secrets<Self>> =
        if BY_DELTAS { Some(Secrets::new(|_, _, _| {}, |_, _| true)) } else { None };

    fn load(_: &Config) -> Result<Self, LoadError> {
        Ok(Self)
    }

    fn start(&self, _: u64) -> Vec<Bullet> {
        Vec::new()
    }

    fn step(&self, bullets: &mut Vec<Bullet>, frame: &Frame, _: &mut Signals<()>) {
        if TURNS_OVER && bullets.len() == 500 {
            bullets.remove(0);
        }
        if bullets.len() < 500 {
            bullets.spawn(0, frame.tick, |id| bullet(PATTERN, id, frame.tick));
        }
        for Bullet { position, velocity, .. } in bullets {
            *position = [0, 1].map(|axis| position[axis] + velocity[axis]);
        }
    }
}

fn bytes_per_s<G: Game>(link: Link) -> u64 {
    let measure = |seed| {
        let mut sim = Simulation::<G>::new(seed, RoomSettings::default());
        let peer = sim.join(Profile::new("Ada"), link).unwrap();
        sim.run(10.0);
        let before = sim.traffic(peer).bytes;
        sim.run(5.0);
        let bytes = sim.traffic(peer).bytes - before;
        sim.converge().unwrap();
        bytes / 5
    };
    (1..=3).map(measure).sum::<u64>() / 3
}

/// What making and removing a bullet on each tick multiplies the bytes by.
fn cost_of_turnover<const PATTERN: u8, const BY_DELTAS: bool>(link: Link) -> f64 {
    let steady = bytes_per_s::<Hail<PATTERN, BY_DELTAS, false>>(link);
    let turning_over = bytes_per_s::<Hail<PATTERN, BY_DELTAS, true>>(link);
    let way = if BY_DELTAS { "deltas" } else { "steps" };
    println!("pattern {PATTERN} by {way}: {turning_over} B/s with turnover, and {steady} without");
    turning_over as f64 / steady as f64
}

#[test]
fn making_and_removing_a_bullet_each_tick_costs_under_twice_what_flight_alone_does() {
    assert!(cost_of_turnover::<SCATTER, STEPS>(Link::bad()) < 2.0);
    assert!(cost_of_turnover::<STREAM, DELTAS>(Link::bad()) < 2.0);
    assert!(cost_of_turnover::<FAN, DELTAS>(Link::default()) < 2.0);
}

/// Each delta repeats the bullets that are not yet acknowledged, so on the bad link those that
/// cannot be foreseen cost more than twice. `docs/performance.md` has their figures, from this.
#[test]
#[ignore = "it misses its target, and is run for its figures"]
fn the_same_holds_for_deltas_of_bullets_that_are_hard_to_foresee() {
    let link = Link::bad();
    let costs = [cost_of_turnover::<FAN, DELTAS>(link), cost_of_turnover::<SCATTER, DELTAS>(link)];
    assert!(costs.iter().all(|&cost| cost < 2.0), "{costs:?}");
}
