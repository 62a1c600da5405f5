//! The same rules in every sync mode, under every fault.

use ledgehop_core::testkit::{Simulation, sync_test};
use ledgehop_core::{
    Command, Game, Link, Notice, Phase, Profile, Replay, Rng, RoomSettings, Rules, SyncMode,
};
use ledgehop_game::{Asteroids, Platformer};

use crate::flawed::{Flawed, WRONG_AFTER};
use crate::measure::*;

const SYNCS: [SyncMode; 3] = [SyncMode::State, SyncMode::Lockstep, SyncMode::Rollback];

/// Four players and a late spectator under random faults. Then the network heals.
fn match_under_faults<G: Game>(seed: u64, mut settings: RoomSettings) {
    settings.sync = SYNCS[(seed % 3) as usize];
    let mut rng = Rng::new(seed);
    // The server's copy loads first. Only `state` promises anything to a client with wrong rules.
    let has_wrong_rules = settings.sync == SyncMode::State;
    WRONG_AFTER.set(has_wrong_rules.then_some(2));
    let mut sim = Simulation::<Flawed<G>>::new(seed, settings);
    sim.record();
    let players = [(); 4].map(|()| sim.join(Profile::new("Ada"), Link::random(&mut rng)).unwrap());
    sim.command(Command::Start).ok();
    play_at_random(&mut sim, &players, seed, 5.0);
    let mut watching = Profile::new("Bo");
    watching.players.clear();
    let spectator = sim.join(watching, Link::random(&mut rng)).unwrap();
    for _ in 0..3 {
        for &peer in players.iter() {
            sim.set_link(peer, Link::random(&mut rng));
        }
        sim.freeze(players[rng.range(0..4) as usize], rng.fraction() * 3.0);
        play_at_random(&mut sim, &players, seed, 4.0);
    }
    let has_fallen_back = |sim: &mut Simulation<_>, peer| sim.session(peer).stats().fallbacks > 0;
    let wrong = players.into_iter().find(|&peer| has_fallen_back(&mut sim, peer));
    assert_eq!(wrong.is_some(), has_wrong_rules, "seed {seed}");
    wrong.into_iter().for_each(|peer| sim.expect_fault(peer));
    sim.converge().unwrap();
    for peer in players.into_iter().chain([spectator]) {
        assert!(sim.confirmed_state(peer).is_some());
        let session = sim.session(peer);
        assert_eq!(session.status(), ledgehop_core::Status::Playing);
        let desync =
            std::iter::from_fn(|| session.poll_notice()).find(|it| matches!(it, Notice::Desync(_)));
        assert_eq!(desync.is_some(), Some(peer) == wrong, "seed {seed}: {desync:?}");
    }
    Replay::open(sim.recording().into(), &[Rules::of::<G>()]).unwrap().verify().unwrap();
}

/// `LEDGEHOP_MATCHES=1000` runs the long form.
#[test]
fn seeded_matches_under_faults_never_desync() {
    let matches = std::env::var("LEDGEHOP_MATCHES").map_or(48, |count| count.parse().unwrap());
    for seed in 0..matches {
        let mut settings = RoomSettings::default();
        let games = Platformer::MODES.len() as u64 + 1;
        match Platformer::MODES.get((seed / 3 % games) as usize) {
            Some(mode) => {
                settings.mode = Some(mode.name.into());
                let level = mode.levels.iter().cycle().nth((seed / 3 / games + 1) as usize);
                settings.level = level.map(|&name| name.into());
                match_under_faults::<Platformer>(seed, settings);
            }
            None => match_under_faults::<Asteroids>(seed, settings),
        }
    }
}

#[test]
fn levels_that_break_or_swing_never_desync_in_any_sync_mode() {
    let levels =
        [("brawl", "viaduct"), ("brawl", "gorge"), ("brawl", "scales"), ("race", "rickety")];
    for (mode, level) in levels {
        let mut settings = room(level);
        settings.mode = Some(mode.into());
        sync_test::<Platformer>(1, &settings, 600).unwrap();
        for seed in 0..SYNCS.len() as u64 {
            match_under_faults::<Platformer>(seed, settings.clone());
        }
    }
}

#[test]
fn a_late_joiner_sees_the_holes_that_were_blown_before() {
    for sync in SYNCS {
        let mut settings = room("viaduct");
        settings.mode = Some("brawl".into());
        settings.sync = sync;
        settings.computers = 3;
        let (mut sim, [_]) = playing::<Platformer, 1>(1, settings, [Link::wifi()]);
        let whole = sim.server_state().terrain.clone();
        sim.command(Command::Start).unwrap();
        while sim.server_state().terrain == whole {
            assert!(sim.now() < 30.0, "no bomb went off in {sync}");
            sim.run(0.1);
        }
        let late = sim.join(Profile::new("Bo"), Link::wifi()).unwrap();
        sim.run(1.0);
        let seen = sim.confirmed_state(late).unwrap().1.terrain.clone();
        assert!(seen.is_some() && seen != whole, "{sync}");
        sim.converge().unwrap();
    }
}

