//! Each decoder with all that lies behind it, as a function of any bytes. None may panic, hang or
//! use memory without bound. `fuzz/` explores them, and the tests beside this file mutate seeds.

use std::io::{self, Read, Write};
use std::net::Ipv4Addr;
use std::path::Path;
use std::sync::LazyLock;

use ledgehop_core::*;
use ledgehop_game::sketch::{Edit, SharedLevel, Sketch};
use ledgehop_game::{Asteroids, Platformer};
use ledgehop_proto::SavedRooms;
use ledgehop_proto::Session;
use ledgehop_proto::connection::RoomListReply;
use ledgehop_proto::host::{Host, HostStart, JoinAttempt, LevelJob, Output};
use ledgehop_proto::lobby::{
    self, Addressee, HandshakeState, Lobby, LobbyRequest, Passwords, Policy,
};
use ledgehop_proto::rooms::{Code, Directory, RoomAssignment, RoomOffer};
use ledgehop_proto::web::{OriginPolicy, Upgrade, WebLink, parse_origin};
use ledgehop_proto::wire::beacon::Beacon;
use ledgehop_proto::wire::join::JoinRequest;
use ledgehop_proto::wire::packet::ClientPacket;
use ledgehop_proto::wire::plain::Fields;
use ledgehop_proto::wire::tag::Tag;
use ledgehop_proto::wire::zmtp::{Parser, Role};
use ledgehop_proto::{Address, Identity, RoomSnapshot};
use ledgehop_sim::pack::{decode, encode};

pub(crate) struct Decoder {
    pub(crate) name: &'static str,
    pub(crate) read: fn(&[u8]),
    /// Sound inputs to start from.
    pub(crate) seeds: fn() -> Vec<Vec<u8>>,
}

pub(crate) const DECODERS: [Decoder; 13] = [
    Decoder { name: "requests", read: requests, seeds: seeds::requests },
    Decoder { name: "datagrams", read: datagrams, seeds: || seeds::visits(true) },
    Decoder { name: "deltas", read: deltas, seeds: || seeds::visits(false) },
    Decoder { name: "beacons", read: beacons, seeds: seeds::beacons },
    Decoder { name: "replays", read: replays, seeds: seeds::replays },
    Decoder { name: "maps", read: maps, seeds: seeds::maps },
    Decoder { name: "packed_levels", read: packed_levels, seeds: seeds::packed_levels },
    Decoder { name: "sketches", read: sketches, seeds: seeds::sketches },
    Decoder { name: "shared_port", read: shared_port, seeds: seeds::shared_port },
    Decoder { name: "web_addresses", read: web_addresses, seeds: seeds::web_addresses },
    Decoder { name: "rooms", read: rooms, seeds: seeds::rooms },
    Decoder { name: "snapshots", read: snapshots, seeds: seeds::snapshots },
    Decoder { name: "relays", read: |bytes| relays::read(pieces(bytes)), seeds: seeds::relays },
];

#[path = "relays.rs"]
mod relays;
#[path = "seeds.rs"]
mod seeds;

/// Parts an input into messages or files. A mutation then spoils one of them, and not the rest.
const SEPARATOR: &[u8; 4] = b"\xC1~\xC1~";
const MOST_PIECES: usize = 200;
const TICK_S: f64 = 1.0 / 60.0;
/// The first byte of most inputs picks one of this many rooms. Asteroids takes the editor's place.
const ROOMS: u8 = 2 * Platformer::MODES.len() as u8;

fn pieces(mut bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    let next = move || {
        let end = bytes.windows(4).position(|window| window == SEPARATOR)?;
        let piece = &bytes[..end];
        bytes = &bytes[end + 4..];
        Some(piece)
    };
    std::iter::from_fn(next).take(MOST_PIECES)
}

