//! What a game keeps from its clients.

use std::net::Ipv4Addr;

use ledgehop_core::testkit::Simulation;
use ledgehop_core::*;
use ledgehop_proto::Identity;
use ledgehop_proto::host::{Host, HostStart, JoinAttempt, Output};
use ledgehop_proto::wire::join::JoinRequest;
use ledgehop_proto::wire::packet::ClientPacket;
use ledgehop_proto::wire::plain::PlainRequest;

use crate::gallery::Gallery;
use crate::support::holding;

const ADA: PlayerId = PlayerId(1);
const BOT: ClientId = ClientId(4);

/// All that one client was sent, and each hand of Ada's that it decoded from that.
#[derive(Default, PartialEq)]
struct Received {
    bytes: Vec<Vec<u8>>,
    hands: Vec<i32>,
}

fn note_hands<const HAS_SECRETS: bool>(session: &mut Session, hands: &mut Vec<i32>) {
    while let Some(notice) = session.poll_notice() {
        let Notice::Signal(signal) = notice else { continue };
        hands.extend(signal.read::<Gallery<HAS_SECRETS>>().map(|(_, hand)| hand));
    }
    let mut note = |stage: Stage| {
        let scene = stage.scene::<Gallery<HAS_SECRETS>>().unwrap();
        let guests = [scene.state(), scene.confirmed()].into_iter().flat_map(|state| &state.guests);
        hands.extend(guests.filter(|guest| guest.id == ADA).map(|guest| guest.hand));
    };
    if let Some(stage) = session.highlight(100.0) {
        note(stage);
    }
    if let Some(stage) = session.stage() {
        note(stage);
    }
}

/// Ada holds `button`. Gives what she, another player, a spectator and a plain bot receive.
fn play<const HAS_SECRETS: bool>(button: Button) -> [Received; 4] {
    let rules = Rules::of::<Gallery<HAS_SECRETS>>();
    let start = HostStart::new(0.0, 1, 2);
    let mut host = Host::new(rules, RoomSettings::default(), start).unwrap();
    let mut tokens = 1..;
    let mut admit = |request: JoinRequest, plain| {
        let identity = Identity::ip(Ipv4Addr::LOCALHOST.into());
        let fresh_token = tokens.next().unwrap().to_string();
        host.join(
            0.0,
            &JoinAttempt {
                request,
                identity,
                plain,
                owner: false,
                fresh_token,
                save_identity: None,
            },
        )
        .unwrap()
    };
    let mut watcher = Profile::new("Cy");
    watcher.players.clear();
    let mut sessions = [Profile::new("Ada"), Profile::new("Bo"), watcher].map(|profile| {
        let mut session = Session::new(vec![rules], profile, None);
        session.welcome(0.0, admit(session.join_request(false), false), None);
        session
    });
    admit(JoinRequest::new(Profile::new("Bot")), true);
    let mut received = <[Received; 4]>::default();
    for step in 1..=600 {
        let now = step as f64 / 120.0;
        host.receive_plain(now, BOT, step, PlainRequest::Poll);
        host.advance(now);
        while let Some(output) = host.poll_output() {
            match output {
                Output::Packet { client, lane, bytes, .. } => {
                    sessions[client.0 as usize - 1].receive(now, lane, &bytes);
                    received[client.0 as usize - 1].bytes.push(bytes);
                }
                Output::Reply { bytes, .. } => received[3].bytes.push(bytes),
                _ => {}
            }
        }
        sessions[0].set_input(0, if step < 400 { holding(button) } else { Input::default() });
        for (id, (session, received)) in (1..).zip(sessions.iter_mut().zip(&mut received)) {
            session.update(now);
            note_hands::<HAS_SECRETS>(session, &mut received.hands);
            while let Some((lane, bytes)) = session.poll_packet() {
                host.receive(now, ClientId(id), lane, ClientPacket::decode(&bytes).unwrap());
            }
        }
    }
    received
}

/// For each client: whether it decoded Ada's hand, and whether any byte depended on that.
fn traces<const HAS_SECRETS: bool>() -> [(bool, bool); 4] {
    let [left, right] = [Button::LEFT, Button::RIGHT].map(play::<HAS_SECRETS>);
    assert!(left.iter().all(|received| received.bytes.len() > 100));
    std::array::from_fn(|at| {
        (left[at].hands.iter().any(|&hand| hand != 0), left[at].bytes != right[at].bytes)
    })
}

#[test]
fn no_byte_that_another_client_receives_depends_on_a_secret() {
    assert_eq!(traces::<true>(), [(true, true), (false, false), (false, false), (false, false)]);
    assert_eq!(traces::<false>(), [(true, true), (true, true), (true, true), (false, true)]);
}

#[test]
fn a_game_with_secrets_refuses_the_sync_modes_that_share_everything() {
    for sync in [SyncMode::Lockstep, SyncMode::Rollback] {
        let mut settings = RoomSettings::default();
        settings.sync = sync;
        let why = settings.check(&Rules::of::<Gallery<true>>()).unwrap_err();
        assert!(
            why.starts_with(&format!("gallery has secrets, so sync cannot be {sync}")),
            "{why}"
        );
    }
}

#[test]
fn its_room_ends_with_the_player_who_hosts_it() {
    for is_sudden in [false, true] {
        let (mut sim, ada) = Simulation::<Gallery<true>>::hosted(
            1,
            RoomSettings::default(),
            Profile::new("Ada"),
            Link::default(),
        );
        let mut successor = Profile::new("Bo");
        successor.can_host = true;
        let bo = sim.join(successor, Link::bad()).unwrap();
        sim.session(ada).set_input(0, holding(Button::RIGHT));
        sim.run(3.0);
        sim.converge().unwrap();
        if is_sudden {
            sim.kill(ada)
        } else {
            sim.leave(ada)
        }
        sim.run(60.0);
        assert!(sim.hosts().is_empty());
        let status = sim.session(bo).status();
        assert!(
            is_sudden || matches!(&status, Status::Closed(why) if why.message.contains("secrets")),
            "{status:?}"
        );
    }
}
