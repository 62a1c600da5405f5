//! Steps in place of state, early inputs, input delay, and cues that are heard once.

use std::collections::BTreeMap;

use ledgehop_core::testkit::{Peer, Simulation};
use ledgehop_core::*;
use serde::{Deserialize, Serialize};

use crate::support::*;
use crate::toy::{Deposit, Toy};

/// Pressing up pokes everyone else, which their own prediction cannot know in time.
struct Pokes<const IS_SECRET: bool>;

#[derive(Clone, Default, Serialize, Deserialize)]
struct Poked {
    players: Vec<(PlayerId, bool)>,
    pokes: u32,
}

#[derive(Serialize, Deserialize)]
enum Noise {
    Poke { at: Tick },
    Din,
}

impl<const IS_SECRET: bool> Game for Pokes<IS_SECRET> {
    type State = Poked;
    type Signal = Noise;
    const NAME: &str = "pokes";
    const MODES: &[Mode] = &[Mode::free("first", &[]), Mode::free("second", &[])];
    const SECRETS: Option<Secrets<Self>> =
        if IS_SECRET { Some(Secrets::new(|_, _, _| {}, |_, _| true)) } else { None };

    fn load(_: &Config) -> Result<Self, LoadError> {
        Ok(Self)
    }

    fn start(&self, _: u64) -> Poked {
        Poked::default()
    }

    fn step(&self, state: &mut Poked, frame: &Frame, signals: &mut Signals<Noise>) {
        for event in &frame.events {
            if let Event::Join { player, .. } = *event {
                state.players.push((player, false));
            }
        }
        for (poker, was_up) in state.players.clone() {
            if frame.input(poker).held(Button::UP) && !was_up {
                state.pokes += 1;
                // More than an update holds.
                for _ in 0..40 {
                    signals.cue(PlayerId(99), Noise::Din);
                }
                for &(poked, _) in &state.players {
                    signals.cue(poked, Noise::Poke { at: frame.tick });
                }
            }
        }
        for (player, is_up) in &mut state.players {
            *is_up = frame.input(*player).held(Button::UP);
        }
    }

    fn bodies(&self, state: &Poked, _: Tick, bodies: &mut Vec<Body>) {
        bodies.extend(state.players.iter().map(|&(id, _)| Body::new(id, [0.0; 2]).touchable(true)));
    }
}

fn pair<G: Game>(sync: SyncMode, link: Link) -> (Simulation<G>, [Peer; 2]) {
    let mut settings = RoomSettings::default();
    settings.sync = sync;
    let mut sim = Simulation::new(3, settings);
    let peers = [(); 2].map(|()| sim.join(Profile::new("Ada"), link).unwrap());
    sim.run(6.0);
    (sim, peers)
}

fn assert_each_poke_is_heard_once<G: Game<State = Poked>>(sync: SyncMode, delay: InputDelay) {
    let (mut sim, peers) = pair::<G>(sync, link("delay=75ms,jitter=15ms,loss=20%"));
    let mut heard = [0; 2];
    for press in 0..200 {
        sim.session(peers[0]).set_input(0, Input::default().with(Button::UP, press % 2 == 0));
        sim.run(0.45);
        for (peer, heard) in peers.into_iter().zip(&mut heard) {
            let session = sim.session(peer);
            session.set_input_delay(Some(delay));
            let me = Some(session.players()[0]);
            let is_own =
                |notice: &Notice| matches!(notice, Notice::Signal(it) if it.player() == me);
            *heard += std::iter::from_fn(|| session.poll_notice()).filter(is_own).count();
        }
    }
    assert_eq!((heard, sim.server_state().pokes), ([100; 2], 100), "{sync}, {delay}");
}

#[test]
fn ones_own_cues_are_heard_once_under_loss_and_load() {
    for delay in [InputDelay::Ticks(0), InputDelay::Auto] {
        assert_each_poke_is_heard_once::<Pokes<true>>(SyncMode::State, delay);
        for sync in SYNCS {
            assert_each_poke_is_heard_once::<Pokes<false>>(sync, delay);
        }
    }
}