/// The platformer on a small level that is read only once, which makes each run far quicker.
static LEVEL: LazyLock<Content> = LazyLock::new(|| {
    let map = include_bytes!("everything.tmx");
    let read = |path: &Path| {
        (path == "map.tmx").then(|| map.to_vec()).ok_or(io::ErrorKind::NotFound.into())
    };
    ledgehop_level::import_from("map.tmx".as_ref(), &read).unwrap().into_content()
});

struct Small(Platformer);

impl Game for Small {
    type State = <Platformer as Game>::State;
    type Signal = <Platformer as Game>::Signal;
    const NAME: &str = Platformer::NAME;
    const VERSION: u32 = Platformer::VERSION;
    const MODES: &[Mode] = Platformer::MODES;
    const OPTIONS: &[Setting] = Platformer::OPTIONS;
    const CHOICES: &[Setting] = Platformer::CHOICES;

    fn read_brought_level(file: &[u8]) -> Result<Content, LoadError> {
        Platformer::read_brought_level(file)
    }

    fn read_level(_: &str) -> Result<Content, LoadError> {
        Ok(LEVEL.clone())
    }

    fn load(config: &Config) -> Result<Self, LoadError> {
        Platformer::load(config).map(Self)
    }

    fn start(&self, seed: u64) -> Self::State {
        self.0.start(seed)
    }

    fn step(&self, state: &mut Self::State, frame: &Frame, signals: &mut Signals<Self::Signal>) {
        self.0.step(state, frame, signals);
    }
}

fn games() -> [Rules; 2] {
    [Rules::of::<Platformer>(), Rules::of::<Asteroids>()]
}

fn attempt(request: JoinRequest, plain: bool) -> JoinAttempt {
    JoinAttempt {
        request,
        identity: Identity::ip(Ipv4Addr::LOCALHOST.into()),
        plain,
        owner: false,
        fresh_token: "token".into(),
        save_identity: None,
    }
}

/// A room in any mode of either game, with snapshots or rollback, and its one client.
fn room(choice: u8) -> (Host, Session) {
    let mut settings = RoomSettings::default();
    settings.sync = [SyncMode::State, SyncMode::Rollback][usize::from(choice % 2)];
    let mode = Platformer::MODES.get(usize::from(choice % ROOMS / 2));
    let mode = mode.filter(|mode| mode.name != SharedLevel::MODE);
    settings.mode = mode.map(|mode| mode.name.into());
    let rules = mode.map_or(Rules::of::<Asteroids>(), |_| Rules::of::<Small>());
    let opening = HostStart { by_player: true, ..HostStart::new(0.0, 1, 0) };
    let mut host = Host::new(rules, settings, opening).unwrap();
    let mut profile = Profile::default();
    profile.can_host = true;
    let mut session = Session::new(games().into(), profile, None);
    session.welcome(
        0.0,
        host.join(0.0, &attempt(session.join_request(false), false)).unwrap(),
        None,
    );
    host.command(0.0, 0, Command::Start);
    (host, session)
}

/// A stored file with its checksum made right, so that a mutation gets past it. The checksum follows
/// the name and the version.
fn with_checksum(bytes: &[u8], name: &str) -> Option<Vec<u8>> {
    let (head, rest) = bytes.split_at_checked(name.len() + 4)?;
    let body = rest.get(32..)?;
    Some([head, Digest::of(body).as_bytes(), body].concat())
}

/// A stored room, or the file in which a server leaves its rooms.
fn snapshots(bytes: &[u8]) {
    let start = HostStart::new(0.0, 2, 0);
    let file = with_checksum(bytes, "LHROOM").unwrap_or_default();
    let read = |rules| RoomSnapshot::from_bytes(&file, rules, &LevelJob::run).ok();
    for snapshot in games().into_iter().filter_map(read) {
        if let Ok(mut host) =
            Host::restore(&snapshot, RoomSettings::default(), start, &LevelJob::run)
        {
            // The clock waits for three seconds, since no client comes back.
            times().step_by(20).take(12).for_each(|now| drop(tick(&mut host, now)));
        }
    }
    let file = with_checksum(bytes, "LHSERVER").unwrap_or_default();
    let rooms = SavedRooms::from_bytes(&file).into_iter().flat_map(|saved| saved.rooms);
    let mut directory = directory();
    for listing in rooms.filter_map(|room| room.listing) {
        if let Some((code, plan)) = directory.replan(listing) {
            directory.add(0.0, code, plan, ());
        }
    }
}