#[test]
fn both_games_pass_the_sync_test_in_every_mode() {
    sync_test::<Asteroids>(1, &RoomSettings::default(), 900).unwrap();
    sync_test::<Platformer>(1, &room("arena"), 900).unwrap();
    for mode in Platformer::MODES {
        let mut settings = RoomSettings::default();
        settings.mode = Some(mode.name.into());
        sync_test::<Platformer>(2, &settings, 600).unwrap();
    }
}

#[test]
fn every_mode_is_played_to_its_results_in_every_sync_mode() {
    for (mode, sync) in
        ["race", "tag", "coop"].into_iter().flat_map(|mode| SYNCS.map(|sync| (mode, sync)))
    {
        let mut settings = RoomSettings::default();
        settings.mode = Some(mode.into());
        settings.sync = sync;
        settings.computers = 1;
        let (mut sim, [me]) = playing::<Platformer, 1>(1, settings, [Link::wifi()]);
        sim.session(me).set_autopilot(Some(1));
        sim.session(me).command(Command::Ready(true));
        while sim.session(me).room().status().phase != Phase::Results {
            assert!(sim.now() < 400.0, "{mode} in {sync} did not end");
            sim.run(1.0);
        }
        sim.run(1.0);
        let results = sim.confirmed_state(me).unwrap().1.results.clone().unwrap();
        assert_eq!(
            (results.standings.len(), results.escaped),
            (2, mode == "coop"),
            "{mode} in {sync}"
        );
        assert!(
            results.standings[1].score > 0 && sim.session(me).highlight(10.0).is_some(),
            "{mode} in {sync}: {results:?}"
        );
        assert_eq!(sim.session(me).stats().desyncs, 0);
    }
}

#[test]
fn each_party_mode_ends_in_every_sync_mode_though_one_player_never_moves() {
    for (mode, sync) in
        ["brawl", "traps", "party"].into_iter().flat_map(|mode| SYNCS.map(|sync| (mode, sync)))
    {
        let mut settings = RoomSettings::default();
        settings.mode = Some(mode.into());
        settings.sync = sync;
        settings.computers = 1;
        settings.options.extend(["first-to", "party-games"].map(|name| (name.into(), "2".into())));
        let (mut sim, [me, statue]) = playing::<Platformer, 2>(1, settings, [Link::wifi(); 2]);
        sim.session(me).set_autopilot(Some(1));
        sim.command(Command::Start).unwrap();
        while sim.session(statue).room().status().phase != Phase::Results {
            assert!(sim.now() < 600.0, "{mode} in {sync} did not end");
            sim.run(1.0);
        }
        sim.converge().unwrap();
        let standings = sim.server_state().results.clone().unwrap().standings;
        assert!(standings.len() == 3 && standings[0].score > 0, "{mode} in {sync}: {standings:?}");
        assert_eq!([me, statue].map(|peer| sim.session(peer).stats().fallbacks), [0, 0]);
    }
}

#[test]
fn computer_players_shoot_rocks_for_a_shared_total() {
    let mut settings = RoomSettings::default();
    settings.computers = 3;
    let (mut sim, [_]) = playing::<Asteroids, 1>(1, settings, [Link::default()]);
    sim.run(10.0);
    let state = sim.server_state();
    assert!(state.total > 1000, "{}", state.total);
    assert_eq!(state.total, state.ships.iter().map(|ship| ship.score).sum::<u32>());
}

#[test]
fn a_ship_steers_by_axis_or_by_mouse() {
    use ledgehop_game::asteroids::{STEER, TURN};
    let (mut sim, [stick, mouse]) =
        playing::<Asteroids, 2>(1, RoomSettings::default(), [Link::default(); 2]);
    let before = sim.server_state().ships[0].angle;
    sim.session(stick).set_input(0, ledgehop_core::Input::default().with_axis(STEER, 0.5));
    let below = sim.server_state().ships[1].flight.position();
    sim.session(mouse)
        .set_input(0, ledgehop_core::Input::default().with_pointer(Some([below.x, below.y + 900])));
    sim.run(0.5);
    let ships = &sim.server_state().ships;
    assert!((180..=210).contains(&((ships[0].angle + TURN - before) % TURN)), "{ships:?}");
    assert_eq!(ships[1].angle, TURN / 4);
}

#[test]
fn a_newcomer_inherits_no_ship_shot_or_held_key() {
    let (mut sim, peers) =
        playing::<Asteroids, 4>(1, RoomSettings::default(), [Link::default(); 4]);
    sim.session(peers[0]).set_input(
        0,
        holding(ledgehop_game::asteroids::FIRE).with(ledgehop_core::Button::UP, true),
    );
    sim.run(0.6);
    assert!(!sim.server_state().shots.is_empty());
    sim.leave(peers[0]);
    sim.run(0.05);
    sim.join(Profile::new("Eve"), Link::default()).unwrap();
    sim.run(0.3);
    let state = sim.server_state();
    let ship = sim.server_state().ships.last().unwrap();
    assert_eq!(
        (ship.id.0, ship.slot, ship.score, ship.lives, ship.thrusting, state.shots.len()),
        (5, 0, 0, 3, false, 0)
    );
}
