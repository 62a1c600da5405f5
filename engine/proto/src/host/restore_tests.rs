//! A room goes on from a snapshot: under other rules after a restart, or earlier in time for a debugger.

use ledgehop_sim::clock::STEP_S;
use ledgehop_sim::rules::state_of;
use ledgehop_sim::{
    Button, CallOutcome, Config, Event, Frame, Game, Input, Layout, Mode, Phase, Signals,
};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::*;
use crate::fixture::{Pair, START};
use crate::offline::Offline;
use crate::{DebugRequest, Notice, Profile, Session, Status, SyncMode};

/// A snapshot of a match of `Walk<First>`, in which Ada has walked to 119.
const SAMPLE: &[u8] = include_bytes!("../../samples/room-v1.snapshot");

/// One edition of the game's walker.
trait Walker: Clone + Default + Serialize + DeserializeOwned + Send + Sync + 'static {
    const HAS_DASH: bool = false;
    fn walk(&mut self);
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct First {
    x: i32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Faster {
    #[serde(default)]
    coins: u32,
    x: i64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Unfitting {
    x: [i32; 2],
}

impl Walker for First {
    fn walk(&mut self) {
        self.x += 1;
    }
}

impl Walker for Faster {
    const HAS_DASH: bool = true;
    fn walk(&mut self) {
        self.x += 1000;
    }
}

impl Walker for Unfitting {
    fn walk(&mut self) {}
}

struct Walk<W>(std::marker::PhantomData<W>);

#[derive(Clone, Serialize, Deserialize)]
struct Track<W> {
    walkers: Vec<W>,
    events: Vec<String>,
}

impl<W: Walker> Game for Walk<W> {
    type State = Track<W>;
    type Signal = ();
    const NAME: &str = "walk";
    const MODES: &[Mode] = &[Mode::matches("stroll", &[])];

    fn controls() -> Layout {
        if W::HAS_DASH { Layout::arrows().button("dash") } else { Layout::arrows() }
    }

    fn load(_: &Config) -> Result<Self, LoadError> {
        Ok(Self(std::marker::PhantomData))
    }

    fn start(&self, _: u64) -> Track<W> {
        Track { walkers: Vec::new(), events: Vec::new() }
    }

    fn step(&self, track: &mut Track<W>, frame: &Frame, _: &mut Signals<()>) {
        for event in &frame.events {
            track.walkers.extend(matches!(event, Event::Join { .. }).then(W::default));
            track.events.push(format!("{event:?}").split(' ').next().unwrap().into());
        }
        for (walker, (_, input)) in track.walkers.iter_mut().zip(&frame.inputs) {
            if input.held(Button::RIGHT) {
                walker.walk();
            }
        }
    }
}

fn track<W: Walker>(world: &World) -> &Track<W> {
    state_of::<Walk<W>>(&*world.state)
}

/// Ada joins `host`, with the token that she has in every one of these rooms.
fn join(mut host: Host, debug_key: Option<&str>) -> Pair {
    let mut session = Session::new(vec![host.rules()], Profile::new("Ada"), None);
    session.debug_key = debug_key.map(String::from);
    let is_kept = host.info(0.0).players > 0;
    let mut pair = Pair { host, session, now: 0.0 };
    let mut attempt = pair.attempt(false);
    attempt.request.token = is_kept.then(|| attempt.fresh_token.clone());
    pair.session.welcome(0.0, pair.host.join(0.0, &attempt).unwrap(), None);
    pair
}

fn stored_match() -> Vec<u8> {
    let mut pair =
        join(Host::new(Rules::of::<Walk<First>>(), RoomSettings::default(), START).unwrap(), None);
    pair.host.command(0.0, 0, Command::Start);
    pair.run(60);
    pair.session.set_input(0, Input::default().with(Button::RIGHT, true));
    pair.run(120);
    pair.host.shut_down(pair.now, None);
    pair.host.snapshot().to_bytes().unwrap()
}

fn restored<W: Walker>(bytes: &[u8]) -> Host {
    let snapshot = RoomSnapshot::from_bytes(bytes, Rules::of::<Walk<W>>(), &LevelJob::run).unwrap();
    Host::restore(&snapshot, RoomSettings::default(), HostStart { id: 9, ..START }, &LevelJob::run)
        .unwrap()
}

#[test]
fn a_stored_match_goes_on_under_new_rules_with_its_seats_its_places_and_a_new_button() {
    for bytes in [&stored_match()[..], SAMPLE] {
        let mut pair = join(restored::<Faster>(bytes), None);
        pair.run(60);
        assert_eq!(track::<Faster>(pair.host.world()).walkers, [Faster { coins: 0, x: 119 }]);
        pair.session.set_input(0, Input::default().with(Button::RIGHT, true).with(Button(4), true));
        pair.run(10);
        let world = pair.host.world();
        assert_eq!(track::<Faster>(world).walkers[0].x % 1000, 119);
        assert!(track::<Faster>(world).walkers[0].x > 5000 && world.inputs[0].1.held(Button(4)));
        assert_eq!(track::<Faster>(world).events, ["Join", "Start"]);
        assert_eq!(
            (pair.session.id(), pair.host.room().status().phase),
            (Some(ClientId(1)), Phase::Playing)
        );
    }
}

#[test]
fn a_restored_clock_waits_for_its_clients_but_not_for_ever() {
    let mut host = restored::<First>(SAMPLE);
    let ticks_until = |host: &mut Host, from: u32, to: u32| -> u64 {
        (from..to).map(|step| host.advance(f64::from(step) * STEP_S)).sum()
    };
    assert_eq!(ticks_until(&mut host, 0, 170), 0);
    assert!(ticks_until(&mut host, 170, 240) > 50);
}

#[test]
fn a_state_that_no_longer_fits_is_named_and_the_match_starts_again_with_the_same_seats() {
    let mut pair = join(restored::<Unfitting>(SAMPLE), None);
    pair.run(60);
    let Track { walkers, events } = track::<Unfitting>(pair.host.world());
    assert_eq!(
        (&walkers[..], &events[..]),
        (&[Unfitting::default()][..], &["Join", "Start"].map(String::from)[..])
    );
    let Some(Notice::Message(told)) = pair.session.poll_notice() else { panic!() };
    let expected =
        "The level has started again: the state no longer fits (walkers[0].x: expected a list).";
    assert_eq!(String::from_utf8(told.data).unwrap(), expected);
}

#[test]
fn a_snapshot_that_is_damaged_newer_or_of_another_game_is_refused_with_the_reason() {
    let why = |bytes: &[u8], rules| {
        RoomSnapshot::from_bytes(bytes, rules, &LevelJob::run).err().unwrap().to_string()
    };
    let changed = |at: usize| {
        Vec::from_iter((0..).zip(SAMPLE).map(|(place, it)| it ^ u8::from(place == at) << 1))
    };
    let rules = Rules::of::<Walk<First>>();
    assert_eq!(why(&changed(SAMPLE.len() - 2), rules), "the snapshot of a room is damaged");
    assert_eq!(why(&SAMPLE[..20], rules), "the snapshot of a room is damaged");
    assert!(why(&changed(6), rules).contains("format version 3"));
    assert!(why(SAMPLE, Rules::of::<crate::fixture::Counter>()).contains("of walk, not counter"));
}

#[test]
fn only_a_client_with_the_hosts_key_may_debug_even_if_another_leads_the_room() {
    for (hosts, clients, may) in [
        (Some("a"), Some("a"), true),
        (Some("a"), Some("b"), false),
        (Some("a"), None, false),
        (None, None, false),
        (None, Some(""), false),
    ] {
        let settings = RoomSettings { sync: SyncMode::Rollback, ..RoomSettings::default() };
        let start = START.with_debug_key(hosts);
        let host = Host::new(Rules::of::<Walk<First>>(), settings, start).unwrap();
        let mut pair = join(host, clients);
        let requests = [
            DebugRequest::KeepHistory,
            DebugRequest::Stretch(0, 99),
            DebugRequest::SetPaused(true),
        ];
        for request in requests {
            pair.session.debug(request);
            pair.run(30);
        }
        let is_refusal =
            |notice: &Notice| matches!(notice, Notice::Outcome(_, CallOutcome::Refused(_)));
        let refusals = std::iter::from_fn(|| pair.session.poll_notice()).filter(is_refusal).count();
        assert_eq!(refusals, if may { 0 } else { requests.len() });
        let has_worked = [
            pair.session.may_debug(),
            pair.session.take_stretch().is_some(),
            pair.host.room().status().paused,
        ];
        assert_eq!(has_worked, [may; 3], "{hosts:?} {clients:?}");
    }
}

struct Desk {
    offline: Offline,
    now: Seconds,
}

impl Desk {
    /// Makes a request, plays half a second, and gives the confirmed tick and the walker's place.
    fn ask(&mut self, request: DebugRequest) -> (Tick, i32) {
        self.offline.session_mut().debug(request);
        for _ in 0..30 {
            self.now += STEP_S;
            self.offline.update(self.now, drop);
        }
        let session = self.offline.session();
        assert_eq!(session.status(), Status::Playing);
        let world = session.confirmed_world().unwrap();
        (world.tick, track::<First>(world).walkers[0].x)
    }
}

#[test]
fn an_offline_game_can_be_paused_stepped_and_rewound_and_a_stretch_plays_as_it_did() {
    let rules = Rules::of::<Walk<First>>();
    let offline = Offline::start(0.0, rules, RoomSettings::default(), Profile::new("Ada"), 1, None);
    let mut desk = Desk { offline: offline.ok().unwrap(), now: 0.0 };
    desk.ask(DebugRequest::KeepHistory);
    desk.offline.session_mut().set_input(0, Input::default().with(Button::RIGHT, true));
    let (early_tick, early_x) = desk.ask(DebugRequest::Step);
    let (tick, x) = desk.ask(DebugRequest::SetPaused(true));
    assert!(early_x > 0 && tick < early_tick + 15);
    assert_eq!(desk.ask(DebugRequest::Step), (tick + 1, x + 1));

    desk.ask(DebugRequest::Stretch(early_tick, tick));
    let stretch = desk.offline.session_mut().take_stretch().unwrap().unwrap();
    let mut end = None;
    let game = Walk::<First>(std::marker::PhantomData);
    stretch.play(&game, |_, world, _| end = Some((world.tick, track::<First>(world).walkers[0].x)));
    assert_eq!(end, Some((tick, x)));

    assert_eq!(
        desk.ask(DebugRequest::Rewind { tick: early_tick, is_paused: true }),
        (early_tick, early_x)
    );
    let earlier = DebugRequest::Rewind { tick: early_tick - 5, is_paused: false };
    let (tick, x) = desk.ask(earlier);
    assert!(tick > early_tick && x == early_x - 5, "{tick} {x}");
}
