//! What is drawn and heard, frame by frame.

use ledgehop_core::{Button, Input, Link, RoomSettings, SyncMode};
use ledgehop_game::platformer::{ObjectId, Signal};
use ledgehop_game::{Asteroids, Platformer};

use crate::measure::*;

/// A level file of 16-pixel tiles with a floor, and `objects` as Tiled writes them.
fn level(columns: usize, objects: &str) -> (tempfile::TempDir, RoomSettings) {
    let folder = tempfile::tempdir().unwrap();
    let floor = format!(
        r#"<object id="90" type="solid" x="0" y="304" width="{}" height="16"/>"#,
        columns * 16
    );
    let map = format!(
        r#"<map orientation="orthogonal" width="{columns}" height="20" tilewidth="16" tileheight="16"><objectgroup name="things">{floor}{objects}</objectgroup></map>"#
    );
    let path = folder.path().join("level.tmx");
    std::fs::write(&path, map).unwrap();
    (folder, room(path.to_str().unwrap()))
}

const SPAWN: &str = r#"<object id="1" type="spawn" x="40" y="304"><point/></object>"#;

#[test]
fn running_is_drawn_evenly_at_any_frame_rate() {
    for rate in [50.0, 75.0, 144.0] {
        let (_folder, settings) = level(200, SPAWN);
        let (mut sim, [runner, watcher]) =
            playing::<Platformer, 2>(1, settings, [link("delay=75ms,jitter=15ms,drift=200ppm"); 2]);
        let id = sim.session(runner).players()[0];
        for peer in [runner, watcher] {
            sim.set_frame_rate(peer, rate);
        }
        sim.session(runner).set_input(0, holding(Button::RIGHT));
        sim.run(1.0);
        let mut last = [None; 2];
        sim.run_with(10.0, |sim, peer| {
            let now = (sim.now(), f64::from(drawn(sim.session(peer), id).unwrap()[0]));
            if let Some((then, x)) = last[usize::from(peer == watcher)].replace(now) {
                let share = (now.1 - x) / (11.25 * (now.0 - then));
                assert!((share - 1.0).abs() < 0.05, "{peer:?} at {rate} Hz: {share}");
            }
        });
    }
}

#[test]
fn a_respawn_is_never_drawn_in_between() {
    let (_folder, settings) = level(
        60,
        &format!(r#"{SPAWN}<object id="2" type="hazard" x="480" y="288" width="16" height="16"/>"#),
    );
    let (mut sim, [runner, watcher]) = playing::<Platformer, 2>(2, settings, [Link::bad(); 2]);
    let id = sim.session(runner).players()[0];
    sim.session(runner).set_input(0, holding(Button::RIGHT));
    let mut last = [0.0; 2];
    let mut respawns = [0; 2];
    sim.run_with(15.0, |sim, peer| {
        let at = usize::from(peer == watcher);
        let x = drawn(sim.session(peer), id).unwrap()[0];
        if x < std::mem::replace(&mut last[at], x) - 2.0 {
            assert!(x < 3.5, "{peer:?} drew the runner at {x}");
            respawns[at] += 1;
        }
    });
    assert_eq!(respawns, [4, 4]);
}

#[test]
fn wrapping_round_the_screen_is_never_drawn_in_between() {
    let (mut sim, [me]) = playing::<Asteroids, 1>(3, RoomSettings::default(), [Link::bad()]);
    let mut last = std::collections::BTreeMap::new();
    let mut wraps = 0;
    sim.run_with(30.0, |sim, _| {
        for body in
            sim.session(me).stage().unwrap().bodies().iter().filter(|body| body.size[0] > 3.0)
        {
            let [x, y] = body.position;
            let Some([before_x, before_y]) = last.insert(body.id, body.position) else { continue };
            let steps = [(x - before_x).abs() / 40.0, (y - before_y).abs() / 22.5];
            assert!(steps.iter().all(|step| !(0.02..0.98).contains(step)), "{steps:?}");
            wraps += usize::from(steps.iter().any(|&step| step > 0.5));
        }
    });
    assert!(wraps >= 2);
}

#[test]
fn a_jump_is_heard_once_by_everyone_however_often_it_is_simulated() {
    for sync in [SyncMode::State, SyncMode::Lockstep, SyncMode::Rollback] {
        let mut settings = room("arena");
        settings.sync = sync;
        let (mut sim, peers) = playing::<Platformer, 2>(4, settings, [link("delay=120ms"); 2]);
        sim.session(peers[0]).set_input(0, holding(Button::UP));
        sim.run(2.0);
        assert_eq!(
            peers.map(|peer| signals::<Platformer>(sim.session(peer))),
            [0, 1].map(|_| [Signal::Jump, Signal::Land]),
            "{sync}"
        );
    }
}

#[test]
fn riders_stay_put_on_a_sideways_platform_on_every_screen() {
    let objects = r#"<object id="1" type="spawn" x="120" y="280"><point/></object>
        <object id="2" type="moving_platform" x="96" y="280" width="48" height="8"><properties>
        <property name="dx" value="12"/><property name="speed" value="6"/></properties></object>"#;
    let (_folder, settings) = level(40, objects);
    let (mut sim, peers) = playing::<Platformer, 2>(5, settings, [link("delay=75ms"); 2]);
    let riders = peers.map(|peer| sim.session(peer).players()[0]);
    let mut offsets = Vec::new();
    let mut travel = (f32::MAX, f32::MIN);
    sim.run_with(10.0, |sim, peer| {
        let stage = sim.session(peer).stage().unwrap();
        let [x, y] = stage.body(ObjectId::Platform(0)).unwrap().position;
        travel = (travel.0.min(x), travel.1.max(x));
        offsets.extend(
            riders
                .map(|rider| stage.body(rider).unwrap().position)
                .map(|[rider_x, rider_y]| [rider_x - x, rider_y - y]),
        );
    });
    assert!(travel.1 - travel.0 > 11.9);
    assert!(
        offsets
            .iter()
            .all(|[x, y]| (x - offsets[0][0]).abs() < 0.001 && (y + 0.71875).abs() < 0.001),
        "{:?}",
        &offsets[..4]
    );
    assert_eq!(peers.map(|peer| sim.session(peer).stats().mispredictions), [0, 0]);
}

fn jumps(sim: &mut Sim, me: ledgehop_core::testkit::Peer) -> usize {
    signals::<Platformer>(sim.session(me))
        .into_iter()
        .filter(|signal| *signal == Signal::Jump)
        .count()
}

#[test]
fn a_hundred_taps_of_five_milliseconds_are_a_hundred_jumps() {
    let (mut sim, [me, watcher]) =
        playing::<Platformer, 2>(6, room("arena"), [link("delay=30ms"); 2]);
    sim.set_frame_rate(me, 240.0);
    for _ in 0..100 {
        sim.session(me).set_input(0, holding(Button::UP));
        sim.run(0.005);
        sim.session(me).set_input(0, Input::default());
        sim.run(0.498);
    }
    assert_eq!([me, watcher].map(|peer| jumps(&mut sim, peer)), [100, 100]);
}

#[test]
fn one_press_in_a_slow_frame_is_one_action() {
    let (mut sim, [me, watcher]) = playing::<Platformer, 2>(7, room("arena"), [Link::default(); 2]);
    sim.set_frame_rate(me, 10.0);
    sim.run(0.25);
    sim.session(me).set_input(0, holding(Button::UP));
    sim.session(me).set_input(0, Input::default());
    sim.run(2.0);
    assert_eq!([me, watcher].map(|peer| jumps(&mut sim, peer)), [1, 1]);
}
