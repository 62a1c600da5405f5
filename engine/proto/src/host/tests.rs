//! The three owners together, at limits that a client cannot reach in a test's time.

use ledgehop_sim::clock::STEP_S;
use ledgehop_sim::{ClientId, pack};

use super::*;
use crate::fixture::{Counter, Pair, START};
use crate::wire::plain::{NamedInput, PlainRequest};
use crate::{Command, Refusal, RefusalCode, SyncMode};

#[test]
fn a_stall_is_caught_up_on_for_120_ticks_and_skipped_beyond() {
    for (stall, run) in [(119, 119), (122, 1)] {
        let mut pair = Pair::new(SyncMode::State);
        pair.host.advance(pair.now + 0.5 * STEP_S);
        let tick = pair.host.world().tick;
        let before = pair.ticks_run();
        let advances =
            std::iter::repeat_with(|| pair.host.advance(pair.now + (stall as f64 + 0.5) * STEP_S));
        assert_eq!(advances.take_while(|&ticks| ticks > 0).sum::<u64>(), run);
        assert_eq!((pair.host.world().tick - tick, pair.ticks_run() - before), (stall, run));
    }
}

#[test]
fn a_tick_waits_for_the_next_only_if_nobody_would_see_it() {
    let ticks_in_a_waking = |pair: &mut Pair| {
        let Wake::ForTick(at) = pair.host.next_wake() else { panic!("no tick is coming") };
        let before = pair.host.world().tick;
        pair.host.advance(at + 1e-6);
        pair.host.world().tick - before
    };
    let mut pair = Pair::new(SyncMode::State);
    ticks_in_a_waking(&mut pair);
    assert_eq!([(); 3].map(|()| ticks_in_a_waking(&mut pair)), [2; 3]);
    pair.host.join(pair.host.room.now(), &pair.attempt(true)).unwrap();
    assert_eq!([(); 3].map(|()| ticks_in_a_waking(&mut pair)), [1; 3]);
}

#[test]
fn the_speed_changes_at_most_16_times_in_2_seconds() {
    let mut pair = Pair::new(SyncMode::State);
    let change = |pair: &mut Pair, turn: u32| {
        pair.host.command(pair.now, 0, Command::Speed((1 + turn % 2) as _));
        let Some(Output::Commanded(0, result)) = pair.host.poll_output() else {
            panic!("no result")
        };
        result.map_err(|refusal| refusal.kind())
    };
    for turn in 1..=16 {
        change(&mut pair, turn).unwrap();
    }
    assert_eq!(change(&mut pair, 17), Err(Some(RefusalCode::RateLimited)));
    pair.run(180);
    change(&mut pair, 17).unwrap();
}

#[test]
fn levels_are_described_at_4_mib_a_second() {
    let mut pair = Pair::new(SyncMode::State);
    let id = pair.host.join(pair.now, &pair.attempt(true)).unwrap().client;
    for ticket in 0..10 {
        pair.host.receive_plain(pair.now, id, ticket, PlainRequest::Level);
    }
    let is_level =
        |output: &Output| matches!(output, Output::Reply { bytes, .. } if bytes.len() > 1 << 20);
    assert_eq!(pair.host.outputs.iter().filter(|output| is_level(output)).count(), 4);
}

#[test]
fn a_stall_of_the_hosts_own_is_nobodys_silence() {
    let mut pair = Pair::new(SyncMode::State);
    let plain = pair.host.join(pair.now, &pair.attempt(true)).unwrap().client;
    pair.host.receive_plain(pair.now, plain, 0, PlainRequest::Poll);
    let away = |host: &Host| host.room().members().filter(|member| member.away).count();
    let mut now = pair.now + 7.0;
    pair.host.advance(now);
    assert_eq!(away(&pair.host), 0);
    for _ in 0..52 {
        now += 0.1;
        pair.host.advance(now);
    }
    assert_eq!(away(&pair.host), 2);
}

#[test]
fn ticks_go_on_while_a_level_loads_and_commands_keep_their_order() {
    let mut pair = Pair::new(SyncMode::State);
    pair.host.command(pair.now, 1, Command::Mode("free".into()));
    pair.host.command(pair.now, 2, Command::Speed(2.0));
    let Some(Output::Load(job)) = pair.host.poll_output() else { panic!("nothing loads") };
    let before = pair.ticks_run();
    pair.run(60);
    assert_eq!((pair.ticks_run() - before, pair.host.room().status().speed), (60, 1.0));

    pair.host.take_level(pair.now, job.run());
    let ticket = |output| match output {
        Output::Commanded(ticket, Ok(())) => Some(ticket),
        _ => None,
    };
    let outputs = std::iter::from_fn(|| pair.host.poll_output());
    assert_eq!(Vec::from_iter(outputs.filter_map(ticket)), [1, 2]);
    assert_eq!(pair.ticks_run(), 0);
}

#[test]
fn at_most_256_commands_wait_for_a_level() {
    let mut pair = Pair::new(SyncMode::State);
    for ticket in 0..=257 {
        pair.host.command(pair.now, ticket, Command::Mode("free".into()));
    }
    assert!(matches!(pair.host.poll_output(), Some(Output::Load(_))));
    assert!(matches!(pair.host.poll_output(), Some(Output::Commanded(257, Err(_)))));
}