fn tick(host: &mut Host, now: f64) -> Vec<Output> {
    host.advance(now);
    let mut outputs = Vec::new();
    while let Some(output) = host.poll_output() {
        match output {
            Output::Load(job) => host.take_level(now, job.run()),
            other => outputs.push(other),
        }
    }
    outputs
}

fn times() -> impl Iterator<Item = f64> {
    (1..).map(|tick| f64::from(tick) * TICK_S)
}

/// ZeroMQ's framing, and what either port does with a request.
fn requests(bytes: &[u8]) {
    for role in [Role::Router, Role::Dealer] {
        Parser::new(role).feed(bytes, &mut Vec::new()).ok();
    }
    let (mut host, _) = room(bytes.first().copied().unwrap_or(0));
    let mut client = host.join(0.0, &attempt(JoinRequest::default(), true)).unwrap().client;
    host.command(0.0, 0, Command::Kick(ClientId(1)));
    for (request, now) in pieces(bytes).zip(times()) {
        let native = decode(request).ok().map(|request| attempt(request, false));
        let fields = Fields::decode(request).ok();
        let plain = fields
            .as_ref()
            .and_then(|fields| fields.join().ok())
            .map(|request| attempt(request, true));
        match fields.and_then(|fields| fields.request().ok()) {
            Some(request) => host.receive_plain(now, client, 0, request),
            None => {
                client = plain
                    .or(native)
                    .and_then(|attempt| host.join(now, &attempt).ok())
                    .map_or(client, |welcome| welcome.client)
            }
        }
        tick(&mut host, now);
    }
}

/// Packets from a client that has the keys.
fn datagrams(bytes: &[u8]) {
    let (mut host, _) = room(bytes.first().copied().unwrap_or(0));
    host.set_recording(true);
    for (packet, now) in pieces(bytes).skip(1).zip(times()) {
        if let Some(packet) = ClientPacket::decode(packet) {
            host.receive(now, ClientId(1), Lane::Udp, packet);
        }
        tick(&mut host, now);
    }
}

/// Packets from a server: deltas, snapshots, frames and news. At the end the client takes over.
fn deltas(bytes: &[u8]) {
    let (_, mut session) = room(bytes.first().copied().unwrap_or(0));
    session.set_input(0, Input::default().with(Button::RIGHT, true));
    for (packet, now) in pieces(bytes).skip(1).zip(times()) {
        session.receive(now, Lane::Udp, packet);
        session.update(now);
        std::hint::black_box((
            session.status(),
            session.stage().is_some(),
            session.highlight(now).is_some(),
        ));
        while session.poll_packet().is_some() || session.poll_notice().is_some() {}
    }
    let opening = HostStart { by_player: true, ..HostStart::new(0.0, 2, 0) };
    if let Some(Ok(mut host)) =
        session.migration_state(0.0).map(|room| Host::inherit(room, opening))
    {
        host.join(0.0, &attempt(session.join_request(true), false)).ok();
        tick(&mut host, 3.0 * TICK_S);
    }
}

/// Whom a message or a datagram on a shared port is for.
fn shared_port(bytes: &[u8]) {
    if let Ok(Addressee::Native(_, sealed)) = Addressee::of(bytes) {
        assert_eq!(sealed.len() + 5, bytes.len());
    }
    assert_eq!(Tag::take_off(Lane::Udp, bytes).is_some(), bytes.len() >= 4);
}

