//! Sound inputs for each decoder, for mutations to start from.

use ledgehop_game::sketch::{Block, Fixture, FixtureKind, Theme};
use serde_json::json;

use super::*;

fn joined(pieces: impl IntoIterator<Item = Vec<u8>>) -> Vec<u8> {
    pieces.into_iter().flat_map(|piece| [piece, SEPARATOR.into()]).flatten().collect()
}

pub(super) fn requests() -> Vec<Vec<u8>> {
    let layout = json!({"buttons": ["up"], "axes": ["steer"], "pointer": "shared"});
    let mut requests = vec![
        json!({"type": "input", "buttons": ["left", "up"], "axes": {}, "pointer": [1.5, 2]}),
        json!({"type": "poll"}),
        json!({"type": "chat", "text": "hi", "to": 2}),
        json!({"type": "level"}),
        json!({"type": "reset", "seed": 4}),
    ];
    let commands = [
        "join red",
        "computers 2",
        "speed 4",
        "pause",
        "resume",
        "mode tag",
        "start",
        "end",
        "kick 3",
        "vote level arena",
        "yes",
        "set contact off",
    ];
    requests.extend(commands.map(|text| json!({"type": "command", "text": text})));
    requests.extend([
        json!({"type": "join", "protocol": 1, "name": "Bo", "layout": layout, "spectate": false}),
        json!({"type": "leave"}),
        json!({"type": "join", "protocol": 1, "token": "token"}),
    ]);
    let requests =
        Vec::from_iter(requests.iter().map(encode).chain([encode(&JoinRequest::default())]));
    let rooms = [0, 4, 12, ROOMS - 2];
    let mut seeds =
        Vec::from(rooms.map(|room| joined([vec![room]].into_iter().chain(requests.clone()))));
    seeds.push(joined([vec![ROOMS - 2]].into_iter().chain(other_languages())));
    seeds.extend(connections());
    seeds
}

/// A connection from its first byte, in ZMTP 3 and in ZMTP 2.0.
fn connections() -> [Vec<u8>; 2] {
    let ping = b"\x04\x08\x04PING\0\0x";
    let message = b"\x01\0\x02\0\0\0\0\0\0\0\x01\x80";
    let version_3 = [&Role::Dealer.opening()[..], ping, message].concat();
    let version_2 = [&b"\xFF\0\0\0\0\0\0\0\x03\x7F\x01\x03\0\x02me"[..], message].concat();
    for bytes in [&version_3, &version_2] {
        assert_eq!(Parser::new(Role::Router).feed(bytes, &mut Vec::new()), Ok(()));
    }
    [version_3, version_2]
}

/// Requests in the forms that Perl, PHP, Lua and JavaScript write.
fn other_languages() -> [Vec<u8>; 6] {
    let requests: [&[u8]; 6] = [
        // Strings as bytes, numbers as strings, and "" for false.
        b"\x85\xC4\x04type\xC4\x04join\xC4\x08protocol\xC4\x011\xC4\x04name\xC4\x02Bo\
          \xC4\x08spectate\xC4\x00\xC4\x07choices\x80",
        b"\x83\xC4\x04type\xC4\x04chat\xC4\x04text\xC4\x02hi\xC4\x02to\xC4\x012",
        // A list with a gap, an object with its class, and an empty table.
        b"\x84\xA4type\xA5input\xA7buttons\x82\x00\xA4left\x02\xA2up\
          \xA4axes\x82\xC0\xA8stdClass\xA5steer\xA30.5\xA7pointer\x82\x01\x03\x02\x04",
        b"\x85\xA4type\xA4join\xA8protocol\xCA\x3F\x80\0\0\xA4name\xA2Cy\xA6layout\x90\xA9chat_only\x00",
        // `undefined`, and an integer as a float.
        b"\x83\xA4type\xA5input\xA7buttons\x92\xD4\0\0\xA2up\xA4axes\xD4\0\0",
        b"\x82\xA4type\xA5reset\xA4seed\xCB\x42\x70\0\0\0\0\0\0",
    ];
    for request in requests {
        let fields = Fields::decode(request).unwrap();
        assert!(fields.join().is_ok() || fields.request().is_ok());
    }
    requests.map(Vec::from)
}