#[test]
fn a_cue_is_not_heard_again_when_the_level_starts_over() {
    let (mut sim, [me, _]) = pair::<Pokes<true>>(SyncMode::State, link("delay=75ms"));
    sim.session(me).set_input(0, holding(Button::UP));
    sim.run(0.03);
    sim.session(me).set_input(0, Input::default());
    // A key that was still down would poke in the new level too.
    while sim.server_state().pokes == 0 || sim.server_state().players[0].1 {
        sim.run(0.001);
    }
    sim.command(Command::Mode("second".into())).unwrap();
    sim.run(2.0);
    let session = sim.session(me);
    let me = Some(session.players()[0]);
    let is_own = |notice: &Notice| matches!(notice, Notice::Signal(it) if it.player() == me);
    let heard = std::iter::from_fn(|| session.poll_notice()).filter(is_own).count();
    assert_eq!((heard, sim.server_state().pokes), (1, 0));
}

/// The most milliseconds from one player's press until the other's prediction has it.
fn news_ms<G: Game<State = Poked>>() -> u32 {
    let (mut sim, [poker, poked]) = pair::<G>(SyncMode::State, link("delay=40ms"));
    sim.set_frame_rate(poker, 1000.0);
    sim.set_frame_rate(poked, 1000.0);
    let pokes = |sim: &mut Simulation<G>, peer| {
        sim.session(peer).stage().unwrap().scene::<G>().unwrap().state().pokes
    };
    let mut longest = 0;
    for count in 1..=8 {
        sim.session(poker).set_input(0, holding(Button::UP));
        while pokes(&mut sim, poker) < count {
            sim.run(0.001);
        }
        let pressed_at = sim.now();
        while pokes(&mut sim, poked) < count {
            sim.run(0.001);
        }
        longest = longest.max(((sim.now() - pressed_at) * 1000.0).round() as u32);
        sim.session(poker).set_input(0, Input::default());
        sim.run(0.31);
    }
    longest
}

#[test]
fn a_neighbours_press_arrives_in_one_round_trip_unless_it_is_a_secret() {
    let waits = [news_ms::<Pokes<false>>(), news_ms::<Pokes<true>>()];
    assert!(waits[0] <= 84 && waits[1] > 115, "{waits:?}");
}

#[test]
fn an_input_delay_holds_a_press_back_by_that_many_ticks() {
    let cases = [
        ("75ms", "0", 1, 1),
        ("75ms", "3", 1, 4),
        ("0", "5", 1, 6),
        ("75ms", "auto", 1, 1),
        ("10ms", "auto", 2, 1),
        ("75ms", "auto", 2, 7),
    ];
    for (trip, delay, players, expected) in cases {
        let (mut sim, [me]) = playing(free_play(), link(&format!("delay={trip}")));
        if players == 2 {
            player(&mut sim).unwrap();
        }
        sim.session(me).set_input_delay(Some(delay.parse().unwrap()));
        sim.set_frame_rate(me, 1000.0);
        sim.run(15.004);
        let shown = |sim: &mut Sim| {
            let stage = sim.session(me).stage().unwrap();
            (stage.tick() as u64, stage.scene::<Toy>().unwrap().state().walkers[0].x)
        };
        let (pressed_at, _) = shown(&mut sim);
        sim.session(me).set_input(0, holding(Button::RIGHT));
        while shown(&mut sim).1 == 0 {
            sim.run(0.001);
        }
        assert_eq!(shown(&mut sim).0 - pressed_at, expected, "{delay} at {trip}");
    }
}

