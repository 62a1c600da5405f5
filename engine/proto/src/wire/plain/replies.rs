//! What a plain client is told.

use ledgehop_sim::clock::STEP_S;
use ledgehop_sim::setup::Setup;
use ledgehop_sim::{Tick, pack};
use rmpv::Value;
use serde::Serialize;
use serde_bytes::Bytes;

use crate::Refusal;
use crate::wire::join::{Info, Welcome};

/// A map of `type` and the fields of `body`.
pub(crate) fn tagged(kind: &str, body: &impl Serialize) -> Vec<u8> {
    #[derive(Serialize)]
    struct Tagged<'a, T> {
        #[serde(rename = "type")]
        kind: &'a str,
        #[serde(flatten)]
        body: T,
    }
    pack::encode(&Tagged { kind, body })
}

/// The reply that refuses a request.
pub fn error(refusal: &Refusal) -> Vec<u8> {
    tagged("error", refusal)
}

/// The reply to `info`.
pub fn info(info: &Info) -> Vec<u8> {
    tagged("info", info)
}

pub(crate) fn map<const N: usize>(entries: [(&str, Value); N]) -> Value {
    Value::Map(entries.into_iter().map(|(key, value)| (key.into(), value)).collect())
}

pub(crate) fn welcome(welcome: &Welcome, port: u16, code: Option<&str>) -> Vec<u8> {
    let clock = [("time", welcome.time), ("step_size", STEP_S), ("speed", welcome.speed)];
    let mut reply = map([
        ("type", "welcome".into()),
        ("port", port.into()),
        ("token", welcome.token.as_str().into()),
        ("player", welcome.players.first().map_or(Value::Nil, |player| player.0.into())),
        ("client", welcome.client.0.into()),
        ("game", welcome.game.as_str().into()),
        ("clock", map(clock.map(|(key, value)| (key, value.into())))),
    ]);
    if let (Value::Map(entries), Some(code)) = (&mut reply, code) {
        entries.push(("code".into(), code.into()));
    }
    pack::encode(&reply)
}

pub(crate) fn ok() -> Vec<u8> {
    tagged("ok", &())
}

/// A map whose values are already encoded, so that a world is encoded once for everyone.
fn spliced(kind: &str, entries: &[(&str, &[u8])]) -> Vec<u8> {
    const FIXMAP: u8 = 0x80;
    let mut bytes =
        [vec![FIXMAP | (entries.len() as u8 + 1)], pack::encode("type"), pack::encode(kind)]
            .concat();
    for (key, value) in entries {
        bytes.extend(pack::encode(key));
        bytes.extend_from_slice(value);
    }
    bytes
}

/// A `snapshot` comes with the number of the setup that it belongs to.
pub(crate) fn state(
    tick: Tick,
    world: &[u8],
    events: &[impl AsRef<[u8]>],
    snapshot: Option<(u32, &[u8])>,
) -> Vec<u8> {
    const ARRAY32: u8 = 0xDD;
    let mut list = [&[ARRAY32][..], &(events.len() as u32).to_be_bytes()].concat();
    for event in events {
        list.extend_from_slice(event.as_ref());
    }
    let tick = pack::encode(&tick);
    let extra =
        snapshot.map(|(setup, bytes)| [pack::encode(&setup), pack::encode(Bytes::new(bytes))]);
    let mut entries = vec![("tick", &tick[..]), ("world", world), ("events", &list)];
    entries
        .extend(["setup", "snapshot"].into_iter().zip(extra.iter().flatten().map(Vec::as_slice)));
    spliced("state", &entries)
}

pub(crate) fn setup(number: u32, setup: &Setup) -> Vec<u8> {
    let parts = setup.config.parts.iter().map(|part| Value::from(part.bytes()));
    pack::encode(&map([
        ("type", "setup".into()),
        ("number", number.into()),
        ("version", setup.rules.version.into()),
        ("mode", setup.config.mode.as_str().into()),
        ("name", setup.config.level.as_str().into()),
        ("parts", parts.collect()),
    ]))
}

pub(crate) fn level(name: &str, level: &[u8]) -> Vec<u8> {
    spliced("level", &[("name", &pack::encode(name)), ("level", level)])
}

/// A game's signal as an event: an enum's variant becomes its `type`.
pub(crate) fn signal_event(signal: &[u8]) -> Vec<u8> {
    let entries = match pack::decode(signal).unwrap_or(Value::Nil) {
        Value::Map(entries) if entries.iter().any(|(key, _)| key.as_str() == Some("type")) => {
            entries
        }
        name @ Value::String(_) => vec![("type".into(), name)],
        Value::Map(mut entries) if entries.len() == 1 => match entries.remove(0) {
            (name, Value::Map(fields)) => [vec![("type".into(), name)], fields].concat(),
            (name, value) => vec![("type".into(), name), ("value".into(), value)],
        },
        value => vec![("type".into(), "signal".into()), ("value".into(), value)],
    };
    pack::encode(&Value::Map(entries))
}
