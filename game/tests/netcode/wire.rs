//! What the first release sent over the wire is still understood, by each side.

use ledgehop_core::{Notice, PlayerId, Status, SyncMode};
use ledgehop_sim::pack::decode;
use rmpv::Value;

use crate::exchange::*;

fn samples() -> [(SyncMode, Exchange); 2] {
    let files: [(_, &[u8]); 2] = [
        (SyncMode::State, include_bytes!("../../samples/wire-state-v1.msgpack")),
        (SyncMode::Rollback, include_bytes!("../../samples/wire-rollback-v1.msgpack")),
    ];
    files.map(|(sync, file)| (sync, rmp_serde::from_slice(file).unwrap()))
}

/// Where `then` has something that `now` lacks or has otherwise. `now` may have more keys.
fn lost(then: &Value, now: &Value) -> Option<String> {
    match (then, now) {
        (Value::Map(entries), _) => entries.iter().find_map(|(key, then)| {
            Some(format!(".{}{}", key.as_str()?, lost(then, &now[key.as_str()?])?))
        }),
        (Value::Array(items), _) => items
            .iter()
            .enumerate()
            .find_map(|(at, then)| Some(format!("[{at}]{}", lost(then, &now[at])?))),
        _ => (then != now).then(|| format!(" was {then}, and is {now}")),
    }
}

#[test]
fn todays_client_follows_the_first_releases_server() {
    for (sync, exchange) in samples() {
        let mut driver = session();
        driver.welcome(0.0, decode(&exchange.welcome).unwrap());
        for step in 1..=STEPS {
            for (lane, bytes) in on_step(&exchange.down, step) {
                driver.receive(seconds(step), lane, bytes);
            }
            driver.update(seconds(step));
        }
        let mut session = driver.session;
        assert_eq!(
            (session.status(), session.sync(), session.stats().desyncs),
            (Status::Playing, sync, 0)
        );
        let state: Value = decode(&exchange.plain_state).unwrap();
        let x = session.stage().unwrap().body(PlayerId(2)).unwrap().position[0];
        assert_eq!(Some(f64::from(x)), state["world"]["players"][0]["x"].as_f64());
        let mut notices = std::iter::from_fn(|| session.poll_notice());
        assert!(
            notices.any(|notice| matches!(notice, Notice::Chat(line) if line.text == GREETING))
        );
    }
}

#[test]
fn todays_server_follows_the_first_releases_client_and_tells_a_plain_one_no_less() {
    for (sync, exchange) in samples() {
        let mut room = Room::new(sync);
        room.admit(decode(&exchange.join).unwrap(), false);
        for step in 1..=STEPS {
            room.step(step, &exchange.up);
        }
        let [then, now] = [&exchange.plain_state[..], &room.plain_state()]
            .map(|state| decode::<Value>(state).unwrap());
        assert_eq!(then["events"][1]["text"].as_str(), Some(GREETING));
        assert_eq!(lost(&then, &now), None);
    }
}
