//! The netcode's figures, measured in virtual time. The tests hold them to their targets, and
//! `cargo bench --bench netcode` prints them.

#![allow(dead_code, reason = "the tests and the benchmark each use a part")]

use ledgehop_core::testkit::{Peer, RandomPlayer, Simulation};
use ledgehop_core::{
    Body, BodyId, Button, Game, Input, InputDelay, Link, Notice, PlayerId, Profile, RoomSettings,
    Session, Stats, SyncMode,
};
use ledgehop_game::Platformer;
use ledgehop_game::platformer::{Player, Signal};

pub(crate) type Sim = Simulation<Platformer>;

pub(crate) fn room(level: &str) -> RoomSettings {
    let mut settings = RoomSettings::default();
    settings.level = Some(level.into());
    settings
}

pub(crate) fn link(text: &str) -> Link {
    text.parse().unwrap()
}

pub(crate) fn holding(button: Button) -> Input {
    Input::default().with(button, true)
}

/// A room whose players have joined over `links`, and whose clocks have settled.
pub(crate) fn playing<G: Game, const N: usize>(
    seed: u64,
    settings: RoomSettings,
    links: [Link; N],
) -> (Simulation<G>, [Peer; N]) {
    let mut sim = Simulation::new(seed, settings);
    let peers = links.map(|link| sim.join(Profile::new("Ada"), link).unwrap());
    sim.run(6.0);
    (sim, peers)
}

pub(crate) fn play_at_random<G: Game>(
    sim: &mut Simulation<G>,
    peers: &[Peer],
    seed: u64,
    seconds: f64,
) {
    let mut players =
        Vec::from_iter((0..peers.len() as u64).map(|at| RandomPlayer::new(seed * 100 + at)));
    sim.run_with(seconds, |sim, peer| {
        if let Some(at) = peers.iter().position(|&playing| playing == peer) {
            let input = players[at].input(sim.now());
            sim.session(peer).set_input(0, input);
        }
    });
}

/// The first local player, as their own screen has them.
pub(crate) fn predicted(session: &mut Session) -> Player {
    let id = session.players()[0];
    session.stage().unwrap().scene::<Platformer>().unwrap().state().player(id).unwrap().clone()
}

pub(crate) fn drawn(session: &mut Session, player: PlayerId) -> Option<[f32; 2]> {
    Some(session.stage()?.body(player)?.position)
}

pub(crate) fn signals<G: Game>(session: &mut Session) -> Vec<G::Signal> {
    let read = |notice| if let Notice::Signal(signal) = notice { signal.read::<G>() } else { None };
    std::iter::from_fn(|| session.poll_notice()).filter_map(read).collect()
}

/// The most ticks from a key press to moving, over twenty presses.
pub(crate) fn response_ticks(link: Link, sync: SyncMode) -> u64 {
    let mut settings = room("arena");
    settings.sync = sync;
    let (mut sim, [me]) = playing::<Platformer, 1>(1, settings, [link]);
    sim.set_frame_rate(me, 1000.0);
    let tick = |sim: &mut Sim| sim.session(me).stage().unwrap().tick() as u64;
    let press = |button| {
        sim.session(me).set_input(0, Input::default());
        sim.run(0.807);
        let pressed_at = tick(&mut sim);
        sim.session(me).set_input(0, holding(button));
        while predicted(sim.session(me)).body.velocity.x == 0 {
            sim.run(0.001);
        }
        tick(&mut sim) - pressed_at
    };
    [Button::LEFT, Button::RIGHT].repeat(10).into_iter().map(press).max().unwrap()
}

/// A player's counts after `minutes` of random play in the arena, alone or with one other.
pub(crate) fn random_play(seed: u64, link: Link, minutes: f64, alone: bool) -> Stats {
    let (mut sim, [me]) = playing::<Platformer, 1>(seed, room("arena"), [link]);
    let peers = Vec::from_iter(
        [me].into_iter().chain((!alone).then(|| sim.join(Profile::new("Bo"), link).unwrap())),
    );
    let before = sim.session(me).stats();
    play_at_random(&mut sim, &peers, seed, minutes * 60.0);
    let mut stats = sim.session(me).stats();
    stats.updates -= before.updates;
    stats.bytes_down -= before.bytes_down;
    stats
}