/// A link, and the `Host`, `Origin` and `X-Forwarded-For` of a request for a WebSocket.
fn web_addresses(bytes: &[u8]) {
    let mut texts = pieces(bytes).map(String::from_utf8_lossy);
    let [link, host, origin, forwarded_for] =
        std::array::from_fn(|_| texts.next().unwrap_or_default());
    if let Ok(link) = link.parse::<WebLink>() {
        std::hint::black_box((link.socket_url(), link.with_key(), link.address()));
    }
    let proxy = Ipv4Addr::LOCALHOST.into();
    let upgrade = Upgrade {
        forwarded_host: &host,
        peer: proxy,
        local: (proxy, 80).into(),
        host: &host,
        origin: Some(&origin),
        forwarded_for: &forwarded_for,
    };
    let origins = Vec::from_iter(parse_origin(&link));
    let gate =
        OriginPolicy { origins, proxies: vec![proxy], has_name: true, could_have_hosted: None };
    std::hint::black_box(gate.admit(&upgrade).is_ok());
    assert_eq!(gate.datagram_addresses(&upgrade, None).len(), 1);
    let without_proxies = OriginPolicy { proxies: Vec::new(), ..gate };
    assert_eq!(without_proxies.admit(&upgrade).unwrap_or(proxy), proxy);
}

struct Listed(Directory<()>);

impl Passwords for Listed {
    fn password_of(&self, code: Code) -> Option<String> {
        self.0.password_of(code)
    }
}

fn directory() -> Directory<()> {
    Directory::new(RoomOffer {
        games: games().into(),
        settings: RoomSettings::default(),
        password: String::new(),
        most_rooms: 8,
        empty_s: 1.0,
        first_guest_s: 1.0,
    })
}

/// Requests to a front door and a server of many rooms, and the same bytes as its replies to a client.
fn rooms(bytes: &[u8]) {
    let mut listed = Listed(directory());
    let mut lobby = Lobby::new(Policy::default());
    let mut front_door = Lobby::new(Policy::default());
    let from = &Identity::ip(Ipv4Addr::LOCALHOST.into());
    let door = Address::Socket((Ipv4Addr::LOCALHOST, 7400).into());
    let mut bits = 0..;
    for (message, now) in pieces(bytes).zip(times()) {
        for by_web in [false, true] {
            std::hint::black_box(RoomListReply::read(&door, message, by_web).is_ok());
        }
        let call = lobby::LobbyContext { now, from, rooms: lobby::Rooms::Elsewhere };
        front_door.read(call, &mut HandshakeState::default(), message, || "token".into()).ok();
        let call = lobby::LobbyContext { now, from, rooms: lobby::Rooms::Many(&listed) };
        let asked = lobby.read(call, &mut HandshakeState::default(), message, || "token".into());
        let directory = &mut listed.0;
        let plan = match asked {
            Ok(LobbyRequest::Create(room)) => directory.plan(now, from, *room).ok(),
            Ok(LobbyRequest::Join(application)) => {
                match directory.place(now, application.attempt()) {
                    Ok(RoomAssignment::New(plan)) => Some(*plan),
                    _ => None,
                }
            }
            _ => None,
        };
        let Some(plan) = plan else { continue };
        if let Some(level) = &plan.settings.level {
            assert!(plan.rules.modes().iter().any(|mode| mode.levels.contains(&level.as_str())));
        }
        let code = directory.fresh_code(|| bits.next().unwrap());
        directory.add(now, code, plan, ());
        assert!(directory.rooms().len() <= 8);
    }
}

fn beacons(bytes: &[u8]) {
    if let Some(beacon) = Beacon::decode(bytes) {
        assert!(beacon.info.name.chars().count() <= limits::NAME_CHARS);
    }
}