#[test]
fn a_client_whose_rules_differ_only_ever_confirms_the_servers_state() {
    let (mut sim, [me]) = playing(room("free", "forked", SyncMode::State), link("delay=50ms"));
    sim.run_with(6.0, |sim, _| assert_eq!(sim.confirmed_state(me).unwrap().1.walkers[0].x, 0));
    let stats = sim.session(me).stats();
    assert_eq!((stats.fallbacks, stats.desyncs), (1, 1));
    sim.expect_fault(me);
    sim.converge().unwrap();
}

#[test]
fn steps_and_deltas_take_turns_around_calls() {
    let (mut sim, [me, other]) = playing(free_play(), Link::bad());
    for _ in 0..20 {
        sim.session(me).call(&Deposit(1));
        sim.run(0.45);
    }
    sim.converge().unwrap();
    assert_eq!(sim.confirmed_state(other).unwrap().1.bank, 20);
    assert_eq!(sim.session(other).stats().fallbacks, 0);
}

#[test]
fn a_moving_pointer_is_cheap_to_send_and_arrives_on_time() {
    let (mut sim, [me]) = playing(free_play(), Link::bad());
    sim.run(4.0);
    let before = sim.session(me).stats().bytes_up;
    let mut predicted = BTreeMap::new();
    let mut misses = 0;
    sim.run_with(20.0, |sim, _| {
        let turn = 3.0 * sim.now();
        let pointer = [5000.0 + 3000.0 * turn.cos(), 3000.0 + 2000.0 * turn.sin()];
        sim.session(me)
            .set_input(0, Input::default().with_pointer(Some(pointer.map(|it| it as i32))));
        let stage = sim.session(me).stage().unwrap();
        let input = stage.scene::<Toy>().unwrap().state().walkers[0].input;
        predicted.insert(stage.tick() as Tick + 1, input);
        let used = sim.server_state().walkers[0].input;
        misses += u32::from(predicted.get(&sim.server_tick()).is_some_and(|&it| it != used));
    });
    let bytes_per_s = (sim.session(me).stats().bytes_up - before) / 20;
    println!("{bytes_per_s} B/s up; the server used another pointer in {misses} of 1200 frames");
    assert!(bytes_per_s < 4000 && misses < 12, "{bytes_per_s} B/s, {misses}");
}

/// Its computer player presses right on even ticks.
struct Metronome;

impl Pilot<Self> for Metronome {
    fn steer(&mut self, _: &Metronome, _: &(u32, u32), tick: Tick, _: PlayerId) -> Input {
        Input::default().with(Button::RIGHT, (tick + 1).is_multiple_of(2))
    }
}

impl Game for Metronome {
    /// The ticks on which the input was on the beat, and off it.
    type State = (u32, u32);
    type Signal = ();
    const NAME: &str = "metronome";

    fn load(_: &Config) -> Result<Self, LoadError> {
        Ok(Self)
    }

    fn start(&self, _: u64) -> (u32, u32) {
        (0, 0)
    }

    fn step(&self, (on, off): &mut (u32, u32), frame: &Frame, _: &mut Signals<()>) {
        let is_on_beat =
            frame.input(PlayerId(1)).held(Button::RIGHT) == frame.tick.is_multiple_of(2);
        *if is_on_beat { on } else { off } += 1;
    }

    fn pilot(&self, _: u64) -> Option<Box<dyn Pilot<Self>>> {
        Some(Box::new(Self))
    }
}

#[test]
fn an_autopilot_steers_every_tick_however_few_frames_are_drawn() {
    for frames_per_s in [144.0, 30.0, 20.0] {
        let mut sim = testkit::Simulation::<Metronome>::new(1, free_play());
        let me = sim.join(Profile::new("Ada"), link("delay=20ms")).unwrap();
        sim.set_frame_rate(me, frames_per_s);
        sim.session(me).set_autopilot(Some(1));
        sim.run(4.0);
        let (on, off) = *sim.server_state();
        sim.run(2.0);
        assert_eq!(*sim.server_state(), (on + 120, off), "{frames_per_s}");
    }
}