/// What goes up or down in the first second in each kind of room, and the recording of it.
fn visit(choice: u8) -> [Vec<Vec<u8>>; 3] {
    let (mut host, mut session) = room(choice);
    let [mut up, mut down, mut recording] = [vec![vec![choice]], vec![vec![choice]], vec![]];
    host.set_recording(true);
    host.join(0.0, &attempt(JoinRequest::default(), true)).unwrap();
    session.chat(Route::Everyone, "hi");
    session.command(Command::Identify("Ada".into(), 1));
    session.send(Route::Rules, Channel::GAME, b"go").unwrap();
    session.set_input(0, Input::default().with(Button::RIGHT, true));
    for now in times().take(45) {
        for output in tick(&mut host, now) {
            match output {
                Output::Packet { lane, bytes, .. } => {
                    session.receive(now, lane, &bytes);
                    down.push(bytes);
                }
                Output::Record(bytes) => recording.push(bytes),
                _ => {}
            }
        }
        session.update(now);
        while let Some((lane, bytes)) = session.poll_packet() {
            host.receive(now, ClientId(1), lane, ClientPacket::decode(&bytes).unwrap());
            up.push(bytes);
        }
    }
    assert_eq!(session.status(), Status::Playing);
    [up, down, recording]
}

pub(super) fn visits(upward: bool) -> Vec<Vec<u8>> {
    (0..ROOMS).map(visit).map(|[up, down, _]| joined(if upward { up } else { down })).collect()
}

pub(super) fn replays() -> Vec<Vec<u8>> {
    let as_pieces = |file: &[u8]| {
        let mut rest = &file[12..];
        joined(std::iter::from_fn(|| {
            let length = u32::from_le_bytes(*rest.get(1..)?.first_chunk()?) as usize;
            let chunk = rest.split_off(..13 + length)?;
            Some([&chunk[..1], &chunk[13..]].concat())
        }))
    };
    let files = (0..ROOMS).step_by(2).map(|room| visit(room)[2].concat());
    files.flat_map(|file| [as_pieces(&file), file]).collect()
}

pub(super) fn beacons() -> Vec<Vec<u8>> {
    let beacon =
        [&b"LEDGEHOP"[..], &encode(&json!({"port": 7400, "info": room(0).0.info(0.0)}))].concat();
    assert!(Beacon::decode(&beacon).is_some());
    vec![beacon]
}

fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/../engine/level/tests/fixtures/{name}", env!("CARGO_MANIFEST_DIR")))
        .unwrap()
}

pub(super) fn maps() -> Vec<Vec<u8>> {
    let maps = ["cave.tmx", "cave.tmj", "keep.ldtk"].map(fixture);
    let beside = ["cave.tsx", "lift.tx", "tiles.png", "overrides.toml"].map(fixture);
    let with = |files: usize| {
        maps.clone().map(|map| joined([map].into_iter().chain(beside[..files].to_vec())))
    };
    let everything = joined([include_bytes!("everything.tmx").into()]);
    let rooms = [0, 320].map(|x| json!({"fileName": "cave.tmx", "x": x, "y": -16}));
    let world = json!({"type": "world", "maps": rooms}).to_string().into_bytes();
    let world = joined([world].into_iter().chain(beside.clone()).chain([fixture("cave.tmx")]));
    let mended = ["keep.ldtk", "cave.tsx", "lift.tx", "tiles.png", "mended-project.toml"];
    let mended = joined(mended.map(fixture));
    [with(3), with(4)].concat().into_iter().chain([everything, world, mended]).collect()
}

pub(super) fn sketches() -> Vec<Vec<u8>> {
    let placed = FixtureKind::all().zip((0..).step_by(3));
    let mut edits =
        Vec::from_iter(placed.map(|(kind, x)| Edit::Swap(None, Some(Fixture::new(kind, [x, 9])))));
    edits.extend([
        Edit::Paint { block: Block::Slope, over: Some(Block::Air), cells: vec![[12, 3], [13, 4]] },
        Edit::Resize([44, 18]),
        Edit::Restyle(Theme::ALL[1]),
        Edit::Rename("Den".into()),
    ]);
    let full = edits.iter().fold(Sketch::default(), |sketch, edit| sketch.with(edit).unwrap());
    let with_edits = [full.to_bytes(), Vec::new()].into_iter().chain(edits.iter().map(encode));
    vec![joined(with_edits), joined([Vec::new(), full.to_tmx().into_bytes()])]
}