/// The bytes as a file, and then in each version as chunks whose checksums are made right.
fn replays(bytes: &[u8]) {
    let mut chunks = Vec::new();
    for (kind, content) in pieces(bytes).filter_map(<[u8]>::split_first) {
        let head = [
            &[*kind][..],
            &(content.len() as u32).to_le_bytes(),
            &crc32fast::hash(content).to_le_bytes(),
        ]
        .concat();
        chunks.extend([&head[..], &crc32fast::hash(&head).to_le_bytes(), content].concat());
    }
    let [first, second] =
        [1, 2].map(|version| [b"LHREPLAY", &[version, 0, 0, 0][..], &chunks].concat());
    for mut replay in [bytes.into(), first, second]
        .into_iter()
        .filter_map(|file| Replay::open(file, &games()).ok())
    {
        let end = replay.ticks() as f64;
        std::hint::black_box((replay.verify().is_ok(), replay.signals(0.0, end).is_ok()));
        std::hint::black_box([0.0, end / 3.0, end].map(|position| replay.seek(position).is_ok()));
    }
}

/// A map or a world, and the tileset, template, image, side file and room that it may name.
fn maps(bytes: &[u8]) {
    let files = Vec::from_iter(pieces(bytes));
    let read = |path: &Path| {
        let kinds = ["map", "tsx", "tx", "png", "toml", "tmx"];
        let at =
            kinds.iter().position(|kind| path.extension().is_some_and(|ending| ending == *kind));
        at.and_then(|at| files.get(at))
            .map(|file| file.to_vec())
            .ok_or(io::ErrorKind::NotFound.into())
    };
    if let Ok(mut import) = ledgehop_level::import_from("level.map".as_ref(), &read) {
        import.check_reach();
        assert_eq!(
            ledgehop_level::Level::from_bytes(&import.level.to_bytes())
                .err()
                .map(|error| error.to_string()),
            None
        );
        play(import.into_content(), bytes.len());
    }
}

/// A level that is brought to a room, one that the editor has saved, and edits to that.
fn sketches(bytes: &[u8]) {
    let mut pieces = pieces(bytes);
    if let Ok(content) = Platformer::read_brought_level(pieces.next().unwrap_or_default()) {
        play(content, bytes.len());
    }
    let saved = Sketch::from_tmx(pieces.next().unwrap_or_default());
    let mut sketch = saved.map(|(sketch, _)| sketch).unwrap_or_default();
    for edit in pieces.filter_map(|piece| decode::<Edit>(piece).ok()) {
        sketch = sketch.with(&edit).unwrap_or(sketch);
    }
    assert_eq!(Sketch::from_tmx(sketch.to_tmx().as_bytes()), Ok((sketch, true)));
}

/// The version and fields of a level from a server, before they are compressed.
fn packed_levels(bytes: &[u8]) {
    let Some((version, fields)) = bytes.split_first() else { return };
    let mut packer = flate2::write::ZlibEncoder::new(
        [&b"LHLV"[..], &[*version]].concat(),
        flate2::Compression::none(),
    );
    let mut content = Content::default();
    content.parts =
        vec![Blob::new(packer.write_all(fields).and_then(|()| packer.finish()).unwrap())];
    play(content, bytes.len());
}

fn unpacked(level: &[u8]) -> Vec<u8> {
    let mut fields = vec![level[4]];
    flate2::read::ZlibDecoder::new(&level[5..]).read_to_end(&mut fields).unwrap();
    fields
}

/// One player runs and jumps, and a computer player finds its feet.
fn play(content: Content, choice: usize) {
    let mode = Platformer::MODES[choice % Platformer::MODES.len()];
    let Ok(game) = Platformer::load(&Config::new(mode.name, "level", content)) else { return };
    let mut state = game.start(1);
    let player = PlayerId(1);
    let mut events = vec![Event::Join { player, slot: 0 }];
    for tick in 1..=20 {
        let input = Input::default().with(Button::RIGHT, true).with(Button::UP, tick > 10);
        let frame = Frame::new(tick, vec![(player, input)], std::mem::take(&mut events));
        game.step(&mut state, &frame, &mut Signals::default());
    }
    game.bodies(&state, 20, &mut Vec::new());
    game.pilot(1).unwrap().steer(&game, &state, 20, player);
    encode(&game.observe(&state, 20));
}