pub(crate) struct Touching {
    /// For each player.
    pub(crate) corrections_per_min: f64,
    /// The furthest that any player is drawn to move in one frame, in tiles, but for respawning.
    pub(crate) largest_jump: f32,
    pub(crate) input_delay_ms: f64,
}

/// Four bots in co-op on `quarry`, for two minutes from each seed.
pub(crate) fn four_who_touch(
    link: Link,
    input_delay: InputDelay,
    seeds: std::ops::Range<u64>,
) -> Touching {
    const MINUTES: f64 = 2.0;
    let share = 1.0 / (4 * seeds.clone().count()) as f64;
    let mut result = Touching { corrections_per_min: 0.0, largest_jump: 0.0, input_delay_ms: 0.0 };
    for seed in seeds {
        let mut settings = room("quarry");
        settings.mode = Some("coop".into());
        let mut sim = Sim::new(seed, settings);
        let mut profile = Profile::new("Bot");
        profile.bot = true;
        let peers = [(); 4].map(|()| sim.join(profile.clone(), link).unwrap());
        for peer in peers {
            sim.session(peer).set_autopilot(Some(seed * 10));
            sim.session(peer).set_input_delay(Some(input_delay));
        }
        let mut screens = peers.map(|peer| (peer, Vec::<Body>::new()));
        sim.run_with(60.0 * MINUTES, |sim, peer| {
            let (_, screen) = screens.iter_mut().find(|(owner, _)| *owner == peer).unwrap();
            let Some(stage) = sim.session(peer).stage() else { return };
            let players = stage.bodies().iter().filter(|body| matches!(body.id, BodyId::Player(_)));
            for old in std::mem::replace(screen, players.copied().collect()) {
                let same = |new: &&Body| (new.id, new.warps) == (old.id, old.warps);
                let Some(Body { position: [x, y], .. }) = screen.iter().find(same) else {
                    continue;
                };
                let jump = (x - old.position[0]).hypot(y - old.position[1]);
                result.largest_jump = result.largest_jump.max(jump);
            }
        });
        for stats in peers.map(|peer| sim.session(peer).stats()) {
            result.corrections_per_min += stats.corrections as f64 / MINUTES * share;
            result.input_delay_ms += stats.input_delay * 1000.0 * share;
        }
    }
    result
}

/// The 99th percentile of the clock's error in ms with 200 ppm of drift, and whether it ever ran
/// backward.
pub(crate) fn clock_error_ms(mut link: Link, minutes: f64) -> (f64, bool) {
    link.drift_ppm = 200.0;
    let mut sim = Sim::new(5, room("arena"));
    let mut profile = Profile::new("Ada");
    profile.players = Vec::new();
    profile.simulate = false;
    let me = sim.join(profile, link).unwrap();
    sim.run(2.0);
    let mut errors = Vec::new();
    let mut last = 0.0;
    let mut backward = false;
    sim.run_with(minutes * 60.0, |sim, _| {
        let time = sim.session(me).logical_time();
        backward |= time < std::mem::replace(&mut last, time);
        errors.push((time - sim.server_time()).abs() * 1000.0 / 60.0);
    });
    errors.sort_by(f64::total_cmp);
    (errors[errors.len() * 99 / 100], backward)
}

/// Seconds from the end of `interruption` until a new key press has moved the player on the server
/// and the client has heard so.
pub(crate) fn recovery_s(seed: u64, link: Link, interruption: impl FnOnce(&mut Sim, Peer)) -> f64 {
    let (mut sim, [me]) = playing::<Platformer, 1>(seed, room("arena"), [link]);
    interruption(&mut sim, me);
    let since = sim.now();
    sim.session(me).set_input(0, holding(Button::RIGHT));
    while sim.confirmed_state(me).unwrap().1.players[0].body.velocity.x == 0
        && sim.now() < since + 10.0
    {
        sim.run(0.001);
    }
    sim.now() - since
}

pub(crate) fn outage_recovery_s(link: Link) -> f64 {
    let outage = |sim: &mut Sim, me| {
        sim.set_link(me, Link::down());
        sim.run(3.0);
        sim.set_link(me, link);
    };
    (0..5).map(|seed| recovery_s(seed, link, outage)).fold(0.0, f64::max)
}

