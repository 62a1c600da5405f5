//! A visit to a room as it crosses the wire, before encryption: one of Ledgehop's own clients joins,
//! downloads the arena, chats and runs right, while a plain client looks on.

#![allow(dead_code, reason = "the example records it, and the tests play it")]

use std::net::Ipv4Addr;

use ledgehop_core::*;
use ledgehop_game::Platformer;
use ledgehop_game::platformer::{Signal, State};
use ledgehop_proto::Identity;
use ledgehop_proto::host::{Arrival, Host, Opening, Output};
use ledgehop_proto::session::Driver;
use ledgehop_proto::wire::join::{JoinRequest, Welcome};
use ledgehop_proto::wire::packet::ClientPacket;
use ledgehop_proto::wire::plain::PlainRequest;
use ledgehop_sim::pack::encode;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

pub(crate) const STEPS: u32 = 240;
pub(crate) const GREETING: &str = "Γειά!";

/// The step that it was sent on, whether by UDP, and its bytes.
pub(crate) type Packet = (u32, bool, ByteBuf);

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Exchange {
    pub(crate) join: ByteBuf,
    pub(crate) welcome: ByteBuf,
    pub(crate) up: Vec<Packet>,
    pub(crate) down: Vec<Packet>,
    /// The answer to a plain `poll` at the end.
    pub(crate) plain_state: ByteBuf,
}

/// Today's platformer under its first version, which its free play still is while nobody dashes.
struct FirstPlatformer(Platformer);

impl Game for FirstPlatformer {
    type State = State;
    type Signal = Signal;
    const NAME: &str = Platformer::NAME;
    const MODES: &[Mode] = Platformer::MODES;

    fn controls() -> Layout {
        Layout::arrows().button("jump")
    }

    fn read_level(name: &str) -> Result<Content, LoadError> {
        Platformer::read_level(name)
    }

    fn load(config: &Config) -> Result<Self, LoadError> {
        Platformer::load(config).map(Self)
    }

    fn start(&self, seed: u64) -> State {
        self.0.start(seed)
    }

    fn step(&self, state: &mut State, frame: &Frame, signals: &mut Signals<Signal>) {
        self.0.step(state, frame, signals);
    }

    fn bodies(&self, state: &State, tick: Tick, bodies: &mut Vec<Body>) {
        self.0.bodies(state, tick, bodies);
    }

    fn observe(&self, state: &State, tick: Tick) -> impl Serialize {
        self.0.observe(state, tick)
    }
}

pub(crate) fn seconds(step: u32) -> f64 {
    f64::from(step) / 120.0
}

pub(crate) fn on_step(packets: &[Packet], step: u32) -> impl Iterator<Item = (Lane, &[u8])> {
    let due = packets.iter().filter(move |(sent, ..)| *sent == step);
    due.map(|(_, udp, bytes)| (if *udp { Lane::Udp } else { Lane::ZeroMq }, &bytes[..]))
}

pub(crate) fn session() -> Driver {
    Driver::new(vec![Rules::of::<FirstPlatformer>()], Profile::new("Ада"))
}

/// The server's side, with the plain client already watching.
pub(crate) struct Room(Host);

impl Room {
    pub(crate) fn new(sync: SyncMode) -> Self {
        let mut settings = RoomSettings::default();
        settings.level = Some("arena".into());
        settings.sync = sync;
        let opening = Opening { now: 0.0, id: 1, secret: 0, first_tick: 1, by_player: false };
        let mut room = Self(Host::new(Rules::of::<FirstPlatformer>(), settings, opening).unwrap());
        let mut watching = Profile::default();
        watching.players.clear();
        room.admit(JoinRequest::new(watching), true);
        room
    }

    pub(crate) fn admit(&mut self, request: JoinRequest, plain: bool) -> Welcome {
        let identity = Identity::ip(Ipv4Addr::LOCALHOST.into());
        let fresh_token = format!("token {plain}");
        self.0.join(0.0, &Arrival { request, identity, plain, owner: false, fresh_token }).unwrap()
    }

    /// Takes what the client sent on the step before, and gives its answers.
    pub(crate) fn step(&mut self, step: u32, up: &[Packet]) -> Vec<Packet> {
        for (lane, bytes) in on_step(up, step - 1) {
            self.0.receive(seconds(step), ClientId(2), lane, ClientPacket::decode(bytes).unwrap());
        }
        self.0.advance(seconds(step));
        let packet = |output| match output {
            Output::Packet { lane, bytes, .. } => Some((step, lane == Lane::Udp, bytes.into())),
            _ => None,
        };
        std::iter::from_fn(|| self.0.poll_output()).filter_map(packet).collect()
    }

    pub(crate) fn plain_state(&mut self) -> Vec<u8> {
        self.0.receive_plain(seconds(STEPS), ClientId(1), 0, PlainRequest::Poll);
        self.0.advance(seconds(STEPS + 2));
        let reply =
            |output| if let Output::Reply { bytes, .. } = output { Some(bytes) } else { None };
        std::iter::from_fn(|| self.0.poll_output()).find_map(reply).unwrap()
    }
}

impl Exchange {
    pub(crate) fn record(sync: SyncMode) -> Self {
        let mut room = Room::new(sync);
        let mut driver = session();
        let request = driver.join_request(false);
        let mut exchange = Self { join: encode(&request).into(), ..Self::default() };
        let welcome = room.admit(request, false);
        exchange.welcome = encode(&welcome).into();
        driver.welcome(0.0, welcome);
        driver.session.chat(Route::Everyone, GREETING);
        for step in 1..=STEPS {
            exchange.down.extend(room.step(step, &exchange.up));
            for (lane, bytes) in on_step(&exchange.down, step) {
                driver.receive(seconds(step), lane, bytes);
            }
            driver
                .session
                .set_input(0, Input::default().with(Button::RIGHT, (120..180).contains(&step)));
            driver.update(seconds(step));
            let sent = std::iter::from_fn(|| driver.poll_packet());
            exchange.up.extend(sent.map(|(lane, bytes)| (step, lane == Lane::Udp, bytes.into())));
        }
        exchange.plain_state = room.plain_state().into();
        exchange
    }
}
