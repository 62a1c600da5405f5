//! The limits that a client cannot reach in a test's time.

use super::*;
use crate::clock::STEP_S;
use crate::fixture::Pair;
use crate::wire::plain::PlainRequest;
use crate::wire::stream::CONTROL;
use crate::{Command, SyncMode};

#[test]
fn a_stall_is_caught_up_on_for_120_ticks_and_skipped_beyond() {
    for (stall, run) in [(119, 119), (122, 1)] {
        let mut pair = Pair::new(SyncMode::State);
        pair.host.advance(pair.now + 0.5 * STEP_S);
        let (tick, before) = (pair.host.tick(), pair.ticks_run());
        pair.host.advance(pair.now + (stall as f64 + 0.5) * STEP_S);
        assert_eq!((pair.host.tick() - tick, pair.ticks_run() - before), (stall, run));
    }
}

#[test]
fn a_tick_waits_for_the_next_only_if_nobody_would_see_it() {
    let ticks_in_a_waking = |pair: &mut Pair| {
        let Wake::ForTick(at) = pair.host.next_wake() else { panic!("no tick is coming") };
        let before = pair.host.tick();
        pair.host.advance(at + 1e-6);
        pair.host.tick() - before
    };
    let mut pair = Pair::new(SyncMode::State);
    ticks_in_a_waking(&mut pair);
    assert_eq!([(); 3].map(|()| ticks_in_a_waking(&mut pair)), [2; 3]);
    pair.host.join(pair.host.now, pair.arrival(true)).unwrap();
    assert_eq!([(); 3].map(|()| ticks_in_a_waking(&mut pair)), [1; 3]);
}

#[test]
fn ids_run_out_and_never_wrap() {
    let mut pair = Pair::new(SyncMode::State);
    pair.host.next_id = u32::MAX - 2 * limits::PLAYERS as u32;
    pair.host.join(pair.now, pair.arrival(true)).unwrap();
    let refusal = pair.host.join(pair.now, pair.arrival(true)).unwrap_err();
    assert_eq!(refusal.message, "the server has used up its ids; restart it");
}

#[test]
fn the_speed_changes_at_most_16_times_in_2_seconds() {
    let mut pair = Pair::new(SyncMode::State);
    let change = |pair: &mut Pair, turn: u32| {
        pair.host.command(None, Command::Speed((1 + turn % 2) as _)).map_err(|refusal| refusal.code)
    };
    (1..=16).for_each(|turn| change(&mut pair, turn).unwrap());
    assert_eq!(change(&mut pair, 17), Err("rate_limited".into()));
    pair.run(180);
    change(&mut pair, 17).unwrap();
}

#[test]
fn levels_are_described_at_4_mib_a_second() {
    let mut pair = Pair::new(SyncMode::State);
    let id = pair.host.join(pair.now, pair.arrival(true)).unwrap().client;
    (0..10).for_each(|ticket| pair.host.receive_plain(pair.now, id, ticket, PlainRequest::Level));
    let is_level =
        |output: &Output| matches!(output, Output::Reply { bytes, .. } if bytes.len() > 1 << 20);
    assert_eq!(pair.host.outputs.iter().filter(|output| is_level(output)).count(), 4);
}

#[test]
fn a_client_with_too_much_room_news_waiting_is_dropped() {
    let mut pair = Pair::new(SyncMode::State);
    let (id, megabyte) = (pair.session.id().unwrap(), vec![0; 1 << 20].into());
    let is_there_after = |host: &mut Host, megabytes| {
        (0..megabytes).for_each(|_| host.clients.get_mut(&id).unwrap().push(CONTROL, &megabyte));
        host.flush_streams();
        host.clients.contains_key(&id)
    };
    assert!(is_there_after(&mut pair.host, 15));
    assert!(!is_there_after(&mut pair.host, 3));
}
