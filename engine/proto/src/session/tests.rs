//! What a client keeps stays bounded, whatever the server sends or fails to send.

use ledgehop_sim::clock::STEP_S;
use ledgehop_sim::input::Mask;
use ledgehop_sim::{Button, Layout, Member, Signal, limits, pack};

use super::*;
use crate::fixture::Pair;
use crate::wire::control::HostMessage;
use crate::wire::packet::{self, ToClient};
use crate::wire::stream::CONTROL;

fn playing() -> Session {
    let mut session = Pair::new(SyncMode::State).session;
    while session.poll_notice().is_some() {}
    session
}

/// Delivers `messages` as the next on the server's stream.
fn tell(session: &mut Session, messages: impl IntoIterator<Item = HostMessage>) {
    let mut server = session.membership.as_ref().unwrap().stream.peer();
    for message in messages {
        server.push(CONTROL, pack::encode(&message).into());
    }
    while let Some(chunks) = server.poll(session.now) {
        session.receive(session.now, Lane::ZeroMq, &packet::encode(&ToClient::Stream(chunks)));
    }
}

fn signal(bytes: usize) -> Signal {
    ledgehop_sim::Signal { player: None, data: vec![0; bytes] }
}

#[test]
fn a_server_may_list_544_clients() {
    let member = |id| {
        let mut member = Member::default();
        member.id = ClientId(id);
        member
    };
    let members = || (1..=600).map(member);
    let mut session = playing();
    tell(&mut session, members().map(HostMessage::Member));
    assert_eq!(session.room.members().count(), 544);
    let status = session.room.status().clone();
    tell(&mut session, [HostMessage::Room(status, members().rev().collect())]);
    assert_eq!(session.room.members().next().map(|member| member.id), Some(ClientId(600 - 543)));
}

#[test]
fn news_of_over_64_kib_is_ignored() {
    let mut session = playing();
    tell(&mut session, [64 << 10, 63 << 10].map(signal).map(HostMessage::Signal));
    let heard = Vec::from_iter(std::iter::from_fn(|| session.poll_notice()));
    assert!(matches!(&heard[..], [Notice::Signal(only)] if *only == signal(63 << 10)));
}

#[test]
fn a_server_that_reads_no_answers_is_left() {
    let mut session = playing();
    let unread = vec![0; limits::BACKLOG_BYTES].into();
    session.membership.as_mut().unwrap().stream.push(CONTROL, unread);
    tell(&mut session, [HostMessage::Highlight(1)]);
    assert!(matches!(session.status(), Status::Closed(reason) if reason.code == "bad_server"));
}

#[test]
fn unread_notices_hold_64_mib() {
    let mut notices = Notices::default();
    for _ in 0..70 {
        notices.push(Notice::Signal(signal(1 << 20)));
    }
    assert_eq!(std::iter::from_fn(|| notices.pop()).count(), 64);
}

#[test]
fn prediction_stops_120_ticks_past_the_last_update() {
    let mut session = playing();
    for _ in 0..200 {
        session.update(session.now + STEP_S);
    }
    let newest = session.play.as_ref().unwrap().confirmed.newest.unwrap();
    assert_eq!(session.stage().unwrap().tick() as u64, newest + 120);
}

#[test]
fn past_worlds_and_cues_are_bounded() {
    let mut pair = Pair::new(SyncMode::Lockstep);
    pair.run(400);
    let confirmed = &mut pair.session.play.as_mut().unwrap().confirmed;
    let newest = confirmed.newest.unwrap();
    assert_eq!(confirmed.moments[0].world.tick, newest - 360);
    let cues = cues::Cue::all_at(newest + 1, vec![(PlayerId(1), Vec::new()); 2000]);
    confirmed.add_cues(cues, newest + 1);
    assert_eq!(confirmed.cues.len(), 1024);
}

#[test]
fn unconfirmed_input_keeps_its_newest_512_changes_and_sends_28() {
    let arrows = Layout::arrows();
    let mut inputs = LocalInputs::new([Mask::new(&arrows, &arrows)].into_iter());
    let input = |tick: u64| Input::default().with(Button::UP, tick % 2 == 1);
    for tick in 1..=1001 {
        inputs.set(0, input(tick));
        inputs.sample(tick);
    }
    let sent = Vec::from_iter(inputs.unconfirmed(0).into_iter().map(|change| change.tick));
    assert_eq!(sent, Vec::from_iter((974..=1001).rev()));
    let remembered = [489, 491].map(|tick| inputs.predict(0, tick, Input::default()));
    assert_eq!(remembered, [Input::default(), input(491)]);
}

#[test]
fn a_load_tests_client_steps_the_world_and_checks_it() {
    let mut pair = Pair::new(SyncMode::State);
    pair.session.profile.simulate = false;
    pair.session.decoded = SharedDecoding::shared();
    let welcome = pair
        .host
        .join(
            pair.now,
            &crate::host::JoinAttempt { fresh_token: "another".into(), ..pair.attempt(false) },
        )
        .unwrap();
    pair.session.welcome(pair.now, welcome, None);
    pair.run(60);
    let confirmed = &mut pair.session.play.as_mut().unwrap().confirmed;
    assert_eq!((confirmed.moments.len(), pair.session.stats.fallbacks), (1, 0));
    confirmed.moments[0].world.in_match ^= true;
    pair.run(60);
    assert_eq!(pair.session.stats.fallbacks, 1);
}

#[test]
fn a_load_tests_bot_that_is_two_seconds_behind_decodes_nothing_again() {
    let mut shared = SharedDecoding::shared();
    shared.enter(Some(1));
    let mut decodings = 0;
    for tick in (0..60).chain(0..60) {
        let decode = || {
            decodings += 1;
            Ok(ledgehop_sim::codec::Tree::Int(0))
        };
        shared.get_or_decode((1, 2 * tick), decode).unwrap();
    }
    assert_eq!(decodings, 60);
}
