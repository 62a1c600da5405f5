//! Hits that match the screen, and things that come and go.

use std::collections::BTreeSet;

use ledgehop_core::testkit::{Peer, Simulation};
use ledgehop_core::*;

use crate::gallery::{DRIFT, Gallery, REWIND};
use crate::support::{SYNCS, holding, link};
use crate::turnover::{DELTAS, FAN, SCATTER, STEPS, STREAM, cost_of_turnover};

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

#[test]
fn making_and_removing_a_bullet_each_tick_costs_under_twice_what_flight_alone_does() {
    assert!(cost_of_turnover::<SCATTER, STEPS>(Link::bad()) < 2.0);
    assert!(cost_of_turnover::<STREAM, DELTAS>(Link::bad()) < 2.0);
    assert!(cost_of_turnover::<FAN, DELTAS>(Link::default()) < 2.0);
}