pub(super) fn packed_levels() -> Vec<Vec<u8>> {
    let samples = ["cave-v1.bin", "mine-v2.bin"].map(|name| unpacked(&fixture(name)));
    samples.into_iter().chain([unpacked(LEVEL.parts[0].bytes())]).collect()
}

pub(super) fn shared_port() -> Vec<Vec<u8>> {
    vec![
        encode(&json!({"type": "info"})),
        encode(&json!({"type": "input", "token": "token", "buttons": ["up"]})),
        b"\xC1\x01\x02\x03\x04 and a sealed packet".into(),
    ]
}

pub(super) fn web_addresses() -> Vec<Vec<u8>> {
    let requests = [
        ["http://192.0.2.1:7398/#key=1f", "192.0.2.1:7398", "http://192.0.2.1:7398", "192.0.2.7"],
        ["https://games.example", "den.example", "https://games.example", "::1, 127.0.0.1"],
        ["wss://[2001:db8::1]:8443/a/index.html?b#BCD347&key=2", "[::1]:80", "http://[::1]:80", ""],
    ];
    requests.map(|texts| joined(texts.map(Vec::from))).into()
}

pub(super) fn rooms() -> Vec<Vec<u8>> {
    let room = json!({"name": "Den", "mode": "tag", "players": 1, "code": "BBBBBB"});
    let messages = [
        json!({"type": "create", "protocol": 1, "public": true, "mode": "tag", "level": "geode"}),
        json!({"type": "create", "protocol": 1, "password": "fig", "game": "asteroids"}),
        json!({"type": "join", "protocol": 1, "name": "Bo", "code": "cbbbbb", "password": "fig"}),
        json!({"type": "join", "protocol": 1, "name": "Bo"}),
        json!({"type": "join", "protocol": 1, "token": "BBBBBB-token"}),
        json!({"type": "hello", "protocol": 1, "room": "BBBBBB"}),
        json!({"type": "rooms", "rooms": [room]}),
        json!({"type": "error", "code": "moved", "address": "192.0.2.1:7", "link": "http://a/"}),
    ];
    vec![joined(messages.iter().map(encode))]
}

pub(super) fn snapshots() -> Vec<Vec<u8>> {
    let stored = |choice| {
        let (mut host, _) = room(choice);
        times().take(30).for_each(|now| drop(tick(&mut host, now)));
        host.snapshot().to_bytes().unwrap()
    };
    let saved_rooms = include_bytes!("../../../engine/proto/samples/rooms-v1.snapshot");
    (0..ROOMS).step_by(2).map(stored).chain([saved_rooms.into()]).collect()
}

pub(super) fn relays() -> Vec<Vec<u8>> {
    use super::relays::{CANDIDATE, DAMAGE, DESCRIPTION, INJECT, LINK, PASS};

    let link = ledgehop_proto::relay::InviteLink {
        page: Some("https://games.example/hop/".into()),
        relays: vec!["relay.example".parse().unwrap(), "http://[::1]:3340".parse().unwrap()],
        credentials: ledgehop_proto::relay::Credentials::from_seed(&[1; 32]),
    };
    let piece = |kind: u8, bytes: &[u8]| [&[kind], bytes].concat();
    let texts = [
        piece(LINK, link.to_string().as_bytes()),
        piece(CANDIDATE, b"candidate:1 1 udp 2130706431 192.0.2.7 50000 typ host"),
        piece(DESCRIPTION, b"v=0\r\nm=application 9 UDP/DTLS/SCTP x\r\na=candidate:1\r\n"),
    ];
    let frames = [
        piece(INJECT, b"\x03\x04busy"),
        piece(INJECT, &[&[6][..], &[9; 32], &[0, 1, 2, 3, 4, 0, 80], &[7; 80]].concat()),
        piece(INJECT, &[9; 9]),
        piece(DAMAGE, &[0; 120]),
    ];
    let after = |passed: usize| joined(vec![vec![PASS]; passed].into_iter().chain(frames.clone()));
    vec![joined(texts), after(0), after(4), after(12)]
}