pub(crate) fn updates_per_s_without_udp(mut link: Link) -> f64 {
    link.udp_blocked = true;
    let (mut sim, [me]) = playing::<Platformer, 1>(1, room("arena"), [link]);
    // The world has been at rest, and is sent less often until the first press arrives.
    play_at_random(&mut sim, &[me], 2, 2.0);
    let before = sim.session(me).stats().updates;
    play_at_random(&mut sim, &[me], 1, 30.0);
    (sim.session(me).stats().updates - before) as f64 / 30.0
}

/// How many tags the chasers saw on their own screens, and how many of those the server refused.
/// One chaser in turn is a computer player, and so are those who flee.
pub(crate) fn apparent_tags(link: Link, seeds: std::ops::Range<u64>) -> (usize, usize) {
    let mut seen = 0;
    let mut refused = 0;
    for seed in seeds {
        let mut settings = room(["orchard", "geode", "ramparts"][seed as usize % 3]);
        settings.mode = Some("tag".into());
        let (mut sim, peers) = playing::<Platformer, 4>(seed, settings, [link; 4]);
        for &peer in peers.iter() {
            sim.session(peer).set_autopilot(Some(seed));
        }
        sim.command(ledgehop_core::Command::Start).unwrap();
        // For each client: whether it was "it" on its last frame, and the tag that it awaits.
        let mut chasers = peers.map(|peer| (peer, false, None::<(PlayerId, f64)>));
        sim.run_with(100.0, |sim, peer| {
            let now = sim.now();
            let session = sim.session(peer);
            let (_, was_it, awaited) =
                chasers.iter_mut().find(|(chaser, ..)| *chaser == peer).unwrap();
            let me = session.players()[0];
            let it =
                session.stage().and_then(|stage| stage.scene::<Platformer>().unwrap().state().it());
            if let Some(victim) = it.filter(|&it| *was_it && it != me && awaited.is_none()) {
                // A tag that the server never gave to this client was not this client's to pass on.
                let really_it = sim.server_state().it() == Some(me);
                *awaited = really_it.then_some((victim, now));
                seen += usize::from(really_it);
            }
            *was_it = it == Some(me);
            for signal in signals::<Platformer>(sim.session(peer)) {
                awaited.take_if(|(victim, _)| signal == Signal::Tagged { by: me, player: *victim });
            }
            refused += usize::from(awaited.take_if(|(_, at)| now - *at > 0.75).is_some());
        });
    }
    (seen, refused)
}

/// How many shoves and stomps four computer players saw land on their own screens in brawls, and how
/// many of those the server denied.
pub(crate) fn apparent_blows(link: Link, seeds: std::ops::Range<u64>) -> (usize, usize) {
    const PATIENCE_S: f64 = 0.75;
    let arenas = Platformer::MODES.iter().find(|mode| mode.name == "brawl").unwrap().levels;
    let mut seen = 0;
    let mut denied = 0;
    for seed in seeds {
        let mut settings = room(arenas[seed as usize % arenas.len()]);
        settings.mode = Some("brawl".into());
        settings.options.insert("first-to".into(), "20".into());
        let (mut sim, peers) = playing::<Platformer, 4>(seed, settings, [link; 4]);
        for peer in peers {
            sim.session(peer).set_autopilot(Some(seed));
        }
        sim.command(ledgehop_core::Command::Start).unwrap();
        // For each client: when it saw, and when it was told of, the blows that are not yet paired.
        let mut screens = peers.map(|peer| (peer, Vec::<f64>::new(), Vec::<f64>::new()));
        sim.run_with(100.0, |sim, peer| {
            let now = sim.now();
            let session = sim.session(peer);
            let me = session.players()[0];
            let (_, sightings, verdicts) = screens.iter_mut().find(|it| it.0 == peer).unwrap();
            while let Some(notice) = session.poll_notice() {
                let Notice::Signal(signal) = notice else { continue };
                match signal.read::<Platformer>() {
                    Some(Signal::Shove | Signal::Bonk) if signal.player() == Some(me) => {
                        sightings.push(now);
                        seen += 1;
                    }
                    Some(Signal::Hit { by, .. }) if by == me => verdicts.push(now),
                    _ => {}
                }
            }
            let pairs = sightings.len().min(verdicts.len());
            sightings.drain(..pairs);
            verdicts.drain(..pairs);
            // One that was not foreseen is seen as its verdict comes.
            verdicts.retain(|at| now - at < 0.15);
            denied += sightings.extract_if(.., |at| now - *at > PATIENCE_S).count();
        });
    }
    (seen, denied)
}