/// A level is loading, and a plain client's command waits behind it with ticket 1.
fn with_a_plain_request_waiting() -> (Pair, ClientId, LevelJob) {
    let mut pair = Pair::new(SyncMode::State);
    let id = pair.host.join(pair.now, &pair.attempt(true)).unwrap().client;
    pair.run(1);
    pair.host.command(pair.now, 0, Command::Mode("free".into()));
    let Some(Output::Load(job)) = pair.host.poll_output() else { panic!("nothing loads") };
    pair.host.receive_plain(pair.now, id, 1, PlainRequest::Command(Command::Ready(true)));
    (pair, id, *job)
}

fn replies(host: &mut Host) -> Vec<(u64, Option<RefusalCode>)> {
    let reply = |output| match output {
        Output::Reply { ticket, bytes, .. } => {
            Some((ticket, pack::decode::<Refusal>(&bytes).ok().and_then(|refusal| refusal.kind())))
        }
        _ => None,
    };
    std::iter::from_fn(|| host.poll_output()).filter_map(reply).collect()
}

#[test]
fn one_client_has_at_most_128_requests_waiting_for_a_level() {
    let (mut pair, id, _) = with_a_plain_request_waiting();
    for ticket in 2..=129 {
        pair.host.receive_plain(pair.now, id, ticket, PlainRequest::Poll);
    }
    assert_eq!(replies(&mut pair.host), [(129, Some(RefusalCode::RateLimited))]);
}

#[test]
fn a_request_that_waits_for_a_level_is_told_why_its_port_closes() {
    let (mut pair, ..) = with_a_plain_request_waiting();
    pair.host.shut_down(pair.now, None);
    assert_eq!(replies(&mut pair.host), [(1, Some(RefusalCode::Shutdown))]);
}

#[test]
fn a_request_that_waits_for_a_level_is_not_answered_on_its_clients_next_port() {
    let (mut pair, id, job) = with_a_plain_request_waiting();
    let mut attempt = pair.attempt(true);
    attempt.request.token = Some(attempt.fresh_token.clone());
    assert_eq!(pair.host.join(pair.now, &attempt).unwrap().client, id);
    pair.host.take_level(pair.now, job.run());
    assert_eq!(replies(&mut pair.host), []);
}

#[test]
fn a_stream_is_resumed_only_if_both_sides_still_have_it() {
    let mut pair = Pair::new(SyncMode::State);
    let mut attempt = pair.attempt(false);
    attempt.request = pair.session.join_request(true);
    assert!(pair.host.join(pair.now, &attempt).unwrap().resumed);

    // A knock that was meant for another time starts the host's side over.
    let mut stale = attempt.clone();
    stale.request.resume = Some(0);
    assert!(!pair.host.join(pair.now, &stale).unwrap().resumed);
    assert!(!pair.host.join(pair.now, &attempt).unwrap().resumed);
}

/// The speed that the clock will have once every change has come.
fn speed(pair: &Pair) -> f64 {
    pair.host.simulation.timeline().clock_at(Seconds::INFINITY).speed
}

#[test]
fn an_overloaded_host_slows_its_clock_keeps_sending_and_recovers() {
    let mut pair = Pair::new(SyncMode::State);
    let mut overloads = 0;
    let mut play = |pair: &mut Pair, tick_cost_s: f64, seconds: f64| {
        let until = pair.now + seconds;
        while pair.now < until {
            let ticks = pair
                .exchange(|output| overloads += u32::from(matches!(output, Output::Overloaded)));
            pair.now += (ticks as f64 * tick_cost_s).max(0.002);
            assert!(pair.session.silence() < 0.2, "{} s", pair.session.silence());
        }
    };
    let behind = |pair: &Pair| pair.host.logical_time(pair.now) - pair.host.world().tick as f64;
    play(&mut pair, 0.03, 20.0);
    // No tick was skipped, and input is not left waiting behind a backlog.
    assert_eq!(pair.ticks_run() + 1, pair.host.world().tick);
    assert!(speed(&pair) < 1.0 && behind(&pair) < 15.0, "{}", behind(&pair));
    play(&mut pair, 0.001, 10.0);
    let before = pair.ticks_run();
    play(&mut pair, 0.001, 1.0);
    assert!((59..=61).contains(&(pair.ticks_run() - before)));
    assert_eq!(overloads, 1);
}

#[test]
fn one_stall_is_caught_up_on_and_is_no_overload() {
    let mut pair = Pair::new(SyncMode::State);
    pair.now += 1.5;
    pair.run(40);
    assert_eq!((pair.ticks_run(), speed(&pair)), (120 + 90 + 40, 1.0));
}

#[test]
fn an_agent_hears_of_the_end_of_a_match_though_the_next_starts_at_once() {
    let settings =
        RoomSettings { mode: Some("duel".into()), step_on_input: true, ..RoomSettings::default() };
    let mut host = Host::new(Rules::of::<Counter>(), settings, START).unwrap();
    let mut attempt = Pair::new(SyncMode::State).attempt(true);
    attempt.request.profile.bot = true;
    let id = host.join(0.0, &attempt).unwrap().client;
    let events_after_input = |host: &mut Host| {
        host.receive_plain(0.0, id, 0, PlainRequest::Input(NamedInput::default()));
        host.advance(0.0);
        let state = host.outputs.drain(..).find_map(|output| match output {
            Output::Reply { bytes, .. } => pack::decode::<rmpv::Value>(&bytes).ok(),
            _ => None,
        });
        let events = state.unwrap()["events"].as_array().unwrap().clone();
        Vec::from_iter(events.iter().map(|event| event["type"].as_str().unwrap().to_owned()))
    };
    assert_eq!(events_after_input(&mut host), ["start"]);
    host.command(0.0, 0, Command::End);
    assert_eq!(events_after_input(&mut host), ["end", "start"]);
}
